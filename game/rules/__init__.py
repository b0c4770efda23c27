"""The rules, in modules named as the rulebook names them, and what they share. See `book`."""
