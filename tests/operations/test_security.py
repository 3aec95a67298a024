import base64
import signal
import time
from urllib.parse import parse_qs, urlsplit

import pytest

from stream_sds.config.root import Config
from stream_sds.config.service import MskIam
from stream_sds.runtime.settings import admin_settings
from tests.support.certificates import issue_certificate
from tests.support.monitor import MonitorProcess, findings_record, found
from tests.support.probes import Listener
from tests.support.secured_broker import (
    PASSWORD,
    USER,
    documented_acls,
    secured_broker,
    token_endpoint,
)
from tests.support.service import Service, catch_up, dead_letter_topic, pipeline, service_config

WRONG = "not-the-password-91c2"
PASSWORD_MECHANISMS = ["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"]


@pytest.fixture(scope="module")
def secured(tmp_path_factory):
    with secured_broker(tmp_path_factory.mktemp("certificates")) as broker:
        yield broker


@pytest.fixture(scope="module")
def logins(secured):
    """Gives the `kafka` section for a way of logging in, with the password from $PASSWORD."""
    with token_endpoint() as url:
        user = {"sasl.username": USER, "sasl.password": "${PASSWORD}"}
        certificate = {
            "ssl.certificate.location": str(secured.folder / f"{USER}.pem"),
            "ssl.key.location": str(secured.folder / f"{USER}.key"),
            "ssl.key.password": "${PASSWORD}",
        }
        client = {
            "sasl.oauthbearer.method": "oidc",
            "sasl.oauthbearer.token.endpoint.url": url,
            "sasl.oauthbearer.client.id": USER,
            "sasl.oauthbearer.client.secret": "${PASSWORD}",
        }
        yield {
            "TLS": secured.tls(),
            "mutual TLS": secured.tls("MUTUAL", **certificate),
            "OAuth": secured.sasl("OAUTHBEARER", **client),
            **{each: secured.sasl(each, **user) for each in PASSWORD_MECHANISMS},
        }


@pytest.fixture
def aws_keys(monkeypatch, tmp_path):
    for name in ("AWS_PROFILE", "AWS_SESSION_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "MADEUPKEYID")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", PASSWORD)
    monkeypatch.setenv("AWS_CONFIG_FILE", str(tmp_path / "none"))
    monkeypatch.setenv("AWS_SHARED_CREDENTIALS_FILE", str(tmp_path / "none"))
    monkeypatch.setenv("AWS_ENDPOINT_URL", "http://127.0.0.1:1")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")


def granted(secured, kafka, acls):
    source, sink = secured.topic("raw"), secured.topic("clean")
    config = service_config(secured, {"p": pipeline(source, sink)}, kafka=kafka)
    secured.grant(acls, source, sink, config["group"])
    return config, source, sink


def refusal(check, secured, kafka, password=PASSWORD, **keys):
    config = service_config(secured, {"p": pipeline("a", "b")}, kafka=kafka, **keys)
    result = check(config, "--connect", PASSWORD=password)
    assert result.exit_code == 1
    assert password not in result.output
    return result.output


@pytest.mark.parametrize("way", ["TLS", "mutual TLS", *PASSWORD_MECHANISMS, "OAuth"])
def test_each_login_scrubs_with_the_documented_acls_and_logs_no_credential(
    secured, logins, tmp_path, way
):
    config, source, sink = granted(secured, {**logins[way], "debug": "all"}, documented_acls())
    secured.produce(source, [b"my PIN1234", b"binary\0"])
    service = catch_up(tmp_path, config, "--log-level", "debug", environment={"PASSWORD": PASSWORD})
    assert secured.values(sink) == [b"my [REDACTED:pin]"]
    assert len(secured.values(dead_letter_topic(config))) == 1
    assert service.logs("kafka client")
    assert PASSWORD not in service.output
    assert "eyJ" not in service.output, "a token was logged"


def test_a_replay_runs_with_the_documented_acls(secured, logins, tmp_path):
    acls = documented_acls() + documented_acls("For a replay")
    config, source, target = granted(secured, logins["PLAIN"], acls)
    config["pipelines"] = {"p": pipeline(source, secured.name("live"))}
    secured.produce(source, [b"my PIN1234"])
    arguments = ("--pipeline", "p", "--id", "one", "--into", target)
    options = {"command": "replay", "environment": {"PASSWORD": PASSWORD}}
    with Service(tmp_path, config, *arguments, **options) as replay:
        assert replay.wait() == 0
    assert secured.values(target) == [b"my [REDACTED:pin]"]


def test_the_preflight_passes_with_the_documented_acls_and_a_password_file(
    secured, check, tmp_path
):
    (file := tmp_path / "password").write_bytes(f"\ufeff{PASSWORD}\r\n".encode())
    kafka = secured.sasl("PLAIN", **{"sasl.username": USER, "sasl.password.file": str(file)})
    result = check(granted(secured, kafka, documented_acls())[0], "--connect")
    assert result.exit_code == 0, result.output
    assert "warn" not in result.output


