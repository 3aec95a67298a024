"""The one record model: lazy documents over the original bytes, their edits, and batches."""

from stream_sds.document.batch import Batch, Drop, Evidence, Finding, Headers, Records, Rows
from stream_sds.document.document import Document, Syntax
from stream_sds.document.editor import Editor
from stream_sds.document.node import CONTAINERS, Kind, Node
from stream_sds.document.paths import FieldPath, Path, format_path

__all__ = [
    "CONTAINERS",
    "Batch",
    "Document",
    "Drop",
    "Editor",
    "Evidence",
    "FieldPath",
    "Finding",
    "Headers",
    "Kind",
    "Node",
    "Path",
    "Records",
    "Rows",
    "Syntax",
    "format_path",
]
