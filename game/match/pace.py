"""Which of a person's decisions are answered unasked, so that only a real choice stops play."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from msgspec import Struct

from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.figure import Figure, covering
from game.core.scenario import PHASES
from game.rules.ending.objectives import in_area
from game.systems.view import View

# The habit that answers each kind of reaction.
HABIT_OF = {
    "parry": "parry",
    "meet-charge": "meet_charge",
    "shield-sacrifice": "shield_sacrifice",
    "extra-attack": "extra_attack",
}

# What nobody means to give up by standing fast.
_CHORES = {"second_shot": "has a second shot", "reload": "can reload", "stand": "is lying prone"}


class Habits(Struct, frozen=True):
    """Each standing answer is auto, always, ask or never."""

    stop_phases: tuple[str, ...] = ()
    parry: str = "auto"
    meet_charge: str = "auto"
    shield_sacrifice: str = "auto"
    extra_attack: str = "auto"


def standing_answer(decision: Decision, view: View, habits: Habits) -> Command | None:
    """What the player would say anyway. None if the player must be asked."""
    if decision.kind == "begin":
        return PASS
    if decision.kind == "turn":
        return _turn(decision, view, habits)
    if decision.kind not in HABIT_OF:
        return None
    answer = getattr(habits, HABIT_OF[decision.kind])
    if answer in ("ask", "never"):
        return PASS if answer == "never" else None
    options = _answers(decision)
    if not options:
        return None
    if answer == "always":
        return options[0]
    if decision.kind == "parry":
        return None if _could_fell(decision, view) and not _will_strike(decision, view) else PASS
    if decision.kind == "shield-sacrifice":
        return None if _could_fell(decision, view) else PASS
    if decision.kind == "meet-charge" and _must_get_away(decision.figure, view):
        return None  # the blow would use the attack that a withdrawal or a run needs
    if options[0].item:  # something would have to be dropped or spent
        return None
    # A monster's later natural attacks come with the foe of its first at their head.
    carries_on = decision.rule == "action-economy"
    return options[0] if carries_on or len(_opponents(options, view)) == 1 else None


def _turn(decision: Decision, view: View, habits: Habits) -> Command | None:
    # Side initiative has one phase for everything, so any stop is a stop there.
    stops = view.phase in habits.stop_phases or (view.phase == "action" and habits.stop_phases)
    if stops and any(not (a.incidental or a.free) for a in decision.open_actions):
        return None
    if not decision.worthwhile or _locked_in(decision, view):
        return PASS
    figure = decision.figure
    if not figure.is_horse or habits.extra_attack == "ask":
        return None
    # A horse that kicks cannot move, so it kicks only when its rider has chosen to stay and fight.
    rider = figure.rider
    if habits.extra_attack == "auto" and rider and rider.ready and not rider.spent.attack:
        return None if rider in _yet_to_act(view) else PASS
    return PASS if habits.extra_attack == "never" else next(iter(_answers(decision)), PASS)


def _locked_in(decision: Decision, view: View) -> bool:
    """It has struck, could only walk off under a free attack, and has no reason to."""
    figure = decision.figure
    if not (figure.spent.attack and view.pinned(figure) and view.ask.is_armed(figure)):
        return False
    wants_room = figure.mount or view.ask.spells(figure)
    if wants_room or 2 * figure.health.hp <= figure.health.most:
        return False
    own = {friend.name for friend in view.figures if friend.side == figure.side}
    for objective, *_ in view.objectives():
        elsewhere = objective.kind == "hold" and not in_area(figure, objective)
        guards = objective.who in own  # whether its side must protect him, or the foe fell him
        if elsewhere or guards or objective.kind == "escape":
            return False
    worth = filter(decision.is_worthwhile, decision.open_actions)
    return all(action.id == "move" for action in worth)


def _answers(decision: Decision) -> list[Command]:
    """The likeliest first, and plain damage before any other intent."""
    actions = [a for a in decision.open_actions if not (a.free or a.id in ("pass", "switch"))]
    options = [command for action in actions for command in decision.options(action.id)]
    return sorted(options, key=lambda command: bool(command.intent))


def _opponents(options: list[Command], view: View) -> set[int]:
    """Rider and horse are one."""
    targets = (view.figure(command.target) for command in options)
    return {(target.rider or target).id for target in targets if target}


def _could_fell(decision: Decision, view: View) -> bool:
    threat = decision.threat
    if not threat:
        return False
    return bool(threat.disabling) or threat.most_damage >= decision.figure.health.hp


def _must_get_away(figure: Figure, view: View) -> bool:
    """Whether it has yet to move, and the battle turns on its escape or its life."""
    return figure in _yet_to_act(view) and any(
        objective.side == figure.side
        and objective.kind in ("escape", "protect")
        and objective.who in ("", figure.name)
        for objective, *_ in view.objectives()
    )


def _yet_to_act(view: View) -> list[Figure]:
    return view.order(None)


def _will_strike(decision: Decision, view: View) -> bool:
    """Whether parrying would cost the figure a blow that it could still strike this round."""
    figure, threat, phase = decision.figure, decision.threat, view.phase
    if phase == "movement":
        if threat and threat.kind == "charge":
            return view.uses("meet-charge")
        return figure in _yet_to_act(view) and not view.rehearse(figure, phase).bar("charge")
    if phase == "melee" and figure not in _yet_to_act(view):
        return False
    if phase in PHASES[: PHASES.index("melee")]:
        return True
    return not view.rehearse(figure, "melee").bar("attack")


class BrokenOff(Exception):
    """An order has met something new. Its text says what."""


class ChargeNear(BrokenOff):
    """The news is only that one side could charge the other."""


class Order(ABC):
    """Answers one side's turns, from the decision at which it is given until there is news."""

    def __init__(self, view: View) -> None:
        self.side = view.side or ""
        self._hp = {f.id: f.health.hp for f in view.figures if f.side == view.side}
        self._foes = {f.id: f.at for f in view.figures if f.side != view.side}
        self._begun = False

    def lapsed(self, view: View) -> bool:
        return False

    def answer(self, decision: Decision, view: View) -> Command:
        """Raises BrokenOff."""
        for figure in view.figures:
            if figure.side != self.side and figure.id not in self._foes:
                raise BrokenOff(f"{figure.name} has come to light.")
            if figure.health.hp < self._hp.get(figure.id, 0):
                raise BrokenOff(f"{figure.name} has been wounded.")
        command = self._choose(decision, view)
        self._begun = True
        return command

    @abstractmethod
    def _choose(self, decision: Decision, view: View) -> Command:
        """The order's own answer to this turn."""

    def _mind_openings(
        self, decision: Decision, view: View, minds: Callable[[Figure], bool], but: str = ""
    ) -> None:
        """Breaks off if the figure could now do something to a foe that the order `minds`."""
        if not self._begun:
            return
        for action in decision.open_actions:
            if action.id == but:
                continue
            if action.aim != "figure" or not decision.is_worthwhile(action):
                continue
            for command in decision.options(action.id):
                foe = view.figure(command.target)
                if foe and foe.side != self.side and minds(foe):
                    name = decision.figure.name
                    news = ChargeNear if action.id == "charge" else BrokenOff
                    raise news(f"{name} has {foe.name} in range ({action.title.lower()}).")


