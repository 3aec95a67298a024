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
    default = {"default": schema.pop("default")} if "default" in schema else {}
    options = []
    for option in schema.get("anyOf", [schema]):
        options.append(option)
        if option.get("type") == "array":
            option["items"] = _as_loaded(option["items"])
            options.append(option["items"])
    if any(map(_refuses_a_variable, options)):
        options.append(_VARIABLE)
    return (options[0] if len(options) == 1 else {"anyOf": options}) | default


def _refuses_a_variable(option: dict[str, Any]) -> bool:
    is_text = option.get("type") not in ("integer", "number", "boolean")
    return not is_text or "enum" in option or "pattern" in option
