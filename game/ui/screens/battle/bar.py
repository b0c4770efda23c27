"""The bar under the board: whose decision it is, what to do next, and the buttons for it."""

from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from game.core.action import Action
from game.core.commands import PASS, Command
from game.core.content import Manoeuvre
from game.match.pace import HABIT_OF
from game.teaching.wording import side_named
from game.ui.art import emblem, icon
from game.ui.choices import Choices, Way, short_title
from game.ui.panels.links import livery_of
from game.ui.screens.battle import advice, orders
from game.ui.screens.battle.flow import Flow
from game.ui.screens.battle.header import point_out
from game.ui.screens.battle.judging.manoeuvre import JudgeDialog
from game.ui.screens.battle.more import MoreDialog, action_icon, way_icon
from game.ui.toolkit import Item, Span, Ui, skins, theme
from game.ui.toolkit.layout import centred, cut_left, cut_right, cut_top, inset

HEIGHT = 100
_BUTTON, _GAP = 80, 5
# An action has the same key wherever it stands, so that a practised hand never parries by mistake.
_KEYS = {
    "move": "v", "run": "r", "charge": "c", "withdraw": "w", "sneak": "n", "attack": "k",
    "shoot": "s", "second_shot": "s", "throw": "o", "cast": "x", "turn_undead": "u", "drink": "d",
    "parry": "y", "improvise": "i", "change_weapon": "e", "quick_draw": "q", "rally": "l",
}  # fmt: skip
_ANSWERS = {"auto": "Auto", "always": "Always", "ask": "Ask me", "never": "Never"}
_DEADLY = ("parry", "shield-sacrifice")  # Auto asks about these only when the blow could fell
_AUTO = {
    "parry": "Ask if deadly: only if the blow could fell one with no attack of its own to make.",
    "shield_sacrifice": (
        "Ask if deadly: only if the blow could fell or paralyse. At two chances in three of "
        "falling, or worse, the shield is given up unasked."
    ),
    "meet_charge": "Ask if unsure: strikes, and asks only if that would cost something.",
    "extra_attack": (
        "Ask if unsure: strikes, and asks only if there are several targets, or it would cost "
        "a run, a charge or a withdrawal. It never drops a bow for a free attack."
    ),
}
_SPEEDS = {"slow": "Slow", "normal": "Normal", "fast": "Fast", "instant": "Instant"}
_HALT_TIP = "Withdraws every order. A click on a figure withdraws its own."
_MOST_TARGETS = 3  # that get a button each; the rest are clicked on the board


class _Answer(NamedTuple):
    """A button of a reaction. With no command, there is more to choose."""

    action: Action
    title: str
    command: Command | None
    at_target: bool = False


