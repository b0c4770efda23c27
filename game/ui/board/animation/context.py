"""What every animation is given: the stage, the view being shown, and shortcuts to both."""

from collections.abc import Callable, Iterator
from random import Random

from pygame import FRect, Vector2

from game.core.events import Cast
from game.core.figure import Figure
from game.systems.view import View
from game.ui.board.animation import captions, effects
from game.ui.board.animation.stage import Stage
from game.ui.board.camera import place_of

# A generator that starts gestures and effects, and yields the seconds to wait between them.
Animation = Iterator[float]
CHEST = Vector2(0, -0.1)
GROUND = Vector2(0, 0.28)
_TEXT_SECONDS = 1.0
_DIE_SECONDS = 1.0


class Context:
    def __init__(self, stage: Stage, view: View, show_outcome: Callable[[], None]) -> None:
        self.stage, self.view = stage, view
        self.show_outcome = show_outcome  # puts the event's outcome on the view
        self.sounds: list[str] = []
        self.rng = Random(0)
        self.just_hit = 0  # the figure whose damage is still to be shown
        self.casting: Cast | None = None  # the last spell, whose saves may be still to be shown

    def visible(self, entity: int) -> Figure | None:
        """The figure whose miniature shows this one, if the viewing side can see it."""
        figure = self.view.figure(entity)
        return (figure.rider or figure) if figure and figure.position else None

    def focus_on(self, *figures: Figure) -> None:
        self.stage.focus = tuple(map(place_of, figures))

    def begin_with(self, entity: int) -> Figure | None:
        """If the figure is visible, focuses on it, shows the event's outcome and returns it."""
        if figure := self.visible(entity):
            self.focus_on(figure)
            self.show_outcome()
        return figure

    def spray(self, place: Vector2, kind: effects.Spray, seconds: float = 0.5) -> None:
        self.stage.show(seconds, effects.spray(place, kind, self.rng))

    def say(self, figure: Figure, text: str, colour: str, size: int = 16) -> None:
        # Overhead, unless they would seem to be said of somebody who stands there.
        above = figure.mask >> self.view.board.grid.stride & ~figure.mask
        crowded = any(other.mask & above for other in self.view.figures if other.present)
        place = place_of(figure) + Vector2(0, 0.25 if crowded else -0.62 * figure.size)
        self.stage.say(_TEXT_SECONDS, captions.rising_text(place, text, colour, size))

    def roll(
        self, by: list[Figure], roll: int, need: str, verdict: str, passed: bool, settles: float
    ) -> None:
        """Shows a d20 rolling beside the figures `by`, in place of the last one."""
        self.sounds.append("dice")
        boxes = [FRect(*figure.at, figure.size, figure.size) for figure in by]
        others = [place_of(figure) for figure in self.view.figures if figure.present]
        seconds = settles + _DIE_SECONDS
        box = boxes[0].unionall(boxes)
        die = captions.die(box, others, roll, need, verdict, passed, settles / seconds)
        self.stage.say(seconds, die, alone=True)


def heading(start: Vector2, end: Vector2) -> Vector2:
    return (end - start).normalize() if start != end else Vector2(1, 0)
