"""Playing on from an earlier moment of a battle."""

from game.match.batches import with_other_dice
from game.systems.battle import Battle


def branch(battle: Battle, commands: int, seed: int) -> Battle:
    """A new filmed battle, from where this one stood after so many commands.

    It has other dice, since the old ones are known. Raises Refused if today's rules would not
    have led there.
    """
    past = battle.copy()
    past.rewind(commands)
    return Battle(battle.scenario, seed, film=True, start=with_other_dice(past.snapshot(), seed))
