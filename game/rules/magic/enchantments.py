"""Spells that stay on a figure and change its numbers. A spell's row says which, in `gives`."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.core.blow import Blow
from game.core.board import FEET
from game.core.commands import Refusal
from game.core.components import Component, Condition
from game.core.content import Enchantment, Row, SpellKind
from game.core.dice import dice
from game.core.events import Noted
from game.core.facts import Fact, Note, Quoted, label
from game.core.figure import Figure
from game.core.forecast import Attack, Forecast, Modifier, modifier
from game.core.routes import Way
from game.core.rule import Rule
from game.core.states import State, Status
from game.core.world import Step, World
from game.rules.monsters.immunity import is_magic
from game.rules.rolls.attacking import REGULAR, Grant
from game.rules.rolls.checks import Check, Save, Test
from game.rules.rolls.extra_attack import ExtraAttack
from game.rules.rolls.to_hit import Land

ID = "enchantments"

# The kinds of attack that a figure spends its round on, as against those that it is granted.
_OWN_ATTACKS = (REGULAR, "charge", "meet-charge", "second-shot")
_AGAIN = label(ID, "again", "haste doubles every attack.")
_TWICE = label(ID, "twice", "Hasted: another attack may follow this one")
_RESTS = label(ID, "rests", "Slowed: no attack next round after this one")
_DECOY = label(ID, "decoy", "Mirror images: {number}% of hits fall on a decoy instead.")
_GLANCES = label(ID, "glances", "Missiles that are not magic cannot harm it")
_SLOW = Refusal(ID, "One who is slowed cannot attack two rounds running.")

_boon = partial(State, rule=ID, tone="boon", spray="blue", wholesale=True, rank=52)
_bane = partial(State, rule=ID, spray="smoke", wholesale=True, rank=35)
_HASTED = _boon("hasted", log=("is hasted", "are hasted"), icon="haste", worth=0.45)
_SLOWED = _bane("slowed", log=("is slowed", "are slowed"), icon="slow", worth=-0.24)
_ENLARGED = _boon("enlarged", log=("grows huge", "grow huge"), icon="enlarge", worth=0.35)
_MIRRORED = _boon(
    "mirrored", log=("splits into images", "split into images"), icon="mirror_image", worth=0.3
)
_PROOF = _boon(
    "missile-proof", log=("is proof against missiles", "are proof against missiles"),
    icon="protection_from_missiles", worth=0.15,
)  # fmt: skip
_FLYING = _boon("flying", log=("takes to the air", "take to the air"), icon="fly", worth=0.04)
_PROTECTED = _boon(
    "protected", log=("is protected", "are protected"), icon="protection_from_evil", worth=0.06
)
_STRENGTHENED = _boon(
    "strengthened", log=("is strengthened", "are strengthened"), icon="blessed", worth=0.15
)
_WEAKENED = _bane("weakened", log=("is weakened", "are weakened"), icon="bane", worth=-0.15)


class Enchanted(Condition, frozen=True):
    """The card and the board show each spell's own state, and not this one."""

    spells: tuple[str, ...] = ()
    decoys: int = 0
    state = State("enchanted", ID, badge=False, tone="power", ended_by=())


class SlowAttack(Component, frozen=True):
    """The last round in which it attacked while slowed."""

    round: int


class DecoyRoll(Test, frozen=True):
    purpose, words = "decoy", "Decoy"


class Compounded(Fact, frozen=True):
    """Two reasons for one multiplier."""

    first: Note
    second: Note

    @property
    def text(self) -> str:
        return f"{self.first.text} and {self.second.text.lower()}"


def state_for(gives: Enchantment) -> State:
    """That of the most telling thing that it does."""
    states = {
        _HASTED: gives.pace == "double",
        _SLOWED: gives.pace == "half",
        _ENLARGED: gives.damage_times > 1,
        _MIRRORED: gives.decoys,
        _PROOF: gives.missile_proof,
        _FLYING: gives.fly,
        _WEAKENED: gives.to_hit + gives.damage + gives.ac + gives.saves < 0,
        _STRENGTHENED: gives.to_hit or gives.damage,
    }
    return next((state for state, fits in states.items() if fits), _PROTECTED)


def spells_on(world: World, figure: Figure) -> list[SpellKind]:
    enchanted = figure.get(Enchanted) if figure.conditions else None
    return [world.content.spells[name] for name in enchanted.spells] if enchanted else []


def enchant(world: World, caster: Figure, figure: Figure, spell: SpellKind) -> None:
    before = figure.get(Enchanted) or Enchanted()
    decoys = before.decoys
    if spell.gives.decoys:
        decoys += max(world.dice.total("count", dice(spell.gives.decoys), caster.id), 1)
    world.put(figure.id, Enchanted((*before.spells, spell.id), decoys))
    world.become(figure, state_for(spell.gives), ID)


def _pace(world: World, figure: Figure) -> SpellKind | None:
    """The spell that doubles or halves it. One of each cancel out."""
    spells = {spell.gives.pace: spell for spell in spells_on(world, figure) if spell.gives.pace}
    return next(iter(spells.values())) if len(spells) == 1 else None


def doubles(blow: Forecast) -> bool:
    """Whether haste lets another attack follow this one."""
    return _TWICE in blow.near_misses


def _glances_off(world: World, attack: Attack) -> bool:
    if not attack.ranged or attack.weapon.missile == "flask" or is_magic(attack.weapon):
        return False
    spells = spells_on(world, world.figures[attack.target])
    return any(spell.gives.missile_proof for spell in spells)


