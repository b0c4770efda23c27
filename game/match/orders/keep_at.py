"""The order to go on striking, or shooting at, one foe."""

from collections.abc import Iterator
from itertools import islice
from typing import ClassVar, Literal

from msgspec.structs import replace

from game.core.board import Square, distance
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.figure import Figure
from game.core.forecast import Attack
from game.match.orders.order import (
    CLOSED,
    COULD_CHARGE,
    FALLEN,
    OPENING,
    BrokenOff,
    Order,
    Reply,
    news,
)
from game.match.pace import Habits, flagged
from game.systems.threats import charge_range
from game.systems.view import View

Manner = Literal["attack", "shoot"]
MANNER_OF: dict[str, Manner] = {
    "attack": "attack", "charge": "attack", "shoot": "shoot", "second_shot": "shoot",
}  # fmt: skip
_BLOWS = {"attack": ("attack",), "shoot": ("shoot", "second_shot")}
_PHASES = ("melee", "missile", "surprise", "magic", "movement")  # the likeliest for a blow first
_BETTER = 0.2  # by how much another foe's chance, to be hit or to be felled, is worth a stop

_GONE = news("gone", "{name} is gone from view.")
_OUT = news("out", "{name} is fighting no longer.")
_FLOORED = news("floored", "{name} is on the ground.")
_MAY_STAND = news("may-stand", "{name} can stand up now.")
_REARMED = news("rearmed", "{name} no longer holds the same weapon.")
_EMPTY = news("empty", "{name} has nothing left to shoot.")
_IN_DANGER = news("in-danger", "{name} is wounded, and in danger.")
_NEW_FOE = news("new-foe", "{other} has come within reach of {name}.")
_CHARGER = news("charger", "{other} could now charge {name}.")
NO_BLOW = news("no-blow", "{name} can no longer get at {other}.")
_RISK = news("risk", "{name} would take a new risk: {detail}.")
_BETTER_CHANCE = news("better", "{name} has a better chance at {other}.")


