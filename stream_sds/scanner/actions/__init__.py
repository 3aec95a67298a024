"""What happens to a match. Each action is written once, for every step that hides data."""

from stream_sds.scanner.actions.base import Action, Effect, Surroundings
from stream_sds.scanner.actions.build import build_action

__all__ = ["Action", "Effect", "Surroundings", "build_action"]
