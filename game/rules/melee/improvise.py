"""Anything else: a check, a hit roll or a check of the target's, and the effects."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from game.core.action import Action, Aim, Pass
from game.core.blow import Blow
from game.core.board import FEET, Square, distance
from game.core.commands import Command, Preview, Refusal, Risk
from game.core.content import Manoeuvre, WeaponKind
from game.core.dice import dice
from game.core.events import Improvised
from game.core.facts import Fact, Note, Quoted, label
from game.core.figure import Figure
from game.core.forecast import Attack, Effect
from game.core.knowledge import knows
from game.core.rule import Rule
from game.core.states import State
from game.core.steps import Question
from game.core.world import Step, World
from game.rules.gear import kit
from game.rules.ground.contact import contacts
from game.rules.ground.squares import (
    adjacent,
    come_to_rest,
    footing,
    gait_of,
    near,
    no_such_foe,
    occupied,
    place,
    sees_square,
    within_touch,
)
from game.rules.melee.reach import best_weapon, is_armed
from game.rules.missiles.into_melee import stray_risks
from game.rules.missiles.range import out_of_shot
from game.rules.movement.prone import knock_prone
from game.rules.rolls.attacking import AttackingAction, Grant
from game.rules.rolls.checks import Check, ability_check, unless
from game.rules.rolls.damage import inflict
from game.rules.rolls.to_hit import Announce, forecast
from game.rules.round.action_economy import may_strike, spend

ID = "improvise"
_NOBODY = Refusal(ID, "No foe is near enough for that.")
_MEANS = {
    "prone": label(
        "prone",
        "means",
        "The prone are easier to strike, strike worse, and must stand before they move.",
    ),
    "disarmed": label(
        ID, "disarmed", "The weapon falls to the ground, and takes a round to pick up."
    ),
    "pushed": label(
        ID, "pushed", "The foe goes one square straight back, and draws no free attack."
    ),
}
_NO_ROOM = label(ID, "no-room", "There is no room behind the foe, so the push would do nothing.")
_MAY_THROW = label(ID, "may-throw", "{name} may throw something first")
_DAMAGE = label(ID, "damage", "{name} damage")
DISARMED = State("disarmed", ID, worth=-0.1)


class Outcome(Fact, frozen=True):
    effects: tuple[str, ...]

    @property
    def text(self) -> str:
        return " and ".join(self.effects).capitalize()


class CheckFirst(Fact, frozen=True):
    check: Check
    wastes_turn: bool

    @property
    def text(self) -> str:
        lost = "the attack and the move" if self.wastes_turn else "the attack"
        return f"First, {self.check.text}. A failure wastes {lost}."


def _item_in_reach(world: World, figure: Figure, item: str) -> int:
    """The entity of such an item within arm's reach, or 0."""
    lying = kit.loose_items(world)
    return next((e for e, at, it in lying if it.id == item and within_touch(world, figure, at)), 0)


def _attack(world: World, figure: Figure, foe: Figure, manoeuvre: Manoeuvre) -> Attack:
    if manoeuvre.damage == "weapon":
        weapon = best_weapon(world, figure)
    else:
        weapon = WeaponKind(
            manoeuvre.id or ID,
            manoeuvre.title,
            manoeuvre.damage,
            weaponless=True,
            fixed_damage=True,
        )
    return Attack(figure.id, foe.id, weapon, ID, manoeuvre.range > FEET, manoeuvre=manoeuvre)


def _own_check(world: World, figure: Figure, manoeuvre: Manoeuvre) -> Check:
    return ability_check(
        world, figure, manoeuvre.check, "d100" if manoeuvre.preposterous else "d20"
    )


def _outcome(world: World, manoeuvre: Manoeuvre, foe: Figure) -> Effect:
    """Its effects, with the chance that the target does not escape them."""
    note, state = Outcome(ID, manoeuvre.effects), manoeuvre.effects[0]
    if not manoeuvre.resist or foe.helpless:
        return Effect(foe.id, note, state=state)
    check = ability_check(world, foe, manoeuvre.resist)
    return Effect(foe.id, unless(check, note), 1 - check.chance, state=state)


