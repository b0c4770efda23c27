"""The mouse on the board: what it points at, what a click would do, and the marks that show it."""

from functools import partial, reduce
from operator import or_

from msgspec.structs import replace

from game.core.board import Square
from game.core.commands import PASS, Command, Preview, Refusal
from game.core.figure import Figure
from game.core.forecast import Forecast
from game.match.orders import Order, WalkOn
from game.rules.ground.squares import OUT_OF_SIGHT
from game.systems.view import Threat, View
from game.teaching.wording import percent
from game.ui.board import (
    Aim,
    BoardPointer,
    BoardWidget,
    Callout,
    Ghost,
    Marks,
    Range,
    Ring,
    Risk,
    Route,
)
from game.ui.board.regions import STYLES
from game.ui.choices import Choices
from game.ui.panels.ground import ground_text
from game.ui.screens.battle import advice, orders
from game.ui.screens.battle.clicks import Clicks, Intent, MousePlace
from game.ui.screens.battle.doors import mark_doors
from game.ui.screens.battle.flow import Flow
from game.ui.screens.battle.foresight import target_tag
from game.ui.toolkit import Item, Ui, theme

_REACHES = {"danger": "move", "charge": "charge", "shoot": "from afar"}


class BoardInput:
    def __init__(self, flow: Flow, board: BoardWidget) -> None:
        self.flow, self.board = flow, board
        self.square: Square | None = None
        self.figure = 0
        self.intent: Intent | None = None
        self._clicks: Clicks | None = None
        self._ctrl_held = False
        self._left_at: tuple[Choices | None, tuple[int, int] | None] = (None, None)
        self._struck: Square | None = None  # where a foe was clicked, until the mouse leaves it
        self._pointed: tuple[object, ...] = ()
        self._threat: tuple[tuple[int, int], Threat] | None = None

    @property
    def aiming(self) -> bool:
        """Whether a click would do something to the figure under the mouse."""
        intent = self.intent
        return bool(self.figure and intent and not (intent.refusal or intent.onward))

    @property
    def idle(self) -> bool:
        """Whether the mouse merely lies where the last command left it."""
        return bool(self._left_at[1]) and not (self.aiming or self._ctrl_held)

    @property
    def standing_place(self) -> Square | None:
        """The square that the mouse suggests for the deciding figure, if it is not aiming."""
        choices, intent = self.flow.choices, self.intent
        way = choices and choices.armed
        if not choices or self.idle or (way and not choices.destinations(way.command.action)):
            return None
        if self.aiming and not choices.deploying:
            return None
        return intent.command.square if intent and intent.command.square else self.square

    @property
    def _gives_orders(self) -> bool:
        return not self.flow.coach and self.flow.match.habits().keep_attacking

    def work(self, ui: Ui, pointer: BoardPointer) -> None:
        flow = self.flow
        choices = None if flow.held else flow.choices
        if flow.match.hint and ui.mouse_resting and not pointer.clicked:
            pointer = BoardPointer()  # or what it lies on would be taken for the hint
        self.square, self.figure = pointer.square, pointer.figure
        if self.square != self._struck:
            self._struck = None
        self._ctrl_held = ui.held("left ctrl", "right ctrl")
        if choices is not self._left_at[0]:
            self._left_at = choices, ui.mouse_px if choices else None
        elif ui.mouse_px != self._left_at[1]:
            self._left_at = choices, None
        pointed_at = flow.view.figure(pointer.figure)
        if not (choices and pointer.square):
            self.intent, self._pointed = None, ()
            self._explain(ui, pointed_at)
            if pointer.clicked and not self._withdraw(ui, pointed_at) and flow.busy:
                flow.skip()
            return
        shift = ui.held("left shift", "right shift")
        if pointer.horse and choices.at_horses != shift:
            self.figure = pointer.horse
        elif shift and not pointer.horse and pointer.figures:
            self.figure = pointer.figures[-1]  # one who lies under another's feet
        cell = ui.px(self.board.rect_of(pointer.square))
        pointed = (choices, ui.mouse_px, tuple(cell), self.figure, choices.state)
        if pointed != self._pointed:
            x = pointer.square[0] + min(max((ui.mouse_px[0] - cell.x) / cell.w, 0), 0.99)
            y = pointer.square[1] + min(max((ui.mouse_px[1] - cell.y) / cell.h, 0), 0.99)
            spot = MousePlace(pointer.square, (x, y), flow.view.figure(self.figure))
            if not self._clicks or self._clicks.choices is not choices:
                plans = self._gives_orders or (choices.view.phase == "action" and not flow.coach)
                self._clicks = Clicks(choices, plans=plans, walks_on=self._gives_orders)
            self._pointed, self.intent = pointed, self._clicks.intent(spot)
            # One click too many on a foe who has fallen must not stoop for his weapon.
            if self._struck and self.intent and self.intent.command.action == "pick_up":
                self.intent = None
        if not self.intent:
            self._explain(ui, pointed_at)
        elif self.intent.then and self.intent.command != PASS:
            refusal = choices.decision.refusal(Command("charge", self.intent.then.target))
            why = f"No charge. {refusal.reason}" if refusal else ""
            ui.tooltip(self.board.rect_of(pointer.square), why)
        if pointer.clicked and ui.time >= flow.ready_at:
            self._click(ui, choices, pointed_at)

    def _explain(self, ui: Ui, figure: Figure | None) -> None:
        """Says what the order of the figure under the mouse is."""
        if figure and self.square and (order := orders.shown_order(self.flow, figure)):
            does = "select, and then give another order" if order.grouped else "withdraw the order"
            tip = f"{orders.standing_of(self.flow, figure)} Click to {does}."
            ui.tooltip(self.board.rect_of(self.square), tip, at_once=True)

    def _withdraw(self, ui: Ui, figure: Figure | None) -> bool:
        """Withdraws the figure's order. Returns whether it had one."""
        if not (figure and orders.shown_order(self.flow, figure)):
            return False
        figure = figure.rider or figure
        self.flow.withdraw(figure.id)
        ui.play("click")
        ui.toast(f"{figure.name}'s order is withdrawn.")
        return True

    def _click(self, ui: Ui, choices: Choices, figure: Figure | None) -> None:
        intent, side, me = self.intent, choices.decision.side, choices.decision.figure
        friend = figure if figure and figure.side == side and figure.present else None
        if choices.deploying and friend and (not intent or intent.refusal):
            choices.picked = 0 if friend.id == choices.picked else friend.id
            ui.play("click")
        elif not intent:
            if choices.deploying:
                ui.refuse("Click one of your figures first.")
            elif not self._withdraw(ui, friend) and friend and friend is not me:
                ui.refuse(f"It is {me.name}'s turn. {orders.standing_of(self.flow, friend)}")
        elif intent.refusal:
            ui.refuse(intent.refusal.reason)
        elif choices.wants_more(intent.command):
            choices.named = (intent.command.target, *intent.command.others)
            ui.play("click")
        elif not choices.armed and choices.dear(intent.command):
            self._ask_about_throw(ui, choices, intent.command.target)
        else:
            self._struck = self.square if figure and not friend else None
            self.flow.play(ui, intent.command, self._follow_up(choices, intent))

    def _ask_about_throw(self, ui: Ui, choices: Choices, target: int) -> None:
        """Offers each thing that could be thrown at the foe who was clicked."""
        action = next(action for action in choices.open if action.id == "throw")
        throws = ((way, replace(way.command, target=target)) for way in choices.ways(action))
        items = [
            Item(
                f"{way.label} at {choices.view.name(target)}",
                partial(self.flow.play, ui, command),
                note=advice.gist(choices, action, way._replace(command=command, refusal=None)),
            )
            for way, command in throws
            if not choices.decision.refusal(command)
        ]
        if (later := self._clicks and self._clicks.wait_and_strike(target)) and later.then:
            strike = partial(self.flow.play, ui, PASS, self._follow_up(choices, later))
            note = f"Throws nothing. {percent(later.then.chance)} to hit."
            items.insert(0, Item("Attack in the melee phase", strike, note=note))
        ui.menu([*items, Item("Keep it")])

    def _follow_up(self, choices: Choices, intent: Intent) -> Order | None:
        """The order for the blow, or the walk, that is to follow the intent's command."""
        if intent.onward and (first := intent.command.square):
            return WalkOn.begin(choices.decision, choices.view, first, intent.onward)
        foe = choices.view.figure(intent.then.target) if intent.then else None
        return self.flow.match.order_to_strike(foe, intent.command.square) if foe else None

    def marks(self, shown: Command | None, looked_at: int) -> Marks:
        """What to draw on the board. `shown` is a command to show if the mouse means none."""
        flow, marks = self.flow, Marks(cursor=self.square)
        view, choices = flow.view, flow.choices
        if active := flow.active:
            marks.rings.append(Ring(active.id, "active"))
        other = view.figure(self.figure or looked_at)
        # The mouse rests on a foe who has just been felled, and a bright tile would hide him.
        if other and other is not active and not (other.down and other.side != view.side):
            marks.rings.append(Ring((other.rider or other).id, "hover"))
        orders.mark_orders(marks, flow, other)
        if self.square:
            marks.ground = ground_text(self.square, view)
        if flow.busy or flow.hides_odds or flow.battle.result:
            return marks
        foe = None if self.idle else self._threatening(other)
        reacting = bool(choices and choices.decision.kind != "turn" and not choices.deploying)
        # The blow matters more than any range.
        if foe and (self.aiming or reacting) and not self._ctrl_held:
            marks.legend = [(f"Hold Ctrl for {foe.name}'s reach", theme.TEXT)]
        elif foe and not self._ctrl_held:  # three outlines at once take some reading
            masks = (each.mask for each in self._threat_ranges(foe, view))
            marks.ranges.append(Range(reduce(or_, masks, 0), "danger"))
            marks.legend = [
                (f"{foe.name}'s reach", STYLES["danger"].colour),
                ("Hold Ctrl for move, charge and shot", theme.TEXT),
            ]
        elif foe:
            marks.ranges += self._threat_ranges(foe, view)
            marks.legend = [(f"{foe.name}'s reach", theme.TEXT)]
            names = _REACHES | ({"shoot": "breath"} if "breath" in foe.magic.powers else {})
            marks.legend += [(names[r.style], STYLES[r.style].colour) for r in marks.ranges[::-1]]
        elif choices:
            marks.ranges += _own_ranges(choices)
        if choices:
            _mark_targets(marks, choices)
            command = self.intent.command if self.intent and not self.intent.refusal else shown
            mark_doors(marks, choices, command)
            if command:
                self._mark_command(marks, choices, command)
                if self.intent and self.intent.then:
                    _mark_follow_up(marks, choices, self.intent.then)
                elif self.intent and not self.intent.refusal and self._gives_orders:
                    _mark_walk(marks, choices, self.intent)
                if self.intent and self.intent.foe:
                    _mark_lane(marks, choices, choices.blocked_charge(self.figure))
            elif self.intent and self.intent.refusal == OUT_OF_SIGHT and self.square:
                marks.aims.append(Aim(choices.decision.actor, self.square, False, refused=True))
            elif self.intent:
                _mark_lane(marks, choices, self.intent.refusal)
        return marks

    def _threatening(self, figure: Figure | None) -> Figure | None:
        """The figure, if it is a foe whose reach is worth showing."""
        choices, viewer = self.flow.choices, self.flow.view.side
        if not figure or not figure.able or figure.side == viewer or (choices and choices.armed):
            return None
        return figure.rider or figure

    def _threat_ranges(self, foe: Figure, view: View) -> list[Range]:
        key = (self.flow.version, foe.id)
        if not self._threat or self._threat[0] != key:
            self._threat = key, view.threat(foe)
        move, charge, shoot = self._threat[1]
        ranges = (Range(shoot, "shoot"), Range(charge, "charge"), Range(move, "danger"))
        return [each for each in ranges if each.mask]

    def _mark_command(self, marks: Marks, choices: Choices, command: Command) -> None:
        preview, me, view = choices.preview(command), choices.decision.figure, choices.view
        if choices.deploying and command.square:
            marks.ghosts.append(Ghost(command.target, command.square))
            return
        if preview.route:
            marks.route = _route(preview, command, me)
            marks.ghosts.append(Ghost(me.id, preview.route[-1]))
        elif command.square and not preview.area and command.action != "dismount":
            marks.ghosts.append(Ghost(me.id, command.square))
        if preview.area and command.square and command.square != me.at:
            marks.aims.append(Aim(me.id, command.square, arc=False))
        if preview.escapes and marks.route:
            marks.route = replace(marks.route, label=f"{marks.route.label} · gets away")
        if preview.reveals or preview.disarms:
            warning = "Will be seen" if preview.reveals else "Will be unarmed"
            marks.callouts.append(Callout(me.id, warning, theme.BAD))
        if preview.area:
            marks.ranges.append(Range(sum(map(view.board.grid.bit, preview.area)), "area"))
        tags: dict[int, Ring] = {}
        doubtful = any(preview.chance * effect.chance < 1 for effect in preview.effects)
        for effect in preview.effects:
            tag = percent(preview.chance * effect.chance) if doubtful else ""
            if view.side_of(effect.figure) != me.side:
                tags[effect.figure] = Ring(effect.figure, "target")
            elif preview.area and not effect.welcome:
                tags[effect.figure] = Ring(effect.figure, "danger", "Friend")
            else:
                tags[effect.figure] = Ring(effect.figure, "friend", tag)
        friends = [risk.figure for risk in preview.risks if view.side_of(risk.figure) == me.side]
        for risk in preview.risks:  # several labels would bury the target
            tag = "May be hit" if friends == [risk.figure] else ""
            tags[risk.figure] = Ring(risk.figure, "danger", tag)
        for forecast in preview.forecasts:
            if forecast.attacker == me.id:
                tags[forecast.target] = Ring(forecast.target, "target")
                if forecast.ranged:
                    marks.aims.append(Aim(me.id, forecast.target))
        struck = [view.figure(ring.figure) for ring in tags.values() if ring.style == "target"]
        for foe in sorted(filter(None, struck), key=lambda foe: not foe.ridden):  # riders last
            if odds := target_tag(preview, foe):
                marks.tags[(foe.rider or foe).id] = odds
        for target in choices.named:  # its count matters more than the chance, which is beside it
            tags.pop(target, None)
        marks.rings[:] = [ring for ring in marks.rings if ring.figure not in tags]
        marks.rings += tags.values()


