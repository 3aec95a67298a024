import pytest

from stream_sds.errors import ConfigError
from stream_sds.patterns import compile_pattern, compile_re2, matchable, parse, to_re2


def find_all(source, text):
    return [
        found.group().decode() for found in compile_pattern(source).regex.finditer(text.encode())
    ]


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        ("ab|abcd", "abcd", ["ab"]),
        (r"\d{3}", "٤٥٦ ４５６ 456", ["456"]),
        (r"@\w+", "@renée", ["@ren"]),
        (r"\b\d{4}\b", "番号7305番 é8216 e9127", ["7305", "8216"]),
        (r"\Ba", "a ba", ["a"]),
        (r"a\sb", "a\vb a\xa0b", ["a\vb"]),
        (r"\h+", "a \tb\n", [" \t"]),
        (r"\v+", "\n\v\f\r \t", ["\n\v\f\r"]),
        (r"\H\V", " a\nb\t\n", ["\nb"]),
        (r"[\S\W]+", "é a", ["é a"]),
        (r"[^\W\d]+", "12ab_3", ["ab_"]),
        (r"\d$", "1\n2", ["2"]),
        (r"\d$", "1\n", ["1\n"]),
        (r"\d\Z", "1\n", ["1\n"]),
        (r"\d\z", "1\n", []),
        (r"^\d", "1\n2", ["1"]),
        (r"(?m)^\d$", "1\n2\n", ["1", "2\n"]),
        (r"(?m)\A\d", "1\n2", ["1"]),
        ("<.+>", "<p\nq> <🔑>", ["<🔑>"]),
        (r"(?s)\{.+?\}", "{r\ns} {t}", ["{r\ns}", "{t}"]),
        (r"(?x) K \d{2} [ ] \d{2}", "K12 34 K1234", ["K12 34"]),
        (r"(?x) a + \  # b", "aa #b", ["aa #b"]),
        ("a(?i)b|c", "aB Ab C", ["aB", "C"]),
        ("(a(?i)b)c", "aBc aBC", ["aBc"]),
        ("(?i)a(?-i:b)c", "AbC ABC", ["AbC"]),
        ("(?i)пароль", "ПАРОЛЬ", ["ПАРОЛЬ"]),
        ("(?i)σ", "Σσς", ["Σ", "σ", "ς"]),
        ("(?i)ks", "\u212aſ", ["\u212aſ"]),
        ("(?i)ſ", "sS", ["s", "S"]),
        ("(?i)[^а-я]", "Яz", ["z"]),
        (r"(?i)\P{Lu}", "aA1", ["1"]),
        ("a|[Aa]", "A", ["A"]),
        ("x[a-z]|x(?i:a)", "xA", ["xA"]),
        ("b|[Kk]", "\u212a", []),
        (r"\p{Cyrillic}+", "user Ольга", ["Ольга"]),
        (r"[\p{Lu}\d]+", "aÉ1b", ["É1"]),
        (r"\p{Toto}", "a\U0001e290", ["\U0001e290"]),
        (r"\p{Cn}", "a\u0378", ["\u0378"]),
        (r"(?i:ref)\Q(+)\E[[:xdigit:]]{4}", "REF(+)9aF0 ref+9aF0", ["REF(+)9aF0"]),
        (r"\Qab\E+", "ababb", ["abab"]),
        (r"[\Q]^\E]+", "a]^", ["]^"]),
        ("[[:^alpha:]]", "a1", ["1"]),
        ("[]a-]+", "b]a-", ["]a-"]),
        (r"[\d-x]+", "1-xa", ["1-x"]),
        ("[a&&[b]+", "a&[b", ["a&[b"]),
        (r"\e\cJ[\b]\a", "\x1b\n\b\a", ["\x1b\n\b\a"]),
        (r"\x41\x9-\x-\x{20AC}\xe9", "A\t-\0-€é", ["A\t-\0-€é"]),
        (r"\y\-\é", "y-é", ["y-é"]),
        (r"\\1", r"\1", [r"\1"]),
        ("a{,3}}", "aa{,3}}", ["a{,3}}"]),
        (r"a|[^\s\S]", "ab", ["a"]),
    ],
)
def test_pattern_matches_as_in_datadog(source, text, expected):
    assert find_all(source, text) == expected


@pytest.mark.parametrize(
    ("source", "length", "expected"),
    [
        ("^a{3000}", 2999, None),
        ("^a{3000}", 3001, 3000),
        ("^a{1500,}", 3500, 3500),
        ("^a{2,2500}", 3000, 2500),
        ("^a{1001,2500}?", 3000, 1001),
        ("^(?:a{50}){1,50}", 3000, 2500),
        ("^(a){1200,}", 1300, 1300),
        ("^a(a){0,1200}", 1300, 1201),
        ("^a(a){0,1200}?", 1300, 1),
    ],
)
def test_repeats_count_past_the_limit_of_re2(source, length, expected):
    found = compile_pattern(source).regex.search(b"a" * length)
    assert (found and found.end()) == expected


def test_group_in_a_long_repeat_keeps_its_number_and_reports_its_last_round():
    found = compile_pattern(r"(\d){2,1500}(x)").regex.search(b"123x")
    assert found.groups() == (b"3", b"x")


