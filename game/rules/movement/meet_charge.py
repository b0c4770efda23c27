"""Those who kept their attack may spend it on a charger as he arrives."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from game.core.action import Action, Pass
from game.core.commands import Command, Preview, Risk
from game.core.facts import label
from game.core.figure import Figure
from game.core.forecast import Attack
from game.core.knowledge import knows
from game.core.rule import Rule
from game.core.steps import Question
from game.core.world import World
from game.rules.ground.squares import near
from game.rules.melee.reach import best_weapon, reaches, unusable
from game.rules.melee.strike import AttackAction
from game.rules.rolls.attacking import Grant
from game.rules.rolls.to_hit import forecast
from game.rules.round.action_economy import may_strike, spend
from game.rules.round.strike_order import WEAPONLESS, opening_place, rating

ID = "meet-charge"


_FIRST = label(ID, "first", "{name} may strike first")
_BACK = label(ID, "back", "{name} may strike back")
_CANNOT = label(ID, "cannot", "{name} cannot meet the charge.")
_SPENT = label(ID, "spent", "{name} has used this round's attack, and cannot meet the charge.")


class MeetCharge(Rule):
    id = ID
    title = "Meeting a charge"

    def warns(self, world: World, figure: Figure, action: Action, preview: Preview) -> Preview:
        """Says so if a charge's target has no blow to meet it with."""
        if not preview.attack or preview.attack.kind != "charge":
            return preview
        target = world.figures[preview.attack.target]
        target = target.rider or target
        if target.is_horse or _may_meet(target):
            return preview
        note = (_SPENT if may_strike(target) else _CANNOT).of(target.name)
        return replace(preview, notes=(note, *preview.notes))


def _may_meet(figure: Figure) -> bool:
    return may_strike(figure) and not (figure.spent.attack or figure.is_horse)


def _meeters(world: World, charge: Attack) -> list[tuple[Figure, bool]]:
    """Who may meet this charge, in order, and whether each strikes before the charger."""
    charger, target = world.figures[charge.attacker], world.figures[charge.target]
    if not world.uses(ID) or charger.invisible or not charge.at:
        return []
    target = target.rider or target
    meeters = [
        figure
        for figure in near(world.friends(target.side), charge.at, charger.size, world.longest_reach)
        if _may_meet(figure)
        and (figure is target or (figure.wields and figure.wields.receives_charge))
        and reaches(world, figure, charger, target_at=charge.at)
    ]
    natural = charge.weapon.weaponless or charge.weapon in charger.nature.attacks
    own = opening_place(charger, WEAPONLESS if natural else charge.weapon.size_rating)
    meeters.sort(key=lambda figure: opening_place(figure, rating(figure)))
    return [(figure, opening_place(figure, rating(figure)) < own) for figure in meeters]


def meeting(world: World, charge: Attack) -> tuple[list["Meet"], list["Meet"]]:
    """The questions to ask before the charger's blow, and after it."""
    meeters = _meeters(world, charge)
    return (
        [Meet(figure.id, charge.attacker, True) for figure, first in meeters if first],
        [Meet(figure.id, charge.attacker, False) for figure, first in meeters if not first],
    )


def meeting_risks(world: World, charge: Attack) -> list[Risk]:
    found = []
    for figure, first in _meeters(world, charge):
        weapon = best_weapon(world, figure)
        if knows(world.figures[charge.attacker].side, figure) and not unusable(
            world, figure, weapon
        ):
            blow = Attack(
                figure.id, charge.attacker, weapon, ID, target_at=charge.at, target_charging=True
            )
            note = (_FIRST if first else _BACK).of(figure.name)
            found.append(Risk(note, figure.id, figure.at, forecast(world, blow)))
    return found


class Meet(Question, frozen=True):
    charger: int
    first: bool

    kind: ClassVar[str] = ID
    decline: ClassVar[Pass] = Pass("Keep the attack")

    def prompt(self, world: World) -> str:
        when = "before the blow falls" if self.first else "back"
        names = world.figures[self.charger].name, world.figures[self.actor].name
        return f"{names[0]} has charged. {names[1]} may spend this round's attack to strike {when}."

    def answers(self, world: World) -> Sequence[Action]:
        return (AttackAction(Grant(ID, target=self.charger)),)

    def stands(self, world: World) -> bool:
        return _may_meet(world.figures[self.actor]) and super().stands(world)

    def answer(self, world: World, action: Action, command: Command) -> None:
        if isinstance(action, AttackAction):
            spend(world, world.figures[self.actor], attack=ID)
        super().answer(world, action, command)
