"""Panels that several screens show: a figure's card, forecasts, the log and the phase track."""
