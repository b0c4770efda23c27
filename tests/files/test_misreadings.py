"""What could be taken for something else is read as it was meant, or gets a message."""

import pytest

from game.api import find_battle, load_scenario
from game.files.parsing.toml import parse_toml
from game.files.scenarios.reader import scenario_from
from game.files.scenarios.writer import scenario_text

PAIRS = [
    ("Sword +1", "Sword -1"),
    ("Sword+1", "Sword-1"),
    ("Sword −1", "Sword 1"),
    ("Orc+", "Orc"),
    ("Orc+", "Orc++"),
    ("Orc-", "Orc"),
    ("Orc*", "Orc!"),
    ("Team 🔴", "Team 🔵"),
    ("Rank 1.5", "Rank 15"),
    ("किला", "कील"),
]


def field(*units, grid="......", warnings=None, **more):
    placed = [
        {"side": ("blue", "red")[n % 2], "at": [(0, 5, 1, 4)[n], 0]} | unit
        for n, unit in enumerate(units)
    ]
    return scenario_from({"grid": grid, "unit": placed} | more, "a.toml", warnings=warnings)


def warnings_of(*units, **more):
    field(*units, warnings=(warnings := []), **more)
    return warnings


@pytest.mark.parametrize("names", PAIRS)
@pytest.mark.parametrize(
    ("table", "rows", "key", "model", "number"),
    [
        ("weapon", "weapons", "weapon", "club", "size_rating"),
        ("weapon", "weapons", "carries", "club", "size_rating"),
        ("creature", "creatures", "creature", "goblin", "level"),
        ("spell", "spells", "powers", "sleep", "range"),
        ("armour", "armour", "armour", "mail", "ac"),
    ],
)
def test_ids_that_differ_by_a_sign_are_kept_apart(names, table, rows, key, model, number, tmp_path):
    own = {name: {"like": model, number: n} for n, name in enumerate(names, 5)}
    scenario = field(*({key: name} for name in names), warnings=(warnings := []), **{table: own})
    named = [getattr(unit, "id" if key == "creature" else key) for unit in scenario.units]
    ids = [each if isinstance(each, str) else each[0] for each in named]
    assert [getattr(getattr(scenario.content, rows)[each], number) for each in ids] == [5, 6]
    assert warnings == []
    assert scenario_from(parse_toml(scenario_text(scenario, tmp_path)), "a.toml") == scenario


@pytest.mark.parametrize("names", PAIRS)
def test_sides_and_groups_that_differ_by_a_sign_are_kept_apart(names):
    goal = {"side": names[1], "kind": "survive", "rounds": 2}
    scenario = field(*({"side": name, "group": name} for name in names), objective=goal)
    assert [side.id for side in scenario.sides] == [name.lower() for name in names]
    assert scenario.objectives[0].side == scenario.units[1].side != scenario.units[0].side
    assert scenario.units[0].group != scenario.units[1].group


def test_a_name_without_its_sign_serves_only_while_it_is_unambiguous(refusal):
    one, both = {"Sword +1": {}}, {"Sword +1": {}, "Sword -1": {}}
    assert field({"weapon": "sword_1"}, weapon=one).units[0].weapon == "sword_+1"
    assert "taken to mean 'sword_+1'" in warnings_of({"weapon": "sword_1"}, {}, weapon=one)[0]
    assert "unknown weapon" in refusal(field, {"weapon": "sword_1"}, weapon=both)
    assert field({"weapon": "Sword -1"}, weapon=one).units[0].weapon == "sword -1"


