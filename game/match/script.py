"""How a lesson or a rulebook page takes part in a match."""

from collections.abc import Sequence

from game.core.commands import Command
from game.core.decision import Decision
from game.core.events import Event


class Script:
    """The defaults change nothing. A match that has a script is never saved."""

    def stops(self, decision: Decision) -> bool:
        """Whether the person must be asked this, whatever the standing answers."""
        return False

    def answer(self, decision: Decision) -> Command | None:
        """A command for any side, tried before its player's. An illegal one is ignored."""
        return None

    def applied(self, side: str, command: Command, events: Sequence[Event]) -> None:
        """Called straight after every command, before it is shown."""

    def undone(self) -> None:
        """Called when the battle has gone back to an earlier decision."""
