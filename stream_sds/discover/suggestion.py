"""Writes a configuration that masks the flagged fields whole, and scans all the rest."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from stream_sds.config.dump import dump_config
from stream_sds.config.yaml_tree import Scalar
from stream_sds.discover.survey import FieldReport, SourceReport

GROUP = "stream-sds-discovered"
"""Not the default one: joining a running service's group would take partitions from it."""

_PREAMBLE = (
    "# From `stream-sds discover`. Each mask hides a flagged field whole; the scan looks at the\n"
    "# rest. Remove the mask of a free-text field to have only its matches hidden.\n"
)
_SECRET_PROPERTY = re.compile(r"password|secret|token$|key\.pem|\.config$|user\.info")
# A mask of such a path would take fields that were never flagged.
_ENDS_UNNAMED = re.compile(r"^\$$|(?:^|\.)\*$")
_LONGEST_TOPIC = 249


def suggest_for_files(reports: Iterable[SourceReport], scans: Sequence[object]) -> str:
    """One policy, since `scan` applies one to all its files."""
    fields = [field for report in reports for field in report.fields]
    return _dump({"policies": {"discovered": _policy(fields, scans)}})


def suggest_for_topics(
    reports: Sequence[SourceReport],
    scans: Sequence[object],
    kafka: Mapping[str, Any],
    formats: Mapping[str, Any],
) -> str:
    """A policy and a pipeline for each topic, so that a field is masked only where it was found."""
    topics = {report.source for report in reports}
    pipelines = {
        topic: {
            "source": {"topics": [topic], "format": _without_secrets(formats[topic])},
            "policies": [topic],
            "routes": [{"sink": {"topic": _sink(topic, topics)}}],
        }
        for topic in sorted(topics)
    }
    return _dump(
        {
            "kafka": _without_secrets(kafka),
            "group": GROUP,
            "policies": {report.source: _policy(report.fields, scans) for report in reports},
            "pipelines": pipelines,
        }
    )


def _policy(fields: Iterable[FieldReport], scans: Sequence[object]) -> dict[str, object]:
    masks = {
        field.field: {"field": field.field, "method": "redact", "name": field.kinds[0].rule}
        for field in fields
        if field.flagged and field.part == "value" and not _ENDS_UNNAMED.search(field.field)
    }
    return {"processors": [*([{"mask": list(masks.values())}] if masks else []), *scans]}


def _sink(topic: str, sources: set[str]) -> str:
    """A sink that was also a source would have its records scrubbed twice, or loop."""
    number, suffix = 1, ".clean"
    while (name := topic[: _LONGEST_TOPIC - len(suffix)] + suffix) in sources:
        number += 1
        suffix = f".clean-{number}"
    return name


def _without_secrets(section: Any) -> Any:
    """A password that is written out becomes a variable: `${SASL_PASSWORD}`."""
    if not isinstance(section, Mapping):
        return section
    return {
        name: Scalar("${" + re.sub(r"\W", "_", name).upper() + "}", is_quoted=True)
        if _SECRET_PROPERTY.search(name) and "${" not in str(value)
        else _without_secrets(value)
        for name, value in section.items()
    }


def _dump(config: object) -> str:
    return _PREAMBLE + dump_config(config, is_compact=True)
