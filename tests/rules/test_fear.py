"""Terror."""

from tests.rules.powers import both_sequences, caster, only_wounds


def frightened(**keys):
    return caster("fear", **keys).do("A", "cast", "b", item="hex")


@both_sequences
def test_even_a_hero_runs_off_the_map_and_takes_his_horse(sequence):
    table = frightened(sequence=sequence, b="mount=light_horse").next_round()
    assert table.became("fled") == "b" and table["b's horse"].gone


FIELD = "/".join(["#" * 24, "#A.bc" + "." * 19, "#" * 24])


def test_no_rally_reaches_him_but_remove_fear_does():
    priest = "cleric level=2 spells=remove_fear dex=3"
    table = frightened(sketch=FIELD, b="morale=high", c=priest)
    assert [s.state.title for s in table.view.states(table["b"])] == ["Frightened"]
    assert not table.do("c", "cast", "b", item="remove_fear")["b"].fleeing
    table = frightened(sketch=FIELD, b="morale=high", c=priest).next_round()
    assert table.refusal("c", "rally", "b") == "rally"


def test_with_no_way_out_he_cowers():
    table = frightened(sketch="#####/#A.b#/#####", b="morale=low").next_round()
    assert table["b"].fleeing and table["b"].at == (3, 1)


def test_left_out_a_bite_only_wounds():
    assert only_wounds("fear")
