"""Makes drills: stacks ingredients, draws a position, and has the engine answer."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import cycle
from random import Random

from game.teaching.drills import blows, checks, permissions, sequels
from game.teaching.drills.givens import givens
from game.teaching.drills.ingredients import (
    Ask,
    Ingredient,
    Unfit,
    ingredients,
    stackable,
    stacked,
)
from game.teaching.drills.model import Drill, Question
from game.teaching.drills.position import Position
from game.teaching.drills.setup import Setup, draw_setup
from game.teaching.rulebook import pages

MOST_RULES = 3
TEST_LENGTH = 20
_DRAWS = 12  # for each number of rules
_LAST_DRAWS = 400
_READERS: dict[Ask, Callable[[Position], Question]] = {
    "need": blows.need, "damage": blows.damage, "bonus": blows.bonus, "struck": blows.struck,
    "check": checks.check, "resist": checks.check,
    "allowed": permissions.allowed, "phase": permissions.phase, "cost": permissions.cost,
    "first": sequels.first, "offered": sequels.offered, "count": sequels.count,
}  # fmt: skip


@cache
def drilled_rules() -> dict[str, str]:
    """The rules that have ingredients, each with its chapter, in the rulebook's order."""
    have = {each.rule for each in ingredients().values()}
    return {page.id: page.chapter for page in pages() if page.id in have}


def pose(setup: Setup) -> Drill:
    """Raises Unfit unless the engine's working names every rule of the setup."""
    position = Position(setup)
    question = _READERS[setup.ask](position)
    if not question.rules.issuperset(setup.rules):
        raise Unfit
    when = f"It is the {setup.phase} phase." if setup.ask != "phase" else "A round is beginning."
    summed = (rule for rule in question.summed if rule in drilled_rules())
    return Drill(
        setup,
        position.battle.snapshot(),
        tuple(dict.fromkeys((*setup.rules, *summed))),
        (*position.story, when, *question.story),
        givens(position),
        question,
    )


def make_drill(
    rule: str, size: int, rng: Random, *, among: Collection[str] | None = None, case: str = ""
) -> Drill:
    """A drill on this rule, with others from `among` stacked on it to make `size` if they can be.

    `case` is the ingredient to use. Some cases bring a second rule with them, as a lance does.
    """
    cases = [each for each in ingredients().values() if each.rule == rule]
    base = next((each for each in cases if each.id == case), None)
    base = base or rng.choice([each for each in cases if size == 1 or _stacks(each)] or cases)
    plans = [(wanted, size) for wanted in range(size, 0, -1) for _ in range(_DRAWS)]
    for wanted, most in plans + [(1, MOST_RULES)] * _LAST_DRAWS:
        try:
            drill = pose(_stack(base, wanted, among, rng))
        except Unfit:
            continue
        if len(drill.rules) <= most:
            return drill
    raise ValueError(f"the ingredient '{base.id}' makes no question that names '{rule}'")


def _stacks(ingredient: Ingredient) -> bool:
    return any(stackable(ingredient, ask) for ask in ingredient.asks)


def _stack(base: Ingredient, size: int, among: Collection[str] | None, rng: Random) -> Setup:
    # Only a drill on the bonus attack asks about it, though any modifier may bear on it.
    asks = [ask for ask in base.asks if ask != "bonus" or len(base.asks) == 1]
    ask, rules = rng.choice(asks), [base.rule]
    others = [
        each
        for each in ingredients().values()
        if stackable(base, ask) and stackable(each, ask) and (among is None or each.rule in among)
    ]
    for other in rng.sample(others, len(others)):
        if len(rules) < size and other.rule not in rules:
            try:
                base = stacked(base, other)
            except Unfit:
                continue
            rules.append(other.rule)
    return draw_setup(ask, base, tuple(rules), rng)


def quiz(length: int, seed: int, rules: Sequence[str] = ()) -> Iterator[Drill]:
    """Drills on these rules, or on all, that grow from one rule to three.

    They take the chapters in turn, and no rule comes twice before all have come.
    """
    rng = Random(seed)
    chapters: dict[str, list[str]] = {}
    for rule in rng.sample(pool := list(dict.fromkeys(rules or drilled_rules())), len(pool)):
        chapters.setdefault(drilled_rules()[rule], []).append(rule)
    dealt = sorted(
        pool, key=lambda rule: (chapters[drilled_rules()[rule]].index(rule), rng.random())
    )
    for place, rule in zip(range(length), cycle(dealt), strict=False):
        yield make_drill(rule, 1 + MOST_RULES * place // max(length, MOST_RULES), rng)
