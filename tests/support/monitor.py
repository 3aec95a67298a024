"""Findings made up, and `stream-sds monitor` as a real process."""

import json

import urllib3

from stream_sds.config.load import parse_config
from stream_sds.monitor.ledger import Ledger
from stream_sds.monitor.windows import now_ms
from tests.support.service import Service


def found(rule="email", count=1, **labels):
    defaults = {"pipeline": "logs", "topic": "logs.raw", "service": "cart", "field": "message"}
    sample = {"partition": 0, "offset": 7}
    return {**defaults, "rule": rule, "count": count, "sample": sample, **labels}


def findings_record(*findings, time_ms=None):
    return json.dumps({"version": 1, "time_ms": time_ms or now_ms(), "findings": findings}).encode()


def ledger_for(monitor="{}"):
    return Ledger(parse_config(f"monitor: {monitor}").monitor)


class MonitorProcess(Service):
    def __init__(self, folder, config, **options):
        super().__init__(folder, config, "--port", "0", command="monitor", **options)

    @property
    def url(self):
        return self.wait_for_log("serving the page")["url"]

    def report(self, holds=lambda report: True):
        """The page's JSON, once it is served and `holds`."""
        address = f"{self.url}api/findings"

        def fetch():
            answer = urllib3.request("GET", address, retries=False, timeout=60)
            return answer.status == 200 and holds(answer.json()) and answer.json()

        return self.wait_until(fetch, "the awaited report")