class PassPhase(Order):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._when = (view.round, view.phase)
        own = (figure for figure in view.figures if figure.side == view.side)
        self._contacts = {figure.id: {foe.id for foe in view.contacts(figure)} for figure in own}

    def lapsed(self, view: View) -> bool:
        return (view.round, view.phase) != self._when

    def _choose(self, decision: Decision, view: View) -> Command:
        figure = decision.figure
        for foe in view.contacts(figure):
            if foe.id not in self._contacts.get(figure.id, ()):
                raise BrokenOff(f"{foe.name} has closed with {figure.name}.")
        for action, news in _CHORES.items() if self._begun else ():
            if not decision.bar(action):
                raise BrokenOff(f"{figure.name} {news}.")
        self._mind_openings(decision, view, lambda foe: foe.at != self._foes[foe.id])
        return PASS


class Advance(Order):
    """Everyone walks towards the nearest foe, round after round, keeping the attack.

    The fleeing are let go while any other foe is known. One who has shot or cast this round is
    near enough. With `bold`, no charge by either side halts it in the phase in which it is given.
    """

    def __init__(self, view: View, *, bold: bool = False) -> None:
        super().__init__(view)
        self._bold_in = (view.round, view.phase) if bold else None
        self._braved: set[int] = set()  # the foes whose charge the player has seen coming
        self._last_step = view.round

    def _choose(self, decision: Decision, view: View) -> Command:
        figure, grid = decision.figure, view.board.grid
        foes = [f for f in view.figures if f.side != self.side and f.able and not f.is_horse]
        fighting = [foe for foe in foes if not foe.fleeing]
        foes = fighting or foes
        bold = (view.round, view.phase) == self._bold_in
        self._mind_openings(
            decision, view, lambda f: not (fighting and (f.rider or f).fleeing), "charge" * bold
        )
        if self._begun and any(action.id == "turn_undead" for action in decision.open_actions):
            raise BrokenOff(f"{figure.name} can turn undead.")
        if not foes or view.round > self._last_step + 1:
            raise BrokenOff("There is no foe to advance on.")
        ends = decision.destinations("move")
        if not ends or view.contacts(figure) or figure.spent.attack in ("shoot", "cast"):
            return PASS
        flood = grid.flood(covering(foes), goal=ends | figure.mask)
        nearer = flood.rings[-1] & ends
        if not nearer or flood.rings[-1] & figure.mask:
            return PASS
        x, y = figure.at
        square = min(grid.squares(nearer), key=lambda s: (s[0] - x) ** 2 + (s[1] - y) ** 2)
        command = Command("move", square=square)
        if self._begun and (risks := decision.preview(command).risks):
            raise BrokenOff(f"{figure.name}'s way is not safe: {risks[0].text}.")
        for foe in () if bold else foes:
            # Only those near enough are asked: a threat range is costly to work out.
            feet = 5 * max(abs(foe.at[0] - square[0]), abs(foe.at[1] - square[1]))
            if foe.id in self._braved or feet > 2 * sum(p.value for p in view.move(foe)) + 15:
                continue
            if view.threat(foe).charge & grid.bit(square):
                if self._begun:
                    raise ChargeNear(f"{figure.name} would come within {foe.name}'s charge.")
                self._braved.add(foe.id)
        self._last_step = view.round
        return command
