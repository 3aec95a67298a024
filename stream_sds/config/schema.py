"""The configuration's JSON Schema, for editors."""

import json
from typing import Any

import msgspec

from stream_sds.config.root import Config

_VARIABLE = {"type": "string", "pattern": r"\$\{"}


def json_schema() -> str:
    schema = msgspec.json.schema(Config)
    root = schema["$defs"].pop("Config")
    del root["properties"]["_file"]
    for section in (root, *schema["$defs"].values()):
        properties = section["properties"]
        properties.update({key: _as_loaded(value) for key, value in properties.items()})
    root |= {
        "title": "stream-sds configuration",
        "description": "Policies, pipelines and the Kafka connection.",
        "patternProperties": {r"^(x-|\$schema)": {}},
    }
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return json.dumps({"$schema": dialect, **root, "$defs": schema["$defs"]}, indent=1) + "\n"


def _as_loaded(schema: dict[str, Any]) -> dict[str, Any]:
    """Allow what the loader does: `${NAME}` for any scalar, and a lone item for a list."""
    options = []
    for option in schema.pop("anyOf", None) or [
        {k: schema.pop(k) for k in set(schema) - {"default"}}
    ]:
        options.append(dict(sorted(option.items())))
        if option.get("type") == "array":
            options.append(option["items"])
    if any(
        "enum" in option
        or "pattern" in option
        or option.get("type") in ("integer", "number", "boolean")
        for option in options
    ):
        options.append(_VARIABLE)
    return (options[0] if len(options) == 1 else {"anyOf": options}) | schema
