"""What the other side cannot know, and how that ends."""

import pytest

from game.core.events import (
    AttackRolled,
    Cast,
    Moved,
)
from tests.rules.table import Table


def test_the_hidden_cannot_be_targeted_and_the_refusal_tells_nothing():
    table = Table("Ab...c", A="spear spells=hold_person", b="hidden")
    for action, item in (
        ("attack", ""),
        ("throw", ""),
        ("charge", ""),
        ("cast", "hold_person"),
        ("improvise", "trip"),
    ):
        decision = table.decision("A", action)
        refusal = decision.refusal(table.command(action, "b", item))
        assert refusal
        assert refusal == decision.refusal(table.command(action, 999, item))


def test_the_other_sides_view_has_no_trace_of_where_he_is():
    table = Table("A..b..c", b="hidden")
    blue = table.battle.view("blue")
    assert [figure.name for figure in blue.figures] == ["A", "c"]
    assert blue.figure(table["b"].id) is None
    assert [figure.name for figure in table.battle.view("red").figures] == ["A", "b", "c"]
    assert [figure.name for figure in table.until("A", "movement").battle.view("blue").order()] == [
        "A",
        "c",
    ]


def all_that_blue_is_told(table):
    view, decision = table.battle.view("blue"), table.battle.decision
    options = [c for action in decision.open_actions for c in decision.options(action.id)]
    return (
        view.events(table.battle.events),
        view.imagined(0),
        view.threat(table["A"]),
        options,
        [decision.preview(c) for c in options],
    )


@pytest.mark.parametrize("phase", ["magic", "missile", "melee", "movement"])
def test_wherever_he_sneaks_blue_is_told_exactly_the_same(phase):
    told = []
    for square in ((1, 1), (2, 0), (4, 1), (6, 0)):
        table = Table(
            "A..c.../.....b.",
            A="pike +oil spells=sleep,fire_ball",
            b="thief hidden spear +dagger skills=quick_draw",
        )
        table.do("b", "sneak", square, skill=3).next_round().until("A", phase)
        told.append(all_that_blue_is_told(table))
    assert all(each == told[0] for each in told)


def test_his_own_side_is_told_of_his_moves():
    table = Table("A....b", A="thief hidden").do("A", "sneak", (2, 0), skill=3)
    told = [
        any(isinstance(e, Moved) for e in table.battle.view(side).events(table.battle.events))
        for side in ("blue", "red", "")
    ]
    assert told == [True, False, False]


@pytest.mark.parametrize(
    ("words", "command"),
    [
        ("", ("attack", "b")),
        ("sling", ("shoot", "b")),
        ("spells=shield", ("cast", None, "shield")),
        ("+wand:shield", ("cast", None, "wand:shield")),
        ("", ("improvise", "b", "trip")),
    ],
)
def test_attacking_or_casting_gives_him_away(words, command):
    table = Table("Ab", A=f"hidden {words}").do("A", *command)
    assert table.became("revealed") == "A"
    assert not any(event.secret for event in table.events((AttackRolled, Cast)))


def test_damage_gives_him_away():
    table = Table("A.....b", A="spells=fire_ball", b="hidden").do("A", "cast", (6, 0), "fire_ball")
    assert table.became("revealed") == "b"


def test_a_sleep_that_fails_to_take_him_does_not_betray_him():
    told = []
    for sketch in ("A...bcd..e", "A...bc..de"):
        table = Table(sketch, A="spells=sleep", b="orc", c="orc", d="gnoll hidden")
        table.do("A", "cast", (5, 0), "sleep", count=2)
        told.append(table.battle.view("blue").events(table.battle.events))
    assert told[0] == told[1]


def test_what_he_drops_is_there_for_all_to_see_but_he_is_not():
    table = Table("A....b", A="hidden +dagger").do("A", "fast_draw", item="dagger")
    assert table["A"].undetected
    assert [square for _, square, _ in table.battle.view("red").items] == [(0, 0)]


def test_drinking_and_changing_weapons_do_not():
    table = Table("A...b", A="hidden wounds=3 +healing_potion +mace").do(
        "A", "drink", item="healing_potion"
    )
    assert table.do("A", "change_weapon", item="mace")["A"].undetected


@pytest.mark.parametrize(("action", "aim"), [("move", (3, 0)), ("move", (5, 0)), ("charge", "c")])
def test_a_foe_who_steps_into_his_square_finds_him_and_stops_short(action, aim):
    table = Table("A..b..c", b="hidden").do("A", action, aim)
    assert (table["A"].at, table.became("revealed"), table.blows) == ((2, 0), "b", [])


def test_a_foe_who_walks_past_finds_nothing_and_is_not_struck():
    table = Table("A...../==b===", b="hidden").do("A", "move", (5, 0))
    assert (table["A"].at, table.became("revealed")) == ((5, 0), "")
