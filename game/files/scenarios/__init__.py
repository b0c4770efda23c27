"""Scenario files: finding, reading, checking and writing them."""
