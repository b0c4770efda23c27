"""Three or more, on a die that grows with level."""

import pytest

from tests.rules.table import Table


@pytest.mark.parametrize(
    ("levels", "die"),
    [((1, 4), "d6"), ((5, 8), "d8"), ((9, 12), "d10"), ((13, 16), "d12"), ((17, 20), "d20")],
)
def test_the_die_grows_with_level(levels, die):
    for level, roll in zip(levels, (2, 3), strict=True):
        table = Table("A..b", A=f"thief level={level} on=%").do("A", "hide", skill=roll)
        assert table.checks("hide") == [(die, 3, roll == 3)]


def test_only_thieves_hide_and_sneak_by_their_class():
    assert Table("A..b", A="thief")["A"].nature.skills == ("hide", "move_silently")
    assert Table("A..b", A="on=%").refusal("A", "hide") == "hide"
