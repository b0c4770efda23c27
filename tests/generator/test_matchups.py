"""An edge follows from who meets whom, and where. The constants are fitted, so none is pinned."""

import numpy as np
import pytest

from game.files.scenarios.reader import scenario_from
from game.generator.attrition import advantages
from game.generator.edge import by_side, edge_in
from game.generator.matchup import matchup
from game.generator.points import fitted, prices, totals

OPEN = "\n".join(["." * 22] * 9)
WALLED = "\n".join([*["." * 4 + "#" * 14 + "." * 4] * 7, *["." * 22] * 2])
SLEEPER = {"creature": "wizard", "level": 1, "spells": ["sleep"]}


def battle(blue, red, grid=OPEN, **more):
    rows = [
        ({"creature": row} if isinstance(row, str) else row)
        | {"side": side, "name": f"{side} {n}", "at": [x, n]}
        for side, x, army in (("blue", 2, blue), ("red", 19, red))
        for n, row in enumerate(army)
    ]
    return scenario_from({"grid": grid, "unit": rows, **more})


def edge(*args, **more):
    return edge_in(battle(*args, **more), {})


def worth(blue, red):
    """Blue's points, which count its magic against these foes, times its edge."""
    return totals(battle(blue, red))["blue"] * edge(blue, red)


def test_like_armies_are_even_and_changing_sides_inverts_an_edge():
    one, other = ["veteran", "archer", "priest"], ["ogre", "wolf", "wolf", "goblin"]
    assert edge(one, one) == 1
    assert edge(one, other) * edge(other, one) == pytest.approx(1, abs=0.01)


def test_sleep_counts_against_a_horde_and_not_against_the_dead():
    blue, dead = [SLEEPER, "veteran", "veteran"], {"creature": "orc", "traits": ["undead"]}
    assert worth(blue, ["orc"] * 6) > 1.2 * worth(blue, [dead] * 6)


def test_a_cleric_counts_against_the_dead():
    blue = [{"creature": "priest", "spells": []}, "veteran"]
    living = {"creature": "skeleton", "traits": ["animal"]}
    assert worth(blue, ["skeleton"] * 7) > 1.1 * worth(blue, [living] * 7)


def test_archers_want_open_ground_and_slow_foes():
    bows, slow = ["archer"] * 4, {"creature": "orc", "move": 10}
    assert edge(bows, ["orc"] * 4, WALLED) < edge(bows, ["orc"] * 4) < edge(bows, [slow] * 4)


def test_lasting_is_easier_in_a_slow_fight():
    def gain(kind):
        aim = [{"side": "blue", "kind": "survive", "rounds": 10}]
        return edge([kind] * 3, [kind] * 3, objective=aim)

    assert gain({"creature": "veteran", "hp": 30}) > gain("veteran")


def test_padding_changes_nothing_and_those_who_can_do_no_harm_are_reckoned():
    scenario = battle(["veteran", "wizard"], ["gargoyle", "light_horse", "giant_octopus"])
    tight, padded = (
        advantages(matchup(scenario, n), by_side(scenario, prices(scenario), n), fitted().attrition)
        for n in (0, 8)
    )
    assert tight.keys() == fitted().advantage.keys() and np.isfinite([*tight.values()]).all()
    assert [*tight.values()] == pytest.approx([*padded.values()])
