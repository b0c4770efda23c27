"""What figures cost, and fair battles made from a seed."""
