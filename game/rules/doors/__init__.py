"""Thin walls, doors, and those who wait behind them."""
