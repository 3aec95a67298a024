"""The whole configuration file, and the checks that span its sections."""

from collections.abc import Iterable

import msgspec

from stream_sds.config.filter import Filter
from stream_sds.config.pipelines import PipelineConfig
from stream_sds.config.policies import Policy
from stream_sds.config.scalars import suggest
from stream_sds.config.service import Service
from stream_sds.config.tests import ConfigTest
from stream_sds.errors import ConfigError, located

_UNCOVERED = (
    "no scan or mask step covers this {0}, so records would leave unscrubbed. "
    "Add a policy with one to {1}, or say `raw: true` to send them untouched."
)


class Config(Service, frozen=True, kw_only=True):
    policies: dict[str, Policy] = {}
    pipelines: dict[str, PipelineConfig] = {}
    tests: tuple[ConfigTest, ...] = ()
    # The loader fills this in: a key that starts with `_` cannot be written in the file.
    file: str | None = msgspec.field(default=None, name="_file")

    def __post_init__(self) -> None:
        for name, pipeline in self.pipelines.items():
            with located("pipelines", name):
                self._check_coverage(pipeline)

    def policy(self, name: str | None) -> str:
        """The name, once checked. None stands for the only policy."""
        return _choose("policy", name, self.policies)

    def pipeline(self, name: str | None) -> str:
        """The name, once checked. None stands for the only pipeline."""
        return _choose("pipeline", name, self.pipelines)

    def _check_coverage(self, pipeline: PipelineConfig) -> None:
        shared = self._attached(pipeline.policies)
        of_routes: list[Policy] = []
        for index, route in enumerate(pipeline.routes):
            with located("routes", index):
                of_routes += (own := self._attached(route.policies))
                if twice := set(route.policies) & set(pipeline.policies):
                    raise ConfigError(f"the pipeline already applies {min(twice)!r}. Remove one.")
                if not route.is_raw and not any(policy.scrubs for policy in shared + own):
                    raise ConfigError(_UNCOVERED.format("route", "the pipeline or the route"))
        sink = pipeline.filter_sink
        if sink is None or sink.raw or any(policy.scrubs for policy in shared):
            return
        # What a route's own filter drops has passed that route's processors.
        if _has_filter(shared) or not _has_filter(of_routes):
            with located("filter_sink"):
                raise ConfigError(_UNCOVERED.format("sink", "the pipeline"))

    def _attached(self, names: tuple[str, ...]) -> list[Policy]:
        with located("policies"):
            if len(set(names)) < len(names):
                raise ConfigError("a policy is listed twice. Remove one.")
            return [self.policies[self.policy(name)] for name in names]


def _has_filter(policies: list[Policy]) -> bool:
    return any(policy.filter != Filter() for policy in policies)


def _choose(kind: str, name: str | None, defined: Iterable[str]) -> str:
    names = list(defined)
    if name is None and len(names) == 1:
        return names[0]
    if name is None:
        raise ConfigError(f"say which {kind} to use. {suggest('', names)}")
    if name not in names:
        raise ConfigError(f"unknown {kind} {name!r}. {suggest(name, names)}")
    return name
