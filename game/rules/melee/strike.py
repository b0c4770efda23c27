"""The melee attack, with or without a lunge."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.core.board import FEET, Square
from game.core.commands import Command, Preview, Refusal, Risk
from game.core.content import WeaponKind
from game.core.facts import Note, label, listed
from game.core.figure import Figure, squares_between
from game.core.forecast import Attack
from game.core.rule import Rule
from game.core.world import Step, World
from game.rules.doors.thin_walls import barrier_between
from game.rules.gear import kit
from game.rules.gear.change_weapon import dropping, fast_draw, fast_draws
from game.rules.ground.squares import near, no_such_foe
from game.rules.melee.lunge import SPAN as LUNGE_SPAN
from game.rules.melee.lunge import cannot_lunge, lunge_squares
from game.rules.melee.reach import (
    OUT_OF_REACH,
    best_weapon,
    heaviest,
    is_armed,
    melee_weapons,
    reaches,
    routines,
    span,
    unusable,
)
from game.rules.movement.move import set_off
from game.rules.rolls.attacking import AttackingAction
from game.rules.rolls.extra_attack import follow_up
from game.rules.rolls.to_hit import Announce, forecast
from game.rules.round.strike_order import (
    BringIn,
    answers_a_lunge,
    out_of_the_fight,
    strikes_before,
    would_wait,
)

_IN_THE_WAY = Refusal("reach", "A foe, a wall or a cliff is in the way.")


_FREE_STEP = label("lunge", "free-step", "The step is free, and the move is kept.")
_STRIKES_FIRST = label("strike-order", "first", "{name} strikes first")


class MeleeAction(AttackingAction):
    """A command's item is a weapon to draw first. Its intent is what a hit is meant to do, or
    names another of a monster's routines.
    """

    def draws(self, world: World, figure: Figure) -> list[WeaponKind]:
        if self.grant.draws:
            return [weapon for weapon in kit.spare_weapons(world, figure) if weapon.reach]
        if not figure.carries.items or is_armed(world, figure):
            return []
        return [weapon for weapon in fast_draws(world, figure) if weapon.reach]

    def alternatives(self, world: World, figure: Figure) -> list[str]:
        several = figure.nature.attacks[1:] and not self.grant.weapon
        return list(routines(world, figure))[1:] if several else []

    def routine(self, world: World, figure: Figure, command: Command) -> tuple[WeaponKind, ...]:
        """The alternative that the command names, if it does."""
        named = (
            command.intent
            and not command.item
            and command.intent in self.alternatives(world, figure)
        )
        return routines(world, figure)[command.intent] if named else ()

    def intent(self, world: World, figure: Figure, command: Command) -> str:
        return "" if self.routine(world, figure, command) else command.intent

    def weapon(self, world: World, figure: Figure, command: Command) -> WeaponKind:
        if command.item:
            return world.content.weapons[command.item]
        if command.intent and (routine := self.routine(world, figure, command)):
            return heaviest(routine)
        return self.grant.weapon or best_weapon(world, figure)

    def commands(self, world: World, figure: Figure, foes: list[Figure]) -> Iterable[Command]:
        if not foes:
            return
        items = [*(weapon.id for weapon in self.draws(world, figure)), ""]
        others = self.alternatives(world, figure)
        for foe in self.preferred_first(foes):
            for item in items:
                yield (plain := Command(self.id, foe.id, item=item))
                for intent in _intents(world, figure, self.weapon(world, figure, plain), foe):
                    yield Command(self.id, foe.id, item=item, intent=intent)
            for intent in others:
                yield Command(self.id, foe.id, intent=intent)

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        foe = self.foe(world, figure, command.target)
        if not foe:
            return no_such_foe(world, figure, command.target, "melee")
        if command.item and all(w.id != command.item for w in self.draws(world, figure)):
            return Refusal("fast-draw", "That weapon cannot be drawn in the same motion.")
        weapon = self.weapon(world, figure, command)
        if self.grant.armed and weapon.id == "fist":
            return Refusal(self.grant.kind, "That takes a melee weapon, or claws or teeth.")
        intent = command.intent and self.intent(world, figure, command)
        if intent and intent not in _intents(world, figure, weapon, foe):
            return Refusal("dismount-attack", "That takes a mounted foe and a weapon made for it.")
        return unusable(world, figure, weapon)

    def label(self, world: World, figure: Figure, command: Command, verb: str = "") -> str:
        if routine := self.routine(world, figure, command):
            names = dict.fromkeys(
                each.title.lower() or each.id.replace("_", " ") for each in routine
            )
            return f"{verb or self.title} with {listed(list(names))}"
        if command.intent:
            return f"{verb or self.title} to {command.intent}"
        weapon = self.weapon(world, figure, command)
        if command.item:
            return f"Draw {weapon.title.lower()} and {self.title.lower()}"
        return "Punch" if weapon.id == "fist" else verb or self.title

    def draw(self, world: World, figure: Figure, command: Command) -> None:
        if command.item and self.grant.draws:
            kit.draw(world, figure, command.item, self.grant.kind)
        elif command.item:
            fast_draw(world, figure, command.item)

    def costs(self, figure: Figure, command: Command) -> tuple[Note, ...]:
        drops = command.item and not self.grant.draws
        return (dropping(figure.wields),) if drops and figure.wields else ()


def _obstacle(world: World, figure: Figure, foe: Figure) -> Refusal:
    """Why a foe who is near enough cannot be struck."""
    if squares_between(figure, foe) > 1 or figure.size > 1 or foe.size > 1:
        return _IN_THE_WAY
    if barrier := barrier_between(world.board, figure.at, foe.at):
        return barrier
    (x, y), (across, down) = figure.at, foe.at
    if "wall" in map(world.board.terrain_at, ((x, down), (across, y))):
        return Refusal("reach", "The corner of a wall or other obstacle is in the way.")
    return Refusal("reach", "A cliff is in the way.")


def _intents(world: World, figure: Figure, weapon: WeaponKind, foe: Figure) -> list[str]:
    rules = world.book.by_hook["intents"]
    return [intent for rule in rules for intent in rule.intents(figure, weapon, foe)]


class AttackAction(MeleeAction):
    id = "attack"
    rule = "melee"
    title = "Attack"
    summary = "Strike a foe in reach, or lunge one square to get there."
    phases = ("surprise", "melee")
    for_horses = True
    nothing = "No foe is in reach."

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        return self.too_early(world, figure, melee=True) or super().bar(world, figure)

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        return self.commands(
            world,
            figure,
            near(world.foes(figure.side), figure.at, figure.size, world.longest_reach),
        )

    def approaches(self, world: World, figure: Figure, command: Command) -> list[Square]:
        return [] if self.granted else lunge_squares(world, figure, world.figures[command.target])

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        if refusal := super().check(world, figure, command):
            return refusal
        foe, weapon = world.figures[command.target], self.weapon(world, figure, command)
        if not command.square and reaches(world, figure, foe, weapon):
            return None
        squares = self.approaches(world, figure, command)
        if command.square in squares or (squares and not command.square):
            return None
        apart = squares_between(figure, foe)
        if not command.square and apart <= span(world, weapon):
            return _obstacle(world, figure, foe)
        if apart > LUNGE_SPAN or self.granted:
            return OUT_OF_REACH
        return cannot_lunge(world, figure) or Refusal(
            "lunge", "No free square next to the target is one 5' step away."
        )

    def lunge(self, world: World, figure: Figure, command: Command) -> Square | None:
        foe, weapon = world.figures[command.target], self.weapon(world, figure, command)
        if command.square or reaches(world, figure, foe, weapon):
            return command.square
        return self.approaches(world, figure, command)[0]

    def weapons(self, world: World, figure: Figure, command: Command) -> tuple[WeaponKind, ...]:
        if self.granted or command.item:
            return (self.weapon(world, figure, command),)
        return self.routine(world, figure, command) or melee_weapons(world, figure)

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        square, kind = self.lunge(world, figure, command), self.grant.kind
        attacks = [
            Attack(
                figure.id,
                command.target,
                weapon,
                kind,
                intent=self.intent(world, figure, command),
                at=square,
            )
            for weapon in self.weapons(world, figure, command)
        ]
        return Preview(
            self.label(world, figure, command, "Lunge" if square else ""),
            route=(figure.at, square) if square else (),
            feet=FEET if square else 0,
            forecasts=tuple(forecast(world, attack) for attack in attacks),
            risks=_first_blows(world, figure, square) if square else (),
            notes=(*([_FREE_STEP] if square else []), *self.gives_up(world, figure)),
            attack=attacks[0],
            costs=self.costs(figure, command),
        )

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        square = self.lunge(world, figure, command)
        first, *rest = self.weapons(world, figure, command)
        waits = not self.granted and command.item and would_wait(world, figure, first)
        if waits:  # it only draws now, and keeps its attack for that weapon's place
            world.put(figure.id, replace(figure.spent, attack=""))
        self.draw(world, figure, command)
        if waits:
            return
        attack = Attack(
            figure.id,
            command.target,
            first,
            self.grant.kind,
            intent=self.intent(world, figure, command),
        )
        world.push(Swing(attack, tuple(rest)))
        if square:
            world.push(BringIn(figure.id, out_of_the_fight(world, figure)))
            set_off(world, figure, (figure.at, square), "lunge")


def _first_blows(world: World, lunger: Figure, square: Square) -> tuple[Risk, ...]:
    """The blows that a lunge would meet before its own."""
    return tuple(
        Risk(
            _STRIKES_FIRST.of(foe.name), foe.id, square,
            forecast(world, Attack(foe.id, lunger.id, best_weapon(world, foe), target_at=square)),
        )
        for foe in (world.figures[entity] for entity in out_of_the_fight(world, lunger))
        if answers_a_lunge(world, foe, lunger)
        and reaches(world, foe, lunger, target_at=square)
        and strikes_before(world, foe, lunger)
    )  # fmt: skip


class Swing(Step, frozen=True):
    """A melee attack, if it is still possible, and then the rest of a monster's."""

    attack: Attack
    rest: tuple[WeaponKind, ...] = ()

    def run(self, world: World) -> None:
        attack, weapon = self.attack, self.attack.weapon
        figure, target = world.figures[attack.attacker], world.figures[attack.target]
        if not (figure.ready and any(weapon in each for each in routines(world, figure).values())):
            return
        world.push(*(follow_up(attack, other) for other in self.rest))
        if not unusable(world, figure, weapon) and reaches(world, figure, target, weapon):
            world.push(Announce(attack))


MELEE = Rule.plain("melee", "Melee", AttackAction(), fixed=True)
