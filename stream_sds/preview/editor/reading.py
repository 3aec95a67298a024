"""Reads an edited configuration so that it reaches no environment, rule file or network."""

import re

import yaml
from msgspec.structs import replace

from stream_sds.config.load import parse_config
from stream_sds.config.pipelines import PipelineConfig
from stream_sds.config.root import Config
from stream_sds.errors import ConfigError
from stream_sds.preview.editor.opening import needs_registry

_REQUIRED_VARIABLE = re.compile(r"(?<![$\\])\$\{([A-Za-z_]\w*)(?:\}|:?\?)")
_UNKNOWN_KEY = re.compile(r"unknown key '([^']*)'")
_STAND_INS = ("{}", "1", "https://{}.invalid", "false")


def required_variables(text: str) -> list[str]:
    return list(dict.fromkeys(_REQUIRED_VARIABLE.findall(text)))


def read_config(text: str) -> Config:
    """A variable without a default gets the first stand-in that its key accepts."""
    choices = dict.fromkeys(required_variables(text), 0)
    while True:
        environment = {name: _STAND_INS[choice].format(name) for name, choice in choices.items()}
        try:
            config = parse_config(text, environment=environment)
        except ConfigError as error:
            node = _place(error, text)[1]
            names = required_variables(node.value) if isinstance(node, yaml.ScalarNode) else []
            if not names or choices.get(names[0]) in (None, len(_STAND_INS) - 1):
                raise
            choices[names[0]] += 1
        else:
            pipelines = {name: _offline(each) for name, each in config.pipelines.items()}
            return replace(config, pipelines=pipelines)


def line_of(error: ConfigError, text: str) -> int | None:
    return _place(error, text)[0]


def _offline(pipeline: PipelineConfig) -> PipelineConfig:
    if not needs_registry(pipeline.source.format):
        return pipeline
    return replace(pipeline, source=replace(pipeline.source, format="auto"))


def _place(error: ConfigError, text: str) -> tuple[int | None, yaml.Node | None]:
    """The line and the value of the deepest key on the error's path that the text spells out."""
    if found := re.match(r"line (\d+)", error.problem):
        return int(found[1]), None
    if not (path := [*error.path, *_UNKNOWN_KEY.findall(error.problem)[:1]]):
        return None, None
    # A path shows that the text was read, so it is valid and within the limits.
    try:
        node = next(each for each in yaml.compose_all(text, yaml.CSafeLoader) if each.value)
    except yaml.YAMLError:  # It is stricter than our reader, as with an anchor used twice.
        return None, None
    line = None
    for step in path:
        if isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            node = node.value[step] if step < len(node.value) else node
            line = node.start_mark.line + 1
        elif isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == step:
                    node, line = value, key.start_mark.line + 1
    return line, node
