"""The second window, which shows only what one side may know."""

import pygame
from pygame import Event

from game.core import corrections as k
from game.core.commands import correct
from tests.ui.battlefield import Player, ann, rex, scenario, unit

DOOR = (10, 2, "west")


def opened(*others, side="Show what Blue knows", **settings):
    dice = {"hit": [17], "damage": [3]}
    room = {"thin_walls": [[10, 0, "west", 6]], "doors": [[*DOOR, "shut"]]}
    rules = {"on": ["judge"]}
    setup = scenario(ann(), rex(), *others, rules=rules, phase="melee", dice=dice, **room)
    player = Player(setup, **settings)
    player.key("f10", "w")
    player.click(side)
    return player


def pixels(player):
    player.wait(1.5, dt=0.5)
    return pygame.image.tobytes(player.app.second_window.window.get_surface(), "RGB")


def shown(player):
    player.step()
    return " ".join(each.text for each in player.app.second_window.ui.drawn)


def film(hider, later, waiter, corrections, side="Show what Blue knows"):
    """The window at the opening, after a blow, and after the judge has been at the hidden."""
    foes = hider | {"hidden": True}, later, waiter | {"waiting": True}
    player = opened(*(unit(side="red", **foe) for foe in foes), side=side)
    pictures = [pixels(player)]
    player.screen.hand.open()
    player.screen.play(next(player.battle.decision.options("attack")))
    pictures.append(pixels(player))
    player.screen.play(correct(*corrections))
    pictures.append(pixels(player))
    player.close()
    return pictures


def test_two_battles_that_differ_only_in_what_is_hidden_draw_the_same_pixels():
    one = (
        {"name": "Lurk", "at": (9, 4)},
        {"name": "Late", "at": (12, 0), "arrives": 2},
        {"name": "Guard", "at": (11, 1)},
        [k.MoveFigure(5, (13, 3)), k.MoveFigure(3, (3, 3)), k.SetCondition(3, "blessed")],
    )
    other = (
        {"name": "Snake", "at": (0, 0), "creature": "cobra"},
        {"name": "Ogre", "at": (5, 3), "arrives": 5, "creature": "ogre"},
        {"name": "Troll", "at": (12, 4), "creature": "troll"},
        [k.SetHealth(5, 2), k.SetHealth(3, 1), k.RemoveFigure(4), k.RemoveFigure(5)],
    )
    first = film(*one)
    assert first == film(*other)
    assert first[0] != first[1] == first[2]
    assert film(*one, side="Show what Red knows")[0] != first[0]


def test_a_foe_who_waits_in_its_room_is_shown_once_it_is_seen():
    player = opened(unit("Guard", "red", (12, 2), waiting=True))
    view = player.app.second.view
    assert not view.figure(3)
    player.screen.play(correct(k.SetDoor(DOOR, "open")))
    player.step()
    assert view.figure(3)


def test_it_shows_the_phase_and_the_last_roll_and_follows_an_undo():
    player = opened()
    assert "Round 1 Melee phase Ann to act" in shown(player)
    player.tap("Rex")
    assert "17" in shown(player) and "Hit for 3 damage" in shown(player)
    player.press("Undo")
    assert "Hit for" not in shown(player)


def test_it_needs_no_curtain_and_closing_it_leaves_the_game_open():
    player = opened(unit("Lurk", "red", (9, 4), hidden=True), curtain=True)
    player.press("End turn")
    assert player.asked[0] == "Rex" and not player.screen.flow.curtain
    assert "to act" not in shown(player)
    window = player.app.second_window.window
    player.step(Event(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0, window=window))
    assert player.asked[0] == "Rex"
    player.step(Event(pygame.WINDOWCLOSE, window=window))
    assert player.app.running and not player.app.second
