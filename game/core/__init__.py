"""The board, the components, dice, and the loop of decisions, commands and events."""
