import json

from click.testing import CliRunner

from stream_sds.cli import main


def run(*arguments):
    return CliRunner().invoke(main, ["rules", *arguments])


def listed(*arguments):
    return json.loads(run("list", "--json", *arguments).stdout)


def test_the_json_list_gives_each_rule_an_id_a_name_and_a_category():
    rules = listed()
    assert len(rules) >= 400
    assert all(rule["id"] and rule["name"] and rule["category"] for rule in rules)


def test_the_table_has_a_line_for_each_rule():
    header, *lines = run("list").stdout.splitlines()
    assert header.split() == ["ID", "CATEGORY", "DEFAULT", "NAME"]
    assert [line.split()[0] for line in lines] == [rule["id"] for rule in listed()]


def test_filters_narrow_each_other():
    rules = listed("--set", "pii", "--country", "us")
    assert 0 < len(rules) < len(listed("--set", "pii"))
    assert all({"pii", "us"} <= set(rule["sets"]) for rule in rules)


def test_a_search_needs_every_word_in_any_case():
    assert [rule["id"] for rule in listed("GITHUB", "refresh")] == ["github-refresh-token"]


def test_a_search_without_results_says_so():
    result = run("list", "nothing-like-this")
    assert (result.stdout, result.stderr) == ("", "No rule matches.\n")


def test_show_prints_examples_and_near_misses():
    shown = run("show", "JSON Web Token Scanner").stdout
    assert shown.startswith("json-web-token: JSON Web Token\n")
    assert "«eyJ" in shown
    assert "(a header alone)" in shown


def test_a_mistyped_id_gets_a_suggestion():
    result = run("show", "json-web-tokn")
    assert result.exit_code == 1
    assert 'Did you mean "json-web-token"?' in result.stderr


def test_own_rule_files_are_listed_with_the_library(tmp_path):
    file = tmp_path / "own.yaml"
    file.write_text("rules: [{id: badge, name: Badge, description: A badge., pattern: B-1}]")
    assert [rule["id"] for rule in listed("--file", str(file), "--category", "custom")] == ["badge"]
