"""A fight at one click: armies of equal points."""

from game.core.scenario import Unit
from game.generator import tables
from game.generator.armies import Recruiter
from game.generator.draws import Draws
from game.ui.editing.draft import Draft


def raise_armies(draft: Draft, points: int) -> None:
    """Replaces every army: a company for the first side, and bands for the rest.

    Raises BadInput.
    """
    content, draws = draft.scenario.content, Draws(draft.new_seed())
    company = draws.choice([*tables.companies().values()])
    bands = draws.shuffled(band for band in tables.bands().values() if not band.silver)
    armies, first = {}, list[Unit]()
    for side, band in zip(draft.scenario.sides, (company, *bands), strict=False):
        army = Recruiter(content, band, first).army(points, draws)
        armies[side.id] = [recruit.named for recruit in army]
        first = first or armies[side.id]
    draft.replace_armies(armies)
