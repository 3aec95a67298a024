from pathlib import Path

import pytest

from stream_sds.errors import ConfigError
from stream_sds.rules.catalog import groups_of, library, unsupported_names

DATA = Path(__file__).parent / "data"


def lines_of(name):
    return (DATA / name).read_text(encoding="utf-8").splitlines()


def ids(name):
    try:
        return {entry.id for entry in library().select(name)}
    except ConfigError:
        return set()


@pytest.mark.parametrize("file", ["datadog-names.txt", "glue-names.txt"])
def test_every_name_has_a_rule_or_a_reason_for_having_none(file):
    assert [
        name for name in lines_of(file) if bool(ids(name)) == (name in unsupported_names())
    ] == []


def test_a_datadog_id_stands_for_the_same_rules_as_its_name():
    pairs = [line.split("\t") for line in lines_of("datadog-ids.tsv")]
    assert [name for opaque_id, name in pairs if not ids(name) or ids(opaque_id) != ids(name)] == []


def test_a_name_without_a_rule_is_refused_with_the_reason():
    name, reason = next(iter(unsupported_names().items()))
    with pytest.raises(ConfigError) as refusal:
        library().select(name)
    assert reason in str(refusal.value)


def test_an_id_stands_for_its_own_rule_alone():
    assert [entry.id for entry in library().entries if ids(entry.id) != {entry.id}] == []


def test_no_alias_adds_a_rule_to_a_set():
    groups = {group for entry in library().entries for group in groups_of(entry)}
    for group in groups:
        assert all(group in groups_of(entry) for entry in library().select(group)), group
