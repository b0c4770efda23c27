"""What previews, refusals and states say. None of it is stored."""

import pytest

from game.ai.levels import player_for
from tests.rules.table import Table, apart


def notes(table, *command, **keys):
    return [note.text for note in table.preview(*command, **keys).notes]


def reason(table, name, action, *aim, **keys):
    return table.decision(name, action).refusal(table.command(action, *aim, **keys)).reason


def states(table, name):
    return {state.id: state.text for state in table.view.states(table[name])}


def test_a_blow_names_all_that_it_gives_up():
    table = Table("Ab")
    assert notes(table, "A", "attack", "b") == [
        "Uses the attack: no run, withdraw or parry this round."
    ]
    table = Table("A.b", off=["run"])
    assert "Uses the attack: no charge or parry this round." in notes(table, "A", "attack", "b")


def test_a_throw_with_nothing_named_is_refused_for_its_range():
    table = Table("A.c" + "." * 20 + "b", A="+oil")
    assert reason(table, "A", "throw", "b").startswith("Too far: the target is 115' off")
    assert reason(table, "A", "throw", "c") == "Choose what to throw."


@pytest.mark.parametrize(
    ("kit", "item", "stock"),
    [("+oil", "oil", "It is the last one."), ("+oil +oil +oil", "oil", "Leaves 2 more."),
     ("dagger", "", "It is the last one."), ("dagger +dagger", "", "Leaves 1 more.")],
)  # fmt: skip
def test_a_throw_gives_its_range_and_what_is_left(kit, item, stock):
    table = Table("A.b", A=kit)
    feet = table.view.content.weapons[item or "dagger"].ranges[-1]
    assert notes(table, "A", "throw", "b", item=item)[0] == f"Longest range {feet}'. {stock}"


@pytest.mark.parametrize(
    ("sequence", "when"), [("phases", "in the movement phase"), ("sides", "at once")]
)
def test_picking_up_names_the_thing_and_when_it_is_in_hand(sequence, when):
    table = Table("A...b", sequence=sequence, item=[{"id": "mace", "at": [1, 0]}])
    assert notes(table, "A", "pick_up", table.lying("mace")) == [
        f"A has the mace (1d6) {when}. Uses the attack and the move. The sword is put away."
    ]


@pytest.mark.parametrize(
    ("sketch", "said"),
    [
        ("A.b", "Too near to charge"),
        (apart(13), "Too far: the target is 65' off, and the charge is 60'."),
        ("A.~.b", "Water is in the way"),
        ("A.c.b", "Foes or impassable ground bar every way"),
        ("A..cb", "There is no free square beside the target"),
        (
            "A.........c.b/..........c../..........c../.............",
            "The way round to the target is longer",
        ),
    ],
)
def test_a_refused_charge_names_the_cause(sketch, said):
    letters = iter("cde")
    sketch = "".join(next(letters) if sign == "c" else sign for sign in sketch)
    assert reason(Table(sketch), "A", "charge", "b").startswith(said)


def test_a_charge_says_when_it_cannot_be_met():
    table = Table("A....bC", b="spear")
    assert not any("cannot meet" in note for note in notes(table, "A", "charge", "b"))
    table.do("b", "attack", "C")
    said = "b has used this round's attack, and cannot meet the charge."
    assert said in notes(table, "A", "charge", "b")


@pytest.mark.parametrize(("sketch", "room"), [("Ab.", True), ("Ab#", False)])
def test_a_manoeuvre_tells_its_effect_and_its_cost(sketch, room):
    table = Table(sketch)
    preview = table.preview("A", "improvise", "b", item="shove")
    (effect,), (means,) = preview.effects, notes(table, "A", "improvise", "b", item="shove")
    assert effect.text.startswith("Pushed") and preview.first.text.startswith("First, STR check")
    assert ("no room" not in means) == room
    table.do("A", "improvise", "b", item="shove", check=[1, 20])
    assert (table["b"].at == (2, 0)) == room


@pytest.mark.parametrize(
    ("spell", "said"),
    [
        ("magic_missile", "3 darts, each doing 1d6+1 unless the target saves."),
        ("fire_ball", "All within 20' of a spot take 6d6 fire damage, or none on a save."),
        ("burning_hands", "All in a 30' cone take 6 fire damage, or none on a save."),
        ("shocking_grasp", "A touch does 1d8+6, or nothing on a save. It works in melee."),
        ("shield", "The caster has AC 2 against missiles and AC 4 against the rest."),
    ],
)
def test_a_spell_is_told_in_its_casters_numbers(spell, said):
    table = Table("A...b", A=f"magic_user level=6 dagger spells={spell}")
    assert table.view.spell_words(table["A"], spell) == said


def test_a_web_says_how_long_it_holds_a_large_creature():
    table = Table("A.b../...../....c", A="magic_user level=3 dagger spells=web", b="hill_giant")
    preview = table.preview("A", "cast", (2, 0), item="web")
    assert preview.effects[0].text.startswith("Webbed on a failed save. Save: 9 or more")
    assert "in 2 rounds if large" in preview.notes[-1].text
    table.do("A", "cast", (2, 0), item="web")
    assert states(table, "b")["webbed"].startswith("Helpless until it tears free in round 2")
    assert table.next_round()["b"].webbed and not table.next_round()["b"].webbed