class KeepAt(Order, frozen=True, kw_only=True):
    """One figure's. Each field after `manner` is what the player knew when giving it."""

    target: int  # 0 for one who is only to finish reloading
    manner: Manner
    weapon: str
    hp: int
    resisting: bool  # the target was still fighting
    in_reach: frozenset[int]  # foes that it could strike, or be struck by
    threatened: bool  # by a charge
    prone: bool = False
    risked: frozenset[int] = (
        frozenset()
    )  # friends that it might hit, and foes who might strike first
    better: frozenset[int] = frozenset()  # foes at which it had a better chance
    openings: frozenset[tuple[str, str, int]] = frozenset()  # its other choices

    implied: ClassVar[bool] = True

    @property
    def icon(self) -> str:  # type: ignore[override]
        return self.manner if self.target else "reload"

    @classmethod
    def begin(
        cls,
        figure: Figure,
        foe: Figure | None,
        view: View,
        manner: Manner,
        at: Square | None = None,
    ) -> "KeepAt":
        """`at` is where the figure is about to be, if it is on its way there."""
        at = at or figure.at
        order = cls(
            figures=(figure.id,),
            target=foe.id if foe else 0,
            manner=manner,
            weapon=_weapon(figure),
            hp=figure.health.hp,
            resisting=bool(foe and _resists(foe)),
            in_reach=frozenset(each.id for each in reaching(figure, view, at)),
            threatened=bool(_chargers(figure, view, at)),
            prone=bool(figure.prone),
        )
        for turn in view.rehearsals(figure, _PHASES):
            order = replace(order, openings=order.openings | set(order._openings(turn, view)))
            if at == figure.at and (blow := order._blow(turn)):
                better = {each.id for each in _better(turn, view, blow)}
                risked = {risk.figure for risk in turn.outcome(blow).risks}
                order = replace(order, better=order.better | better, risked=order.risked | risked)
        return order

    @classmethod
    def following(cls, decision: Decision, command: Command, view: View) -> "KeepAt | None":
        """The order that a plain blow or shot implies, made before the command is carried out.

        A horse's kick, before its rider has struck, sets the rider on that foe too.
        """
        foe, manner = view.figure(command.target), MANNER_OF.get(command.action)
        if not (foe and manner) or command.intent:
            return None
        if rider := decision.figure.rider:
            joins = not rider.spent.attack and view.ask.is_armed(rider)
            return cls.begin(rider, foe, view, manner) if joins else None
        route = decision.outcome(command).route
        order = cls.begin(decision.figure, foe, view, manner, route[-1] if route else None)
        return replace(order, weapon=command.item or order.weapon)

    def words(self, figure: Figure, view: View) -> str:
        if self._reloading(figure) and not self._wants(view.figure(self.target)):
            return "reloads"
        verb = "keeps shooting at" if self.manner == "shoot" else "keeps at"
        return f"{verb} {view.name(self.target)}"

    def target_of(self, figure: int) -> int:
        return self.target

    def covers(self, decision: Decision, habits: Habits) -> bool:
        """Its extra attacks and its horse's kicks too, but not a phase that is set to stop."""
        figure = decision.figure
        if (figure.rider or figure).id not in self.figures:
            return False
        if decision.kind == "turn" and not figure.ridden:
            return not flagged(decision.world.phase, habits)
        return decision.kind in ("turn", "extra-attack") and habits.extra_attack == "auto"

    def revised(self, view: View) -> "KeepAt":
        """When its foe is out of the fight, and it can get at just one other, it turns to him."""
        figure, foe = view.figure(self.figures[0]), view.figure(self.target)
        if not (figure and foe and _resists(figure)) or self._wants(foe) or self._reloading(figure):
            return self
        if self.manner == "attack":
            others = [
                each for each in _fighting_foes(figure, view) if view.ask.reaches(figure, each)
            ]
        else:
            turns = view.rehearsals(figure, ("missile", "surprise"))
            aimed_at = {shot.target for turn in turns for shot in turn.options("shoot")}
            others = [each for each in _fighting_foes(figure, view) if each.id in aimed_at]
        weapon = figure.wields or view.ask.best_weapon(figure)
        if len(others) != 1 or not view.ask.bite(weapon, others[0]):
            return self
        in_reach = self.in_reach | {others[0].id} if self.manner == "attack" else self.in_reach
        return replace(self, target=others[0].id, resisting=True, in_reach=in_reach)

    def _wants(self, foe: Figure | None) -> bool:
        """Whether the foe is still what it was set on."""
        return bool(foe and foe.present and (_resists(foe) or not self.resisting))

    def _reloading(self, figure: Figure) -> bool:
        return self.manner == "shoot" and bool(figure.weapon and figure.weapon.item.unloaded)

    def holds(self, view: View) -> bool:
        figure, foe = view.figure(self.figures[0]), view.figure(self.target)
        if not figure or not _resists(figure):
            return False
        if self._reloading(figure):  # the next target is chosen when there is a shot to aim
            return True
        if not self.target:
            return False
        if foe and foe.fallen:
            raise BrokenOff(FALLEN.about(foe.name))
        if not (foe and foe.present):
            raise BrokenOff(_GONE.about(view.name(self.target)))
        if self.resisting and not _resists(foe):
            raise BrokenOff(_OUT.about(foe.name))
        return True

    def outlives(self, decision: Decision, command: Command) -> bool:
        return command.action in ("reload", "stand") or (
            command == PASS and not self._blow(decision)
        )

    def answer(self, decision: Decision, view: View) -> Reply:
        figure, blow = decision.figure, self._blow(decision)
        if decision.kind == "turn" and figure.rider and not figure.rider.spent.attack:
            self._mind_foes(figure.rider, view)  # after a kick it would be too late to ride off
        if decision.kind != "turn" or figure.ridden:
            return Reply(blow)
        if not (blow or decision.worthwhile):
            return Reply(PASS)
        if self.prone and not figure.prone:  # another fall will be news
            risen = replace(self, prone=False)
            reply = risen.answer(decision, view)
            return reply._replace(order=reply.order or risen)
        self._mind_itself(figure, view)
        if figure.prone and any(decision.options("stand")):
            return Reply(None, self, _MAY_STAND.about(figure.name))
        if not (blow or self._can_wait(decision, view)):
            if self.manner == "shoot" and (foes := view.contacts(figure)):
                raise BrokenOff(CLOSED.about(figure.name, foes[0].name))
            raise BrokenOff(NO_BLOW.about(figure.name, view.name(self.target)))
        # One who could leave only under a free attack has nothing to decide until its next blow,
        # unless the battle turns on its life.
        if blow or is_vital(figure.id, view) or not (figure.spent.attack and view.pinned(figure)):
            self._mind_foes(figure, view)
        if blow:
            self._mind_the_blow(decision, view, blow)
        openings = self._openings(decision, view)
        if new := [title for key, title in openings.items() if key not in self.openings]:
            seen = replace(self, openings=self.openings | set(openings))
            return Reply(None, seen, OPENING.about(figure.name, new[0].lower()))
        return Reply(blow or next(decision.options("reload"), PASS))

    def _blow(self, decision: Decision) -> Command | None:
        commands = (Command(action, self.target) for action in _BLOWS[self.manner])
        return next((command for command in commands if not decision.refusal(command)), None)

    def _can_wait(self, decision: Decision, view: View) -> bool:
        """Whether, with no blow now, it would have one at its next chance as things stand."""
        figure = decision.figure
        if self._reloading(figure):
            return True
        if self.manner == "attack" and any(f.id == self.target for f in view.contacts(figure)):
            return True
        return any(map(self._blow, view.rehearsals(figure, _PHASES[:3])))

    def _mind_itself(self, figure: Figure, view: View) -> None:
        if figure.prone and not self.prone:
            raise BrokenOff(_FLOORED.about(figure.name))
        if _weapon(figure) != self.weapon:
            raise BrokenOff(_REARMED.about(figure.name))
        if self.manner == "shoot" and figure.wields and not view.ask.can_use(figure, figure.wields):
            raise BrokenOff(_EMPTY.about(figure.name))

    def _mind_foes(self, figure: Figure, view: View) -> None:
        near = reaching(figure, view, figure.at)
        if _danger(figure, figure.health.hp, near, view) > _danger(figure, self.hp, near, view):
            raise BrokenOff(_IN_DANGER.about(figure.name))
        locked = self.manner == "attack" and view.contacts(figure)
        for foe in near:
            # To one who is at close quarters already, only a new target is a new choice.
            if foe.id not in self.in_reach and (not locked or view.ask.reaches(figure, foe)):
                raise BrokenOff(_NEW_FOE.about(figure.name, foe.name))
        # Its attack might be better kept to meet the charge, or its move used to get away.
        for foe in () if self.threatened else _chargers(figure, view, figure.at):
            if charge_range(view.rehearse(foe, "movement", rested=True)) & figure.mask:
                raise BrokenOff(_CHARGER.about(figure.name, foe.name))

    def _mind_the_blow(self, decision: Decision, view: View, blow: Command) -> None:
        figure = decision.figure
        # Whoever shoots into a press of friends knows that more may join it.
        press = sum(_is_friend(each, view) for each in self.risked) > 1
        for risk in decision.outcome(blow).risks:
            alike = press and _is_friend(risk.figure, view) and not is_vital(risk.figure, view)
            if not (alike or risk.figure in self.risked):
                raise BrokenOff(_RISK.about(figure.name, detail=risk.note))
        for foe in _better(decision, view, blow):
            if foe.id not in self.better:
                raise BrokenOff(_BETTER_CHANCE.about(figure.name, foe.name))
        passed_over = any(action == "charge" for action, *_ in self.openings)
        if self.manner == "attack" and not (passed_over or view.contacts(figure)):
            for charge in view.rehearse(figure, "movement").options("charge"):
                raise BrokenOff(COULD_CHARGE.about(figure.name, view.name(charge.target)))

    def _openings(self, decision: Decision, view: View) -> dict[tuple[str, str, int], str]:
        """The title of each choice worth a stop, besides moving and its own blows."""
        found = {}
        own = (
            "attack",
            "reload",
            "pass",
            *_BLOWS[self.manner],
            "charge" if self.manner == "shoot" else "",
        )
        for action in decision.actions:
            walks = action.uses_move and action.aim == "square"
            if action.id in own or walks or decision.bar(action.id):
                continue
            if decision.is_worthwhile(action):
                # Every charge is costly to work out, and one is as much news as several.
                for command in islice(
                    decision.options(action.id), 1 if action.id == "charge" else None
                ):
                    friend = command.target if _is_friend(command.target, view) else 0
                    found[action.id, command.item, friend] = action.title
        return found


