import json

import pytest

from stream_sds.errors import ConfigError
from stream_sds.rules.catalog import library
from tests.support.rules import scrubber

OWN_RULES = r"""
category: acme
fragments: {digits: '[0-9]{4}'}
rules:
  - id: badge
    name: Badge
    description: A badge number.
    pattern: '\bB-{{digits}}\b'
  - id: locker
    name: Locker
    description: A locker number.
    country: no
    pattern: '\b{{digits}}\b'
    keywords: [locker, cabinet]
  - id: motto
    name: Motto
    description: A motto.
    default: false
    labels: [motto]
"""


@pytest.fixture
def scrub_with(tmp_path):
    def build(library="acme", exclude=(), text=OWN_RULES, **keys):
        (tmp_path / "own.yaml").write_text(text, encoding="utf-8", newline="")
        pattern = {"library": library, "exclude": exclude, "files": ["own.yaml"]}
        return scrubber({"pattern": pattern, **keys}, folder=tmp_path)

    return build


def ids(name):
    return {entry.id for entry in library().select(name)}


def test_the_promised_sets_exist_and_hold_what_their_names_say():
    assert len(ids("all")) >= 400
    assert len(ids("secrets")) >= 160
    assert ids("secrets") <= ids("default") < ids("all")
    for name, alias in [
        ("pci", "CREDIT_CARD"),
        ("pii", "EMAIL"),
        ("network", "MAC_ADDRESS"),
        ("hipaa", "USA_SSN"),
        ("in", "INDIA_AADHAAR_NUMBER"),
    ]:
        assert ids(alias) <= ids(name)
        assert not ids(alias) & ids("secrets")


def test_own_rules_are_chosen_by_category_country_or_id(scrub_with):
    text = "B-1234 locker 5678 motto=onwards"
    assert scrub_with()(text) == "[REDACTED:badge] locker [REDACTED:locker] motto=[REDACTED:motto]"
    assert scrub_with("badge")(text) == "[REDACTED:badge] locker 5678 motto=onwards"
    assert scrub_with("acme", exclude=["no", "motto"])(text) == scrub_with("badge")(text)


def test_own_rules_join_default_unless_they_opt_out(scrub_with):
    builtin = sorted({entry.category for entry in library().entries})
    scrub = scrub_with("default", exclude=builtin)
    assert scrub("B-1234 motto=onwards") == "[REDACTED:badge] motto=onwards"


def test_a_rule_file_may_have_a_bom_and_crlf(scrub_with):
    scrub = scrub_with(text="\ufeff" + OWN_RULES.replace("\n", "\r\n"))
    assert scrub("B-1234") == "[REDACTED:badge]"


def test_an_override_changes_the_action_of_its_rule_alone(scrub_with):
    scrub = scrub_with(
        on_match={"redact": {"replace": "x"}},
        overrides={"badge": {"on_match": {"redact": {"replace": "y"}}}},
    )
    assert scrub("B-1234 locker 5678") == "y locker x"


def test_an_override_changes_the_scope_of_its_rule_alone(scrub_with):
    scrub = scrub_with(overrides={"badge": {"scope": {"exclude": ["note"]}}})
    event = json.loads(scrub('{"note":"B-1234 locker 5678","text":"B-1234"}'))
    assert event == {"note": "B-1234 locker [REDACTED:locker]", "text": "[REDACTED:badge]"}


def test_the_later_of_two_overrides_wins(scrub_with):
    overrides = {
        "acme": {"on_match": {"redact": {"replace": "x"}}},
        "badge": {"on_match": {"redact": {"replace": "y"}}},
    }
    assert scrub_with(overrides=overrides)("B-1234 locker 5678") == "y locker x"


@pytest.mark.parametrize(
    ("keywords", "left"),
    [
        ({}, ["shelf 3333", "4444"]),
        ({"include": ["shelf"]}, ["4444"]),
        ({"remove": ["Cabinet"]}, ["cabinet 2222", "shelf 3333", "4444"]),
        ({"remove": ["locker", "cabinet"]}, ["locker 1111", "cabinet 2222", "shelf 3333", "4444"]),
        ({"recommended": False, "include": ["shelf"]}, ["locker 1111", "cabinet 2222", "4444"]),
        ({"recommended": False}, []),
    ],
)
def test_keywords_can_be_added_removed_replaced_or_switched_off(scrub_with, keywords, left):
    scrub = scrub_with(overrides={"locker": {"keywords": keywords}})
    texts = ["locker 1111", "cabinet 2222", "shelf 3333", "4444"]
    assert [text for text in texts if scrub(text) == text] == left


