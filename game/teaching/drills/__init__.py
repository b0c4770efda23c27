"""Drills: tiny battles made up from ingredients, and questions that the engine answers."""
