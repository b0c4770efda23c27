"""The options that `normal` weighs, of each kind, with their reasons."""
