"""Each filter, transform and mask. The events hold every field named here, except `absent`."""

from collections.abc import Iterator

from benchmarks.figures import DECODE, ROUND_TRIP, Figure, beside_floor
from benchmarks.timing import Bench, decoding, medians, processing, round_trip
from tests.support.pipelines import pipeline, policy

FILTERS = {
    "No step": "{}",
    "Drop by a field": "{drop: {when: 'level:debug'}}",
    "Sample by position": "{sample: {keep_percent: 50}}",
    "Sample by a field": "{sample: {keep_percent: 50, by: trace_id}}",
}
TRANSFORMS = {
    "delete": "target_field: kubernetes.labels",
    "rename": "source_field: level, target_field: severity",
    "inject": "target_field: absent, value: 1",
    "flatten": "",
    "keep_only": "fields: [id, message, http.path]",
}
MASKS = {
    "an absent field": "{field: absent, method: redact}",
    "one field, `replace`": "{field: service, method: replace, value: x}",
    "one field, `pseudonym`": "{field: service, method: pseudonym}",
    "one field, `bucket`": "{field: http.duration_ms, method: {bucket: {size: 100}}}",
    "one field, `shift_date`": "{field: timestamp, method: {shift_date: {subject: id}}}",
    "a key at any depth": "{field: '**.pod', method: redact}",
    "any value by a regex that never matches": "{match: {regex: '^https?://'}, method: remove}",
    "any value that is a date": "{match: date_text, method: start_of_year}",
}
EDITS = {
    **{f"Transform `{op}`": f"transform: {{op: {op}, {keys}}}" for op, keys in TRANSFORMS.items()},
    **{f"Mask {name}": f"mask: {text}" for name, text in MASKS.items()},
}
DROP_AND_ROUTE = """
policies:
  quiet: {filter: {drop: {when: 'http.path:"/healthz"'}}}
pipelines:
  logs:
    source: {topics: [logs]}
    policies: [quiet]
    routes:
      - {when: "service:billing", sink: {topic: billing}, raw: true}
      - {when: "level:error", sink: {topic: errors}, raw: true}
      - {sink: {topic: others}, raw: true}
"""


def measure(bench: Bench) -> Iterator[Figure]:
    rounds = bench.rounds(finding_share=0)
    filters = {name: policy(f"{{filter: {text}}}") for name, text in FILTERS.items()}
    edits = {name: policy(f"{{processors: {{{text}}}}}") for name, text in EDITS.items()}
    for built, floor_name, floor in ((filters, DECODE, decoding), (edits, ROUND_TRIP, round_trip)):
        contenders = {name: processing(each, rounds) for name, each in built.items()}
        yield from beside_floor(contenders, floor_name, floor(rounds))

    # A difference of two costs needs more events to be steady.
    rounds = bench.rounds(20_000, finding_share=0)
    routed, idle, decode = medians(
        {
            "routed": processing(pipeline(DROP_AND_ROUTE), rounds),
            "idle": processing(filters["No step"], rounds),
            "decode": decoding(rounds),
        }
    ).values()
    added = routed.cpu - idle.cpu
    yield Figure("What one drop rule and three routes add", added, DECODE, decode.cpu, most_cost=1)
