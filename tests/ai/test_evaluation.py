"""The fitted evaluation, the measures that it reads, and the script that fits it."""

from itertools import permutations

import numpy as np
import pytest

from game.ai.evaluation import PENDING, SLOPE, Evaluation, fitted_evaluation
from game.ai.features import CHARGE_NOW, FEATURES, SHOOT, STRIKE, LocalFight, Spot
from game.ai.geometry import Geometry
from game.ai.normal import NormalPlayer
from game.core.figure import squares_between
from game.rules.movement.straight_charge import clear_ends
from tests.ai.asking import field
from tests.rules.table import Table
from tools import fit_evaluation

ON = {"on": ["straight-charge", "closed-ranks"]}


def measured(table, name, *squares):
    """The fight as that figure sees it, and its measures with the figure in each square."""
    table.until("A", "movement")
    figure = table[name]
    fight = LocalFight(NormalPlayer(0).context(table.battle.view(figure.side)), figure)
    return fight, fight.measure([Spot(square, True) for square in squares])


def attacks(table, way, attacker, target, *squares):
    fight, (_, found) = measured(table, "A", *squares)
    attacker, target = (fight.figures.index(table[name]) for name in (attacker, target))
    return found[way, attacker, target].tolist()


def test_a_blow_needs_reach_or_a_lunge_and_no_wall():
    table = Table(field("A...b", "..###", "....."))
    beside, lunging, far, walled = attacks(table, STRIKE, "b", "A", (3, 0), (2, 0), (1, 0), (4, 2))
    assert beside == lunging > 0 == far == walled


def test_contact_silences_an_archer():
    free, pinned = attacks(Table("B.A....c", c="archer"), SHOOT, "c", "B", (2, 0), (6, 0))
    assert free > 0 == pinned


def test_standing_in_a_lane_screens_a_friend():
    table = Table(field("", "", "B.A.....c", "", ""), **ON)
    in_the_lane, aside = attacks(table, CHARGE_NOW, "c", "B", (6, 2), (2, 4))
    assert in_the_lane == 0 < aside


def test_a_flier_charges_over_water_but_not_through_a_wall():
    table = Table(field("A..=....b", "###=####.", "...=###.."), b="wolf fly=60", **ON)
    in_sight, walled = attacks(table, CHARGE_NOW, "b", "A", (0, 0), (0, 2))
    assert in_sight > 0 == walled


def test_a_walker_must_go_round_to_a_flier_who_need_not():
    table = Table(field("A=b", ".=.", ".=.", "..."), b="wolf fly=60")
    fight, _ = measured(table, "A", (0, 0))
    walk = Geometry(fight.context, fight.figures, fight.me, [(0, 0)]).walk[:, :, 0]
    assert (walk[0, 1], walk[1, 0]) == (6, 2)


@pytest.mark.parametrize("seed", range(6))
def test_it_sees_no_fewer_lanes_than_the_rules_allow_and_few_more(seed):
    random = np.random.default_rng(seed)
    marks = random.permutation([*"ABCDwxyz", *"#,,," * 2, *"." * 83])
    table = Table("/".join(map("".join, marks.reshape(9, 11))), **ON)
    fight, _ = measured(table, "A", table["A"].at)
    lanes = Geometry(fight.context, fight.figures, fight.me, [table["A"].at]).lanes[:, :, 0]
    pairs = [
        (bool(clear_ends(table.battle.world, one, other)), bool(lanes[row, column]))
        for (row, one), (column, other) in permutations(enumerate(fight.figures), 2)
        if one.side != other.side and fight.figure is not one and squares_between(one, other) > 2
    ]
    assert (True, False) not in pairs
    assert pairs.count((False, True)) <= len(pairs) / 4


def test_one_sides_lead_is_the_others_lag():
    table = Table(field("A.....y", "B.....z"), A="level=5", z="archer")
    fight, (features, _) = measured(table, "A", (0, 0))
    ours, theirs = (fitted_evaluation().lead(features, s)[0] for s in (fight.signs, -fight.signs))
    assert ours == pytest.approx(-theirs, abs=1e-4)
    assert ours > 0


@pytest.fixture(scope="module")
def batch():
    """Three moves of one fight, with blue's figures first."""
    table = Table(field("A.....y", "B..x..z", "C"), A="level=5", z="archer", B="pikeman", **ON)
    fight, (features, _) = measured(table, "A", (0, 0), (2, 1), (4, 0))
    rows = features[:, np.argsort(-fight.signs)].T.reshape(-1, len(FEATURES))
    pending = np.random.default_rng(0).random((3, len(PENDING))) / 5
    return fit_evaluation.Batch(rows, np.full((3, 2), 3), pending, np.ones(3))


def test_the_script_and_the_game_compute_the_same_evaluation(batch):
    net, signs = fitted_evaluation(), np.array([1, 1, 1, -1, -1, -1], "f")
    leads = net.lead(batch.features.reshape(3, 6, -1).T, signs) + batch.pending @ net.rates
    chances = 1 / (1 + np.exp(-SLOPE * leads / 6**0.5))
    assert fit_evaluation.forward(net, batch)[0] == pytest.approx(chances, abs=1e-4)


def test_the_scripts_gradient_is_the_slope_of_its_loss(batch):
    random = np.random.default_rng(0)
    net = Evaluation(*(w + random.normal(0, 0.05, w.shape) for w in fit_evaluation.untrained()))
    chance, gradient = fit_evaluation.forward(net, batch)
    for name, slope in gradient(chance - batch.aims)._asdict().items():
        nudge = random.normal(0, 1e-6, slope.shape)
        nudged = net._replace(**{name: getattr(net, name) + nudge})
        change = np.log(chance / fit_evaluation.forward(nudged, batch)[0]).mean()
        assert change == pytest.approx((slope * nudge).sum(), rel=0.02), name
