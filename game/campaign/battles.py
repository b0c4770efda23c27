"""An offer as an ordinary scenario and an ordinary battle."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from game.campaign.plot import Job
from game.campaign.reader import row_of
from game.campaign.state import Campaign, Offer
from game.campaign.strength import strength
from game.core.board import Square
from game.core.scenario import Area, Scenario, Unit
from game.files.content.creatures import figure_size
from game.files.parsing.locating import is_file
from game.files.problems import BadInput
from game.files.saves.format import Saved
from game.files.saves.store import read_save
from game.generator.battles import FOE, OWN, Generated, Request, generate
from game.generator.points import totals
from game.match.seats import HUMAN, USUAL_LEVEL
from game.systems.battle import Battle

OURS, THEIRS = OWN, FOE


def kind_of(unit: Unit) -> str:
    """Its name without the number that tells it from its fellows."""
    return re.sub(r" [0-9]+$", "", unit.name)


def our_side(campaign: Campaign, offer: Offer) -> list[Unit]:
    allies = campaign.allies if offer.job == campaign.plot.last_job else ()
    return [*(each.unit for each in campaign.fielded), *allies]


def named_foes(campaign: Campaign, job: int) -> list[Unit]:
    """Those who must be there, their leader first."""
    plot = campaign.plot
    last = job == plot.last_job
    lieutenants = (plot.jobs[n].lieutenant for n in (campaign.at_large if last else [job]))
    return [*[plot.enemy.unit] * last, *(each.unit for each in lieutenants if each)]


def _generated(campaign: Campaign, offer: Offer) -> Generated:
    job, plot = campaign.job(offer), campaign.plot
    later = plot.chapters[campaign.battle :] if offer.job != plot.last_job else ()
    request = Request(
        seed=offer.seed,
        points=offer.points,
        layout=offer.layout,
        objective=job.objective,
        twist=job.twist,
        band=job.band or "",
        own=tuple(row_of(unit, plot.content) for unit in our_side(campaign, offer)),
        foes=tuple(row_of(unit, plot.content) for unit in named_foes(campaign, offer.job)),
        own_name=campaign.name,
        foe_name=plot.enemy.host,
        without=tuple(chapter.opens for chapter in later if chapter.opens),
    )
    try:
        return generate(request, plot.content)
    except BadInput:  # nobody of that band may face this warband, or the ground is too small
        return generate(replace(request, band="", layout="wood"), plot.content)


def side_points(scenario: Scenario) -> tuple[int, int]:
    """Of the warband's side, and of all the rest."""
    points = totals(scenario)
    return points[OURS], sum(points.values()) - points[OURS]


def weight(campaign: Campaign, offer: Offer) -> float:
    """The points, at list prices, with which the warband would have an even chance."""
    job = campaign.job(offer)
    if job.scenario:
        scenario, edge = scenario_for(campaign, offer), 1.0
    else:
        made = _generated(campaign, offer)
        scenario, edge = made.scenario, made.edge
    ours, theirs = side_points(scenario)
    listed = strength((unit for unit in scenario.units if unit.side == OURS), scenario.content)
    return theirs * listed / ours / edge / job.edge


def scenario_for(campaign: Campaign, offer: Offer) -> Scenario:
    job = campaign.job(offer)
    scenario = (
        _set_piece(campaign, offer, job) if job.scenario else _generated(campaign, offer).scenario
    )
    briefing = f"{job.text}\n\n{scenario.briefing}".strip()
    return replace(scenario, id="", title=job.title, briefing=briefing)


def _set_piece(campaign: Campaign, offer: Offer, job: Job) -> Scenario:
    """Its scenario, with the warband in blue's ground, and the named foes beside red's first."""
    scenario = job.scenario
    assert scenario
    area = next(side.deploy for side in scenario.sides if side.id == OURS)
    assert area
    centre = area[0] + area[2] // 2, area[1] + area[3] // 2
    rally = next(unit.at for unit in scenario.units if unit.side == THEIRS)
    scenario = _joined(scenario, our_side(campaign, offer), OURS, centre, area)
    scenario = _joined(scenario, named_foes(campaign, offer.job), THEIRS, rally, None)
    sides = (replace(s, name=campaign.name) if s.id == OURS else s for s in scenario.sides)
    return replace(scenario, sides=tuple(sides))


def _joined(
    scenario: Scenario, units: Sequence[Unit], side: str, near: Square, area: Area | None
) -> Scenario:
    board = scenario.field.board
    grid, placed = board.grid, list(scenario.units)
    for unit in units:
        size, taken = figure_size(unit), 0
        for other in placed:
            taken |= grid.block(*other.at, figure_size(other), figure_size(other))
        free = grid.standing(size) & ~grid.overlapping(taken, size)
        free = (free & grid.block(*area) if area else 0) or free
        at = min(grid.squares(free), key=lambda s: (s[0] - near[0]) ** 2 + (s[1] - near[1]) ** 2)
        placed.append(replace(unit, side=side, at=at))
    return replace(scenario, units=tuple(placed))


def take_up_battle(
    campaign: Campaign, path: Path, notices: list[str], in_hand: Saved | None = None
) -> Saved:
    """The chosen battle as it was saved at `path`, or else from its beginning, with its own dice.

    `in_hand` is this window's copy, which stands if the last save of it failed.
    """
    offer = campaign.offers[campaign.chosen]
    found = [in_hand]
    if is_file(path):
        try:
            found.insert(0, read_save(path, film=True))
        except BadInput as error:
            notices.append(f"The battle's save could not be used. {error}")
    if ours := [saved for saved in found if saved and saved.battle.seed == offer.seed]:
        return max(ours, key=lambda saved: len(saved.battle.history))
    scenario = scenario_for(campaign, offer)
    players = {side.id: HUMAN if side.id == OURS else USUAL_LEVEL for side in scenario.sides}
    return Saved(Battle(scenario, offer.seed, film=True), players, {})
