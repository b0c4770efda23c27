"""The creatures to choose from: saved characters, the player's own, then the game's."""

from collections.abc import Iterator
from functools import partial
from itertools import count, cycle, groupby

from msgspec.structs import asdict, replace
from pygame import Rect

from game.core.content import Content, Creature
from game.core.figure import Figure
from game.core.scenario import Scenario, Unit
from game.files.content.characters import delete_character, saved_characters
from game.files.content.creatures import check_creature
from game.files.content.stat_lines.reader import StatLine
from game.files.parsing.report import Report
from game.files.parsing.words import as_id
from game.generator.points import least_price, measures_of, price
from game.systems.view import View
from game.teaching.tables import FAMILIES, family, on_foot, talents
from game.ui.art import Look, icon, miniature
from game.ui.board import look_of
from game.ui.editing import forms
from game.ui.editing.draft import blank_field, view_of
from game.ui.editing.stat_line import StatLineDialog
from game.ui.toolkit import Ui, cut_left, cut_right, cut_top, inset, theme

_ROW, _HEADING = 50, 24
_KEPT, _PASTED = "Your characters", "From stat lines"


class Bestiary:
    def __init__(self) -> None:
        self.query = ""
        self._saved: list[Creature] | None = None
        self._deleted: set[str] = set()
        self._made_for: object = None
        self._entries: list[tuple[str, Creature, Figure]] = []  # each with its heading
        self._view: View | None = None
        self._pasted: dict[Creature, Iterator[str]] = {}  # each with the hit points of the next
        self._just_pasted: Creature | None = None

    def refresh(self) -> None:
        self._saved = self._made_for = None

    def draw(
        self, ui: Ui, room: Rect, scenario: Scenario, side: str, chosen: Creature | None = None
    ) -> Creature | None:
        """Lists the creatures in a side's colours. Returns the one that was clicked."""
        view = self._muster(ui, scenario, side)
        row, tip = forms.top_row(room, 30, 6), "Makes a creature from a module's stat line."
        spot = cut_right(row, 84, 4)
        if ui.button(spot, "Stat line", key="ctrl+v", tip=tip, size=13, face="bold"):
            self.paste(ui, scenario, side)
        query = ui.field(row, "Search", self.query, placeholder="Search")
        if query != self.query:
            self.query = query
            ui.scroll_to("bestiary")
        found = (entry for entry in self._entries if self._matches(*entry[1:], view))
        lines: list[tuple[str, Creature | None, Figure | None]] = []
        for title, group in groupby(found, lambda entry: entry[0]):
            lines += [(title, None, None), *group]
        if not lines:
            ui.flow(room, "No creature has that name, class, weapon or power.", 14, theme.DIM)
        clicked, self._just_pasted = self._just_pasted, None
        heights = [_ROW if kind else _HEADING for _, kind, _ in lines]
        for index, row in ui.listing(room, "bestiary", heights):
            title, kind, figure = lines[index]
            if not (kind and figure):
                ui.subheading(row, title)
                continue
            tip = _details(kind, figure, view)
            if ui.row(row, kind.title, selected=kind == chosen, tip=tip).clicked:
                clicked = kind
            if title == _KEPT:
                self._delete_button(ui, inset(cut_right(row, 32), 3, 11), kind)
            _entry(ui, row, kind, figure, view)
        return clicked

    def paste(self, ui: Ui, scenario: Scenario, side: str) -> None:
        """Asks for a stat line. Its creature is then listed first, and counts as clicked."""

        def take(line: StatLine) -> None:
            title = line.title or "Monster"
            taken = {*scenario.content.creatures, *(kind.id for kind in self._pasted)}
            stem = as_id(title) or "monster"
            ids = (f"{stem}_{n}" if n > 1 else stem for n in count(1))
            kind = replace(line.creature, id=next(i for i in ids if i not in taken), title=title)
            self._pasted = {kind: cycle(line.hit_points), **self._pasted}
            self._just_pasted, self._made_for, self.query = kind, None, ""
            ui.scroll_to("bestiary")

        ui.open(StatLineDialog(scenario, side, take))

    def recruit(self, kind: Creature) -> Creature:
        """The next of a creature, with the hit points that its stat line lists for that one."""
        return replace(kind, hp=next(self._pasted[kind])) if kind in self._pasted else kind

    def look(self, kind: Creature) -> Look | None:
        """A creature's look, as it was last listed."""
        figure = next((figure for _, listed, figure in self._entries if listed == kind), None)
        return look_of(figure, self._view) if figure and self._view else None

    def _matches(self, kind: Creature, figure: Figure, view: View) -> bool:
        if not self.query:
            return True
        said = (forms.summary_of(figure, view), talents(kind, view), *kind.traits)
        words = " ".join((kind.title, kind.class_, *said))
        return all(word in words.casefold() for word in self.query.casefold().split())

    def _delete_button(self, ui: Ui, spot: Rect, kind: Creature) -> None:
        picture, tip = icon("trash", ui.pixels(16)), "Deletes this saved character."
        if ui.button(spot, "", name=f"Delete {kind.title}", icon=picture, tip=tip):
            words = f"{kind.title} will be gone from your characters for good."
            ui.confirm("Delete the character?", words, "Delete", partial(self._delete, kind))

    def _delete(self, kind: Creature) -> None:
        delete_character(kind.id)
        self._deleted.add(kind.id)
        self.refresh()

    def _muster(self, ui: Ui, scenario: Scenario, side: str) -> View:
        """A view with one of each creature, so that the engine can be asked about them."""
        if self._saved is None:
            self._saved = []
            with forms.refusing(ui):
                self._saved = saved_characters()
        wanted = scenario.content, scenario.sides, side
        if self._view and wanted == self._made_for:
            return self._view
        content, saved = scenario.content, [k for k in self._saved if _known(k, scenario.content)]
        apart = self._deleted | {kind.id for kind in (*self._saved, *self._pasted)}
        rest = [kind for kind in content.creatures.values() if kind.id not in apart]
        rest.sort(key=lambda kind: (kind.level, kind.title.casefold()))
        groups = {_PASTED: [k for k in self._pasted if _known(k, content)], _KEPT: saved}
        groups |= {t: [k for k in rest if family(k) == t] for t in FAMILIES}
        units = tuple(Unit(**asdict(k), side=side) for group in groups.values() for k in group)
        view = view_of(Scenario("", blank_field(2, 2), content, scenario.sides, units))
        figures = iter(view.figures)
        self._entries = [(t, k, next(figures)) for t, group in groups.items() for k in group]
        self._made_for, self._view = wanted, view
        return view


