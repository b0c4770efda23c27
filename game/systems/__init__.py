"""The phases and the turn sequences, as esper Processors."""
