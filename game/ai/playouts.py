"""Playing a move out to the end of the round, on a copy of the battle as one side pictures it."""

from collections.abc import Generator
from typing import NamedTuple

from game.ai.context import Option
from game.ai.normal import NormalPlayer
from game.ai.plans import Posture
from game.ai.scorekeeper import Scorekeeper
from game.ai.weights import Weights
from game.core.commands import Command
from game.core.decision import Decision
from game.core.dice import DiceState, DiceStream, Stream
from game.systems.battle import imagine
from game.systems.view import View

MOST_A_SIDE = 12  # figures: every move's evaluation must take in them all, to be comparable
_FADE = 0.85  # how much each later move's evaluation counts, since any one may be wrong


class PairedDice(DiceStream):
    """Each figure's rolls are set by the round, so that two plans meet the same luck."""

    def __init__(self, seed: int, view: View) -> None:
        super().__init__(DiceState(seed))
        self._seed, self._view = seed, view
        self.made: dict[int, int] = {}

    def roll(self, purpose: str, number: int, sides: int, roller: int = 0) -> int:
        key = int.from_bytes(purpose[:3].encode()) << 24 | self._view.round << 12 | roller
        made = self.made[key] = self.made.get(key, 0) + 1
        stream = Stream(self._seed ^ (key << 8 | made) * 0x9E3779B1)
        return sum(1 + stream.below(sides) for _ in range(number))


class Outcome(NamedTuple):
    lead: float  # the side's, in worth, with the luck taken out
    chancy: bool  # dice were rolled on the way


class Playouts:
    """Every side is played as `normal` would play it. `work` counts the moves thought out."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._battle = battle = imagine(view, 0)
        weights = Weights(nearest=MOST_A_SIDE, sampled=8)
        self._player, self._seen = NormalPlayer(0, weights), battle.view()

    def begin(self, real: Decision, commands: list[Command]) -> bool:
        """Takes up the position. False if the copy, which lacks the hidden, bars a command."""
        self._position, self._side, self.work = self.view.imagined(0), real.side, 0
        self._battle.load(self._position)
        valuation = self._player.context(self._seen).valuation
        self._scorekeeper = Scorekeeper(self._seen, real.side, valuation)
        decision = self._battle.decision
        if not decision or (decision.actor, decision.kind) != (real.actor, real.kind):
            return False
        return not any(map(decision.refusal, commands))

    def play(
        self, option: Option, posture: Posture | None, seed: int
    ) -> Generator[None, None, Outcome]:
        battle, scorekeeper, seen = self._battle, self._scorekeeper, self._seen
        assert option.after
        yield
        battle.load(self._position)
        battle.world.dice = dice = PairedDice(seed, seen)
        scorekeeper.reopen()
        leads, chancy = [option.after.lead], False
        scorekeeper.note(battle.apply(option.command))
        while (decision := battle.decision) and seen.round == self._position.round:
            yield
            ours = decision.side == self._side
            self._player.context(seen).posture = posture if ours else None
            options = yield from self._player.weighing(decision, seen)
            best = max(options, key=lambda each: each.score)
            self.work += bool(best.after)
            if best.after and best.after.signs.min() < 0:
                leads.append(best.after.lead * (1 if ours else -1) - scorekeeper.luck)
                chancy = bool(dice.made)
            scorekeeper.note(battle.apply(best.command))
        lead = leads.pop()
        for earlier in reversed(leads):
            lead += (1 - _FADE) * (earlier - lead)
        return Outcome(lead, chancy)
