"""A running service's /metrics, /healthz and /readyz."""

from contextlib import closing
from http.client import HTTPConnection

from prometheus_client.parser import text_string_to_metric_families


class Listener:
    def __init__(self, host, port):
        self.host, self.port = host, port

    @classmethod
    def of(cls, service):
        entry = service.wait_for_log("listening")
        return cls(entry["host"], entry["port"])

    def get(self, path):
        """The status and the body."""
        with closing(HTTPConnection(self.host, self.port, timeout=30)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            return response.status, response.read().decode()

    def status(self, path):
        return self.get(path)[0]

    def samples(self):
        families = text_string_to_metric_families(self.get("/metrics")[1])
        return [sample for family in families for sample in family.samples]

    def total(self, name, **labels):
        """Summed over the series of `stream_sds_NAME` that have these labels."""
        return sum(
            sample.value
            for sample in self.samples()
            if sample.name == f"stream_sds_{name}" and labels.items() <= sample.labels.items()
        )
