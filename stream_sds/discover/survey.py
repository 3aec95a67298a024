"""Counts, for each field of a sample, its values and those in which a rule finds something."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import compress

import msgspec
from msgspec.structs import replace

from stream_sds.config.policies import Policy, Processor
from stream_sds.config.root import Config
from stream_sds.config.scan import RuleConfig
from stream_sds.discover.fields import Field, field_at
from stream_sds.document import CONTAINERS, Document, Finding, Headers, Node, Path
from stream_sds.document.shapes import ByShape, scalars
from stream_sds.pipeline import Pipeline
from stream_sds.sampling.sample import Part


class Kind(msgspec.Struct):
    rule: str
    values: int
    share: float


class FieldReport(msgspec.Struct):
    field: str
    part: str
    values: int
    """Those that are neither null nor empty."""
    sensitive: int
    share: float
    flagged: bool
    kinds: list[Kind]


class SourceReport(msgspec.Struct):
    source: str
    records: int
    unreadable: dict[str, int]
    """How many of the records could not be looked at, by reason."""
    fields: list[FieldReport]
    error: str | None = None
    """Why the source could not be sampled."""


def build_scanner(steps: Iterable[Processor]) -> Pipeline:
    """The scan steps with every action made `redact`, so that nothing is dropped or added."""
    processors = tuple(
        replace(step, scan=replace(step.scan, rules=tuple(map(_redacting, step.scan.rules))))
        for step in steps
        if step.scan
    )
    return Pipeline.for_policy(
        Config(policies={"rules": Policy(processors=processors)}), None, None
    )


def survey(source: str, parts: Iterable[Part], scanner: Pipeline, threshold: float) -> SourceReport:
    tally = _Tally()
    for part in parts:
        tally.add(part, scanner)
    fields = [tally.report(field, threshold) for field in sorted(tally.sensitive)]
    fields.sort(key=lambda field: -field.share)
    return SourceReport(source, tally.records, dict(tally.unreadable), fields)


def _redacting(rule: RuleConfig) -> RuleConfig:
    overrides = {name: replace(o, on_match=None, tags=None) for name, o in rule.overrides.items()}
    return replace(rule, on_match="redact", tags=(), overrides=overrides)


class _Tally:
    def __init__(self) -> None:
        self.records = 0
        self.unreadable: Counter[str] = Counter()
        self.sensitive: Counter[Field] = Counter()
        self._values: Counter[Field] = Counter()
        self._kinds: defaultdict[Field, Counter[str]] = defaultdict(Counter)

    def add(self, part: Part, scanner: Pipeline) -> None:
        batch = part.decoded()
        self.records += len(batch.values)
        self.unreadable.update(batch.failures.values())
        working = Part(batch.syntax, replace(part.records, values=batch.values, keys=batch.keys))
        records = working.take(batch.live(range(len(batch.values)))).records
        outcome = scanner.with_format(batch.syntax).process(records, findings=True)
        self.unreadable.update(outcome.failures.values())
        # Names are taken from the redacted records, since a key may itself be sensitive.
        for out in outcome.outputs:
            columns = zip(out.rows, out.values, out.keys, out.headers, strict=True)
            for row, value, key, headers in columns:
                document = Document(value or b"", batch.syntax)
                self._values.update(_filled_fields(document, key, headers))
                self._add_findings((outcome.findings or {}).get(row, []), document.is_json)

    def _add_findings(self, findings: list[Finding], has_fields: bool) -> None:
        rules: defaultdict[tuple[str, Path], set[str]] = defaultdict(set)
        for finding in findings:
            path = () if finding.part == "record_key" else finding.path
            rules[finding.part, path].add(finding.rule)
        for (part, path), names in rules.items():
            field = Field("text") if part == "value" and not has_fields else field_at(part, path)
            self.sensitive[field] += 1
            self._kinds[field].update(sorted(names))

    def report(self, field: Field, threshold: float) -> FieldReport:
        sensitive = self.sensitive[field]
        values = max(self._values[field], sensitive)
        kinds = [Kind(rule, n, n / values) for rule, n in self._kinds[field].most_common()]
        share = sensitive / values
        return FieldReport(
            field.path, field.part, values, sensitive, share, share >= threshold, kinds
        )


def _filled_fields(document: Document, key: bytes | None, headers: Headers | None) -> list[Field]:
    fields = [field_at("header", (name,)) for name, value in headers or () if value]
    if key:
        fields.append(Field("record_key"))
    if not document.is_json:
        return [*fields, Field("text")] if document.data else fields
    if known := _fields_by_shape(document):
        (of_keys, of_scalars), shape = known
        nodes: Iterable[Node] = shape.nodes(range(len(of_scalars)))
    else:
        (of_keys, of_scalars), nodes = _fields(document), scalars(document, document.root)
    filled = [node.kind in ("string", "number") and document.text(node).strip() for node in nodes]
    return [*fields, *of_keys, *compress(of_scalars, filled)]


def _fields(document: Document) -> tuple[list[Field], list[Field]]:
    """The field of each key, and that of each scalar."""
    of_keys, of_scalars = [], []
    for node in document.walk(document.root):
        path = document.path(node)
        if path and isinstance(path[-1], str):
            of_keys.append(field_at("field_name", path))
        if node.kind not in CONTAINERS:
            of_scalars.append(field_at("value", path))
    return of_keys, of_scalars


_fields_by_shape = ByShape(_fields)
