"""The skirmish builder, through the mouse."""

from collections import Counter

import pytest

from game.core.board import distance
from game.files.content.characters import saved_characters
from game.files.content.creatures import warn_of_kit
from game.files.content.party import roll_party
from game.files.content.tables import content_folder, shipped_content
from game.files.parsing.report import Report
from game.files.paths import MAPS
from game.files.problems import BadInput
from game.files.scenarios.catalog import shipped_battles
from game.files.scenarios.reader import load_scenario
from game.generator.points import price, totals
from game.match.batches import play_out
from game.ui.editing.draft import Draft, blank_field, empty_scenario
from game.ui.screens.skirmish import scene
from game.ui.screens.skirmish.estimate import Estimate
from game.ui.screens.skirmish.scene import SkirmishScene


@pytest.fixture(autouse=True)
def one_slice_a_frame(monkeypatch):
    monkeypatch.setattr(scene, "THINKING", 0)


@pytest.fixture
def builder(drive):
    return drive(SkirmishScene(), size=(1024, 640), speed="instant")


def recruit(player, side, *titles):
    player.click(f"Recruit {side}")
    for title in titles:
        player.fill("Search", title.lower())
        player.click(title)


def armies(blue, red, field=None):
    content = shipped_content()
    draft = Draft(empty_scenario("Test", field or blank_field(12, 8), content), seed=1)
    for side, kinds in (("blue", blue), ("red", red)):
        draft.add([content.creatures[kind] for kind in kinds], side)
    return draft


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080)])
def test_a_stranger_is_told_each_next_step_and_everything_fits(drive, size):
    player = drive(SkirmishScene(), size=size)
    assert player.buttons()["Fight"] and player.sees("Click creatures in the bestiary")
    player.choose("Budget", "No limit")
    player.click("Party for blue")
    player.click("Party size +")
    player.click("Party level +")
    assert not player.layout_faults()
    player.click("Take them")
    assert [unit.level for unit in player.scene.draft.scenario.units] == [3] * 5
    assert player.sees("Next, press Recruit under Red.")
    recruit(player, "red", "Troll")
    assert player.sees("then press Fight") and not player.buttons()["Fight"]
    for tab in ("Figure", "Rules", "Bestiary"):
        player.click(tab)
        assert not player.layout_faults(), tab


def test_random_armies_are_ready_to_fight_and_undo_as_one(builder):
    draft = builder.scene.draft
    builder.click("Random armies")
    first = draft.scenario.units
    assert not builder.buttons()["Fight"] and not builder.layout_faults()
    builder.click("Random armies")
    assert all(220 <= points <= 240 for points in builder.scene.ledger.totals.values())
    assert draft.scenario.units != first
    builder.click("Undo")
    assert draft.scenario.units == first


def test_the_map_chooser_opens_on_the_map_in_use_and_takes_keys_and_double_clicks(builder):
    builder.click("Choose map")
    assert builder.sees("36 by 20 squares")
    builder.key("down", "enter")
    assert builder.scene.draft.scenario.field.map.endswith("oudemark.tmx")
    builder.click("Choose map")
    builder.double_click("Small field")
    assert builder.scene.draft.scenario.field == blank_field(14, 12)


def test_the_map_chooser_offers_the_maps_that_no_battle_uses(builder):
    builder.click("Choose map")
    builder.key(*["down"] * (len(shipped_battles()) + 2), "enter")
    assert builder.scene.draft.scenario.field == load_scenario(MAPS / "ford.tmx").field
    builder.click("Choose map")
    assert builder.sees("Skirmish maps") and builder.sees("22 by 14 squares")


def test_a_fight_has_the_chosen_players_and_rules_and_its_result_leads_back(builder):
    recruit(builder, "blue", "Knight")
    recruit(builder, "red", "Kobold")
    builder.choose("Player of blue", "Computer: easy")
    builder.click("Rules")
    builder.choose("Surprise", "Blue has it")
    builder.click("Knock-down")
    home = builder.scene
    builder.click("Fight")
    rules = builder.scene.battle.scenario.rules
    assert builder.scene.players == {"blue": "easy", "red": "normal"}
    assert (rules.surprise, rules.on) == ("blue", ("straight-charge", "closed-ranks", "knock-down"))
    builder.until(lambda: builder.scene.battle.result and not builder.scene.busy, frames=3000)
    builder.step()
    builder.key("enter")
    builder.click("Back to the armies")
    assert builder.scene is home and len(home.draft.scenario.units) == 2


