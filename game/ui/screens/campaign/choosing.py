"""The first screen: the campaigns under way, and a new one to begin."""

import secrets
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from game.campaign import honours, story
from game.campaign.reader import campaign_files, campaigns_folder, plot_of, read_source
from game.campaign.state import Member
from game.campaign.store import Listing, Slot, delete_campaign, latest_unfinished, list_campaigns
from game.campaign.tables import USUAL_DIFFICULTY, tables
from game.files.parsing.words import one_line
from game.files.scenarios.catalog import SAVED_CAMPAIGN, title_from_name
from game.ui.art import icon
from game.ui.navigation import route_to
from game.ui.screens.campaign import art
from game.ui.screens.campaign.raising import RaisingScene
from game.ui.screens.campaign.scene import CampaignScene
from game.ui.toolkit import (
    Item,
    Scene,
    Ui,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
    theme,
)

_MOST_SEED = 10**9
_ROW = 88


def campaign_scene(path: Path | None) -> Scene:
    """The screen for a saved campaign, or else the first screen. Raises BadInput."""
    saved = path and path.suffix == SAVED_CAMPAIGN
    return CampaignScene(Slot.open(path)) if path and saved else CampaignsScene(path)


class CampaignsScene(Scene):
    def __init__(self, path: Path | None = None) -> None:
        """`path` is a campaign's file, to offer in place of the game's own. Raises BadInput."""
        self.source = read_source(path or campaign_files()[0])
        self.difficulty, self.shared, self.players = USUAL_DIFFICULTY, False, ["", ""]
        self.on_resume()

    def on_resume(self) -> None:
        self._saved = list_campaigns()
        self._unfinished = latest_unfinished(self._saved)

    def frame(self, ui: Ui) -> None:
        room = ui.page("Campaign", "One warband, one enemy, an evening or two", width=1360)
        room = room.inflate(8, 12)
        spot = cut_right(ui.header, 190, 8)
        if ui.button(spot, "Other campaigns…"):
            self._others(ui, spot)
        if self._saved:
            self._under_way(ui, ui.panel(cut_right(room, 290, 10), pad=10, shadow=True))
        self._new(ui, ui.panel(room, theme.GILDED, pad=16, shadow=True))

    def _others(self, ui: Ui, at: Rect) -> None:
        def browse() -> None:
            start = campaigns_folder() if campaigns_folder().is_dir() else None
            opened = self.app.push
            ui.browse(
                "Open a campaign", (".toml", SAVED_CAMPAIGN), lambda f: opened(route_to(f)), start
            )

        def offer(path: Path) -> None:
            self.source = read_source(path)

        items = [Item(title_from_name(path), partial(offer, path)) for path in campaign_files()]
        ui.menu([*items, Item("Open a file…", browse)], at)

    def _new(self, ui: Ui, room: Rect) -> None:
        plot = plot_of(self.source)
        buttons, options = cut_bottom(room, 48, 10), cut_bottom(room, 58, 10)
        line = cut_bottom(room, min(170, room.h * 2 // 5), 10)
        art.draw_enemy(ui, cut_left(room, min(room.w // 3, room.h * 5 // 4), 18), self.source)
        ui.heading(cut_top(room, 46, 8), plot.title, 28)
        facts = (
            ("flag", f"{len(plot.chapters)} battles. Each but the last is your pick of three."),
            ("heart", "Wounds, loot and levels last, and so does death."),
            ("save", "It saves itself at every step."),
        )
        size = 19 if room.h > 220 else 16
        for picture, words in reversed(facts):
            row = cut_bottom(room, size + 8)
            ui.image(cut_left(row, size + 4, 8), icon(picture, ui.pixels(size + 2)))
            ui.text(row, words, size - 2, theme.DIM)
        ui.paragraph(room, plot.tagline.strip(), size)
        art.draw_warband(ui, line, self.source, story.ready_warband(self.source))
        self._options(ui, options)
        raise_, begin = columns(buttons, 2, 16)
        if ui.button(raise_, "Raise your own warband", key="r", size=16):
            self.raise_warband()
        label, first = f"Begin with {plot.warband}", not self._unfinished
        if ui.button(
            begin, label, name="Begin", primary=first, key="enter" if first else "b", size=16
        ):
            self._begin((), "")

    def raise_warband(self) -> None:
        self.app.push(RaisingScene(self.source, self._begin))

    def _options(self, ui: Ui, room: Rect) -> None:
        left, right = columns(room, 2, 16)
        levels = tables().difficulty
        titles = {key: level.title for key, level in levels.items()}
        self.difficulty = ui.choice(cut_top(left, 34, 2), titles, self.difficulty)
        ui.text(left, levels[self.difficulty].summary, 13, theme.DIM, align="centre")
        seats = {False: "One player", True: "Two share the warband"}
        self.shared = ui.choice(cut_top(right, 28 if self.shared else 34, 2), seats, self.shared)
        for n, spot in enumerate(columns(right, 2, 4) if self.shared else ()):
            label = f"Player {n + 1}"
            self.players[n] = ui.field(spot, label, self.players[n], placeholder=label, limit=12)

    def _begin(self, members: Sequence[Member], name: str) -> None:
        names = [one_line(each) or f"Player {n}" for n, each in enumerate(self.players, 1)]
        seed, players = secrets.randbelow(_MOST_SEED), names if self.shared else ()
        slot = Slot.new(story.begin(self.source, seed, self.difficulty, members, name, players))
        slot.save()
        (self.app.replace if members else self.app.push)(CampaignScene(slot))

    def _under_way(self, ui: Ui, room: Rect) -> None:
        ui.heading(cut_top(room, 36, 4), "Your warbands")
        if (latest := self._unfinished) and ui.button(
            cut_bottom(room, 48, 8).move(0, -6), "Continue", primary=True, key="enter"
        ):
            self._open(ui, latest)
        room.w += 6
        saved = self._saved
        for index, row in ui.listing(room, "warbands", [_ROW] * len(saved)):
            self._row(ui, inset(row, 0, 2), saved[index])

    def _row(self, ui: Ui, row: Rect, saved: Listing) -> None:
        campaign, name = saved.campaign, saved.path.stem
        if ui.row(row, f"Open {name}", selected=saved is self._unfinished).clicked:
            self._open(ui, saved)
        room = inset(row, 8, 5)
        head, picture = cut_top(room, 24), icon("trash", ui.pixels(16))
        title = campaign.name if campaign else title_from_name(saved.path)
        if ui.button(cut_right(head, 26, 4), "", name=f"Delete {name}", icon=picture, tip="Delete"):
            words = f"{title} and all its deeds will be gone for good."
            ui.confirm("Delete this campaign?", words, "Delete", partial(self._delete, saved.path))
        ui.text(head, title, 15, theme.TEXT, "title")
        if not campaign:
            ui.text(room, "It cannot be opened. Click for why.", 14, theme.BAD)
            return
        stage = honours.calendar(campaign).partition(",")[0]
        ui.text(cut_top(room, 20, 2), f"{stage}  ·  {campaign.difficulty.title}", 14, theme.DIM)
        for member in campaign.members:
            look = art.bearing(campaign.source, member.unit).look
            art.draw_face(ui, cut_left(room, 28, 1), look)

    def _open(self, ui: Ui, saved: Listing) -> None:
        if saved.damage:
            ui.problems("It cannot be opened", saved.damage)
        else:
            self.app.push(CampaignScene(Slot.open(saved.path)))

    def _delete(self, path: Path) -> None:
        delete_campaign(path)
        self.on_resume()
