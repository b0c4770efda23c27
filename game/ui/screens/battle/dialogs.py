"""The battle's menu, and the screens that stand between the players and the board."""

from collections.abc import Callable

from pygame import Rect

from game.core.commands import CONCEDE
from game.files.problems import BadInput
from game.files.saves.store import save_named
from game.teaching.endings import ending
from game.teaching.wording import side_named
from game.ui import navigation
from game.ui.art import emblem
from game.ui.panels.controls import choose_player
from game.ui.panels.links import livery_of
from game.ui.screens.battle.flow import Flow
from game.ui.screens.battle.judging.players_window import choose_side
from game.ui.toolkit import Ui, theme
from game.ui.toolkit.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset

_ROW = 38
_Deed = Callable[[], object]


class MenuDialog:
    def __init__(
        self,
        flow: Flow,
        briefing: _Deed,
        reload: _Deed | None,
        restart: _Deed,
        judge: _Deed | None,
        table: _Deed | None,
    ) -> None:
        self.judge, self.table = judge, table
        self.flow, self.briefing, self.reload, self.restart = flow, briefing, reload, restart

    def frame(self, ui: Ui) -> None:
        flow, match = self.flow, self.flow.match
        sides = [] if match.script or match.save_to else list(flow.seats.players)
        seats = min(len(sides), 5) * _ROW
        body = ui.modal(flow.battle.scenario.title or "Battle", 520, 282 + seats + 34 * bool(sides))
        if sides:
            ui.subheading(cut_top(body, 22, 4), "Who plays")
            for index, row in ui.listing(cut_top(body, seats, 8), "sides", [_ROW] * len(sides)):
                self._seat(ui, inset(row, 0, 3), sides[index])
        spots = [
            spot for across in (2, 2, 3, 2, 2) for spot in columns(cut_top(body, 38, 8), across)
        ]
        unjudged = None if self.table else "This battle can have no judge."
        lesson = "A lesson is not saved." if match.script else None
        own_button = "Use the button above the board." if flow.coach else None
        final = "A campaign's battle is fought once. You may retreat." if match.save_to else None
        unfiled = None if self.reload else "This battle did not come from a file."
        entries: list[tuple[str, str, str | None, _Deed | None]] = [
            ("Save", "s", lesson, lambda: ui.open(SaveDialog(flow))),
            ("Briefing", "b", None, self.briefing),
            ("Settings", "o", None, lambda: ui.app.push(navigation.Settings())),
            ("Rulebook", "r", None, lambda: ui.app.push(navigation.Rulebook())),
            ("Judge's hand", "j", None if self.judge else unjudged, self.judge),
            ("Referee's table", "t", unjudged, self.table),
            ("Players' window", "w", None, lambda: choose_side(ui, flow)),
            ("Restart", "", own_button or final, lambda: self._restart(ui)),
            ("Reload file", "f5", unfiled, self.reload),
            (
                "Retreat" if final else "Concede",
                "",
                self._why_no_concession(),
                lambda: self._concede(ui),
            ),
            ("Leave", "l", None, lambda: self._leave(ui)),
        ]
        for spot, (label, key, why, action) in zip(spots, entries, strict=True):
            if ui.button(spot, label, key=key, disabled=why) and action:
                ui.close(self)
                action()
        if ui.button(cut_bottom(body, 44), "Back to the battle", primary=True) or ui.back():
            ui.close(self)

    def _seat(self, ui: Ui, row: Rect, side: str) -> None:
        players, livery = self.flow.seats.players, livery_of(self.flow.battle.scenario, side)
        player = choose_player(ui, cut_right(row, 200, 8), f"Player: {side}", players[side])
        ui.image(cut_left(row, 24, 8), emblem(livery, ui.pixels(24)))
        ui.text(row, side_named(side, self.flow.view).text, 16, livery.text, "title")
        if player != players[side]:
            players[side] = player
            self.flow.reconsider()

    def _restart(self, ui: Ui) -> None:
        words = "The same armies and players begin again, with fresh dice."
        ui.confirm(
            "Restart?", f"{words} This battle stays among the saves.", "Restart", self.restart
        )

    def _why_no_concession(self) -> str | None:
        if self.flow.coach:
            return "There is nothing to lose here."
        if not self.flow.choices:
            return "You can concede whenever you are asked to decide."
        refusal = self.flow.choices.decision.refusal(CONCEDE)
        return refusal.reason if refusal else None

    def _concede(self, ui: Ui) -> None:
        flow = self.flow
        name = side_named(flow.match.decision.side, flow.view).text
        words, verb = f"{name} will give up the field, and lose the battle.", "Concede"
        if flow.match.save_to:
            words, verb = f"{words} Everybody gets away, and the fallen are carried.", "Retreat"
        ui.confirm(f"{verb}?", words, verb, lambda: flow.play(ui, CONCEDE))

    def _leave(self, ui: Ui) -> None:
        try:
            self.flow.match.autosave()
        except BadInput as error:
            ui.confirm("The battle could not be saved", str(error), "Leave anyway", ui.app.pop)
        else:
            ui.app.pop()
            if not (self.flow.coach or self.flow.match.save_to or self.flow.battle.result):
                ui.toast("The battle is kept. Continue takes it up again.", theme.GOOD)


