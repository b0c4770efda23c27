"""`review`, as text and as JSON."""

import pytest

from game.files.saves.store import save_named
from tests.match.test_review import PLAYERS
from tests.ui.test_review import blundered


def test_a_save_is_reviewed_the_same_each_time(run):
    path = save_named("Duel", blundered(), PLAYERS)
    found = run("review --json", path).json
    assert found["rounds"][0]["round"] == 1
    assert all(
        sum(each["chance"].values()) == pytest.approx(1, abs=1e-5) for each in found["rounds"]
    )
    assert found["luck"]["blue"] == -found["luck"]["red"] and abs(found["luck"]["blue"]) > 1
    (moment,) = found["moments"]
    assert (moment["command"], moment["figure"], moment["rule"]) == (1, "Ann", "melee")
    assert f"Better, {moment['chance_better']:.0%}: Attack: Rex." in run("review", path).out


def test_a_scenario_is_not_a_save(run):
    ran = run("review duel.toml")
    assert ran.code == 2 and "is not a saved game" in ran.err
