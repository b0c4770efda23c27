"""Objectives, and the end of a battle."""
