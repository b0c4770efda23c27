"""What each kind of spell does."""