def _named(spell: SpellKind) -> Note:
    return Quoted(ID, spell.title)


class Intercept(Step, frozen=True):
    """A hit may glance off, or fall on a decoy, before anybody is asked about a shield."""

    def run(self, world: World) -> None:
        steps = reversed(list(enumerate(world.stack)))
        place, landing = next((place, step) for place, step in steps if isinstance(step, Land))
        target = world.figures[landing.attack.target]
        if _glances_off(world, landing.attack):
            del world.stack[place:]
            world.emit(Noted(_GLANCES, rule=ID, actor=target.id))
        elif (enchanted := target.get(Enchanted)) and (decoys := enchanted.decoys):
            if not Check(ID, DecoyRoll(ID), f"d{decoys + 1}", 2, False).roll(world, target, ID):
                world.stack[place] = replace(landing, forecast=replace(landing.forecast, decoys=0))
                return
            del world.stack[place:]
            kept = [s.id for s in spells_on(world, target) if decoys > 1 or not _only_decoys(s)]
            if kept:
                world.put(target.id, Enchanted(tuple(kept), decoys - 1))
            else:
                world.remove(target.id, Enchanted)


def _only_decoys(spell: SpellKind) -> bool:
    return replace(spell.gives, decoys="") == Enchantment()


class Enchantments(Rule):
    """It doubles or halves the finished move, so it comes after every rule that adds to that."""

    id = ID
    title = "Enchantments"
    fixed = True
    restricts = ("attack", "charge", "shoot", "throw", "second_shot", "improvise")

    def statuses(self, world: World, figure: Figure) -> Iterator[Status]:
        enchanted = figure.get(Enchanted) or Enchanted()
        for spell in spells_on(world, figure):
            gist = f"{enchanted.decoys} left" if spell.gives.decoys else ""
            if spell.gives.pace == "half" and self.forbids(world, figure, "attack", None):
                gist = "no attack now"
            yield Status(state_for(spell.gives), f"{spell.title}. {spell.summary}", gist)

    def aids(self, world: World, figure: Figure, test: Note) -> Iterator[Modifier]:
        for spell in spells_on(world, figure) if isinstance(test, Save) else ():
            if spell.gives.saves:
                yield modifier(spell.gives.saves, _named(spell))

    def guards(self, world: World, figure: Figure) -> Iterator[Modifier]:
        return (modifier(-s.gives.ac, _named(s)) for s in spells_on(world, figure) if s.gives.ac)

    def forbids(self, world: World, figure: Figure, deed: str, using: Row | None) -> Refusal | None:
        last = figure.get(SlowAttack)
        spell = _pace(world, figure) if last and last.round == world.round - 1 else None
        return _SLOW if spell and spell.gives.pace == "half" else None

    def modify(self, blow: Blow) -> None:
        if not (blow.attacker.conditions or blow.target.conditions):
            return
        for spell in spells_on(blow.world, blow.attacker):
            gives, why = spell.gives, _named(spell)
            if gives.to_hit:
                blow.to_hit(gives.to_hit, why)
            if gives.damage and not blow.weapon.fixed_damage:
                blow.to_damage(gives.damage, why)
            if gives.damage_times > 1 and not blow.weapon.fixed_damage:
                times, earlier = gives.damage_times, blow.multiplier
                blow.multiplier = (
                    modifier(times * earlier.value, Compounded(ID, earlier.note, why))
                    if earlier
                    else modifier(times, why)
                )
        pace = _pace(blow.world, blow.attacker) if blow.kind in _OWN_ATTACKS else None
        if pace and pace.gives.pace == "half":
            blow.nearly(_RESTS)
        elif pace and blow.weapon.missile not in ("sling", "crossbow"):
            blow.nearly(_TWICE)
        if _glances_off(blow.world, blow.attack):
            blow.resisted, blow.harmless = modifier(0, _GLANCES), True
        elif (enchanted := blow.target.get(Enchanted)) and (decoys := enchanted.decoys):
            blow.decoys = decoys
            blow.also(_DECOY.of(number=round(100 * decoys / (decoys + 1))), decoys / (decoys + 1))

    def rolled(self, world: World, attack: Attack, forecast: Forecast, roll: int) -> None:
        figure = world.figures[attack.attacker]
        if attack.kind not in _OWN_ATTACKS or not (spell := _pace(world, figure)):
            return
        if spell.gives.pace == "half":
            world.put(figure.id, SlowAttack(world.round))
            return
        grant = Grant(ID, prefer=attack.target)
        if attack.ranged:
            grant = replace(grant, actions=("shoot", "throw"))
        elif attack.weapon in figure.nature.attacks:
            grant = replace(grant, weapon=attack.weapon)
        world.push(ExtraAttack(figure.id, grant, _AGAIN))

    def hit(self, world: World, attack: Attack) -> None:
        if world.figures[attack.target].get(Enchanted):
            world.push(Intercept())

    def ways(self, world: World, figure: Figure) -> Iterator[Way]:
        return (
            Way("fly", spell.gives.fly) for spell in spells_on(world, figure) if spell.gives.fly
        )

    def speeds(self, world: World, figure: Figure) -> Iterator[Modifier]:
        if spell := _pace(world, figure.horse or figure):
            others = (rule for rule in world.book.by_hook["speeds"] if rule is not self)
            feet = max(sum(part.value for rule in others for part in rule.speeds(world, figure)), 0)
            paced = (
                feet * 2
                if spell.gives.pace == "double"
                else max(feet // 2 // FEET * FEET, min(feet, FEET))
            )
            yield modifier(paced - feet, _named(spell))
