"""Reads a monster's stat line, as a module for another old-school game prints it."""
