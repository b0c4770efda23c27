"""Retakes the manual's pictures from the game: `python -m tools.make_pictures [NAME ...]`.

It needs no display. Only `making-map` needs anything more: tmxrasterizer, which comes with Tiled.
"""

import argparse
import contextlib
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import pygame
from msgspec.structs import replace
from PIL import Image
from pygame import Rect, Vector2

from game.ai.levels import player_for
from game.campaign import story
from game.campaign.reader import SHIPPED, read_source
from game.campaign.simulation import play_chapter
from game.campaign.store import Slot
from game.core.commands import PASS, Command
from game.files.scenarios.catalog import find_battle
from game.files.scenarios.reader import load_scenario, scenario_from
from game.files.scenarios.starter import write_starter
from game.match.pace import HABIT_OF
from game.systems.battle import Battle
from game.ui import navigation
from game.ui.screens.battle.scene import BattleScene
from tests.ui.driver import Driver, click_events
from tests.ui.fought import fought

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"
WINDOW, SMALL_WINDOW = (1366, 768), (1024, 640)
_FILM_FRAME = 0.08  # seconds; a GIF counts in hundredths
_FILM_LENGTH = 10  # seconds, after which no more is clicked
_POINTER = ((0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14))
_IN_VIEW = (10, 6, 12, 7)  # squares of the Ford: a camera that moves makes a large file
_AT_THE_BRIDGE = {
    "Sir Aldric": (11, 7), "Wren": (10, 8), "Hob": (12, 10), "Bera": (12, 11), "Osric": (11, 10),
    "Snik": (17, 8), "Grash": (17, 10), "Mog": (18, 10), "Gorr": (19, 9), "Dreg": (20, 10),
}  # fmt: skip
_MISTAKES = """
[[unit]]
name = "Sister Wyn"
side = "blue"
at = [3, 7]
creature = "priest"
weapon = "swrod"
levle = 3
"""