def _effect_notes(
    world: World, figure: Figure, foes: list[Figure], manoeuvre: Manoeuvre
) -> Iterator[Note]:
    for effect in manoeuvre.effects:
        if effect == "pushed" and not any(_behind(world, figure, foe) for foe in foes):
            yield _NO_ROOM
        else:
            yield _MEANS[effect]


def _range(world: World, figure: Figure, manoeuvre: Manoeuvre, square: Square) -> int:
    above = world.board.elevation_at(figure.at) > world.board.elevation_at(square)
    return max(manoeuvre.range, manoeuvre.range_from_above) if above else manoeuvre.range


def _is_thrown(manoeuvre: Manoeuvre) -> bool:
    return bool(manoeuvre.needs) and manoeuvre.range > FEET and manoeuvre.targets == "one"


def _throwers(world: World, charge: Attack) -> dict[Figure, Manoeuvre]:
    """The foes who have something at hand to throw at a charger in its last square, by DEX."""
    charger, at = world.figures[charge.attacker], charge.at
    if not at or charger.invisible:
        return {}
    return {
        figure: manoeuvre
        for manoeuvre in filter(_is_thrown, world.content.manoeuvres.values())
        if any(item.id == manoeuvre.needs for _, _, item in kit.loose_items(world))
        for figure in sorted(world.figures.values(), key=lambda figure: figure.quickness.rank)
        if figure.side != charger.side and may_strike(figure)
        if not (figure.spent.attack or figure.is_horse or figure.prone)
        if distance(figure.at, at, figure.size, charger.size) * FEET
        <= _range(world, figure, manoeuvre, at)
        if sees_square(world, figure, at) and _item_in_reach(world, figure, manoeuvre.needs)
    }


def flaw(manoeuvre: Manoeuvre) -> str:
    """What is wrong with one that a judge has just made up, if anything."""
    if not (manoeuvre.damage or manoeuvre.effects):
        return "A manoeuvre needs damage or an effect."
    if manoeuvre.damage not in ("", "weapon"):
        try:
            dice(manoeuvre.damage)
        except ValueError as error:
            return f"The damage cannot be read: {error}."
    return ""


