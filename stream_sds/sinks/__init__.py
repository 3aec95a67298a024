"""Where records leave: topics, files in a folder or S3, HTTP and TCP."""

from stream_sds.sinks.external import ExternalSink, Refusal

__all__ = ["ExternalSink", "Refusal"]
