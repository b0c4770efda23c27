"""Spells that stay on a figure, and the one that ends them."""

import pytest

from game.core.events import Healed
from game.files.problems import BadInput
from game.files.saves.format import decode, encode
from game.files.scenarios.reader import load_scenario
from game.files.scenarios.writer import save_scenario
from tests.rules.table import Table

SEQUENCES = pytest.mark.parametrize("sequence", ["phases", "sides"])


def cast(sketch, spell, *aim, count=1, save=1, **keys):
    """A has cast it."""
    table = Table(sketch, **keys | {"A": f"powers={spell} {keys.get('A', '')}"})
    return table.do("A", "cast", *aim, item=spell.partition(",")[0], count=count, save=save)


def feet(table, name):
    return sum(part.value for part in table.view.move(table[name]))


def states(table, name):
    return [status.id for status in table.view.states(table[name])]


def test_protection_from_evil_betters_ac_and_saves_even_under_a_shield_spell():
    table = cast("A.b", "protection_from_evil,shield", b="powers=slow")
    assert table.odds("b", "attack", "A").ac == 8
    assert table.preview("b", "cast", (0, 0), item="slow").effects[0].note.check.need == 15
    table.next_round().do("A", "cast", item="shield")
    assert [part.value for part in table.odds("b", "attack", "A").ac_parts] == [4, -1]


def test_bane_weakens_the_foes_in_range_who_fail_to_save():
    table = cast("AB.cd" + "." * 9 + "e", "bane", save=[1, 20])
    assert table.became("weakened") == "c"
    odds = table.odds("c", "attack", "B")
    assert (odds.need, odds.damage) == (11, "1d6-1")


@SEQUENCES
def test_enlarge_doubles_damage(sequence):
    table = cast("ABc", "enlarge,enlarge", "B", B="str=16", sequence=sequence)
    assert table.do("B", "attack", "c", hit=15, damage=3).lost("c") == 8
    assert table.next_round().refusal("A", "cast", "B", item="enlarge") == "spells"


def test_enlarge_doubles_a_backstab():
    times = cast("ABc", "enlarge", "B", B="thief hidden").odds("B", "attack", "c").multiplier
    assert (times.value, times.label) == (4, "Backstab and enlarge")


@SEQUENCES
def test_a_decoy_takes_a_hit_before_any_shield_does(sequence):
    table = cast("Ab", "mirror_image", count=2, A="shield hp=1", sequence=sequence)
    assert table.odds("b", "attack", "A").fells(1) == pytest.approx(1 / 3)
    table.do("b", "attack", "A", hit=19, decoy=3, stop="shield-sacrifice")
    assert table.asked[1] != "shield-sacrifice" and table.lost("A") == 0
    table.next_round().do("b", "attack", "A", hit=19, decoy=1, stop="shield-sacrifice")
    assert table.battle.decision.threat.fells(1) == pytest.approx(1)
    assert table.checks("enchantments") == [("d3", 2, True), ("d2", 2, False)]


def test_the_spell_ends_with_its_last_decoy():
    table = cast("Ab", "mirror_image").do("b", "attack", "A", hit=19, decoy=2)
    assert not table["A"].conditions


@SEQUENCES
def test_haste_doubles_each_friends_move_and_attacks(sequence):
    table = cast("ABc", "haste", (1, 0), B="mail", c="parrying", sequence=sequence)
    assert (table.became("hasted"), feet(table, "B")) == ("AB", 50)
    table.do("B", "attack", "c").answer("attack", "c")
    assert table.blows == ["B>c"] * 2 and table.asked[1] != "enchantments"


def test_haste_doubles_every_natural_attack_and_arrow():
    table = cast("A.Bc", "haste", (1, 0), B="ghoul").do("B", "attack", "c")
    while table.asked[1] != "turn":
        table.answer("attack", "c")
    assert len(table.blows) == 2 * len(table["B"].nature.attacks)
    table = (
        cast("AB...c", "haste", (1, 0), B="short_bow").do("B", "shoot", "c").answer("shoot", "c")
    )
    assert table.do("B", "second_shot", "c").answer("shoot", "c").blows == ["B>c"] * 4


def test_a_rider_moves_at_his_hasted_horses_pace():
    before = feet(Table("AB..c", B="mount=light_horse"), "B")
    assert feet(cast("AB..c", "haste", (1, 0), B="mount=light_horse"), "B") == 2 * before


def test_an_area_takes_no_more_than_its_limit():
    table = Table("ABCD.e", A="powers=haste", spell={"haste": {"like": "haste", "targets": 2}})
    assert table.do("A", "cast", (3, 0), item="haste").became("hasted") == "AB"