def _weapon(figure: Figure) -> str:
    return figure.wields.id if figure.wields else ""


def _resists(figure: Figure) -> bool:
    return figure.able and not figure.fleeing


def _is_friend(entity: int, view: View) -> bool:
    figure = view.figure(entity)
    return bool(figure and figure.side == view.side)


def is_vital(entity: int, view: View) -> bool:
    """Whether an objective names it."""
    return any(objective.who == view.name(entity) for objective, *_ in view.objectives())


def _fighting_foes(figure: Figure, view: View) -> list[Figure]:
    return [foe for foe in view.ask.foes(figure.side) if _resists(foe) and not foe.is_horse]


def reaching(figure: Figure, view: View, at: Square) -> list[Figure]:
    """The fighting foes that it could strike from there, or be struck by."""
    return [
        foe
        for foe in _fighting_foes(figure, view)
        if view.ask.reaches(figure, foe, at=at) or view.ask.reaches(foe, figure, target_at=at)
    ]


def _chargers(figure: Figure, view: View, at: Square) -> list[Figure]:
    """The free foes at a charge's distance, unless it is at close quarters already."""
    apart = {f: distance(at, f.at, figure.size, f.size) for f in _fighting_foes(figure, view)}
    if 1 in apart.values():
        return []
    return [
        foe
        for foe, squares in apart.items()
        if (band := view.ask.charge_band(foe, 1)) and band[0] <= squares <= band[1]
        if view.ask.is_armed(foe) and not view.contacts(foe)
    ]


def _danger(figure: Figure, hp: int, near: list[Figure], view: View) -> int:
    """One for being half spent, and one for a foe in reach whose hit would likely fell it."""
    blows = (view.ask.sketch(Attack(f.id, figure.id, view.ask.best_weapon(f))) for f in near)
    return (2 * hp <= figure.health.most) + any(blow.fells(hp) >= 0.5 for blow in blows)


def _better(decision: Decision, view: View, blow: Command) -> Iterator[Figure]:
    """The foes, still fighting, whom a like blow is far likelier to hit or to fell."""

    def chances(command: Command, foe: Figure) -> tuple[float, float]:
        first = decision.outcome(command).forecasts[0]
        return first.chance, first.chance * first.fells(foe.health.hp)

    target = view.figure(blow.target)
    assert target
    hit, fell = chances(blow, target)
    for command in decision.options(blow.action):
        foe = view.figure(command.target)
        if foe and command == replace(blow, target=foe.id) and not (foe.is_horse or foe.fleeing):
            other_hit, other_fell = chances(command, foe)
            if round(max(other_hit - hit, other_fell - fell), 6) >= _BETTER:
                yield foe
