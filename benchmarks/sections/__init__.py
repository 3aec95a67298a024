"""Each module is one section, with `measure(bench)`, which yields its figures."""

COMPARISONS = ("engine", "kafka", "latency", "workers", "scan", "growth")
"""Each has a table of its own on the page."""
WIDTH = ("inputs", "rules", "steps", "formats", "sinks", "api", "commands", "findings")
"""These share one table, sorted by cost against the floor."""
NEEDS_LOGS = "logs"
ALL = (*COMPARISONS, *WIDTH, NEEDS_LOGS)