@pytest.mark.parametrize("acl", documented_acls(), ids=lambda acl: f"{acl[3]} on {acl[1]}")
def test_the_preflight_names_each_missing_acl(secured, logins, check, acl):
    kind, name, _, operation = acl
    # Describe, as an operator might grant it, must not pass for more.
    acls = [(*acl[:3], "DESCRIBE"), *(each for each in documented_acls() if each != acl)]
    config, *_ = granted(secured, logins["PLAIN"], acls)
    if name.startswith("GROUP.") and operation != "CREATE":
        secured.topic(name=name.replace("GROUP", config["group"]))
    result = check(config, "--connect", PASSWORD=PASSWORD)
    wanted = f"Grant {operation.title().replace('_', '')} on {kind.lower().replace('_', ' ')}"
    assert wanted in result.output
    assert result.output.count("Grant ") == 1
    assert result.exit_code == (operation != "DESCRIBE_CONFIGS")


def test_a_user_without_acls_hears_of_them_all_in_one_run(secured, logins, check):
    assert refusal(check, secured, logins["PLAIN"]).count("Grant ") == len(
        {a[:2] for a in documented_acls()}
    )


@pytest.mark.parametrize("way", [*PASSWORD_MECHANISMS, "OAuth"])
def test_a_wrong_password_is_named_and_not_waited_out(secured, logins, check, way):
    assert "Cannot log in" in refusal(check, secured, logins[way], WRONG)


def test_a_wrong_key_password_is_named(secured, logins, check):
    assert "ssl.key.location" in refusal(check, secured, logins["mutual TLS"], WRONG)


def test_a_missing_client_certificate_is_named(secured, check):
    output = refusal(check, secured, secured.tls("MUTUAL"))
    assert "Cannot log in" in output, output
    assert "certificate" in output


def test_a_broker_with_an_unknown_certificate_is_refused(secured, check, tmp_path):
    issue_certificate(tmp_path, "other")
    kafka = secured.tls(**{"ssl.ca.location": str(tmp_path / "other.pem")})
    assert "certificate verify failed" in refusal(check, secured, kafka)


def test_an_msk_token_is_signed_for_the_region_and_expires_in_seconds(aws_keys):
    settings = admin_settings(Config(msk_iam=MskIam("eu-west-1")))
    token, expires_at_s = settings["oauth_cb"]("")
    query = parse_qs(urlsplit(base64.urlsafe_b64decode(token + "==").decode()).query)
    assert query["Action"] == ["kafka-cluster:Connect"]
    assert query["X-Amz-Credential"][0].startswith("MADEUPKEYID/")
    assert "/eu-west-1/kafka-cluster/" in query["X-Amz-Credential"][0]
    assert 0 < expires_at_s - time.time() <= 900


def test_an_msk_token_reaches_the_broker(secured, check, aws_keys):
    kafka = secured.tls("SASL")
    del kafka["security.protocol"]
    # Only MSK can verify one.
    assert "invalid_token" in refusal(check, secured, kafka, msk_iam={"region": "eu-west-1"})


def test_unusable_aws_credentials_are_named(secured, check, aws_keys, monkeypatch):
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    output = refusal(check, secured, secured.tls("SASL"), msk_iam={"region": "eu-west-1"})
    assert "no usable AWS credentials" in output


def test_a_worker_that_waits_for_a_silent_broker_is_not_taken_for_stuck(secured, tmp_path):
    """Here because no other test uses this broker, which may therefore be frozen."""
    # Frequent checks of the topics put the worker inside a blocking call.
    kafka = secured.tls(**{"topic.metadata.refresh.interval.ms": 200})
    pipelines = {"p": pipeline(secured.topic(), secured.topic())}
    config = service_config(secured, pipelines, kafka=kafka, stuck_after_seconds=6)
    with Service(tmp_path, config) as service:
        listener = Listener.of(service)
        service.wait_until(lambda: listener.status("/readyz") == 200, "readiness")
        service.wait_until(lambda: listener.total("kafka_up"), "an answer from Kafka")

        def notices_the_outage():
            assert listener.status("/healthz") == 200
            return not listener.total("kafka_up")

        secured.process.send_signal(signal.SIGSTOP)
        try:
            service.wait_until(notices_the_outage, "the outage")
        finally:
            secured.process.send_signal(signal.SIGCONT)
        service.wait_until(lambda: not notices_the_outage(), "the broker's return")


def test_run_names_a_group_that_it_may_not_use(secured, logins, tmp_path):
    acls = [acl for acl in documented_acls() if acl[0] != "GROUP"]
    config, *_ = granted(secured, logins["PLAIN"], acls)
    service = catch_up(tmp_path, config, exit_code=1, environment={"PASSWORD": PASSWORD})
    assert "GROUP_AUTHORIZATION_FAILED" in service.output


@pytest.mark.parametrize("way", ["mutual TLS", "SCRAM-SHA-512", "OAuth"])
def test_the_monitor_logs_in_and_counts_with_its_documented_acls(secured, logins, tmp_path, way):
    config, _, _ = granted(secured, logins[way], documented_acls(page="monitor.md"))
    secured.produce(secured.topic(name=f"{config['group']}.findings"), [findings_record(found())])
    with MonitorProcess(tmp_path, config, environment={"PASSWORD": PASSWORD}) as monitor:
        monitor.report(lambda report: report["total"] == 1)
        secured.wait_for(f"{config['group']}.monitor-hours-changelog", 1)
    assert PASSWORD not in monitor.output
