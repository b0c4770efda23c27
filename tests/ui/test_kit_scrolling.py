"""The wheel over scroll areas inside each other."""

from pygame import Rect

from game.ui.toolkit import Scene


class Nested(Scene):
    top = None

    def frame(self, ui):
        with ui.scroll(Rect(0, 0, 400, 300), "outer", 900) as column:
            self.top = column.y
            with ui.scroll(Rect(0, column.y, 300, 200), "inner", 100):
                pass


def test_an_area_with_nothing_to_scroll_passes_the_wheel_outwards(drive):
    scene = Nested()
    drive(scene).wheel(-1, (50, 50))
    assert scene.top < 0
