"""Characters and monsters, made with the mouse."""

import pytest

from game.ui.screens.referee.scene import RefereeScene
from tests.ui.battlefield import ann, rex, scenario


@pytest.fixture
def editor(drive):
    player = drive(
        RefereeScene(scenario(ann(carries=["dagger"]), rex())), size=(1024, 640), speed="instant"
    )
    player.click([axis * player.ui.scale for axis in player.scene.board.centre_of((1, 2))])
    return player


def test_a_character_gets_a_species_two_classes_and_magic_arms(editor):
    choices = {
        "Species": "Elf",
        "And class": "Magic-user",
        "Spell 1.1": "Sleep",
        "Weapon's make": "Magic +2",
        "Weapon": "Mace",
        "Armour": "Mail",
        "Armour's make": "Cursed −1",
        "Make of Dagger": "Silver",
    }
    for control, choice in choices.items():
        editor.choose(control, choice)
    editor.click("Shield")
    editor.choose("Shield's make", "Magic +1")
    unit = editor.scene.draft.unit(1)
    assert (unit.species, unit.class_, unit.spells) == ("elf", "fighter/magic_user", ("sleep",))
    assert (unit.weapon, unit.armour, unit.shield_bonus) == ("mace +2", "mail -1", 1)
    assert unit.carries == ("silver dagger",) and not editor.layout_faults()
    editor.choose("Class", "Monster")
    assert editor.scene.draft.unit(1).class_ == "monster"


def test_a_monster_gets_attacks_and_powers(editor):
    editor.choose("Add an immunity", "Plain weapons")
    editor.click("Fly, feet +")
    editor.choose("Add an attack", "Sting")
    editor.choose("Attack 1 inflicts", "Poison")
    editor.choose("Attack 1 damage", "No damage")
    unit = editor.scene.draft.unit(1)
    assert (unit.immune, unit.fly) == (("plain_weapons",), 5) and not editor.layout_faults()
    assert [(a.id, a.damage, a.inflicts) for a in unit.attacks] == [("sting", "", ("poison",))]
    editor.click("Drop attack 1")
    assert not editor.scene.draft.unit(1).attacks
