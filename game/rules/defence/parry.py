"""Giving up the round's attacks to be harder to hit."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from game.core.action import Action, Pass
from game.core.blow import Blow
from game.core.commands import Command, Preview, Refusal
from game.core.components import Condition
from game.core.content import WeaponKind
from game.core.facts import Fact, Note, label
from game.core.figure import Figure
from game.core.forecast import Attack, Forecast
from game.core.knowledge import knows
from game.core.rule import Rule
from game.core.scenario import PHASES
from game.core.states import State, Status
from game.core.steps import Question
from game.core.world import Step, World
from game.rules.defence.fighter_parry import ID as FIGHTERS
from game.rules.defence.fighter_parry import parries_as_fighter
from game.rules.gear.change_weapon import dropping, fast_draw, fast_draws
from game.rules.gear.kit import uses_shield
from game.rules.rolls.damage import damage_bonus
from game.rules.rolls.to_hit import forecast
from game.rules.round.action_economy import ATTACK_SPENT, spend, unready
from game.rules.round.side_initiative import TURN_BEGUN

ID = "parry"
COMMON = 2
_EMPTY_HANDED = Refusal(ID, "Parrying takes a weapon or a shield in hand.")


_UNFIT = label(ID, "unfit", "The target is in no state to parry")
_MISSILE = label(ID, "missile", "Only a fighter with a shield parries missiles")
_TOO_LIGHT = label(ID, "too-light", "The target's weapon is too light to turn a heavy one")
_USED_UP = label(ID, "used-up", "The parry has covered all the blows that it can")
_PARRIES = label(ID, "parries", "Target parries")
_WITH_SHIELD = label(ID, "with-shield", "Target parries with a shield")


class Parrying(Condition, frozen=True):
    left: int = 1  # blows that it will cover
    round: int = 0
    lasting: bool = False  # under side initiative, into the next round
    state = State(
        "parrying", ID, log=("parries", "parry"), aside="No attacks this round.", caption="Parries",
        icon="parry", tone="boon", pose="parrying", rank=1, prevents=("attacking",),
        refusal=(ID, "is parrying, and makes no attack of any kind"),
    )  # fmt: skip

    def expired(self, round_ending: int) -> bool:
        return not (self.lasting and self.round == round_ending)


class Covers(Fact, frozen=True):
    points: int
    blows: int

    @property
    def text(self) -> str:
        blows = "blow" if self.blows == 1 else f"{self.blows} blows"
        return f"−{self.points} on the next {blows} this round, but no attack of any kind."


def strength(world: World, figure: Figure) -> int:
    skilled = damage_bonus(world, figure) if parries_as_fighter(world, figure) else 0
    return max(COMMON, skilled) + uses_shield(world, figure)


def blows_covered(figure: Figure) -> int:
    return max(figure.nature.level, 1)


def _has_guard(world: World, figure: Figure) -> bool:
    return bool(figure.wields and not figure.wields.weaponless) or uses_shield(world, figure)


def _useless(
    world: World, figure: Figure, attack: Attack, drawn: WeaponKind | None = None
) -> Note | None:
    """Why a parry cannot affect this attack, with what is in hand or else what is `drawn`."""
    if not figure.ready or not (drawn or _has_guard(world, figure)):
        return _UNFIT
    shield, weapon = uses_shield(world, figure), drawn or figure.wields
    if attack.ranged and not (shield and parries_as_fighter(world, figure)):
        return _MISSILE
    if weapon and weapon.weight == "light" and not shield and attack.weapon.weight == "heavy":
        return _TOO_LIGHT
    return None


def _guards(world: World, figure: Figure, attack: Attack) -> list[str]:
    """What it could parry with: "" for what it holds, or else weapons that it can fast draw."""
    if not _useless(world, figure, attack):
        return [""]
    return [w.id for w in fast_draws(world, figure) if not _useless(world, figure, attack, w)]


def begin_parrying(world: World, figure: Figure) -> Parrying:
    """Spends the attack, and returns the condition to be given."""
    spend(world, figure, attack=ID)
    lasting = world.by_sides and TURN_BEGUN in figure.spent.marks
    return Parrying(blows_covered(figure), world.round, lasting)


class ParryAction(Action):
    """Against a blow, a command's item is a weapon to fast draw first."""

    id = rule = ID
    title = "Parry"
    summary = "Give up this round's attacks to make blows harder to land."
    phases = PHASES
    uses_attack = incidental = True

    def __init__(self, against: Attack | None = None) -> None:
        self.against = against

    def suits(self, world: World, figure: Figure) -> bool:
        return bool(self.against) or not figure.nature.attacks or _has_guard(world, figure)

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        if figure.spent.attack:
            return ATTACK_SPENT
        if figure.spent.extras:
            return Refusal(ID, "There is no parrying after an extra attack.")
        return unready(figure) if self.against or _has_guard(world, figure) else _EMPTY_HANDED

    def candidates(self, world: World, figure: Figure) -> list[Command]:
        guards = _guards(world, figure, self.against) if self.against else [""]
        return [Command(ID, item=guard) for guard in guards]

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        if any(each.item == command.item for each in self.candidates(world, figure)):
            return None
        return Refusal(ID, "That cannot turn this blow.")

    def label(self, world: World, figure: Figure, command: Command) -> str:
        drawn = world.content.weapons.get(command.item)
        return f"Draw {drawn.title.lower()} and parry" if drawn else self.title

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        covers = Covers(ID, strength(world, figure), blows_covered(figure))
        parried = (forecast(world, replace(self.against, parried=True)),) if self.against else ()
        costs = (dropping(figure.wields),) if command.item and figure.wields else ()
        title = self.label(world, figure, command)
        return Preview(title, forecasts=parried, notes=(covers,), costs=costs)

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        if command.item:
            fast_draw(world, figure, command.item)
        world.become(figure, begin_parrying(world, figure), ID)


