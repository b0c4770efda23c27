"""Parries and shields."""
