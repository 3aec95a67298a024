"""What the user asks of a replay, checked against the configuration alone."""

from typing import Self

import msgspec
import structlog
from msgspec.structs import replace

from stream_sds.config.monitor import Monitor
from stream_sds.config.pipelines import PipelineConfig, Source
from stream_sds.config.root import Config
from stream_sds.config.sinks import Sink
from stream_sds.errors import UserError, located
from stream_sds.keyring import Keyring
from stream_sds.pipeline import Pipeline
from stream_sds.pipeline.loops import topic_test
from stream_sds.pipeline.plans import route_index
from stream_sds.runtime.cluster import Cluster
from stream_sds.runtime.replay.bounds import Bounds
from stream_sds.runtime.replay.state import Terms
from stream_sds.runtime.replay.window import Recipe

_log = structlog.get_logger()


class Request(msgspec.Struct, frozen=True):
    """Make one with `settle`."""

    config: Config
    id: str
    pipeline: str
    route: int
    target: str
    topic: str | None
    """The source, when it is not the pipeline's own."""
    letters_of: str | None
    rules: tuple[str, ...]
    bounds: Bounds

    @classmethod
    def settle(
        cls,
        config: Config,
        id: str,
        target: str,
        bounds: Bounds,
        *,
        pipeline: str | None,
        route: str | None,
        topic: str | None,
        rules: tuple[str, ...],
        dead_letters: bool,
        dead_letters_of: str | None,
    ) -> Self:
        with located(file=config.file):
            pipeline = config.pipeline(pipeline)
        section, letters_of = config.pipelines[pipeline], None
        if dead_letters or dead_letters_of or topic == config.dead_letter_topic:
            if topic not in (None, config.dead_letter_topic):
                raise UserError(f"Dead letters are read from {config.dead_letter_topic} alone.")
            topic = config.dead_letter_topic
            letters_of = _stage_name(pipeline, dead_letters_of) if dead_letters_of else pipeline
        elif section.source.topics == (topic,) and section.source.pattern is None:
            topic = None
        with located("pipelines", pipeline, file=config.file):
            index = choose_route(section, route, (topic, target))
        rules = tuple(sorted(set(rules)))
        return cls(config, id, pipeline, index, target, topic, letters_of, rules, bounds)

    @property
    def section(self) -> PipelineConfig:
        return self.config.pipelines[self.pipeline]

    @property
    def source(self) -> Source:
        return Source((self.topic,)) if self.topic else self.section.source

    @property
    def old_sink(self) -> str | None:
        return self.section.routes[self.route].sink.topic

    def source_topics(self, cluster: Cluster) -> list[str]:
        if topics := _topics(cluster, self.source):
            return topics
        raise UserError(f"No topic's whole name matches the regex {self.source.pattern!r}.")

    def origin_topics(self, cluster: Cluster) -> list[str]:
        """The topics that the records, dead letters too, came from and that are still there."""
        source = self.section.source if self.letters_of else self.source
        return [topic for topic in _topics(cluster, source) if cluster.partition_count(topic)]

    def recipe(self) -> Recipe:
        """Every route leads to the target, so that no live sink can be opened. Only one writes."""
        routes = tuple(
            replace(route, sink=Sink(topic=self.target, raw=route.is_raw))
            for route in self.section.routes
        )
        section = replace(self.section, routes=routes, filter_sink=None)
        pipelines = {_stage_name(self.pipeline, self.id): section}
        # The monitor would take old findings for new ones.
        config = replace(self.config, pipelines=pipelines, monitor=Monitor(findings=False))
        return Recipe(config, self.route, self.rules, self.letters_of)

    def terms(self, keyring: Keyring) -> Terms:
        # Built from the user's own configuration, so that an error names a key that is there.
        built = Pipeline.build(self.config, self.pipeline, keyring, self.route, self.rules or None)
        return Terms(
            self.pipeline,
            self.route,
            self.topic,
            self.letters_of,
            self.target,
            self.bounds,
            self.rules,
            built.fingerprint,
            keyring.fingerprint,
        )

    def check_target(self) -> None:
        config, target = self.config, self.target
        if topic_test(self.source)(target) or topic_test(self.section.source)(target):
            raise UserError(f"{target} is a source, so it cannot be the target. Name a new topic.")
        if target in config.own_topics():
            raise UserError(f"{target} is a topic of the service's own. Name a new topic.")
        # Dead letters never reached the sink, so sending them there repeats nothing.
        if self.letters_of and target == self.old_sink:
            return
        for name, pipeline in config.pipelines.items():
            if any(sink.topic == target for sink in pipeline.sinks):
                raise UserError(
                    f"{target} is a sink of the pipeline {name}, where replayed records would be "
                    "repeats. Name a new topic, and make it the sink once the replay is done."
                )

    def check_rules(self) -> None:
        """With `rules` all other steps are left out, which only a scrubbed source can afford."""
        topics = set(self.source.topics)
        sinks = [
            (route.sink.topic, route.is_raw)
            for pipeline in self.config.pipelines.values()
            for route in pipeline.routes
        ]
        is_scrubbed = bool(topics) and all((topic, False) in sinks for topic in topics)
        is_raw = (
            self.topic is None
            or self.letters_of is not None
            or (self.topic, True) in sinks
            or topic_test(self.section.source)(self.topic)
        )
        if self.rules and is_raw and not is_scrubbed:
            raise UserError(
                "--rules leaves out every other rule and step, and this source is not scrubbed. "
                "Name a scrubbed one with --topic, or leave --rules out."
            )
        if self.topic and is_scrubbed and not self.rules:
            _log.warning("without --rules, every step is applied a second time", topic=self.topic)


def _topics(cluster: Cluster, source: Source) -> list[str]:
    return sorted({*source.topics, *filter(topic_test(source), cluster.topic_names())})


def _stage_name(pipeline: str, id: str) -> str:
    """It tells a replay's dead letters from the live service's, which may be the same records."""
    return f"{pipeline}@{id}"


def choose_route(section: PipelineConfig, route: str | None, topics: tuple[str | None, ...]) -> int:
    routes = section.routes
    if route is not None:
        is_index = route.isdecimal() and all(route != each.name for each in routes)
        return route_index(section, int(route) if is_index else route)
    scrubbed = [index for index, each in enumerate(routes) if not each.is_raw]
    named = [index for index in scrubbed if routes[index].sink.name in topics]
    for candidates in (range(len(routes)), scrubbed, named):
        if len(candidates) == 1:
            return candidates[0]
    names = ", ".join(each.name or each.sink.name for each in routes)
    raise UserError(f"Routes are never merged, so name one with --route: {names}.")
