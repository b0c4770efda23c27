"""Dwarves, elves, halflings and gnomes. Their hit dice are rolled at the muster."""

from collections.abc import Iterator

from game.core.blow import Blow
from game.core.commands import Refusal
from game.core.content import HUMAN, Content, Row, SpeciesKind, WeaponKind
from game.core.facts import Fact, Note, Quoted, listed
from game.core.figure import Figure
from game.core.forecast import Modifier, modifier
from game.core.rule import Rule
from game.core.states import State, Status
from game.core.world import World
from game.rules.ground.squares import ways_of
from game.rules.rolls.checks import Save

ID = "species"

_USUAL = SpeciesKind()
_GIFTS = State("kindred", ID, icon="person", badge=False, tone="power", rank=85, name="species")


class Unharmed(Fact, frozen=True):
    species: str
    threat: str
    words = "{species}: immune to {threat}"


def species_of(world: World, figure: Figure) -> SpeciesKind:
    return world.content.species[figure.nature.species]


def in_words(kind: SpeciesKind, content: Content) -> list[str]:
    """How it differs from a human, but for its move."""
    barred = [content.weapons[weapon].title.lower() for weapon in kind.barred]
    barred = barred if kind.heavy_weapons else ["heavy weapon", *barred]
    parts = {
        f"{kind.saves:+} to saves": kind.saves,
        f"{kind.missiles:+} to hit with missiles": kind.missiles,
        "hit dice one size smaller": kind.smaller_dice,
        f"immune to {listed(kind.immune)}": kind.immune,
        f"no {listed(barred, 'or')}": barred,
    }
    return [words for words, true in parts.items() if true]


class Species(Rule):
    id = ID
    title = "Dwarves and elves"
    fixed = True
    blows = ("missile",)
    restricts = ("wield", "aim", "shoot")

    def statuses(self, world: World, figure: Figure) -> Iterator[Status]:
        kind = species_of(world, figure)
        if kind.id != HUMAN and (parts := in_words(kind, world.content)):
            yield Status(_GIFTS, f"{kind.title}: {'; '.join(parts)}.", kind.title.lower())

    def speeds(self, world: World, figure: Figure) -> Iterator[Modifier]:
        kind = species_of(world, figure)
        if kind.move == _USUAL.move or figure.nature.move != _USUAL.move or figure.horse:
            return
        if figure.nature.final:
            return
        if all(way.feet <= _USUAL.move for way in ways_of(world, figure)):  # short legs fly as fast
            yield modifier(kind.move - _USUAL.move, Quoted(ID, kind.title))

    def aids(self, world: World, figure: Figure, test: Note) -> Iterator[Modifier]:
        if isinstance(test, Save) and (kind := species_of(world, figure)).saves:
            yield modifier(kind.saves, Quoted(ID, kind.title))

    def modify(self, blow: Blow) -> None:
        if blow.weapon.missile and (kind := species_of(blow.world, blow.attacker)).missiles:
            blow.to_hit(kind.missiles, Quoted(ID, kind.title))

    def exempts(self, world: World, figure: Figure, threat: str) -> Note | None:
        kind = species_of(world, figure)
        return Unharmed(ID, kind.title, threat) if threat in kind.immune else None

    def forbids(self, world: World, figure: Figure, deed: str, using: Row | None) -> Refusal | None:
        weapon, kind = using or figure.wields, species_of(world, figure)
        if isinstance(weapon, WeaponKind) and not kind.can_use(weapon):
            return Refusal(
                ID, f"No {kind.title.lower()} is big enough for the {weapon.title.lower()}."
            )
        return None
