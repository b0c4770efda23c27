"""Who wins each shipped battle between `normal` players, and which rules come into it."""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from game.core.events import AttackRolled, Became, ChargeBegan, Checked, Event, Handled, Moved
from game.core.scenario import Scenario
from game.files.scenarios.catalog import shipped_battles
from game.files.scenarios.reader import load_scenario
from game.match.batch_tally import wilson
from game.match.batches import fight
from game.systems.battle import Battle

LEAST_SHARE = {2: 0.35, 3: 0.28}  # by the number of sides
MOST_AT_THE_LIMIT = 0.02
MOST_EARLY_CHARGES = 0.15
LEAST_SEEN = 1 / 3
# By the kind of event that shows a rule in use, and not merely on offer.
RULES: dict[type[Event], tuple[str, ...]] = {
    AttackRolled: ("backstab", "cover", "prone-plate"),
    Checked: ("hide", "rally", "stand-and-mount"),
    Became: ("dismount-attack",),
    Handled: ("quick-draw", "pick-up"),
    Moved: ("fighting-withdrawal",),
}


def rules_in(event: Event) -> Iterator[str]:
    """Those of RULES that the event shows."""
    used = [event.rule]
    if isinstance(event, AttackRolled):
        used = [modifier.rule for modifier in event.forecast.modifiers]
    return (rule for rule in used if rule in RULES.get(type(event), ()))


@dataclass
class Runs:
    """Totals over the runs of one battle."""

    scenario: Scenario
    count: int = 0
    rounds: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    charges: Counter[int] = field(default_factory=Counter)  # by round
    seen: Counter[str] = field(default_factory=Counter)  # the runs that had each rule
    goals: Counter[str] = field(default_factory=Counter)  # the harder goals met, by side

    def play(self, seed: int) -> list[Event]:
        battle = Battle(self.scenario, seed, record=False)
        events = [event for events in fight(battle, {}) for event in events]
        assert battle.result
        self.count += 1
        self.rounds += battle.view().round
        self.wins[battle.result.winner] += 1
        self.endings[battle.result.how] += 1
        self.charges.update(event.round for event in events if isinstance(event, ChargeBegan))
        self.seen.update({rule for event in events for rule in rules_in(event)})
        self.goals.update({p.goal.side for p in battle.view().goals() if p.outlook == "met"})
        return events

    def lopsided(self) -> bool:
        sides = self.scenario.sides
        return any(self.wins[side.id] / self.count < LEAST_SHARE[len(sides)] for side in sides)

    def __str__(self) -> str:
        def won(side: str) -> str:
            low, high = wilson(self.wins[side], self.count)
            return f"{side} {self.wins[side] / self.count:.0%} ({low:.0%} to {high:.0%})"

        def shares(counts: Counter[str]) -> str:
            return ", ".join(f"{key} {n / self.count:.0%}" for key, n in counts.most_common())

        return (
            f"{', '.join(won(side.id) for side in self.scenario.sides)}; {self.wins['']} drawn; "
            f"{self.rounds / self.count:.1f} rounds; "
            f"{self.charges[1]} of {self.charges.total()} charges in round 1\n"
            f"  ended by: {shares(self.endings)}\n"
            f"  harder goal met: {shares(self.goals) or 'never'}\n"
            f"  seen: {shares(self.seen) or 'none'}"
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("battles", nargs="*", help="ids; all if none")
    parser.add_argument("-n", type=int, default=100, help="runs of each")
    parser.add_argument("--seed", type=int, default=9_000_000, help="that of the first run")
    args = parser.parse_args()
    paths = {listing.path.stem: listing.path for listing in shipped_battles()}
    if unknown := set(args.battles) - set(paths):
        parser.error(f"no such battle: {', '.join(sorted(unknown))}")
    if args.n < 1:
        parser.error("-n must be 1 or more")
    battles = []
    for name in args.battles or paths:
        battles.append(runs := Runs(load_scenario(paths[name])))
        for seed in range(args.seed, args.seed + args.n):
            runs.play(seed)
        print(f"{name}: {runs}", flush=True)
    played = args.n * len(battles)
    timed_out = sum(runs.endings["round-limit"] for runs in battles)
    charges = sum((runs.charges for runs in battles), Counter[int]())
    early = charges[1] / max(charges.total(), 1)
    print(f"{timed_out} of {played} runs ended at the round limit")
    print(f"{early:.0%} of {charges.total()} charges came in round 1")
    missed = any(runs.lopsided() for runs in battles) or timed_out >= MOST_AT_THE_LIMIT * played
    if args.battles:  # the other two aims are for all the battles together
        return int(missed)
    rare = [
        rule
        for rules in RULES.values()
        for rule in rules
        if all(runs.seen[rule] < LEAST_SEEN * args.n for runs in battles)
    ]
    print(f"In under a third of every battle's runs: {', '.join(rare) or 'none'}")
    return int(missed or early >= MOST_EARLY_CHARGES or bool(rare))


if __name__ == "__main__":
    raise SystemExit(main())
