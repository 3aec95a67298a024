"""The one condition language: Datadog's filter syntax, with comparisons, regex and CIDR."""

from stream_sds.query.conditions import Condition, Queries

__all__ = ["Condition", "Queries"]