def test_two_spellings_of_one_id_are_both_named():
    (warning,) = warnings_of({}, {}, weapon={"War Pick": {}, "war-pick": {}})
    assert "'War Pick'" in warning and "'war-pick'" in warning


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(
            (typed, "claw 1d4, claw 1d4")
            for typed in (
                *("2 claws 1d4", "Two claws 1d4", "2x claw 1d4", "2 × claws: 1d4", "claw x2 1d4"),
                *("claw 1d4 x2", "claws (2) 1d4", "2 claws (1d4 each)", "claws 1d4/1d4"),
                *("claws 2x1d4", "claws 2×1d4", "both claws d4", "2 claws 1d4/1d4"),
            )
        ),
        *(
            (typed, "claw 1d3, claw 1d3, bite 1d6+1")
            for typed in (
                *("claw/claw/bite 1d3/1d3/1d6+1", "2 claws/1 bite 1d3/1d6 + 1"),
                *("2 claws 1d3, bite 1d6+1", "2 claws 1d3 and bite 1d6+1"),
                *("2 claws 1d3 + 1 bite 1d6+1", "claw 1d3; claw 1d3; bite 1d6+1"),
            )
        ),
        ("claw/claw/bite 1d3", "claw 1d3, claw 1d3, bite 1d3"),
        ("2 hooves 2", "hoof 2, hoof 2"),
        ("two-handed slam 1d8", "two_handed_slam 1d8"),
        ("tail spikes 1d6", "tail_spikes 1d6"),
        ("pound 6", "pound 6"),
        ("gored 1d6", "gored 1d6"),
    ],
)
def test_attacks_are_read_as_a_monsters_description_gives_them(typed, meant):
    attacks = field({"attacks": typed}).units[0].attacks
    assert ", ".join(f"{attack.id} {attack.damage}" for attack in attacks) == meant


@pytest.mark.parametrize(
    "typed", ["2 claws", "1d6", "claw/claw/bite 1d3/1d6", "0 claws 1d4", "bite 1d6 plus poison"]
)
def test_unclear_attacks_are_refused_with_an_example(typed, refusal):
    assert '"2 claws 1d4"' in refusal(field, {"attacks": [typed]})


def test_counted_attacks_keep_to_the_limit(refusal):
    assert "the limit is 12" in refusal(field, {"attacks": "13 tentacles 1d4"})


@pytest.mark.parametrize(
    ("unit", "said"),
    [
        ({"morale": 12}, "morale 12 is checked on a d20"),
        ({"morale": "7"}, "morale 7 is checked on a d20"),
        ({"creature": "orc", "ac": 6}, "its shield improves it. For exactly AC 6"),
        ({"creature": "goblin", "ac": 9}, "(AC 7) counts instead"),
    ],
)
def test_numbers_that_mean_something_else_in_other_games_are_warned_of(unit, said):
    (warning,) = warnings_of(unit, {})
    assert said in warning
    row = {("like" if key == "creature" else key): value for key, value in unit.items()}
    (warning,) = warnings_of({"creature": "own"}, {}, creature={"own": row})
    assert said in warning


@pytest.mark.parametrize(
    "unit", [{"morale": 15}, {"morale": "2d6"}, {"ac": 4}, {"creature": "goblin", "ac": 5}]
)
def test_numbers_that_mean_what_they_say_are_not(unit):
    assert warnings_of(unit, {}) == []


@pytest.mark.parametrize(
    ("ground", "weapon", "stuck"),
    [
        ({"grid": "..#..."}, "sword", True),
        ({"grid": "..#..."}, "short_bow", True),
        ({"grid": "..#...\n.#...."}, "sword", True),
        ({"grid": "..==.."}, "sword", True),
        ({"heights": "000333"}, "sword", True),
        ({"grid": "..==.."}, "short_bow", False),
        ({"grid": "..#...\n......"}, "sword", False),
        ({"grid": "..#...", "side": {"id": "blue", "deploy": [0, 0, 4, 1]}}, "sword", False),
    ],
)
def test_sides_that_cannot_get_at_each_other_are_warned_of(ground, weapon, stuck):
    warnings = warnings_of({"weapon": weapon}, {}, **ground)
    assert ["cannot fight" in warning for warning in warnings] == ([True] if stuck else [])


def test_a_third_side_that_is_walled_in_is_named():
    (warning,) = warnings_of({}, {"side": "gold"}, {"side": "red"}, grid="...#..")
    assert "'gold' cannot fight" in warning


def test_a_side_of_horses_is_warned_of():
    (warning,) = warnings_of({"creature": "heavy_warhorse"}, {})
    assert "'blue' cannot fight: it has only horses" in warning
    assert warnings_of({"creature": "knight"}, {}) == []


def test_a_path_may_be_text_or_a_path(sample):
    assert load_scenario(str(sample)) == load_scenario(find_battle(sample))