def _mark_lane(marks: Marks, choices: Choices, refusal: Refusal | None) -> None:
    """The lane of a refused charge. It is only dashed if another way there is being shown."""
    if not (refusal and refusal.blocked):
        return
    me, stop = choices.decision.figure, Risk(refusal.blocked)
    marks.callouts.append(Callout(refusal.blocked, "Lane blocked", theme.BAD))
    if marks.route:
        marks.aims.append(Aim(me.id, refusal.lane[-1], arc=False, refused=True))
        marks.route = replace(marks.route, risks=(*marks.route.risks, stop))
    else:
        marks.route = Route(refusal.lane, "", "refused", (stop,), me.size)


def _mark_follow_up(marks: Marks, choices: Choices, blow: Forecast) -> None:
    phase = choices.view.phase
    when = {"action": "Then attack", "movement": "Attack next round"}.get(phase, "Attack in melee")
    marks.rings.append(Ring(blow.target, "target", f"{when} · {percent(blow.chance)}"))


def _mark_walk(marks: Marks, choices: Choices, intent: Intent) -> None:
    """Says so if the figure will walk on after this move, and shows where to."""
    to, first = intent.onward, intent.command.square
    if not (first and marks.route):
        return
    if to:
        marks.aims.append(Aim(first, to.id if isinstance(to, Figure) else to, arc=False))
    if to or WalkOn.follows(choices.decision, intent.command, choices.view):
        marks.route = replace(marks.route, label=f"{marks.route.label} · then walks on")


