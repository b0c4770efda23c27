"""What figures hold, draw and pick up."""
