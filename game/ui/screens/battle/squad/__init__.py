"""Several figures at once: selecting them, and showing and giving the order that a click means."""
