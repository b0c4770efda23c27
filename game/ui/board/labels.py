"""The words of Marks, placed so that they hide no other words, and no face or health."""

from pygame import Rect, Vector2

from game.ui.board.camera import Camera
from game.ui.board.figures import Placed
from game.ui.board.marks import Marks
from game.ui.toolkit import Ui, theme
from game.ui.toolkit.floating import Floats
from game.ui.toolkit.theme import Colour

_NEAR = 6  # squares: a label is not moved for figures further off than this


class Labels:
    """The labels of one frame. Points are in real pixels."""

    def __init__(self, ui: Ui, camera: Camera, placed: list[Placed]) -> None:
        self._ui, self._camera = ui, camera
        self._standing = [each for each in placed if each.piece.look.pose != "down"]
        self._pills: list[tuple[str, Colour, int, Rect]] = []

    def draw(self) -> None:
        for text, colour, size, spot in self._pills:
            self._ui.pill(text, colour, size, center=self._ui.logical(spot.center))

    def captions(self, marks: Marks) -> None:
        """Places the ground's description and the legend, in the corner unless somebody is there.

        Call it first, so that they stay put.
        """
        ui, camera = self._ui, self._camera
        gap = ui.pixels(4)
        left, bottom = camera.window.x + 2 * gap, camera.window.bottom - 2 * gap
        ground: list[tuple[str, Colour]] = [(marks.ground, theme.TEXT)] if marks.ground else []
        avoided = [each.box for each in self._standing]
        avoided += [camera.rect(*marks.cursor).inflate(2 * gap, 0)] if marks.cursor else []
        for row, size in ((ground, 13), (marks.legend, 12)):
            if not row:
                continue
            boxes = [ui.px(ui.pill_rect(text, size)) for text, _ in row]
            wide = sum(box.w + gap for box in boxes) - gap
            wanted = Rect(0, 0, wide, boxes[0].h).move_to(bottomleft=(left, bottom))
            clear = Floats([*ui.floats.taken, *avoided]).place(wanted, camera.window)
            if spot := ui.floats.place(clear or wanted, camera.window):
                x, bottom = spot.x, wanted.top - gap
                for (text, colour), box in zip(row, boxes, strict=True):
                    self._pills.append((text, colour, size, box.move_to(topleft=(x, spot.y))))
                    x += box.w + gap

    def reserve_faces(self) -> None:
        """Keeps every later label off the faces, an animation's floating words included."""
        self._ui.floats.taken += [each.face for each in self._standing if each.piece.figure]

    def pill(self, text: str, colour: Colour, point: Vector2, away: int) -> None:
        """Places a label on the nearest ground where nobody stands."""
        wanted = self._ui.px(self._ui.pill_rect(text)).move_to(center=point)
        self._place(text, colour, wanted, away, [each.box for each in self._near(point)])

    def name(self, text: str, colour: Colour, figure: Placed, away: int) -> None:
        """Places a label just above (-1) or below (1) a figure, or in a crowd across its waist."""
        box, near = figure.box, self._near(Vector2(figure.box.center))
        pill = self._ui.px(self._ui.pill_rect(text))
        spots = [pill.move_to(midbottom=box.midtop), pill.move_to(midtop=box.midbottom)][::-away]
        crowd = [*self._ui.floats.taken, *(each.box for each in near)]
        for spot in spots:
            if self._camera.window.contains(spot) and spot.collidelist(crowd) < 0:
                return self._place(text, colour, spot, away, [])
        slots = figure.slots(self._camera)
        waist = pill.move_to(midbottom=(box.centerx, box.y + slots.health.top))
        healths = [each.slots(self._camera).health.move(each.box.topleft) for each in near]
        return self._place(text, colour, waist, away, healths)

    def mark(self, wanted: Rect) -> Rect | None:
        """Takes a place for a small mark, off other words and beside any figure's hit points."""
        healths = []
        for each in (near for near in self._near(Vector2(wanted.center)) if near.piece.health):
            slots = each.slots(self._camera)
            horse = len(each.piece.health) > 1 and slots.horse_health
            health = (slots.health.union(horse) if horse else slots.health).move(each.box.topleft)
            healths.append(health)
            if health.colliderect(wanted) and health.centerx <= each.box.centerx:
                wanted = wanted.move_to(left=health.right)
            elif health.colliderect(wanted):
                wanted = wanted.move_to(right=health.left)
        if not self._camera.window.colliderect(wanted):
            return None
        return self._take(wanted, -1, healths)

    def _take(self, wanted: Rect, away: int, avoid: list[Rect]) -> Rect | None:
        """The nearest free spot, which is off those to `avoid` as well if it can be."""
        floats, room = self._ui.floats, self._camera.window
        clear = Floats([*floats.taken, *avoid]).place(wanted, room, away)
        return floats.place(clear or wanted, room, away)

    def _place(self, text: str, colour: Colour, wanted: Rect, away: int, avoid: list[Rect]) -> None:
        if spot := self._take(wanted, away, avoid):
            self._pills.append((text, colour, 12, spot))

    def _near(self, point: Vector2) -> list[Placed]:
        reach = _NEAR * self._camera.square
        return [each for each in self._standing if point.distance_to(each.box.center) < reach]
