"""Saved games, and their formats."""
