"""Where records leave: topics, files in a folder or S3, HTTP and TCP."""

from stream_sds.config.sinks import Sink
from stream_sds.errors import located
from stream_sds.sinks.external import Destination, ExternalSink, Refusal

__all__ = ["ExternalSink", "Refusal", "check_sink", "open_sink"]


def open_sink(config: Sink, writer: str) -> ExternalSink:
    """Open a sink outside Kafka, without contacting it yet.

    `writer` names this use of the sink, and is the same on every worker and after a restart.
    """
    return ExternalSink(config.name, _build_destination(config, writer))


def check_sink(config: Sink) -> None:
    """Raise the ConfigError that opening it would, such as for a TLS file that cannot be read."""
    if config.topic is None:
        _build_destination(config, "check")


def _build_destination(config: Sink, writer: str) -> Destination:
    if config.files is not None:
        from stream_sds.sinks.files import FilesDestination

        with located("files"):
            return FilesDestination(config.files, writer)
    if config.http is not None:
        from stream_sds.sinks.http import HttpDestination

        with located("http"):
            return HttpDestination(config.http)
    if config.tcp is not None:
        from stream_sds.sinks.tcp import TcpDestination

        with located("tcp"):
            return TcpDestination(config.tcp)
    raise ValueError("a topic is written in the transaction, not as an external sink")
