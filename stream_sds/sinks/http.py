"""Batches of JSON lines in HTTP POST requests."""

import gzip
from bisect import bisect_right
from itertools import accumulate

import urllib3
from urllib3.exceptions import HTTPError, InvalidHeader

from stream_sds.config.sinks import HttpSink, Tls
from stream_sds.errors import UnavailableError
from stream_sds.sinks.external import BusyError, Destination, Parcel, Refusal
from stream_sds.sinks.json_lines import json_lines
from stream_sds.sinks.tls import tls_context

LONGEST_RETRY_AFTER_SECONDS = 3600
# These blame the body. Any other status would be the same for every record, so it is an outage.
_REFUSALS = (400, 413, 422)


class HttpDestination(Destination):
    def __init__(self, config: HttpSink) -> None:
        self._config = config
        self._headers = urllib3.HTTPHeaderDict(
            {"Content-Type": "application/x-ndjson", "User-Agent": "stream-sds"}
        )
        if config.compression == "gzip":
            self._headers["Content-Encoding"] = "gzip"
        self._headers.update({name: value.strip() for name, value in config.headers.items()})
        self._connections = urllib3.PoolManager(
            ssl_context=tls_context(config.tls or Tls()),
            timeout=config.timeout_seconds,
            retries=False,
        )
        self._parcels: list[Parcel] = []
        self._lines: list[bytes] = []
        self._requests: list[range] = []
        """The lines of each request still to be made, the next one last."""

    def load(self, parcels: list[Parcel]) -> list[Refusal]:
        self._parcels = parcels
        self._lines = [line for parcel in parcels for line in json_lines(parcel.output)]
        self._requests = _cut(self._lines, self._config.max_request_bytes)[::-1]
        return []

    def advance(self, refusals: list[Refusal]) -> bool:
        request = self._requests[-1]
        status = self.post(b"\n".join([*self._lines[request.start : request.stop], b""]))
        self._requests.pop()
        if status in _REFUSALS and len(request) > 1:
            half = len(request) // 2
            self._requests += (request[half:], request[:half])
        elif status in _REFUSALS:
            refusals.append(self._refusal(request.start, status))
        return not self._requests

    def close(self) -> None:
        self._connections.clear()

    def post(self, body: bytes) -> int:
        """A success or refusal status. The body, which may quote events, is dropped."""
        if self._config.compression == "gzip":
            body = gzip.compress(body, compresslevel=1)
        try:
            response = self._connections.request(
                "POST",
                self._config.url,
                body=body,
                headers=self._headers,
                redirect=False,  # A redirect would take events and credentials elsewhere.
                preload_content=False,
            )
        except HTTPError as error:
            raise UnavailableError(_describe(error)) from None
        response.drain_conn()
        if 200 <= response.status < 300 or response.status in _REFUSALS:
            return response.status
        raise BusyError(f"the server answered {response.status}", _retry_after_seconds(response))

    def _refusal(self, line: int, status: int) -> Refusal:
        parcels = iter(self._parcels)
        while line >= len((parcel := next(parcels)).output.rows):
            line -= len(parcel.output.rows)
        reason = f"{self._config.origin} refused the record with status {status}"
        return Refusal(parcel.records, parcel.output.rows[line], reason)


def _cut(lines: list[bytes], max_bytes: int) -> list[range]:
    starts = [0, *accumulate([len(line) + 1 for line in lines])]
    requests, first = [], 0
    while first < len(lines):
        end = max(first + 1, bisect_right(starts, starts[first] + max_bytes) - 1)
        requests.append(range(first, end))
        first = end
    return requests


def _retry_after_seconds(response: urllib3.BaseHTTPResponse) -> float:
    try:
        return min(urllib3.Retry().get_retry_after(response) or 0, LONGEST_RETRY_AFTER_SECONDS)
    except (InvalidHeader, ValueError, OverflowError):
        return 0


def _describe(error: HTTPError) -> str:
    """The system's reason if there is one. urllib3's own messages may hold the URL."""
    causes = (error.__cause__, *error.args)
    reasons = (cause.strerror for cause in causes if isinstance(cause, OSError))
    return next(filter(None, reasons), type(error).__name__)
