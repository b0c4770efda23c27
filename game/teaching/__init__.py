"""Lessons, the rulebook, and events put into words."""