def test_a_keyword_added_to_a_set_takes_no_match_away(scrub_with):
    scrub = scrub_with(keywords={"include": ["slogan"]})
    assert scrub("B-1234 slogan=onwards") == "[REDACTED:badge] slogan=[REDACTED:motto]"


def test_a_keyword_is_required_by_a_rule_that_recommends_none(scrub_with):
    scrub = scrub_with("badge", keywords={"include": ["staff"]})
    assert scrub("B-1234, staff B-5678") == "B-1234, staff [REDACTED:badge]"


def test_an_excluded_keyword_spares_a_match(scrub_with):
    scrub = scrub_with("badge", keywords={"exclude": ["sample"]})
    assert scrub("B-1234, sample B-5678") == "[REDACTED:badge], sample B-5678"


@pytest.mark.parametrize("label", ["q", "c++", "(code)", "a b", "größe", "暗号"])
def test_a_label_is_literal_text(scrub_with, label):
    scrub = scrub_with("motto", keywords={"include": [label]})
    assert scrub(f"with {label}=onwards") == f"with {label}=[REDACTED:motto]"


def test_a_single_rule_can_be_renamed(scrub_with):
    assert scrub_with("badge", name="Staff pass")("B-1234") == "[REDACTED:staff-pass]"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"library": "acmee"}, r'pattern\.library: .*Did you mean "acme"'),
        ({"exclude": ["badg"]}, r'pattern\.exclude: .*Did you mean "badge"'),
        ({"exclude": ["acme"]}, "leaves no rule"),
        ({"overrides": {"password": {}}}, "not among the rules"),
        ({"keywords": {"remove": ["shelf"]}}, "not a recommended keyword"),
        ({"keywords": {"include": [" "]}}, "keyword is empty"),
        ({"library": "locker", "keywords": {"remove": ["locker", "cabinet"]}}, "leaves no rule"),
        ({"text": OWN_RULES.replace("id: badge", "id: password")}, "two rules have the id"),
        ({"text": OWN_RULES.replace("keywords:", "keyword:")}, r"own\.yaml: .*unknown field"),
        ({"text": OWN_RULES.replace("{digits:", "{digit:")}, r"own\.yaml: badge: the fragment"),
        ({"text": OWN_RULES.replace("[0-9]{4}", "{{digits}}")}, "refers to itself"),
        ({"text": OWN_RULES.replace("labels: [motto]", "")}, "needs a pattern, fields or labels"),
        ({"text": OWN_RULES.replace("[motto]", "['']")}, "is empty"),
        ({"text": OWN_RULES + "    labels: [slogan]"}, "appears twice"),
        (
            {"text": OWN_RULES.replace(r"\bB-", "(?<=B)")},
            r"own\.yaml: badge\.pattern: .*lookbehind",
        ),
        ({"text": "rules: ["}, r"own\.yaml: "),
        ({"text": "rules: " + "[" * 100_000}, r"own\.yaml: "),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_refused_with_its_cause(scrub_with, keys, message):
    with pytest.raises(ConfigError, match=message):
        scrub_with(**keys)


def test_a_missing_rule_file_is_named(tmp_path):
    with pytest.raises(ConfigError, match=r"absent\.yaml: cannot read"):
        scrubber({"pattern": {"library": "all", "files": ["absent.yaml"]}}, folder=tmp_path)


def test_without_recommended_keywords_a_bare_name_field_is_still_no_person():
    scrub = scrubber({"pattern": {"library": "person-name"}, "keywords": {"recommended": False}})
    event = '{"customer":{"name":"Odile Marsh"},"plan":{"name":"Pro Annual"}}'
    assert scrub(event) == event.replace("Odile Marsh", "[REDACTED:person-name]")
