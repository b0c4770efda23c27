"""The drills: the map of what is known, the questions, and the test."""
