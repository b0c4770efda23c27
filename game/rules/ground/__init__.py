"""Squares, terrain, slopes, sight and contact."""
