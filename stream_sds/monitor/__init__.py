"""Findings and alerts, on Faust."""
