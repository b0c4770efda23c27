"""The whole move, or a gamble to keep it."""

import pytest

from tests.rules.table import Table

DEEDS = [("prone", ("stand",)), ("", ("mount", "C")), ("mount=light_horse", ("dismount", (0, 1)))]


def field(words):
    return Table("AC....b/.......", A=words, C="light_horse")


def posture(table):
    return bool(table["A"].prone), bool(table["A"].mount)


@pytest.mark.parametrize(("words", "deed"), DEEDS)
def test_it_takes_the_whole_move_but_not_the_attack(words, deed):
    table = field(words)
    before = posture(table)
    assert posture(table.do("A", *deed)) != before
    assert table.refusal("A", "move", (3, 1)) == "action-economy"
    assert table.refusal("A", "parry") is None


@pytest.mark.parametrize(("words", "deed"), DEEDS)
@pytest.mark.parametrize("nimble", ["fighter str=14 dex=11", "thief dex=14 str=11"])
def test_a_fighters_strength_or_a_thiefs_dex_may_keep_the_move(nimble, words, deed):
    table = field(f"{nimble} {words}")
    before = posture(table)
    assert posture(table.do("A", *deed, intent="quick", check=14)) != before
    assert table.do("A", "move", (5, 1))["A"].at == (5, 1)


@pytest.mark.parametrize(("words", "deed"), DEEDS)
def test_a_failure_leaves_him_as_he_was_with_no_action_until_the_next_movement_phase(words, deed):
    table = field(words)
    before = posture(table)
    table.do("A", *deed, intent="quick", check=11).do("b", "move", (1, 1)).next_round()
    assert posture(table) == before
    table.do("b", "attack", "A", stop="parry")
    assert (table.blows, table.asked, table.view.phase) == (["b>A"], ("A", "turn"), "movement")


@pytest.mark.parametrize("words", ["cleric", "magic_user", "orc"])
def test_nobody_else_may_try_to_be_quick(words):
    assert field(f"prone {words}").refusal("A", "stand", intent="quick") == "stand-and-mount"


def test_there_is_one_quick_try_a_round():
    table = field("prone").do("A", "stand", intent="quick", check=1)
    assert table.refusal("A", "mount", "C", intent="quick") == "stand-and-mount"
    assert table.do("A", "mount", "C")["A"].mount


def test_one_mounts_only_an_adjacent_riderless_horse_and_not_from_the_ground():
    table = Table("CA.D.b", C="mount=light_horse", D="light_horse")
    assert (
        table.refusal("A", "mount", "D")
        == table.refusal("A", "mount", "C's horse")
        == "stand-and-mount"
    )
    assert field("prone").refusal("A", "mount", "C") == "prone"
    assert field("troll").refusal("A", "mount", "C") == "stand-and-mount"


def test_one_dismounts_only_to_a_free_adjacent_square():
    table = field("mount=light_horse")
    assert (
        table.refusal("A", "dismount", (1, 0))
        == table.refusal("A", "dismount", (2, 1))
        == "stand-and-mount"
    )


@pytest.mark.parametrize("sequence", ["phases", "sides"])
@pytest.mark.parametrize("intent", ["", "quick"])
@pytest.mark.parametrize(
    ("sketch", "words", "command"),
    [("bAC", "", ("mount", "C")), ("bA./C..", "mount=light_horse", ("dismount", (2, 0)))],
)
def test_either_provokes_before_the_step_if_it_ends_a_contact(
    sketch, words, command, intent, sequence
):
    table = Table(sketch, A=words, C="light_horse", sequence=sequence)
    (risk,) = table.preview("A", *command, intent=intent).risks
    table.do("A", *command, intent=intent, check=1)
    assert (table.asked, table["A"].at) == (("b", "free-attack"), (1, 0))
    table.answer("attack", "A")
    assert (table["A"].at, bool(table["A"].mount)) == ((2, 0), not words)
    assert table.blow.need == risk.forecast.need


def test_neither_provokes_if_the_contact_holds():
    assert not Table("bA/.C", C="light_horse").preview("A", "mount", "C").risks
    table = Table("bA/..", A="mount=light_horse").do("A", "dismount", (1, 1))
    assert table.asked == ("b", "turn")


@pytest.mark.parametrize("attacked", [False, True])
def test_under_side_initiative_a_failure_costs_one_attack(attacked):
    table = Table("Ab", A="prone", sequence="sides")
    if attacked:
        table.do("A", "attack", "b")
    table.do("A", "stand", intent="quick", check=20)
    assert table.asked[0] == "b"
    table.next_round().until("A", "action")
    assert table.refusal("A", "attack", "b") == ("action-economy" if attacked else None)
    assert table.refusal("A", "stand") is None


def test_one_felled_as_he_mounts_stays_where_he_was():
    table = Table("bAC./...D", A="hp=1", C="light_horse").do("A", "mount", "C")
    table.answer("attack", "A", hit=15)
    assert (table["A"].at, table["A"].mount) == ((1, 0), None)


def test_nobody_mounts_a_horse_that_was_felled_meanwhile():
    table = Table("bA./..C", b="halberd", C="light_horse hp=1").do("A", "mount", "C")
    table.answer("attack", "A", hit=18).answer("attack", "C", hit=17)
    assert table["C"].down and (table["A"].at, table["A"].mount) == ((1, 0), None)