def _image(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def _save(player: Driver, name: str, part: Rect | None = None) -> None:
    player.ui.toasts.clear()
    player.wait(2, dt=0.02)  # the ground is painted, and the odds worked out, a slice at a time
    surface = player.app.surface
    _image(surface.subsurface(part or surface.get_rect())).save(FOLDER / name, optimize=True)


def _opened(battle: Battle, size: tuple[int, int], **more: Path) -> Driver:
    """A person has blue, and is being asked."""
    scene = BattleScene(battle, {"red": "normal"}, **more)
    player = Driver(scene, size, rule_cards=False, **dict.fromkeys(HABIT_OF.values(), "always"))
    player.until(lambda: scene.choices and not scene.board.gliding)
    return player


def _computers_choice(battle: Battle) -> Command:
    decision = battle.decision
    assert decision
    computer = player_for("normal", battle.seed, 0)
    return computer.choose(decision, battle.view(decision.side)).command


def _before_a_charge() -> tuple[Battle, Command]:
    """The Ford with the raiders over the bridge, and dice with which the knight's charge tells."""
    ford = load_scenario(find_battle("ford"))
    units = tuple(
        replace(u, at=_AT_THE_BRIDGE[u.name]) for u in ford.units if u.name in _AT_THE_BRIDGE
    )
    scenario = replace(ford, units=units, phase="movement", briefing="")
    for seed in range(1, 200):
        battle = Battle(scenario, seed, film=True)
        while battle.decision and battle.decision.figure.name != "Sir Aldric":
            battle.apply(PASS)
        foe = next(figure for figure in battle.view().figures if figure.name == "Snik")
        command, trial = Command("charge", foe.id), battle.copy()
        trial.apply(command)
        while trial.decision and trial.decision.kind != "turn":
            trial.apply(_computers_choice(trial))
        if trial.world.figures[foe.id].down:
            return battle, command
    raise SystemExit("The charge at the Ford never fells Snik: set the figures out anew.")


def _point(player: Driver, command: Command) -> tuple[int, int]:
    """Where to click for a command."""
    target = player.scene.flow.view.figure(command.target)
    if not (square := target.at if target else command.square):
        return player.find("End turn")
    cell = player.scene.board.rect_of(square)
    return cell.centerx + cell.w // 4, cell.centery + cell.h // 4  # off the face


class _Film:
    """Records a window, with a pointer drawn where the mouse is."""

    def __init__(self, player: Driver, mouse: tuple[int, int]) -> None:
        self.player, self.mouse = player, Vector2(mouse)
        self.frames: list[Image.Image] = []

    @property
    def seconds(self) -> float:
        return len(self.frames) * _FILM_FRAME

    def run(self, seconds: float = _FILM_FRAME) -> None:
        for _ in range(round(seconds / _FILM_FRAME)):
            self.player.wait(_FILM_FRAME, dt=_FILM_FRAME / 4)
            picture = self.player.app.surface.copy()
            arrow = [self.mouse + corner for corner in _POINTER]
            pygame.draw.polygon(picture, "white", arrow)
            pygame.draw.aalines(picture, "black", True, arrow)
            self.frames.append(_image(picture))

    def click(self, point: tuple[int, int], pause: float) -> None:
        start = self.mouse
        for share in (0.15, 0.45, 0.75, 0.93):
            self.mouse = start.lerp(point, share)
            self.run()
        self.mouse = Vector2(point)
        self.player.step(click_events(point)[0])
        self.run(pause)
        self.player.click(point)

    def save(self, path: Path) -> None:
        """With one palette and no dither, so that a frame holds only what has changed."""
        samples = self.frames[:: len(self.frames) // 12]
        width, height = samples[0].size
        strip = Image.new("RGB", (width, height * len(samples)))
        for n, sample in enumerate(samples):
            strip.paste(sample, (0, n * height))
        palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=_FILM_FRAME * 1000, loop=0)


def _at_the_ford(size: tuple[int, int]) -> tuple[Driver, Command]:
    battle, charge = _before_a_charge()
    player = _opened(battle, size)
    board = player.scene.board
    board.fit(area=_IN_VIEW)
    player.wait(2, dt=0.02)
    board.zoom(0)  # which takes the camera in hand
    board.release = lambda: None
    return player, charge


def play() -> None:
    player, charge = _at_the_ford(SMALL_WINDOW)
    scene = player.scene
    film = _Film(player, scene.board.centre_of((14, 11)))
    film.click(_point(player, charge), 2.4)
    while scene.battle.decision and (scene.busy or film.seconds < _FILM_LENGTH):
        film.run()
        if scene.choices and film.seconds < _FILM_LENGTH:
            film.click(_point(player, _computers_choice(scene.battle)), 0.9)
    film.run(0.8)
    film.save(FOLDER / "play.gif")


def battle() -> None:
    player, charge = _at_the_ford(WINDOW)
    player.hover(_point(player, charge))
    _save(player, "battle.png")


def melee() -> None:
    rows = (
        ("blue archer", "blue knight", "red orc"),
        ("blue pikeman", "blue veteran", "red ogre", "red hobgoblin"),
        ("blue spearman", "blue priest", "red troll", "red hill_giant"),
        ("red wolf", "blue wizard", "blue peasant"),
        ("", "red kobold", "red bandit"),
    )
    units: list[dict[str, object]] = [
        dict(zip(("side", "creature"), words.split(), strict=True), at=[7 + x, 4 + y])
        for y, row in enumerate(rows)
        for x, words in enumerate(row)
        if words
    ]
    units[13]["prone"] = True
    keys = {"grid": "\n".join(["." * 20] * 14), "phase": "melee", "unit": units}
    player = _opened(Battle(scenario_from(keys), 2, film=True), WINDOW)
    player.scene.board.close_in((9, 6))
    player.wait(2)
    _save(player, "melee.png", player.scene.board.rect_of((7, 4), 5).inflate(130, 70))


def campaign() -> None:
    state = story.begin(read_source(SHIPPED), 3)
    for _ in range(3):
        state = story.carry_on(play_chapter(state, "normal"))
    slot = Slot.new(story.make_camp(state))
    slot.save()
    player = Driver(navigation.Campaigns(slot.path), WINDOW)
    _save(player, "campaign-camp.png")
    player.key("enter")
    _save(player, "campaign-offers.png")


def review() -> None:
    fight = fought(load_scenario(find_battle("troll")), seed=2)
    player = Driver(navigation.Review(fight, {"blue": "human", "red": "easy"}), WINDOW)
    player.scene.review.finish()
    player.step()
    player.click("moment 1")
    _save(player, "review.png")


def making() -> None:
    path = write_starter(Path("goblin-hill"), None, None)[0]
    player = _opened(Battle(load_scenario(path), 1, film=True), WINDOW, source=path)
    _save(player, "making-battle.png")
    player.key("g", "f")
    player.wait(2)
    ground, board = player.scene.battle.view().board, player.scene.board
    whole = board.rect_of((0, 0)).union(board.rect_of((ground.width - 1, ground.height - 1)))
    _save(player, "making-overlay.png", whole.inflate(10, 10))
    path.write_text(path.read_text(encoding="utf-8") + _MISTAKES, encoding="utf-8")
    player.key("f5")
    dialog = next(d.rect for d in player.ui.drawn if not d.text and d.layer == player.ui.top_layer)
    _save(player, "making-problems.png", dialog)


def making_map() -> None:
    path = write_starter(Path("map"), None, None)[0].with_suffix(".tmx")
    command = ["tmxrasterizer", "--tilesize", "45", str(path), str(FOLDER / "making-map.png")]
    subprocess.run(command, check=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})


PICTURES: dict[str, Callable[[], None]] = {
    take.__name__.replace("_", "-"): take
    for take in (play, battle, melee, campaign, review, making, making_map)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(PICTURES))
    names = parser.parse_args().names or PICTURES
    if unknown := [name for name in names if name not in PICTURES]:
        parser.error(f"there is no picture called {unknown[0]}: choose from {', '.join(PICTURES)}")
    with tempfile.TemporaryDirectory() as home, contextlib.chdir(home):
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SHIELDBREAK_HOME=home)
        for name in names:
            PICTURES[name]()


if __name__ == "__main__":
    main()
