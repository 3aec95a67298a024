"""The scanner by itself, on rules written as Python data."""

import msgspec

from stream_sds.config.scan import Scan
from stream_sds.document import Batch, Records
from stream_sds.scanner.scanner import BatchScanner
from tests.support.pipelines import KEYRING


def rule(regex, replace="[X]", **options):
    return {"pattern": {"regex": regex}, "on_match": {"redact": {"replace": replace}}, **options}


def library(name, **options):
    return {"pattern": {"library": name}, **options}


def scanner(*rules, prefilter=True, **options):
    return BatchScanner(msgspec.convert({"rules": rules, **options}, Scan), KEYRING, prefilter)


def scanned(built, *values, key=None, headers=None):
    """The batch after a scan, with its findings."""
    records = Records.of([each.encode() if isinstance(each, str) else each for each in values])
    records.keys[0], records.headers[0] = key, headers
    batch = Batch(records)
    batch.findings = {}
    built.scan(batch, range(len(values)))
    assert not batch.failures
    return batch


def scrubbed(built, value):
    result = scanned(built, value).values[0]
    return result.decode() if isinstance(value, str) else result
