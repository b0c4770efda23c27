"""Playing a move out for a few moves more, on a copy of the battle as one side pictures it."""

from collections.abc import Generator
from functools import partial
from itertools import permutations

from msgspec.structs import replace

from game.ai.context import Afterstate, Option
from game.ai.evaluation import chance_at, fitted_evaluation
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
TRIALS = 4  # in a set
_HORIZON = 4  # moves: any more cost as much as they tell
_HORIZON_BY_SIDES = 6  # under side initiative, where the foe's answer is longer in coming
_FADE = 0.85  # how much each later move's evaluation counts, since any one may be wrong
_NEXT_ROUND = 0.7  # and how much more it fades over a whole melee's dice
_SECOND_OPINION = 0.4  # its share in the judging of each move
_MOVE = 9  # the work of weighing a move, and one more for each figure that it takes in
_SAMPLED = 24  # squares of each sort: with fewer, every trial misses the same answer to a move
_WON = 5  # log odds
_ANSWERS = 6  # good squares, among which a foe picks
_WHIM = 0.1  # of the mean figure's worth, either way
_SHUFFLES = list(permutations(range(TRIALS)))


class PairedDice(DiceStream):
    """Each figure's rolls are set by the round, so that two plans meet the same luck.

    Over each set of trials, each die falls once in each quarter of its faces.
    """

    def __init__(self, seed: int, trial: int, view: View) -> None:
        super().__init__(DiceState(seed))
        sets, self._trial = divmod(trial, TRIALS)
        self._seed, self._view = derive(seed, -1 - sets), view
        self._made: dict[int, int] = {}
        self.totals: list[int] = []

    def roll(self, purpose: str, number: int, sides: int, roller: int = 0) -> int:
        key = int.from_bytes(purpose[:3].encode()) << 24 | self._view.round << 12 | roller
        made = self._made[key] = self._made.get(key, 0) + 1
        stream = Stream(self._seed ^ (key << 8 | made) * 0x9E3779B1)
        total = sum(
            1 + (stream.choice(_SHUFFLES)[self._trial] * sides + stream.below(sides)) // TRIALS
            for _ in range(number)
        )
        self.totals.append(total)
        return total


class Playouts:
    """Every side is played as `normal` would play it.

    `work` goes with the time taken: each command counts one, and so does weighing a blow.
    The foe's moves vary from trial to trial, since a real foe will not answer just as it would.
    A position that the same commands and rolls have led to before is not weighed again.
    """

    def __init__(self, view: View) -> None:
        self.view = view
        self._battle = battle = imagine(view, 0)
        self._ours = replace(SHREWD, nearest=MOST_A_SIDE, sampled=_SAMPLED, hasty=True)
        self._theirs = replace(self._ours, breadth=_ANSWERS, margin=_WHIM)
        self._player, self._seen = NormalPlayer(0, self._ours), battle.view()

    def begin(self, real: Decision, commands: list[Command]) -> bool:
        """Takes up the position. False if the copy, which lacks the hidden, bars a command."""
        self._position, self._side, self.work = self.view.imagined(0), real.side, 0
        self._battle.load(self._position)
        self._weighed: dict[tuple[object, ...], list[Option]] = {}
        context = self._player.context(self._seen)
        context.weighed.clear()
        self._scorekeeper = Scorekeeper(self._seen, real.side, context.valuation)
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
        battle.world.dice = self._dice = PairedDice(seed, trial, seen)
        self._line: list[Command] = []
        scorekeeper.reopen()
        self._apply(option.command)
        odds, slope, surprise = option.after.log_odds, option.after.slope, 0.0
        horizon = _HORIZON_BY_SIDES if self.view.phase == "action" else _HORIZON
        for moves in range(1, horizon + 1):
            best = yield from self._next_move(posture, derive(seed, trial))
            if best and best.after and battle.decision:
                after, ours = _reconsidered(best.after), battle.decision.side == self._side
                then, slope_then = after.log_odds if ours else -after.log_odds, after.slope
            elif battle.result and battle.result.winner:
                then, slope_then = _WON if battle.result.winner == self._side else -_WON, 0
            else:
                break
            later = seen.round > self._position.round
            weight = _FADE**moves * (_NEXT_ROUND if later else 1)
            surprise += weight * (chance_at(then - slope * scorekeeper.luck) - chance_at(odds))
            if later or not best:
                break
            odds, slope, scorekeeper.luck = then, slope_then, 0
            self._apply(best.command)
        return surprise

    def _apply(self, command: Command) -> None:
        self.work += 1
        self._line.append(command)
        self._scorekeeper.note(self._battle.apply(command))

    def _next_move(
        self, posture: Posture | None, whims: int
    ) -> Generator[None, None, Option | None]:
        """Plays on, in this round or the next, to a choice that the evaluation has weighed."""
        battle, seen = self._battle, self._seen
        while (decision := battle.decision) and seen.round <= self._position.round + 1:
            yield
            options = yield from self._options(decision, posture)
            if decision.side == self._side:
                best = max(options, key=lambda each: each.score)
            else:
                best = max(options, key=partial(_fancied, whims, decision))
            if best.after and best.after.signs.min() < 0:
                return best
            self._apply(best.command)
        return None

    def _options(
        self, decision: Decision, posture: Posture | None
    ) -> Generator[None, None, list[Option]]:
        key = (posture, *self._line, *self._dice.totals)
        if key not in self._weighed:
            context, ours = self._player.context(self._seen), decision.side == self._side
            context.posture = posture if ours else None
            context.weights = self._ours if ours else self._theirs
            self._weighed[key] = yield from self._player.weighing(decision, self._seen)
            after = next((each.after for each in self._weighed[key] if each.after), None)
            self.work += _MOVE + len(after.signs) if after else 1
        return self._weighed[key]


def _reconsidered(after: Afterstate) -> Afterstate:
    """With `normal`'s network heard too: the one that picked a move overrates it."""
    other = fitted_evaluation()
    (lead,) = other.lead(after.features.T[:, :, None], after.signs).tolist()
    # Rounding keeps the last bits, which differ between processors, from breaking a tie.
    lead = round(lead * after.mean_worth, 3) + other.pending(after.pending)
    return after._replace(lead=after.lead + _SECOND_OPINION * (lead - after.lead))


def _fancied(whims: int, decision: Decision, option: Option) -> float:
    """Its score, with a whim that is the same for a figure and a square in every play-out."""
    if not option.after:
        return option.score
    x, y = option.command.square or decision.figure.at
    whim = Stream(whims ^ decision.actor << 20 ^ x << 10 ^ y).below(201) / 100 - 1
    return option.score + _WHIM * whim * option.after.heed * option.after.mean_worth
