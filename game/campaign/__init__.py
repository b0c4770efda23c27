"""A campaign with no window: frozen state, and functions from a state and a choice to the next."""
