"""What the mouse brings up on the board and beside it, and what it leaves alone."""

import pygame
import pytest

from game.core import events as e
from game.core.action import Action
from game.core.commands import PASS, Command
from game.core.facts import label
from game.core.rule import Rule
from game.rules import book
from game.ui import navigation
from game.ui.coach import Coach
from game.ui.screens.menu.scene import MenuScene
from tests.ui.battlefield import Player, ann, rex, scenario, unit
from tests.ui.driver import click_events

MAGE = {"class": "magic_user", "level": 5, "weapon": "dagger", "spells": ["fireball"]}


def ranges(player):
    return {each.style for each in player.screen._marks().ranges}


def glide(player, end, steps=20):
    """As a hand moves: a little in each frame, over whatever lies between."""
    start = pygame.Vector2(player.ui.mouse_px)
    for n in range(1, steps + 1):
        player.step(click_events(player.find(start.lerp(end, n / steps)))[0])


def test_aiming_at_a_foe_clears_the_ranges_and_ctrl_shows_its_reach():
    player = Player(scenario(ann(weapon="long_bow"), rex((12, 2))))
    player.look("Rex")
    assert player.sees("Shoot: Rex") and player.sees("Hold Ctrl") and not ranges(player)
    player.step(pygame.Event(pygame.KEYDOWN, key=pygame.K_LCTRL, mod=0, unicode=""))
    assert "danger" in ranges(player)


def test_a_mouse_left_on_a_foe_does_not_hide_the_next_figures_move():
    friend = unit("Bea", "blue", (0, 0), dex=12)
    setup = scenario(ann((9, 2)), friend, rex((13, 5)), phase="movement", dice={"hit": [2, 2]})
    player = Player(setup, meet_charge="never", parry="never")
    player.tap("Rex")
    player.step()
    assert player.asked[0] == "Bea" and "move" in ranges(player)
    player.hover(player.point("Rex", 0.1))
    assert "danger" in ranges(player)


def test_several_risks_are_counted_on_the_board_and_spelt_out_beside_it():
    foes = rex((7, 2), weapon="spear"), unit("Sam", "red", (7, 3), weapon="spear", dex=8)
    player = Player(scenario(ann(), *foes))
    player.hover(player.point("Rex", -0.4, 0))
    assert player.sees("2 risks") and "Sam may strike first" not in player.texts()
    assert player.sees("Sam may strike first:")


def test_the_links_of_a_forecast_are_reached_across_other_foes():
    player = Player(scenario(ann(weapon="long_bow"), rex((6, 0)), unit("Sam", "red", (10, 1))))
    player.look("Rex")
    link = player.find("Short range")
    glide(player, player.point("Sam"))
    glide(player, link)
    player.wait(1)
    assert player.sees("Shoot: Rex")
    player.look("Sam")
    assert player.sees("Shoot: Sam")


def test_the_links_of_a_route_and_of_an_area_can_be_reached():
    runner = Player(scenario(ann((0, 2)), rex((13, 0))))
    runner.look((9, 4))
    caster = Player(scenario(ann(**MAGE), rex((9, 2))))
    caster.press("Cast")
    caster.look((8, 2))
    for player in (runner, caster):
        glide(player, player.find("rule"))
        player.wait(1)
        player.click(player.ui.mouse_px)
        assert type(player.scene).__name__ == "RulebookScene"


def test_an_action_keeps_its_key_wherever_it_stands_on_the_bar():
    player = Player(scenario(ann(weapon="long_bow"), rex((12, 2)), dice={"hit": [3]}))
    player.key("v", "1", "2")
    assert not player.commands
    player.key("s")
    player.tap("Rex")
    player.key("s")
    assert player.sees("Second shot: click a marked figure")
    player.key("v")
    assert player.sees("Move: click a square")


def test_a_button_under_the_mouse_is_not_previewed_for_the_next_figure():
    unarmed = unit("Bea", "blue", (0, 4), dex=12, weapon="none")
    player = Player(scenario(ann(), unarmed, rex((13, 0)), phase="movement"))
    player.hover("Parry")
    player.screen.play(PASS)  # as a lesson may, between frames
    player.settle()
    assert player.asked[0] == "Bea" and player.sees("Bea: click a square")


def test_a_manoeuvres_chance_counts_its_check_and_its_blow():
    player = Player(scenario(ann(str=10), rex(), item=[{"id": "barrel", "at": [1, 3]}]))
    command = Command("improvise", player["Rex"].id, item="barrel")
    preview = player.battle.decision.preview(command)
    player.press("Improvise", preview.title)
    player.look("Rex")
    whole = f"{round(100 * preview.chance * preview.forecasts[0].chance)}%"
    assert preview.chance < 1 and player.texts().count(whole) == 3  # tag, title, product


def test_the_shield_question_counts_a_backstabs_multiplier():
    thief = ann(**{"class": "thief", "weapon": "dagger", "hidden": True})
    setup = scenario(thief, rex(shield=True), dice={"hit": [15]})
    player = Player(setup, shield_sacrifice="ask", curtain=False)
    player.tap("Rex")
    assert player.sees("(1d4) ×2 damage")


@pytest.mark.parametrize("hidden", [False, True])
def test_another_players_choice_is_undone_only_while_nothing_is_hidden(hidden):
    thief = rex((13, 0), hidden=hidden, **{"class": "thief"})
    player = Player(scenario(ann((0, 2)), thief, phase="movement"), curtain=False)
    player.tap((1, 2))
    player.hover("Undo")
    assert player.sees("last choice of Blue") and bool(player.buttons()["Undo"]) == hidden


