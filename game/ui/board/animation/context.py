"""What every beat works with: the stage, the display view, and short ways to use them."""

from collections.abc import Callable, Iterator
from random import Random

from pygame import FRect, Vector2

from game.core.figure import Figure
from game.systems.view import View
from game.ui.board.animation import captions, effects
from game.ui.board.animation.stage import Stage
from game.ui.board.camera import place_of

# A beat yields the seconds to wait before it goes on.
Beat = Iterator[float]
CHEST = Vector2(0, -0.1)
GROUND = Vector2(0, 0.28)
_WORDS_LAST = 1.0
_DIE_STAYS = 1.0


class Crew:
    def __init__(self, stage: Stage, view: View, happen: Callable[[], None]) -> None:
        self.stage, self.view = stage, view
        self.happen = happen  # puts the event's outcome on the view
        self.sounds: list[str] = []
        self.whim = Random(0)
        self.struck = 0  # who has just been hit, and has yet to feel it

    def seen(self, entity: int) -> Figure | None:
        """The figure whose miniature shows this one, if the viewing side can see it."""
        figure = self.view.figure(entity)
        return (figure.rider or figure) if figure and figure.position else None

    def watch(self, *figures: Figure) -> None:
        self.stage.focus = tuple(map(place_of, figures))

    def spray(self, place: Vector2, kind: effects.Spray, seconds: float = 0.5) -> None:
        self.stage.show(seconds, effects.spray(place, kind, self.whim))

    def say(self, figure: Figure, text: str, colour: str, size: int = 16) -> None:
        # Overhead, unless they would seem to be said of somebody who stands there.
        above = figure.mask >> self.view.board.grid.stride & ~figure.mask
        crowded = any(other.mask & above for other in self.view.figures if other.present)
        place = place_of(figure) + Vector2(0, 0.25 if crowded else -0.62 * figure.size)
        self.stage.say(_WORDS_LAST, captions.words(place, text, colour, size))

    def roll(
        self, by: list[Figure], roll: int, need: str, verdict: str, passed: bool, tumbles: float
    ) -> None:
        """Throws the d20 beside these figures, in place of the last one."""
        boxes = [FRect(*figure.at, figure.size, figure.size) for figure in by]
        others = [place_of(figure) for figure in self.view.figures if figure.present]
        seconds = tumbles + _DIE_STAYS
        box = boxes[0].unionall(boxes)
        die = captions.die(box, others, roll, need, verdict, passed, tumbles / seconds)
        self.stage.say(seconds, die, alone=True)


def heading(start: Vector2, end: Vector2) -> Vector2:
    return (end - start).normalize() if start != end else Vector2(1, 0)
