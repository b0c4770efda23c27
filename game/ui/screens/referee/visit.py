"""A battle's position on the table, and the corrections that take the changes back to it."""

from collections.abc import Callable

from game.core.commands import Command, correct
from game.core.facts import listed
from game.systems.battle import Battle
from game.systems.position import correctable, corrections, position_of
from game.ui.editing.draft import Draft
from game.ui.editing.repairs import repaired


class Visit:
    def __init__(self, battle: Battle, then: Callable[[Command], object]) -> None:
        self._battle, self.then = battle, then
        position = position_of(battle.world)
        self._position = position._replace(scenario=repaired(position.scenario, {})[0])
        self.draft = Draft(self._position.scenario)
        self._entities = dict(zip(self.draft.version.seeds, position.figures, strict=True))
        if position.left_out:
            states = listed(position.left_out)
            self.draft.remarks.append(f"Not shown here, though the battle keeps it: {states}.")

    @property
    def why_no_return(self) -> str | None:
        """Why the table's position can only begin a new battle."""
        if self._battle.result:
            return "That battle is over."
        if not correctable(self._position.scenario, self.draft.scenario):
            return "The ground, the sides, the rules or the objectives have changed."
        return None

    @property
    def command(self) -> Command | None:
        """That which makes the battle's position into the table's, if they differ."""
        seeds = enumerate(self.draft.version.seeds)
        figures = {place: self._entities[seed] for place, seed in seeds if seed in self._entities}
        found = corrections(self._position, self.draft.played, figures)
        return correct(*found) if found else None

    def refusal(self, command: Command) -> str | None:
        judged = self._battle.with_judge()
        refusal = judged.decision.refusal(command) if judged.decision else None
        judged.close()
        return refusal.reason if refusal else None
