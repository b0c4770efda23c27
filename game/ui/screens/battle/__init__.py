"""The battle screen: it shows a `Match`, and turns the mouse and keys into commands."""
