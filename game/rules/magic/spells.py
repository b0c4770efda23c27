"""Spells, scrolls, wands and inborn powers: choosing one and aiming it."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.core.action import Action, Aim
from game.core.blow import Blow
from game.core.board import FEET, Square, distance
from game.core.commands import Command, Preview, Refusal
from game.core.components import Item, Magic
from game.core.content import Hazard, SpellKind
from game.core.events import Cast
from game.core.facts import Quoted, label
from game.core.figure import Figure, covering
from game.core.forecast import Modifier, modifier
from game.core.knowledge import knows
from game.core.rule import Rule
from game.core.world import World
from game.rules.gear import kit
from game.rules.ground.squares import (
    OUT_OF_SIGHT,
    feet_between,
    known_foe,
    sees,
    sees_square,
    within_touch,
)
from game.rules.magic import enchantments
from game.rules.magic.areas import area
from game.rules.magic.effects.aiding import Blessed, Warded
from game.rules.magic.effects.catalog import EFFECTS, aimed_at
from game.rules.magic.spell_effects import ID, Casting
from game.rules.missiles.into_melee import stray_risks
from game.rules.rolls.to_hit import Announce, forecast

_SHIELD_SPELL = label(ID, "shield-spell", "Shield spell")
_BLESSED = label(ID, "blessed", "Blessed")


class Source(NamedTuple):
    spell: SpellKind
    kind: str  # spell, power, scroll or device
    item: Item | None = None


def sources(world: World, figure: Figure) -> dict[str, Source]:
    """All the magic that it could use, by the item that a command would name."""
    spells = world.content.spells
    found = {name: Source(spells[name], "spell") for name in figure.magic.spells}
    found |= {name: Source(spells[name], "power") for name in figure.magic.powers}
    for item in figure.carries.items:
        if item.spell:
            spell, use = spells[item.spell], world.content.items[item.id].use
            if (use == "device" and item.charges) or (
                use == "scroll" and figure.nature.among(spell.levels)
            ):
                found.setdefault(item.key, Source(spell, use, item))
    return found


def spell_of(world: World, command: Command) -> SpellKind:
    return world.content.spells[command.item.rpartition(":")[2]]


def aim_range(spell: SpellKind) -> int:
    """In feet. A cone starts at its caster, so it is aimed within its own length."""
    return spell.length if spell.shape == "cone" else spell.range


def caster_level(world: World, figure: Figure, source: Source) -> int:
    """A scroll or device works at the lowest level that can cast its spell, or a caster's own."""
    spell, own = source.spell, figure.nature.level
    if not source.item:
        return own
    lowest = min(
        (
            level
            for class_, rank in spell.levels.items()
            for level, slots in enumerate(world.content.classes[class_].spell_slots, 1)
            if len(slots) >= rank
        ),
        default=1,
    )
    return max(lowest, own) if figure.nature.among(spell.levels) else lowest


def in_words(world: World, figure: Figure, key: str) -> str:
    """What one of its sources does, in this caster's own numbers."""
    source = sources(world, figure)[key]
    spell, level = source.spell, caster_level(world, figure, source)
    return EFFECTS[spell.effect].in_words(Casting(world, figure, spell, level, spell.hazard, []))


def _marks(world: World, caster: Figure, spell: SpellKind) -> list[Figure]:
    return EFFECTS[spell.effect].marks(world, caster, spell)


def _too_far(feet: int, most: int) -> Refusal:
    return Refusal(ID, f"Too far: that is {feet}' off, and the spell's range is {most}'.")


def _out_of_range(world: World, caster: Figure, spell: SpellKind, other: Figure) -> Refusal | None:
    if spell.range <= FEET:
        touches = within_touch(world, caster, other.at, other.size)
        return None if touches else Refusal(ID, "The caster must be able to touch the subject.")
    if (feet := feet_between(caster, other)) > spell.range:
        return _too_far(feet, spell.range)
    return None if sees(world, caster, other) else OUT_OF_SIGHT


