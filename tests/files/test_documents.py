import json

import pytest

from tests.support.formats import replace, run_scan

PEOPLE = [{"id": id, "who": {"name": name}} for id, name in enumerate(["Ann", "Zoë ]}", "Bo"])]
MASKED = [{"id": id, "who": {"name": "X"}} for id in range(3)]
MASK = [replace("who.name")]


@pytest.mark.parametrize(
    "write",
    [
        lambda people: json.dumps(people, indent=2),
        lambda people: json.dumps(people, indent=0, ensure_ascii=False) + "\n",
        lambda people: "\ufeff\r\n" + json.dumps(people, indent="\t").replace("\n", "\r\n"),
        lambda people: "[" + ",\n ".join(map(json.dumps, people)) + "]\n",
        lambda people: json.dumps(people),
        lambda people: json.dumps(people[0], indent=2).replace("0", "NaN"),
        lambda people: "".join(json.dumps(person, indent=2) + "\n" for person in people),
        lambda people: (json.dumps(people, indent=2) + "\n") * 2,
    ],
)
@pytest.mark.usefixtures("any_read_size")
def test_fields_are_found_in_json_that_spans_lines(scan_file, write):
    result = scan_file("people.json", write(PEOPLE).encode(), processors=MASK)
    assert (result.exit_code, result.stdout_bytes) == (0, write(MASKED).encode())


@pytest.mark.parametrize("dropped", [[0], [1], [2], [0, 1], [0, 1, 2]])
@pytest.mark.usefixtures("any_read_size")
def test_an_array_stays_valid_when_elements_are_dropped(scan_file, dropped):
    drop = " OR ".join(f"id:{id}" for id in dropped)
    result = scan_file("people.json", json.dumps(PEOPLE, indent=2).encode(), drop=drop)
    assert json.loads(result.stdout) == [each for each in PEOPLE if each["id"] not in dropped]


def test_an_element_may_be_a_string(scan_file):
    assert scan_file("to.json", b'[\n"a\\u0040b.com",\n1\n]').stdout == '[\n"[email]",\n1\n]'


@pytest.mark.usefixtures("any_read_size")
def test_a_broken_document_is_scanned_whole_or_withheld_whole(scan_file):
    data = b'{\n  "a": 1,,\n  "who": {"name": "a@b.com"}\n}\n{\n  "b": 2\n}\n'
    assert scan_file("a.json", data).stdout_bytes == data.replace(b"a@b.com", b"[email]")
    result = scan_file("a.json", data, processors=MASK)
    assert (result.exit_code, result.stdout) == (1, '{\n  "b": 2\n}\n')
    assert "line 1 is withheld" in result.stderr


@pytest.mark.usefixtures("any_read_size")
def test_the_rest_of_a_broken_array_is_withheld_from_its_line_on(scan_file):
    data = b'[\n  {"a": 1},\n  {"a": oops},\n  {"who": {"name": "Ann"}}\n]\n'
    result = scan_file("a.json", data, processors=MASK)
    assert "Ann" not in result.stdout
    assert "line 3 is withheld" in result.stderr


@pytest.mark.parametrize("first", [b'{"a": 1,', b'{"a":', b'{"a": "b', b"["])
@pytest.mark.usefixtures("any_read_size")
def test_a_first_line_that_was_cut_off_does_not_swallow_the_others(scan_file, first):
    result = scan_file("a.log", first + b'\n{"who":{"name":"Ann"}}' * 3, processors=MASK)
    assert result.stdout.count('{"who":{"name":"X"}}') == 3


def test_a_document_is_found_below_a_comment(tmp_path):
    def write(people):
        return f"// export\n{json.dumps(people, indent=2)}\n[INFO] done\n"

    assert run_scan(tmp_path, stdin=write(PEOPLE), processors=MASK).stdout == write(MASKED)
