"""Computer players, which answer the same decisions as people."""
