"""Two friends at one mouse, on the screen."""

from game.files.saves.store import list_saves
from game.ui import navigation
from tests.ui.battlefield import THIEF, Player, ann, rex, scenario, unit


def backstabbed(**settings):
    thieves = (
        unit(name, "blue", at, hidden=True, **THIEF)
        for name, at in (("Pip", (1, 2)), ("Nix", (9, 5)))
    )
    setup = scenario(*thieves, rex(), ann((0, 0)), dice={"hit": [15], "damage": [3, 3]})
    player = Player(setup, **settings)
    player.press("Show the field")
    player.tap("Rex")
    while player.battle.decision.side == "blue":
        player.press("End turn")
    return player


def test_the_defender_is_shown_the_backstab_that_he_missed_and_no_secret():
    player = backstabbed()
    assert "Watch" in player.buttons() and player.sees("while you looked away")
    assert sum("Pip" in text and "Rex" in text for text in player.texts()) >= 2  # the log too
    assert not player.sees("Nix") and not player.layout_faults()
    player.press("Close the recap")
    assert "Watch" not in player.buttons()


def test_watching_it_again_changes_neither_the_battle_nor_the_log():
    player = backstabbed(speed="fast")
    flow = player.screen.flow
    before = player.battle.snapshot(), flow.shown_events[:]
    player.click("Watch")
    victim = player["Rex"]
    assert flow.busy and flow.view.figure(victim.id).health.hp == 30 > victim.health.hp
    while flow.busy:
        assert "Nix" not in [figure.name for figure in flow.view.figures]
        player.step(dt=0.1)
    player.settle()
    assert (player.battle.snapshot(), flow.shown_events) == before and flow.choices
    player.press("End turn")
    assert "Watch" not in player.buttons()


def test_each_sides_standing_answers_are_saved_with_the_battle(drive):
    player = Player(scenario(ann(), rex(), dice={"hit": [2] * 9}), parry="ask")
    player.tap("Rex")
    player.choose("Standing answer", "Never")
    player.screen.match.always_first.add("blue")
    player.settle()
    player.key("ctrl+s", "enter")
    player.close()
    assert {save.auto for save in list_saves()} == {True, False}
    for save in list_saves():
        match = drive(navigation.SavedGame(save.path), parry="ask").scene.match
        assert [match.habits(side).parry for side in ("blue", "red")] == ["ask", "never"]
        assert match.always_first == {"blue"}
