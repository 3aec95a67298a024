import hashlib
import json
from pathlib import Path

import pytest

from stream_sds.pipeline import Pipeline
from tests.support.importing import Importer, sent

EXAMPLE = (Path(__file__).parents[2] / "examples/import/cribl.yml").read_text()
MD5 = hashlib.md5(b"536904399").hexdigest()


@pytest.fixture
def cribl(tmp_path):
    return Importer("cribl", tmp_path)


def mask(regex=r"/pin\d+/g", replacement="'***'", conf=None, **keys):
    rules = [{"matchRegex": regex, "replaceExpr": replacement}]
    return {"id": "mask", "conf": {"rules": rules} | (conf or {})} | keys


def functions(*each):
    return {"functions": each}


def parser(kind="kvp", **conf):
    return {"id": "serde", "conf": {"mode": "extract", "type": kind, "srcField": "_raw"} | conf}


def test_the_example_hashes_social_in_raw_or_else_in_the_whole_record(cribl):
    business, text = {"sourcetype": "business_event"}, "a social=536904399 b"
    events = [business | {"_raw": text, "c": text}, business | {"log": text}, {"_raw": text}]
    hashed = f"a social={MD5} b"
    expected = [events[0] | {"_raw": hashed}, business | {"log": hashed}, events[2]]
    assert cribl.scrub(EXAMPLE, events) == expected


def test_without_g_only_the_first_match_changes_and_the_user_is_told(cribl):
    source = functions(mask(r"/(social=)(\d+)/", "`${g1}${C.Mask.md5(g2)}`"))
    assert cribl.scrub(source, ["a\nsocial=536904399 social=2"]) == [f"a\nsocial={MD5} social=2"]
    assert "add /g" in cribl.run(source).stderr


@pytest.mark.parametrize(
    ("replacement", "expected"),
    [
        ("C.Mask.REDACTED", "REDACTED"),
        ("''", ""),
        (r"`{${g1}}\u0021 $\{HOME}`", "{cc=}! ${HOME}"),
        ("g1 + C.Mask.CC(g2)", "cc=XXXXXXXXXXXX4242"),
        ("C.Mask.luhn(g2, 2, '#')", "42##############"),
        ("C.Mask.sha256('a' + g1, -4)", hashlib.sha256(b"acc=").hexdigest()[-4:]),
        ("C.Mask.repeat(g1.length, \"'\") + '*'.repeat(2)", "'''**"),
        ("C.Mask.isCC(g2) ? 'card' : g0", "card"),
        ("`${event.host}:${g2.slice(-4)}:${g1.toUpperCase()}`", "web:4242:CC="),
    ],
)
def test_a_replacement_gives_what_javascript_would(cribl, replacement, expected):
    source = functions(mask(r"/(cc=)(\d+)/g", replacement))
    event = {"host": "web", "_raw": "cc=4242424242424242"}
    assert cribl.scrub(source, [event]) == [event | {"_raw": expected}]


@pytest.mark.parametrize(
    ("regex", "text", "expected"),
    [
        (r"/PIN\/\u0031/gi", "pin/1", "***"),
        (r"/a$/g", "a\n", "a\n"),
        (r"/^a$/gm", "a\na", "***\n***"),
        (r"/a[^]b/g", "a\nb", "***"),
        (r"/a\sb[\s-x]c/g", "a\u00a0b-c", "***"),
        (r"/[[:x:]]/g", "x]", "***"),
    ],
)
def test_a_regex_matches_as_in_javascript(cribl, regex, text, expected):
    assert cribl.scrub(functions(mask(regex)), [text]) == [expected]


