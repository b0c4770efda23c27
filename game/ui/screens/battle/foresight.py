"""What the player can see coming: each target's chances, the danger in a square, and morale.

The answers are worked out a slice in each frame, and last as long as the decision does.
"""

import time
from bisect import bisect_right
from collections.abc import Iterator
from functools import partial

from pygame import Rect

from game.core.board import Square
from game.core.commands import Preview
from game.core.figure import Figure
from game.core.states import Status
from game.rules.morale.groups import UNEASY, WAVERING
from game.rules.morale.rally import MAY_RALLY
from game.systems.danger import Danger, Dangers, chance_to_fell
from game.systems.round_choice import RoundChoice, round_choice
from game.systems.view import View
from game.teaching.wording import percent
from game.ui.art import icon
from game.ui.board import Badge, Marks, Ring, TargetTag
from game.ui.board.heat import BANDS
from game.ui.choices import Choices
from game.ui.panels.danger import deed_icon
from game.ui.screens.battle.flow import Flow
from game.ui.slices import work_until
from game.ui.toolkit import Ui, theme

_SLICE = 0.004  # seconds of a frame
_HEAT = (0, 0.25, 0.5, 1)  # the shares of the figure's hit points at which each band begins
_TIP = "The danger map: the likely damage in every square, before next round's move."
_UNEASY, _WAVERING, _RALLY, _MENACE = "#ffd24a", "#ff7a1c", "#3fd070", "#ff2a1c"


def target_tag(preview: Preview, target: Figure) -> TargetTag | None:
    """A command's chance against this figure, and of felling it. None if nothing is rolled."""
    blows = [blow for blow in preview.forecasts if blow.target == target.id]
    effects = [effect for effect in preview.effects if effect.figure == target.id]
    if not (blows or effects):
        return None
    chance = preview.chance * (blows or effects)[0].chance
    fells = preview.chance * chance_to_fell(blows, effects, target.health.hp)
    fells = fells if fells >= 0.005 else 0
    futile = bool(blows) and all(blow.futile for blow in blows)
    return TargetTag(chance, fells, futile) if blows or fells or chance < 1 else None