def _route(preview: Preview, command: Command, me: Figure) -> Route:
    verb = command.action.replace("_", " ").capitalize()
    verb += " from" if command.action == "charge" else ""  # it is measured to the target
    label = "Lunge" if command.action == "attack" else f"{verb} {preview.feet}'"
    risks = {risk.square: Risk(risk.square, risk.text) for risk in reversed(preview.risks)}
    if len(preview.risks) > 1:  # their words would bury the figures, and the forecast has them all
        label += f" · {len(preview.risks)} risks"
        risks = {square: Risk(square) for square in risks}
    style = "charge" if preview.forecasts else "run" if command.action == "run" else "move"
    return Route(preview.route, label, style, tuple(risks.values()), me.size)  # type: ignore[arg-type]


def _own_ranges(choices: Choices) -> list[Range]:
    grid, size = choices.view.board.grid, choices.decision.figure.size
    way = choices.armed
    if way and way.aim == "square" and not choices.destinations(way.command.action):
        return [Range(choices.aimable(way), "spell" if way.command.action == "cast" else "move")]
    here = grid.bit(choices.decision.figure.at)
    actions = [choices.armed.command.action] if choices.armed else choices.walks[::-1]
    return [
        Range(grid.covered(mask | here, size), "run" if action == "run" else "move")
        for action in actions
        if (mask := choices.destinations(action))
    ]


def _mark_targets(marks: Marks, choices: Choices) -> None:
    view, side = choices.view, choices.decision.side
    for target in dict.fromkeys(choices.targets()):
        figure = view.figure(target)
        if figure and not figure.ridden:
            times = choices.named.count(target)
            style = "friend" if figure.side == side else "target"
            marks.rings.append(Ring(target, style, f"Chosen ×{times}" if times else ""))  # type: ignore[arg-type]
    if threat := choices.threat:
        marks.rings.append(Ring(threat.attacker, "danger"))
        marks.aims.append(Aim(threat.attacker, threat.target, arc=threat.ranged))
    if choices.click_picks_up and not choices.armed:
        near = {c.target for a in choices.open if a.aim == "item" for c in choices.options(a.id)}
        marks.lit += [square for entity, square, _ in view.items if entity in near]
