"""The `mask` step: hides fields by where they are and what they look like."""

from stream_sds.processors.mask.masker import build_mask

__all__ = ["build_mask"]
