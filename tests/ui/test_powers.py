"""Monsters' powers, seen and used with the mouse."""

import pytest

from game.core.states import state_of
from game.match.orders.order import BrokenOff
from game.match.orders.play_for_me import PlayForMe
from game.ui.art import has_icon
from game.ui.board.pieces import piece_of
from tests.ui.battlefield import Player, ann, rex, scenario
from tests.ui.clicks import clicks

ROY = rex((9, 5)) | {"name": "Roy"}
HITS = {"hit": [19], "save": [1], "damage": [1]}


def beast(*inflicts, **keys):
    bite = {"id": "bite", "damage": "1d4", "inflicts": list(inflicts)}
    return ann(**{"creature": "wolf", "attacks": [bite], "hp": 20} | keys)


def fight(*units, phase="melee", **keys):
    return Player(scenario(*units, ROY, dice=HITS, phase=phase, **keys), parry="never")


def badges(player, name):
    return [badge.icon for badge in piece_of(player[name], player.battle.view()).badges]


@pytest.mark.parametrize(
    ("power", "foretold", "badge"),
    [
        ("poison", "Poisoned by a hit", "poison"),
        ("drain", "Drained by a hit", "drained"),
        ("petrify", "Petrified by a hit", "petrified"),
        ("grab 1d4", "Grabbed by a hit", "grabbed"),
        ("fear", "Frightened by a hit", "fear"),
        ("charm", "Charmed by a hit", "charmed"),
    ],
)
def test_a_power_is_foretold_before_the_click_and_badged_after(power, foretold, badge):
    player = fight(beast(power), rex(level=3, weapon="none", dex=3))
    player.look("Rex")
    assert player.sees(foretold) and not player.layout_faults()
    player.tap("Rex")
    assert badges(player, "Rex") == [badge] and has_icon(badge)


def test_inborn_powers_have_badges_of_their_own():
    player = fight(beast(fly=30, swim=30, climb=30, immune=["cold"], resists=["fire"]), rex())
    shown = badges(player, "Ann")
    assert len(set(shown)) == 5 and all(map(has_icon, shown))
    assert all(state_of(name).tone == "power" for name in shown)


def test_the_forecast_says_that_steel_is_no_use():
    player = fight(ann(), rex(immune=["plain_weapons"], weapon="none", dex=3))
    player.look("Rex")
    assert player.sees("Plain steel does nothing to it")
    assert player.marks.tags[player["Rex"].id].futile


def test_an_alternative_attack_is_a_click_away():
    attacks = [{"id": "claw"}, {"id": "sting", "inflicts": ["poison"], "routine": 2}]
    player = fight(beast(attacks=attacks), rex(weapon="none", dex=3))
    player.press("Attack", "Attack with sting")
    player.tap("Rex")
    assert player["Rex"].down


@clicks("break_free")
def test_the_grabbed_are_offered_breaking_free():
    player = fight(beast("grab"), rex(weapon="none", dex=3, str=20))
    player.tap("Rex")
    while player.asked != ("Rex", "turn", "movement"):
        player.key("space")
        player.settle()
    player.press("Break free")
    assert not badges(player, "Rex")


def test_a_power_round_its_user_is_aimed_at_the_user():
    howl = {"effect": "afflict", "inflicts": ["fear"], "shape": "burst", "length": 15}
    player = fight(beast(powers=["howl"]), rex((3, 2)), phase="magic", spell={"howl": howl})
    player.press("Cast")
    player.tap("Ann")
    assert player["Rex"].fleeing


def test_the_computer_breaks_off_on_the_screen_and_the_player_is_told_why():
    setup = scenario(ann(immune=["plain_weapons"], dex=3), rex((9, 2)), phase="movement")
    player = Player(setup, {"red": "normal"})
    player.until(lambda: player.sees("nothing that could hurt the foe"))
    assert player.battle.result.winner == "blue"


def test_playing_a_round_for_the_player_never_concedes_for_him():
    player = Player(scenario(ann(), rex((5, 2), immune=["plain_weapons"]), phase="movement"))
    view = player.battle.view("blue")
    order = PlayForMe.begin(view, [player["Ann"]], "round")
    with pytest.raises(BrokenOff):
        order.answer(player.battle.decision, view)
