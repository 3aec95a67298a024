"""`monitor`: what the workers report of their findings, and the alerts raised on them."""

from typing import Annotated, Literal

from msgspec import Meta

from stream_sds.config.base import Section
from stream_sds.config.sinks import HttpSink, Tls
from stream_sds.errors import ConfigError, located

Dimension = Literal["pipeline", "topic", "rule", "service", "field"]
Minutes = Annotated[int, Meta(ge=1, le=10_080)]


class AlertRule(Section, frozen=True):
    """Exactly one of `threshold` and `first_seen`."""

    name: Annotated[str, Meta(min_length=1, max_length=100)]
    when: str = "*"
    """A condition on a finding's `pipeline`, `topic`, `rule`, `service` and `field`."""
    threshold: Annotated[int, Meta(ge=1)] | None = None
    """Alert when a window holds this many findings."""
    first_seen: bool = False
    """Alert the first time that a rule fires in a field."""
    by: tuple[Dimension, ...] | None = None
    """What is watched apart. By default nothing for a threshold, and topic, rule and field for
    `first_seen`."""
    window_minutes: Minutes = 5
    quiet_minutes: Annotated[int, Meta(ge=0, le=10_080)] = 60
    """How long a threshold stays silent after an alert."""

    def __post_init__(self) -> None:
        if self.first_seen == (self.threshold is not None):
            raise ConfigError("an alert needs either `threshold: NUMBER` or `first_seen: true`.")

    @property
    def dimensions(self) -> tuple[Dimension, ...]:
        if self.by is None:
            return ("topic", "rule", "field") if self.first_seen else ()
        return self.by


class Webhook(Section, frozen=True):
    url: str
    """Takes Slack's JSON. Empty means no webhook."""
    headers: dict[str, str] = {}
    tls: Tls | None = None
    interval_seconds: Annotated[float, Meta(ge=1, le=86_400)] = 60
    """The least time between two messages. The alerts in between share the next one."""

    def __post_init__(self) -> None:
        if self.url:
            HttpSink(self.url, self.headers, tls=self.tls)  # which checks all three

    def __repr__(self) -> str:
        # The URL is the secret.
        return "Webhook()"


class Monitor(Section, frozen=True):
    findings: bool = True
    """Whether the workers write the findings topic."""
    service_fields: tuple[str, ...] = ("service", "service.name", '"service.name"', "app")
    """The first of these that holds a string names an event's service."""
    alerts: tuple[AlertRule, ...] = (AlertRule("New finding", first_seen=True),)
    webhook: Webhook | None = None

    def __post_init__(self) -> None:
        if len({alert.name for alert in self.alerts}) < len(self.alerts):
            with located("alerts"):
                raise ConfigError("two alerts have the same name. Rename one.")
