"""Tries a configuration on a sample, and shows what it would do: in a terminal or an editor."""
