"""From a figure to what its miniature shows."""

from functools import lru_cache

from game.core.content import WeaponKind
from game.core.derived import arm, classes_in
from game.core.figure import Figure
from game.core.scenario import Scenario, Side
from game.systems.view import View
from game.ui.art import Livery, Look, liveries
from game.ui.art.bodies import bodies, has_body, has_weapon

_POSES = ("down", "asleep", "prone", "surrendered", "parrying")  # the first that fits is drawn


def livery_of(scenario: Scenario, side: str) -> Livery | None:
    """The colours of a side, or None for nobody's."""
    return _liveries(scenario.sides).get(side)


@lru_cache(maxsize=16)
def _liveries(sides: tuple[Side, ...]) -> dict[str, Livery]:
    return liveries([side.id for side in sides])


def look_of(figure: Figure, view: View) -> Look:
    """What a figure's miniature shows, facing right. A rider's look includes the horse."""
    horse = figure.horse
    armour = view.content.armour.get(figure.armour.id)
    return Look(
        _body(figure),
        livery_of(view.scenario, figure.side),
        armour=armour.material if armour else "none",
        weapon=_weapon_drawing(figure.wields, view) if figure.wields else "",
        shield=view.uses_shield(figure),
        mount=_body(horse) if horse else "",
        barding=(horse or figure).armour.id == "barding",
        pose=_pose(figure),
        leader=figure.allegiance.leader,
        large=figure.size > 1,
        picture=figure.identity.picture,
        species=figure.nature.species,
        gleam=bool(figure.wields and (figure.wields.bonus or figure.wields.silver)),
    )


def _weapon_drawing(weapon: WeaponKind, view: View) -> str:
    """The id of a weapon's drawing. A player's own weapon borrows that of the most similar one."""
    if has_weapon(plain := arm(weapon.id).plain):
        return plain

    def unlikeness(other: WeaponKind) -> tuple[bool, int, bool, int]:
        return (
            other.missile != weapon.missile,
            abs(other.reach - weapon.reach),
            other.types != weapon.types,
            abs(other.size_rating - weapon.size_rating),
        )

    drawn = (other for other in view.content.weapons.values() if other.id in bodies().tilts)
    return min(drawn, key=unlikeness, default=weapon).id


def _body(figure: Figure) -> str:
    """The id of a figure's body: its own if that is drawn, or else one that suits its kind."""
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
    # Of two classes the first is drawn, since the armour and the weapon go with it.
    return next(filter(has_body, classes_in(nature.class_)), "fighter")


def _pose(figure: Figure) -> str:
    poses = {condition.state.pose for condition in figure.conditions}
    return next((pose for pose in _POSES if pose in poses), "standing")
