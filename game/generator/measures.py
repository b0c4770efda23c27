"""What the engine says of a figure that faces a usual foe. Prices are worked out from this."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import asdict, replace

from game.core.board import FEET
from game.core.content import Content, Creature, WeaponKind
from game.core.dice import dice
from game.core.figure import Figure
from game.core.forecast import Attack, Effect, chance_of
from game.core.inflictions import infliction
from game.core.scenario import Battlefield, Scenario, Side, Unit
from game.core.states import state_of
from game.core.world import World
from game.rules.book import RULES
from game.rules.magic.effects.catalog import EFFECTS
from game.rules.magic.enchantments import state_for
from game.rules.magic.spell_effects import Casting
from game.rules.magic.spells import caster_level, sources
from game.rules.melee.rampage import MOST, rampages
from game.rules.monsters.affliction import Affliction
from game.rules.monsters.immunity import is_magic
from game.rules.rolls.checks import save
from game.systems.muster import muster
from game.systems.queries import Queries
from game.systems.view import View

# A plain, a silver and a magic weapon.
GRADES = (WeaponKind(), WeaponKind(silver=True), WeaponKind(magic=True))
_USUAL_FOE = Unit(at=(3, 0), class_="monster", level=3, hp="13", ac=6, dex=10)
_FIELD = Battlefield((("open",) * 4,) * 2, ((0,) * 4,) * 2)
_AFFLICTIONS = {rule.id: rule.condition.state for rule in RULES if isinstance(rule, Affliction)}
_HALF_ON_A_SAVE = 1.5  # beside none on a save, if half of all saves are made
_AT_WILL = 4  # the castings that a battle has time for


class Blow(NamedTuple):
    chance: float = 0.0
    damage: float = 0.0  # the mean, of a hit
    later: float = 0.0  # further damage, such as a grip's or a burn's
    # For each state that it may leave: 1 if it is sure to put the foe out, and less if it hinders.
    cripples: tuple[tuple[str, float], ...] = ()


class Spell(NamedTuple):
    """One casting."""

    effect: str
    amount: float  # the mean of its dice, all darts together
    changes: float  # the share of a subject's worth that its state gives or takes
    squares: float  # that it covers, if it has a shape
    targets: int
    span: int  # the squares to the furthest that it can touch
    inborn: bool


class Measures(NamedTuple):
    struck: float  # the chance that the usual foe hits it
    shield: bool  # it has one to give up
    regenerates: int
    potions: float  # hit points
    bites: tuple[float, ...]  # the share of harm that each of GRADES does it
    saves: float  # the chance that it saves against a spell
    nerve: float  # the chance that it passes a morale check
    large: bool
    routines: tuple[tuple[Blow, ...], ...]  # each set of blows that its melee attack could be
    reach: int  # in squares
    length: int  # its weapon's size rating
    rampage: float  # its extra blows, as a share of the most that anybody has
    charge: Blow  # from the saddle
    shot: Blow
    shots: float  # a round
    stowed: bool  # what it shoots with must first be drawn
    throws: tuple[Blow, ...]
    grade: int  # of its best weapon, as a place in GRADES
    pace: int
    charges: int  # the most squares from which it could
    flies: bool
    stands_off: bool  # its place is behind the line
    spells: tuple[Spell, ...]


def face_to_face(content: Content, creature: Creature, foe: Unit) -> World:
    """The two of them on an empty field, as figures 1 and 2. It is to be closed."""
    units = (
        replace(Unit(**asdict(creature)), name="it", side="a"),
        replace(foe, name="foe", side="b"),
    )
    return muster(Scenario("", _FIELD, content, (Side("a"), Side("b")), units), 0)


def measure(content: Content, creature: Creature) -> Measures:
    world = face_to_face(content, creature, _USUAL_FOE)
    view, figure, foe = View(world, None), world.figures[1], world.figures[2]
    ask, held = view.ask, figure.wields

    def blow(weapon: WeaponKind, kind: str = "regular", *, ranged: bool = False) -> Blow:
        seen = ask.sketch(Attack(figure.id, foe.id, weapon, kind, ranged))
        return Blow(seen.chance, seen.mean_damage, *of_effects(seen.effects))

    carried = [w for item in figure.carries.items if (w := content.weapons.get(item.id))]
    weapons = weapons_of(world, ask, figure)
    launchers = [weapon for weapon in weapons if weapon.ammunition]
    launcher = max(launchers, key=lambda w: ask.shots(w) * dice(w.damage or "0").mean, default=None)
    routines = [*ask.routines(figure), *((weapon,) for weapon in weapons if weapon.reach)]
    best, morale = ask.best_weapon(figure), content.morale.get(creature.morale)
    nerve = morale.dice if morale else creature.morale
    potions = (content.items.get(item.id) for item in figure.carries.items)
    mover = content.creatures.get(creature.mount, creature)
    found = Measures(
        struck=chance_of(view.base_number(foe) - sum(p.value for p in view.armour_class(figure))),
        shield=ask.may_sacrifice(figure),
        regenerates=creature.regenerates,
        potions=sum(max(dice(item.heals).mean, 0) for item in potions if item),
        bites=tuple(ask.bite(weapon, figure) for weapon in GRADES),
        saves=save(world, figure, ("spell",)).chance,
        nerve=min(max(dice(nerve).mean, 1), 20) / 20 if nerve else 1,
        large=figure.size > 1,
        routines=tuple(tuple(map(blow, routine)) for routine in routines),
        reach=ask.span(best),
        length=best.size_rating,
        rampage=min(creature.level, MOST) / MOST * rampages(figure),
        charge=blow(best, "charge") if figure.mount and best.reach else Blow(),
        shot=blow(launcher, ranged=True) if launcher else Blow(),
        shots=ask.shots(launcher) if launcher else 0,
        stowed=launcher is not held,
        throws=tuple(blow(w, ranged=True) for w in carried if w.ranges and not w.ammunition),
        grade=max(
            (2 if is_magic(w) else w.silver for w in (*weapons, *creature.attacks)), default=0
        ),
        pace=ask.pace(figure),
        charges=(ask.charge_band(figure, 0) or (0, 0))[1],
        flies=bool(mover.fly),
        stands_off=bool(held and not held.reach)
        or bool(creature.spells and creature.armour == "none"),
        spells=tuple(_spells(world, view, figure)),
    )
    world.close()
    return found


def of_effects(effects: Sequence[Effect]) -> tuple[float, tuple[tuple[str, float], ...]]:
    """A `Blow`'s `later` and `cripples`."""
    return (
        sum(each.chance * max(each.damage, 0) for each in effects),
        tuple((e.state, e.chance * state_of(e.state).worth ** 2) for e in effects if e.state),
    )


