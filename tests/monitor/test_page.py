from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from stream_sds.monitor.server import monitor_page
from stream_sds.monitor.windows import HOUR_MS, now_ms
from stream_sds.web import Address
from tests.support.monitor import findings_record, found, ledger_for
from tests.support.web import served

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def site():
    site = SimpleNamespace(ledger=ledger_for(), problems=[])
    app = monitor_page(Address(), "shop", lambda: site.ledger, lambda: site.problems)
    with served(app, Address()) as site.url:
        yield site


def test_the_page_charts_filters_and_follows_the_findings(page, site):
    earlier = findings_record(found(count=1000), time_ms=now_ms() - 3 * HOUR_MS)
    site.ledger.count(earlier, 0, now_ms())
    page.goto(site.url)
    expect(page.locator("#findings")).to_have_text("No findings in this time.")

    findings = found(count=30), found("constructor", 10, service=MARKUP, field=MARKUP)
    site.ledger.count(findings_record(*findings), 1, now_ms())
    page.reload()
    total = page.locator("#totals dd").first
    expect(total).to_have_text("40")
    heights = page.locator(".column i").evaluate_all("all => all.map(i => i.style.height)")
    assert heights == ["75%", "25%"]
    expect(page.locator("#alerts")).to_contain_text(f"constructor first seen in field {MARKUP}")

    page.locator("#top-service").get_by_text(MARKUP).click()
    expect(page.locator("#findings tbody tr")).to_have_count(1)
    page.get_by_title("Remove this filter").click()
    page.get_by_text("24 hours").click()
    expect(total).to_have_text("1,040")

    site.problems = ["The webhook fails."]
    expect(page.locator("#problem")).to_have_text("The webhook fails.")


def test_the_json_says_what_is_wrong(page, site):
    def ask(query):
        answer = page.request.get(f"{site.url}api/findings?{query}")
        return answer.status, answer.text()

    assert ask("range=1y") == (400, "The range is one of 1h, 24h, 7d.")
    assert ask("count=1")[0] == 400
    site.ledger = None
    assert ask("")[0] == 503
    assert page.request.get(f"{site.url}healthz").ok
