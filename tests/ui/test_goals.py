"""A side's harder goal: read, judged, kept, shown and remembered."""

import tomllib

import pytest

from game.core.commands import CONCEDE, PASS
from game.files.problems import BadInput
from game.files.saves.store import read_save, write_save
from game.files.scenarios.catalog import battles_folder, shipped_battles
from game.files.scenarios.reader import load_scenario, scenario_from
from game.files.scenarios.writer import scenario_text
from game.systems.battle import Battle
from game.ui.editing.draft import Draft
from game.ui.screens.battles.scene import BattlesScene
from tests.ui.battlefield import Player, ann, rex, scenario, unit
from tests.ui.test_battle_menu import EXECUTION, win

GOALS = [
    {"side": "blue", "kind": "quick", "round": 1},
    {"side": "blue", "kind": "losses", "most": 0},
    {"side": "blue", "kind": "standing", "who": "Bob"},
    {"side": "blue", "kind": "unhurt", "who": "Ann"},
    {"side": "blue", "kind": "fell", "who": "Rex"},
]


def trial(goals=GOALS, **of_ann):
    bob, staged = unit("Bob", "blue", (3, 2), hp=1), {"hit": [19, 19], "damage": [3, 3]}
    return scenario(ann(**of_ann), bob, rex(hp=1), goal=goals, dice=staged)


def outlooks(battle):
    return " ".join(each.outlook for each in battle.view().goals())


def strike(battle, name, target):
    while True:
        decision, view = battle.decision, battle.view()
        blows = (c for c in decision.options("attack") if view.name(c.target) == target)
        if decision.figure.name == name and (blow := next(blows, None)):
            return battle.apply(blow)
        battle.apply(PASS)


def test_a_clean_win_meets_every_goal_and_only_once_it_is_won():
    battle = Battle(trial(), 1)
    assert outlooks(battle) == "open open open open open"
    strike(battle, "Ann", "Rex")
    while battle.decision:
        battle.apply(PASS)
    assert outlooks(battle) == "met met met met met"


@pytest.mark.parametrize(
    ("kit", "expected"),
    [
        ({}, "missed missed missed missed open"),
        ({"carries": ["healing_potion"]}, "missed missed missed behind open"),
        ({"class": "cleric", "level": 2, "spells": ["cure_light_wounds"]},
         "missed behind behind behind open"),
    ],
)  # fmt: skip
def test_a_goal_stays_possible_while_there_is_healing(kit, expected):
    battle = Battle(trial(wounds=1, **kit), 1)
    strike(battle, "Rex", "Bob")
    while battle.view().round == 1:
        battle.apply(PASS)
    assert outlooks(battle) == expected


@pytest.mark.parametrize(
    ("loser", "expected"),
    [("red", "met met met met missed"), ("blue", "missed missed missed missed missed")],
)
def test_a_goal_needs_the_win_and_a_foe_who_gives_up_is_not_felled(loser, expected):
    battle = Battle(trial(), 1)
    while battle.decision.side != loser:
        battle.apply(PASS)
    battle.apply(CONCEDE)
    assert outlooks(battle) == expected


def test_goals_are_written_and_saved(tmp_path):
    setup = trial()
    assert len(setup.goals) == 5
    assert scenario_from(tomllib.loads(scenario_text(setup, tmp_path))).goals == setup.goals
    write_save(tmp_path / "kept.json", Battle(setup, 1), {})
    assert read_save(tmp_path / "kept.json").battle.scenario.goals == setup.goals


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"kind": "quick"}, "'round' is missing"),
        ({"kind": "quick", "round": 0}, "make it from 1 to"),
        ({"kind": "quick", "round": 3, "who": "Ann"}, "has no 'who'"),
        ({"kind": "losses", "most": 2}, "make it from 0 to 1"),
        ({"kind": "standing", "who": "Rex"}, "name one who is"),
        ({"kind": "fell", "who": "Ann"}, "name a foe"),
        ({"kind": "fell", "who": "Rax"}, "unknown unit"),
        ({"kind": "unhurt", "who": "Ann", "side": "bleu"}, "unknown side"),
        ({"kind": "swift"}, "unknown kind"),
    ],
)
def test_a_faulty_goal_gets_one_clear_error(keys, message):
    with pytest.raises(BadInput) as caught:
        trial([{"side": "blue"} | keys])
    assert [message in problem.message for problem in caught.value.problems] == [True]


def test_a_goal_follows_its_figure_in_an_editor():
    draft = Draft(trial())
    draft.edit(2, name="Rob")
    assert draft.scenario.goals[2].who == "Rob"
    draft.remove([2])
    assert [goal.kind for goal in draft.scenario.goals] == ["quick", "losses", "unhurt", "fell"]


def test_the_battle_screen_says_when_a_goal_is_missed():
    player = Player(trial(GOALS[:1]))
    assert "Win by round 1" in player.texts() and not player.layout_faults()
    while player.battle.view().round == 1:
        player.screen.play(PASS)
        player.settle()
    assert player.sees("Win by round 1: missed") and player.sees("The harder goal is missed")


def test_a_goal_that_was_met_is_remembered_on_the_page_and_in_the_list(drive):
    battles_folder().mkdir(parents=True)
    goal = 'goal = [{ side = "blue", kind = "fell", who = "rex" }]'
    (path := battles_folder() / "execution.toml").write_text(EXECUTION + goal, encoding="utf-8")
    page = drive(BattlesScene(path), (1024, 640), speed="instant")
    assert page.sees("Fell Rex, and win") and not page.sees("et against")
    win(page, "Computer: easy")
    assert page.sees("Fell Rex, and win: met against easy") and page.sees("Met against easy.")
    assert not page.layout_faults()


def test_every_side_of_every_shipped_battle_has_a_goal():
    for listing in shipped_battles():
        setup = load_scenario(listing.path)
        assert [goal.side for goal in setup.goals] == [side.id for side in setup.sides], listing.id
