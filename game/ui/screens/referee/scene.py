"""The table's screen: tools at the left, the board in the middle, answers at the right."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.core.board import Square
from game.core.commands import Command, Preview
from game.core.content import Creature
from game.core.scenario import PHASES, Scenario, Unit, with_rules
from game.files.paths import ASSETS, asset
from game.files.scenarios.reader import load_scenario
from game.rules.judging.judge import Judge
from game.systems.battle import Battle
from game.ui import navigation
from game.ui.art import icon
from game.ui.board import Aim, Badge, BoardPointer, Ghost, Marks, Range, Ring, Route
from game.ui.board.marks import RangeStyle
from game.ui.editing.draft import Draft
from game.ui.editing.forms import ROW, chip, refusing, top_row
from game.ui.editing.objectives import MARKING
from game.ui.editing.party_dialog import PartyDialog
from game.ui.editing.scene import EditorScene
from game.ui.panels.ground import ground_text
from game.ui.panels.track import phase_track
from game.ui.screens.referee.answers import Answers
from game.ui.screens.referee.answers_panel import AnswersPanel, chance_text
from game.ui.screens.referee.brushes import GroundBrush, ItemBrush
from game.ui.screens.referee.visit import Visit
from game.ui.toolkit import Item, Ui, theme
from game.ui.toolkit.layout import columns, cut_bottom, cut_left, cut_right, cut_top, inset

_TOOLS = asset("words/screens.toml", dict[str, str], "tools")
_RANGES = asset("words/screens.toml", dict[str, tuple[RangeStyle, str, str]], "ranges")
_ROOM = 8  # squares about a fight that is brought here


class RefereeScene(EditorScene):
    def __init__(self, scenario: Scenario | None = None, visit: Visit | None = None) -> None:
        usual = ASSETS / "referee" / "table.toml"
        draft = visit.draft if visit else Draft(scenario or load_scenario(usual))
        self._visit, self._could_return = visit, not (visit and visit.why_no_return)
        super().__init__(draft, state_first=True)
        self.tool = "Edit" if draft.scenario.units else "Add"
        self.panel = AnswersPanel()
        self._ground, self._items = GroundBrush(self.draft), ItemBrush(self.draft)
        self._answers = Answers(self.draft.view)
        self._shown = dict.fromkeys(_RANGES, True)
        self._singled = ""  # the range whose switch is under the mouse
        self._kind: Creature | None = None
        self._party: Sequence[Unit] = ()  # rolled up, and waiting for a square
        self._pinned: int | None = None
        if visit and (squares := [Rect(unit.at, (1, 1)) for unit in draft.scenario.units]):
            board, fight = draft.view.board, squares[0].unionall(squares).inflate(_ROOM, _ROOM)
            x, y, width, height = fight.clip(0, 0, board.width, board.height)
            self.board.fit(area=(x, y, width, height))
        elif not (scenario or visit):
            self._ask(1, 2)

    @classmethod
    def of(cls, battle: Battle, correct: Callable[[Command], object]) -> "RefereeScene":
        """With a battle's present position. The keywords are those of the route."""
        return cls(visit=Visit(battle, correct))

    @property
    def _returns(self) -> bool:
        """Whether the main button leads back into the battle that the position came from."""
        return bool(self._visit and not self._visit.why_no_return)

    @property
    def why_no_fight(self) -> str | None:
        return None if self._returns else super().why_no_fight

    @property
    def answers(self) -> Answers:
        if self._answers.view is not self.draft.view:
            self._answers = Answers(self.draft.view)
        return self._answers

    @property
    def pinned(self) -> int:
        entity = self.draft.entity_of(self._pinned)
        return entity if self._is_foe(entity) else 0

    def frame(self, ui: Ui) -> None:
        tip = "Two at one mouse, from this very position. The table waits for you."
        go, returns = "Play from here", self._returns
        if returns:
            go, tip = "Back to the battle", "Your changes go into it as the judge's corrections."
        elif self._visit and self._could_return:
            ui.toast(f"{self._visit.why_no_return} Play from here begins a new battle.", theme.GOLD)
        self._could_return = returns
        room, going = self.title_bar(ui, "Referee's table", go, tip)
        spare = min(40, (room.w - 1024) // 8)
        left, right = cut_left(room, 268 + spare), cut_right(room, 284 + spare)
        top, foot = cut_top(room, 42), cut_bottom(room, 64)
        pointer = self.point(ui, room, drags=self.tool != "Ground")
        self._work(ui, pointer)
        pointed = self._is_foe(pointer.figure) and not self.dragged
        target = pointer.figure if pointed else self.pinned
        marks = self._marks(pointer, target) if ui.drawing else None
        if marks and pointer.square and self.draft.view.board.holds(pointer.square):
            marks.ground = ground_text(pointer.square, self.draft.view)
        self.board.draw(ui, room, self.draft.view, marks)
        self.camera_buttons(ui, room)
        self._phases(ui, top)
        self._foot(ui, foot)
        right = self.side_panel(ui, right)
        striker = self.panel.draw(ui, right, self.answers, self.selected, target)
        if self.draft.seed_of(striker):
            self._ask(striker, self.selected if striker == target else self.pinned)
        self._tools(ui, self.side_panel(ui, left))
        if ui.key("ctrl+v"):
            self.tool = "Add"
            self.bestiary.paste(ui, self.draft.scenario, self.side)
        if going and returns:
            self._return()
        elif going:
            # Play goes on from these very squares, so nobody deploys.
            played = self.draft.played
            here = replace(played, sides=tuple(replace(s, deploy=None) for s in played.sides))
            self.app.push(
                navigation.NewBattle(with_rules(here, Judge.id), {}, back="Back to the table")
            )

    def _return(self) -> None:
        assert self._visit
        command = self._visit.command
        if why := command and self._visit.refusal(command):
            self.app.ui.refuse(why)
            return
        self._go()
        if command:
            self._visit.then(command)

    def _leave(self) -> None:
        if not (self._visit and self._returns):
            super()._leave()
        elif self._visit.command:
            words = "What you have changed here can go into the battle as the judge's corrections."
            choices = Item("Stay"), Item("Drop them", self._go), Item("Take them", self._return)
            self.app.ui.message("Take the changes back?", words, *choices)
        else:
            self._go()

    def _ask(self, attacker: int, target: int) -> None:
        if attacker != self.selected:
            self.panel.how = None
        self.select(attacker)
        self._pinned = self.draft.seed_of(target)

    def _is_foe(self, entity: int) -> bool:
        draft = self.draft
        known = self.selected and draft.seed_of(entity)
        return bool(known and draft.unit(entity).side != draft.unit(self.selected).side)

    def _work(self, ui: Ui, pointer: BoardPointer) -> None:
        figure = pointer.figure if self.draft.seed_of(pointer.figure) else 0
        if pointer.right_clicked and pointer.square:
            self._menu(ui, figure, pointer.square)
        elif self.tool == "Ground":
            self._ground.work(ui, pointer)
        elif self.tool == "Items":
            self._items.work(ui, pointer)
        elif not pointer.clicked:
            return
        elif figure and figure == self.pinned:
            self._ask(figure, self.selected)
        elif self._is_foe(figure):
            self._ask(self.selected, figure)
        elif figure:
            self._ask(figure, self.pinned)
        elif self.tool == "Add" and (self._kind or self._party) and pointer.square:
            with refusing(ui):
                kinds = [self.bestiary.recruit(self._kind)] if self._kind else self._party
                self.select(self.draft.add(kinds, self.side, pointer.square))
                if self._party:  # its foes are what comes next
                    empty = (
                        s.id for s in self.draft.scenario.sides if not self.draft.members(s.id)
                    )
                    self._party, self._side = (), next(empty, self.side)
        else:
            self._ask(self.selected if self.pinned else 0, 0)

    def _menu(self, ui: Ui, entity: int, square: Square) -> None:
        draft, items = self.draft, []

        def edit() -> None:
            self._ask(entity, self.pinned)
            self.tool = "Edit"

        if entity:
            items = [
                Item(f"Edit {draft.unit(entity).name}", edit),
                Item("Make a copy", partial(refusing(ui)(draft.duplicate), entity)),
                Item("Take off the table", partial(draft.remove, [entity])),
            ]
        if any(item.at == square for item in draft.scenario.items):
            items.append(Item("Pick up what lies here", partial(draft.clear_items, square)))
        everybody = range(1, len(draft.scenario.units) + 1)
        ui.menu(items or [Item("Take every figure off", partial(draft.remove, everybody))])

    def _marks(self, pointer: BoardPointer, target: int) -> Marks:
        answers, selected = self.answers, self.selected
        marks = Marks(cursor=pointer.square)
        if selected:
            for name, mask in answers.ranges(selected).items():
                if name == self._singled:
                    marks.ranges.append(Range(mask, "area", _RANGES[name][1]))
                elif self._shown[name] and not self._singled:
                    marks.ranges.append(Range(mask, *_RANGES[name][:2]))
            marks.rings.append(Ring(selected, "active"))
        if target:
            how, answer = self.panel.asked(answers, selected, target)
            legal, figure = isinstance(answer, Preview), answers.figure(selected)
            marks.rings.append(Ring(target, "target", chance_text(answer)))
            if isinstance(answer, Preview) and answer.route:
                squares = list(dict.fromkeys((figure.at, *answer.route)))
                marks.route = Route(
                    squares, size=figure.size, style="charge" if how == "charge" else "move"
                )
            elif how == "missile" or not legal:
                marks.aims.append(Aim(selected, target, arc=how == "missile", refused=not legal))
        if self.panel.lit and answers.view.figure(self.panel.lit):
            marks.rings.append(Ring(self.panel.lit))
        for place, (figure, *_) in enumerate(self.answers.order, 1):
            marks.orders[(figure.rider or figure).id] = Badge(text=str(place))
        placing = self.tool == "Add" and not pointer.figure and self._kind
        if placing and pointer.square and (look := self.bestiary.look(placing)):
            marks.ghosts.append(Ghost(look, pointer.square))
        if self.tool == "Ground":
            self._ground.mark(marks, pointer.square)
        self.objectives.mark(marks)
        return marks

    def _phases(self, ui: Ui, rect: Rect) -> None:
        view = self.draft.view
        phase = phase_track(ui, inset(ui.panel(rect, theme.BAR, pad=5), 4, 0), view)
        if phase and view.scenario.rules.sequence == "sides":
            ui.refuse("Under side initiative, play always opens with the initiative roll.")
        elif phase in PHASES:
            self.draft.change(phase=phase)
            self.panel.how = None

    def _foot(self, ui: Ui, rect: Rect) -> None:
        room = inset(ui.panel(rect, theme.BAR, pad=6), 3, 0)
        row = cut_top(room, ROW, 3)
        settings, tip = self.app.settings, "In play, roll your own dice and type in the results."
        spot = cut_right(row, 116, 8)
        self.app.change(real_dice=ui.toggle(spot, "Real dice", settings.real_dice, tip=tip))
        spots = columns(cut_left(row, 400), len(_RANGES), 4)
        self._singled = ""
        for (name, (_, colour, tip)), spot in zip(_RANGES.items(), spots, strict=True):
            self._shown[name] = chip(ui, spot, name, self._shown[name], tip)
            if self._shown[name] and ui.active and spot.collidepoint(ui.mouse):
                self._singled = name
            ui.mark(cut_left(inset(spot, 5, 0), 10), "diamond", colour, 9)
        ui.text(room, self._hint(), 14, theme.TEXT, "italic", "centre")

    def _hint(self) -> str:
        if self.objectives.marking:
            return MARKING
        if self.tool == "Ground":
            return self._ground.hint
        if self.tool == "Items":
            thing = self._items.title.lower()
            return f"Click a square to put down: {thing}. Right click to pick up."
        if self.tool == "Add" and self._party:
            return "Click where the party stands."
        if self.tool == "Add":
            return "Click an empty square for each one." if self._kind else "Choose a creature."
        if self.pinned:
            return "Drag anybody. Swap, or click the target, to edit the other one."
        if self.selected:
            return "Click a foe to pin it as the target. Right click for more."
        return "Click a figure, or drag it." if self.draft.scenario.units else "Add some figures."

    def _tools(self, ui: Ui, room: Rect) -> None:
        row = top_row(room, 52, 8)
        for number, (tool, spot) in enumerate(zip(_TOOLS, columns(row, 5, 3), strict=True), 1):
            picture, chosen = icon(_TOOLS[tool], ui.pixels(22)), tool == self.tool
            if ui.button(spot, tool, icon=picture, selected=chosen, key=str(number), size=12):
                self.tool = tool
                self.objectives.stop()
        if self.tool == "Add":
            self._add(ui, room)
        elif self.tool == "Items":
            self._items.panel(ui, room)
        elif self.tool == "Ground":
            self._ground.panel(ui, room)
        elif self.tool == "Rules":
            self.rules.draw(ui, room)
        elif self.selected:
            self.editor.draw(ui, room, self.selected)
        else:
            words = "Click a figure on the board to edit it, or bring a new one on with Add."
            ui.paragraph(inset(room, 6), words, 15, theme.DIM)

    def _add(self, ui: Ui, room: Rect) -> None:
        names, row = self.draft.scenario.side_titles, top_row(room, ROW, 6)
        ui.text(cut_left(row, 70, 6), "On the side", 14, theme.DIM)
        if picked := ui.dropdown(row, "Add to side", names | {"": "A new side"}, self.side):
            self._side = picked
        else:
            with refusing(ui):
                self._side = self.draft.add_side()
        spot, tip = (
            top_row(room, ROW, 6),
            "Adventurers with their kit and spells, placed by a click.",
        )
        if ui.button(
            spot, "Roll a party", tip=tip, selected=bool(self._party), size=13, face="bold"
        ):
            ui.open(PartyDialog(self.draft, self._side, self._take_party))
        if kind := self.bestiary.draw(ui, room, self.draft.scenario, self._side, self._kind):
            self._kind, self._party = kind, ()

    def _take_party(self, party: Sequence[Unit]) -> None:
        self._kind, self._party = None, party
