import pytest
import urllib3
from playwright.sync_api import expect
from structlog.testing import capture_logs

from stream_sds.errors import UserError
from stream_sds.web import TOKEN_VARIABLE, Address, create_app, json_response
from tests.support.web import served

TOKEN = "made-up-token-0123456789"


def serve(folder, address):
    async def size(request):
        return json_response(len(await request.read()))

    async def crash(request):
        raise ValueError("jane@example.com")

    (folder / "index.html").write_text("<h1>Inside</h1>")
    app = create_app(address, folder, open_paths=["/healthz"], max_request_bytes=100)
    app.router.add_post("/size", size)
    app.router.add_get("/healthz", size)
    app.router.add_get("/crash", crash)
    return served(app, address)


def ask(url, method="GET", body=None, **headers):
    return urllib3.request(method, url, body=body, headers=headers, retries=False, timeout=60)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("page"), Address()) as url:
        yield url


@pytest.fixture(scope="module")
def guarded_url(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("page"), Address(token=TOKEN)) as url:
        yield url


def test_a_page_listens_on_loopback_and_may_load_only_its_own_files(url):
    assert url.startswith("http://127.0.0.1:")
    for path, status in [("", 200), ("shared/style.css", 200), ("missing", 404)]:
        response = ask(url + path)
        assert response.status == status
        assert response.headers["Content-Security-Policy"].startswith("default-src 'none';")


@pytest.mark.parametrize("host", ["localhost:9", "LOCALHOST", "[::1]:9", "127.0.0.1"])
def test_loopback_names_are_answered_on_any_port(url, host):
    assert ask(url, Host=host).status == 200


@pytest.mark.parametrize("host", ["example.test", "localhost.example.test", "localhost:x", ""])
def test_any_other_host_header_is_refused(url, host):
    assert ask(url, Host=host).status in (400, 403)


@pytest.mark.parametrize("origin", ["http://example.test", "null", "http://127.0.0.1:1"])
def test_another_origin_is_refused(url, origin):
    assert ask(url + "size", "POST", Origin=origin).status == 403
    assert ask(url + "size", "POST", Origin=url.rstrip("/")).status == 200


def test_a_request_past_the_limit_is_refused(url):
    assert ask(url + "size", "POST", b"x" * 99).json() == 99
    assert ask(url + "size", "POST", b"x" * 101).status == 413


def test_a_crash_quotes_nothing(url):
    with capture_logs() as logs:
        response = ask(url + "crash")
    assert response.status == 500
    assert logs[0]["error"] == "ValueError"
    assert "jane" not in f"{logs}{response.data}"


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "example.test"])
def test_any_other_address_needs_a_token(host, monkeypatch):
    monkeypatch.setenv(TOKEN_VARIABLE, "")
    with pytest.raises(UserError, match=TOKEN_VARIABLE):
        Address.from_environment(host, 0)
    monkeypatch.setenv(TOKEN_VARIABLE, TOKEN)
    assert Address.from_environment(host, 0).token == TOKEN


def test_a_short_token_is_refused():
    with pytest.raises(UserError, match="16 characters"):
        Address(token="secret")


def test_only_open_paths_answer_without_the_token(guarded_url):
    assert ask(guarded_url).status == 401
    assert ask(guarded_url + "?token=wr%C3%B6ng").status == 401
    assert ask(guarded_url + "size", "POST", Authorization="Bearer wrong").status == 401
    assert ask(guarded_url + "size", "POST", Authorization=f"Bearer {TOKEN}").status == 200
    assert ask(guarded_url + "healthz").status == 200


def test_a_taken_port_is_named(url, tmp_path):
    port = urllib3.util.parse_url(url).port
    with pytest.raises(UserError, match=f"port {port}"), serve(tmp_path, Address(port=port)):
        pass


def test_a_browser_signs_in_and_the_token_leaves_its_address_bar(page, guarded_url):
    page.goto(guarded_url)
    page.fill("#token", TOKEN)
    page.click("button")
    expect(page.locator("h1")).to_have_text("Inside")
    assert page.url == guarded_url
