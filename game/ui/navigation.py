"""The ways from the menu to every other screen, each imported only when it is taken."""

from pathlib import Path
from typing import TYPE_CHECKING

from game.files.problems import bad

if TYPE_CHECKING:
    from game.ui.app import App


def battles(app: "App", path: Path | None = None) -> None:
    from game.ui.screens.battles.scene import BattlesScene

    if path and app.stages and isinstance(app.scene, BattlesScene):
        app.scene.show(path)
    else:
        app.push(BattlesScene(path))


def lessons(app: "App", lesson: str = "") -> None:
    from game.ui.screens.lessons.scene import LessonsScene

    app.push(LessonsScene(lesson))


def first_lesson(app: "App") -> None:
    from game.teaching.lessons import all_lessons

    lessons(app, all_lessons()[0].id)


def rulebook(app: "App", rule: str = "") -> None:
    from game.ui.screens.rulebook.scene import RulebookScene

    app.push(RulebookScene(rule))


def saves(app: "App") -> None:
    from game.ui.screens.saves.scene import SavesScene

    app.push(SavesScene())


def settings(app: "App") -> None:
    from game.ui.screens.settings.scene import SettingsScene

    app.push(SettingsScene())


def saved_game(app: "App", path: Path) -> None:
    """Plays on, or shows how it ended. Raises BadInput."""
    from game.files.saves.store import read_save
    from game.ui.screens.battle import BattleScene
    from game.ui.screens.result.scene import ResultScene

    saved = read_save(path, film=True)
    scene = ResultScene if saved.battle.result else BattleScene
    app.push(scene(saved.battle, saved.players))


def open_file(app: "App", path: Path) -> None:
    """A scenario, a Tiled map, a saved game or a lesson. Raises BadInput for anything else."""
    from game.files.parsing.locating import MAP_SUFFIXES, is_file
    from game.files.saves.store import is_save
    from game.files.scenarios.catalog import find_battle, is_lesson

    if not is_file(path):
        path = find_battle(str(path))
    if is_save(path):
        saved_game(app, path)
    elif is_lesson(path):
        lessons(app, str(path))
    elif path.suffix.lower() in (".toml", *MAP_SUFFIXES):
        battles(app, path)
    else:
        kinds = "a scenario or lesson (.toml), a Tiled map (.tmx, .tmj) or a saved game (.json)"
        raise bad(path, "", f"is not a file that Shieldbreak opens: choose {kinds}")
