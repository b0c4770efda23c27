"""The graph of the win chances, which is also the replay's scrubber."""

from itertools import accumulate

import pygame
from pygame import Rect, Surface

from game.match.review.chances import Chances
from game.match.review.review import Review
from game.teaching.wording import percent, side_named
from game.ui.panels.links import livery_of
from game.ui.toolkit import Ui, cut_left, cut_top, theme

_SMOOTHING = 2  # it is drawn this many times too large
_SHADE = 0.45  # of the sides' colours, towards the night's


class Graph:
    """Each side's chance is a band, with `side`'s at the bottom."""

    def __init__(self, review: Review, side: str) -> None:
        self.review, self._scenario = review, review.battle.scenario
        self._sides = sorted(
            (each.id for each in self._scenario.sides), key=lambda id_: id_ != side
        )
        self._picture: tuple[object, Surface] | None = None

    def draw(self, ui: Ui, room: Rect, place: int) -> int:
        """Returns the place, which dragging changes."""
        end, labels = max(1, self.review.timeline.end), cut_top(room, 16, 2)
        key = cut_left(room, 160, 8)
        pointer = ui.area(room, "Scrubber", kind="slider")
        if pointer.held == pygame.BUTTON_LEFT and ui.input:
            along = (ui.mouse_px[0] / ui.scale - room.x) / max(1, room.w)
            place = max(0, min(self.review.timeline.end, round(along * end)))
        if not ui.drawing:
            return place

        def x_of(at: int) -> int:
            return room.x + (room.w - 1) * at // end

        ui.box(room.inflate(2, 2), theme.WELL)
        ui.image(room, self._bands(ui.px(room).size))
        ui.fill(Rect(room.x, room.centery, room.w, 1), theme.TEXT, 90)
        clear_from = 0
        for at, number in self.review.timeline.rounds.items():
            ui.fill(Rect(x_of(at), labels.y + 4, 1, room.bottom - labels.y - 4), theme.TEXT, 50)
            if x_of(at) >= clear_from and x_of(at) + 20 < room.right:
                words = str(number) if clear_from else f"Round {number}"
                clear_from = ui.text(
                    Rect(x_of(at) + 4, labels.y, 60, 16), words, 12, theme.DIM
                ).right
        for roll in self.review.biggest_rolls if self.review.stage in ("moments", "done") else ():
            spot = Rect(0, room.y + 2, 14, 14).move_to(centerx=x_of(self.review.place_of(roll)))
            ui.mark(spot.clamp(room), "diamond", theme.TEXT, 11)
        for number, moment in enumerate(self.review.moments, 1):
            x = x_of(self.review.timeline.place_of(moment.suspect.command))
            spot = ui.pill_rect(str(number)).move_to(midbottom=(x, room.bottom - 2)).clamp(room)
            ui.pill(str(number), center=spot.center)
        ui.fill(
            Rect(x_of(place) - 1, room.y - 3, 2, room.h + 6),
            "#fff6dc" if pointer.hovered else theme.GOLD,
        )
        ui.text(cut_left(labels, key.w), "Chance to win", 12, theme.DIM, "title")
        self._key(ui, key, self._chances_at(place))
        return place

    def _chances_at(self, place: int) -> Chances:
        known = self.review.chances
        return known.get(max((at for at in known if at <= place), default=0), {})

    def _key(self, ui: Ui, room: Rect, chances: Chances) -> None:
        tall, view = room.h // len(self._sides), self.review.battle.view()
        for side in reversed(self._sides if chances else ()):
            row, colour = cut_top(room, tall), livery_of(self._scenario, side).text
            ui.text(cut_left(row, 44, 6), percent(chances[side]), 17, colour, "bold", "right")
            ui.text(row, side_named(side, view).text, 13, colour)

    def _bands(self, size: tuple[int, int]) -> Surface:
        chances = self.review.chances
        if self._picture and self._picture[0] == (size, len(chances)):
            return self._picture[1]
        wide, tall = (_SMOOTHING * each for each in size)
        picture, end = Surface((wide, tall)), max(1, self.review.timeline.end)
        picture.fill(theme.NIGHT)
        tops = {at: list(accumulate(chances[at][s] for s in self._sides)) for at in sorted(chances)}
        for band, side in reversed(list(enumerate(self._sides)) if len(tops) > 1 else []):
            line = [(wide * at / end, tall * (1 - top[band])) for at, top in tops.items()]
            colour = pygame.Color(livery_of(self._scenario, side).colour).lerp(theme.NIGHT, _SHADE)
            pygame.draw.polygon(picture, colour, [(0, tall), *line, (wide, tall)])
            if side != self._sides[-1]:
                pygame.draw.lines(picture, theme.TEXT, False, line, 2 * _SMOOTHING)
        self._picture = (size, len(chances)), pygame.transform.smoothscale(picture, size)
        return self._picture[1]
