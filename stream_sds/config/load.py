"""Reads a configuration file."""

import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from stream_sds.config.decode import decode
from stream_sds.config.root import Config
from stream_sds.config.scan import Pattern
from stream_sds.config.yaml_tree import EMPTY, MAX_BYTES, read_tree
from stream_sds.errors import ConfigError, located


def load_config(path: str | os.PathLike[str]) -> Config:
    """Read a YAML or JSON file, taking `${VARIABLES}` from the environment."""
    file = os.fspath(path)
    try:
        with Path(file).open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        with located(file=file):
            raise ConfigError(f"cannot read the configuration: {error.strerror}.") from None
    return parse_config(data, file, os.environ, Path(file).absolute().parent)


def parse_config(
    text: str | bytes,
    file: str | None = None,
    environment: Mapping[str, str] | None = None,
    folder: Path | None = None,
) -> Config:
    """By default the text can reach no environment variable and no rule file.

    `file` is the name for messages, and `folder` is where the paths of rule files start.
    """
    with located(file=file):
        tree = read_tree(text.encode(errors="surrogatepass") if isinstance(text, str) else text)
        if tree == EMPTY:
            raise ConfigError("the configuration is empty. Add `policies`, `pipelines` or both.")
        if isinstance(tree, dict):
            # `x-` keys are a home for YAML anchors, and `$schema` is for editors.
            tree = {key: tree[key] for key in tree if not key.startswith(("x-", "$schema"))}
        adjust = {Pattern: partial(_find_rule_files, folder)}
        return replace(decode(tree, Config, environment or {}, adjust), file=file)


def _find_rule_files(folder: Path | None, pattern: Pattern) -> Pattern:
    if not pattern.files:
        return pattern
    if folder is None:
        raise ConfigError("rule files can be named only in a configuration file on disk.")
    return replace(pattern, files=tuple(str(folder / name) for name in pattern.files))
