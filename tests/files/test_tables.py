import csv
import gzip
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from stream_sds.files import read_records, streams
from tests.support.formats import EMAILS, remove, replace, run_scan

MASK = [replace("name"), EMAILS]


@pytest.mark.parametrize(
    "layout",
    [
        b"id,name,note\n1,%b,%b\n",
        b"\xef\xbb\xbfname,note\r\n%b,%b",
        b"id;name;note\n1,5;%b;a, b, c, %b\n",
        b"id\tname\tnote\r1\t%b\t%b\r",
        b'id,name,note\r1,%b,"a\n%b"\r',
        b"id|name|note\n1|%b|%b\n",
        b'"id", "name" ,note\n1,"%b","one\n\n""two"",\r\n%b"\n\n',
        b'"first\nline", name,note\n1,%b,5 %b\n',
        b"sep=;\nid;name;note\n1;%b;%b\n",
        b"Staff list\n\nid,name,note\n1,%b,%b\n",
        b"Staff list,,\n,,\nid,name,note\n1,%b,%b\n,,\n",
        b"ID,NAME,NOTE\n1,%b,%b\n",
        b"Person,,Other\nid,name,note\n1,%b,%b\n",
        b",name,note\n0,%b,%b\n",
        b"id,name,note\n1,%b,%b,\n",
        b"id,name,note,more\n1,%b,\xe9 %b\n",
    ],
)
def test_a_table_as_people_save_it_is_masked_by_column_and_keeps_its_bytes(scan_file, layout):
    result = scan_file("staff.csv", layout % (b"Ann Lee", b"a@b.com"), processors=MASK)
    assert (result.exit_code, result.stdout_bytes) == (0, layout % (b"X", b"[email]"))


def test_a_table_may_have_one_column(scan_file):
    result = scan_file("staff.csv", b"name\nAnn\nBo; Cy\nDi\n", processors=MASK)
    assert result.stdout == "name\nX\nX\nX\n"


def test_the_name_of_a_compressed_file_says_that_it_is_a_table(scan_file):
    result = scan_file("staff.TSV.gz", gzip.compress(b"id\tname\n1\tAnn\n"), processors=MASK)
    assert result.stdout == "id\tname\n1\tX\n"


def test_each_file_has_its_own_columns(tmp_path):
    (tmp_path / "a.csv").write_text("id,name\n1,Ann")
    (tmp_path / "b.csv").write_text("name;id\nBo;2\n")
    result = run_scan(tmp_path, tmp_path / "a.csv", tmp_path / "b.csv", processors=MASK)
    assert result.stdout == "id,name\n1,X\nname;id\nX;2\n"


def test_the_header_survives_filters_and_masks(tmp_path):
    table = "id,name,url\n1,Ann,u\n2,Bo,u\n"
    policy = {"processors": [replace("name"), remove("url")], "drop": "NOT id:2"}
    result = run_scan(tmp_path, "--format", "csv", stdin=table, **policy)
    assert result.stdout == "id,name,url\n2,X,\n"


def test_a_renamed_column_keeps_its_cells(scan_file):
    rename = {"transform": [{"op": "rename", "source_field": "name", "target_field": "who"}]}
    result = scan_file("a.csv", b"id,name,n\n1,Ann,1\n", processors=[rename, EMAILS])
    assert result.stdout == "id,who,n\n1,Ann,1\n"


def test_titles_and_a_first_row_of_data_are_scanned_too(scan_file):
    result = scan_file("a.csv", b"For a@b.com\n1,c@d.com\n2,e@f.com\n")
    assert result.stdout == "For [email]\n1,[email]\n2,[email]\n"


def test_without_a_header_columns_are_numbered(scan_file):
    result = scan_file("a.csv", b"1;Ann\n2;Bo\n", "--no-header", processors=[replace("column_2")])
    assert result.stdout == "1;X\n2;X\n"


@pytest.mark.usefixtures("any_read_size")
def test_a_row_with_a_cell_too_many_is_withheld_by_its_line_number(scan_file):
    table = b'id,name\n"1\n",Ann\n2,Lee, Bo\n"3,Cy\n'
    result = scan_file("a.csv", table, processors=MASK)
    assert (result.exit_code, result.stdout) == (1, 'id,name\n"1\n",X\n"3,X\n')
    assert "line 4 is withheld: the row has 3 cells, but there are 2 columns" in result.stderr


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    rows=st.lists(st.lists(st.text('a ,;"\r\n', max_size=6), min_size=3, max_size=3), max_size=6),
    read_size=st.integers(1, 40),
)
def test_rows_end_where_the_csv_module_ends_them(tmp_path, monkeypatch, rows, read_size):
    def write(row):
        csv.writer(text := io.StringIO()).writerow(row)
        return text.getvalue().encode()

    monkeypatch.setattr(streams, "BLOCK_BYTES", read_size)
    (tmp_path / "a.csv").write_bytes(b"".join(map(write, [["x", "y", "z"], *rows])))
    found = [value for _, batch in read_records(str(tmp_path / "a.csv")) for value in batch.values]
    assert found == [write(row).removesuffix(b"\r\n") for row in rows if any(row)]


def test_a_column_keeps_its_place_when_it_is_renamed_and_another_deleted(scan_file):
    changes = [
        {"op": "delete", "target_field": "pin"},
        {"op": "rename", "source_field": "name", "target_field": "who"},
    ]
    result = scan_file("a.csv", b"pin,name\n12,Ann\n", processors=[{"transform": changes}, EMAILS])
    assert result.stdout == "pin,who\n,Ann\n"
