"""Twice the move."""

import pytest

from tests.rules.table import Table, apart


def test_a_run_goes_twice_as_far_and_uses_the_attack():
    table = Table(apart(16), b="dex=3")
    assert table.refusal("A", "run", (13, 0)) == "run"
    assert table.do("A", "run", (12, 0)).do("b", "charge", "A").blows == ["b>A"]
    assert table.asked != ("A", "meet-charge")


def test_one_who_has_attacked_cannot_run():
    assert (
        Table("A....b", A="sling").do("A", "shoot", "b").refusal("A", "run", (1, 0))
        == "action-economy"
    )


def test_running_from_contact_provokes():
    assert Table("..Ab").do("A", "run", (0, 0)).asked == ("b", "free-attack")


def test_left_out_nobody_runs():
    assert Table("A....b", off=["run"]).refusal("A", "run", (1, 0)) == "run"


@pytest.mark.parametrize("sequence", ["phases", "sides"])
def test_a_runner_makes_no_free_attack_until_the_next_round(sequence):
    table = Table("A....b....", sequence=sequence).do("A", "run", (4, 0))
    assert not table.preview("b", "move", (7, 0)).risks
    assert table.do("b", "move", (7, 0)).asked != ("A", "free-attack")
    table.next_round().do("A", "move", (6, 0)).do("b", "move", (9, 0))
    assert table.asked == ("A", "free-attack")


@pytest.mark.parametrize("sequence", ["phases", "sides"])
@pytest.mark.parametrize("deed", [("run", (8, 0)), ("withdraw", (5, 0)), ("charge", "A")])
def test_after_an_extra_attack_there_is_no_running_charging_or_withdrawing(deed, sequence):
    for answer, refusal in ((("attack", "A"), "run"), (("pass",), None)):
        table = Table("...Ab....", sequence=sequence).do("A", "move", (0, 0)).answer(*answer)
        assert table.refusal("b", *deed) == refusal


def test_a_runner_and_one_who_has_struck_a_leaver_still_threaten_next_rounds_charge():
    ran = Table("A" + "." * 10 + "b").do("A", "run", (2, 0))
    struck = Table("...Ab....").do("A", "move", (0, 0)).answer("attack", "A")
    assert ran.view.threat(ran["A"]).charge and struck.view.threat(struck["b"]).charge
