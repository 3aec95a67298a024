"""Translates the rules of other products. What cannot be translated is an error, never a gap."""
