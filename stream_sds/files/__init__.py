"""Files as a source: reading them into batches, and writing them out again scrubbed."""

from stream_sds.files.reader import read_records

__all__ = ["read_records"]
