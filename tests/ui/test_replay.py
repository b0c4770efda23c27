import pytest
from msgspec.structs import replace

from game.core.commands import Command
from game.core.events import AttackRolled
from game.files.saves.store import list_saves
from game.match.replay import verify
from game.ui import navigation
from game.ui.screens.menu.scene import MenuScene
from game.ui.screens.replay.scene import ReplayScene
from tests.ui.fought import PLAYERS, SIZES, fought, melee


def health(view):
    return {figure.name: figure.health.hp for figure in view.figures}


def names_shown(player):
    scene = player.scene
    return " ".join([*health(scene.playback.view), *map(str, scene.log.lines), *player.texts()])


@pytest.mark.parametrize("size", SIZES)
def test_it_plays_to_the_state_in_which_the_battle_ended(drive, size):
    battle = fought(melee(each=1))
    player = drive(ReplayScene(battle), size=size)
    scene = player.scene
    assert not player.layout_faults()
    player.click("Fast")
    player.click("Play")
    player.until(lambda: not scene.playing)
    assert health(scene.playback.view) == health(battle.view()) and "hit" in player.heard
    assert scene.log.lines[-1].tone == "end" and not player.layout_faults()
    player.click("Again")
    assert scene.playing and set(health(scene.playback.view).values()) == {9}


def test_pause_stops_it_and_a_slower_speed_gets_less_far(drive):
    reached = []
    for speed in ("Slow", "Fast"):
        player = drive(ReplayScene(fought(melee())), size=SIZES[0], speed="instant")
        player.click(speed)
        player.click("Play")
        player.wait(1.5)
        player.click("Pause")
        player.until(lambda scene=player.scene: not scene.playback.busy)
        reached.append(player.scene.place)
        player.wait(1)
        assert player.scene.place == reached[-1]
    assert 0 < reached[0] < reached[1]


def test_stepping_back_retraces_stepping_forward_with_the_log_in_step(drive):
    player = drive(ReplayScene(fought(melee())), size=SIZES[0])
    scene, trail = player.scene, []
    for _ in range(6):
        trail.append((scene.place, health(scene.playback.view), list(map(str, scene.log.lines))))
        player.click("Step forward")
        player.until(lambda: not scene.playback.busy)
    assert len({place for place, *_ in trail}) == 6
    for state in reversed(trail):
        player.click("Step back")
        assert (scene.place, health(scene.playback.view), list(map(str, scene.log.lines))) == state
    assert player.buttons()["Step back"] == "This is the beginning."


def test_rounds_keys_and_the_scrubber_go_both_ways(drive):
    player = drive(ReplayScene(fought(melee())))
    scene = player.scene
    player.click("Next round")
    player.click("Next round")
    assert scene.playback.view.round == 2
    player.click("Previous round")
    assert scene.playback.view.round == 1
    player.key("end")
    assert scene.place == scene.timeline.end
    x, y = player.find("Scrubber")
    player.click((x, y))
    assert abs(scene.place - scene.timeline.end / 2) <= 1
    player.drag((x, y), (0, y))
    assert scene.place == 0 and not scene.log.lines


@pytest.mark.parametrize("size", SIZES)
def test_a_line_explains_itself_and_a_figure_shows_its_sheet(drive, size):
    player = drive(ReplayScene(fought(melee())), size=size)
    scene = player.scene
    while not any(isinstance(event, AttackRolled) for event in scene.playback.played):
        player.key("right")
        player.until(lambda: not scene.playback.busy)
    player.click("log line")
    assert player.sees("Chance to hit") or player.sees("d20")
    assert not player.layout_faults()
    player.key("escape")
    assert player.scene is scene and not scene.log.selected
    for figure in scene.playback.view.figures:
        player.hover([length * player.ui.scale for length in scene.board.centre_of(figure.at)])
        assert figure.name in player.texts()


@pytest.mark.parametrize(
    ("players", "shown"),
    [
        (PLAYERS, False),
        (None, False),
        ({"blue": "human", "red": "human"}, False),
        ({"blue": "easy", "red": "human"}, True),
        ({"blue": "easy", "red": "easy"}, True),
    ],
)
def test_an_unfinished_battle_keeps_its_secrets_from_people(drive, players, shown):
    units = [
        {"side": "blue", "class": "fighter", "weapon": "sword", "hp": 30, "at": [0, 0]},
        {"side": "red", "class": "fighter", "weapon": "sword", "hp": 30, "at": [1, 0]},
        {"side": "red", "name": "Lurker", "class": "thief", "hidden": True, "at": [8, 5]},
    ]
    battle = fought(melee(unit=units), commands=2)
    assert battle.view().hiding
    player = drive(ReplayScene(battle, players), size=SIZES[0])
    for _ in player.scene.timeline.stops:
        assert ("Lurker" in names_shown(player)) == shown
        player.key("right")
    player.key("end")
    assert player.sees("has got no further")


def test_a_history_that_no_longer_replays_says_so_and_is_shown_to_its_end(drive):
    battle = fought(melee())
    battle.history[4] = replace(battle.history[4], command=Command("no such action"))
    player = drive(ReplayScene(battle), size=SIZES[0])
    assert not player.sees("as it was recorded")
    player.key("end")
    assert player.scene.timeline.events == battle.events
    assert player.sees("as it was recorded") and not player.layout_faults()


def test_a_replay_opens_playing(drive):
    player, battle = drive(MenuScene()), fought(melee())
    player.app.push(navigation.Replay(battle, {}))
    player.wait(2)
    assert player.scene.playing and player.scene.place > 0


def test_play_from_here_goes_on_from_the_moment_shown_as_a_battle_of_its_own(drive):
    battle = fought(melee())
    player, ended = drive(ReplayScene(battle, {"blue": "easy", "red": "easy"})), battle.snapshot()
    player.key("down", "down")
    shown = [(f.at, f.health.hp) for f in player.scene.playback.view.figures]
    player.click("Play from here")
    scene = player.scene
    assert scene.battle.view().round == 2 and len(scene.match.seats.people) == 1
    assert [(f.at, f.health.hp) for f in scene.battle.view().figures] == shown
    player.until(lambda: scene.choices)
    player.key("space")
    player.app.pop()
    verify(list_saves()[0].path)
    player.key("end")
    assert player.buttons()["Play from here"] and battle.snapshot() == ended