class Bar:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.labels: dict[str, str] = {}  # what each action's button last said, by its id
        self._offer: tuple[Choices, Command] | None = None
        self._made_up = Manoeuvre("made_up", "A bold stroke", effects=("prone",), resist="dex")

    @property
    def offered(self) -> Command | None:
        """The command whose button is under the mouse. It lapses with its decision."""
        return self._offer[1] if self._offer and self._offer[0] is self.flow.choices else None

    def draw(self, ui: Ui, rect: Rect) -> None:
        flow, choices = self.flow, self.flow.choices
        self._offer, room = None, inset(rect, 8, 5)
        side = choices.decision.side if choices else flow.acting[0]
        ui.panel(rect.inflate(4, 2).move(-1, 1), _skin(flow, choices))
        line = cut_top(room, 24, 4)
        ui.keep_clear.append(Rect(rect.x, rect.y, rect.w, line.bottom - rect.y))
        if choices and not flow.held:
            self._extras(ui, line, choices)
        words, colour = advice.next_step(flow), theme.GOLD if flow.match.halt else theme.TEXT
        if side and not flow.battle.result:
            livery = livery_of(flow.battle.scenario, side)
            ui.fill(Rect(rect.x, rect.y, rect.w, 3), livery.colour)
            ui.image(cut_left(line, 22, 6), emblem(livery, ui.pixels(22)))
            spot, title = Rect(line.x, line.y, 280, line.h), side_named(side, flow.view).text
            roomy = ui.text_width(title, 15, "title") <= spot.w
            face: theme.Face = "title" if roomy else "bold"
            # The emblem says whose decision it is, when a long prompt needs the name's room.
            wide = min(spot.w, ui.text_width(title, 15, face)) + 12
            if wide + ui.text_width(words, 14) <= line.w:
                cut_left(line, ui.text(spot, title, 15, livery.text, face).w, 12)
        if flow.match.hint and ui.text_width(words, 13) > line.w:
            words = "Hint: it is marked on the board, with the reason at the right."
        if ui.text_width(words, 13) <= line.w:
            ui.text(line, words, 15, colour)
        else:
            ui.paragraph(line.inflate(0, 10), words, 13, colour)  # two lines
        if not choices:
            self._waiting(ui, room)
        elif choices.decision.kind == "turn":
            self._turn(ui, room, choices)
        else:
            self._reaction(ui, room, choices)

    @property
    def _held(self) -> str | None:
        return "Answer the lesson first." if self.flow.held else None

    def _extras(self, ui: Ui, line: Rect, choices: Choices) -> None:
        """Draws the small buttons that matter only now and then."""
        small = partial(ui.button, face="bold", size=13)
        if choices.decision.kind == "turn" and not self.flow.coach:
            orders.list_button(ui, line, self.flow, choices)
        if choices.named:
            if small(cut_right(line, 90, 6), "Cast now", primary=True, key="enter"):
                self.flow.play(ui, choices.at_named())
        elif hint := self.flow.match.hint:
            if small(cut_right(line, 110, 6), "Take the hint", primary=True, key="enter"):
                self.flow.play(ui, hint.command)
        elif choices.offers_horses():
            tip = "A click on a rider goes at the horse. Holding Shift does the same."
            spot = cut_right(line, 104, 6)
            if small(spot, "Aim at horse", key="t", selected=choices.at_horses, tip=tip):
                choices.at_horses = not choices.at_horses

    def _waiting(self, ui: Ui, room: Rect) -> None:
        flow, app = self.flow, ui.app
        if flow.battle.result and not flow.busy:
            return
        left = centred(cut_left(room, 350), 350, 32)
        ui.text(cut_left(left, 50), "Speed", 14, theme.DIM, "bold")
        app.change(speed=ui.choice(left, _SPEEDS, app.settings.speed))
        spot = centred(cut_right(room, 132), 132, 48)
        if flow.awaits_start:
            if ui.button(spot, "Begin", primary=True, key="space", size=16):
                flow.begin()
        elif flow.match.orders and not flow.paused:
            given = [order for order in flow.match.orders if not (order.implied or order.grouped)]
            if ui.button(spot, "Halt", tip=_HALT_TIP):
                flow.withdraw(*(each for order in flow.match.orders for each in order.figures))
            elif given and ui.back():
                flow.withdraw(*(each for order in given for each in order.figures))
        elif flow.paused or not flow.seats.people:
            label, picture = ("Resume", "play") if flow.paused else ("Pause", "pause")
            if ui.button(spot, label, key="space", icon=icon(picture, ui.pixels(18)), size=16):
                flow.paused = not flow.paused
        self._plan(ui, inset(room, 14, 0))
        if ui.key("tab"):
            flow.skip()

    def _plan(self, ui: Ui, room: Rect) -> None:
        """The plan of the side that the computer is playing just now."""
        side = self.flow.acting[0]
        plan = self.flow.match.plans.get(side)
        if plan and side not in self.flow.seats.people:
            words = [Span("Their plan\n", theme.GOLD, bold=True), Span(plan)]
            ui.paragraph(centred(room, room.w, ui.measure(words, room.w, 13)), words, 13)

    def _turn(self, ui: Ui, room: Rect, choices: Choices) -> None:
        flow = self.flow
        end = cut_right(room, 124, _GAP + 2)
        orders.side_buttons(
            ui, cut_right(room, 98, _GAP + 4).inflate(0, 4), flow, choices, self._held
        )
        shown = choices.for_bar((room.w - 56) // (_BUTTON + _GAP), self.flow.highlight)
        for action, key in zip(shown, _keys(choices, shown), strict=True):
            self._action(ui, cut_left(room, _BUTTON, _GAP), choices, action, key)
        spot = cut_left(room, 56)
        tip = "Everything else that this figure has, and why not now."
        if ui.button(spot, "More", key="m", icon="up", tip=tip, disabled=self._held):
            rest = [action for action in choices.actions if action not in shown]
            self._more(ui, choices, rest, spot)
        (gist, tip), name = advice.skip_words(choices, flow.match), choices.decision.figure.name
        label = f"Skip {name}"
        face: theme.Face = "title" if ui.text_width(label, 15, "title") <= end.w - 14 else "bold"
        if ui.text_width(label, 14, face) > end.w - 14:
            face = "title"
            label, gist = "Skip", name if ui.text_width(name, 12) < end.w - 8 else gist
        if ui.button(
            end, label, name=choices.decline.title, primary=True, key="space", size=15, tip=tip,
            face=face, disabled=self._held,
        ):  # fmt: skip
            flow.play(ui, PASS)
        if not self._held:
            ui.text(Rect(end.x, end.bottom - 21, end.w, 16), gist, 12, theme.INK, align="centre")
        point_out(ui, self.flow, end, "pass")

    def _more(self, ui: Ui, choices: Choices, actions: list[Action], spot: Rect) -> None:
        press = partial(self._press, ui, choices, spot)
        ui.open(MoreDialog(choices, self.flow, actions, spot, press))

    def _action(self, ui: Ui, spot: Rect, choices: Choices, action: Action, key: str) -> None:
        refusal = choices.bars[action.id]
        why = refusal.reason if refusal and not self._judges(choices, action) else None
        armed = bool(choices.armed and choices.armed.command.action == action.id)
        label, tip = advice.button_words(choices, action)
        if ui.text_width(label, 11, "bold") > spot.w - 8:
            label = short_title(action)
        self.labels[action.id] = label
        if ui.button(
            spot, label, name=action.title, key=key,
            icon=action_icon(ui, action, 32), selected=armed, tip=tip, size=13,
            disabled=self._held or why,
        ):  # fmt: skip
            self._press(ui, choices, spot, action)
        elif not refusal and action.aim == "none" and ui.active and spot.collidepoint(ui.mouse):
            self._offer = choices, choices.options(action.id)[0]
        point_out(ui, self.flow, spot, action.id)

    def _reaction(self, ui: Ui, room: Rect, choices: Choices) -> None:
        """Draws each answer to a reaction with its odds, and the standing answer beside them."""
        kind = choices.decision.kind
        if kind in ("deployment", "begin"):
            spot, title = cut_right(room, 124), choices.decline.title
            if ui.button(spot, title, primary=True, key="space", size=16, disabled=self._held):
                self.flow.play(ui, PASS)
            point_out(ui, self.flow, spot, "pass")
            return
        if kind in HABIT_OF and not self.flow.coach:
            self._standing_answer(ui, cut_right(room, 128, 10), kind)
        elif any(action.id == "offer" for action in choices.open) and not self.flow.coach:
            spot, tip = centred(cut_right(room, 128, 10), 128, 32), "For the rest of this battle."
            if ui.button(spot, "Always go first", face="bold", size=13, tip=tip):
                self.flow.match.always_first.add(choices.decision.side)
                self.flow.play(ui, PASS)
        if not self.flow.coach and ui.key(orders.FOR_ME_KEY):
            ui.refuse("This answer is yours to give. Hint (H) suggests one.")
        answers = reaction_answers(choices)
        whole = [answer.action for answer in answers if not answer.at_target]
        others = [
            a for a in choices.open if a.free or (a not in whole and len(choices.ways(a)) > 1)
        ]
        if others:
            spot = cut_right(room, 56, _GAP)
            if ui.button(spot, "More", key="m", icon="up", disabled=self._held):
                self._more(ui, choices, others, spot)
        wide = min(290, room.w // len(answers) - _GAP)
        # Space ends turn after turn, and one press too many must not take a blow or waste one.
        # For the initiative it goes first, whether that was won or is offered.
        accept = next((action for action in whole if action.id == "accept"), None)
        usual = None if kind in HABIT_OF else accept or choices.decline
        for number, (action, title, lone, _) in enumerate(answers, 1):
            spot, passing = cut_left(room, wide, _GAP), action is choices.decline
            key = "space" if action is usual else str(number)
            pointer = ui.clickable(spot, title, key=key, disabled=self._held)
            ui.box(spot, theme.BUTTON_LIT if pointer.hovered else theme.BUTTON)
            words = inset(spot, 8, 4)
            if not passing and wide > 200:
                ui.image(cut_left(words, 34, 6), action_icon(ui, action, 32))
            top = cut_top(words, 20)
            corner = cut_right(top, 36 if key == "space" else 8)
            ui.text(corner, key.title(), 11, theme.DIM, "bold", "right")
            roomy = ui.text_width(title, 14, "title") <= top.w
            ui.text(top, title, 16, theme.TEXT, "title" if roomy else "bold")
            if not self.flow.hides_odds:
                ui.paragraph(words.inflate(0, 4).move(0, 1), advice.odds(choices, action, lone), 13)
            point_out(ui, self.flow, spot, action.id)
            self.labels[action.id] = title
            if pointer.hovered and lone:
                self._offer = choices, lone
            if pointer.clicked and lone:
                self.flow.play(ui, lone)
            elif pointer.clicked:
                self._press(ui, choices, spot, action)

    def _standing_answer(self, ui: Ui, room: Rect, kind: str) -> None:
        habit = HABIT_OF[kind]
        ui.text(cut_top(room, 22, 2), "From now on", 13, theme.TEXT, "bold")
        now, shared = getattr(self.flow.match.habits(), habit), len(self.flow.seats.people) > 1
        scope = "For your side, in this battle." if shared else "The settings have it too."
        tip = f"What your figures do at such a moment. {scope}\n{_AUTO[habit]}"
        answers = _ANSWERS | {"auto": "Ask if deadly" if kind in _DEADLY else "Ask if unsure"}
        answer = ui.dropdown(cut_top(room, 32), "Standing answer", answers, now, tip=tip)
        if answer != now:
            self.flow.set_habit(ui, habit, answer)
            self.flow.reconsider(ask=answer not in ("always", "never"))

    def _judges(self, choices: Choices, action: Action) -> bool:
        """Whether a manoeuvre may be made up: with a judge, or with another person to agree."""
        match = self.flow.match
        among_friends = len(match.seats.people) > 1 and not match.script
        return (match.judged or among_friends) and choices.may_make_up(action)

    def _press(self, ui: Ui, choices: Choices, anchor: Rect, action: Action) -> None:
        ways = choices.ways(action)
        items = [
            Item(
                way.label,
                partial(self._take, ui, choices, way),
                way.refusal.reason if way.refusal else None,
                icon=way_icon(ui, choices, action, way),
                note=advice.gist(choices, action, way),
            )
            for way in ways
        ]
        if self._judges(choices, action):
            dialog = JudgeDialog(self._made_up, partial(self._make_up, ui, choices))
            items.append(
                Item("Make one up…", partial(ui.open, dialog), icon=icon("plus", ui.pixels(22)))
            )
        if len(items) > 1 or not ways or ways[0].refusal:
            ui.menu(items, anchor)
        else:
            self._take(ui, choices, ways[0])

    def _take(self, ui: Ui, choices: Choices, way: Way) -> None:
        if way.aim in ("none", "item"):
            self.flow.play(ui, way.command)
        else:
            choices.arm(None if way == choices.armed else way)

    def _make_up(self, ui: Ui, choices: Choices, manoeuvre: Manoeuvre) -> None:
        self._made_up = manoeuvre
        command = Command("improvise", manoeuvre=manoeuvre)
        aim = "figure" if manoeuvre.targets == "one" else "none"
        self._take(ui, choices, Way(manoeuvre.title, command, aim))  # type: ignore[arg-type]


def reaction_answers(choices: Choices) -> list[_Answer]:
    """An extra attack has a button for each target, since that is all that it asks."""
    found: list[_Answer] = []
    for action in (action for action in choices.open if not action.free):
        lone, figure = choices.lone(action), choices.view.figure
        blows = [
            (command, foe.name)
            for command in choices.obvious.values()
            if command.action == action.id != "throw"
            if (foe := figure(command.target)) and not foe.ridden
        ]
        if choices.decision.kind == "extra-attack" and not lone and blows:
            found += [_Answer(action, name, c, True) for c, name in blows[:_MOST_TARGETS]]
        elif not lone and len(blows) == 1:  # its other weapons are under More
            found.append(_Answer(action, choices.decision.label(blows[0][0]), blows[0][0], True))
        else:
            drawn = lone and lone.item  # say what is drawn or thrown
            title = choices.decision.label(lone) if lone and drawn else action.title
            found.append(_Answer(action, title, lone))
    return [*found, _Answer(choices.decline, choices.decline.title, PASS)]


def _keys(choices: Choices, shown: list[Action]) -> list[str]:
    """Each action's hotkey. The rarer ones get digits, and a barred one yields its key."""
    numbers = iter("567890")  # the lower digits answer reactions, and may be pressed once too often
    keys: dict[str, str] = {}
    for action in sorted(shown, key=lambda action: action not in choices.open):
        key = _KEYS.get(action.id) or next(numbers, "")
        keys[action.id] = "" if key in keys.values() else key
    return [keys[action.id] for action in shown]


def _skin(flow: Flow, choices: Choices | None) -> theme.Skin:
    """The bar's background. A question out of turn is in the colour of the side asked."""
    if not choices or choices.decision.kind == "turn":
        return theme.BAR
    colour = pygame.Color(livery_of(flow.battle.scenario, choices.decision.side).colour)
    dark = 0.4 + colour.grayscale().r / 640
    top, bottom = (skins.hex_of(colour.lerp(theme.NIGHT, t)) for t in (dark, dark / 2 + 0.5))
    return theme.Skin(top, bottom, skins.hex_of(colour), 0)
