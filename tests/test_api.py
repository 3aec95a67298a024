from concurrent.futures import ThreadPoolExecutor

import pytest

from stream_sds import ConfigError, Finding, Result, Scanner

POLICY = """
policies:
  p:
    filter:
      drop: [{name: noise, when: "level:debug"}]
      sample: [{when: "level:trace", keep_percent: 50}]
    processors:
      - scan: {rules: [{name: ticket, pattern: {regex: 'tk-\\d+'}}]}
"""
SCANNER = Scanner.from_yaml(POLICY)


def test_a_result_says_where_each_finding_was_but_not_what():
    result = SCANNER.scan(b'{"a":[0,"see tk-12"]}')
    assert result.value == b'{"a":[0,"see [REDACTED:ticket]"]}'
    assert list(result.findings) == [Finding("ticket", ("a", 1), 4, 9)]


def test_a_batch_has_a_result_for_every_record_in_its_own_type():
    clean, dropped, binary, text = SCANNER.scan_batch([b"ok", '{"level":"debug"}', b"\0", "tk-1"])
    assert clean == Result(b"ok")
    assert dropped == Result(None, dropped_by="noise")
    assert binary.value is None and "NUL" in binary.error
    assert text.value == "[REDACTED:ticket]"


def test_records_given_one_by_one_are_sampled_apart():
    kept = [SCANNER.scan('{"level":"trace"}').value is not None for _ in range(200)]
    assert 60 < sum(kept) < 140


def test_threads_can_share_a_scanner():
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(SCANNER.scan, (f"{n} tk-{n}" for n in range(400)))
    assert [each.value for each in results] == [f"{n} [REDACTED:ticket]" for n in range(400)]


def test_a_file_and_a_secret_give_stable_pseudonyms(tmp_path):
    file = tmp_path / "sds.yaml"
    file.write_text(POLICY.replace("name: ticket", "on_match: pseudonym"))
    first, same, other = (Scanner.from_config(file, secret=c * 32).scan("tk-1") for c in "aab")
    assert first.value == same.value != other.value


def test_wrong_arguments_say_what_is_wrong():
    with pytest.raises(TypeError, match="not dict"):
        SCANNER.scan({"a": 1})
    with pytest.raises(TypeError, match="Use scan"):
        SCANNER.scan_batch("one record")
    with pytest.raises(ConfigError, match="cannot read"):
        Scanner.from_config("missing.yaml")