@pytest.mark.parametrize(
    ("condition", "selected", "passed_over"),
    [
        ("a=='x \"y\"' && b!=='z'", {"a": 'x "y"'}, {"a": 'x "y"', "b": "z"}),
        ("a==5 || 7 < b.c", {"a": "5"}, {"b": {"c": 7}}),
        ("!(a || b) && c", {"a": 0, "b": "", "c": {}}, {"c": False}),
        ("a", {"a": "x"}, {"a": None}),
        ("a === undefined", {}, {"a": ""}),
        ("a ? b==1 : b==2", {"b": 2}, {"a": 1, "b": 2}),
        ("a.startsWith('/x.') && a.endsWith('*')", {"a": "/x.*"}, {"a": "/xy*"}),
        ("a.toLowerCase().includes('x')", {"a": "aXb"}, {"a": "b"}),
        ("a.toLowerCase()=='x'", {"a": "X"}, {"a": "Xx"}),
        ("a.indexOf('x') === -1", {"a": "y"}, {}),
        (r"/^x\d/i.test(a) || b.match(/y/)", {"a": "X1"}, {"a": "ax1"}),
        ("['x', 'y'].includes(__e['odd.name'])", {"odd.name": "y"}, {"odd": {"name": "y"}}),
        ("C.Net.cidrMatch('10.0.0.0/8', ip)", {"ip": "10.1.2.3"}, {"ip": "11.1.2.3"}),
        ("message=='a b'", {"message": "a b"}, {"message": "a b c"}),
        ("_raw.includes('debug')", {"deep": {"a": "a debug line"}}, {"_raw": "x", "a": "debug"}),
        ("_raw.includes('ssn')", {"a": {"user_ssn": 1}}, {"a": {"SSN": 1}}),
        ("/(ssn|tax-id)/i.test(_raw)", {"userSsn": 1}, {"tax": 1}),
        ("_raw.includes('age')", {"age": 1}, "a line"),
        ("_raw", {"a": 1}, {"_raw": ""}),
        ("_raw.includes('debug')", "a debug line", "another line"),
    ],
)
def test_a_filter_selects_what_javascript_would(cribl, condition, selected, passed_over):
    source = functions({"id": "drop", "filter": condition, "conf": {}})
    assert cribl.scrub(source, [selected, passed_over]) == [passed_over]


@pytest.mark.parametrize(
    ("fields", "masked"),
    [
        (["a.b.ssn"], {"a"}),
        (["*.ssn", "id"], {"a", "id"}),
        (["!id*", "*"], {"a", "c"}),
        (["*", "!id*"], {"a", "id", "c"}),
    ],
)
def test_the_list_of_fields_is_followed(cribl, fields, masked):
    event = {"a": {"b": {"ssn": "pin1"}}, "id": "pin1", "c": "pin1", "pin1": 0}
    (scrubbed,) = cribl.scrub(functions(mask(conf={"fields": fields})), [event])
    assert {key for key in event if scrubbed[key] != event[key]} == masked


@pytest.mark.parametrize(
    ("field", "event"),
    [
        ("'my field'", {"my field": "pin1"}),
        ("a.'b.c'", {"a": {"b.c": "pin1"}}),
        ("a['b c']", {"a": {"b c": "pin1"}}),
        ("a.0", {"a": ["pin1"]}),
        ("a.*.b", {"a": [{"b": "pin1"}]}),
        ("*.b", {"a": [{"b": "pin1"}]}),
    ],
)
def test_quoted_names_and_array_elements_are_reached(cribl, field, event):
    scrubbed = cribl.scrub(functions(mask(conf={"fields": [field]})), [event])
    assert json.dumps(scrubbed) == json.dumps([event]).replace("pin1", "***")


@pytest.mark.parametrize(
    "function",
    [
        mask(r"/ssn\W+\d+/g"),
        mask(r"/SSN.{3}\d+/gi"),
        mask(r"/password[^,]+/g"),
        mask(r"/(\"ssn\"\s*\:\s*\")\d+/g"),
        mask(r'/\w+" ?: ?\d+/g'),
        mask(r'/"\d{9}"/g'),
        mask(r'/"ssn":"\d+"/g', conf={"fields": ["*"]}),
        mask(filter="_raw.startsWith('{')"),
    ],
)
def test_a_regex_that_would_read_json_syntax_in_cribl_is_refused(cribl, function):
    assert "--raw-field" in cribl.refusal(functions(function))


@pytest.mark.parametrize(
    ("regex", "text"),
    [
        (r'/pin="[^"]*"/g', 'pin="a:b"'),
        (r"/pin[=:]\s*\S+/g", "pin: 1"),
        (r"/\S+@\S+/g", "a@b"),
        (r'/"?\d{3}"?/g', "123"),
    ],
)
def test_a_regex_that_stays_within_a_value_is_taken(cribl, regex, text):
    assert cribl.scrub(functions(mask(regex)), [{"a": text}]) == [{"a": "***"}]


def test_a_log_line_is_parsed_into_the_listed_fields(cribl):
    fields = ["clientip", "ident", "user", "timestamp", "request", "status", "bytes", "referer"]
    source = functions(parser("clf", fields=fields), mask(conf={"fields": ["user", "request"]}))
    line = '10.0.0.1 - pin1 [04/Jan/2026:10:00:00 +0000] "GET /pin2 HTTP/1.1" 200 5 "/pin3" "curl"'
    (event,) = cribl.scrub(source, [{"_raw": line}])
    values = ["10.0.0.1", "-", "***", line[17:43], "GET /*** HTTP/1.1", "200", "5", "/pin3"]
    assert [event[name] for name in fields] == values
    assert event["_raw"] == line.replace("pin1", "***").replace("pin2", "***")


