"""Spells, scrolls, wands, potions and turning, by mouse."""

import itertools

import pytest

from game.core import events as e
from game.core.commands import Command
from tests.rules.table import OWN_SPELLS
from tests.ui.battlefield import MAGE, Player, ann, rex, scenario, unit
from tests.ui.clicks import clicks


@clicks("cast")
def test_magic_missiles_are_shared_out_among_foes():
    foes = rex((8, 2)), unit("Sid", "red", (8, 4))
    player = Player(scenario(ann(**MAGE, spells=["magic_missile", "sleep"]), *foes))
    player.press("Cast", "Magic missile")
    player.tap("Rex")
    player.tap("Sid")
    assert not player.commands
    player.press("Cast now")
    assert (player.commands[0].target, *player.commands[0].others) == (
        player["Rex"].id,
        player["Sid"].id,
    )


def test_an_area_follows_the_mouse_and_may_be_laid_on_empty_ground():
    player = Player(scenario(ann(**MAGE, carries=["scroll:fire_ball"]), rex((12, 2))))
    player.press("Cast")
    player.look((11, 3))
    assert player.sees("to hurt")
    player.tap((7, 5))
    assert player.commands == [Command("cast", square=(7, 5), item="scroll:fire_ball")]


@clicks("drink")
def test_a_phase_stop_reaches_a_potion_and_more_tells_how():
    player = Player(scenario(ann(carries=["healing_potion"], wounds=9), rex((13, 5), move=5)))
    player.click("More")
    assert "magic phase" in player.buttons()["Drink"]
    player.click("Always stop in magic")
    player.key("escape")
    player.press("End turn")
    player.press("End turn")
    assert player.asked == ("Ann", "turn", "magic")
    player.press("Drink")
    assert player["Ann"].health.hp > 21
    assert player.screen.flow.match.habits("blue").stop_phases == ("magic",)
    player.click("phase: magic")
    assert not player.screen.flow.match.habits("blue").stop_phases


def test_a_spell_that_cannot_be_cast_says_why_in_the_list():
    cleric = ann(
        level=4, weapon="mace", spells=["cure_light_wounds", "bless"], **{"class": "cleric"}
    )
    player = Player(scenario(cleric, rex((13, 2))), stop_phases=("magic",))
    player.click("Cast")
    why = next(
        r.disabled for r in player.ui.regions if r.id[2] == "Cure light wounds" and r.disabled
    )
    assert player.sees(why) and not player.layout_faults()


@clicks("turn_undead")
def test_the_undead_are_turned_from_the_bar():
    cleric = ann(level=3, weapon="mace", **{"class": "cleric"})
    bones = {"name": "Rex", "side": "red", "at": [5, 2], "creature": "skeleton"}
    player = Player(scenario(cleric, bones))
    player.press("Turn undead")
    assert player.commands[0].action == "turn_undead" and player.sees("holy symbol")


@clicks("cast")
def test_a_wand_is_chosen_among_the_spells_and_loses_a_charge():
    mage = ann(**MAGE, spells=["sleep"], carries=["wand:web:2"])
    player = Player(scenario(mage, rex((3, 2))))
    player.click("Cast")
    assert player.sees("Range 10'") and not player.layout_faults()
    player.press("Wand of web (2)")
    player.tap("Rex")
    assert player.events(e.Cast)[0].source == "wand"
    assert player["Ann"].carries.items[0].charges == 1


@pytest.mark.parametrize("spell", ["web", "fire_ball"])
def test_an_armed_area_outlines_just_the_squares_that_it_may_be_aimed_at(spell):
    grid = "\n".join(["." * 14, *["..#" + "." * 11] * 3, "." * 14, "." * 14])
    item = f"scroll:{spell}"
    mage = ann(**MAGE, carries=[item])
    player = Player(scenario(mage, rex((12, 5)), grid=grid), stop_phases=("magic",))
    assert not player.marks.ranges
    player.press("Cast")
    (outline,) = player.marks.ranges
    shown = set(player.battle.view().board.grid.squares(outline.mask))
    assert shown == {
        square
        for square in itertools.product(range(14), range(6))
        if not player.battle.decision.refusal(Command("cast", square=square, item=item))
    }
    assert (1, 4) in shown and (3, 2) not in shown and ((1, 5) in shown) == (spell != "web")
    player.key("escape")
    assert not player.marks.ranges


def test_the_sums_of_the_foe_pointed_at_come_first_among_several():
    foes = rex((8, 2)), unit("Sid", "red", (8, 4))
    player = Player(scenario(ann(**MAGE, spells=["darts", "sleep"]), *foes, spell=OWN_SPELLS))
    player.press("Cast", "Darts")
    player.tap("Rex")
    player.look("Sid")
    texts = player.texts()
    title = next(n for n, text in enumerate(texts) if text == "Darts")
    assert next(text for text in texts[title:] if text in ("Rex", "Sid")) == "Sid"
