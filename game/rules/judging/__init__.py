"""What a judge may do to a battle."""
