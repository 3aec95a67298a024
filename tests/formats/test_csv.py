import pytest

from stream_sds.config.formats import Csv, Format
from stream_sds.document import Records
from stream_sds.errors import ConfigError
from tests.support.formats import EMAILS, build, remove, replace, scan_for, scrub, values_of

PEOPLE = Format(csv=Csv(("id", "name", "note")))


@pytest.mark.parametrize(
    ("row", "step", "expected"),
    [
        (b'"1", "Ann ""A"" Lee" ,a@b.com', EMAILS, b'"1", "Ann ""A"" Lee" ,[email]'),
        (b'1,Ann,"to\r\na@b.com, ""x"""\r\n', EMAILS, b'1,Ann,"to\r\n[email], ""x"""\r\n'),
        (b'1,5" nail\\,\xff a@b.com', EMAILS, b'1,5" nail\\,\xff [email]'),
        (b"\xef\xbb\xbf1,Ann,", replace("id"), b"\xef\xbb\xbfX,Ann,"),
        (b"1,Ann,x", replace("name", 'a,"b"'), b'1,"a,""b""",x'),
        (b"1,Ann,x", replace("name", None), b"1,,x"),
        (b"1,Ann,x", remove("name"), b"1,,x"),
        (b"1,Ann", replace("name"), b"1,X"),
        (b"1,Ann,x,,", replace("name"), b"1,X,x,,"),
        (b"1,Ann,x", scan_for("Ann", tags=["a:b"]), b"1,#,x"),
        (b"1,Ann,x", scan_for("name"), b"1,Ann,x"),
    ],
)
def test_only_the_changed_cell_is_rewritten(row, step, expected):
    assert scrub(row, PEOPLE, step) == expected


def test_a_column_name_is_a_keyword_for_its_cells():
    step = scan_for(r"\d", keywords={"include": ["id"]})
    assert scrub(b"1,2,3", PEOPLE, step) == b"#,2,3"


def test_a_repeated_column_is_masked_each_time():
    assert scrub(b"a;b;c", Format(csv=Csv(("x", "y", "x"), ";")), replace("x")) == b"X;b;X"


def test_columns_without_names_are_numbered():
    assert scrub(b"a\tb,c\td", "tsv", replace("column_2")) == b"a\tX\td"


def test_a_row_whose_cells_have_slipped_is_refused():
    outcome = build(PEOPLE, replace("name")).process(Records.of([b"1,Lee, Ann,x", b"2,Bo,y", None]))
    assert outcome.failures == {0: "the row has 4 cells, but there are 3 columns"}
    assert values_of(outcome) == [b"2,X,y", None]


def test_a_binary_record_is_refused():
    assert "NUL" in build(PEOPLE, EMAILS).process(Records.of([b"1,\0,x"])).failures[0]


@pytest.mark.parametrize("format", [PEOPLE, "access_log", "syslog", Format(regex="(?P<name>.+)")])
def test_asking_whether_a_fixed_field_exists_is_a_configuration_error(format):
    with pytest.raises(ConfigError, match="_exists_"):
        build(format, EMAILS, drop="_exists_:name")
