"""Animates a battle's events. `Playback` runs, for each, the animation that `director` names."""
