"""Every example of the library, through the real scanner and in several syntaxes."""

import json
import re

import pytest

from stream_sds.config.actions import OnMatch, Redact
from stream_sds.config.scan import Pattern, RuleConfig, Scan
from stream_sds.document import Batch, Records
from stream_sds.rules.catalog import library
from stream_sds.scanner.scanner import BatchScanner
from tests.support.rules import set_scrubber

SPAN = re.compile("«(.*?)»", re.DOTALL)
GONE = "<gone>"
WRAPPINGS = (
    lambda text: text,
    lambda text: f"05:06:07.089 INFO [main] {text}\nnext line",
    lambda text: json.dumps({"level": "info", "message": text}, ensure_ascii=False),
    lambda text: json.dumps({"lines": [["first", text]]}),
    lambda text: json.dumps({"log": json.dumps({"message": text})}),
)
each_rule = pytest.mark.parametrize("entry", library().entries, ids=lambda entry: entry.id)


def in_each_syntax(example):
    if example.startswith('{"'):
        return [example]
    return [wrap(example) for wrap in WRAPPINGS]


def plain(example):
    return SPAN.sub(r"\1", example)


def redacted(example):
    """A JSON number becomes a string, so that the event stays valid."""
    if example.startswith('{"'):
        example = re.sub(r'(?<=":)( ?)«[^»]*»', rf'\1"{GONE}"', example)
    return SPAN.sub(GONE, example)


def scan_with_only(entry, texts):
    action = OnMatch(redact=Redact(replace=GONE))
    config = Scan(rules=(RuleConfig(Pattern(library=entry.id), on_match=action),))
    batch = Batch(Records.of([text.encode() for text in texts]))
    BatchScanner(config, None, prefilter=False).scan(batch, range(len(texts)))
    assert batch.failures == {}
    return [value.decode() for value in batch.values]


@each_rule
def test_a_rule_takes_exactly_the_spans_of_its_examples_and_leaves_its_near_misses(entry):
    assert entry.matches and entry.ignores
    assert all(SPAN.search(example) for example in entry.matches)
    cases = [(plain(example), redacted(example)) for example in entry.matches]
    cases += [(text, text) for text in entry.ignores]
    texts = [text for given, _ in cases for text in in_each_syntax(given)]
    expected = [text for _, wanted in cases for text in in_each_syntax(wanted)]
    assert scan_with_only(entry, texts) == expected


@each_rule
def test_a_rule_finds_its_examples_among_all_the_others_and_behind_the_prefilter(entry):
    scrub = set_scrubber("default" if entry.default else "all")
    for example in entry.matches:
        for text in in_each_syntax(plain(example)):
            output = scrub(text)
            assert "[REDACTED:" in output, text
            for span in SPAN.findall(example):
                assert output.count(span) <= SPAN.sub("", example).count(span), output
            assert scrub(output) == output
