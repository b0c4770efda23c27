"""The battle screen, put together."""

import secrets
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from game.core.board import footprint
from game.core.commands import Command
from game.core.scenario import with_rules
from game.files.saves.format import Standing
from game.files.saves.rescue import write_rescue
from game.files.scenarios.reader import load_scenario, require_playable
from game.match.match import Match
from game.rules.judging.judge import Judge
from game.systems.battle import Battle
from game.ui import navigation
from game.ui.board import BoardWidget, Marks, Ring
from game.ui.choices import Choices
from game.ui.coach import Coach
from game.ui.panels.aims import objective_spans
from game.ui.screens.battle import bar, dialogs, header
from game.ui.screens.battle.board_input import BoardInput
from game.ui.screens.battle.flow import Flow
from game.ui.screens.battle.foresight import Foresight
from game.ui.screens.battle.judging.hand import Hand
from game.ui.screens.battle.judging.players_window import PlayersScreen
from game.ui.screens.battle.preloader import Preloader
from game.ui.screens.battle.recap import Recap
from game.ui.screens.battle.sidebar import Sidebar
from game.ui.screens.battle.squad.command import Squad
from game.ui.toolkit import (
    PanelCache,
    Scene,
    Span,
    Ui,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    skins,
    theme,
)

_MOST_SEED = 10**9
_LIGHT = 0.0055  # seconds: a frame whose board is drawn by then has room for one thing more