@SEQUENCES
def test_the_slowed_move_half_as_far_and_attack_every_other_round(sequence):
    table = cast("A.Bc", "slow", (3, 0), c="mail", sequence=sequence)
    assert (table.became("slowed"), feet(table, "c")) == ("c", 10)
    assert table.do("c", "attack", "B").next_round().refusal("c", "attack", "B") == "enchantments"
    assert table.next_round().refusal("c", "attack", "B") is None


def test_haste_and_slow_cancel_out():
    table = cast("A..b", "slow", (3, 0), b="powers=haste").do("b", "cast", (3, 0), item="haste")
    assert feet(table, "b") == 30


@pytest.mark.parametrize(("bow", "lost"), [("short_bow", 0), ("short_bow~+1", 2)])
def test_only_magic_missiles_harm_the_protected(bow, lost):
    table = cast("A...b", "protection_from_missiles", "A", b=f"weapon={bow}")
    assert bool(table.odds("b", "shoot", "A").damage) == bool(lost)
    assert table.do("b", "shoot", "A", hit=15).lost("A") == lost


def test_a_spear_in_the_hand_still_harms_the_protected():
    table = cast("Ab", "protection_from_missiles", "A", b="spear")
    assert table.do("b", "attack", "A", hit=15).lost("A") == 1


def test_fly_carries_even_a_dwarf_sixty_feet_over_deep_water():
    table = cast("AB==========..../...............c", "fly", "B", B="species=dwarf")
    assert table.refusal("B", "move", (14, 0)) == "move"
    assert table.do("B", "move", (13, 0))["B"].at == (13, 0)


def test_fear_and_charm_are_spells_too():
    assert cast("Ab.c", "inflict_fear", "b")["b"].fleeing
    assert cast("A..b.c", "charm_person", "b").became("charmed") == "b"
    ogre = Table("A..b./.....", A="powers=charm_person", b="ogre large")
    assert ogre.refusal("A", "cast", "b", item="charm_person") == "spells"


def test_cure_serious_wounds_heals_4d6_and_4():
    table = Table("AB.c", A="powers=cure_serious_wounds", B="wounds=25")
    table.do("A", "cast", "B", item="cure_serious_wounds", healing=14)
    assert [(each.dice, each.amount) for each in table.events(Healed)] == [("4d6+4", 18)]


@pytest.mark.parametrize(
    ("spell", "aim"),
    [
        ("haste", [(1, 0)]),
        ("bless", []),
        ("shield", []),
        ("invisibility", ["A"]),
        ("mirror_image", []),
        ("hold_person", ["b"]),
        ("charm_person", ["b"]),
        ("inflict_fear", ["b"]),
    ],
)
def test_dispel_magic_ends_every_spell(spell, aim):
    table = cast("Ab....c", spell, *aim, c="powers=dispel_magic")
    assert table["A"].conditions or table["b"].conditions
    table.do("c", "cast", (2, 0), item="dispel_magic")
    assert not (table["A"].conditions or table["b"].conditions)


def test_dispel_magic_leaves_what_no_spell_did():
    table = cast("A..bc.d", "dispel_magic", (3, 0), b="prone fleeing", c="troll")
    assert table["b"].prone and table["b"].fleeing and not table.became("dispelled")


def test_a_players_own_enchantment_is_cast_saved_and_written(tmp_path):
    rows = {"fury": {"effect": "enchant", "on": "caster", "gives": {"to_hit": 2, "ac": -1}}}
    table = Table("Ab", A="powers=fury", spell=rows).do("A", "cast", item="fury")
    assert table.next_round().modifiers("A", "attack", "b") == {"enchantments": 2}
    assert states(table, "A") == ["strengthened"]
    assert decode(encode(table.battle, {}), "save").battle.snapshot() == table.battle.snapshot()
    save_scenario(table.battle.scenario, path := tmp_path / "fury.toml")
    assert load_scenario(path).content.spells["fury"] == table.view.content.spells["fury"]


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ({}, "each need the other"),
        ({"gives": {"luck": 1}}, "unknown key 'luck'"),
        ({"gives": {"decoys": "1d100"}}, "from 1 to 19"),
        ({"gives": {"ac": 1}, "shape": "burst", "length": 10}, 'on = "friends"'),
        ({"gives": {"ac": -1}, "on": "foes"}, "needs a 'range'"),
    ],
)
def test_an_enchantment_that_cannot_work_is_refused(row, complaint):
    with pytest.raises(BadInput, match=complaint):
        Table("Ab", spell={"odd": {"effect": "enchant"} | row})
