"""The rule library: YAML by family, and the choices that a configuration makes from it."""

from stream_sds.rules.selection import library_rules

__all__ = ["library_rules"]
