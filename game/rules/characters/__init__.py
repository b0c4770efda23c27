"""What a character is, besides a class and a level."""