def test_spell_slots_follow_class_and_level(builder):
    recruit(builder, "blue", "Veteran")
    builder.click("Member: Veteran")
    builder.choose("Class", "Magic-user")
    assert builder.sees("may not use a shield")
    builder.click("Level +")
    builder.click("Level +")
    builder.choose("Spell 1.1", "Sleep")
    builder.choose("Spell 2.1", "Web")
    assert builder.scene.draft.unit(1).spells == ("sleep", "web")
    builder.click("Level −")
    assert builder.scene.draft.unit(1).spells == ("sleep",)


def test_a_saved_character_and_the_players_own_creature_are_in_the_bestiary(drive):
    content_folder().mkdir(parents=True)
    (content_folder() / "mine.toml").write_text(
        '[creature.mire_hag]\nattacks = ["claw 1d6"]', encoding="utf-8"
    )
    player = drive(SkirmishScene(), size=(1024, 640))
    recruit(player, "blue", "Veteran")
    player.click("Member: Veteran")
    player.fill("Name", "Wren")
    player.choose("Mount", "Light horse")
    player.click("Save character")
    player.click("Save character")
    player.click("Replace")
    assert [(row.title, row.mount) for row in saved_characters()] == [("Wren", "light_horse")]
    recruit(player, "red", "Mire hag", "Wren")
    first, hag, second = player.scene.draft.played.units
    assert (second.name, second.hp, hag.id) == ("Wren 2", first.hp, "mire_hag")
    player.click("Delete Wren")
    player.click("Delete")
    assert not saved_characters() and player.sees("No creature has that name")


def test_sides_come_and_go_and_the_estimate_starts_again_on_any_change(builder):
    recruit(builder, "blue", "Veteran")
    recruit(builder, "red", "Orc")
    first = builder.scene.estimate
    builder.until(lambda: first.fought)
    assert builder.sees("1 of 200 battles") and builder.scene.estimate is first
    builder.click("Another Orc")
    assert builder.scene.estimate is not first and builder.sees("0 of 200 battles")
    builder.click("Add a side")
    recruit(builder, "green", "Wolf")
    builder.click("Dismiss red")
    assert [unit.side for unit in builder.scene.draft.scenario.units] == ["blue", "green"]
    assert not builder.layout_faults()


def test_the_estimate_is_the_simulators_and_its_margin_narrows():
    scenario = armies(["veteran"], ["orc"]).played
    estimate, widths = Estimate(scenario, battles=12), []
    while not estimate.done:
        next(estimate.work)
        low, high = estimate.margin("blue")
        widths.append(high - low)
    assert estimate.wins == Counter(play_out(scenario, n, {}).result.winner for n in range(12))
    assert widths[-1] < 0.6 < widths[0] and len(widths) > 50


def test_armies_are_drawn_up_apart_with_bows_behind_and_a_way_between_on_every_map():
    draft = armies(["veteran", "archer", "wizard"], ["orc", "troll"], blank_field(24, 16))
    veteran, archer, wizard, orc, _ = (unit.at for unit in draft.scenario.units)
    assert archer[0] == wizard[0] < veteran[0] and distance(veteran, orc) > 12
    for listing in shipped_battles():
        draft.move_to(load_scenario(listing.path).field)
        grid = draft.view.board.with_shut(frozenset()).grid
        places = [unit.at for unit in draft.scenario.units]
        reached = grid.flood(grid.bit(places[0])).reached
        assert all(reached & grid.bit(place) for place in places), listing.id


def test_a_map_with_no_room_is_refused():
    draft = armies(["veteran"] * 3, ["orc"] * 2)
    before = draft.version
    with pytest.raises(BadInput, match="no room on this map"):
        draft.move_to(blank_field(2, 2))
    assert draft.version is before


@pytest.mark.parametrize("level", [1, 5, 14])
def test_a_rolled_party_is_lawful_has_every_slot_filled_and_repeats_by_seed(level):
    content, report = shipped_content(), Report()
    party = roll_party(content, 12, level, seed=level)
    assert party == roll_party(content, 12, level, level) != roll_party(content, 12, level, 99)
    assert len({unit.name for unit in party}) == 12
    assert {unit.class_.partition("/")[0] for unit in party[:4]} == {
        "fighter",
        "cleric",
        "magic_user",
        "thief",
    }
    for unit in party:
        warn_of_kit(unit, content, report.in_file())
    assert not report.warnings
    wizard = party[2]
    assert len(wizard.spells) == sum(content.classes["magic_user"].slots(level).values())
    assert wizard.int_ >= max(wizard.str_, wizard.dex, wizard.con, wizard.wis, wizard.cha)
    assert len(set(wizard.spells)) >= min(len(wizard.spells), 4)


