"""Each side's chance to win from a position, between `normal` players.

A side's score is a weighted sum of a few measures, and the chances are the softmax of the scores.
`tools/fit_win_chance.py` fits the weights to self-play.
"""

from math import exp, log

from game.ai.scorekeeper import Scorekeeper
from game.ai.weights import APPRAISING, Terms, fitted
from game.ai.worth import Valuation
from game.core.figure import Figure
from game.rules.ending.the_end import in_the_fight
from game.systems.view import View


def win_chances(view: View) -> dict[str, float]:
    """By side, on what the view knows. They sum to 1: a draw is shared."""
    weights = fitted("win_chance")["all"]
    scores = {
        side: sum(weights.get(name, 0) * value for name, value in terms.items())
        for side, terms in measures(view).items()
    }
    odds = {side: exp(score - max(scores.values())) for side, score in scores.items()}
    return {side.id: odds.get(side.id, 0) / sum(odds.values()) for side in view.scenario.sides}


def measures(view: View) -> dict[str, Terms]:
    """Of each side that is still in the fight."""
    valuation = Valuation(view, {}, APPRAISING)
    figures = [figure for figure in view.figures if figure.present and not figure.is_horse]
    worths = {figure: valuation.worth(figure) * valuation.steadiness(figure) for figure in figures}
    total, ready = sum(worths.values()) or 1, Scorekeeper(view, "", valuation).ready()
    sides = {figure.side for figure in figures if in_the_fight(figure)} | view.hiding
    found = {}
    for side in sorted(sides or {side.id for side in view.scenario.sides}):
        own = [figure for figure in figures if figure.side == side]
        strength = log(sum(worths[figure] for figure in own) / total + 0.01)
        arms = [(valuation.arms(figure), worths[figure] / total) for figure in own if figure.ready]
        found[side] = {
            "strength": strength,
            "strength_in_numbers": strength * log(len(figures) + 1),
            "share": exp(strength),
            "numbers": log(len(arms) + 0.5),
            "ready": ready.get(side, 0) / total,
            "shooters": sum(worth for each, worth in arms if each.shoots),
            "casters": sum(worth for each, worth in arms if each.magic),
            "greatest": max((worths[figure] / total for figure in own), default=0),
            **_objectives(view, side, own),
        }
    return found


def _objectives(view: View, side: str, own: list[Figure]) -> Terms:
    terms: Terms = {}
    for objective, _, done, goal in view.objectives():
        if objective.side != side:
            continue
        kind, named = (
            objective.kind,
            next((f for f in view.figures if f.name == objective.who), None),
        )
        terms[kind] = 1
        if kind in ("fell", "protect"):
            terms[f"{kind}_progress"] = 1 - named.health.hp / named.health.most if named else 0
            terms[f"{kind}_frailty"] = 1 / (named.health.hp + 2) ** 0.5 if named else 0
        else:
            terms[f"{kind}_progress"] = done / goal
            terms[f"{kind}_imminent"] = 1 / max(goal - done, 1)
        if objective.area and (runners := [f for f in own if f.ready and named in (None, f)]):
            x, y, width, height = objective.area
            rounds = sorted(
                max(x - f.at[0], f.at[0] - x - width + 1, y - f.at[1], f.at[1] - y - height + 1, 0)
                / max(2 * view.ask.pace(f), 1)
                for f in runners
            )
            wanted = goal - done if kind == "escape" else 1
            terms[f"{kind}_nearness"] = 1 / (1 + rounds[wanted - 1]) if rounds[wanted - 1 :] else 0
    return terms
