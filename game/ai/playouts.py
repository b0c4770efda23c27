"""Playing a move out for a few moves more, on a copy of the battle as one side pictures it."""

from collections.abc import Generator
from itertools import permutations

from msgspec.structs import replace

from game.ai.context import Option
from game.ai.normal import NormalPlayer
from game.ai.plans import Posture
from game.ai.scorekeeper import Scorekeeper
from game.ai.weights import SHREWD
from game.core.commands import Command
from game.core.decision import Decision
from game.core.dice import DiceState, DiceStream, Stream, derive
from game.systems.battle import imagine
from game.systems.view import View

MOST_A_SIDE = 12  # figures: every move's evaluation must take in them all, to be comparable
TRIALS = 4  # the most of one move
_HORIZON = 4  # moves: any more add as much chance as they tell
_FADE = 0.85  # how much each later move's evaluation counts, since any one may be wrong
_NEXT_ROUND = 0.4  # and how much more it fades over a whole melee's dice
_OTHER_WORK = 0.15  # a decision that is no move, in moves
_SHUFFLES = list(permutations(range(TRIALS)))


class PairedDice(DiceStream):
    """Each figure's rolls are set by the round, so that two plans meet the same luck.

    Over the trials of one seed, each die falls once in each quarter of its faces.
    """

    def __init__(self, seed: int, trial: int, view: View) -> None:
        super().__init__(DiceState(seed))
        self._seed, self._trial, self._view = seed, trial, view
        self._made: dict[int, int] = {}

    def roll(self, purpose: str, number: int, sides: int, roller: int = 0) -> int:
        key = int.from_bytes(purpose[:3].encode()) << 24 | self._view.round << 12 | roller
        made = self._made[key] = self._made.get(key, 0) + 1
        stream = Stream(self._seed ^ (key << 8 | made) * 0x9E3779B1)
        return sum(
            1 + (stream.choice(_SHUFFLES)[self._trial] * sides + stream.below(sides)) // TRIALS
            for _ in range(number)
        )


class Playouts:
    """Every side is played as `normal` would play it. `work` counts the moves thought out.

    The foe's moves vary from trial to trial, since a real foe will not answer just as it would.
    """

    def __init__(self, view: View) -> None:
        self.view = view
        self._battle = battle = imagine(view, 0)
        weights = replace(SHREWD, nearest=MOST_A_SIDE, sampled=8)
        self._player, self._seen = NormalPlayer(0, weights), battle.view()

    def begin(self, real: Decision, commands: list[Command]) -> bool:
        """Takes up the position. False if the copy, which lacks the hidden, bars a command."""
        self._position, self._side, self.work = self.view.imagined(0), real.side, 0.0
        self._battle.load(self._position)
        valuation = self._player.context(self._seen).valuation
        self._scorekeeper = Scorekeeper(self._seen, real.side, valuation)
        decision = self._battle.decision
        if not decision or (decision.actor, decision.kind) != (real.actor, real.kind):
            return False
        return not any(map(decision.refusal, commands))

    def play(
        self, option: Option, posture: Posture | None, seed: int, trial: int
    ) -> Generator[None, None, float]:
        """What the moves that follow add to the option's chance, with the luck taken out."""
        battle, scorekeeper, seen = self._battle, self._scorekeeper, self._seen
        assert option.after
        yield
        battle.load(self._position)
        battle.world.dice = PairedDice(seed, trial, seen)
        scorekeeper.reopen()
        scorekeeper.note(battle.apply(option.command))
        chance, stake, surprise = option.after.chance, option.after.stake, 0.0
        for moves in range(1, _HORIZON + 1):
            best = yield from self._next_move(posture, derive(seed, trial))
            if best and best.after and battle.decision:
                ours = battle.decision.side == self._side
                then, stake_then = (
                    best.after.chance if ours else 1 - best.after.chance,
                    best.after.stake,
                )
            elif battle.result and battle.result.winner:
                then, stake_then = battle.result.winner == self._side, 0
            else:
                break
            later = seen.round > self._position.round
            weight = _FADE**moves * (_NEXT_ROUND if later else 1)
            surprise += weight * (then - chance - stake * scorekeeper.luck)
            if later or not best:
                break
            chance, stake, scorekeeper.luck = then, stake_then, 0
            scorekeeper.note(battle.apply(best.command))
        return surprise

    def _next_move(
        self, posture: Posture | None, jitter: int
    ) -> Generator[None, None, Option | None]:
        """Plays on, in this round or the next, to a choice that the evaluation has weighed."""
        battle, seen = self._battle, self._seen
        while (decision := battle.decision) and seen.round <= self._position.round + 1:
            yield
            context = self._player.context(seen)
            ours = decision.side == self._side
            context.posture, context.jitter = (posture, 0) if ours else (None, jitter)
            options = yield from self._player.weighing(decision, seen)
            best = max(options, key=lambda each: each.score)
            self.work += 1 if best.after else _OTHER_WORK
            if best.after and best.after.signs.min() < 0:
                return best
            self._scorekeeper.note(battle.apply(best.command))
        return None