def test_the_odds_count_one_round_as_one(drive):
    player = drive(SkirmishScene())
    player.click("Random armies")
    estimate = player.scene.estimate
    estimate.wins["blue"], estimate.rounds = estimate.battles, estimate.battles
    player.step()
    assert "200 battles, about 1 round" in player.texts()


def test_the_budget_refuses_a_recruit_and_holds_up_a_fight_that_is_over_it(builder):
    recruit(builder, "red", "Orc")
    recruit(builder, "blue", "Dragon")
    assert builder.sees("raise the budget") and not builder.scene.draft.members("blue")
    builder.choose("Budget", "No limit")
    builder.click("Dragon")
    assert not builder.buttons()["Fight"]
    builder.choose("Budget", "240 points")
    assert "over the budget" in builder.buttons()["Fight"] and not builder.layout_faults()


def test_magic_is_charged_by_the_list_until_the_foe_is_an_army(builder):
    scene, kinds = builder.scene, shipped_content().creatures
    scene.draft.add([kinds["priest"]], "blue")
    listed = scene.ledger.totals["blue"]
    scene.draft.add([kinds["wolf"]], "red")
    assert scene.ledger.totals["blue"] == listed
    scene.draft.add([kinds["bear"]] * 4, "red")
    assert scene.ledger.totals == totals(scene.draft.scenario)
    assert scene.ledger.totals["blue"] < listed / 2
    assert "Of less use against these foes: −" in scene.ledger.working(1)


def test_a_refusal_says_when_better_armed_foes_would_make_a_recruit_cheaper(builder):
    recruit(builder, "red", "Orc")
    recruit(builder, "blue", "Werewolf")
    assert builder.sees("give its foes weapons that hurt it") and not builder.layout_faults()
    recruit(builder, "blue", "Dragon")
    assert builder.sees("raise the budget to take it")


def test_hit_points_are_average_unless_they_are_rolled_or_set(builder):
    draft = builder.scene.draft
    draft.add([shipped_content().creatures["ogre"]] * 12, "blue")

    def hit_points():
        return {unit.hp for unit in draft.played.units}

    cost = builder.scene.ledger.totals
    assert hit_points() == {"18"}
    builder.click("Average hit points")
    assert len(hit_points()) > 1 and builder.scene.ledger.totals == cost
    builder.click("Undo")
    for entity in draft.members("blue"):
        draft.reroll(entity)
    assert draft.version.average and len(hit_points()) > 1


def test_it_warns_of_a_figure_that_no_foe_can_hurt(builder):
    builder.choose("Budget", "No limit")
    recruit(builder, "blue", "Veteran")
    recruit(builder, "red", "Werewolf")
    dear = builder.scene.ledger.totals["red"]
    assert builder.sees("No foe can hurt Werewolf")
    builder.scene.draft.edit(1, weapon="silver sword")
    builder.step()
    assert not builder.sees("No foe can hurt") and builder.scene.ledger.totals["red"] < dear


def test_two_people_draft_their_armies_in_turn(builder):
    builder.choose("Budget", "130 points")
    builder.click("Draft…")
    picking = builder.app.stage.dialogs[0].picking
    builder.click("Pick 2")
    builder.click("Put back")
    assert not picking.taken and builder.buttons()["Take them"] and not builder.layout_faults()
    while (turn := picking.turn) is not None:
        builder.click(f"Pick {next(n for n in range(99) if picking.may_take(turn, n)) + 1}")
    builder.click("Take them")
    scenario = builder.scene.draft.scenario
    for player, (side, charged) in enumerate(builder.scene.ledger.totals.items()):
        listed = sum(price(scenario.content, u) for u in scenario.units if u.side == side)
        assert charged <= listed == 130 - picking.left(player)  # magic may be cheaper than listed
    assert builder.scene.ledger.totals == totals(scenario)
    assert set(builder.scene.players.values()) == {"human"} and not builder.buttons()["Fight"]


def test_a_long_name_of_a_side_is_shown_whole_in_the_smallest_window(drive):
    player = drive(SkirmishScene(), size=(1024, 640))
    player.click("Name of blue")
    player.key("ctrl+a")
    player.type("The Company of the Wyrm")
    player.click("Name of red")
    assert player.sees("The Company of the Wyrm") and not player.layout_faults()
