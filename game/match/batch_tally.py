"""What came of some battles. It holds only counts, so tallies add up alike in any order."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec import Struct, field
from msgspec.structs import astuple

from game.core.events import (
    AttackRolled,
    Became,
    Checked,
    Damaged,
    Event,
    Fell,
    PhaseBegan,
    RoundBegan,
)
from game.core.forecast import Modifier
from game.match.batches import fight
from game.rules.book import RULES
from game.systems.battle import Battle

Interval = tuple[float, float]
_ROLLED_AHEAD = {rule.id for rule in RULES if rule.rolls_ahead}
_Z = 1.959964  # 95% of the normal curve lies within this many deviations


class Tally(Struct):
    battles: int = 0
    decisions: int = 0
    attacks: int = 0
    hits: int = 0
    wins: Counter[str] = field(default_factory=Counter)  # by side; "" counts the draws
    endings: Counter[str] = field(default_factory=Counter)  # by Result.how
    lengths: Counter[int] = field(default_factory=Counter)  # battles, by their last round
    # By rule.
    fired: Counter[str] = field(default_factory=Counter)
    fired_in: Counter[str] = field(default_factory=Counter)  # battles
    # By figure.
    survived: Counter[int] = field(default_factory=Counter)
    dealt: Counter[int] = field(default_factory=Counter)
    taken: Counter[int] = field(default_factory=Counter)
    felled: Counter[int] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        pairs = zip(astuple(self), astuple(other), strict=True)
        return Tally(*(mine + theirs for mine, theirs in pairs))

    @property
    def rounds(self) -> int:
        return sum(length * battles for length, battles in self.lengths.items())


def tally_fight(battle: Battle, levels: Mapping[str, str]) -> tuple[Tally, list[Event]]:
    """Plays a new battle to its end. Returns its tally, and all that happened."""
    tally, events = Tally(battles=1), list(battle.prologue)
    for more in fight(battle, levels):
        tally.decisions += 1
        events += more
    assert battle.result
    tally.wins[battle.result.winner] = tally.endings[battle.result.how] = 1
    tally.lengths[battle.world.round] = 1
    for figure in battle.world.figures.values():
        if not figure.fallen:
            tally.survived[figure.id] = 1
    for event in events:
        if isinstance(event, AttackRolled):
            tally.attacks += 1
            tally.hits += event.hit
        elif isinstance(event, Damaged):
            tally.dealt[event.actor] += event.amount
            tally.taken[event.target] += event.amount
        elif isinstance(event, Fell):
            tally.felled[event.actor] += 1
    tally.fired.update(_firings(events))
    tally.fired_in.update(iter(tally.fired))
    return tally, events


def _firings(events: Iterable[Event]) -> list[str]:
    """A rule fires once for each use: a charge and its blow are one."""
    fired: list[str] = []
    under_way: set[tuple[int, str]] = set()
    for event in events:
        if isinstance(event, RoundBegan | PhaseBegan):
            under_way.clear()
            continue
        if isinstance(event, Checked | Became) and event.rule in _ROLLED_AHEAD:
            continue
        rules = {event.rule, *(rule for part in _parts(event) for rule in (part.rule, part.by))}
        deed = (event.actor, event.rule)
        if deed in under_way or isinstance(event, Fell):
            rules.discard(event.rule)
        fired += filter(None, rules)
        if isinstance(event, AttackRolled | Damaged | Fell):
            under_way.discard(deed)
        else:
            under_way.add(deed)
    return fired


def _parts(event: Event) -> Iterable[Modifier]:
    """The modifiers that changed its roll. Those of a hit's damage count with the attack."""
    if isinstance(event, AttackRolled):
        blow = event.forecast
        extra = (part for part in blow.damage_modifiers if part.rule != "damage")
        return filter(None, (*blow.modifiers, *blow.doublings, blow.multiplier, *extra))
    if isinstance(event, Damaged):
        return filter(None, [event.resisted])
    return event.modifiers if isinstance(event, Checked) else ()


def wilson(successes: int, trials: int) -> Interval:
    """Wilson's 95% interval for a rate."""
    weight = trials + _Z**2
    centre = (successes + _Z**2 / 2) / weight
    spread = successes * (trials - successes) / trials if trials else 0
    half = _Z * math.sqrt(spread + _Z**2 / 4) / weight
    return max(centre - half, 0.0), min(centre + half, 1.0)


def paired_interval(gained: int, lost: int, pairs: int) -> Interval:
    """Bonett and Price's 95% interval for the change in a rate, from the pairs that differed."""
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    half = _Z * math.sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    return max(up - down - half, -1.0), min(up - down + half, 1.0)
