"""What would reach a figure at the end of its move."""

from tests.rules.table import Table


def warnings(table, square):
    return [note.text for note in table.battle.view("blue").exposures(table["A"], square)]


def test_several_pikes_are_named_once_and_a_hidden_one_not_at_all():
    table = Table("A.....b/......c/......d", b="pike", c="pike", d="pike hidden on=%")
    assert warnings(table, (3, 1)) == ["Ends within the long reach of b and 1 more."]
    assert warnings(table, (2, 1)) == []


def test_a_breath_reaches_as_far_as_its_threat_and_not_through_a_wall():
    rows = ["A" + "." * 27 + "b.", "." * 30, "." * 26 + "####", "." * 26 + "#..."]
    table = Table("/".join(rows), b="dragon")
    grid, threat = table.view.board.grid, table.view.threat(table["b"]).shoot
    warned = {s for s in grid.squares(grid.standing(1)) if "range" in "".join(warnings(table, s))}
    assert warned == set(grid.squares(threat))
    assert (20, 0) in warned and not {(1, 0), (28, 3)} & warned
