"""Who may ask: pages of other sites may not, and with a token set, only those who know it."""

import hashlib
import hmac
from collections.abc import Container
from pathlib import Path

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware
from yarl import URL

from stream_sds.web.address import is_loopback

_SIGN_IN_PAGE = Path(__file__).with_name("sign-in.html")


@web.middleware
async def same_origin_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    origin = request.headers.get(hdrs.ORIGIN)
    # Either scheme, since a proxy in front may have taken TLS off.
    if origin not in (None, f"http://{request.host}", f"https://{request.host}"):
        raise web.HTTPForbidden(text="Pages of another origin may not use this server.")
    return await handler(request)


@web.middleware
async def loopback_names_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Stops a site that points its own name at loopback. Any port will do, for SSH tunnels."""
    try:
        host = URL.build(scheme="http", authority=request.headers.get(hdrs.HOST, "")).host
    except ValueError:
        host = None
    if not is_loopback(host or ""):
        raise web.HTTPForbidden(text="Without a token this server answers only as localhost.")
    return await handler(request)


def token_holders_only(token: str, open_paths: Container[str]) -> Middleware:
    """Programs send `Authorization: Bearer`. A browser trades `?token=` for a cookie, once."""
    expected = _digest(token)
    # Ports share cookies, so two servers on one host must not share the name.
    cookie_name = f"stream-sds-{_digest(expected)[:8]}"

    def is_token(text: str) -> bool:
        return hmac.compare_digest(_digest(text), expected)

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        scheme, _, bearer = request.headers.get(hdrs.AUTHORIZATION, "").partition(" ")
        if request.path == "/" and is_token(request.query.get("token", "").strip()):
            response = web.Response(status=303, headers={hdrs.LOCATION: "./"})
            response.set_cookie(cookie_name, expected, httponly=True, samesite="Lax")
            return response
        if (
            request.path in open_paths
            or (scheme.lower() == "bearer" and is_token(bearer))
            or hmac.compare_digest(_digest(request.cookies.get(cookie_name, "")), _digest(expected))
        ):
            return await handler(request)
        challenge = {hdrs.WWW_AUTHENTICATE: "Bearer"}
        if request.path == "/":
            return web.FileResponse(_SIGN_IN_PAGE, status=401, headers=challenge)
        raise web.HTTPUnauthorized(text="This server needs its token.", headers=challenge)

    return guard


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
