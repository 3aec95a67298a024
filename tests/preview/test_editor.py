"""The real command, its sandbox, and its page in Chromium."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import urllib3
from playwright.sync_api import expect

from scripts.kafka_cluster import die_with_parent
from stream_sds.preview.editor.messages import Edit
from stream_sds.preview.editor.opening import EXAMPLE_CONFIG, EXAMPLE_SAMPLE, open_sample
from stream_sds.preview.editor.sandbox import Sandbox
from stream_sds.preview.editor.server import MAX_EDIT_BYTES, create_editor
from stream_sds.web import Address
from tests.support.previewing import PIN, policy_of, report_of, scan, written
from tests.support.web import served

CONFIG = r"""policies:
  pins:
    processors:
      - scan:
          rules:
            - name: pin
              pattern: {regex: 'PIN(\d+)'}
  nothing: {}
"""


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editor")
    config = written(folder / "sds.yaml", "\ufeff" + CONFIG.replace("\n", "\r\n"))
    sample = written(folder / "sample.log", ['{"note":"PIN12"}', "TAN34"])
    command = [sys.executable, "-m", "stream_sds", "preview", "--web", "--port", "0"]
    with subprocess.Popen(
        [*command, "-c", config, sample],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=die_with_parent,
    ) as process:
        yield process.stdout.readline().split()[4]
        sandboxes = psutil.Process(process.pid).children()
        process.terminate()
        assert process.wait() == 0
        assert not any(sandbox.is_running() for sandbox in sandboxes)


@pytest.fixture
def opened(page, editor):
    page.goto(editor)
    expect(page.locator("#status")).to_have_text("Up to date")
    return page


def test_typing_shows_matches_groups_and_changes_and_loads_nothing_from_elsewhere(page, editor):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(editor)
    expect(page.locator(".before mark.match")).to_have_text("PIN")
    expect(page.locator(".before mark.group")).to_have_text("12")
    expect(page.locator(".after mark.changed")).to_have_text("[REDACTED:pin]")
    expect(page.locator("dd.field")).to_have_text("note")
    page.fill("#config", CONFIG.replace("PIN", "[PT][IA]N"))
    expect(page.locator(".before mark.group")).to_have_text(["12", "34"])
    page.click("text=Altered by edits")
    expect(page.locator(".position")).to_have_text(["line 2"])
    assert all(url.startswith(editor) for url in requests)


def test_an_error_marks_its_line_until_it_is_mended(opened):
    opened.fill("#config", CONFIG.replace("PIN", "(?<=P)"))
    expect(opened.locator(".line.faulty")).to_contain_text("(?<=P)")
    expect(opened.locator("#config-problem")).to_contain_text("lookbehind")
    opened.fill("#config", CONFIG)
    expect(opened.locator("#config-problem")).to_be_hidden()
    expect(opened.locator(".line.faulty")).to_have_count(0)


def test_markup_in_an_event_or_a_rule_stays_text(opened):
    markup = "<img src=x onerror=alert(1)><b>"
    opened.fill("#config", CONFIG.replace("name: pin", f"name: {markup}"))
    opened.fill("#sample", json.dumps({markup: f"{markup} PIN1"}))
    expect(opened.locator("dd.before")).to_contain_text(f"{markup} PIN1")
    expect(opened.locator(".firing .badge")).to_have_text(markup)
    expect(opened.locator("img")).to_have_count(0)


def test_another_policy_can_be_chosen_and_the_yaml_copied(opened):
    opened.select_option("#subject", label="policy nothing")
    expect(opened.locator("#totals")).to_have_text("2 events, 0 affected")
    opened.context.grant_permissions(["clipboard-read", "clipboard-write"])
    opened.click("#copy")
    expect(opened.locator("#copy")).to_have_text("Copied")
    assert opened.evaluate("navigator.clipboard.readText()") == CONFIG


def post(url, body):
    return urllib3.request("POST", url + "api/try", body=body, timeout=120)


def test_an_edit_that_is_huge_or_malformed_is_refused(editor):
    assert post(editor, b" " * (MAX_EDIT_BYTES + 1)).status == 413
    assert post(editor, b'{"config":"\xff"}').status == 400


def test_a_slow_edit_is_stopped_while_the_server_goes_on(monkeypatch):
    monkeypatch.setenv("HIDDEN", "from-the-server")
    sandbox = Sandbox(open_sample([], "auto").captured, cpu_limit_seconds=1)
    config = json.dumps(policy_of(scan(PIN)))
    slow = json.dumps({"config": config, "sample": "PIN1 " * 1_000_000})
    app = create_editor(Address(), Edit("", ""), sandbox)
    with served(app, Address()) as url, ThreadPoolExecutor() as pool:
        answer = pool.submit(post, url, slow)
        assert urllib3.request("GET", url, timeout=120).status == 200
        assert "too much time" in answer.result().json()["problem"]["message"]
        quick = json.dumps({"config": config, "sample": "PIN1"})
        assert post(url, quick).json()["report"]["rules"] == {"pin": 1}
        commands = {c: c.as_dict(["cmdline"], ad_value=[]) for c in psutil.Process().children()}
        (child,) = (c for c in commands if Sandbox.__module__ in commands[c]["cmdline"])
        assert "HIDDEN" not in child.environ()


def test_the_example_that_the_editor_opens_with_works():
    report = report_of("preview", "-c", EXAMPLE_CONFIG, EXAMPLE_SAMPLE)
    assert {"mask", "email", "Employee id"} <= report["rules"].keys()
