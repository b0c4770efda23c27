"""The figures that a player can give orders to, and the groups that they fall into."""

from collections.abc import Sequence

from game.core.english import capitalised
from game.core.figure import Figure
from game.systems.view import View


def troops(side: str, view: View) -> list[Figure]:
    """Those who are free to obey. A horse goes where its rider does."""
    return [f for f in view.figures if f.side == side and f.ready and not (f.is_horse or f.fleeing)]


def group_of(figure: Figure, view: View) -> list[Figure]:
    """Those who check morale with it or, if it has no such group, its like."""
    side = troops(figure.side, view)
    if group := view.morale(figure):
        return [friend for friend in side if friend.id in group.members]
    kind = _kind(figure, view)
    return [f for f in side if _kind(f, view) == kind and not view.morale(f)]


def groups(figures: Sequence[Figure], view: View) -> list[list[Figure]]:
    """The groups that these figures belong to, in the order of their first members."""
    found: list[list[Figure]] = []
    for figure in figures:
        if not any(figure in group for group in found):
            found.append(group_of(figure, view))
    return found


def name_of(group: Sequence[Figure], view: View) -> str:
    """Short enough for a small button, such as "Orc"."""
    morale = view.morale(group[0])
    return capitalised(morale.name if morale else _kind(group[0], view))


def title_of(group: Sequence[Figure], view: View) -> str:
    """Such as "Orc group", unless the scenario has named it."""
    morale, unit = view.morale(group[0]), view.unit(group[0])
    named = not morale.kin if morale else unit and unit.group
    return name_of(group, view) + ("" if named else " group")


def _kind(figure: Figure, view: View) -> str:
    """The group that the scenario gives it, or else its creature or class."""
    unit = view.unit(figure)
    assert unit
    return unit.group or unit.title or view.content.classes[unit.class_].title
