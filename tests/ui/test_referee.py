"""The referee's table, through the mouse."""

import pytest

from game.files.catalog import battles_folder, player_battles
from game.files.paths import MAPS
from game.files.scenario import load_scenario, scenario_from
from game.systems.battle import Battle
from game.ui.battle import BattleScene
from game.ui.editing.draft import Draft
from game.ui.referee import RefereeScene
from game.ui.scenes.menu import MenuScene

VETERAN, ORC, ARCHER = (1, 1), (2, 1), (0, 3)


def position(**more):
    units = [
        {"creature": "veteran", "side": "blue", "at": VETERAN},
        {"creature": "orc", "side": "red", "at": ORC, "dex": 9},
        {"creature": "archer", "side": "blue", "at": ARCHER},
    ]
    grid = ".......\n.......\n.......\n......#"
    return scenario_from({"title": "Duel", "grid": grid, "unit": units, "phase": "melee"} | more)


@pytest.fixture
def table(drive):
    player = drive(RefereeScene(position()), size=(1024, 640), speed="instant")
    player.click(at(player, VETERAN))
    player.click(at(player, ORC))
    return player


def at(player, square):
    return [axis * player.ui.scale for axis in player.scene.board.centre_of(square)]


def order(player):
    return [striker.figure.name for striker in player.scene.answers.order]


def rolled(view):
    return {
        f.name: (f.health.most, f.nature.abilities["dex"], (g := view.morale(f)) and g.number)
        for f in view.figures
    }


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080)])
def test_it_opens_with_a_question_answered_and_every_tool_fits(drive, size):
    player = drive(RefereeScene(), size=size)
    assert player.sees("Melee 40%") and player.sees("First round: longer first")
    for button in ("Add", "Items", "Ground", "Rules", "Edit", "Save as scenario", "Cancel"):
        player.click(button)
        assert not player.layout_faults(), button


def test_the_forecast_follows_a_parry_an_edit_and_a_rule(table):
    assert table.sees("13 or more")
    table.click("If it parries")
    assert table.sees("Target parries with a shield") and table.sees("16 or more")
    table.click("If it parries")
    table.click(at(table, ORC))
    table.click("Prone")
    table.click(at(table, VETERAN))
    assert table.scene.draft.unit(2).prone and not table.sees("13 or more")
    table.click("Undo")
    assert table.sees("13 or more")
    table.click("Rules")
    table.fill("Find a rule", "parry")
    table.click("Parry")
    assert table.buttons()["If it parries"] == "The parry rule is off."
    assert table.scene.draft.scenario.rules.off == ("parry",)


def test_an_attack_that_is_not_allowed_says_why_and_leads_to_its_rule(table):
    table.click("Ask: missile")
    assert table.sees("Veteran has no missile weapon in hand.")
    table.click("rule")
    assert type(table.scene).__name__ == "RulebookScene"


def test_the_strike_order_turns_round_after_the_first_round(table):
    assert order(table) == ["Orc", "Veteran", "Archer"] and table.sees("S-R 5")
    assert table.sees("First round: weaponless last")  # the archer could lunge with a fist
    table.click("Engaged")
    assert order(table) == ["Archer", "Veteran", "Orc"] and table.sees("Later round: shorter first")
    table.click("Rules")
    table.choose("Sequence", "Side initiative")
    assert table.sees("a side strikes in any order")


def test_reach_grows_with_the_weapon(table):
    grid = table.scene.draft.view.board.grid
    assert table.scene.answers.ranges(1)["Reach"].bit_count() == 8
    table.choose("Weapon", "Halberd")
    reach = table.scene.answers.ranges(1)["Reach"]
    assert reach & grid.bit((1, 3)) and not reach & grid.bit((3, 1))  # the orc is in the way


def test_a_drag_changes_the_answers_and_undoes_as_one(table):
    table.drag(at(table, ORC), at(table, (6, 1)))
    assert table.scene.draft.unit(2).at == (6, 1) and table.sees("Charge 45%")
    assert order(table) == []
    table.click("Undo")
    assert table.scene.draft.unit(2).at == ORC and not table.scene.draft.unsaved
    table.click("Redo")
    assert table.scene.draft.unit(2).at == (6, 1)


def test_refused_edits_give_the_reason_and_lose_nothing(table):
    draft = table.scene.draft
    table.drag(at(table, ORC), at(table, (6, 3)))
    assert table.sees("Orc: [6, 3] is wall, where nobody can stand.")
    table.click("Large")
    assert table.sees("already taken")
    table.click("Ground")
    table.click("Wall")
    table.click(at(table, ARCHER))
    assert table.sees("Archer: [0, 3] is wall")
    assert not draft.unsaved and not draft.past
    table.click("Edit")
    table.fill("Name", "Orc")
    assert table.sees("Two units are called") and draft.unit(1).name == "Veteran"
    table.type(" slayer")
    assert draft.unit(1).name == "Orc slayer"