def test_groups_are_numbered_by_their_opening_bracket():
    pattern = compile_pattern(r"((?<a>id)(?P<b>:))(?:=)?(?'c'\d+)")
    assert pattern.group_numbers == {"a": 2, "b": 3, "c": 4}
    assert pattern.group_count == 4
    assert pattern.regex.search(b"id:902").groups() == (b"id:", b"id", b":", b"902")


def test_only_the_chosen_groups_capture():
    regex = compile_re2(to_re2(parse("(a|x)(b)(cd)+"), captures={2}))
    assert regex.search(b"abcdcd").groups() == (b"b",)
    assert regex.search(b"abcdcd").group() == b"abcdcd"


def test_tree_lists_case_variants_for_the_prefilter():
    assert (parse("(?i)k").ascii, parse("(?i)k").others) == (set(b"kK"), {0x212A})
    assert (parse("[^\0-y]").ascii, parse("[^\0-y]").others) == (set(b"z{|}~\x7f"), None)


@pytest.mark.parametrize(
    ("source", "column", "advice"),
    [
        ("(?<=id)1", 1, "sds_match"),
        ("a(?=b)", 2, "sds_match"),
        ("a(?!b)", 2, "negated class"),
        ("(?<!a)b", 1, "negated class"),
        (r"(a)\1", 4, "Repeat the group"),
        (r"(?<a>a)\k<a>", 8, "Repeat the group"),
        ("(?P<a>a)(?P=a)", 9, "Repeat the group"),
        ("(?>a)", 1, "(?:...)"),
        ("a++", 2, "Remove the last +"),
        ("a{2}+", 2, "Remove the last +"),
        ("(?(1)a|b)", 1, "branch"),
        ("a(?R)", 2, "recursion"),
        ("a(*SKIP)", 2, "verbs"),
        ("a(?C1)", 2, "callouts"),
        ("a(?#why)", 2, "comments"),
        ("(?U)a", 1, "i, m, s and x"),
        (r"a\Kb", 2, "sds_match"),
        (r"\012", 1, r"\x41"),
        (r"\u20ac", 1, r"\x{20AC}"),
        (r"\x{110000}", 1, "no code point"),
        (r"\pL", 1, r"\p{L}"),
        (r"\p{Klingon}", 1, r"\p{Greek}"),
        *((f"a\\{letter}", 2, "not supported") for letter in "CGNRX"),
        ("[[:alfa:]]", 1, "alpha"),
        ("[z-a]", 1, "Swap"),
        ("ab[c", 3, "Add ]"),
        ("a(b(c)", 2, "Add )"),
        ("ab)", 3, r"\)"),
        ("a\\", 2, "backslash"),
        ("*a", 1, r"\*"),
        ("a{2}{3}", 5, "(?:a{2}){3}"),
        ("a{3,2}", 2, "{2,3}"),
        ("a{3001}", 2, "3000"),
        ("a{" + "9" * 5000 + "}", 2, "3000"),
        ("(?<a>a)(?<a>b)", 8, "Rename"),
        ("(?<a-b>a)", 1, "letters, digits"),
        ("(" * 5000 + "a" + ")" * 5000, 51, "50 levels"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_fault_is_refused_with_its_column_and_advice(source, column, advice):
    with pytest.raises(ConfigError, match=f"^column {column} of the pattern") as raised:
        compile_pattern(source)
    assert advice in str(raised.value)


@pytest.mark.parametrize("source", ["", "a*", "a|", r"\b", "^$", "(a?){3}", "(?x) ", r"\Q\E"])
def test_pattern_that_can_match_empty_is_refused_unless_allowed(source):
    with pytest.raises(ConfigError, match="empty"):
        compile_pattern(source)
    assert compile_pattern(source, allow_empty=True).regex.search(b"", 0) or source == r"\b"


@pytest.mark.parametrize("source", ["((a{3000}){3000}){3000}", r"\p{L}{3000}"])
def test_oversized_pattern_is_refused_before_it_is_compiled(source):
    with pytest.raises(ConfigError, match="too big"):
        compile_pattern(source)


@pytest.mark.parametrize("template", [r"\p{L}{%d}", "(?:.{10}){%d}", "(?i)(?:(k)?é{20}){%d}"])
def test_largest_accepted_pattern_runs_without_complaint(template, capfd):
    accepted, refused = 1, 3001
    while refused - accepted > 1:
        count = (accepted + refused) // 2
        try:
            compile_pattern(template % count)
            accepted = count
        except ConfigError:
            refused = count
    assert compile_pattern("x|" + template % accepted).regex.search(b"- x").span() == (2, 3)
    assert capfd.readouterr().err == ""


def test_syntax_that_re2_lacks_never_reaches_a_backtracking_engine():
    with pytest.raises(ConfigError):
        compile_re2("(?<=a)b")


def test_stray_bytes_match_as_one_character_each():
    text = b"<\xff\xc3\xa9\xed\xa0\x80>"
    assert matchable(text) == b"<\x1a\xc3\xa9\x1a\x1a\x1a>"
    assert compile_pattern("<.{5}>").regex.fullmatch(matchable(text))
