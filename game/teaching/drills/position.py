"""A setup as a real battle, played up to the moment of its question."""

from collections.abc import Callable, Sequence
from math import dist
from random import Random

from game.core.board import Square, distance
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.events import AttackRolled
from game.core.figure import Figure
from game.core.scenario import PHASES
from game.systems.battle import Battle
from game.teaching.drills.ingredients import DULL_ROLL, Deed, Unfit
from game.teaching.drills.setup import Setup
from game.teaching.wording import thing

_STAGED = 20  # rolls of each kind: more than any deed leads to
_STEPS_AWAY = 2
React = Callable[[Decision], Command]


def moment(battle: Battle) -> tuple[int, int]:
    """The round, and the place in it of the phase."""
    return battle.world.round, PHASES.index(battle.world.phase)


def declining(decision: Decision) -> Command:
    return PASS


class Position:
    """Raises Unfit if the story cannot be played, or if it uses up a turn that is asked about."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.rng = setup, Random(setup.seed)
        self.battle = battle = Battle(setup.scenario, setup.seed)
        self.view = battle.view()
        self.moment = setup.ingredient.round, PHASES.index(setup.phase)
        self.squares: list[Square] = []  # those that the question numbers
        told = setup.ingredient.told
        self.story = [told.format(**self.names())] if told else []
        self._passed: set[int] = set()
        self.story += self.play(battle, setup.ingredient.before)
        while battle.decision and moment(battle) < self.moment:
            battle.apply(PASS)
        late = not battle.decision or battle.world.round != setup.ingredient.round
        doers = [self.figure(deed.who) for deed in setup.deeds]
        if late or any(doer.down or doer.id in self._passed for doer in doers):
            raise Unfit

    def figure(self, part: str) -> Figure:
        if part != "horse":
            return self.battle.world.figures[self.setup.parts[part][0]]
        if horse := self.figure("actor").horse:
            return horse
        raise Unfit

    def names(self) -> dict[str, str]:
        return {part: self.figure(part).name for part in self.setup.parts}

    def rehearse(self, deed: Deed, phase: str = "") -> Decision:
        return self.view.rehearse(self.figure(deed.who), phase or deed.phase)

    def command(self, deed: Deed, decision: Decision) -> Command:
        target, item = 0, deed.item
        if deed.target == "lying":
            target = self.view.items[0][0]
        elif deed.target and not deed.to:
            target = self.figure(deed.target).id
        if item == "carried":
            item = next((each.id for each in decision.figure.carries.items), "")
        square = self._square(deed, decision) if deed.to else None
        return Command(deed.action, target, square, item, deed.intent)

    def _square(self, deed: Deed, decision: Decision) -> Square:
        here, open_to_it = decision.figure.at, decision.squares(deed.action)
        if deed.to == "anywhere":
            return min(open_to_it, key=lambda square: distance(here, square), default=here)
        if deed.to == "away":
            foe = self.figure(deed.target).at
            near = [square for square in open_to_it if distance(here, square) == _STEPS_AWAY]
            away = [square for square in near if distance(foe, square) > _STEPS_AWAY]
            return max(away, key=lambda square: dist(foe, square), default=here)
        grid = self.view.board.grid
        furthest = max((distance(here, square) for square in open_to_it), default=0)
        taken = {figure.at for figure in self.view.figures}.union(self.squares)
        edge = [
            square
            for square in grid.squares(grid.standing(1))
            if furthest and abs(distance(here, square) - furthest - 0.5) < 2 and square not in taken
        ]
        if not edge:
            raise Unfit
        self.squares.append(self.rng.choice(edge))
        return self.squares[-1]

    def words(self, template: str, deed: Deed, command: Command) -> str:
        """One of a deed's sentences, with its blanks filled."""
        who = self.figure(deed.who)
        item = command.item or (who.wields.id if who.wields else "")
        if deed.target == "lying":
            item = self.view.items[0][2].id
        return template.format(
            who=who.name,
            target=self.figure(deed.target).name if deed.target not in ("", "lying") else "",
            item=thing(item, self.view),
            square=self.squares.index(command.square) + 1 if command.square in self.squares else "",
        )

    def play(self, battle: Battle, deeds: Sequence[Deed], react: React = declining) -> list[str]:
        """Does each deed at its figure's turn, while all others pass. Returns what is told."""
        waiting, told = list(deeds), []
        while (decision := battle.decision) and (waiting or decision.kind != "turn"):
            if decision.kind != "turn":
                battle.apply(react(decision))
            elif deed := next((each for each in waiting if self._is_due(each, battle)), None):
                waiting.remove(deed)
                command = self.command(deed, decision)
                if decision.refusal(command):
                    raise Unfit
                told.append(self.words(deed.told, deed, command))
                dice = {"hit": deed.hit, "check": deed.check, "damage": 1}
                battle.stage({purpose: [total] * _STAGED for purpose, total in dice.items()})
                battle.apply(command)
            elif moment(battle) > self.moment:
                raise Unfit
            else:
                if moment(battle) == self.moment:
                    self._passed.add(decision.actor)
                battle.apply(PASS)
        meant_to_hit = any(deed.hit > DULL_ROLL for deed in deeds)
        blows = (event for event in battle.events if isinstance(event, AttackRolled))
        if waiting or (meant_to_hit and not all(blow.hit for blow in blows)):
            raise Unfit
        return told

    def _is_due(self, deed: Deed, battle: Battle) -> bool:
        assert battle.decision
        when = deed.round or self.setup.ingredient.round, PHASES.index(deed.phase)
        return moment(battle) == when and battle.decision.actor == self.figure(deed.who).id
