"""Asking a computer player what it would do on a tiny table."""

from game.ai.levels import player_for
from game.core.board import distance


def advice(table, level="normal"):
    decision = table.battle.decision
    choice = player_for(level, 0, 0).choose(decision, table.battle.view(decision.side))
    assert decision.refusal(choice.command) is None
    return choice


def plan(table, name, phase, level="normal"):
    """The command for that figure's turn, everybody having passed until then."""
    return advice(table.until(name, phase), level).command


def deed(table, name, phase, level="normal"):
    """The same, as its action and its target's name."""
    command = plan(table, name, phase, level)
    return command.action, command.target and table.view.name(command.target)


def end_of_move(table, name, level="normal"):
    return plan(table, name, "movement", level).square or table[name].at


def gap(table, square, name):
    return distance(square, table[name].at)


def play(table, rounds=50, **levels):
    """Real dice from here on. A side without a level only passes."""
    battle = table.battle
    battle.stage(dict.fromkeys(("hit", "damage", "morale", "initiative", "skill", "save"), ()))
    players = {side: player_for(level, 0, 0) for side, level in levels.items()}
    while (decision := battle.decision) and table.view.round <= rounds:
        player = players.get(decision.side)
        choice = player and player.choose(decision, battle.view(decision.side))
        battle.apply(choice.command if choice else table.command("pass"))
    return table


def field(*rows, width=0):
    width = max(width, *map(len, rows))
    return "/".join(row.ljust(width, ".") for row in rows)