class CastAction(Action):
    """A command's item is a spell or power's id, or a key such as "wand:web"."""

    id = "cast"
    rule = ID
    title = "Cast"
    summary = "Use a spell, a scroll, a wand or an inborn power. Uses the attack."
    phases = ("magic",)
    uses_attack = noticed = True
    aim = "figure"
    nothing = "No spell has a subject in range."

    def suits(self, world: World, figure: Figure) -> bool:
        magic = figure.magic
        if magic.spells or magic.powers:
            return True
        return any(item.spell for item in figure.carries.items) and bool(sources(world, figure))

    def _spoiled(self, world: World, figure: Figure, source: Source) -> Refusal | None:
        chanted = source.kind in ("spell", "scroll")
        return world.forbidden(figure, "chant", source.spell) if chanted else None

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        refusals = [self._spoiled(world, figure, s) for s in sources(world, figure).values()]
        return refusals[0] if refusals and all(refusals) else None

    def worthwhile(self, world: World, figure: Figure) -> bool:
        """Not if all that it has is an area with nobody in it that is worth aiming at."""
        return any(
            not command.square
            or covering(_marks(world, figure, spell_of(world, command)))
            & sum(map(world.board.grid.bit, self._area(world, figure, command)))
            for command in self.options(world, figure)
        )

    def aim_of(self, world: World, command: Command) -> Aim:
        on = aimed_at(spell_of(world, command))
        return "square" if on == "area" else "figure" if on in ("friend", "foe") else "none"

    def most_targets(self, world: World, figure: Figure, command: Command) -> int:
        source = sources(world, figure)[command.item]
        level = caster_level(world, figure, source)
        return EFFECTS[source.spell.effect].most_targets(source.spell, level)

    def label(self, world: World, figure: Figure, command: Command) -> str:
        spell, kind, item = sources(world, figure)[command.item]
        if item:
            return kit.title_of(world, item) + (f" ({item.charges})" if kind == "device" else "")
        left = (figure.magic.powers if kind == "power" else figure.magic.spells).count(spell.id)
        return spell.title + (f" ×{left}" if left > 1 and not spell.at_will else "")

    def _aims(self, world: World, figure: Figure, spell: SpellKind) -> list[Square]:
        """With no foe to aim at it can still be cast: at a hider, or round a corner."""
        if spell.shape == "burst" and not spell.range:
            return [figure.at]
        squares = [mark.at for mark in _marks(world, figure, spell)]
        close = spell.shape != "cone" and spell.range <= 2 * FEET
        aims = (Command(self.id, square=square) for square in squares)
        if close or all(self._check_area(world, figure, spell, aim) for aim in aims):
            squares += world.board.around(figure.at, figure.size)
        return squares

    def candidates(self, world: World, figure: Figure) -> Iterator[Command]:
        foes = world.foes(figure.side)
        for key, source in sources(world, figure).items():
            on = aimed_at(source.spell)
            if on == "area":
                squares = self._aims(world, figure, source.spell)
                yield from (Command(self.id, square=s, item=key) for s in dict.fromkeys(squares))
            elif on == "foe":
                yield from (Command(self.id, foe.id, item=key) for foe in foes)
            elif on == "friend":
                friends = (f for f in world.figures.values() if f.side == figure.side)
                yield from (Command(self.id, friend.id, item=key) for friend in friends)
            else:
                yield Command(self.id, item=key)

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        source = sources(world, figure).get(command.item)
        if not source:
            return Refusal(ID, "That spell is not to hand.")
        if refusal := self._spoiled(world, figure, source):
            return refusal
        effect = EFFECTS[source.spell.effect]
        if aimed_at(source.spell) == "area":
            return self._check_area(world, figure, source.spell, command)
        if aimed_at(source.spell) in ("friend", "foe"):
            return self._check_subjects(world, figure, source.spell, command)
        subjects = self._casting(world, figure, command).subjects
        return None if subjects else Refusal(ID, effect.pointless)

    def _check_area(
        self, world: World, figure: Figure, spell: SpellKind, command: Command
    ) -> Refusal | None:
        square = command.square
        if not square:
            return Refusal(ID, "Choose a square to aim at.")
        feet = distance(figure.at, square, figure.size) * FEET
        if not feet and spell.shape != "burst":
            return Refusal(ID, "Aim it away from the caster.")
        if feet > aim_range(spell):
            return _too_far(feet, aim_range(spell))
        walled = world.board.terrain_at(square) == "wall"
        return OUT_OF_SIGHT if walled or not sees_square(world, figure, square) else None

    def _check_subjects(
        self, world: World, figure: Figure, spell: SpellKind, command: Command
    ) -> Refusal | None:
        effect, named = EFFECTS[spell.effect], (command.target, *command.others)
        if len(named) > self.most_targets(world, figure, command):
            return Refusal(ID, "That is more targets than the spell can take.")
        if spell.effect != "missiles" and len(set(named)) < len(named):
            return Refusal(ID, "A figure can be named only once.")
        for entity in named:
            subject = world.figures.get(entity)
            if aimed_at(spell) == "foe":
                subject = known_foe(world, figure, entity)
            elif subject and subject.side != figure.side:
                subject = None
            if not subject or not subject.position:
                return Refusal(ID, f"This spell is cast on a {aimed_at(spell)}.")
            if why := effect.in_vain(Casting(world, figure, spell, 0, spell.hazard, []), subject):
                return Refusal(ID, why)
            if refusal := _out_of_range(world, figure, spell, subject):
                return refusal
        return None

    def _area(self, world: World, figure: Figure, command: Command) -> tuple[Square, ...]:
        spell = sources(world, figure)[command.item].spell
        if aimed_at(spell) != "area" or not command.square:
            return ()
        return area(world.board, figure, spell, command.square)

    def _casting(self, world: World, figure: Figure, command: Command) -> Casting:
        source = sources(world, figure)[command.item]
        spell, effect = source.spell, EFFECTS[source.spell.effect]
        if aimed_at(spell) == "area":
            mask = sum(map(world.board.grid.bit, self._area(world, figure, command)))
            subjects = [other for other in world.figures.values() if other.mask & mask]
        elif aimed_at(spell) in ("friends", "foes"):
            side = (world.friends if aimed_at(spell) == "friends" else world.foes)(figure.side)
            subjects = [each for each in side if feet_between(figure, each) <= spell.range]
        elif aimed_at(spell) == "caster":
            subjects = [figure]
        else:
            subjects = [world.figures[entity] for entity in (command.target, *command.others)]
        hazard: Hazard = "device" if source.kind == "device" else spell.hazard
        level = caster_level(world, figure, source)
        casting = Casting(world, figure, spell, level, hazard, [])
        return casting._replace(subjects=[f for f in subjects if not effect.in_vain(casting, f)])

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        casting = self._casting(world, figure, command)
        known = [f for f in casting.subjects if knows(figure.side, f)]
        casting, effect = casting._replace(subjects=known), EFFECTS[casting.spell.effect]
        attacks = effect.attacks(casting)
        notes = (Quoted(ID, words) if (words := effect.in_words(casting)) else None, effect.means)
        return Preview(
            casting.spell.title,
            forecasts=tuple(forecast(world, attack) for attack in attacks),
            area=self._area(world, figure, command),
            effects=tuple(effect.foresee(casting)),
            risks=tuple(dict.fromkeys(r for attack in attacks for r in stray_risks(world, attack))),
            notes=tuple(filter(None, notes)),
            attack=next(iter(attacks), None),
        )

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        source = sources(world, figure)[command.item]
        casting = self._casting(world, figure, command)
        squares, effect = self._area(world, figure, command), EFFECTS[source.spell.effect]
        target = command.target if aimed_at(source.spell) in ("friend", "foe") else 0
        _use_up(world, figure, source)
        world.emit(
            Cast(
                source.spell.id, source.item.id if source.item else source.kind, squares,
                rule=ID, actor=figure.id, target=target,
            )
        )  # fmt: skip
        world.push(*map(Announce, effect.attacks(casting)))
        effect.work(casting)


