"""Figures that are still to come, on the board and in the editor."""

from game.ui.board.arrivals import awaited
from game.ui.screens.referee.scene import RefereeScene
from tests.ui.battlefield import Player, ann, rex, scenario, unit

RELIEF = scenario(ann(), rex((12, 2)), unit("Bo", "blue", (0, 0), arrives=2))


def test_an_arrival_is_shown_to_its_own_side_until_it_comes():
    player = Player(RELIEF, {"red": "easy"})
    assert [round_ for _, round_ in awaited(player.battle.view("blue"))] == [2]
    assert not awaited(player.battle.view("red"))
    while player.battle.view().round < 2:
        player.key("space")
        player.settle()
    assert player["Bo"].at == (0, 0) and not awaited(player.battle.view("blue"))
    player.close()


def test_the_editor_shows_a_later_arrival_and_sets_its_round(drive):
    player = drive(RefereeScene(RELIEF), size=(1366, 768), speed="instant")
    player.click([axis * player.ui.scale for axis in player.scene.board.centre_of((0, 0))])
    player.click("Arrives +")
    assert player.scene.draft.unit(3).arrives == 3
