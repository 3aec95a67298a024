"""Refuses a source that would read what its own pipeline, or the service itself, writes."""

from collections.abc import Callable

from stream_sds.config.pipelines import Source
from stream_sds.config.root import Config
from stream_sds.errors import ConfigError, located
from stream_sds.patterns import compile_pattern


def refuse_loops(config: Config, name: str) -> None:
    readers = {}
    for each, pipeline in config.pipelines.items():
        with located("pipelines", each, "source", "pattern", file=config.file):
            readers[each] = topic_test(pipeline.source)
    with located("pipelines", name, "source", file=config.file):
        for topic in filter(readers[name], config.own_topics()):
            raise ConfigError(
                f"this would read {topic!r}, a topic of the service's own. Narrow the source."
            )
        downstream = [name]
        for writer in downstream:
            for topic in filter(None, (sink.topic for sink in config.pipelines[writer].sinks)):
                if readers[name](topic):
                    raise ConfigError(
                        f"this would read {topic!r}, a sink of the pipeline {writer!r}, and so "
                        "loop for ever. Narrow the source, or rename the sink."
                    )
                downstream += [
                    each for each in readers if each not in downstream and readers[each](topic)
                ]


def pipelines_reading(config: Config, topic: str) -> list[str]:
    return [name for name, each in config.pipelines.items() if topic_test(each.source)(topic)]


def topic_test(source: Source) -> Callable[[str], bool]:
    """Tells whether the source reads a topic."""
    if source.pattern is None:
        return source.topics.__contains__
    compile_pattern(source.pattern, allow_empty=True)  # so that an error's column is the user's
    whole = compile_pattern(f"^(?:{source.pattern})$", allow_empty=True).regex
    return lambda topic: topic in source.topics or whole.search(topic.encode()) is not None
