"""Shieldbreak: a tactical battle game in which every number explains itself."""

import os

# pytmx imports pygame, whose banner would spoil JSON on stdout.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
