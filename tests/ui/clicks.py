"""Keeps count of the actions that some test gives by mouse."""

import functools
from unittest import mock

from game.ui.screens.battle.flow import Flow

CLAIMED = set()


def clicks(*actions):
    """The test fails unless a mouse button gives each of these actions, and the battle takes it."""
    CLAIMED.update(actions)

    def decorate(test):
        @functools.wraps(test)
        def watched(**arguments):
            given, play = set(), Flow.play

            def spy(flow, ui, command, then=None):
                length = len(flow.battle.history)
                play(flow, ui, command, then)
                if ui.input and ui.input.kind in ("down", "up"):
                    given.update(entry.command.action for entry in flow.battle.history[length:])

            with mock.patch.object(Flow, "play", spy):
                test(**arguments)
            assert given >= set(actions)

        return watched

    return decorate
