"""An archer who stands still."""

import pytest

from tests.rules.table import Table


def test_he_shoots_again_at_anyone_instead_of_moving():
    table = Table("A...b.c", A="long_bow").do("A", "shoot", "b").do("A", "second_shot", "c")
    assert (table.blows, table.blow.kind) == (["A>b", "A>c"], "second-shot")
    assert table.refusal("A", "move", (1, 0)) == "action-economy"


def test_one_who_has_moved_does_not():
    table = Table("A...b", A="long_bow").do("A", "shoot", "b").do("A", "move", (1, 0))
    assert table.refusal("A", "second_shot", "b") == "action-economy"


def test_there_must_have_been_a_first_shot_in_the_missile_phase():
    assert Table("A...b", A="long_bow").refusal("A", "second_shot", "b") == "second-shot"
    table = Table("A...b", A="long_bow hidden").do("A", "shoot", "b", phase="surprise")
    assert table.refusal("A", "second_shot", "b") == "second-shot"


@pytest.mark.parametrize(
    ("weapon", "phase"), [("sling", "missile"), ("light_crossbow", "surprise")]
)
def test_never_with_a_sling_or_crossbow(weapon, phase):
    table = Table("A...b", A=weapon).do("A", "shoot", "b", phase=phase)
    assert table.refusal("A", "second_shot", "b") == "second-shot"


def test_a_foe_who_closes_first_prevents_it():
    table = Table(".A...b", A="long_bow", b="dex=15").do("A", "shoot", "b").do("b", "move", (2, 0))
    assert table.refusal("A", "second_shot", "b") == "missiles-in-melee"


def test_left_out_there_is_one_shot():
    table = Table("A...b", A="long_bow", off=["second-shot"]).do("A", "shoot", "b")
    assert table.refusal("A", "second_shot", "b") == "second-shot"


@pytest.mark.parametrize("sequence", ["phases", "sides"])
def test_a_quick_dismount_keeps_the_move_but_not_the_second_shot(sequence):
    table = Table(".A.....b", A="short_bow mount=light_horse", sequence=sequence)
    table.do("A", "shoot", "b").do("A", "dismount", (0, 0), intent="quick", check=1)
    assert table.refusal("A", "second_shot", "b") == "second-shot"
    assert table.refusal("A", "move", (2, 0)) is None