class BattleScene(Scene):
    """Shows a filmed battle. A side that `players` does not name is a person's."""

    def __init__(
        self,
        battle: Battle,
        players: Mapping[str, str],
        *,
        source: Path | None = None,
        coach: Coach | None = None,
        back: str = "",
        board: BoardWidget | None = None,
        standing: Mapping[str, Standing] = {},
        save_to: Path | None = None,
    ) -> None:
        """The keywords are those of the routes `NewBattle`, `Resume` and `CoachedBattle`."""
        self.battle, self.source, self.coach, self._back = battle, source, coach, back
        self.match = Match(battle, players, coach)
        self.match.standing, self.match.save_to = standing, save_to
        self.players = self.match.seats.players
        self.flow = Flow(self.match, coach)
        self.board = board or BoardWidget(battle.scenario)
        self.board.scenario = battle.scenario
        if coach and not board:  # a lesson may speak of any part of its map
            self.board.fit()
        self.board_input = BoardInput(self.flow, self.board)
        self.squad = Squad(self.flow, self.board)
        self.header = header.Header(self.flow, self._open_menu, self._brief, self._judge)
        self.hand = Hand(self.flow, self.board, self._to_table if self._may_be_judged else None)
        self.wants_table = False  # as soon as it is shown
        self.bar = bar.Bar(self.flow)
        self.foresight = Foresight(self.flow)
        self.sidebar = Sidebar(self.flow, self.foresight)
        self._panel_cache = PanelCache()
        self._recap = Recap(self.flow)
        self._preloader = Preloader(self.flow, self.board)
        self._panning = self._ended = False
        self._followed: object = None
        self._hinted: object = None
        self._board_message = ""
        self._owners: Mapping[str, str] = {}

    @classmethod
    def begin(cls, new: navigation.NewBattle, *, real_dice: bool) -> "BattleScene":
        seed = secrets.randbelow(_MOST_SEED) if new.seed is None else new.seed
        battle = Battle(new.scenario, seed, film=True, wait=real_dice)
        scene = cls(battle, new.players, source=new.source, back=new.back)
        scene.match.standing = new.standing
        scene.flow.awaits_briefing = bool(
            new.scenario.briefing and scene.flow.seats.people and not new.back
        )
        return scene

    @classmethod
    def in_campaign(cls, route: navigation.CampaignBattle) -> "BattleScene":
        scene = cls(route.battle, route.players, standing=route.standing, save_to=route.path)
        scene._owners = route.owners
        scene.flow.awaits_briefing = not route.battle.history
        return scene

    @property
    def choices(self) -> Choices | None:
        """The decision that a person is being asked, if any."""
        return self.flow.choices

    def label_of(self, action: str) -> str:
        """What is written on an action's button."""
        return self.bar.labels.get(action, "")

    def show_card(self, figure: int) -> None:
        """Shows this figure's card while nobody is being asked."""
        self.flow.acting = "", figure

    @property
    def busy(self) -> bool:
        """Whether the last command is still being shown."""
        return self.flow.busy

    def play(self, command: Command) -> None:
        """Gives a command for whoever is deciding."""
        self.flow.play(self.app.ui, command)

    def frame(self, ui: Ui) -> None:
        self.match.use_settings(ui.app.settings)
        self.match.own_screen = isinstance(ui.app.second, PlayersScreen)
        if isinstance(ui.app.second, PlayersScreen):
            ui.app.second.follow(self.flow)
        if self.wants_table:
            self.wants_table = False
            self._to_table()
            return
        self._lay_out(ui)
        if self.coach:
            self.coach.overlay(ui, self)

    def _lay_out(self, ui: Ui) -> None:
        flow = self.flow
        if ui.drawing:
            flow.update(ui, full=self._panel_cache.claims_frame(ui))
        if flow.curtain:
            dialogs.curtain(ui, flow)
            return
        room = ui.rect.copy()
        top = cut_top(room, header.HEIGHT)
        side = cut_right(room, 284 if room.w < 1200 else 312)
        bottom, ribbon = cut_bottom(room, bar.HEIGHT), cut_top(room, header.RIBBON)
        if self.coach:
            self.coach.panel(ui, room, self)
        if flow.judging:
            self._view_buttons(ui, self.header.ribbon(ui, ribbon))
            self.hand.draw(ui, room, side, bottom)
            self.header.top(ui, top, side.w)
            return
        right_clicked = self._field(ui, room)
        if self._only_pans(ui):
            return
        if flow.missed and flow.choices:
            self._recap.draw(ui, room, self.board.centre_of(flow.choices.decision.figure.at))
        self._spend_spare_time(ui, light=ui.spent < _LIGHT)
        self._panels(ui, top, ribbon, side, bottom)
        self._ending(ui, room, bottom)
        self._keys(ui, right_clicked)

    def _spend_spare_time(self, ui: Ui, *, light: bool) -> None:
        """Spends what is left of a frame on preloading something, or else on one panel."""
        moving = self.flow.under_way or (self._panning and ui.mouse_busy)
        if ui.drawing:
            self._preloader.load_at_opening(ui)
        if ui.dt and (light or not moving):
            light = not self._preloader.load_one(ui, moving=moving)
        self._panel_cache.begin(ui, running=moving and not self.coach, spare=light)

    def _panels(self, ui: Ui, top: Rect, ribbon: Rect, side: Rect, bottom: Rect) -> None:
        header, cache = self.header, self._panel_cache

        def sidebar() -> None:
            self.sidebar.follow(ui, self.board_input, self.bar.offered, header.looked_at)
            self.sidebar.draw(ui, side, self.squad.rows)

        draw_bar = self.squad.bar if self.squad.active else self.bar.draw
        edged = ribbon.inflate(0, 1)  # its border lies on the board
        cache.show(ui, "ribbon", edged, lambda: self._view_buttons(ui, header.ribbon(ui, ribbon)))
        cache.show(ui, "bar", bottom, lambda: draw_bar(ui, bottom))
        cache.show(ui, "sidebar", side, sidebar)
        cache.show(ui, "top", top, lambda: header.top(ui, top, side.w))

    def _field(self, ui: Ui, room: Rect) -> bool:
        """Draws the board and takes its input. Returns whether it was right-clicked."""
        flow, board = self.flow, self.board
        pointer = self.squad.work(ui, board.interact(ui, room, left_pans=not self.squad.possible))
        self.board_input.work(ui, pointer)
        self._follow()
        if ui.drawing:
            self.foresight.update(ui, self.board_input.standing_place)
        marks = self.squad.marks(self._marks()) if ui.drawing else None
        self.squad.reserve(ui, room)
        owner = self._owner_label(ui, room)
        board.draw(ui, room, flow.view, marks, flow.playback)
        self.squad.overlay(ui, room)
        if owner:
            ui.pill(owner[0], size=16, center=ui.logical(owner[1].center))
        if board.message != self._board_message:
            self._board_message = board.message
            ui.toast(board.message, theme.BAD)
        return pointer.right_clicked

    def _owner_label(self, ui: Ui, room: Rect) -> tuple[str, Rect] | None:
        """Which player has the figure that is asked, and the place taken for saying so."""
        active = self.flow.active
        if not (self.flow.choices and active and (owner := self._owners.get(active.name))):
            return None
        words = f"{owner} plays {active.name}"
        wanted = ui.px(ui.pill_rect(words, 16).move_to(midtop=room.move(0, 8).midtop))
        return words, ui.floats.place(wanted, ui.px(room), 1) or wanted

    def _only_pans(self, ui: Ui) -> bool:
        """Whether this pass only drags the board, so that the panels can be skipped."""
        kind = ui.input.kind if ui.input else ""
        if kind == "down":
            self._panning = self.board_input.square is not None
        return self._panning and kind == "move"

    def _view_buttons(self, ui: Ui, spot: Rect) -> None:
        board, active = self.board, self.flow.active
        self.foresight.button(ui, cut_left(spot, spot.w - 34, 4))
        name = "Whole map" if board.close else "Close up"
        tip = f"{name} (Z). The wheel zooms too, and a drag with the right button pans."
        picture: skins.Mark = "farther" if board.close else "closer"
        if ui.button(spot, "", name=name, icon=picture, tip=tip) or ui.key("z"):
            if board.close:
                board.fit()
            else:
                board.close_in(active.at if active else None)

    def _follow(self) -> None:
        """Brings into view the figure that is asked, a hint, or one whose portrait is clicked."""
        flow = self.flow
        if flow.choices is not self._followed:
            if self._followed:  # the player has given a command, and will want to see it
                self.board.release()
            self._followed = flow.choices
            if flow.choices and not flow.choices.deploying:
                targets = filter(None, map(flow.view.figure, flow.choices.targets()))
                self.board.attend(flow.choices.decision.figure.at, *(f.at for f in targets))
        hint = self.match.hint
        if hint and flow.choices and hint is not self._hinted:
            command, me = hint.command, flow.choices.decision.figure
            target = flow.view.figure(command.target)
            goal = command.square or (target.at if target and target.position else me.at)
            self.board.release()
            self.board.attend(me.at, goal)
        self._hinted = hint
        if sought := flow.view.figure(self.header.sought):
            self.board.follow(sought.at)

    def _marks(self) -> Marks:
        hint, explanation = self.match.hint, self.sidebar.log.explanation
        shown = hint.command if hint else self.bar.offered
        marks = self.board_input.marks(shown, self.header.looked_at)
        self.foresight.mark(marks, self.board_input.figure)
        for member in filter(None, map(self.flow.view.figure, self.sidebar.lit)):
            marks.rings.append(Ring(member.id))
            marks.lit += footprint(member.at, member.size)
        if explanation:
            marks.rings += map(Ring, filter(self.flow.view.figure, explanation.figures))
            marks.lit += explanation.squares
        fells = any(tag.fells for tag in marks.tags.values())
        if fells and not marks.legend and self.app.settings.rule_cards:
            marks.legend = [("Chance to hit", theme.GOLD), ("After the skull: to fell", theme.TEXT)]
        if self.coach:
            self.coach.mark(marks)
        return marks

    def _ending(self, ui: Ui, room: Rect, bottom: Rect) -> None:
        result = self.battle.result
        if not result or self.busy:
            self._ended = False
            return
        first, self._ended = not self._ended, True
        if self.coach:
            if first:
                self.coach.ended(ui)
            return
        if first:
            people = self.match.seats.people
            ui.play("defeat" if people and result.winner not in people else "victory")
        if not dialogs.banner(ui, self.flow, room, bottom):
            return
        if self.match.save_to:
            self.app.pop()
        else:
            self.app.replace(navigation.Result(self.battle, self.players, self.source, self._back))

    def _keys(self, ui: Ui, right_clicked: bool) -> None:
        if ui.key("escape"):
            if not self._back_out():
                self._open_menu()
        elif right_clicked or ui.back():
            self._back_out()
        elif ui.key("f5"):
            self._reload()
        elif ui.key("ctrl+s") and not self.coach:
            ui.open(dialogs.SaveDialog(self.flow))
        elif ui.key("g"):
            self.board.survey = not self.board.survey
        elif ui.key("f"):
            self.board.fit()

    def _back_out(self) -> bool:
        choices, match = self.flow.choices, self.match
        if self.squad.selection.clear():
            return True
        if (choices and choices.back_out()) or self.sidebar.back_out():
            return True
        hinted, match.hint = match.hint, None
        return hinted is not None

    def _open_menu(self) -> None:
        reload = self._reload if self.source else None
        judge = self._judge if self.match.judged or self._may_be_judged else None
        table = self._to_table if self._may_be_judged else None
        menu = dialogs.MenuDialog(self.flow, self._brief, reload, self._restart, judge, table)
        self.app.ui.open(menu)

    @property
    def _may_be_judged(self) -> bool:
        return not (self.coach or self.match.save_to)

    def _judge(self) -> None:
        if self.flow.judging:
            self.hand.close()
        elif self.match.judged:
            self.hand.open()
        else:
            words = "A judge sees and may change everything, so no victory here will be marked."
            self.app.ui.confirm(
                "Bring in a judge?", words, "Judge", lambda: self._judged().hand.open()
            )

    def _judged(self) -> "BattleScene":
        """This screen or, if its battle has no judge, one that takes its place and has."""
        if self.match.judged:
            return self
        scene = BattleScene(
            self.battle.with_judge(), self.players, source=self.source, back=self._back,
            board=self.board, standing=self.match.standing,
        )  # fmt: skip
        scene.match.reconsider(ask=self.match.asking)
        self.app.replace(scene)
        return scene

    def _to_table(self) -> None:
        def correct(command: Command) -> None:
            self._judged().play(command)

        self.flow.skip()
        self.app.push(navigation.Referee(self.battle, correct))

    def _brief(self) -> None:
        scenario = self.battle.scenario
        story = (scenario.briefing or scenario.tagline).strip()
        words = [Span(story and f"{story}\n\n"), *objective_spans(self.flow.view)]
        self.app.ui.message(scenario.title or "Briefing", words)

    def _reload(self) -> None:
        """Begins again from the file. If that has a mistake, the battle in hand goes on."""
        ui = self.app.ui
        if not self.source:
            ui.refuse("This battle did not come from a file.")
            return
        warnings: list[str] = []
        scenario = load_scenario(self.source, warnings)
        require_playable(scenario, self.source)
        scenario = with_rules(scenario, Judge.id) if self.match.judged else scenario
        battle = Battle(scenario, self.battle.seed, film=True, wait=self.app.settings.real_dice)
        scene = BattleScene(battle, self.players, source=self.source)
        self.app.replace(scene)
        ui.toast("\n".join([f"{self.source.name} is reloaded.", *warnings[:2]]))

    def _restart(self) -> None:
        self.app.ui.toasts.clear()  # they tell of the old battle
        answers = {
            s: replace(own, orders=(), asked=False) for s, own in self.match.standing.items()
        }
        self.app.replace(
            navigation.NewBattle(
                self.battle.scenario, self.players, source=self.source,
                back=self._back, standing=answers,
            )
        )  # fmt: skip

    def on_close(self) -> None:
        self.match.autosave()

    def rescue(self) -> Path | None:
        return None if self.coach else write_rescue(self.battle, self.players, self.match.standing)
