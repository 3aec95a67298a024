"""The `parse` step."""

from typing import Literal

from stream_sds.config.base import Section
from stream_sds.config.formats import LineFormat


class Groups(Section, frozen=True):
    regex: str
    """Its named groups are the fields."""


class Parse(Section, frozen=True):
    """Lifts the fields of a string into the event."""

    format: Literal["json", LineFormat] | Groups
    field: str = "message"
    into: str = "$"
    """The object that receives the fields."""
    when: str = "*"
