import pytest

from stream_sds.config.formats import Format
from stream_sds.document import Records
from stream_sds.errors import ConfigError
from tests.support.formats import EMAILS, build, remove, replace, scan_for, scrub, values_of

ACCESS = (
    b'203.0.113.9 - ann [10/Oct/2024:13:55:36 +0000] "GET /a?to=a@b.com HTTP/1.1" 200 23 '
    b'"-" "curl \\"8\\"" rt=0.1'
)
RFC_5424 = b'<34>1 2024-10-11T22:14:15Z web1 su 77 ID47 [who@1 to="a@b.com\\]"] root failed'
RFC_3164 = b"<13>Oct  1 22:14:15 web1 sshd[77]: root failed for a@b.com"
LOGIN = Format(regex=r"user (?P<user>\w+) has pin (?P<pin>\d+)")


@pytest.mark.parametrize(
    ("format", "line", "step", "old", "new"),
    [
        ("access_log", ACCESS, EMAILS, b"a@b.com", b"[email]"),
        ("access_log", ACCESS, replace("user", "no one"), b"ann", b"no_one"),
        ("access_log", ACCESS, remove("client"), b"203.0.113.9", b"-"),
        ("access_log", ACCESS, replace("user_agent", 'a "b"'), b'curl \\"8\\"', b'a \\"b\\"'),
        ("access_log", ACCESS, replace("extra"), b"rt=0.1", b"X"),
        ("access_log", b"shop.test:443 " + ACCESS, replace("client"), b"203.0.113.9", b"X"),
        ("access_log", b'::1 - - [t] "\\x16 a" 400 -', replace("path"), b"\\x16 a", b"X"),
        ("syslog", RFC_5424, EMAILS, b"a@b.com", b"[email]"),
        ("syslog", RFC_5424, replace("message"), b"root failed", b"X"),
        ("syslog", RFC_5424, replace("host"), b"web1", b"X"),
        ("syslog", RFC_3164, EMAILS, b"a@b.com", b"[email]"),
        ("syslog", RFC_3164, replace("pid"), b"77", b"X"),
        ("syslog", RFC_3164[4:], replace("app"), b"sshd", b"X"),
        ("key_value", b"a=1 user=ann b=2", replace("user", "no one"), b"ann", b'"no one"'),
        ("key_value", b'a=1 user="A \\"B\\"" b=2', replace("user"), b'A \\"B\\"', b"X"),
        ("key_value", b"a=1, user='A B'; b=2", replace("user"), b"A B", b"X"),
        ("key_value", b"a=1&user=ann,bo&b=2", replace("user"), b"ann,bo", b"X"),
        ("key_value", b"a=1 user=ann b=2", remove("user"), b" user=ann", b""),
        ("key_value", b"user=ann user=bo b=2", remove("user"), b"user=ann user=bo ", b""),
        ("key_value", b"a@b.com=1 b=2", EMAILS, b"a@b.com", b"[email]"),
        (LOGIN, b"\xff user ann has pin 12 ok", replace("user"), b"ann", b"X"),
    ],
)
def test_a_masked_field_is_masked_in_the_line_that_leaves(format, line, step, old, new):
    assert scrub(line, format, step) == line.replace(old, new)


@pytest.mark.parametrize(
    ("format", "line", "condition"),
    [
        ("access_log", ACCESS, "status:200 AND method:GET"),
        ("syslog", RFC_5424, "severity:crit AND facility:auth AND message_id:ID47"),
        ("syslog", RFC_3164, "app:sshd AND severity:notice"),
        ("key_value", b"level=debug starting up", "level:debug AND _exists_:level"),
    ],
)
def test_a_condition_addresses_the_fields(format, line, condition):
    assert build(format, EMAILS, drop=condition).process(Records.of([line])).discarded


def test_text_between_fields_is_scanned_while_a_field_is_masked():
    line = b"mail a@b.com user=ann to=c@d.com and e@f.com"
    scrubbed = scrub(line, "key_value", replace("user"), EMAILS)
    assert scrubbed == b"mail [email] user=X to=[email] and [email]"


def test_a_match_may_start_in_a_field_and_end_outside_it():
    step = scan_for(r"\d{4}( \d{4}){3}")
    assert scrub(b"card=4242 4242 4242 4242 a=1", "key_value", step) == b"card=# a=1"


def test_a_keyword_between_fields_counts_for_the_next_one():
    step = scan_for(r"\d+", keywords={"include": ["has"]})
    assert scrub(b"user ann has pin 12", LOGIN, step, replace("user")) == b"user X has pin #"


def test_a_group_inside_another_stays_hidden_when_both_change():
    nested = Format(regex=r"(?P<all>(?P<user>\w+) .*)")
    assert scrub(b"ann a@b.com", nested, replace("user"), EMAILS) == b"X [email]"


@pytest.mark.parametrize("format", ["access_log", "syslog", "key_value", LOGIN])
def test_a_line_in_another_format_is_scanned_whole_unless_a_step_needs_its_fields(format):
    line = b"  at mail(a@b.com)"
    assert scrub(line, format, EMAILS) == b"  at mail([email])"
    outcome = build(format, replace("user")).process(Records.of([line]))
    assert outcome.failures and not values_of(outcome)


def test_a_regex_needs_a_named_group():
    with pytest.raises(ConfigError, match="named group"):
        build(Format(regex=r"(\d+)"), EMAILS)


@pytest.mark.timeout(60)
@pytest.mark.parametrize("format", ["access_log", "syslog", "key_value"])
@pytest.mark.parametrize("piece", [b"a", b"a ", b'a="', b'a - - [t] "', b"<1>1 a a a a a [", b",a"])
def test_a_long_odd_line_takes_no_quadratic_time(format, piece):
    line = b"k=" + piece * (300_000 // len(piece))
    assert scrub(line, format, EMAILS) == line


def test_a_label_where_a_syslog_tag_would_stand_is_still_a_label():
    line = b"Oct  1 22:14:15 web1 pin: 1234"
    assert scrub(line, "syslog", scan_for(r"pin: \d+")) == b"Oct  1 22:14:15 web1 #"


@pytest.mark.parametrize(
    ("format", "line", "expected"),
    [
        ("key_value", b"hello ann app=su pin=12 bye", b"app=su"),
        ("syslog", b"<13>Oct  1 22:14:15 web1 su: hello ann", b"<->- - su: -"),
    ],
)
def test_keeping_only_some_fields_leaves_no_free_text(format, line, expected):
    assert scrub(line, format, {"transform": [{"op": "keep_only", "fields": ["app"]}]}) == expected
