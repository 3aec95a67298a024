"""Tries one edit, with no environment, no rule file, no network and a throw-away secret."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import astuple

from stream_sds.errors import ConfigError, UserError
from stream_sds.files.tables import Header
from stream_sds.keyring import Keyring
from stream_sds.pipeline.advice import advice
from stream_sds.preview.editor.messages import Answer, Captured, Edit, Problem
from stream_sds.preview.editor.reading import line_of, read_config, required_variables
from stream_sds.preview.report import make_report
from stream_sds.preview.trial import Subject, Trial, subjects_of
from stream_sds.sampling.files import read_text
from stream_sds.sampling.sample import Part, first

MAX_SAMPLED_EVENTS = 1000
MAX_SHOWN_EVENTS = 100


class Evaluator:
    def __init__(self, captured: Captured) -> None:
        self._captured = captured
        self._keyring = Keyring.generate()
        self._trial = lru_cache(2)(self._build_trial)

    def answer(self, edit: Edit) -> Answer:
        answer = Answer()
        if names := required_variables(edit.config):
            listed = ", ".join(f"${{{name}}}" for name in names)
            answer.notes.append(
                f"The editor reads no environment, and uses stand-ins for {listed}."
            )
        try:
            self._try(edit, answer)
        except ConfigError as error:
            answer.problem = Problem(str(error), line_of(error, edit.config))
        except UserError as error:
            answer.problem = Problem(str(error))
        return answer

    def _try(self, edit: Edit, answer: Answer) -> None:
        config = read_config(edit.config)
        answer.subjects = subjects_of(config)
        if not answer.subjects:
            raise ConfigError("there is nothing to try. Add `policies`, `pipelines` or both.")
        subject = edit.subject if edit.subject in answer.subjects else None
        answer.subject = subject = subject or answer.subjects[0]
        trial = self._trial(edit.config, subject)
        try:
            old_trial = None if edit.against is None else self._trial(edit.against, subject)
        except ConfigError as error:
            raise UserError(f"The configuration to compare with: {error}") from None
        header = Header(columns=subject.columns(config))
        parts = read_text(edit.sample.encode(), edit.format, subject.format(config), header)
        sample = self._restored(first(parts, MAX_SAMPLED_EVENTS))
        answer.report = report = make_report(
            sample, trial, old_trial, self._keyring, edit.only_changed, MAX_SHOWN_EVENTS
        )
        answer.notes += advice(config)
        if report.sampled == MAX_SAMPLED_EVENTS:
            answer.notes.append(f"No more than {MAX_SAMPLED_EVENTS:,} events are tried.")
        if len(report.events) == MAX_SHOWN_EVENTS:
            answer.notes.append(f"No more than {MAX_SHOWN_EVENTS} events are shown.")

    def _build_trial(self, text: str, subject: Subject) -> Trial:
        config = read_config(text)
        return Trial(config, subject.counterpart(config), self._keyring)

    def _restored(self, parts: Iterable[Part]) -> Iterator[Part]:
        """A line that is as it was captured stands for that record, with its key and headers."""
        unused: defaultdict[bytes | None, deque[int]] = defaultdict(deque)
        for row, captured_line in enumerate(self._captured.lines):
            unused[captured_line].append(row)
        originals = astuple(self._captured.records)
        for part in parts:
            records = part.take(range(len(part.records))).records
            for row, line in enumerate(part.records.values):
                if unused[line]:
                    original_row = unused[line].popleft()
                    for column, original in zip(astuple(records), originals, strict=True):
                        column[row] = original[original_row]
                    if not records.topics[row]:
                        records.offsets[row] = part.records.offsets[row]
            yield Part(part.format, records)
