"""An immunity stops its element from every source."""

import pytest

from game.core.events import Damaged
from tests.rules.powers import beast, bite, both_sequences
from tests.rules.table import OWN_SPELLS, Table, apart

IMP = {"creature": {"imp": {"immune": ["fire"]}}, "b": "creature=imp"}


def test_oil_neither_harms_nor_burns():
    table = Table(apart(3), A="+oil", **IMP)
    odds = table.odds("A", "throw", "b", item="oil")
    assert (odds.damage, odds.resisted.rule, odds.effects) == ("", "immunity", ())
    table.do("A", "throw", "b", item="oil", hit=19).next_round(3)
    assert (table.lost("b"), table.became("burning")) == (0, "")


def test_a_fire_ball_does_nothing_to_it_and_burns_its_neighbour():
    table = Table("A.......bc", A="magic_user level=5 spells=fire_ball", **IMP)
    effects = table.preview("A", "cast", (9, 0), item="fire_ball").effects
    assert [bool(effect.damage) for effect in effects] == [False, True]
    table.do("A", "cast", (9, 0), item="fire_ball", damage=12)
    assert (table.lost("b"), table.lost("c")) == (0, 12)
    assert table.events(Damaged)[0].resisted.rule == "immunity"


def test_other_damage_gets_through():
    assert Table(apart(3), A="+acid", **IMP).do("A", "throw", "b", item="acid", hit=19).lost("b")


def test_left_out_fire_burns_it():
    table = Table(apart(3), A="+oil", off=["immunity"], **IMP)
    assert table.do("A", "throw", "b", item="oil", hit=19).lost("b") == 1


ARMS = {
    "moon": {"like": "sword", "silver": True},
    "rune": {"like": "sword", "bonus": 1},
    "cursed": {"like": "sword", "bonus": -1},
}
WARDS = {
    "wight": {"immune": ["plain_weapons"]},
    "wraith": {"immune": ["plain_weapons"], "resists": ["silver_weapons"]},
    "spectre": {"immune": ["plain_weapons", "silver_weapons"]},
    "bones": {"immune": ["piercing"], "resists": ["slashing", "cold"]},
}
SHADES = {f"a_{name}": row for name, row in WARDS.items()}


def facing(shade, A="", sketch="Ab", b="", **keys):
    return Table(sketch, A=A, b=f"creature=a_{shade} {b}", creature=SHADES, weapon=ARMS, **keys)


@both_sequences
@pytest.mark.parametrize(
    ("shade", "losses"),
    [("wight", [0, 5, 5, 5]), ("wraith", [0, 2, 5, 5]), ("spectre", [0, 0, 5, 5])],
)
def test_silver_and_magic_do_what_steel_cannot(shade, losses, sequence):
    for weapon, loss in zip(("sword", *ARMS), losses, strict=True):
        table = facing(shade, f"weapon={weapon}", sequence=sequence)
        assert table.odds("A", "attack", "b").dealt(5) == loss
        assert table.do("A", "attack", "b", hit=17, damage=5).lost("b") == loss


@pytest.mark.parametrize(
    ("shade", "weapon", "said"),
    [
        ("wight", "sword", "Plain steel does nothing to it: it takes silver or magic"),
        ("spectre", "moon", "Silver does nothing to it: it takes magic"),
        ("spectre", "none", "Such a blow does nothing to it: it takes magic"),
        ("wraith", "moon", "It takes half damage from silver weapons"),
    ],
)
def test_the_forecast_says_what_would_do_better(shade, weapon, said):
    assert facing(shade, f"weapon={weapon}").odds("A", "attack", "b").resisted.label == said


def test_fire_and_a_spells_dart_harm_what_steel_cannot():
    table = facing("spectre", "+oil magic_user spells=darts", apart(3), spell=OWN_SPELLS)
    assert table.odds("A", "throw", "b", item="oil").damage
    assert table.do("A", "cast", "b", item="darts", hit=19).lost("b")


def test_a_lance_from_a_charging_horse_does_nothing_either():
    table = facing("wight", "lance mount=heavy_warhorse", apart(4))
    assert not table.odds("A", "charge", "b").damage


def test_no_shield_is_asked_for_against_a_blow_that_can_do_nothing():
    table = facing("wight", b="shield").do("A", "attack", "b", hit=17, stop="shield-sacrifice")
    assert table.asked[1] != "shield-sacrifice"


def test_a_bite_that_cannot_wound_brings_no_poison():
    table = beast(bite("poison"), b="immune=plain_weapons")
    assert not table.odds("A", "attack", "b").effects
    assert not table.do("A", "attack", "b", hit=19).checks("poison")


def test_kinds_of_weapon_and_cold():
    frost = {"frost": {"like": "burning_hands", "element": "cold", "dice": "8"}}
    assert not facing("bones", "pike").odds("A", "attack", "b").damage
    assert not facing("bones", "mace").odds("A", "attack", "b").resisted
    table = facing("bones", "level=0 powers=frost", spell=frost)
    assert table.do("A", "cast", (1, 0), item="frost", save=1).lost("b") == 4


def test_a_spells_effect_can_be_named():
    table = Table(
        "A...bc", A="cleric level=5 spells=hold_person powers=sleep", b="immune=sleep,hold"
    )
    assert table.refusal("A", "cast", "b", item="hold_person") == "spells"
    assert table.do("A", "cast", (5, 0), item="sleep", count=8).became("asleep") == "c"
