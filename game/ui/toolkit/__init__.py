"""An immediate-mode toolkit: a scene's `frame` both draws the screen and reacts to the player.

    class NewHero(Scene):
        name, level = "Wren", 1

        def frame(self, ui: Ui) -> None:
            body = ui.panel(ui.page("NewHero", width=600), theme.GILDED, pad=20)
            foot = cut_bottom(body, 44, gap=10)
            self.name = ui.field(cut_top(body, 34, gap=8), "Name", self.name)
            self.level = ui.stepper(cut_top(body, 34, gap=8), "Level", self.level, 1, 20)
            with ui.scroll(body, "notes") as column:
                if rule := ui.flow(column, [Span("May "), Span("charge", link="charge")]):
                    ui.toast(rule)
            why = None if self.name else "It needs a name."
            if ui.button(foot, "Fight", primary=True, key="enter", disabled=why):
                ui.app.push(Battle(self.name))

Passes. `frame` runs once for each input with `ui.drawing` False and `ui.dt` 0, and then once to
draw. So advance animation by `ui.dt` only, and do costly work only `if ui.drawing`. What is laid
out later is on top and gets the mouse. BadInput raised by a click, key or drop opens a dialog.

Units. Rects are logical: `ui.rect` is the window, never under 1024x640. For real pixels there
are `ui.surface`, `ui.scale`, `ui.px(rect)`, `ui.pixels(n)`, `ui.logical(point)`, `ui.mouse_px`.
Make pictures at real size, and keep them: `icon("move", ui.pixels(32))`.

Layout   cut_top cut_bottom cut_left cut_right (shrink their rect), inset centred columns rows
Frames   ui.page backdrop panel box (lets the mouse through) fill heading subheading divider
Text     ui.text (one line) paragraph flow measure text_width; a paragraph is a str or Spans
Figures  ui.bar pill image mark tooltip
         A link or any text that `app.card_for` knows shows its HoverCard under the mouse
Buttons  ui.button link row (of a list) clickable (draw it yourself)
Values   ui.toggle choice tabs dropdown stepper slider field: pass the value, keep the result
Lists    `with ui.scroll(rect, name) as column`, `for n, row in ui.listing(rect, name, heights)`,
         ui.scroll_to visible clip; rows are GUTTER narrower than the rect
Input    ui.area(rect, name) gives a Pointer; ui.key("ctrl+z") held("left") back() active
Dialogs  ui.message confirm problems menu browse toast warn refuse: call once, when it happens.
         For your own, call `body = ui.modal(title, w, h)` last in `frame` while it is open, or
         `ui.open(dialog)` and `ui.close(dialog)`.
Speed    a PanelCache redraws one panel a frame while something else is animated
The app  ui.app (or scene.app): push pop replace home quit, settings, change(...), sound.play
Hooks    Scene.on_drop on_resume on_close rescue
Colours and skins are in `theme`. tests/ui/driver.py plays and photographs a scene.
"""

from game.ui.toolkit import theme
from game.ui.toolkit.dialogs import Item
from game.ui.toolkit.interaction import Pointer
from game.ui.toolkit.layout import (
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
    rows,
)
from game.ui.toolkit.panel_cache import PanelCache
from game.ui.toolkit.scrolling import GUTTER
from game.ui.toolkit.ui import HoverCard, Route, Scene, Ui
from game.ui.toolkit.wrapping import Span

__all__ = [
    "GUTTER",
    "HoverCard",
    "Item",
    "PanelCache",
    "Pointer",
    "Route",
    "Scene",
    "Span",
    "Ui",
    "centred",
    "columns",
    "cut_bottom",
    "cut_left",
    "cut_right",
    "cut_top",
    "inset",
    "rows",
    "theme",
]
