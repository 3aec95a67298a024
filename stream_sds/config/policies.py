"""`policies`: reusable sets of steps."""

from typing import Annotated

from msgspec import Meta

from stream_sds.config.base import Section
from stream_sds.config.filter import Filter
from stream_sds.config.mask import MaskEntry
from stream_sds.config.parse import Parse
from stream_sds.config.scan import Scan
from stream_sds.config.transform import Transform
from stream_sds.errors import ConfigError


class Processor(Section, frozen=True):
    """Exactly one step, for the events that `when` selects."""

    scan: Scan | None = None
    mask: Annotated[tuple[MaskEntry, ...], Meta(min_length=1)] | None = None
    transform: Annotated[tuple[Transform, ...], Meta(min_length=1)] | None = None
    parse: Parse | None = None
    when: str = "*"

    def __post_init__(self) -> None:
        if (
            sum(step is not None for step in (self.scan, self.mask, self.transform, self.parse))
            != 1
        ):
            raise ConfigError(
                "name exactly one of scan, mask, transform and parse. Each step has its own dash."
            )


class Policy(Section, frozen=True):
    """The filter runs first, then the processors in order."""

    filter: Filter = Filter()
    processors: tuple[Processor, ...] = ()
    pseudonymize_keys: bool = False

    @property
    def scrubs(self) -> bool:
        return any(processor.scan or processor.mask for processor in self.processors)
