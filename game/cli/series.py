"""The battles that `simulate` fights, and what they add up to."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct, field

from game.core.dice import derive
from game.core.scenario import Scenario
from game.core.world import Snapshot
from game.files.saves.event_log import log_lines
from game.files.saves.format import encode
from game.match.batch_tally import Tally, tally_fight
from game.match.batches import with_other_dice, without
from game.systems.battle import Battle


class Outcome(NamedTuple):
    """What came of one battle of a series."""

    tally: Tally
    without: Tally  # from the same seed, with the rule left out
    log: bytes
    save: bytes


class Series(NamedTuple):
    scenario: Scenario
    battles: int
    seed: int
    levels: dict[str, str]
    start: Snapshot | None = None  # a saved position to fight on from
    without: str = ""
    log: bool = False
    save: bool = False  # the last battle

    def fight(self, number: int) -> Outcome:
        seed, keep = derive(self.seed, number), self.save and number == self.battles - 1
        start = self.start and with_other_dice(self.start, seed)
        battle = Battle(self.scenario, seed, record=keep, start=start)
        tally, events = tally_fight(battle, self.levels)
        log = log_lines(number, events, battle.view()) if self.log else b""
        save = encode(battle, self.levels) if keep else b""
        battle.close()
        other = Tally()
        if self.without:
            battle = Battle(without(self.scenario, self.without), seed, record=False, start=start)
            other, _ = tally_fight(battle, self.levels)
            battle.close()
        return Outcome(tally, other, log, save)


class Totals(Struct):
    tally: Tally = field(default_factory=Tally)
    without: Tally = field(default_factory=Tally)
    # By side: the battles that it won only without the rule, and only with it.
    gained: Counter[str] = field(default_factory=Counter)
    lost: Counter[str] = field(default_factory=Counter)
    save: bytes = b""

    def add(self, outcome: Outcome) -> None:
        self.tally += outcome.tally
        self.save = outcome.save
        if outcome.without.battles:
            self.without += outcome.without
            self.gained += outcome.without.wins - outcome.tally.wins
            self.lost += outcome.tally.wins - outcome.without.wins
