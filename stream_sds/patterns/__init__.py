"""Datadog's regex dialect, parsed once and run by RE2."""

from stream_sds.patterns.emit import to_re2
from stream_sds.patterns.engine import Match, Regex, compile_re2, matchable
from stream_sds.patterns.parser import parse
from stream_sds.patterns.pattern import Pattern, can_be_empty, compile_pattern, escape
from stream_sds.patterns.tree import Tree

__all__ = [
    "Match",
    "Pattern",
    "Regex",
    "Tree",
    "can_be_empty",
    "compile_pattern",
    "compile_re2",
    "escape",
    "matchable",
    "parse",
    "to_re2",
]
