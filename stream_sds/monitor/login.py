"""The service's librdkafka properties, as Faust's own Kafka client needs them."""

import asyncio
import os
import ssl
import tempfile
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import partial
from typing import Any
from urllib.parse import urlencode

import faust
import urllib3
from aiokafka.abc import AbstractTokenProvider
from faust.auth import Credentials, OAuthCredentials

from stream_sds.errors import ConfigError, located
from stream_sds.runtime.cluster import REQUEST_TIMEOUT_S

Properties = Mapping[str, Any]


class _Tokens(AbstractTokenProvider):  # type: ignore[misc]
    """Asked for each new connection."""

    def __init__(self, fetch: Callable[[], str]) -> None:
        self._fetch = fetch

    async def token(self) -> str:
        return await asyncio.to_thread(self._fetch)


def broker_urls(properties: Properties) -> list[str]:
    servers = str(properties["bootstrap.servers"]).replace(",", " ").split()
    return [f"kafka://{server.rpartition('://')[2]}" for server in servers]


def credentials(properties: Properties) -> Credentials | None:
    protocol = str(properties.get("security.protocol", "plaintext")).lower()
    with located("kafka"):
        context = _tls_context(properties) if protocol.endswith("ssl") else None
        if not protocol.startswith("sasl"):
            return faust.SSLCredentials(context) if context else None
        mechanism = properties.get("sasl.mechanism") or properties.get("sasl.mechanisms", "GSSAPI")
        if mechanism == "OAUTHBEARER":
            return OAuthCredentials(
                oauth_cb=_Tokens(_token_source(properties)), ssl_context=context
            )
        if mechanism == "GSSAPI":
            raise ConfigError("the monitor cannot log in with Kerberos. Give it SCRAM or mTLS.")
    return faust.SASLCredentials(
        username=str(properties.get("sasl.username")),
        password=str(properties.get("sasl.password")),
        ssl_context=context,
        mechanism=mechanism,
    )


def _tls_context(properties: Properties) -> ssl.SSLContext:
    if "ssl.keystore.location" in properties:
        raise ConfigError(
            "the monitor cannot read a keystore. "
            "Give it ssl.certificate.location and ssl.key.location."
        )
    authorities = properties.get("ssl.ca.location", "probe")
    with ExitStack() as cleanup:

        def file_of(stem: str) -> str | None:
            # Python loads a certificate only from a file.
            if (pem := properties.get(f"{stem}.pem")) is None:
                return properties.get(f"{stem}.location")
            file = cleanup.enter_context(tempfile.NamedTemporaryFile("w"))
            print(pem, file=file, flush=True)
            return file.name

        try:
            place = {"capath" if os.path.isdir(authorities) else "cafile": authorities}
            context = ssl.create_default_context(
                **({} if authorities == "probe" else place), cadata=properties.get("ssl.ca.pem")
            )
            if certificate := file_of("ssl.certificate"):
                password = str(properties.get("ssl.key.password", ""))
                context.load_cert_chain(certificate, file_of("ssl.key"), password)
        except OSError as error:
            raise ConfigError(f"cannot load the TLS files: {error.strerror}.") from None
    # librdkafka asks no more of a certificate than this.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    if properties.get("ssl.endpoint.identification.algorithm") == "none":
        context.check_hostname = False
    if str(properties.get("enable.ssl.certificate.verification")).lower() == "false":
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def _token_source(properties: Properties) -> Callable[[], str]:
    if sign := properties.get("oauth_cb"):
        return lambda: str(sign("")[0])
    if "sasl.oauthbearer.client.secret" not in properties:
        raise ConfigError(
            "for OAUTHBEARER the monitor needs sasl.oauthbearer.client.id, "
            "sasl.oauthbearer.client.secret and sasl.oauthbearer.token.endpoint.url."
        )
    return partial(
        _oidc_token, {k.removeprefix("sasl.oauthbearer."): v for k, v in properties.items()}
    )


def _oidc_token(oauth: Properties) -> str:
    scope = {"scope": oauth["scope"]} if "scope" in oauth else {}
    headers = urllib3.make_headers(basic_auth=f"{oauth['client.id']}:{oauth['client.secret']}")
    answer = urllib3.PoolManager(ca_certs=oauth.get("https.ca.location")).request(
        "POST",
        oauth["token.endpoint.url"],
        body=urlencode({"grant_type": "client_credentials", **scope}),
        headers={**headers, "Content-Type": "application/x-www-form-urlencoded"},
        redirect=False,
        timeout=REQUEST_TIMEOUT_S,
    )
    if answer.status != 200:
        raise ConnectionError(f"the token endpoint answered {answer.status}")
    return str(answer.json()["access_token"])
