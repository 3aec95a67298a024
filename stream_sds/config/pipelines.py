"""`pipelines`: a source, the policies applied to it, and where its records go."""

from typing import Any

from stream_sds.config.base import Section
from stream_sds.config.formats import FormatConfig
from stream_sds.config.service import Start, check_start
from stream_sds.config.sinks import Sink, check_topic_name
from stream_sds.errors import ConfigError, located


class Source(Section, frozen=True):
    """Topics by name, or by a regex that must match the whole name."""

    topics: tuple[str, ...] = ()
    pattern: str | None = None
    format: FormatConfig = "auto"
    start: Start = "earliest"

    def __post_init__(self) -> None:
        if not self.topics and self.pattern is None:
            raise ConfigError("name the `topics` to read, or give a `pattern`.")
        for index, topic in enumerate(self.topics):
            with located("topics", index):
                if "*" in topic:
                    raise ConfigError("for several topics, give a regex as `pattern: 'logs\\..*'`.")
                check_topic_name(topic)
        with located("start"):
            check_start(self.start)


class Route(Section, frozen=True):
    """Sends the records that `when` selects to a sink. Unless `final`, they also go on."""

    sink: Sink
    name: str | None = None
    when: str = "*"
    final: bool = True
    raw: bool = False
    policies: tuple[str, ...] = ()
    add_fields: dict[str, Any] = {}

    def __post_init__(self) -> None:
        if self.is_raw and (self.policies or self.add_fields):
            raise ConfigError(
                "a raw route sends records untouched. Remove `raw`, or `policies` and `add_fields`."
            )

    @property
    def is_raw(self) -> bool:
        return self.raw or self.sink.raw

    @property
    def takes_all(self) -> bool:
        return self.when.strip() == "*"


class PipelineConfig(Section, frozen=True):
    source: Source
    routes: tuple[Route, ...]
    policies: tuple[str, ...] = ()
    filter_sink: Sink | None = None

    def __post_init__(self) -> None:
        names = [route.name for route in self.routes if route.name is not None]
        with located("routes"):
            if len(set(names)) < len(names):
                raise ConfigError("two routes have the same name. Rename one.")
            if not any(route.takes_all for route in self.routes):
                raise ConfigError(
                    "no catch-all route, so some records would have nowhere to go. "
                    "End the list with a route that has no `when`."
                )
        for index, route in enumerate(self.routes[:-1]):
            if route.takes_all and route.final:
                with located("routes", index):
                    raise ConfigError(
                        "takes every record, so the routes after it would get none. "
                        "Move it to the end, or add `final: false`."
                    )

    @property
    def sinks(self) -> list[Sink]:
        """Each distinct sink once: those of the routes in order, then the filter sink."""
        sinks: list[Sink] = []
        for sink in (*(route.sink for route in self.routes), self.filter_sink):
            if sink is not None and sink not in sinks:
                sinks.append(sink)
        return sinks
