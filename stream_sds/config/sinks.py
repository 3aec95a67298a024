"""`sink` and `filter_sink`: where records go."""

import re
from typing import Annotated, Literal
from urllib.parse import urlsplit

from msgspec import Meta

from stream_sds.config.base import Section
from stream_sds.errors import ConfigError, located

Positive = Annotated[int, Meta(ge=1)]
Seconds = Annotated[float, Meta(gt=0, le=86_400)]

_TOPIC = re.compile(r"(?!\.\.?$)[A-Za-z0-9._-]{1,249}")
_BUCKET_URL = re.compile(r"s3://[A-Za-z0-9._-]+(/[^?*[]*)?")
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_HEADER_VALUE = re.compile(r"[\t -~]+")


class FilesSink(Section, frozen=True):
    path: Annotated[str, Meta(min_length=1)]
    """A folder, or `s3://bucket/prefix`."""
    format: Literal["jsonl", "csv"] = "jsonl"
    columns: tuple[str, ...] = ()
    """For CSV, the path of each column's field."""
    compression: Literal["none", "gzip", "zstd"] = "none"
    partition_by: Literal["month", "day", "hour"] = "day"
    """The finest folder, taken from the record's timestamp in UTC."""
    roll_seconds: Seconds = 300
    """How long a file gathers records before it appears."""
    roll_bytes: Positive = 128 * 2**20
    """The uncompressed size at which a file appears sooner."""
    endpoint: str | None = None
    """The URL of an S3 server other than Amazon's. By default `AWS_ENDPOINT_URL`."""

    def __post_init__(self) -> None:
        if "://" in self.path and not _BUCKET_URL.fullmatch(self.path):
            raise ConfigError("path must be a folder or s3://bucket/prefix, without * ? or [.")
        if self.format == "csv" and not self.columns:
            raise ConfigError("format csv needs columns, such as columns: [id, user.name].")
        if self.format != "csv" and self.columns:
            raise ConfigError("columns needs format: csv. JSON lines hold every field.")
        if self.endpoint is not None:
            if not self.path.startswith("s3://"):
                raise ConfigError("endpoint needs a path that starts with s3://.")
            with located("endpoint"):
                _check_url(self.endpoint)


class Tls(Section, frozen=True):
    """PEM files. The server's certificate and host name are always checked."""

    ca_file: str | None = None
    """By default the system's authorities."""
    certificate_file: str | None = None
    key_file: str | None = None

    def __post_init__(self) -> None:
        if self.key_file and not self.certificate_file:
            raise ConfigError("key_file needs certificate_file.")


class HttpSink(Section, frozen=True):
    url: str
    headers: dict[str, str] = {}
    """Take secrets from the environment: `Authorization: Bearer ${TOKEN}`."""
    compression: Literal["none", "gzip"] = "none"
    max_request_bytes: Positive = 1_000_000
    """Before compression. A larger record travels alone."""
    timeout_seconds: Seconds = 30
    tls: Tls | None = None

    def __post_init__(self) -> None:
        with located("url"):
            _check_url(self.url)
        if self.tls is not None and urlsplit(self.url).scheme != "https":
            raise ConfigError("tls needs a url that starts with https://.")
        for name, value in self.headers.items():
            if not (_HEADER_NAME.fullmatch(name) and _HEADER_VALUE.fullmatch(value.strip())):
                with located("headers", name):
                    raise ConfigError(
                        "a header needs a name without spaces and a value of one ASCII line."
                    )

    def __repr__(self) -> str:
        # Headers, and often the URL's path or query, are secrets.
        return f"HttpSink({self.origin})"

    @property
    def origin(self) -> str:
        url = urlsplit(self.url)
        return f"{url.scheme}://{url.netloc}"


class TcpSink(Section, frozen=True):
    host: Annotated[str, Meta(min_length=1)]
    port: Annotated[int, Meta(ge=1, le=65_535)]
    tls: bool | Tls = False
    timeout_seconds: Seconds = 30


class Sink(Section, frozen=True):
    """Exactly one of `topic`, `files`, `http` and `tcp`."""

    topic: str | None = None
    files: FilesSink | None = None
    http: HttpSink | None = None
    tcp: TcpSink | None = None
    raw: bool = False
    """Whether the sink may receive records that no step has scrubbed."""

    def __post_init__(self) -> None:
        if sum(kind is not None for kind in (self.topic, self.files, self.http, self.tcp)) != 1:
            raise ConfigError("a sink needs exactly one of topic, files, http and tcp.")
        if self.topic is not None:
            check_topic_name(self.topic)

    @property
    def name(self) -> str:
        """The destination as logs and metrics show it, without any secret."""
        if self.files is not None:
            return self.files.path
        if self.http is not None:
            return self.http.origin
        if self.tcp is not None:
            return f"tcp://{self.tcp.host}:{self.tcp.port}"
        return str(self.topic)


def _check_url(text: str) -> None:
    """No message quotes the URL, which may hold a token."""
    try:
        url = urlsplit(text)
        is_valid = url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0
    except ValueError:
        is_valid = False
    if not is_valid or " " in text or not text.isprintable():
        raise ConfigError("write a URL like https://logs.example.com:8443/ingest.")
    if url.username is not None:
        raise ConfigError("take the user and password out of the URL; they would reach the logs.")


def check_topic_name(name: str) -> None:
    if not _TOPIC.fullmatch(name):
        raise ConfigError(
            f'"{name}" is not a topic name: use up to 249 letters, digits, dots, '
            "underscores and hyphens."
        )
