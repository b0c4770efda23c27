"""What each side is fighting for, in words."""

from typing import NamedTuple

from game.core.scenario import Objective
from game.systems.view import View
from game.teaching.wording import counted, side_named
from game.ui.panels.goals import goal_spans, own_goals
from game.ui.panels.links import livery_of
from game.ui.toolkit import Span, theme


class Aim(NamedTuple):
    side: str
    words: str
    done: int = 0
    goal: int = 1


def denial(objective: Objective) -> str:
    """The words for preventing an objective, for a side that has none of its own."""
    who = objective.who
    return {
        "protect": f"Fell {who}",
        "fell": f"Do not let {who} fall",
        "escape": f"Stop {who or 'them'} getting away",
        "hold": "Deny them the marked ground",
        "survive": f"Win within {counted(objective.rounds, 'round')}",
    }[objective.kind]


def _denials(view: View, side: str) -> list[Aim]:
    objectives = [objective for objective, *_ in view.objectives()]
    if any(objective.side == side for objective in objectives):
        return []
    objectives.sort(key=lambda objective: objective.kind == "survive")
    return [Aim(side, words) for words in dict.fromkeys(map(denial, objectives))]


def foremost_aims(view: View) -> list[Aim]:
    """The two aims that the ribbon has room for, the viewer's first."""
    aims = [Aim(each.side, words, done, goal) for each, words, done, goal in view.objectives()]
    if view.side and (own := _denials(view, view.side)):
        theirs = max(aims, key=lambda aim: aim.goal > 1)  # the one with a count to watch
        if theirs.goal == 1:
            return own[:2]
        return [own[0], theirs._replace(words=f"Their aim: {theirs.words}")]
    return sorted(aims, key=lambda aim: aim.side != view.side)[:2]


def objective_spans(view: View) -> list[Span]:
    """Every side's objectives, a line each."""

    def name(side: str) -> Span:
        colour = livery_of(view.scenario, side).text
        return Span(f"{side_named(side, view).text}: ", colour, bold=True)

    spans = []
    for objective, words, done, goal in view.objectives():
        progress = f" ({done}/{goal})" if goal > 1 else ""
        spans += [name(objective.side), Span(f"{words}{progress}.\n")]
        if objective.kind == "hold":
            spans.append(Span("A round counts only if it ends with no foe on it.\n", theme.DIM))
    for side in view.scenario.sides:
        if denials := _denials(view, side.id):
            spans += [name(side.id), Span(" ".join(f"{aim.words}." for aim in denials) + "\n")]
    limit = view.scenario.rules.rounds
    ends_sooner = any(o.kind == "survive" and o.rounds <= limit for o, *_ in view.objectives())
    draw = "" if ends_sooner else f" It is a draw after round {limit}."
    return [*spans, Span(f"The last side standing wins.{draw}"), *goal_spans(own_goals(view))]
