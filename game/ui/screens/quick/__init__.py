"""Quick battle: a new, fair fight from a seed."""
