"""Twice the move."""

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