class SaveDialog:
    def __init__(self, flow: Flow) -> None:
        self.flow, self.trouble = flow, ""
        self.name = f"{flow.battle.scenario.title[:40]}, round {flow.view.round}"

    def frame(self, ui: Ui) -> None:
        trouble = ui.measure(self.trouble, 460, 14) if self.trouble else 0
        body = ui.modal("Save the battle", 460, 96 + trouble)
        self.name = ui.field(cut_top(body, 36, 8), "Name", self.name, limit=60, focus=True)
        foot = cut_bottom(body, 38, 8)
        ui.paragraph(body, self.trouble, 14, theme.BAD)
        if ui.button(cut_right(foot, 130, 10), "Save", primary=True, key="enter"):
            try:
                match = self.flow.match
                save_named(self.name, match.battle, match.seats.players, match.standing)
            except BadInput as error:
                self.trouble = f"Not saved, and nothing is lost. {error}"
                ui.play("refuse")
            else:
                ui.close(self)
                ui.toast("Saved.", theme.GOOD)
        elif ui.button(cut_right(foot, 120), "Cancel") or ui.back():
            ui.close(self)


def curtain(ui: Ui, flow: Flow) -> None:
    """Draws the screen that hides the board while the mouse changes hands."""
    side = flow.curtain
    livery, name = livery_of(flow.battle.scenario, side), side_named(side, flow.view).text
    title = f"{name} to decide"
    ui.backdrop()
    frame = centred(ui.rect, max(520, ui.text_width(title, 26, "title") + 60), 330)
    body = ui.panel(frame, theme.GILDED, pad=24, shadow=True)
    ui.image(cut_top(body, 96, 10), emblem(livery, ui.pixels(96)))
    ui.heading(cut_top(body, 46, 10), title, 26, livery.text)
    words = "Somebody on the field is hidden. Pass the mouse, and everyone else look away."
    ui.paragraph(cut_top(body, 50), words, 16, theme.DIM, align="centre")
    spot = centred(cut_bottom(body, 50), 260, 50)
    # Not Space: the last player may still be pressing it.
    if ui.button(spot, "Show the field", primary=True, key="enter"):
        flow.take_mouse(ui)


def banner(ui: Ui, flow: Flow, board: Rect, bar: Rect) -> bool:
    """Announces the end over the field. Returns whether the players want the result."""
    result, people = flow.battle.result, flow.seats.people
    assert result
    colour: theme.Colour = theme.GOLD
    title = verdict = "A draw"
    room = inset(bar, 18, 16)
    if result.winner:
        livery = livery_of(flow.battle.scenario, result.winner)
        colour, verdict = livery.text, f"Victory to {side_named(result.winner, flow.view).text}"
        title = "Victory" if result.winner in people else "Defeat" if people else "Battle over"
        ui.image(cut_left(room, 56, 14), emblem(livery, ui.pixels(56)))
    frame = Rect(0, 0, 320, 76).move_to(midtop=(board.centerx, board.y + 12))
    if flow.active and flow.active.at[1] < flow.view.board.height / 2:  # clear of the last blow
        frame.bottom = board.bottom - 12
    ui.heading(ui.panel(frame, theme.GILDED, pad=10, shadow=True), title, 36, colour)
    seen = ui.button(
        inset(cut_right(room, 190, 12), 0, 6), "See the result", primary=True, key="enter"
    )
    ui.text(cut_top(room, 30), verdict, 19, colour, "title")
    ui.paragraph(room, ending(result, flow.view), 15)
    return seen
