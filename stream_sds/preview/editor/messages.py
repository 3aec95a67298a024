"""What passes between the page, the server and the sandbox."""

import msgspec

from stream_sds.config.formats import FormatName
from stream_sds.document import Records
from stream_sds.preview.report import Report
from stream_sds.preview.trial import Subject


class Edit(msgspec.Struct, forbid_unknown_fields=True):
    config: str
    sample: str
    subject: Subject | None = None
    """The first one, if this is None or no longer exists."""
    format: FormatName | None = None
    """By default the pipeline's."""
    only_changed: bool = False
    against: str | None = None
    """A configuration to compare with."""


class Captured(msgspec.Struct):
    """The records that the page began with, and the line that stands for each in its sample."""

    lines: list[bytes]
    records: Records


class Problem(msgspec.Struct):
    message: str
    line: int | None = None
    """Of the edited configuration, from 1."""


class Answer(msgspec.Struct):
    report: Report | None = None
    problem: Problem | None = None
    subjects: list[Subject] = []
    subject: Subject | None = None
    notes: list[str] = []
