"""Giving up the round's attacks to be harder to hit."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from game.core.action import Action, Pass
from game.core.blow import Blow
from game.core.commands import Command, Preview, Refusal
from game.core.components import Parrying
from game.core.events import Became
from game.core.figure import Figure
from game.core.forecast import Attack, Forecast, Note
from game.core.rule import Rule
from game.core.scenario import PHASES
from game.core.steps import Question, Step
from game.core.world import World
from game.rules.defence.fighter_parry import ID as FIGHTERS
from game.rules.defence.fighter_parry import parries_as_fighter
from game.rules.gear.kit import uses_shield
from game.rules.rolls.damage import damage_bonus
from game.rules.rolls.to_hit import forecast
from game.rules.round.action_economy import ATTACK_SPENT, spend, unready
from game.rules.round.side_initiative import TURN_BEGUN

ID = "parry"
COMMON = 2
_EMPTY_HANDED = Refusal(ID, "Parrying takes a weapon or a shield in hand.")


def strength(world: World, figure: Figure) -> int:
    skilled = damage_bonus(world, figure) if parries_as_fighter(world, figure) else 0
    return max(COMMON, skilled) + uses_shield(world, figure)


def blows_covered(figure: Figure) -> int:
    return max(figure.nature.level, 1)


def _has_guard(world: World, figure: Figure) -> bool:
    return bool(figure.wields and not figure.wields.weaponless) or uses_shield(world, figure)


def _useless(world: World, figure: Figure, attack: Attack) -> str:
    """Why a parry cannot affect this attack, if it cannot."""
    if not figure.ready or not _has_guard(world, figure):
        return "The target is in no state to parry"
    shield = uses_shield(world, figure)
    if attack.ranged and not (shield and parries_as_fighter(world, figure)):
        return "Only a fighter with a shield parries missiles"
    light = figure.wields and figure.wields.weight == "light"
    if light and not shield and attack.weapon.weight == "heavy":
        return "The target's weapon is too light to turn a heavy one"
    return ""


def begin_parrying(world: World, figure: Figure) -> None:
    spend(figure, attack=ID)
    lasting = world.by_sides and TURN_BEGUN in figure.spent.marks
    figure.put(Parrying(blows_covered(figure), world.round, lasting))


class Guard(Action):
    id = rule = ID
    title = "Parry"
    summary = "Give up this round's attacks to make blows harder to land."
    phases = PHASES
    uses_attack = incidental = True

    def __init__(self, against: Attack | None = None) -> None:
        self.against = against

    def suits(self, world: World, figure: Figure) -> bool:
        return not figure.nature.attacks or _has_guard(world, figure)

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        if figure.spent.attack:
            return ATTACK_SPENT
        if figure.spent.extras:
            return Refusal(ID, "There is no parrying after an extra attack.")
        return unready(figure) if _has_guard(world, figure) else _EMPTY_HANDED

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        blows = blows_covered(figure)
        text = (
            f"−{strength(world, figure)} on the next {'blow' if blows == 1 else f'{blows} blows'} "
            "this round, but no attack of any kind."
        )
        parried = (forecast(world, replace(self.against, parried=True)),) if self.against else ()
        return Preview(self.title, forecasts=parried, notes=(Note(ID, text),))

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        begin_parrying(world, figure)
        world.emit(Became("parrying", rule=ID, actor=figure.id))


class MayParry(Question, frozen=True):
    attack: Attack

    kind: ClassVar[str] = ID
    decline: ClassVar[Pass] = Pass("Take the blow")

    def prompt(self, world: World) -> str:
        attacker, target = world.figures[self.attack.attacker], world.figures[self.actor]
        return f"{attacker.name} attacks. Should {target.name} give up attacking to parry?"

    def answers(self, world: World) -> Sequence[Action]:
        return (Guard(self.attack),)

    def threat(self, world: World) -> Forecast:
        return forecast(world, self.attack)


class DropGuard(Step, frozen=True):
    actor: int

    def run(self, world: World) -> None:
        world.figures[self.actor].remove(Parrying)


class Parry(Rule):
    id = ID
    title = "Parry"
    situational = True
    actions = (Guard(),)

    def modify(self, blow: Blow) -> None:
        world, target = blow.world, blow.target
        if not (target.parrying or blow.attack.parried):
            return
        if useless := _useless(world, target, blow.attack):
            blow.nearly(ID, useless)
        elif blow.attack.parried or (target.parrying and target.parrying.left):
            shield, points = uses_shield(world, target), strength(world, target)
            by = FIGHTERS if blow.attack.ranged or points > COMMON + shield else ""
            label = "Target parries with a shield" if shield else "Target parries"
            blow.to_hit(ID, -points, label, by)
        else:
            blow.nearly(ID, "The parry has covered all the blows that it can")

    def announced(self, world: World, attack: Attack) -> None:
        target = world.figures[attack.target]
        if target.spent.attack or (target.parrying and target.parrying.left):
            return
        if not (world.figures[attack.attacker].undetected or _useless(world, target, attack)):
            world.push(MayParry(target.id, attack))

    def rolled(self, world: World, attack: Attack, forecast: Forecast, roll: int) -> None:
        target = world.figures[attack.target]
        if target.parrying and any(modifier.rule == ID for modifier in forecast.modifiers):
            target.put(replace(target.parrying, left=target.parrying.left - 1))

    def compels(self, world: World, figure: Figure, phase: str) -> Step | None:
        stale = figure.parrying and figure.parrying.round < world.round
        return DropGuard(figure.id) if stale else None

    def round_ends(self, world: World) -> None:
        for figure in world.figures.values():
            parrying = figure.parrying
            if parrying and not (parrying.lasting and parrying.round == world.round):
                figure.remove(Parrying)
