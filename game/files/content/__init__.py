"""The data tables, and a player's own creatures and characters."""
