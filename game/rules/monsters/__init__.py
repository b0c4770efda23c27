"""Monsters' powers."""