def _known(kind: Creature, content: Content) -> bool:
    """Whether this battle's tables have everything that a saved character uses."""
    report = Report()
    check_creature(kind, content, report.in_file())
    return not report.problems


def _details(kind: Creature, figure: Figure, view: View) -> str:
    move = on_foot(figure, view)
    most, least = price(view.content, kind), least_price(view.content, kind)
    cheaper = f", or as few as {least} against silver or magic weapons" if least < most else ""
    if not cheaper and measures_of(view.content, kind).spells:
        cheaper = ", or fewer against foes whom its magic does not suit"
    costs = f"{most} points{cheaper}. Move {move}, morale {kind.morale}."
    lines = (costs, talents(kind, view), kind.tactics)
    return "\n".join(filter(None, lines))


def _entry(ui: Ui, row: Rect, kind: Creature, figure: Figure, view: View) -> None:
    niche = inset(cut_left(row, 48, 4), 1)
    if ui.drawing:
        look = look_of(figure, view)
        ui.image(niche, miniature(look, ui.pixels(22 if look.large else 38)).surface)
    words = inset(row, 0, 6).move_to(w=row.w - 6)
    top = cut_top(words, 20)
    if ui.drawing:
        ui.text(
            cut_right(top, 40, 4), str(price(view.content, kind)), 14, theme.GOLD, "bold", "right"
        )
    ui.text(top, kind.title, 15, theme.TEXT, "bold")
    ui.text(words, forms.summary_of(figure, view), 13, theme.DIM)
