"""What `discover` takes from a configuration: ready for use, and as written, for a suggestion."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from stream_sds.config.formats import Format, FormatConfig, FormatName
from stream_sds.config.load import load_config
from stream_sds.config.policies import Processor
from stream_sds.config.root import Config
from stream_sds.config.scan import Pattern, RuleConfig, Scan
from stream_sds.config.yaml_tree import read_tree
from stream_sds.errors import ConfigError, located
from stream_sds.pipeline.loops import pipelines_reading
from stream_sds.rules.catalog import library


class Settings:
    def __init__(self, file: str | None) -> None:
        self.config = load_config(file) if file else Config()
        # Here no variable has been filled in, so a copy gives none of their values away.
        self._written: Any = read_tree(Path(file).read_bytes()) if file else {}

    def scans(
        self, policy: str | None, names: Sequence[str]
    ) -> tuple[list[Processor], list[object]]:
        """The scan steps of a policy, and one for the library's rules of these names."""
        steps: list[Processor] = []
        written: list[object] = []
        if policy is not None:
            processors = self.config.policies[self.config.policy(policy)].processors
            if not (steps := [step for step in processors if step.scan]):
                raise ConfigError(f"the policy {policy!r} has no scan step.")
            listed = self._written["policies"][policy]["processors"]
            pairs = zip(processors, listed if isinstance(listed, list) else [listed], strict=True)
            written = [copy for step, copy in pairs if step.scan]
        if names := names or (() if steps else ("default",)):
            with located("--rules"):
                for name in names:
                    library().select(name)
            steps.append(Processor(Scan(tuple(RuleConfig(Pattern(library=n)) for n in names))))
            written.append({"scan": {"rules": [{"pattern": {"library": n}} for n in names]}})
        return steps, written

    def format_of(
        self, topic: str, name: FormatName | None, registry_url: str | None
    ) -> tuple[FormatConfig, object]:
        """The format asked for, or else that of the first pipeline that reads the topic."""
        if registry_url is not None:
            format = Format(schema_registry={"url": registry_url})
            return format, {"schema_registry": format.schema_registry}
        if name is None and (readers := pipelines_reading(self.config, topic)):
            written = self._written["pipelines"][readers[0]]["source"].get("format", "auto")
            return self.config.pipelines[readers[0]].source.format, written
        return name or "auto", name or "auto"

    def kafka(self, bootstrap_servers: str | None) -> dict[str, object]:
        written = dict(self._written["kafka"]) if self.config.kafka else {}
        if bootstrap_servers or not written:
            written["bootstrap.servers"] = bootstrap_servers or "localhost:9092"
        return written
