"""A game in progress, with no window: seats, pace, undo, autosave, replays and batches."""
