"""The referee's table, through the mouse."""

import pytest

from game.core.scenario import Objective, inside
from game.files.paths import MAPS
from game.files.scenarios.catalog import battles_folder, player_battles
from game.files.scenarios.reader import load_scenario, scenario_from
from game.systems.battle import Battle
from game.ui.editing.draft import Draft
from game.ui.ground.plan import Plan
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.menu.scene import MenuScene
from game.ui.screens.referee.scene import RefereeScene
from tests.ui.fought import melee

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


def test_a_charge_at_a_pikeman_is_answered_both_ways_with_who_strikes_first(drive):
    units = [
        {"creature": "knight", "side": "blue", "at": (0, 0), "dex": 15},
        {"creature": "pikeman", "side": "red", "at": (6, 0)},
    ]
    player = drive(RefereeScene(position(unit=units)), size=(1024, 640))
    player.click(at(player, (6, 0)))
    player.click(at(player, (0, 0)))
    assert player.sees("Charge: Knight") and player.buttons()["If it is prone"]
    player.click("Swap")
    assert player.sees("Charge 60%") and player.sees("Pikeman may strike first")
    player.click("If it is prone")
    assert player.sees("Charge 70%") and not player.scene.draft.unsaved
    assert not player.layout_faults()

    def firsts():
        return [player.scene.answers.duel(1, 2, later)[0].figure.name for later in (False, True)]

    assert firsts() == ["Pikeman", "Knight"] and player.sees("S-R 12 to 11")
    player.click("Rules")
    player.fill("Find a rule", "strike order")
    player.click("Strike order")
    assert firsts() == ["Knight", "Knight"] and player.sees("DEX 15 to 10")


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
    assert not draft.scenario.objectives and "Fell Mog" in draft.remarks[0]


def test_objectives_of_every_kind_are_added_edited_saved_and_removed(table):
    draft = table.scene.draft
    table.click("Rules")
    table.click("Objectives")
    table.choose("Objective for blue", "Hold some ground")
    table.click(at(table, (6, 3)))
    assert table.sees("Nobody can stand on that ground.")
    table.choose("Objective for blue", "Hold some ground")
    table.key("escape")
    assert isinstance(table.scene, RefereeScene) and not draft.unsaved
    table.choose("Objective for blue", "Hold some ground")
    table.drag(at(table, ORC), at(table, (4, 0)))
    table.click("Rounds of objective 1 +")
    table.choose("Objective for red", "Fell a foe")
    table.choose("Figure of objective 2", "Archer")
    assert draft.scenario.objectives == (
        Objective("blue", "hold", (2, 0, 3, 2), rounds=4),
        Objective("red", "fell", who="Archer"),
    )
    assert draft.unit(2).at == ORC and not table.layout_faults()
    table.click("Drop objective 1")
    table.choose("Objective for red", "Protect a figure")
    table.choose("Objective for red", "Last some rounds")
    table.choose("Objective for blue", "Escape by some ground")
    table.click(at(table, (6, 0)))
    table.click("Count of objective 4 +")
    table.click("Save as scenario")
    table.click("Save")
    saved = load_scenario(battles_folder() / "duel.toml").objectives
    assert saved == draft.scenario.objectives and (saved[1].who, saved[3].count) == ("Orc", 2)


def test_a_deployment_area_is_kept_and_grows_only_for_a_figure_left_outside(drive):
    opened = position(side=[{"id": "blue", "deploy": (0, 0, 2, 4)}, {"id": "red"}])
    table = drive(RefereeScene(opened), size=(1024, 640))
    draft = table.scene.draft
    assert draft.written.sides == opened.sides
    for square in ((5, 0), (1, 0)):
        draft.edit(1, "one drag", at=square)
    assert draft.scenario.sides == opened.sides and not draft.remarks
    table.step()
    table.drag(at(table, (1, 0)), at(table, (4, 0)))
    assert draft.scenario.sides[0].deploy == (0, 0, 5, 4) and table.sees("has grown")
    table.click("Rules")
    table.click("Objectives")
    table.click("Deployment of red")
    table.drag(at(table, (5, 0)), at(table, (6, 1)))
    recruit = draft.add([opened.content.creatures["orc"]], "red")
    assert all(inside(draft.unit(orc).at, (5, 0, 2, 2)) for orc in (2, recruit))
    table.click("Drop deployment of blue")
    assert [side.deploy for side in draft.scenario.sides] == [None, (5, 0, 2, 2)]
    table.click("Play from here")
    assert table.scene.battle.view().phase == "melee"


@pytest.mark.parametrize("battle", ["bridge", "crypt", "tavern", "downhill"])
def test_painted_ground_is_saved_with_its_scenery_and_over_nothing(drive, battle):
    table = drive(RefereeScene(load_scenario(MAPS / f"{battle}.toml")), size=(1024, 640))
    battles_folder().mkdir(parents=True)
    (theirs := battles_folder() / "mine.tmx").write_text("drawn by hand", encoding="utf-8")
    table.scene.draft.paint([(0, 0)], "rough")
    table.scene.draft.paint([(1, 0)], height=5)
    table.click("Save as scenario")
    table.fill("Title", "Mine")
    assert table.sees("mine-2.tmx") and not table.layout_faults()
    table.click("Save")
    warnings, painted = [], table.scene.draft.scenario.field
    saved = load_scenario(battles_folder() / "mine-2.toml", warnings).field
    assert (saved.terrain, saved.elevation) == (painted.terrain, painted.elevation)
    assert picture_of(saved) == picture_of(painted) and saved.light == painted.light
    assert not warnings and theirs.read_text(encoding="utf-8") == "drawn by hand"
    assert [listing.path.name for listing in player_battles()].count("mine-2.tmx") == 0


def picture_of(field):
    return Plan(field).looks


def test_what_painting_or_another_map_would_lose_is_said(drive):
    table = drive(RefereeScene(load_scenario(MAPS / "bridge.toml")), size=(1024, 640))
    draft = table.scene.draft
    table.click("Save as scenario")
    assert not table.sees("other scenery")
    table.click("Cancel")
    draft.paint([(10, 0)], height=45)
    table.click("Save as scenario")
    assert table.sees("other scenery") and not table.layout_faults()
    table.click("Save")
    assert load_scenario(player_battles()[0].path).field.elevation[0][10] == 45
    draft.move_to(position(grid="........\n" * 8).field)
    assert "deployment areas, briefing" in draft.remarks[-1]


def test_play_starts_in_the_chosen_phase_with_a_judge_and_comes_back(table):
    scene = table.scene
    table.click("phase: movement")
    table.click("Play from here")
    assert isinstance(table.scene, BattleScene) and table.scene.match.judged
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
    (broken := tmp_path / "broken.toml").write_text('grid = "..?"', encoding="utf-8")
    table.drop(broken)
    assert table.sees("unknown sign") and table.buttons()["Use this map"]
    table.drop(MAPS / "tavern.toml")
    assert not table.layout_faults()
    table.click("Use this map")
    assert table.scene.draft.scenario.units == load_scenario(MAPS / "tavern.toml").units
    table.key("ctrl+z")
    assert table.scene.draft.scenario.title == "Duel"


def test_each_strike_order_number_lies_in_its_own_figures_square(drive):
    player = drive(RefereeScene(melee(each=3)))
    scene, board = player.scene, player.scene.board
    assert len(scene.answers.order) == 6
    for place, (figure, *_) in enumerate(scene.answers.order, 1):
        square = player.ui.px(board.rect_of(figure.at))
        assert any(d.text == str(place) and square.contains(d.rect) for d in player.ui.drawn)
