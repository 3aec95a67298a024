import msgspec
import pytest

from stream_sds.config.scan import Scan
from stream_sds.scanner.actions.weak_hashes import weak_hash_warnings


def warnings(pattern, on_match, **more):
    rule = {"pattern": pattern, "on_match": on_match, **more}
    return weak_hash_warnings(msgspec.convert({"rules": [rule]}, Scan))


@pytest.mark.parametrize(
    ("pattern", "on_match"),
    [
        ({"regex": r"\b\d{3}-\d{2}-\d{4}\b"}, "hash"),
        ({"regex": r"(?:\d[ -]?){16}"}, {"hash": {"algorithm": "sha512"}}),
        ({"regex": r"(social=)(\d+)"}, {"template": "{g1}{md5(g2)}"}),
        ({"regex": r"\w+ (?P<sds_match>\d{6})"}, "hash"),
        ({"library": "USA_SSN"}, "hash"),
        ({"library": "payment-card"}, {"template": "{sha256(lower(g0))}"}),
    ],
)
def test_an_unkeyed_hash_of_few_values_is_pointed_out(pattern, on_match):
    (warning,) = warnings(pattern, on_match)
    assert "pseudonym" in warning


@pytest.mark.parametrize(
    ("pattern", "on_match"),
    [
        ({"regex": r"\d{9}"}, "pseudonym"),
        ({"regex": r"\d{9}"}, {"template": "{md5(hmac(g0))}"}),
        ({"regex": r"[0-9a-f]{32}"}, "hash"),
        ({"regex": r"(\d{4}):(\w{40})"}, {"template": "{g1}:{md5(g2)}"}),
        ({"library": "credentials"}, "hash"),
    ],
)
def test_a_keyed_hash_or_a_random_value_is_not(pattern, on_match):
    assert warnings(pattern, on_match) == []


def test_an_override_that_hashes_is_pointed_out():
    overrides = {"USA_SSN": {"on_match": "hash"}}
    (warning,) = warnings({"library": "all"}, "redact", overrides=overrides)
    assert "ssn" in warning
