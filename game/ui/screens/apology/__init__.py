"""The screen that follows an unexpected error."""