class MayParry(Question, frozen=True):
    attack: Attack

    kind: ClassVar[str] = ID
    decline: ClassVar[Pass] = Pass("Take the blow")

    def prompt(self, world: World) -> str:
        attacker, target = world.figures[self.attack.attacker], world.figures[self.actor]
        return f"{attacker.name} attacks. Should {target.name} give up attacking to parry?"

    def answers(self, world: World) -> Sequence[Action]:
        return (ParryAction(self.attack),)

    def threat(self, world: World) -> Forecast:
        return forecast(world, self.attack)


class EndParry(Step, frozen=True):
    actor: int

    def run(self, world: World) -> None:
        world.remove(self.actor, Parrying)


class Parry(Rule):
    id = ID
    title = "Parry"
    situational = True
    actions = (ParryAction(),)

    def statuses(self, world: World, figure: Figure) -> Iterator[Status]:
        if parrying := figure.get(Parrying):
            text = f"−{strength(world, figure)} on {parrying.left} more, and no attacks."
            yield Status(Parrying.state, text)

    def modify(self, blow: Blow) -> None:
        world, target, parrying = blow.world, blow.target, blow.target.get(Parrying)
        if not (parrying or blow.attack.parried):
            return
        if not blow.attack.parried and (useless := _useless(world, target, blow.attack)):
            blow.nearly(useless)
        elif blow.attack.parried or (parrying and parrying.left):
            shield, points = uses_shield(world, target), strength(world, target)
            by = FIGHTERS if blow.attack.ranged or points > COMMON + shield else ""
            blow.to_hit(-points, _WITH_SHIELD if shield else _PARRIES, by)
        else:
            blow.nearly(_USED_UP)

    def warns(self, world: World, figure: Figure, action: Action, preview: Preview) -> Preview:
        parried = if_parried(world, preview.attack) if preview.attack else None
        return replace(preview, parried=parried) if parried else preview

    def announced(self, world: World, attack: Attack) -> None:
        if _is_asked(world, attack):
            world.push(MayParry(attack.target, attack))

    def rolled(self, world: World, attack: Attack, forecast: Forecast, roll: int) -> None:
        parrying = world.figures[attack.target].get(Parrying)
        if parrying and any(each.rule == ID for each in forecast.modifiers):
            world.put(attack.target, replace(parrying, left=parrying.left - 1))

    def compels(self, world: World, figure: Figure, phase: str) -> Step | None:
        parrying = figure.get(Parrying)
        return EndParry(figure.id) if parrying and parrying.round < world.round else None


def may_parry(world: World, attack: Attack) -> bool:
    """Whether its target could begin to parry it."""
    return _is_asked(world, attack) and MayParry(attack.target, attack).stands(world)


def if_parried(world: World, attack: Attack) -> Forecast | None:
    return forecast(world, replace(attack, parried=True)) if may_parry(world, attack) else None


def _is_asked(world: World, attack: Attack) -> bool:
    """Whether the target is asked if it will parry this blow."""
    target = world.figures[attack.target]
    if target.spent.attack or ((parrying := target.get(Parrying)) and parrying.left):
        return False
    seen = knows(target.side, world.figures[attack.attacker])
    return seen and bool(_guards(world, target, attack))
