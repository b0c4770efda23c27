"""Playing a command out on a copy of the battle, as one side pictures it."""

from collections.abc import Generator

from game.ai.normal import NormalPlayer
from game.ai.temper import Temper
from game.ai.worth import Scales
from game.core.commands import Command
from game.core.dice import Cup, CupState, Stream
from game.core.events import AttackRolled, Event
from game.core.world import Snapshot
from game.systems.battle import imagine
from game.systems.view import View


class _Fates(Cup):
    """Each figure's rolls are set by the round, so that two plans meet the same luck."""

    def __init__(self, seed: int, view: View) -> None:
        super().__init__(CupState(seed))
        self._seed, self._view = seed, view
        self._made: dict[int, int] = {}

    def roll(self, purpose: str, number: int, sides: int, roller: int = 0) -> int:
        key = int.from_bytes(purpose[:3].encode()) << 24 | self._view.round << 12 | roller
        made = self._made[key] = self._made.get(key, 0) + 1
        stream = Stream(self._seed ^ (key << 8 | made) * 0x9E3779B1)
        return sum(1 + stream.below(sides) for _ in range(number))


class Rehearsal:
    """Every side is played as `normal` would play it."""

    def __init__(self, view: View, temper: Temper) -> None:
        self.view = view
        self._battle = battle = imagine(view, 0)
        self._players = {
            side.id: (NormalPlayer(0, temper), battle.view(side.id)) for side in view.scenario.sides
        }
        self._judge, self._seen = NormalPlayer(0, temper), battle.view()

    def allows(self, position: Snapshot, actor: int, command: Command) -> bool:
        """Whether the command is open in the copy, which lacks the hidden."""
        self._battle.load(position)
        decision = self._battle.decision
        return bool(decision and decision.actor == actor and not decision.refusal(command))

    def play(
        self, position: Snapshot, command: Command, seed: int, last_round: int, most: int
    ) -> Generator[None, None, tuple[float, int]]:
        """The side's lead after that round or so many decisions, and the decisions made."""
        battle, seen = self._battle, self._seen
        battle.load(position)
        battle.world.cup = _Fates(seed, seen)
        luck, made = 0.0, 0
        while True:
            luck += self._apply(command)
            made += 1
            decision = battle.decision
            if not decision or seen.round > last_round or made >= most:
                return self._lead() - luck * TRUST, made
            yield
            player, view = self._players[decision.side]
            command = player.choose(decision, view).command

    def _apply(self, command: Command) -> float:
        """Returns how much better for the side the attack rolls fell than they should have."""
        scales = self._judge.mind(self._seen).scales
        before = {f.id: (f.health.hp, f.ready) for f in self._seen.figures}
        return sum(self._luck(scales, e, before) for e in self._battle.apply(command))

    def _luck(self, scales: Scales, event: Event, before: dict[int, tuple[int, bool]]) -> float:
        if not isinstance(event, AttackRolled):
            return 0.0
        target = self._seen.figure(event.target)
        hp, ready = before.get(event.target, (0, False))
        if not (target and ready):
            return 0.0
        surprise = (event.hit - event.forecast.chance) * scales.hit_at(event.forecast, target, hp)
        return -surprise if target.side == self.view.side else surprise

    def _lead(self) -> float:
        seen, side = self._seen, self.view.side
        scales = self._judge.mind(seen).scales
        lead = total = 0.0
        for figure in seen.figures:
            worth = scales.worth(figure)
            lead += worth if figure.side == side else -worth
            total += worth
        result = self._battle.result
        if result and result.winner and result.how != "last-standing":
            return total if result.winner == side else -total
        return lead


TRUST = 1.0
