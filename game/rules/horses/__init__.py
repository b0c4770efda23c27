"""Horses and their riders."""
