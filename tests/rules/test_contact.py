"""Who is in melee contact with whom."""

import pytest

from tests.rules.table import Table


def touching(table, name="A"):
    return "".join(foe.name for foe in table.view.contacts(table[name]))


def test_adjacent_foes_are_in_contact_diagonally_too():
    assert touching(Table("Ab.d/Ec..")) == "bc"


def test_a_cliff_or_a_walls_corner_parts_them():
    assert not touching(Table("Ab", heights="02"))
    assert not touching(Table("A#/.b"))


def test_the_undetected_are_in_contact_with_nobody():
    table = Table("Ab", b="hidden")
    assert touching(table) == touching(table, "b") == ""


def test_a_horse_is_in_contact_with_nobody_but_its_rider_is():
    table = Table("cAb", b="mount=light_horse", c="light_horse")
    assert touching(table) == "b"
    assert not touching(table, "b's horse")


def test_the_fleeing_and_the_prone_are_still_in_contact():
    assert touching(Table("cAb", b="fleeing", c="prone")) == "bc"


@pytest.mark.parametrize(
    ("spell", "aim"), [("hold_person", "b"), ("web", (2, 0)), ("sleep", (4, 0))]
)
def test_the_helpless_are_not_in_contact_but_can_be_attacked(spell, aim):
    table = Table("CAb......d", C=f"magic_user spells={spell}").do("C", "cast", aim, spell)
    assert not touching(table)
    assert table.refusal("A", "attack", "b") is None
