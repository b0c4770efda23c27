"""From a figure to what its miniature shows."""

from functools import lru_cache

from game.core.figure import Figure
from game.core.scenario import Scenario, Side
from game.systems.view import View
from game.ui.art import Livery, Look, liveries
from game.ui.art.bodies import has_body


def livery_of(scenario: Scenario, side: str) -> Livery | None:
    return _liveries(scenario.sides).get(side)


@lru_cache(maxsize=16)
def _liveries(sides: tuple[Side, ...]) -> dict[str, Livery]:
    return liveries([side.id for side in sides])


def look_of(figure: Figure, view: View) -> Look:
    """Facing right. A rider's look includes the horse."""
    horse = figure.horse
    armour = view.content.armour.get(figure.armour.id)
    return Look(
        _body(figure),
        livery_of(view.scenario, figure.side),
        armour=armour.material if armour else "none",
        weapon=figure.weapon.item.id if figure.weapon else "",
        shield=view.uses_shield(figure),
        mount=_body(horse) if horse else "",
        barding=(horse or figure).armour.id == "barding",
        pose=_pose(figure),
        leader=figure.allegiance.leader,
        large=figure.size > 1,
        picture=figure.identity.picture,
    )


def _body(figure: Figure) -> str:
    identity, nature = figure.identity, figure.nature
    for name in (identity.look, identity.creature):
        if has_body(name):
            return name
    if figure.is_horse:
        return "horse"
    if "undead" in nature.traits:
        return "undead"
    if "humanoid" not in nature.traits and not figure.weapon:
        return "beast"
    if figure.size > 1:
        return "giant"
    return nature.class_ if has_body(nature.class_) else "fighter"


def _pose(figure: Figure) -> str:
    if figure.down:
        return "down"
    if figure.asleep:
        return "asleep"
    if figure.prone:
        return "prone"
    if figure.surrendered:
        return "surrendered"
    return "parrying" if figure.parrying else "standing"
