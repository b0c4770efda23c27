"""Playing a command out on a copy of the battle, as one side pictures it."""

from collections.abc import Generator

from game.ai.ledger import Ledger
from game.ai.normal import NormalPlayer
from game.core.commands import Command
from game.core.decision import Decision
from game.core.dice import Cup, CupState, Stream
from game.systems.battle import imagine
from game.systems.view import View

_LONGEST = 130  # work, in one playing out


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

    def __init__(self, view: View) -> None:
        self.view = view
        self._battle = battle = imagine(view, 0)
        self._players = {
            side.id: (NormalPlayer(0), battle.view(side.id)) for side in view.scenario.sides
        }
        self._seen = battle.view()

    def begin(self, real: Decision, commands: list[Command]) -> bool:
        """Takes up the position. False if the copy, which lacks the hidden, bars a command."""
        self._position = self.view.imagined(0)
        self._battle.load(self._position)
        side = self._side = real.side
        player, view = self._players[side]
        self._ledger = Ledger(view, side, player.mind(view).scales)
        decision = self._battle.decision
        if not decision or decision.actor != real.actor:
            return False
        return not any(map(decision.refusal, commands))

    def _over(self) -> bool:
        """Once next round's blows have been struck."""
        ahead = self._seen.round - self._position.round
        return ahead > 1 or (ahead == 1 and self._seen.phase in ("morale", "movement"))

    def play(self, command: Command, seed: int) -> Generator[None, None, tuple[float, int]]:
        """The side's lead a round later, and the work done: 1 a decision, or 3 for a dear one."""
        battle, ledger, work = self._battle, self._ledger, 0
        battle.load(self._position)
        battle.world.cup = _Fates(seed, self._seen)
        ledger.reopen()
        while True:
            ledger.note(battle.apply(command))
            work += 3 if self._seen.phase in ("magic", "movement", "action") else 1
            decision = battle.decision
            if not decision or self._over() or work >= _LONGEST:
                break
            yield
            player, view = self._players[decision.side]
            command = player.choose(decision, view).command
        lead, result = ledger.lead() - ledger.luck, battle.result
        if result and result.winner and result.how != "last-standing":
            lead += ledger.total / (4 if result.winner == self._side else -4)
        return lead, work
