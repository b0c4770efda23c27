"""Who plays each side, and whose knowledge may be shown."""

from collections.abc import Mapping

from game.systems.battle import Battle

HUMAN, USUAL_LEVEL = "human", "normal"


class Seats:
    """`players` holds HUMAN or a computer's level, by side. A side not given is a person's."""

    def __init__(self, battle: Battle, players: Mapping[str, str]) -> None:
        self._battle = battle
        self.players = {side.id: players.get(side.id, HUMAN) for side in battle.scenario.sides}
        self.at_mouse = ""  # of several people, the side of the one who last took the mouse

    @property
    def people(self) -> list[str]:
        """The sides that people play."""
        return [side for side, player in self.players.items() if player == HUMAN]

    @property
    def viewer(self) -> str | None:
        """The side whose knowledge is shown: "" for what all sides know, None for everything."""
        people = self.people
        if len(people) < 2:
            return people[0] if people else None
        return self.at_mouse if self.at_mouse in people else ""

    @property
    def have_secrets(self) -> bool:
        """Whether some person has a figure that is hidden from another side."""
        return not self._battle.view("").hiding.isdisjoint(self.people)
