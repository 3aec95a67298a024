import pytest

from tests.support.previewing import PIN, invoke, policy_of, report_of, scan, written

EMAIL = "jane.doe@example.com"
CARD = "4242 4242 4242 4242"


@pytest.fixture
def discover(tmp_path):
    def run(sample, *arguments, name="sample.log"):
        (report,) = report_of("discover", written(tmp_path / name, sample), *arguments)
        return report

    return run


def shares(report):
    return {(f["part"], f["field"]): (f["sensitive"], f["values"]) for f in report["fields"]}


def test_each_field_has_its_kinds_and_its_share_of_filled_values(discover):
    notes = [f"{EMAIL} or {EMAIL}", f"{CARD} {EMAIL}", "none", "none", "", None]
    assert discover([{"id": 1, "note": note} for note in notes])["fields"] == [
        {
            "field": "note",
            "part": "value",
            "values": 4,
            "sensitive": 2,
            "share": 0.5,
            "flagged": True,
            "kinds": [
                {"rule": "email", "values": 2, "share": 0.5},
                {"rule": "credit-card", "values": 1, "share": 0.25},
            ],
        }
    ]


def test_elements_and_the_entries_of_a_map_count_as_one_field(discover):
    event = {"to": [EMAIL, "nobody"], "users": {"17": {"a.b": EMAIL}, "3fa85f64": {"a.b": "x"}}}
    assert shares(discover([event, f"sent to {EMAIL}", "fine"])) == {
        ("value", "to[*]"): (1, 2),
        ("value", 'users.*."a.b"'): (1, 2),
        ("text", "$"): (1, 2),
    }


@pytest.mark.parametrize("output", [[], ["--json"], ["--suggest"]])
def test_no_value_is_printed_even_when_it_is_a_key_or_a_header_row(tmp_path, output):
    events = written(tmp_path / "a.log", [{"by": {EMAIL: {"card": CARD}}, "\x1b[2J": EMAIL}])
    table = written(tmp_path / "b\x1b.csv", f"1,{EMAIL}\n2,{EMAIL}\n")
    printed = invoke("discover", events, table, *output).output
    assert "by.*.card" in printed
    assert not any(value in printed for value in ("jane", "4242", "\x1b"))


def test_columns_are_reported_however_the_table_was_saved(discover):
    table = f"\ufeffName;E-Mail\r\n\r\nAda;{EMAIL}\r\nBob;\r\n"
    assert shares(discover(table, name="people.csv")) == {("value", "E-Mail"): (1, 1)}
    headless = discover(f"Ada,{EMAIL}\n", "--no-header", name="people.csv")
    assert shares(headless) == {("value", "column_2"): (1, 1)}


@pytest.mark.parametrize(("threshold", "flagged"), [("7%", True), ("0.07", True), ("7.1%", False)])
def test_a_field_is_flagged_from_the_threshold_on(discover, threshold, flagged):
    sample = [{"a": EMAIL}] * 7 + [{"a": "x"}] * 93
    assert discover(sample, "--threshold", threshold)["fields"][0]["flagged"] is flagged


def test_a_portion_is_spread_over_the_whole_file(discover):
    sample = [{"a": "x"}] * 500 + [{"a": "x"}, {"a": EMAIL}] * 250
    report = discover(sample, "--sample-portion", "10%")
    assert report["records"] == 100
    assert 0.1 < report["fields"][0]["share"] < 0.4
    assert discover(sample, "--limit", "30")["records"] == 30
    assert discover(sample[:1], "--sample-portion", "0.1")["records"] == 1


def test_a_policys_own_rules_are_counted_whatever_their_action(discover, tmp_path):
    config = written(tmp_path / "sds.yaml", policy_of(scan({**PIN, "on_match": "drop"})))
    report = discover([{"a": "PIN1", "b": EMAIL}, {"a": "x"}], "-c", config, "--policy", "scrub")
    assert shares(report) == {("value", "a"): (1, 2)}


def test_what_cannot_be_read_is_reported_and_the_rest_goes_on(tmp_path):
    file = written(tmp_path / "a.log", ["a\0b", {"a": EMAIL}])
    result = invoke("discover", tmp_path / "missing.log", file, exit_code=1)
    assert "missing.log: No such file" in result.stderr
    assert "1 could not be read: binary data" in result.stdout
    assert "email 100%" in result.stdout


@pytest.mark.parametrize("share", ["10", "nan", "-1%", "ten"])
def test_an_ambiguous_share_is_refused(share):
    assert "such as 10%" in invoke("discover", "--threshold", share, exit_code=2).stderr
