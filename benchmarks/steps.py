"""CPU per event of each filter, transform and mask, also as a multiple of a msgspec decode.

    .venv/bin/python -m benchmarks.steps

The events are generated ones, of about 460 bytes. All of them hold the fields named here, except
`absent`, and none holds a URL.
"""

import time
from functools import partial
from timeit import repeat

import msgspec

from stream_sds.document import Records
from stream_sds.synthetic import generate_events
from tests.support.pipelines import policy

EVENTS = 2000
RUNS = 7
FILTERS = {
    "no step": "{}",
    "drop by field": "{drop: {when: 'level:debug'}}",
    "sample by position": "{sample: {keep_percent: 50}}",
    "sample by field": "{sample: {keep_percent: 50, by: trace_id}}",
}
TRANSFORMS = {
    "delete": "{op: delete, target_field: kubernetes.labels}",
    "rename": "{op: rename, source_field: level, target_field: severity}",
    "inject": "{op: inject, target_field: absent, value: 1}",
    "flatten": "{op: flatten}",
    "keep_only": "{op: keep_only, fields: [id, message, http.path]}",
}
MASKS = {
    "mask, absent field": "{field: absent, method: redact}",
    "mask, replace": "{field: service, method: replace, value: x}",
    "mask, pseudonym": "{field: service, method: pseudonym}",
    "mask, bucket": "{field: http.duration_ms, method: {bucket: {size: 100}}}",
    "mask, shift_date": "{field: timestamp, method: {shift_date: {subject: id}}}",
    "mask, key at any depth": "{field: '**.pod', method: redact}",
    "mask, recursive regex": "{match: {regex: '^https?://'}, method: remove}",
    "mask, recursive dates": "{match: date_text, method: start_of_year}",
}
POLICIES = {
    **{name: f"{{filter: {text}}}" for name, text in FILTERS.items()},
    **{name: f"{{processors: {{transform: {text}}}}}" for name, text in TRANSFORMS.items()},
    **{name: f"{{processors: {{mask: {text}}}}}" for name, text in MASKS.items()},
}


def microseconds_per_event(run):
    return min(repeat(run, timer=time.process_time, number=1, repeat=RUNS)) * 1e6 / EVENTS


def main():
    records = Records.of([event.value for event in generate_events(EVENTS, finding_share=0)])
    floor = microseconds_per_event(lambda: all(map(msgspec.json.decode, records.values)))
    print(f"{'msgspec decode':24}{floor:8.2f} µs")
    for name, text in POLICIES.items():
        cost = microseconds_per_event(partial(policy(text).process, records))
        print(f"{name:24}{cost:8.2f} µs{cost / floor:7.1f}x")


if __name__ == "__main__":
    main()