class ImproviseAction(AttackingAction):
    """A command's item is a manoeuvre from the tables, unless it brings one of its own."""

    id = rule = ID
    title = "Improvise"
    summary = "Try a manoeuvre: an ability check, then a hit roll or a check of the foe's."
    phases = ("melee",)
    noticed = True
    nothing = "No foe is adjacent, or in range of something to hand, such as a barrel."

    def suits(self, world: World, figure: Figure) -> bool:
        return not figure.is_horse

    def manoeuvre(self, world: World, command: Command) -> Manoeuvre:
        return command.manoeuvre or world.content.manoeuvres[command.item]

    def aim_of(self, world: World, command: Command) -> Aim:
        return "figure" if self.manoeuvre(world, command).targets == "one" else "none"

    def label(self, world: World, figure: Figure, command: Command) -> str:
        return self.manoeuvre(world, command).title or self.title

    def worthwhile(self, world: World, figure: Figure) -> bool:
        """A foe in reach stops the player anyway; a barrel to hand is a reason of its own."""
        return any(self.manoeuvre(world, command).needs for command in self.options(world, figure))

    def candidates(self, world: World, figure: Figure) -> Iterator[Command]:
        foes = world.foes(figure.side)
        for name, manoeuvre in world.content.manoeuvres.items():
            squares = max(manoeuvre.range, manoeuvre.range_from_above) // FEET
            nearby = near(foes, figure.at, figure.size, squares)
            if not nearby or (
                manoeuvre.needs and not _item_in_reach(world, figure, manoeuvre.needs)
            ):
                continue
            if manoeuvre.targets == "all":
                yield Command(ID, item=name)
            else:
                yield from (Command(ID, foe.id, item=name) for foe in self.preferred_first(nearby))

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        if not command.manoeuvre and command.item not in world.content.manoeuvres:
            return Refusal(ID, "There is no such manoeuvre.")
        manoeuvre = self.manoeuvre(world, command)
        if command.manoeuvre and (reason := flaw(manoeuvre)):
            return Refusal(ID, reason)
        if self.granted and not _is_thrown(manoeuvre):
            return Refusal(ID, "Only something thrown, such as a barrel, can stop a charger.")
        if manoeuvre.needs and not _item_in_reach(world, figure, manoeuvre.needs):
            return Refusal(ID, f"No {manoeuvre.needs.replace('_', ' ')} lies within arm's reach.")
        if figure.prone and (manoeuvre.range > FEET or manoeuvre.targets == "all"):
            return Refusal("prone", "That cannot be done lying down.")
        if manoeuvre.damage == "weapon" and not is_armed(world, figure):
            return Refusal(ID, "That takes a melee weapon in hand.")
        if manoeuvre.targets == "all":
            return None if self._foes(world, figure, command) else _NOBODY
        foe = self.foe(world, figure, command.target)
        if not foe:
            return no_such_foe(world, figure, command.target, ID)
        return self._spared(world, figure, foe, manoeuvre)

    def _spared(
        self, world: World, figure: Figure, foe: Figure, manoeuvre: Manoeuvre
    ) -> Refusal | None:
        if foe.mount and not manoeuvre.against_riders:
            return Refusal(ID, "That cannot be done to one in the saddle.")
        if foe.size > 1 and not manoeuvre.against_large:
            return Refusal(ID, "A large creature is too big for that.")
        if not manoeuvre.damage and not any(_open_to(foe, each) for each in manoeuvre.effects):
            return Refusal(ID, "That would do nothing to this foe.")
        if manoeuvre.range <= FEET:
            return (
                None if adjacent(world, figure, foe) else Refusal(ID, "The foe must be adjacent.")
            )
        return out_of_shot(world, figure, foe, _range(world, figure, manoeuvre, foe.at))

    def _foes(self, world: World, figure: Figure, command: Command) -> list[Figure]:
        manoeuvre = self.manoeuvre(world, command)
        if manoeuvre.targets == "one":
            return [world.figures[command.target]]
        foes = contacts(world, figure) if manoeuvre.range <= FEET else world.foes(figure.side)
        return [foe for foe in foes if not self._spared(world, figure, foe, manoeuvre)]

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        manoeuvre, foes = self.manoeuvre(world, command), self._foes(world, figure, command)
        check = _own_check(world, figure, manoeuvre)
        attacks = [_attack(world, figure, foe, manoeuvre) for foe in foes]
        effects = []
        for attack, foe in zip(attacks, foes, strict=True):
            if not manoeuvre.hit_roll and (damage := attack.weapon.damage):
                effects.append(Effect(foe.id, _DAMAGE.of(damage), damage=dice(damage).mean))
            if manoeuvre.effects:
                effects.append(_outcome(world, manoeuvre, foe))
        rolled = attacks if manoeuvre.hit_roll else []
        summary = [Quoted(ID, manoeuvre.summary)] if manoeuvre.summary and not effects else []
        return Preview(
            self.label(world, figure, command),
            forecasts=tuple(forecast(world, attack) for attack in rolled),
            chance=check.chance,
            effects=tuple(effects),
            risks=tuple(risk for attack in rolled for risk in stray_risks(world, attack)),
            notes=(*summary, *_effect_notes(world, figure, foes, manoeuvre)),
            first=CheckFirst(check.rule, check, manoeuvre.wastes_turn),
        )

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        manoeuvre, foes = self.manoeuvre(world, command), self._foes(world, figure, command)
        world.emit(
            Improvised(
                manoeuvre.id, self.label(world, figure, command),
                rule=ID, actor=figure.id, target=foes[0].id if manoeuvre.targets == "one" else 0,
            )
        )  # fmt: skip
        if not _own_check(world, figure, manoeuvre).roll(world, figure, ID):
            if manoeuvre.wastes_turn:
                spend(world, figure, move=ID)
            return
        if manoeuvre.needs:
            world.empty(_item_in_reach(world, figure, manoeuvre.needs))
        step = Announce if manoeuvre.hit_roll else ApplyManoeuvre
        world.push(*(step(_attack(world, figure, foe, manoeuvre)) for foe in foes))


