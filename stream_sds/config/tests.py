"""`tests`: sample events with what should become of them, run by `stream-sds check`."""

from typing import Any

from msgspec import UNSET

from stream_sds.config.base import Section
from stream_sds.errors import ConfigError


class Expectation(Section, frozen=True):
    """Checks on what leaves. With `destination`, the others apply to that destination alone."""

    destination: str | None = None
    output: Any = UNSET
    contains: tuple[str, ...] = ()
    not_contains: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.output is UNSET and not (self.destination or self.contains or self.not_contains):
            raise ConfigError("checks nothing. Add destination, output, contains or not_contains.")


class ConfigTest(Section, frozen=True):
    """One event through a pipeline or policy. Text is taken as it stands, a mapping as JSON."""

    input: Any
    expect: tuple[Expectation, ...]
    name: str | None = None
    pipeline: str | None = None
    policy: str | None = None
    key: str | None = None
    headers: dict[str, str] = {}

    def __post_init__(self) -> None:
        if self.pipeline is not None and self.policy is not None:
            raise ConfigError("name a pipeline or a policy, not both.")
        if not self.expect:
            raise ConfigError("checks nothing. Put a destination or an output under `expect`.")
