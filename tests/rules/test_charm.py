"""Standing idle under a charm."""

from tests.rules.powers import both_sequences, caster, only_wounds, states


def charmed(sketch="cAb..D", **keys):
    return caster("charm", sketch=sketch, **keys).do("A", "cast", "b", item="hex")


@both_sequences
def test_he_takes_no_turn_and_pins_nobody_but_is_not_helpless(sequence):
    table = charmed(sequence=sequence).next_round()
    assert table["b"] not in table.view.contacts(table["A"])
    assert "helpless" not in table.modifiers("A", "attack", "b")
    assert "b" not in table.turns(table.phase_of("move"))


def test_a_miss_leaves_the_charm_and_a_wound_ends_it():
    table = charmed().next_round().do("A", "attack", "b", hit=2)
    assert "charmed" in states(table, "b")
    table.next_round().do("A", "attack", "b", hit=19)
    assert table.became("uncharmed") == "b" and table["b"].ready


@both_sequences
def test_the_charmers_fall_ends_it(sequence):
    table = charmed(A="hp=1", sequence=sequence).do("c", "attack", "A", hit=15)
    assert table["b"].ready


def test_a_side_that_is_all_charmed_has_lost():
    assert charmed("Ab").winner == "blue"


def test_left_out_a_bite_only_wounds():
    assert only_wounds("charm")
