"""Scenarios, Tiled maps, data tables, saves and settings."""