def test_regex_extract_lifts_the_groups_of_each_regex(cribl):
    conf = {"source": "log", "regex": r"/a=(?<a>\w+)/", "iterations": 100, "overwrite": False}
    conf["regexList"] = [{"regex": r"/b=(?<b>\w+)/"}]
    source = functions({"id": "regex_extract", "conf": conf}, mask(conf={"fields": ["b"]}))
    expected = {"log": "a=pin1 b=***", "a": "pin1", "b": "***"}
    assert cribl.scrub(source, [{"log": "a=pin1 b=pin2"}]) == [expected]


def test_a_rule_sees_the_output_of_the_one_before(cribl):
    rules = [
        {"matchRegex": "/a/g", "replaceExpr": "'b'"},
        {"matchRegex": "/b/g", "replaceExpr": "'off'", "disabled": True},
        {"matchRegex": "/bb/g", "replaceExpr": "'c'"},
    ]
    assert cribl.scrub(functions(mask(conf={"rules": rules})), ["ab"]) == ["c"]


def test_a_rule_that_rewrites_what_the_filter_reads_does_not_switch_off_the_next(cribl):
    rules = [{"matchRegex": f"/{word}/g", "replaceExpr": "'*'"} for word in ("user", "pin")]
    source = functions(mask(conf={"rules": rules}, filter="_raw.includes('user')"))
    assert cribl.scrub(source, ["user pin", {"_raw": "user pin"}]) == ["* *", {"_raw": "* *"}]


def test_flags_are_set_only_where_a_rule_matched(cribl):
    source = functions(mask(conf={"flags": [{"name": "masked", "value": "true"}]}))
    events = [{"_raw": "pin1"}, {"_raw": "none"}]
    assert cribl.scrub(source, events) == [{"_raw": "***", "masked": True}, events[1]]


def test_a_final_function_keeps_its_events_from_the_later_ones(cribl):
    source = functions(
        mask("/a/g", filter="app=='x'", final=True),
        mask("/c/g", disabled=True),
        {"id": "comment", "conf": {"comment": "hello"}},
        mask("/b/g"),
        {"id": "drop", "filter": "level=='debug'"},
    )
    events = [{"app": "x", "level": "debug", "_raw": "abc"}, {"_raw": "abc"}, {"level": "debug"}]
    assert [event["_raw"] for event in cribl.scrub(source, events)] == ["***bc", "a***c"]


def test_sampling_keeps_one_in_n_of_what_it_selects(cribl):
    rules = [{"filter": "status==200", "rate": 5}]
    events = [{"status": 200}] * 1000 + [{"status": 500}] * 10
    kept = cribl.scrub(functions({"id": "sampling", "conf": {"rules": rules}}), events)
    assert 150 < kept.count({"status": 200}) < 250
    assert kept.count({"status": 500}) == 10


def test_later_functions_see_the_fields_that_a_parser_extracts(cribl):
    source = functions(
        parser(remove=["junk"]),
        {"id": "drop", "filter": "level=='debug'"},
        {"id": "eval", "conf": {"add": [{"name": "env", "value": "'prod'"}], "remove": ["_raw"]}},
        mask(conf={"fields": ["code"]}),
    )
    events = [{"_raw": "level=debug"}, {"_raw": "level=info code=pin1 junk=1"}, "level=debug"]
    assert cribl.scrub(source, events) == [{"level": "info", "code": "***", "env": "prod"}]


def test_raw_field_lets_a_regex_span_json_syntax(cribl):
    source = functions(mask(r'/"ssn":"\d+"/g', '\'"ssn":"x"\''))
    assert "--raw-field" in cribl.refusal(source)
    scrubbed = cribl.scrub(source, [{"log": '{"ssn":"1"}'}], "--raw-field", "log")
    assert scrubbed == [{"log": '{"ssn":"x"}'}]


@pytest.mark.parametrize(
    "source",
    [
        {"id": "p", "conf": functions(mask())},
        {"count": 1, "items": [{"id": "p", "conf": functions(mask())}]},
        {"pipelines": {"p": functions(mask())}},
        "\ufeff" + json.dumps(functions(mask()), indent="\t").replace("\n", "\r\n"),
        [mask()],
        mask(),
    ],
)
def test_a_pipeline_is_found_in_any_wrapping(cribl, source):
    assert list(cribl.config(source, name="p/conf.yml").policies) == ["p"]


