"""The allowance and the route."""

import pytest

from tests.rules.table import Table, apart


@pytest.mark.parametrize(
    ("words", "squares"),
    [
        ("", 6),
        ("leather", 6),
        ("mail", 5),
        ("plate", 5),
        ("zombie", 3),
        ("mount=light_horse", 9),
        ("mail mount=light_horse", 8),
        ("knight", 6),
    ],
)
def test_one_moves_up_to_the_allowance_less_five_feet_for_metal_armour(words, squares):
    table = Table(apart(14), A=words)
    assert table.decision("A", "move").squares("move") == [(x, 0) for x in range(1, squares + 1)]


def test_a_move_cannot_be_split():
    assert Table("A.....b").do("A", "move", (1, 0)).refusal("A", "move", (2, 0)) == "action-economy"


def test_one_may_attack_and_then_move():
    assert Table("A.....b", A="sling").do("A", "shoot", "b").do("A", "move", (3, 0))["A"].at == (
        3,
        0,
    )


def test_a_longer_route_is_taken_if_it_provokes_less_and_the_allowance_lasts():
    sketch = "..b../A..../.###./....."
    assert len(Table(sketch).preview("A", "move", (4, 1)).risks) == 1
    preview = Table(sketch, A="move=40").preview("A", "move", (4, 1))
    assert (preview.feet, preview.risks) == (40, ())
