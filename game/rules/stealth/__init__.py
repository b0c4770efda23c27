"""Hiding, and being undetected."""
