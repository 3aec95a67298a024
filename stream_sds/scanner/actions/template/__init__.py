"""Replacement templates such as `{g1}{md5(g2)}`. They are parsed, and never run as code."""
