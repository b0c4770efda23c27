"""Ways to win or lose besides the last one standing."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.core.action import Action
from game.core.board import Square, footprint
from game.core.commands import Preview
from game.core.components import Component
from game.core.facts import Label, label
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.scenario import Objective, inside
from game.core.states import State, Status
from game.core.world import World
from game.rules.ending.the_end import concede, finish, sides_left
from game.rules.rolls.damage import depart

ID = "objectives"


_GETS_AWAY = label(ID, "gets-away", "{name} gets away here.")
_GETS_AWAY_TO_WIN = label(ID, "wins", "{name} gets away here, and that wins the battle.")
_GOT_AWAY = label(ID, "got-away", "{name} got away.")
_ENOUGH_GOT_AWAY = label(ID, "enough-got-away", "Enough of {name} got away.")
_FALLEN = label(ID, "fallen", "{name} has fallen.")
_HELD = label(ID, "held", "{name} held the ground.")
_HELD_OUT = label(ID, "held-out", "{name} held out.")
ESCAPED = State(
    "escaped", "", log=("gets clean away", "get clean away"), caption="Escapes", tone="boon"
)
_HOLDING = State(
    "holding", ID, "Alone with its friends on the marked ground. The round counts if it ends so.",
    icon="flag", badge=False,
)  # fmt: skip
_CONTESTING = State(
    "contesting", ID,
    "No foe holds the marked ground while it stands there, nor its side while a foe does.",
    icon="flag", badge=False,
)  # fmt: skip


class Holding(Component, frozen=True):
    """For how many rounds running the ground of the scenario's nth objective has been held."""

    objective: int
    rounds: int = 0


def in_area(figure: Figure, objective: Objective, at: Square | None = None) -> bool:
    area = objective.area
    return bool(area and any(inside(s, area) for s in footprint(at or figure.at, figure.size)))


def named(world: World, objective: Objective) -> Figure | None:
    return next((f for f in world.figures.values() if f.name == objective.who), None)


def may_escape(figure: Figure, objective: Objective) -> bool:
    own = figure.side == objective.side and not figure.is_horse
    return own and objective.who in ("", figure.name)


def _way_out(world: World, figure: Figure, at: Square) -> Objective | None:
    """The objective by which it would get away from there."""
    ways = (each for each in world.scenario.objectives if each.kind == "escape")
    return next((way for way in ways if may_escape(figure, way) and in_area(figure, way, at)), None)


def _lost(world: World, objective: Objective) -> bool:
    figure = named(world, objective)
    return bool(figure and (figure.down or figure.prisoner or (figure.gone and not figure.escaped)))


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
        "hold": f"Hold the ground unopposed, {rounds}{' running' if several else ''}",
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


def _win(world: World, objective: Objective, why: Label, who: str = "") -> None:
    finish(
        world,
        objective.side,
        objective.kind,
        why.of(who or world.scenario.side_titles[objective.side]),
    )


class Objectives(Rule):
    id = ID
    title = "Objectives"

    def statuses(self, world: World, figure: Figure) -> Iterator[Status]:
        objectives = world.scenario.objectives if holds_ground(figure) else ()
        if under := [each for each in objectives if each.kind == "hold" and in_area(figure, each)]:
            held = any(each.side == figure.side and holds(world, each) for each in under)
            yield Status.of(_HOLDING if held else _CONTESTING)

    def warns(self, world: World, figure: Figure, action: Action, preview: Preview) -> Preview:
        if not (preview.route and (objective := _way_out(world, figure, preview.route[-1]))):
            return preview
        done, needed = progress(world, objective)
        note = (_GETS_AWAY_TO_WIN if done + 1 >= needed else _GETS_AWAY).of(figure.name)
        return replace(preview, notes=(note, *preview.notes), escapes=True)

    def moved(self, world: World, mover: Figure) -> None:
        if mover.ready and not mover.prone and _way_out(world, mover, mover.at):
            depart(world, mover, ESCAPED, ID)

    def judge(self, world: World) -> None:
        for objective in world.scenario.objectives:
            if objective.kind in ("hold", "survive"):
                continue
            done, needed = progress(world, objective)
            if done < needed:
                continue
            if objective.kind == "escape":
                _win(
                    world,
                    objective,
                    _GOT_AWAY if objective.who else _ENOUGH_GOT_AWAY,
                    objective.who,
                )
            elif objective.side in sides_left(world):
                if objective.kind == "fell":
                    _win(world, objective, _FALLEN, objective.who)
                else:
                    concede(world, [objective.side], objective.kind, _FALLEN.of(objective.who))

    def round_ends(self, world: World) -> None:
        self.judge(world)
        for entity, holding in world.having(Holding):
            objective = world.scenario.objectives[holding.objective]
            rounds = holding.rounds + 1 if holds(world, objective) else 0
            world.put(entity, Holding(holding.objective, rounds))
            if rounds >= objective.rounds:
                _win(world, objective, _HELD)
        for objective in world.scenario.objectives:
            lasted = objective.kind == "survive" and world.round >= objective.rounds
            if lasted and objective.side in sides_left(world):
                _win(world, objective, _HELD_OUT)
