"""Two people at one mouse: when the curtain falls, and what each has missed."""

from game.core.commands import PASS
from game.core.events import AttackRolled, Moved
from game.files.settings import Settings
from tests.match.matches import ann, begin, play, rex

DICE = {"hit": [2] * 9}


def hidden(side, name, at, **more):
    return rex(at, side=side, name=name, hidden=True, **{"class": "thief"} | more)


def asked(match):
    """Who is asked, whether behind a curtain, and in whose view."""
    curtain = match.needs_curtain
    match.hand_over()
    return match.decision.figure.name, match.decision.kind, curtain, match.seats.viewer


def strike(match):
    play(match, next(match.decision.options("attack")))


def test_a_side_with_secrets_parries_in_the_common_view_with_no_curtain():
    match = begin(
        ann(), ann((2, 3), name="Bea", dex=15), rex(), hidden("red", "Pip", (19, 5)), dice=DICE
    )
    match.use_settings(Settings(parry="ask"))
    assert asked(match) == ("Ann", "turn", False, "blue")
    strike(match)
    assert asked(match) == ("Rex", "parry", False, "")
    play(match, PASS)
    assert asked(match) == ("Bea", "turn", False, "blue")
    play(match, PASS)
    assert asked(match) == ("Rex", "turn", True, "red")


def test_a_hidden_figures_own_question_is_asked_behind_the_curtain():
    units = hidden("blue", "Pip", (1, 2)), rex((19, 2))
    match = begin(*units, rules={"sequence": "sides"}, dice={"initiative": [6, 1]})
    assert asked(match) == ("Pip", "initiative", True, "blue")


def test_after_a_reaction_in_the_open_the_curtain_falls_again_for_the_secrets():
    units = ann(), ann((2, 3), name="Bea", dex=15), hidden("blue", "Pip", (19, 5)), rex()
    match = begin(*units, dice=DICE)
    match.use_settings(Settings(parry="ask"))
    assert asked(match) == ("Ann", "turn", True, "blue")
    strike(match)
    assert asked(match) == ("Rex", "parry", False, "red")
    play(match, PASS)
    assert asked(match) == ("Bea", "turn", True, "blue")


def test_whoever_looked_away_is_told_what_he_may_know_until_he_next_chooses():
    units = ann(), hidden("blue", "Pip", (15, 5), dex=17), rex()
    match = begin(*units, dice=DICE | {"skill": [1] * 9})
    match.use_settings(Settings(keep_attacking=False))
    told = []
    while match.battle.view().round < 3:
        asked(match)
        decision = match.decision
        if decision.side == "red":
            told.append(match.seats.missed("red"))
        sneak = next(decision.options("sneak"), PASS) if decision.figure.undetected else PASS
        play(match, next(decision.options("attack"), sneak))
    assert any(isinstance(event, Moved) for event in match.battle.events)
    missed = [event for events in told for event in events]
    assert not any(event.secret for event in missed)
    assert [event.actor for event in missed if isinstance(event, AttackRolled)] == [1, 1]
