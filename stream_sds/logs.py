"""Logs on stderr: readable on a terminal, JSON lines anywhere else, and never event data."""

import logging
import sys
import traceback

import structlog

LEVELS = ("debug", "info", "warning", "error")


def configure_logs(level: str = "info") -> None:
    renderer = (
        structlog.dev.ConsoleRenderer(sort_keys=False)
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer()
    )
    structlog.configure(
        processors=[
            structlog.contextvars.merge_contextvars,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            renderer,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(getattr(logging, level.upper())),
        # One write for each line, so that the lines of several workers do not mix.
        logger_factory=lambda *_: structlog.WriteLogger(sys.stderr),
    )


def describe_crash(error: BaseException) -> dict[str, object]:
    """What and where, without the exception's message, which might quote an event."""
    frames = traceback.extract_tb(error.__traceback__)
    return {
        "error": type(error).__name__,
        "stack": [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames],
    }
