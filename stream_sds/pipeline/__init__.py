"""Policies and routes: a batch in, routed records out, and no I/O."""

from stream_sds.pipeline.outcome import Outcome, Output
from stream_sds.pipeline.pipeline import Pipeline
from stream_sds.pipeline.routing import FILTER_HEADER

__all__ = ["FILTER_HEADER", "Outcome", "Output", "Pipeline"]
