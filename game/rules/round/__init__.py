"""The two sequences of a round, and who acts when."""
