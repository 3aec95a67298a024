"""Says where in a batch's raw bytes to look. It may over-report, and never under-reports."""

from stream_sds.scanner.prefilter.prefilter import HINT_BITS, HINT_MASK, Prefilter, Suspect

__all__ = ["HINT_BITS", "HINT_MASK", "Prefilter", "Suspect"]
