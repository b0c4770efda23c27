"""d20 and level must reach 17."""

import pytest

from game.core.events import (
    Checked,
)
from tests.rules.table import Table, apart


def need(words, hazard):
    """What b needs against a spell, a wand, breath, a ghoul or a hooked weapon."""
    if hazard == "paralysis":
        table = Table("Ab.c", A="ghoul", b=words).do("A", "attack", "b", hit=20)
    elif hazard == "weapon":
        table = Table("Ab", A="glaive", b=f"{words} mount=light_horse")
        table.do("A", "attack", "b", intent="unhorse", hit=19, save=20)
    else:
        key = {"spell": "fire_ball", "device": "wand:fire_ball", "breath": "breath"}[hazard]
        table = Table(apart(6), A="spells=fire_ball powers=breath +wand:fire_ball", b=words)
        table.do("A", "cast", (6, 0), key)
    return table.events(Checked)[0].need


@pytest.mark.parametrize(
    ("words", "needs"),
    [
        ("fighter", [16, 16, 14, 14, 14]),
        ("cleric", [14, 14, 14, 14, 14]),
        ("magic_user", [14, 14, 16, 16, 16]),
        ("thief", [16, 16, 16, 16, 16]),
        ("orc", [16, 16, 16, 16, 16]),
        ("kobold", [14, 14, 17, 17, 17]),
    ],
)
def test_each_class_has_its_own_strengths(words, needs):
    assert [need(words, h) for h in ("spell", "device", "breath", "paralysis", "weapon")] == needs


@pytest.mark.parametrize(("level", "number"), [(5, 12), (11, 6), (12, 6), (20, 6)])
def test_level_counts_up_to_eleven(level, number):
    assert need(f"level={level}", "spell") == number


@pytest.mark.parametrize(("roll", "passed"), [(15, False), (16, True)])
def test_reaching_the_number_is_enough(roll, passed):
    table = Table(apart(6), A="spells=fire_ball").do("A", "cast", (6, 0), "fire_ball", save=roll)
    assert table.checks("spells") == [("d20", 16, passed)]
