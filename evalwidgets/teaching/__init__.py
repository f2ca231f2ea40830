"""Lessons composed from the widgets."""
