"""A fight at one click: armies of equal points."""

from game.core.content import Content
from game.core.scenario import Unit
from game.generator import tables
from game.generator.armies import Recruiter
from game.generator.draws import Draws
from game.generator.points import price
from game.ui.editing.draft import Draft

_WORTH_SPENDING = 0.05  # of the budget


def raise_armies(draft: Draft, points: int) -> None:
    """Replaces every army: a company for the first side, and bands for the rest.

    Raises BadInput.
    """
    content, draws = draft.scenario.content, Draws(draft.new_seed())
    company = draws.choice([*tables.companies().values()])
    bands = draws.shuffled(band for band in tables.bands().values() if not band.silver)
    recruiters = {
        side.id: Recruiter(content, band)
        for side, band in zip(draft.scenario.sides, (company, *bands), strict=False)
    }
    armies = {
        side: [recruit.named for recruit in recruiter.army(points, draws)]
        for side, recruiter in recruiters.items()
    }
    # A side whose magic does not suit its foes spends what it saves.
    for side, recruiter in recruiters.items():
        left = points - _cost(content, armies, side)
        if left >= _WORTH_SPENDING * points:
            more = [recruit.named for recruit in recruiter.army(left, draws, led=False)]
            larger = armies | {side: [*armies[side], *more]}
            if all(_cost(content, larger, each) <= points for each in larger):
                armies = larger
    draft.replace_armies(armies)


def _cost(content: Content, armies: dict[str, list[Unit]], side: str) -> int:
    foes = [unit for other, army in armies.items() if other != side for unit in army]
    return sum(price(content, unit, foes) for unit in armies[side])