@pytest.mark.parametrize(
    ("function", "problem"),
    [
        ({"id": "lookup"}, "--skip lookup"),
        (mask("/(?<=a)b/g"), "rule /(?<=a)b/g"),
        (mask("/a/y"), "flag y"),
        (mask("a"), "/pattern/flags"),
        (mask(replacement="g1"), "no group g1"),
        (mask(replacement="process.exit(1)"), "exit() has no equivalent"),
        (mask(replacement="C.Crypto.encrypt(g0, 1)"), "Cribl's keys"),
        (mask(replacement="event.a + 1"), "arithmetic"),
        (mask(replacement="`${"), "not one JavaScript expression"),
        (mask(replacement="(" * 5000 + "g0" + ")" * 5000), "nested too deeply"),
        (mask(filter="a == b"), "filter `a == b`"),
        (mask(filter="a.length > 3"), ".length"),
        (mask(filter="__inputId=='x'"), "only inside Cribl"),
        (mask(conf={"fields": ["id_x", "!id*", "*"]}), "Put it first"),
        (mask(conf={"flags": [{"name": "at", "value": "Date.now()"}]}), "constant"),
        (mask(conf={"novel": 1}), "novel"),
        (parser("grok"), "type grok"),
        (parser(mode="reserialize"), "mode reserialize"),
        (parser("clf"), "list of up to 9 fields"),
        (parser("regex", regex=r"/(?<_NAME_0>\w+)=(?<_VALUE_0>\w+)/"), "gives a field's name"),
        (parser(keep=["a"]), "option keep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_translated_is_an_error_that_names_it(cribl, function, problem):
    refusal = cribl.refusal({"id": "main", "conf": functions(mask(), function)})
    assert f'pipeline "main", function 2 ({function["id"]})' in refusal
    assert problem in refusal


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        (functions(mask(filter="_raw.includes('pin')", final=True), mask()), "may have changed"),
        (
            functions(
                parser(), {"id": "sampling", "filter": "a", "conf": {"rules": [{"rate": 2}]}}
            ),
            "top",
        ),
        ({"routes": [{"name": "r", "pipeline": "absent"}]}, '"absent" is not in these files'),
        ({"routes": [{"name": "r", "enableOutputExpression": True}]}, "output expression"),
        (
            {"routes": [{"pipeline": "p"}], "pipelines": {"p": functions({"id": "drop"})}},
            "masks nothing",
        ),
        ({"unrelated": 1}, "neither"),
        ("", "neither"),
    ],
)
def test_an_order_or_a_route_that_would_behave_differently_is_refused(cribl, source, problem):
    assert problem in cribl.refusal(source)


def routed(cribl, routes, events):
    config = cribl.config({"id": "main", "routes": routes, "pipelines": {"p": functions(mask())}})
    pipeline = Pipeline.build(config, "main", None)
    return {pipeline.sinks[sink].topic: got for sink, got in sent(pipeline, events).items() if got}


def test_routes_archive_the_original_and_mask_the_rest(cribl):
    routes = [
        {"name": "archive", "pipeline": "passthru", "output": "s3:archive", "final": False},
        {"name": "off", "pipeline": "absent", "disabled": True},
        {
            "name": "copy",
            "pipeline": "p",
            "output": "copies",
            "final": False,
            "clones": [{"c": "1"}],
        },
        {"name": "billing", "filter": "app=='billing'", "pipeline": "p", "output": "splunk"},
    ]
    billing, other = {"app": "billing", "_raw": "pin1"}, {"_raw": "x"}
    assert routed(cribl, routes, [billing, other]) == {
        "s3_archive": [billing, other],
        "copies": [billing | {"_raw": "***", "c": "1"}, other | {"c": "1"}],
        "splunk": [billing | {"_raw": "***"}],
        "default": [other],
    }


def test_devnull_discards_only_what_earlier_routes_left(cribl):
    routes = [
        {"name": "a", "filter": "a==1", "pipeline": "p", "output": "a"},
        {"name": "noise", "filter": "n==1", "output": "devnull"},
        {"name": "b", "filter": "b==1", "pipeline": "p", "output": "b"},
        {"name": "rest", "filter": "true", "output": "devnull"},
    ]
    events = [{"a": 1, "n": 1}, {"b": 1, "n": 1}, {"b": 1}, {}]
    assert routed(cribl, routes, events) == {"a": [events[0]], "b": [events[2]]}
