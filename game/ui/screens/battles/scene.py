"""Choosing a battle: the shipped ones, the player's own, and any file."""

import contextlib
from collections.abc import Collection
from pathlib import Path

from pygame import Rect

from game.files.parsing.locating import MAP_SUFFIXES, names_in
from game.files.saves.store import list_saves
from game.files.scenarios.catalog import Listing, all_battles, battles_folder, title_from_name
from game.files.victories import load_victories
from game.match.seats import HUMAN, USUAL_LEVEL
from game.match.victories import best_victories, goals_met
from game.teaching.wording import goal_in_words
from game.ui import navigation
from game.ui.art import icon
from game.ui.briefing import Briefing
from game.ui.toolkit import GUTTER, Scene, Ui, theme
from game.ui.toolkit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, inset

_SEED_DIGITS = 15
_SEED = "The same seed and the same moves give the same dice. Leave it empty for fresh ones."


class BattlesScene(Scene):
    """`path` is a file to show first, wherever it is. `players` fought the last battle."""

    def __init__(self, path: Path | None = None, players: Collection[str] = ()) -> None:
        with contextlib.suppress(OSError):  # the list tells the player to put files there
            battles_folder().mkdir(parents=True, exist_ok=True)
        self._opened: list[Path] = []
        self._briefings: dict[Path, Briefing] = {}
        self._seed = self._notice = ""
        # As last chosen, for the next page that is opened.
        self._people = 2 if sum(level == HUMAN for level in players) > 1 else 1
        self._level = next((level for level in players if level != HUMAN), USUAL_LEVEL)
        self._follow = False
        self._list()
        self.chosen = next(listing.path for listing in self._listings if listing.shipped)
        if path:
            self.show(path)

    def show(self, path: Path) -> None:
        """Reads the file afresh, keeping the choice of players where the sides are the same."""
        self._list()
        same = (each.path for each in self._listings if each.path.resolve() == path.resolve())
        self.chosen = next(same, path)
        if all(each.path != self.chosen for each in self._listings):
            self._opened.append(path)
            self._list()
        before, self._follow = self._briefings.get(self.chosen), True
        now = self._read()
        if before and before.players.keys() == now.players.keys():
            now.players = before.players

    def _read(self) -> Briefing:
        self._briefings[self.chosen] = briefing = Briefing(self.chosen)
        briefing.seat(self._people, self._level)
        return briefing

    def on_resume(self) -> None:
        self._list()

    def _list(self) -> None:
        opened = [
            Listing("", title_from_name(path), path, f"In {path.resolve().parent.name}")
            for path in self._opened
        ]
        # The player's own come first: below the shipped ones they would be off the screen.
        self._listings = sorted([*all_battles(), *opened], key=lambda listing: listing.shipped)
        self._victories, notice = load_victories()
        self._notice = notice or self._notice
        latest = {save.title: save for save in reversed(list_saves()) if save.begun}
        self._waiting = {title: save for title, save in latest.items() if not save.finished}

    def frame(self, ui: Ui) -> None:
        if self._notice:
            ui.warn(self._notice)
            self._notice = ""
        room = ui.page("Battles", "Choose a fight, and who plays each side", width=1500)
        tip = f"Or drop it on the window, or put it in {battles_folder()}"
        if ui.button(cut_right(ui.header, 160, 8), "Open a file…", key="ctrl+o", tip=tip):
            start = battles_folder() if names_in(battles_folder()) else None
            ui.browse("Open a battle", (".toml", *MAP_SUFFIXES), self._open, start)
        tip = "Reads this battle's file again, and looks for new ones."
        if ui.button(cut_right(ui.header, 130, 16), "Reload", key="f5", tip=tip):
            self.show(self.chosen)
            ui.toast(f"Read {self.chosen.name} again.")
        self._seed_field(ui, cut_right(ui.header, 150))
        side = cut_left(room, max(250, room.w // 3 - 120), 12)
        self._draw_list(ui, ui.panel(side, pad=8, shadow=True))
        briefing = self._briefings.get(self.chosen) or self._read()
        body = ui.panel(room, theme.GILDED, shadow=True)
        self._foot(ui, cut_bottom(body, 42, 8), briefing)
        body.w += GUTTER - 4
        before = dict(briefing.players)
        briefing.met = goals_met(self._victories, self.chosen.stem, briefing.title)
        briefing.frame(ui, body)
        if briefing.players != before:
            self._level = briefing.level or self._level

    def _open(self, path: Path) -> None:
        if not self.on_drop(path):
            self.app.push(navigation.route_to(path))

    def on_drop(self, path: Path) -> bool:
        match navigation.route_to(path):
            case navigation.Battles(Path() as battle):
                self.show(battle)
                return True
        return False

    def _draw_list(self, ui: Ui, room: Rect) -> None:
        paths = [listing.path for listing in self._listings]
        step = ui.key("down", repeat=True) - ui.key("up", repeat=True)
        if step and self.chosen in paths:
            self._choose(ui, paths[(paths.index(self.chosen) + step) % len(paths)])
            self._follow = True
        room.w += 4
        with ui.scroll(room, "battles") as column:
            top = column.y
            groups = [("Shieldbreak's battles", True), ("Your battles", False)]
            for title, shipped in groups if self._listings[0].shipped else reversed(groups):
                ui.subheading(inset(cut_top(column, 26, 2), 6, 0), title)
                for listing in self._listings:
                    if listing.shipped == shipped:
                        row = self._row(ui, column, listing)
                        if self._follow and listing.path == self.chosen:
                            ui.scroll_to("battles", row.y - top - 30, row.h + 60)
                            self._follow, ui.needs_layout = False, True
            where = f"Scenarios and Tiled maps in this folder are listed here:\n{battles_folder()}"
            note = inset(cut_top(column, ui.measure(where, column.w - 16, 13) + 8), 8, 4)
            ui.paragraph(note, where, 13, theme.DIM)

    def _row(self, ui: Ui, column: Rect, listing: Listing) -> Rect:
        note, wide = listing.tagline[:160] or listing.path.name, column.w - 16
        if not listing.shipped and sum(each.title == listing.title for each in self._listings) > 1:
            note = listing.path.name  # a copy has its original's tagline too
        if save := self._waiting.get(listing.title):
            note = f"{note}\nUnder way: {save.stage.lower()}."
        heights = ui.measure(listing.title, wide, 15, "title"), ui.measure(note, wide, 13)
        won = best_victories(self._victories, listing.path.stem, listing.title)
        met = goals_met(self._victories, listing.path.stem, listing.title)
        marks = []
        for each in won:
            marks.append(("check", theme.GOOD, f"Won as {each.side_name}, against {each.level}"))
            marks += (
                ("star", theme.GOLD, f"{goal_in_words(goal)}: met against {level}")
                for goal, level in met.items()
                if goal.side == each.side
            )
        tall = [ui.measure(mark, wide - 18, 13, "bold") for *_, mark in marks]
        row, chosen = cut_top(column, sum(heights) + sum(tall) + 12, 2), listing.path == self.chosen
        if ui.row(row, listing.title, selected=chosen).clicked:
            self._choose(ui, listing.path)
        words = inset(row, 8, 6)
        ui.flow(words, listing.title, 15, theme.TEXT, "title", gap=0)
        ui.flow(words, note, 13, theme.TEXT if chosen else theme.DIM, gap=0)
        for (sign, colour, mark), height in zip(marks, tall, strict=True):
            line = cut_top(words, height)
            ui.image(cut_top(cut_left(line, 14, 4), 17), icon(sign, ui.pixels(14)))
            ui.paragraph(line, mark, 13, colour, "bold")
        return row

    def _choose(self, ui: Ui, path: Path) -> None:
        self.chosen = path
        ui.scroll_to("briefing")

    def _seed_field(self, ui: Ui, room: Rect) -> None:
        seed = cut_right(room, 108, 8)
        typed = ui.field(seed, "Seed", self._seed, placeholder="random", limit=_SEED_DIGITS)
        self._seed = "".join(filter("0123456789".__contains__, typed))
        ui.text(room, "Seed", 14, theme.DIM, align="right")
        ui.tooltip(seed.union(room), _SEED)

    def _start(self, ui: Ui, room: Rect, briefing: Briefing) -> bool:
        """Draws Fight, and Continue if one was left unfinished. Returns whether to start anew."""
        spot = cut_right(room, 150, 8)
        save = self._waiting.get(briefing.scenario.title) if briefing.scenario else None
        if not save:
            why = None if briefing.scenario else "The file must be mended first."
            return ui.button(spot, "Fight", primary=True, key="enter", disabled=why)
        tip = f"Takes up the battle that you left in {save.stage.lower()}."
        if ui.button(spot, "Continue", primary=True, key="enter", tip=tip):
            self.app.push(navigation.SavedGame(save.path))
        tip = "Begins another. The unfinished one stays among the saved games."
        return ui.button(cut_right(room, 150, 8), "Fight afresh", name="Fight", tip=tip, size=15)

    def _foot(self, ui: Ui, room: Rect, briefing: Briefing) -> None:
        fight = self._start(ui, room, briefing)
        if not briefing.scenario:
            path = str(briefing.path)
            ui.paragraph(centred(room, room.w, ui.measure(path, room.w, 13)), path, 13, theme.DIM)
            return
        room = inset(room, 0, 4)
        people = list(briefing.players.values()).count(HUMAN)
        for count, name, key, sign, tip in (
            (1, "One player", "1", "computer", "You take the first side, against the computer."),
            (2, "Two players", "2", "person", "Two people take turns at this mouse."),
        ):
            spot, picture = cut_left(room, 122, 6), icon(sign, ui.pixels(18))
            on = people == count
            if ui.button(spot, name, key=key, icon=picture, selected=on, tip=tip, face="bold"):
                self._people = count
                briefing.seat(count, briefing.level or self._level)
        why = None if len(set(briefing.players.values())) > 1 else "The sides are played alike."
        tip = "Play the other army."
        spot = cut_left(room, 104)
        if ui.button(spot, "Swap sides", key="x", tip=tip, disabled=why, face="bold"):
            briefing.swap()
        if fight:
            number = int(self._seed) if self._seed else None
            self.app.push(
                navigation.NewBattle(
                    briefing.scenario, dict(briefing.players), number, briefing.path
                )
            )
