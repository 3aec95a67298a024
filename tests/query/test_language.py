import json
import subprocess
import sys

import pytest

from stream_sds.document import Batch, Records
from stream_sds.errors import ConfigError
from stream_sds.query import Queries

BOM = b"\xef\xbb\xbf"


def holds(text, event):
    """The verdict, which must be the same through msgspec and, for the BOM, through Document."""
    value = event if isinstance(event, bytes) else json.dumps(event).encode()
    batch = Batch(Records.of([value, BOM + value]))
    selected = list(Queries().compile(text).select(batch, range(2)))
    assert selected in ([], [0, 1])
    assert not batch.failures
    return bool(selected)


@pytest.mark.parametrize(
    ("term", "matching", "others"),
    [
        ("billing", ["billing", ["x", ["billing"]]], ["Billing", "billing2", {"billing": 1}, []]),
        ('"a b*"', ["a b*"], ["a bc", "a, b*"]),
        (r'"say \"hi\" \\"', ['say "hi" \\'], ["say hi"]),
        ('""', [""], [None, " "]),
        (r"env\:a\ b\*", ["env:a b*"], ["env:a bc"]),
        ("https://x.io/a-b", ["https://x.io/a-b"], ["https"]),
        ("OR", ["OR"], ["or"]),
        ("200", [200, "200", 200.0], ["200.0", "0200", 201]),
        ("007", ["007", 7], ["7"]),
        ("-5", [-5], [5]),
        ("1", [1], [True]),
        ("true", [True, "true"], [False, 1]),
        ("null", [None, "null"], ["", {}]),
        ('"null"', ["null"], [None]),
        ("*", ["", None, {}, [], 0], []),
        ("n*", ["n", "no\nway"], [None, "No", "an"]),
        ("/v2/*", ["/v2/pay/now"], ["/v3/v2/"]),
        ("/api/v1/", ["/api/v1/"], ["api/v1"]),
        ("a?c", ["a c", "a🔑c"], ["ac", "abbc", "abc\n"]),
        ("5??", [503, "5xx"], [50]),
        (r"*.\(*", ["a.(b"], ["ab(b"]),
        (">=500", [500, 500.5, "1000", float("inf")], [499, "x", None, True, float("nan")]),
        (">-1.5", [-1], [-1.5]),
        ("<1e3", [999], [1000]),
        ("<=5", [5], [6]),
        (">2026-01-01T10:00", ["2026-01-01T10:01"], ["2026-01-01T09:59"]),
        ("[400 TO 499]", [400, "499"], [399, 499.5, 4000, [1, 1000]]),
        ("{400 TO 499}", [401], [400, 499]),
        ("[-2 TO 2}", [-2], [2]),
        ("[5 TO *]", [5, 10**30], [4]),
        ('[b TO "d e"]', ["c", "d e"], ["a", "e"]),
        (r"/^\/health/", ["/healthz"], ["/api/health"]),
        ("/time ?out|(a|b)[/]c/", ["a time out!", "b/c"], ["Timeout", None]),
        ("/^é+$/i", ["Éé"], ["e"]),
        (r"/^5\d\d$/", [503], [5030]),
        ("10.0.0.0/8", ["10.255.0.1", "::ffff:10.0.0.1", "10.0.0.0/8"], ["11.0.0.0", "10.1", 10]),
        ("fe80::/10", ["FE80::1", "fe80::1%eth0"], ["::1", "10.0.0.1", "a:\0"]),
        ("(a OR b OR c*)", ["a", "b", "cd"], ["d"]),
        ("(a b)", [["a", "b"]], ["a"]),
        ("(>1 AND <5 -3)", [2], [3, 5]),
        ("(NOT (a OR b))", ["c"], ["a"]),
        ("(env:prod OR env:d* OR ::1/128)", ["env:prod", "env:dev", "::1"], ["prod"]),
        ("(/health OR /)", ["/health", "/"], ["health OR "]),
    ],
)
def test_term_matches_only_its_values(term, matching, others):
    assert [v for v in [*matching, *others] if holds(f"f:{term}", {"f": v})] == matching


@pytest.mark.parametrize(
    ("text", "matching", "others"),
    [
        ("REFUND issued", ["Issued a refund."], ["refunds issued", "refund"]),
        ('"card declined"', ["Card, declined"], ["declined card", "discard declined"]),
        ('message:"card declined"', ["a Card-declined"], ["card was declined"]),
        ("message:card", ["card"], ["a card"]),
        ("tk-5", ["saw TK-5"], ["tk-55"]),
        ("straße", ["STRASSE 1"], ["strase"]),
        ("失敗", ["支払いに失敗しました"], ["失う敗"]),
        ("err*", ["Error: x"], ["an error"]),
        ("*ror", ["an ERROR"], ["errors"]),
        ("*rro*", ["a\nterror b"], ["ror"]),
        ("message:*!*", ["a!"], ["a"]),
        (r"/\d{3} ms/", ["in 250 ms"], ["25 ms"]),
        ("ORDER NOTE ANDROID", ["android order note"], ["order note"]),
    ],
)
def test_free_text_searches_the_message(text, matching, others):
    assert [m for m in [*matching, *others] if holds(text, {"message": m})] == matching
    assert not holds(text, {"other": matching[0]})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a:1 b:2", True),
        ("a:1 AND b:3", False),
        ("a:1 OR a:2 AND b:3", True),
        ("a:2 b:3 OR a:1", True),
        ("(a:1 OR a:2) AND b:3", False),
        ("a:1&&b:2", True),
        ("a:2||b:2", True),
        ("NOT a:1 OR b:2", True),
        ("NOT(a:1 OR b:3)", False),
        ("-a:2 !b:3 +b:2", True),
        ("NOT NOT a:1", True),
        ("-absent:1", True),
        ("NOT *", False),
        ("path:/health OR path:/", True),
        ("@a:1\n  AND @b:2\n", True),
        ("_exists_:none _exists_:http _exists_:http.method _missing_:http.path", True),
        ("_exists_:absent", False),
        ("http.method:POST steps.name:charge steps[0].name:auth", True),
        ("steps[0].name:charge", False),
        ("http.*:POST **.name:auth *:charge", True),
        (r'"k8s.ns":pay k8s\.ns:pay _exists_:"k8s.ns"', True),
        ("k8s.ns:pay", False),
        (r'"@t":x "q\"":y', True),
        ("@_key:mine", True),
        ("CIDR(@ip, 192.168.0.0/16,10.1.2.3)", True),
        ("NOT CIDR(ip,10.0.0.0/8)", False),
    ],
)
def test_operators_and_paths(text, expected):
    event = {
        "a": 1,
        "b": 2,
        "none": None,
        "path": "/",
        "ip": "10.1.2.3",
        "_key": "mine",
        "http": {"method": "POST"},
        "steps": [{"name": "auth"}, 3, {"name": "charge"}],
        "k8s.ns": "pay",
        "@t": "x",
        'q"': "y",
    }
    assert holds(text, event) == expected