def weapons_of(world: World, ask: Queries, figure: Figure) -> list[WeaponKind]:
    """Those in its hand and its pack that it could use."""
    carried = (world.content.weapons.get(item.id) for item in figure.carries.items)
    return [each for each in (figure.wields, *carried) if each and ask.can_use(figure, each)]


def castings(world: World, figure: Figure) -> Iterator[tuple[Casting, int]]:
    """Each of its spells, with no subject yet, and how often it can cast it in a battle."""
    times = Counter((*figure.magic.spells, *figure.magic.powers))
    for item in figure.carries.items:
        times[item.key] += item.charges
    for key, source in sources(world, figure).items():
        spell, level = source.spell, caster_level(world, figure, source)
        casting = Casting(world, figure, spell, level, spell.hazard, [])
        yield casting, _AT_WILL if spell.at_will else times[key]


def _spells(world: World, view: View, figure: Figure) -> Iterator[Spell]:
    for cast, times in castings(world, figure):
        spell, level, effect = cast.spell, cast.level, EFFECTS[cast.spell.effect]
        amount = max(cast.dice.mean, 0)
        targets = effect.most_targets(spell, level)
        if spell.effect == "missiles":
            amount, targets = amount * targets, 1
        states = [_AFFLICTIONS[infliction(entry).id] for entry in spell.inflicts]
        states += [state_for(spell.gives) if spell.effect == "enchant" else state_of(effect.state)]
        length = spell.length / FEET
        across = {"burst": 4 * length, "cone": spell.width / FEET / 2, "line": 1}
        casting = Spell(
            spell.effect,
            amount * (_HALF_ON_A_SAVE if spell.save_halves else 1),
            max(abs(state.worth) for state in states),
            length * across.get(spell.shape, spell.width / FEET),
            targets,
            view.ask.spell_span(spell),
            not spell.levels,
        )
        yield from [casting] * times
