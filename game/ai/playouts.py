"""Playing a command out on a copy of the battle, as one side pictures it."""

from collections.abc import Generator

from game.ai.normal import NormalPlayer
from game.ai.plans import Posture
from game.ai.scorekeeper import Scorekeeper
from game.ai.weights import APPRAISING
from game.core.commands import Command
from game.core.decision import Decision
from game.core.dice import DiceState, DiceStream, Stream
from game.systems.battle import imagine
from game.systems.view import View

# Work is counted in commands carried out. Choosing one costs as much again as this, by phase.
_CHOOSING = {"movement": 8, "action": 8, "magic": 8}
_USUAL_CHOOSING = 2


class _PairedDice(DiceStream):
    """Each figure's rolls are set by the round, so that two plans meet the same luck."""

    def __init__(self, seed: int, view: View) -> None:
        super().__init__(DiceState(seed))
        self._seed, self._view = seed, view
        self._made: dict[int, int] = {}

    def roll(self, purpose: str, number: int, sides: int, roller: int = 0) -> int:
        key = int.from_bytes(purpose[:3].encode()) << 24 | self._view.round << 12 | roller
        made = self._made[key] = self._made.get(key, 0) + 1
        stream = Stream(self._seed ^ (key << 8 | made) * 0x9E3779B1)
        return sum(1 + stream.below(sides) for _ in range(number))


class Playouts:
    """Every side is played as `normal` would play it. `work` is what the position has cost."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._battle = battle = imagine(view, 0)
        self._players = {
            side.id: (NormalPlayer(0), battle.view(side.id)) for side in view.scenario.sides
        }
        self._seen = battle.view()
        self._judge = NormalPlayer(0, APPRAISING)

    def begin(self, real: Decision, commands: list[Command]) -> bool:
        """Takes up the position. False if the copy, which lacks the hidden, bars a command."""
        self._position = self.view.imagined(0)
        self._battle.load(self._position)
        self._side, self._figures = real.side, self._seen.figures
        self._scorekeeper = Scorekeeper(
            self._seen, real.side, self._judge.context(self._seen).valuation
        )
        self._choices: dict[tuple[object, ...], Command] = {}
        self.work = 0
        decision = self._battle.decision
        if not decision or (decision.actor, decision.kind) != (real.actor, real.kind):
            return False
        return not any(map(decision.refusal, commands))

    def play(
        self, command: Command, posture: Posture | None, seed: int, steps: int
    ) -> Generator[None, None, float]:
        """The side's lead a round later, or after so many decisions."""
        battle, scorekeeper = self._battle, self._scorekeeper
        yield
        battle.load(self._position)
        battle.world.dice = _PairedDice(seed, self._seen)
        player, view = self._players[self._side]
        player.context(view).posture = self._posture = posture
        scorekeeper.reopen()
        scorekeeper.note(battle.apply(command))
        for _ in range(steps):
            if not battle.decision or self._over():
                break
            yield
            scorekeeper.note(battle.apply(self._choose(battle.decision)))
        self.work += len(self._figures) // 2
        yield
        lead, result = scorekeeper.lead() - scorekeeper.luck, battle.result
        if not result:
            yield
            return lead + scorekeeper.tempo()
        if result.winner and result.how != "last-standing":
            lead += scorekeeper.total / (4 if result.winner == self._side else -4)
        return lead

    def _over(self) -> bool:
        """After next round's blows; for a move, after the charges that would answer it too."""
        ahead = self._seen.round - self._position.round
        if ahead == 1 and self.view.phase != "movement":
            return self._seen.phase in ("morale", "movement")
        return ahead > 1

    def _choose(self, decision: Decision) -> Command:
        """Playings out pass through much the same positions, so a turn is thought out once."""
        player, view = self._players[decision.side]
        key = self._position_key(decision) if decision.kind == "turn" else None
        command = self._choices.get(key) if key else None
        self.work += 1
        if not command or decision.refusal(command):
            command = player.choose(decision, view).command
            self.work += _CHOOSING.get(view.phase, _USUAL_CHOOSING) if key else 1
            if key:
                self._choices[key] = command
        return command

    def _position_key(self, decision: Decision) -> tuple[object, ...]:
        """What a turn's choice chiefly hangs on. Wounds matter to a blow more than to a move."""
        phase, figure = self._seen.phase, decision.figure
        striking = phase != "movement"
        return (
            self._posture if decision.side == self._side and not striking else None,
            self._seen.round, phase, figure.id, figure.spent, figure.weapon,
            *[
                (f.mask, f.ready, f.prone, f.spent.attack, f.undetected, striking and f.health.hp)
                for f in self._figures
            ],
        )  # fmt: skip
