"""Planning for several figures at once: where each would stand, and whom each would attack."""
