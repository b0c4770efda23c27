"""The computer's use of spells that change a figure's numbers."""

import pytest

from tests.ai.asking import advice, deed, plan
from tests.rules.table import Table

FAR = "AB" + "." * 7 + "cd/.E........."


@pytest.mark.parametrize(
    "spell", ["haste", "slow", "bane", "mirror_image", "protection_from_evil", "charm_person"]
)
def test_it_casts_what_helps_before_the_lines_meet(spell):
    assert plan(Table(FAR, A=f"magic_user powers={spell}"), "A", "magic").item == spell


def test_it_enlarges_its_best_fighter():
    table = Table(FAR, A="magic_user powers=enlarge hp=4", E="level=8 plate")
    assert deed(table, "A", "magic") == ("cast", "E")


@pytest.mark.parametrize(("foe", "action"), [("long_bow", "cast"), ("sword", "pass")])
def test_it_guards_against_missiles_only_if_a_foe_has_some(foe, action):
    table = Table(FAR, A="magic_user powers=protection_from_missiles", c=foe)
    assert plan(table, "A", "magic").action == action


@pytest.mark.parametrize(("spell", "aim"), [("haste", [(9, 0)]), ("hold_person", ["B"])])
def test_it_dispels_what_favours_the_foe(spell, aim):
    table = Table(FAR, A="cleric powers=dispel_magic", c=f"dex=18 powers={spell}")
    table.do("c", "cast", *aim, item=spell).until("A", "magic")
    assert advice(table).command.item == "dispel_magic"


def test_it_does_not_dispel_its_own_work():
    table = Table(FAR, A="cleric powers=dispel_magic", B="dex=18 powers=bless")
    assert plan(table.do("B", "cast", item="bless"), "A", "magic").action == "pass"