class Foresight:
    """Call `update` in each drawing pass, and then `mark`."""

    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.mapped = False  # whether the whole map shows its danger
        self.danger: Danger | None = None  # in the square pointed at, or the last one worked out
        self.choice: RoundChoice | None = None
        self._tags: dict[int, TargetTag] = {}
        self._heat: list[int] | None = None  # a mask for each of _HEAT
        self._dangers: Dangers | None = None
        self._morale: dict[int, list[Status]] = {}
        self._subjects: dict[str, object] = {}  # what each job was last begun for
        self._jobs: dict[str, Iterator[None]] = {}

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def button(self, ui: Ui, spot: Rect) -> None:
        label, picture = ("Danger", None) if spot.w > 50 else ("", icon("warning", ui.pixels(18)))
        button = partial(ui.button, name="Danger", key="f2", tip=_TIP, size=13)
        if button(spot, label, icon=picture, selected=self.mapped):
            self.mapped = not self.mapped

    def update(self, ui: Ui, square: Square | None) -> None:
        """`square` is where the player is thinking of putting the figure, if anywhere."""
        flow = self.flow
        choices = None if flow.busy or flow.held or flow.hides_odds else flow.choices
        moving = choices and (choices.decision.kind == "turn" or choices.deploying)
        me = flow.active if moving else None
        if self._changed("dangers", (choices, me, me and me.at)):
            self._dangers = Dangers(flow.view, me) if me else None
            self.danger = self._heat = None
        dangers = self._dangers
        if not (square and dangers and dangers.has_room_at(square)):
            square = self.danger = None
        if self._changed("square", (dangers, square)) and dangers and square:
            self._jobs["square"] = self._look_at(dangers, square)
        if self._changed("tags", choices and (choices, choices.state, choices.at_horses)):
            self._tags = {}
            if choices:
                self._jobs["tags"] = self._tag(choices)
        if self._changed("choice", choices):
            self.choice = None
            if choices and not flow.coach:  # a lesson says for itself what the choice is
                self._jobs["choice"] = self._weigh(choices)
        if self._changed("heat", (dangers, self.mapped)) and dangers and me and self.mapped:
            self._jobs["heat"] = self._survey(dangers, me)
        # Not at every event of an animation, whose frames have no time to spare.
        standing = [figure.conditions for figure in flow.view.figures]
        if self._changed("morale", (choices, flow.view.phase, standing)):
            self._morale = _morale(flow.view)
        self._work(ui)

    def _changed(self, job: str, subject: object) -> bool:
        """Whether the job is to be about something new. If so, the old work is dropped."""
        if job in self._subjects and self._subjects[job] == subject:
            return False
        self._subjects[job] = subject
        self._jobs.pop(job, None)
        return True

    def _work(self, ui: Ui) -> None:
        deadline = time.perf_counter() + _SLICE
        for job in sorted(self._jobs, key=("square", "tags", "choice", "heat").index):
            ui.keep_awake()
            if not work_until(deadline, self._jobs[job]):
                return
            del self._jobs[job]

    def _look_at(self, dangers: Dangers, square: Square) -> Iterator[None]:
        self.danger = yield from dangers.at(square)

    def _weigh(self, choices: Choices) -> Iterator[None]:
        self.choice = yield from round_choice(choices.decision, choices.view)

    def _tag(self, choices: Choices) -> Iterator[None]:
        for entity in dict.fromkeys(choices.targets()):
            target = choices.view.figure(entity)
            if not target or (target.ridden and not choices.at_horses):
                continue
            yield
            command = choices.at_named(entity) if choices.armed else choices.obvious[entity]
            if choices.decision.refusal(command):  # it has been named already
                continue
            if tag := target_tag(choices.preview(command), target):
                self._tags[(target.rider or target).id] = tag

    def _survey(self, dangers: Dangers, me: Figure) -> Iterator[None]:
        harm = yield from dangers.everywhere()
        grid, heat = self.flow.view.board.grid, [0] * len(_HEAT)
        steps = [share * me.health.hp for share in _HEAT]
        for square, amount in harm.items():
            heat[bisect_right(steps, amount) - 1] |= grid.bit(square)
        self._heat = heat

    def mark(self, marks: Marks, pointed_at: int) -> None:
        """Adds to the board's marks. `pointed_at` is the figure under the mouse, if any."""
        marks.tags = self._tags | marks.tags
        if not self.flow.hides_odds:
            marks.morale |= {figure: _badge(found[0]) for figure, found in self._morale.items()}
            for status in self._morale.get(pointed_at, ()):
                tag = f"Rally {percent(status.chance or 0)}"
                marks.rings += (Ring(caller, "friend", tag) for caller in status.figures)
        for attack in self.danger.attacks if self.danger else ():
            # A foe's orders are never shown, so their place is free.
            marks.orders.setdefault(attack.foe, Badge(deed_icon(attack), _MENACE))
        if self.mapped and self._dangers and (me := self.flow.active):
            marks.heat = self._heat or ()
            marks.legend = marks.legend or _legend(self._heat, me)


def _legend(heat: list[int] | None, me: Figure) -> list[tuple[str, theme.Colour]]:
    if heat is None:
        return [("Working out the danger…", theme.TEXT)]
    if not any(heat):
        return [("No known foe can attack anywhere before next round's move", theme.GOOD)]
    steps = [f"{round(share * me.health.hp, 1):g}" for share in _HEAT[1:]]
    words = [f"under {steps[0]}", *(f"{step}+" for step in steps[:-1]), f"all {steps[-1]} hp"]
    return [("Likely damage", theme.TEXT), *zip(words, (c for c, _ in BANDS), strict=True)]


def _morale(view: View) -> dict[int, list[Status]]:
    """Each figure's statuses that foretell a morale check or a rally."""
    found: dict[int, list[Status]] = {}
    by_kind: dict[object, list[Status]] = {}
    for figure in view.figures if view.uses("morale") else ():
        if figure.able and (group := view.morale(figure)):
            # Asking for all of forty would be too slow for one frame.
            kind = group.members, figure.conditions
            if kind not in by_kind:
                by_kind[kind] = [each for each in view.states(figure) if each.chance is not None]
            if by_kind[kind]:
                found[figure.id] = by_kind[kind]
    return found


def _badge(status: Status) -> Badge:
    chance = percent(status.chance or 0)
    if status.state is WAVERING:
        return Badge(colour=_WAVERING, text=chance, word=f"Flee {chance}")
    return {UNEASY: Badge(colour=_UNEASY, text="!"), MAY_RALLY: Badge("rally", _RALLY)}[
        status.state
    ]