def _open_to(foe: Figure, effect: str) -> bool:
    if effect == "disarmed":
        return bool(foe.weapon)
    return not foe.is_horse and (not foe.prone if effect == "prone" else not foe.mount)


class ApplyManoeuvre(Step, frozen=True):
    """A manoeuvre that needs no hit roll."""

    attack: Attack

    def run(self, world: World) -> None:
        attack, damage = self.attack, self.attack.weapon.damage
        if damage and world.figures[attack.target].present:
            inflict(world, attack.attacker, attack.target, damage, ID)
        _take_effect(world, attack)


def _take_effect(world: World, attack: Attack) -> None:
    manoeuvre, foe = attack.manoeuvre, world.figures[attack.target]
    effects = [each for each in manoeuvre.effects if _open_to(foe, each)] if manoeuvre else []
    if not manoeuvre or not effects or not foe.present:
        return
    resist = None if foe.helpless else manoeuvre.resist
    if resist and ability_check(world, foe, resist, resisting=True).roll(world, foe, ID):
        return
    if "disarmed" in effects:
        kit.drop_weapon(world, foe, ID)
    if "pushed" in effects:
        _push(world, world.figures[attack.attacker], foe)
    if "prone" in effects:
        knock_prone(world, foe, ID)


def _behind(world: World, figure: Figure, foe: Figure) -> Square | None:
    """One square straight back, if that is free and can be stepped to."""
    grid = world.board.grid
    apart = [2 * (foe.at[i] - figure.at[i]) + foe.size - figure.size for i in (0, 1)]
    across, down = ((gap > 1) - (gap < -1) for gap in apart)
    square = (foe.at[0] + across, foe.at[1] + down)
    if not world.board.holds(square) or square == foe.at:
        return None
    steps = gait_of(world, foe).step(grid.bit(foe.at)) & footing(world, foe)
    return square if steps & grid.bit(square) & ~occupied(world, foe) else None


def _push(world: World, figure: Figure, foe: Figure) -> None:
    """It provokes nothing."""
    if square := _behind(world, figure, foe):
        place(world, foe, (foe.at, square), ID)
        come_to_rest(world, foe)


class ThrowAtCharger(Question, frozen=True):
    charger: int

    kind: ClassVar[str] = "meet-charge"
    decline: ClassVar[Pass] = Pass("Keep the attack")

    def rule(self) -> str:
        return ID

    def prompt(self, world: World) -> str:
        charger, figure = world.figures[self.charger], world.figures[self.actor]
        return f"{charger.name} has charged. {figure.name} may spend the attack to throw first."

    def answers(self, world: World) -> Sequence[Action]:
        return (ImproviseAction(Grant(ID, target=self.charger)),)

    def stands(self, world: World) -> bool:
        figure, charger = world.figures[self.actor], world.figures[self.charger]
        coming = charger.ready and not charger.prone
        return coming and may_strike(figure) and not figure.spent.attack and super().stands(world)

    def answer(self, world: World, action: Action, command: Command) -> None:
        if action.id == ID:
            spend(world, world.figures[self.actor], attack=ID)
        super().answer(world, action, command)


class Improvise(Rule):
    id = ID
    title = "Improvised manoeuvres"
    actions = (ImproviseAction(),)

    def modify(self, blow: Blow) -> None:
        manoeuvre = blow.attack.manoeuvre
        if manoeuvre and manoeuvre.effects:
            blow.effects.append(_outcome(blow.world, manoeuvre, blow.target))

    def landed(self, world: World, attack: Attack, damage: int) -> None:
        if attack.manoeuvre:
            _take_effect(world, attack)

    def warns(self, world: World, figure: Figure, action: Action, preview: Preview) -> Preview:
        if not preview.attack or preview.attack.kind != "charge":
            return preview
        risks = [
            Risk(_MAY_THROW.of(foe.name), foe.id, foe.at)
            for foe in _throwers(world, preview.attack)
            if knows(figure.side, foe)
        ]
        return replace(preview, risks=(*preview.risks, *risks))

    def charged(self, world: World, charge: Attack) -> None:
        world.push(*(ThrowAtCharger(foe.id, charge.attacker) for foe in _throwers(world, charge)))