def _use_up(world: World, figure: Figure, source: Source) -> None:
    if source.item:
        items = list(figure.carries.items)
        items.remove(source.item)
        if source.item.charges > 1 and source.kind == "device":
            items.append(replace(source.item, charges=source.item.charges - 1))
        world.put(figure.id, replace(figure.carries, items=tuple(items)))
    elif not (source.kind == "power" and source.spell.at_will):
        spells, powers = list(figure.magic.spells), list(figure.magic.powers)
        (powers if source.kind == "power" else spells).remove(source.spell.id)
        world.put(figure.id, Magic(tuple(spells), tuple(powers)))


def warded_ac(figure: Figure, parts: tuple[Modifier, ...], *, ranged: bool) -> tuple[Modifier, ...]:
    """The shield spell's AC, where that is the better."""
    if warded := figure.get(Warded):
        ac = warded.missiles if ranged else warded.others
        spells = [part for part in parts if part.rule == enchantments.ID]
        if ac < sum(part.value for part in parts if part not in spells):
            return (modifier(ac, _SHIELD_SPELL), *spells)
    return parts


class Spells(Rule):
    id = ID
    title = "Spells and devices"
    actions = (CastAction(),)

    def modify(self, blow: Blow) -> None:
        if not (blow.target.conditions or blow.attacker.conditions):
            return
        blow.ac_parts = warded_ac(blow.target, blow.ac_parts, ranged=not blow.melee)
        if blow.attacker.get(Blessed):
            blow.to_hit(1, _BLESSED)
            blow.to_damage(1, _BLESSED)