def test_the_computers_first_blow_waits_until_the_briefing_has_been_seen(drive):
    setup = scenario(ann(dex=3), rex(), briefing="Hold the lane.")
    player = drive(MenuScene(), speed="instant")
    player.app.push(navigation.NewBattle(setup, {"red": "normal"}, seed=1))
    battle = player.scene.battle
    player.wait(1)
    assert player.sees("Hold the lane.") and not battle.history
    player.click("Begin")
    player.until(lambda: player.sees("Ann:"))
    assert battle.history


def test_a_hidden_thief_sneaks_by_default_and_is_warned_of_what_would_show():
    thief = ann(**{"class": "thief", "weapon": "dagger", "hidden": True})
    player = Player(scenario(thief, rex((13, 0)), phase="movement"), {"red": "easy"})
    player.look((10, 4))
    assert player.sees("Run 45'") and player.sees("Will be seen")
    player.look((3, 2))
    assert not player.sees("Will be seen")
    player.tap((3, 2))
    assert player.commands == [Command("sneak", square=(3, 2))]


def test_a_badly_hurt_figure_is_stopped_for_its_potion():
    hurt = ann(wounds=20, carries=["healing_potion"])
    player = Player(scenario(hurt, rex((13, 0))), {"red": "easy"})
    assert player.asked == ("Ann", "turn", "magic") and "Drink" in player.buttons()
    assert not Player(scenario(ann(carries=["healing_potion"]), rex((13, 0)))).sees("a potion")


def test_a_dragons_reach_includes_its_breath_which_walls_stop():
    dragon = unit("Rex", "red", (0, 0), creature="dragon")
    grid = "\n".join([".........#.."] * 5)
    view = Player(scenario(ann((11, 4)), dragon, grid=grid)).battle.view()
    afar, bit = view.threat(view.figure(2)).shoot, view.board.grid.bit
    assert afar & bit((8, 4)) and not afar & bit((10, 1))


def test_a_forecast_says_why_its_armour_class_is_not_the_cards():
    player = Player(scenario(ann(carries=["oil"]), rex((4, 2), armour="plate"), phase="missile"),
                    stop_phases=("missile",))  # fmt: skip
    player.look("Rex")
    assert player.sees("less AC 9") and player.sees("AC against this attack")


def test_the_turn_order_tells_who_has_nothing_worth_stopping_for():
    player = Player(scenario(ann(), rex(), unit("Bea", "blue", (12, 5), carries=["mace"])))
    player.hover("order: Bea")
    assert player.sees("Bea is skipped")
    player.hover("order: Rex")
    assert not player.sees("is skipped")


def test_deploying_leaves_the_briefing_in_view():
    sides = [{"id": "blue", "deploy": [0, 0, 3, 6]}, {"id": "red"}]
    player = Player(scenario(ann(), rex((12, 2)), side=sides, briefing="Hold the lane."))
    player.tap("Ann")
    player.tap((2, 4))
    assert player["Ann"].at == (2, 4) and player.sees("Hold the lane.")


def test_a_long_heading_of_the_log_wraps():
    name = "The Worshipful Company of Weavers and Dyers"
    sides = [{"id": "blue", "name": name}, {"id": "red", "name": f"{name} II"}]
    tied = {"rules": {"sequence": "sides"}, "dice": {"initiative": [3, 3]}}
    player = Player(scenario(ann(), rex((12, 2)), side=sides, **tied))
    player.tap((2, 2))
    assert player.sees("together") and not player.layout_faults()


def test_a_lesson_names_no_goal_of_its_own_and_the_bar_says_what_is_awaited():
    class Talker(Coach):
        def holding(self):
            return True

    player = Player(scenario(ann(), rex()), scene={"coach": Talker()})
    assert player.sees("waits for the lesson") and not player.sees("last side standing")


@pytest.mark.parametrize("aim", ["none", "figure"])
def test_a_house_rules_new_action_is_on_the_bar_and_works(aim, monkeypatch):
    class Taunt(Action):
        id = rule = "taunt"
        title, summary, phases, uses_attack = "Taunt", "Rude words.", ("magic",), True

        def candidates(self, world, figure):
            foes = [foe.id for foe in world.foes(figure.side)]
            return (
                [Command("taunt", foe) for foe in foes] if aim == "figure" else [Command("taunt")]
            )

        def perform(self, world, figure, command):
            world.emit(
                e.Noted(
                    label("taunt", "jeers", "{name} jeers.").of(figure.name),
                    rule="taunt",
                    actor=figure.id,
                )
            )

    class Taunting(Rule):
        id, title, actions = "taunt", "Taunting", (Taunt(),)

    Taunt.aim = aim
    rules = (Taunting(), *book.RULES)
    monkeypatch.setattr(book, "RULES", rules)
    book.book_for.cache_clear()
    try:
        player = Player(scenario(ann(), rex((12, 2))), rule_cards=True)
        player.hover("Taunt")
        assert player.sees("Rude words.")
        player.press("Taunt")
        if aim == "figure":
            player.tap("Rex")
        assert [command.action for command in player.commands] == ["taunt"]
        assert player.sees("jeers") and not player.layout_faults()
        player.look((5, 5))
        player.click("log line")
        assert player.screen.sidebar.log.explanation
    finally:
        book.book_for.cache_clear()
