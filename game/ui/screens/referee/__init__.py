"""The referee's table: set a position up, and see what the rules make of it."""
