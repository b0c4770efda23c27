"""The fitted evaluation, the measures that it reads, and the script that fits it."""

import numpy as np
import pytest

from game.ai.evaluation import SLOPE, Evaluation, fitted_evaluation
from game.ai.features import CHARGE_NOW, FEATURES, SHOOT, STRIKE, LocalFight, Spot
from game.ai.normal import NormalPlayer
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
    in_the_lane, aside = attacks(table, CHARGE_NOW, "c", "B", (2, 2), (2, 4))
    assert 0 < in_the_lane < aside / 2


def test_one_sides_lead_is_the_others_lag():
    table = Table(field("A.....y", "B.....z"), A="level=5", z="archer")
    fight, (features, _) = measured(table, "A", (0, 0))
    ours, theirs = (fitted_evaluation().lead(features, s)[0] for s in (fight.signs, -fight.signs))
    assert ours == pytest.approx(-theirs, abs=1e-4)
    assert ours > 0


@pytest.fixture(scope="module")
def moves():
    return fit_evaluation.joined(fit_evaluation.play(fitted_evaluation(), s) for s in (20, 23))


def test_the_script_and_the_game_compute_the_same_evaluation(moves):
    net = fitted_evaluation()
    assert len(net.direct) == len(FEATURES)
    for row, chance in list(enumerate(fit_evaluation.chances(net, moves)))[::7]:
        there = moves.signs[row] != 0
        lead = net.lead(moves.features[row, there, :, None].astype("f"), moves.signs[row, there])
        odds = SLOPE * (lead[0] + moves.pending[row] @ net.rates) / there.sum() ** 0.5
        assert chance == pytest.approx(1 / (1 + np.exp(-odds)), abs=1e-4)


def test_the_scripts_gradient_is_the_slope_of_its_loss(moves):
    net = Evaluation(*(each.astype(float) for each in fitted_evaluation()))
    rows, random = np.arange(0, len(moves.luck), 3), np.random.default_rng(0)
    chance, gradient = fit_evaluation.forward(net, moves, rows)
    for name, slope in gradient(chance - 1)._asdict().items():
        nudge = random.normal(0, 1e-6, slope.shape)
        nudged = net._replace(**{name: getattr(net, name) + nudge})
        change = np.log(chance / fit_evaluation.forward(nudged, moves, rows)[0]).mean()
        assert change == pytest.approx((slope * nudge).sum(), rel=0.02), name