def test_turning_tells_who_is_left_out_and_who_can_only_cower():
    table = Table(
        "#####/.Ab.#/##.c#/#####", A="cleric mace level=2", b="skeleton", c="skeleton level=9"
    )
    preview = table.preview("A", "turn_undead")
    assert [(each.text, round(each.chance, 2)) for each in preview.effects] == [
        ("Flees on 5 or more with 2d6", 0.83)
    ]
    said = " ".join(note.text for note in preview.notes)
    assert "Too strong to turn: c." in said and "only cower" in said
    table.do("A", "turn_undead", turning=12, count=12)
    assert "cowers" in states(table, "b")["cornered"]


def test_a_forecast_says_whether_the_wound_will_regrow():
    table = Table("Ab./...", A="+acid", b="troll")
    assert notes(table, "A", "attack", "b")[0].startswith("b regrows this damage, at 3 a round.")
    assert "b cannot regrow acid damage." in notes(table, "A", "throw", "b", item="acid")
    table.do("A", "throw", "b", item="acid", hit=19, damage=4)
    assert states(table, "b")["scarred"] == "Of its lost hit points, 4 will not regrow."


def test_a_move_tells_of_a_free_attack_that_is_used():
    table = Table("....Ac/....B.", c="orc")
    assert "free attack used" not in states(table, "c")
    table.do("A", "move", (0, 0)).answer("attack", "A")
    assert "free attack used" in states(table, "c")
    assert notes(table, "B", "move", (0, 1))[0] == "c has no free attack left this round."


@pytest.mark.parametrize(
    ("sketch", "victim", "why"),
    [("Abc", "", "lost 1 of 2"), ("Abcd", "leader", "leader has fallen"), ("Abcd", "", None)],
)
def test_a_figure_wavers_just_when_its_group_will_check(sketch, victim, why):
    orcs = dict.fromkeys(sketch[2:], "orc")
    table = Table(sketch, b=f"orc hp=1 {victim}", **orcs)
    assert "wavering" not in states(table, "c")
    table.do("A", "attack", "b", hit=18).stage(hit=[])
    said = states(table, "c").get("wavering")
    assert why in said if why else said is None
    assert bool(table.next_round().checks("morale")) == bool(why)


def status(table, name, state, side=None):
    found = table.battle.view(side).states(table[name])
    return [each for each in found if each.id == state]


def test_a_group_is_uneasy_just_when_one_more_loss_would_make_it_check():
    table = Table("Abcde/.FG..", **dict.fromkeys("bcde", "orc hp=1"), F="pike", G="pike")
    assert not status(table, "e", "uneasy")
    table.do("F", "attack", "b", hit=18).stage(hit=[])
    (uneasy,) = status(table, "e", "uneasy")
    table.do("G", "attack", "c", hit=18).stage(hit=[])
    (wavering,) = status(table, "e", "wavering")
    ((_, need, _),) = table.next_round().checks("morale")
    assert uneasy.chance == wavering.chance == pytest.approx(1 - need / 20)
    assert not status(table, "e", "uneasy")


def test_one_who_is_alone_is_never_uneasy():
    assert not status(Table("Ab", b="orc"), "b", "uneasy")


def test_the_fleeing_name_who_could_rally_them_with_the_chance_that_is_then_offered():
    sketch = "A" + "." * 20 + "bcde" + "." * 12 + "f" + "." * 12
    keys = {"b": "orc fleeing", "c": "cha=9", "d": "cha=16", "e": "cha=18 hidden on=%"}
    table = Table(sketch, f="cha=10", **keys)
    callers = status(table, "b", "may rally", "blue")
    assert [each.figures for each in callers] == [(table["d"].id,), (table["c"].id,)]
    offered = table.preview("d", "rally", "b")
    assert callers[0].chance == pytest.approx(offered.chance * offered.effects[0].chance)
    assert status(Table(apart(9, 9), b="orc fleeing"), "b", "no rally")


def test_a_figure_knows_its_part_in_the_objectives():
    ground = {"side": "blue", "kind": "hold", "area": [0, 0, 2, 1], "rounds": 3}
    away = {"side": "blue", "kind": "escape", "who": "C", "area": [7, 0, 1, 1]}
    table = Table("Ab..C...", objective=[ground, away])
    assert [list(states(table, name)) for name in "AbC"] == [["contesting"], ["contesting"], []]
    assert list(states(Table("A..b", objective=[ground]), "A")) == ["holding"]
    assert notes(table, "C", "move", (7, 0))[0] == "C gets away here, and that wins the battle."


def test_the_last_round_survived_is_counted():
    table = Table("A...b", objective=[{"side": "blue", "kind": "survive", "rounds": 2}])
    assert table.next_round().view.objectives()[0][2:] == (1, 2)
    assert table.next_round().winner == "blue" and table.view.objectives()[0][2:] == (2, 2)


@pytest.mark.parametrize("shield", ["", "shield"])
def test_a_hint_allows_for_a_shield(shield):
    table = Table("Ab", b=f"hp=1 {shield}").until("A", "melee")
    why = player_for("normal", 0, 0).choose(table.battle.decision, table.battle.view("blue")).why
    assert "likely to kill" in why and ("unless the shield" in why) == bool(shield)
