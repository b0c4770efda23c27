"""Fighting hand to hand."""
