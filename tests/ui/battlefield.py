"""Small battles on the real screen, played by mouse."""

from unittest import mock

from game.files.scenarios.reader import scenario_from
from game.match.pace import HABIT_OF
from game.systems.battle import Battle
from game.ui.screens.battle.bar import reaction_answers
from game.ui.screens.battle.scene import BattleScene
from tests.ui.driver import Driver

MAGE = {"class": "magic_user", "level": 5, "weapon": "dagger"}
THIEF = {"class": "thief", "level": 3}

_SETTINGS = {"speed": "instant", "rule_cards": False, "keep_attacking": False}


def unit(name, side, at, **more):
    kit = {} if "creature" in more else {"weapon": "sword", "hp": 30}
    return {"name": name, "side": side, "at": list(at), "morale": "hero", **kit, **more}


def ann(at=(1, 2), **more):
    return unit("Ann", "blue", at, **{"dex": 16} | more)


def rex(at=(2, 2), **more):
    return unit("Rex", "red", at, **{"dex": 9} | more)


def scenario(*units, width=14, **more):
    grid = "\n".join(["." * width] * 6)
    return scenario_from({"title": "Trial", "grid": grid, "unit": list(units), **more})


def declining_key(scene):
    choices = scene.flow.choices
    if choices and choices.decision.kind in HABIT_OF:
        return str(len(reaction_answers(choices)))
    return "space"


class Player(Driver):
    """Both sides are people unless `players` says otherwise. Figures are named."""

    def __init__(self, setup, players=None, size=(1024, 640), scene=None, wait=False, **settings):
        self.battle = Battle(setup, 1, film=True, wait=wait)
        self.screen = BattleScene(self.battle, players or {}, **(scene or {}))
        super().__init__(self.screen, size, **_SETTINGS | settings)
        self.settle()

    def settle(self):
        flow = self.screen.flow

        def stopped():
            waiting = flow.choices or flow.curtain or flow.paused or flow.held
            return waiting or self.app.stage.dialogs or (self.battle.result and not flow.busy)

        self.step()
        self.until(stopped)
        self.foresee()

    def foresee(self):
        """Waits for the answers that are worked out over several frames."""
        self.until(lambda: not self.screen.foresight.busy, frames=5000, dt=0.001)

    def __getitem__(self, name):
        return next(f for f in self.battle.view().figures if f.name == name)

    @property
    def asked(self):
        decision = self.battle.decision
        return decision.figure.name, decision.kind, self.battle.view().phase

    @property
    def commands(self):
        return [entry.command for entry in self.battle.history if entry.command.action != "pass"]

    @property
    def marks(self):
        """What the board is given to draw in the next frame."""
        board = self.screen.board
        with mock.patch.object(board, "draw", wraps=board.draw) as draw:
            self.step()
        return draw.call_args.args[3]

    def events(self, kind):
        return [event for event in self.battle.events if isinstance(event, kind)]

    def point(self, where, dx=0.0, dy=0.0):
        """A figure or a square, and how far from its middle, in squares."""
        square = self[where].at if isinstance(where, str) else where
        cell = self.ui.px(self.screen.board.rect_of(square))
        return cell.centerx + dx * cell.w, cell.centery + dy * cell.h

    def reach(self, where, dx=0.0, dy=0.0):
        """Its point, after asking for the whole map if the camera has left it out."""
        self.until(lambda: not self.screen.board.gliding)
        areas = {region.id[2]: region.rect for region in self.ui.regions}
        point = self.point(where, dx, dy)
        covered = "overview" in areas and areas["overview"].collidepoint(point)
        if covered or ("board" in areas and not areas["board"].collidepoint(point)):
            self.key("f")
        return self.point(where, dx, dy)

    def tap(self, where, dx=0.0, dy=0.0):
        self.click(self.reach(where, dx, dy))
        self.settle()

    def look(self, where):
        self.hover(self.reach(where))
        self.foresee()

    def press(self, *labels):
        for label in labels:
            self.click(label)
            self.settle()
