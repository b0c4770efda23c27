"""Another blow for each foe dropped."""

import pytest

from game.core.events import (
    AttackRolled,
)
from tests.rules.table import CONTENT, Table

RING = "bcdef/g...h/i.A.j/k...l"
FOES = "bcdefghijkl"


def slaughter(words, **keys):
    table = Table(RING, A=f"{words} dex=15", **dict.fromkeys(FOES, "hp=1 dagger"), **keys)
    foes = iter(FOES)
    table.do("A", "attack", next(foes), hit=[15] * 12)
    while table.asked == ("A", "rampage"):
        table.answer("attack", next(foes))
    return len(table.blows) - 1


@pytest.mark.parametrize(
    ("words", "extra"),
    [
        ("level=1", 1),
        ("level=3", 3),
        ("level=8", 8),
        ("level=12", 8),
        ("ogre", 4),
        ("angel", 8),
        ("cleric level=9", 0),
        ("gnoll", 0),
    ],
)
def test_the_cap_is_the_level_or_hit_dice_and_never_over_eight(words, extra):
    assert slaughter(f"{words} halberd") == extra


def test_the_sources_monsters_rampage_and_no_others():
    marked = {kind.id for kind in CONTENT.creatures.values() if "rampage" in kind.traits}
    giants = {"hill_giant", "frost_giant", "fire_giant"}
    assert marked == {"ogre", "demon", "angel", "troll", "vampire", *giants}


def test_it_ends_with_a_blow_that_drops_nobody():
    table = (
        Table("bAc/.d.", A="level=5", b="hp=1")
        .do("A", "attack", "b", hit=15)
        .answer("attack", "c", hit=15)
    )
    assert table.asked[1] == "turn"


def test_there_is_no_step_between_blows():
    assert Table("bA.c", b="hp=1").do("A", "attack", "b", hit=15).asked[1] == "turn"


@pytest.mark.parametrize(
    ("words", "command"),
    [
        ("spear +mace", ("throw", "b")),
        ("+wand:shocking_grasp", ("cast", "b", "wand:shocking_grasp")),
    ],
)
def test_a_missile_or_a_spell_earns_none(words, command):
    table = Table("bAc", A=words, b="hp=1").do("A", *command, hit=15)
    assert table["b"].down
    assert table.asked[1] == "turn"


def test_one_blow_can_earn_this_and_a_bonus_attack():
    table = (
        Table("bAc", b="hp=1")
        .do("A", "attack", "b", hit=20)
        .answer("attack", "c")
        .answer("attack", "c")
    )
    assert {e.forecast.kind for e in table.events(AttackRolled)} == {
        "regular",
        "rampage",
        "bonus-attack",
    }


def test_a_troll_rampages_with_one_roll_and_keeps_its_claws():
    table = Table("bAc", A="troll", b="hp=1").do("A", "attack", "b", hit=15)
    while table.asked[1] != "turn":
        table.answer("attack", "c")
    assert [e.forecast.kind for e in table.events(AttackRolled)] == [
        "regular",
        "rampage",
        "regular",
        "regular",
    ]


def test_left_out_a_kill_earns_nothing():
    assert slaughter("level=5 halberd", off=["rampage"]) == 0