def test_figures_and_items_are_added_copied_and_removed(table):
    draft = table.scene.draft
    table.click("Add")
    table.choose("Add to side", "A new side")
    table.fill("Search", "giant")
    table.click("Hill giant")
    table.click(at(table, (4, 0)))
    assert (draft.unit(4).id, draft.unit(4).side, draft.unit(4).at) == (
        "hill_giant",
        "green",
        (4, 0),
    )
    table.right_click(at(table, ORC))
    table.click("Make a copy")
    table.right_click(at(table, ORC))
    table.click("Take off the table")
    assert [u.name for u in draft.scenario.units] == ["Veteran", "Archer", "Hill giant", "Orc 2"]
    table.click("Items")
    table.click("Wand")
    table.click("Fire ball")
    table.click(at(table, (3, 3)))
    assert [item.id for item in draft.scenario.items] == ["wand:fire_ball:5"]
    table.right_click(at(table, (3, 3)))
    table.click("Pick up what lies here")
    assert not draft.scenario.items


def test_a_painted_wall_stops_a_shot_and_a_height_makes_a_cliff(table):
    table.click(at(table, ARCHER))
    table.drag(at(table, ORC), at(table, (5, 2)))
    assert table.sees("Shoot: Orc")
    table.click("Ground")
    table.click("Wall")
    table.drag(at(table, (3, 0)), at(table, (3, 3)), steps=1)
    board = table.scene.draft.view.board
    assert [board.terrain_at((3, y)) for y in range(4)] == ["wall"] * 4
    assert not table.sees("Shoot: Orc")
    table.click("10'")
    table.click(at(table, (0, 0)))
    assert not table.scene.draft.view.board.joined((0, 0), (1, 0))


def test_rolled_values_keep_still_through_edits_and_are_what_is_played():
    draft = Draft(position(), seed=1)
    creatures = draft.scenario.content.creatures
    knight = draft.add([creatures[kind] for kind in ("orc", "troll", "knight")], "red")
    before = rolled(draft.view)
    draft.edit(knight, weapon="mace")
    draft.add([creatures["knight"], creatures["gnoll"]], "blue")
    draft.remove([1, 2])
    del before["Veteran"], before["Orc"]
    assert before.items() <= rolled(draft.view).items()
    ranks = [figure.quickness.rank for figure in draft.view.figures]
    for seed in range(3):
        view = Battle(draft.played, seed, wait=True).view()
        assert rolled(view) == rolled(draft.view)
        assert [figure.quickness.rank for figure in view.figures] == ranks


def test_an_objective_follows_a_renamed_figure_and_goes_with_it():
    draft = Draft(position(objective=[{"side": "blue", "kind": "fell", "who": "Orc"}]))
    draft.edit(2, name="Mog")
    assert draft.scenario.objectives[0].who == "Mog"
    draft.remove([2])
    assert not draft.scenario.objectives


def test_play_starts_in_the_chosen_phase_with_a_judge_and_comes_back(table):
    scene = table.scene
    table.click("phase: movement")
    table.click("Play from here")
    assert isinstance(table.scene, BattleScene) and table.scene.bar.judge
    assert table.scene.battle.view().phase == "movement"
    assert rolled(table.scene.battle.view()) == rolled(scene.draft.view)
    table.app.pop()
    table.step()
    table.click("Real dice")
    table.click("phase: melee")
    table.click("Parrying")
    table.click("Play from here")
    table.wait(0.3)
    table.click(at(table, VETERAN))
    table.wait(0.3)
    assert [type(dialog).__name__ for dialog in table.app.stage.dialogs] == ["DiceDialog"]


def test_saving_never_overwrites_unasked_and_a_title_is_never_a_path(table):
    for button in ("Save", "Save as new"):
        table.click("Save as scenario")
        table.fill("Title", "../Duel")
        table.click(button)
    assert sorted(path.name for path in battles_folder().iterdir()) == ["duel-2.toml", "duel.toml"]
    table.click("Prone")
    table.click("Save as scenario")
    table.click("Replace")
    first, second = (load_scenario(battles_folder() / n) for n in ("duel.toml", "duel-2.toml"))
    assert second.units == table.scene.draft.played.units and not first.units[0].prone
    assert second.title == "../Duel" and not second.dice and not table.scene.draft.unsaved


def test_leaving_asks_first_and_closing_the_window_keeps_the_work(drive):
    player = drive(MenuScene(), size=(1024, 640))
    player.click("Referee's table")
    player.click("Prone")
    player.click("Back")
    player.click("Stay")
    player.click("Back")
    player.click("Leave")
    assert isinstance(player.scene, MenuScene) and not player_battles()
    player.click("Referee's table")
    player.click("Prone")
    player.close()
    (kept,) = player_battles()
    assert "recovered" in kept.title and load_scenario(kept.path).units[0].prone


def test_a_dropped_file_is_shown_first_and_a_broken_one_changes_nothing(table, tmp_path):
    (broken := tmp_path / "broken.toml").write_text('grid = "..?"')
    table.drop(broken)
    assert table.sees("unknown sign") and table.buttons()["Use this map"]
    table.drop(MAPS / "tavern.toml")
    assert not table.layout_faults()
    table.click("Use this map")
    assert table.scene.draft.scenario.units == load_scenario(MAPS / "tavern.toml").units
    table.key("ctrl+z")
    assert table.scene.draft.scenario.title == "Duel"
