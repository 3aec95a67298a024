import json

import yaml

from stream_sds.discover.suggestion import GROUP
from tests.support.previewing import PIN, invoke, policy_of, report_of, scan, texts, written
from tests.support.service import catch_up, pipeline, service_config

EMAIL = "jane.doe@example.com"


def test_the_policy_for_files_masks_flagged_fields_whole_and_scans_the_rest(tmp_path):
    names = ["plain", "no", "a.b", "${HOME}", 'q"\\b *', "$", "", "2024", " é: #"]
    sample = [
        dict.fromkeys(names, EMAIL) | {"list": [{"to": EMAIL}], EMAIL: EMAIL, "note": "x"},
        dict.fromkeys(names, "jane at home") | {"list": [{"to": "bob"}], "note": "x"},
        {"note": f"ask {EMAIL}"},
        f"text for {EMAIL}",
    ]
    file = written(tmp_path / "a.log", sample)
    suggestion = invoke("discover", file, "--suggest", "--threshold", "50%").stdout
    scrubbed = invoke("scan", "-c", written(tmp_path / "sds.yaml", suggestion), file).stdout
    _, unmatched, rare, text = scrubbed.splitlines()
    masked = "[REDACTED:email]"
    assert json.loads(unmatched) == dict.fromkeys(names, masked) | {
        "list": [{"to": masked}],
        "note": "x",
    }
    assert (json.loads(rare), text) == ({"note": f"ask {masked}"}, f"text for {masked}")


def test_a_suggestion_for_a_clean_file_is_valid_too(tmp_path):
    suggestion = invoke("discover", "--suggest", "--rules", "email", input="fine\n").stdout
    assert "is valid" in invoke("check", "-c", written(tmp_path / "sds.yaml", suggestion)).stdout


def test_the_suggestion_for_topics_previews_and_runs(broker, tmp_path):
    stem = broker.name("shop")
    users, orders = broker.topic(name=f"{stem}.users"), broker.topic(name=f"{stem}.orders")
    found = {"value": json.dumps({"id": EMAIL}), "key": EMAIL, "headers": [("from", EMAIL)]}
    broker.produce(users, [found, b'{"id":"jane at home"}', None])
    broker.produce(orders, [b'{"id":"order 1"}'])
    arguments = ["discover", "-b", broker.bootstrap, "--topic", f"{stem}.*", "--rules", "email"]

    clean, sensitive = report_of(*arguments)
    assert (clean["source"], clean["fields"], sensitive["records"]) == (orders, [], 3)
    assert {(each["part"], each["field"]): each["share"] for each in sensitive["fields"]} == {
        ("record_key", "$"): 1,
        ("header", "from"): 1,
        ("value", "id"): 0.5,
    }

    suggestion = invoke(*arguments, "--suggest").stdout.replace(GROUP, broker.name("group"))
    previewed = report_of("preview", "-c", written(tmp_path / "s.yaml", suggestion), "-t", users)
    assert texts(previewed["events"][1])["after"] == '{"id":"[REDACTED:email]"}'
    catch_up(tmp_path, yaml.safe_load(suggestion), "--create-topics", "--workers", "1")
    assert broker.values(f"{users}.clean")[1:] == [b'{"id":"[REDACTED:email]"}', None]
    assert broker.values(f"{orders}.clean") == [b'{"id":"order 1"}']


def test_settings_are_copied_as_written_but_for_passwords(broker, tmp_path):
    topic = broker.topic()
    broker.produce(topic, [b"1,PIN1"])
    source = {"topics": [topic], "format": {"csv": {"columns": ["no", "007"]}}}
    kafka = {"sasl.username": "${KAFKA_USER}", "sasl.password": "made-up", "log_level": 2}
    config = service_config(broker, {"p": pipeline(source, "clean")}, kafka=kafka)
    arguments = ["-c", written(tmp_path / "sds.yaml", config), "--policy", "scrub", "--suggest"]
    suggestion = yaml.safe_load(invoke("discover", *arguments, env={"KAFKA_USER": "u"}).stdout)
    assert suggestion["kafka"] == config["kafka"] | {"sasl.password": "${SASL_PASSWORD}"}
    assert suggestion["pipelines"][topic]["source"] == source
    mask = {"mask": [{"field": "007", "method": "redact", "name": "pin"}]}
    assert suggestion["policies"][topic] == policy_of(mask, scan(PIN))["policies"]["scrub"]
