"""Raising a warband of one's own: a name and a calling for each figure, within a budget."""

import secrets
from collections.abc import Callable, Sequence

from msgspec.structs import replace
from pygame import Rect

from game.campaign import kit, story
from game.campaign.reader import Source, plot_of
from game.campaign.recruits import fresh_name, recruited
from game.campaign.state import Member, NotNow
from game.campaign.strength import strength
from game.campaign.tables import FEWEST, MOST
from game.core.dice import Stream
from game.files.parsing.words import one_line, printable
from game.teaching import wording
from game.ui.screens.campaign import art
from game.ui.toolkit import (
    Scene,
    Ui,
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    rows,
    theme,
)


class RaisingScene(Scene):
    def __init__(self, source: Source, begin: Callable[[Sequence[Member], str], None]) -> None:
        self.source, self.plot, self._begin = source, plot_of(source), begin
        self.name, self._stream = "", Stream(secrets.randbits(32))
        self.members: list[Member] = []
        self._kinds: list[int] = []  # of the plot's recruits, for each member
        for _ in range(FEWEST):
            self._add()

    def _add(self) -> None:
        plain = [n for n, kind in enumerate(self.plot.recruits) if kind.chapter == 1]
        name = fresh_name(
            [*self.plot.names_taken, *(each.name for each in self.members)], self._stream
        )
        self._kinds.append(plain[len(self.members) % len(plain)])
        self.members.append(self._made(self._kinds[-1], name))

    def _made(self, kind: int, name: str) -> Member:
        level = self.plot.chapters[0].level
        return recruited(self.plot, self.plot.recruits[kind], name, level, self._stream)

    def frame(self, ui: Ui) -> None:
        room = ui.page("Raise a warband", self.plot.title, width=1360).inflate(8, 12)
        foot = cut_bottom(room, 46, 8)
        spots = [spot for row in rows(room, 2) for spot in columns(row, MOST // 2)]
        for index in reversed(range(len(self.members))):
            self._card(ui, ui.panel(spots[index], pad=10), index)
        for spot in spots[len(self.members) :][:1]:
            ui.box(spot, theme.WELL)
            if ui.button(centred(spot, 150, 40), "One more", icon="plus"):
                self._add()
        tidy = [
            replace(m, unit=replace(m.unit, name=one_line(printable(m.name)))) for m in self.members
        ]
        why = None
        try:
            story.check_warband(self.source, tidy)
        except NotNow as refusal:
            why = str(refusal)
        if ui.button(cut_right(foot, 220, 16), "Set out", primary=True, disabled=why):
            self._begin(tidy, printable(self.name))
        spot = centred(cut_left(foot, 280, 16), 280, 36)
        self.name = ui.field(spot, "Warband", self.name, placeholder="The warband's name", limit=30)
        spent = strength([each.unit for each in self.members], self.plot.content)
        budget = story.budget(self.source)
        colour = theme.BAD if spent > budget else theme.GOLD
        ui.bar(centred(foot, foot.w, 24), spent / budget, f"{spent} of {budget} points", colour)

    def _card(self, ui: Ui, room: Rect, index: int) -> None:
        member, content, number = self.members[index], self.plot.content, index + 1
        row = cut_top(room, 32, 6)
        if len(self.members) > FEWEST and ui.button(
            cut_right(row, 32, 4), "", icon="minus", name=f"Remove {number}", tip="Leave out"
        ):
            del self.members[index], self._kinds[index]
            return
        name = ui.field(row, f"Name {number}", member.name, limit=14)
        callings = {n: kind.unit.name for n, kind in enumerate(self.plot.recruits)}
        kind = ui.dropdown(cut_top(room, 32, 6), f"Calling {number}", callings, self._kinds[index])
        if kind != self._kinds[index]:
            member, self._kinds[index] = self._made(kind, name), kind
        self.members[index] = member = replace(member, unit=replace(member.unit, name=name))
        unit = replace(member.unit, name="")
        bearing = art.bearing(self.source, unit)
        if room.h > 180:
            ui.paragraph(cut_bottom(room, 42, 6), member.story, 14, theme.DIM, "italic")
        spot = cut_left(room, room.w * 2 // 5, 6)
        art.draw_figure(ui, spot, bearing.look, spot.w * 0.95)
        ui.text(cut_top(room, 22), wording.rank(unit, content), 15, theme.GOLD, "bold")
        ui.text(cut_top(room, 20), f"{unit.hp} hit points, AC {bearing.ac}", 14)
        ui.text(cut_bottom(room, 20), f"{strength([unit], content)} points", 14, theme.GOLD)
        things = kit.titles(kit.belongings(unit), content)
        things += [content.spells[spell].title for spell in unit.spells]
        ui.paragraph(room, ", ".join(things).capitalize(), 14, theme.DIM)
