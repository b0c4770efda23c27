"""The reckoning of a battle: each side's losses and luck, and what each figure did."""

import math
from collections import Counter
from typing import Literal

from msgspec import Struct

from game.core.events import AttackRolled, Became, Damaged, Fell
from game.core.figure import Figure
from game.rules.judging.figures import REMOVED
from game.systems.battle import Battle
from game.systems.view import View

Fate = Literal["standing", "escaped", "withdrew", "helpless", "surrendered", "fled", "down"]
_DEPARTURES: dict[str, Fate] = {
    "fled": "fled", "escaped": "escaped", "withdrew": "withdrew", REMOVED: "withdrew"
}  # fmt: skip


class Deeds(Struct):
    """Damage and kills count against foes only."""

    figure: Figure
    fate: Fate
    attacks: int = 0
    hits: int = 0
    damage: int = 0
    kills: int = 0


class SideTally(Struct):
    side: str
    name: str
    deeds: list[Deeds]
    chances: list[float]  # of each attack that it rolled

    @property
    def troops(self) -> list[Deeds]:
        return [deeds for deeds in self.deeds if not deeds.figure.is_horse]

    @property
    def fates(self) -> Counter[Fate]:
        return Counter(deeds.fate for deeds in self.troops)

    @property
    def hits(self) -> int:
        return sum(deeds.hits for deeds in self.deeds)

    @property
    def expected(self) -> float:
        return sum(self.chances)

    @property
    def luck(self) -> str:
        """Judged by how far fair dice usually stray, over just these attacks."""
        if not self.chances:
            return "Never rolled to hit."
        surplus = self.hits - self.expected
        usual = math.sqrt(sum(chance * (1 - chance) for chance in self.chances))
        if abs(surplus) <= max(usual, 1):
            return "The dice ran about even."
        if abs(surplus) <= 2 * usual:
            return "The dice were kind." if surplus > 0 else "The dice were unkind."
        return "The dice were very kind." if surplus > 0 else "The dice were cruel."


def fate(figure: Figure) -> Fate:
    if figure.gone:
        return _DEPARTURES.get(figure.gone.how, "down")
    if figure.down:
        return "down"
    if figure.prisoner:
        return "surrendered"
    return "helpless" if figure.helpless else "standing"


def tally(battle: Battle) -> list[SideTally]:
    """In the scenario's order of sides. A horse is listed only if it fought or fell, and under
    each side that it fought for.
    """
    figures, opening = battle.world.figures, View.of(battle.scenario, battle.opening)
    # A horse may change hands.
    first = {f.id: f.side for f in opening.everybody if f.is_horse}
    serves = {entity: first.get(entity, figure.side) for entity, figure in figures.items()}
    deeds = {
        (f.id, side): Deeds(f, fate(f) if side == f.side else "surrendered")
        for f in figures.values()
        for side in (serves[f.id], f.side)
    }
    sides = {s.id: SideTally(s.id, s.title, [], []) for s in battle.scenario.sides}
    for event in battle.events:
        side = serves.get(event.actor, "")
        if side not in sides or event.target not in serves:
            continue
        doer = deeds.setdefault((event.actor, side), Deeds(figures[event.actor], "surrendered"))
        against_foe = side != serves[event.target]
        if isinstance(event, Became) and event.state == "mounted":
            serves[event.target] = side
        elif isinstance(event, AttackRolled):
            doer.attacks += 1
            doer.hits += event.hit
            sides[side].chances.append(event.forecast.chance)
        elif isinstance(event, Damaged) and against_foe:
            doer.damage += event.amount
        elif isinstance(event, Fell) and against_foe:
            doer.kills += 1
    for (_, side), done in deeds.items():
        noted = not done.figure.is_horse or done.attacks or done.fate == "down"
        removed = done.figure.gone and done.figure.gone.how == REMOVED and not done.attacks
        if noted and side in sides and not removed:
            sides[side].deeds.append(done)
    return [side for side in sides.values() if side.deeds]