def test_numbers_keep_their_exact_digits():
    event = b'{"id":123456789012345678901234567890,"p":0.10000000000000000001,"e":1e400}'
    assert holds("id:123456789012345678901234567890 p:>0.1 p:*0001 e:>1e399", event)
    assert not holds("id:123456789012345678901234567891 OR p:0.1", event)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("_topic:logs.*", [0, 1]),
        ("_key:user-1", [0]),
        ("_key:/^.$/", [1]),
        ("_missing_:_key", [2]),
        ("_headers.content-type:json", [0]),
        ("_headers.a.b:2", [0]),
        ('_exists_:_headers."a.b"', [0, 1]),
        ("_headers.content*:json", [0]),
    ],
)
def test_topic_key_and_headers_are_judged_without_reading_the_value(text, expected):
    records = Records.of([b"{broken", None, b"text"])
    records.topics = ["logs.a", "logs.b", "audit"]
    records.keys = [b"user-1", b"\xff", None]
    records.headers[0] = [("content-type", b"json"), ("a.b", b"2"), ("a.b", b"1")]
    records.headers[1] = [("a.b", None)]
    batch = Batch(records)
    assert Queries().compile(text).select(batch, range(3)) == expected
    assert not batch.failures


@pytest.mark.parametrize(
    ("text", "column", "advice"),
    [
        ("", 1, "a term"),
        ("a:", 3, "a value"),
        ("a:b AND", 8, "a term"),
        ("OR a", 1, "a term"),
        ("(a:b", 5, ")"),
        ("a:b)", 4, "closes nothing"),
        ('a:b c:"x', 7, "never closed"),
        ("a:[1 5]", 6, "TO"),
        ("a:[5 TO 1]", 3, "backwards"),
        ("a:>", 4, "compare"),
        ("a:!=5", 3, "a value"),
        (">5", 1, "needs a field"),
        ("x level: debug", 3, "space"),
        ("a:f(x)", 3, "quotes"),
        ("cidr(ip,10.0.0.0/8)", 1, "a term"),
        ("CIDR(ip,10.0.0.0/33)", 9, "network"),
        ("a:/(?=x)/i", 3, "column 1 of the pattern: lookahead"),
        ("a:/^/health/", 3, r"\/"),
        ("b a..b:c", 3, "path"),
        ('a:(b OR c:"d")', 9, "Add )"),
        ("_exists_:a,b", 1, "one field"),
        ('a "!?"', 3, "message:*!*"),
        ("(" * 2000 + "a" + ")" * 2000, 51, "50 levels"),
        ("-" * 2000 + "a", 51, "50 levels"),
        ("a." * 2000 + "a:b", 1, "50 parts"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_syntax_error_points_at_its_column(text, column, advice):
    with pytest.raises(ConfigError) as raised:
        Queries().compile(text)
    problem, _, mark = str(raised.value).split("\n")
    assert problem.startswith(f"column {column} of the condition")
    assert advice in problem
    assert mark == " " * (column + 1) + "^"


def test_syntax_error_shows_the_line_that_holds_it():
    with pytest.raises(ConfigError, match=r"line 2, column 5 .*\n  AND \]\n      \^"):
        Queries().compile("a:b\nAND ]\nc:d")


def test_overlong_condition_is_refused():
    with pytest.raises(ConfigError, match="longer than"):
        Queries().compile("a " * 60_000)


def test_long_list_of_values_is_not_nesting():
    assert holds(f"id:({' OR '.join(map(str, range(2000)))})", {"id": 1999})


def test_phrases_need_no_space_between_them():
    assert holds('"a""b c"' * 500, {"message": "b c a"})


def test_many_wildcards_do_not_backtrack():
    assert not holds("a:" + "*a" * 40 + "b", {"a": "a" * 100_000})


def test_condition_says_what_it_is():
    compile_condition = Queries().compile
    assert all(compile_condition(text).is_always for text in (" * ", "*:*", "(* *)", "a OR *"))
    assert not compile_condition("a:*").is_always
    assert compile_condition("a:b OR NOT _exists_:c").uses_exists
    assert not compile_condition("a:_exists_ _exists_:_key").uses_exists


def test_star_does_not_load_the_parser():
    code = "from stream_sds.query import Queries; Queries().compile('*'); import sys; "
    subprocess.run([sys.executable, "-c", code + "sys.exit('lark' in sys.modules)"], check=True)
