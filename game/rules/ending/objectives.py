"""Ways to win or lose besides the last one standing."""

from game.core.board import Square, footprint
from game.core.components import Holding
from game.core.figure import Figure
from game.core.forecast import Note
from game.core.rule import Rule
from game.core.scenario import Objective, inside
from game.core.world import World
from game.rules.ending.the_end import concede, finish, side_name, sides_left
from game.rules.rolls.damage import depart

ID = "objectives"


def in_area(figure: Figure, objective: Objective, at: Square | None = None) -> bool:
    area = objective.area
    return bool(area and any(inside(s, area) for s in footprint(at or figure.at, figure.size)))


def named(world: World, objective: Objective) -> Figure | None:
    return next((f for f in world.figures.values() if f.name == objective.who), None)


def may_escape(figure: Figure, objective: Objective) -> bool:
    own = figure.side == objective.side and not figure.is_horse
    return own and objective.who in ("", figure.name)


def escape_notes(world: World, figure: Figure, square: Square) -> tuple[Note, ...]:
    """For a move that ends there."""
    for objective in world.scenario.objectives if world.uses(ID) else ():
        leaving = objective.kind == "escape" and may_escape(figure, objective)
        if leaving and in_area(figure, objective, square):
            done, needed = progress(world, objective)
            wins = ", and that wins the battle" * (done + 1 >= needed)
            return (Note(ID, f"{figure.name} gets away here{wins}."),)
    return ()


def _lost(world: World, objective: Objective) -> bool:
    figure = named(world, objective)
    return bool(
        figure and (figure.down or figure.surrendered or (figure.gone and not figure.escaped))
    )


def progress(world: World, objective: Objective) -> tuple[int, int]:
    """How far along it is, out of how much."""
    if objective.kind == "escape":
        figures = world.figures.values()
        away = sum(f.escaped and may_escape(f, objective) for f in figures)
        return away, 1 if objective.who else objective.count
    if objective.kind == "hold":
        index = world.scenario.objectives.index(objective)
        held = (h.rounds for _, h in world.having(Holding) if h.objective == index)
        return next(held, 0), objective.rounds
    if objective.kind == "survive":
        # The battle ends within the last round, before the count moves on.
        lasted = world.result is not None and world.result.how == objective.kind
        return world.round - 1 + lasted, objective.rounds
    return int(_lost(world, objective)), 1


def in_words(objective: Objective) -> str:
    who, several = objective.who, objective.rounds > 1
    rounds = f"{objective.rounds} {'rounds' if several else 'round'}"
    return {
        "hold": f"Hold the ground unopposed, {rounds}{' running' * several}",
        "escape": f"Get {who or objective.count} away through the marked ground",
        "fell": f"Fell {who}",
        "protect": f"Do not let {who} fall",
        "survive": f"Last {rounds}",
    }[objective.kind]


def holds_ground(figure: Figure) -> bool:
    """Only those in plain sight and fit to fight hold ground, or contest it."""
    return figure.able and not (figure.is_horse or figure.fleeing or figure.undetected)


def holds(world: World, objective: Objective) -> bool:
    there = {
        figure.side
        for figure in world.figures.values()
        if holds_ground(figure) and in_area(figure, objective)
    }
    return there == {objective.side}


def _win(world: World, objective: Objective, text: str) -> None:
    finish(world, objective.side, objective.kind, text, ID)


class Objectives(Rule):
    id = ID
    title = "Objectives"

    def moved(self, world: World, mover: Figure) -> None:
        for objective in world.scenario.objectives:
            leaving = objective.kind == "escape" and may_escape(mover, objective)
            if leaving and mover.ready and not mover.prone and in_area(mover, objective):
                depart(world, mover, "escaped", ID)

    def judge(self, world: World) -> None:
        for objective in world.scenario.objectives:
            if objective.kind in ("hold", "survive"):
                continue
            done, needed = progress(world, objective)
            if done < needed:
                continue
            if objective.kind == "escape":
                who = objective.who or f"Enough of {side_name(world, objective.side)}"
                _win(world, objective, f"{who} got away.")
            elif objective.side in sides_left(world):
                text = f"{objective.who} has fallen."
                if objective.kind == "fell":
                    _win(world, objective, text)
                else:
                    concede(world, [objective.side], objective.kind, text, ID)

    def round_ends(self, world: World) -> None:
        self.judge(world)
        for entity, holding in world.having(Holding):
            objective = world.scenario.objectives[holding.objective]
            rounds = holding.rounds + 1 if holds(world, objective) else 0
            world.put(entity, Holding(holding.objective, rounds))
            if rounds >= objective.rounds:
                _win(world, objective, f"{side_name(world, objective.side)} held the ground.")
        for objective in world.scenario.objectives:
            lasted = objective.kind == "survive" and world.round >= objective.rounds
            if lasted and objective.side in sides_left(world):
                _win(world, objective, f"{side_name(world, objective.side)} held out.")
