"""The line of text about the square under the mouse."""

from collections import Counter

from game.core.board import FEET, TERRAIN, Square
from game.core.edges import outline
from game.systems.view import View
from game.ui.ground.catalogue import catalogue
from game.ui.panels.controls import times


def _ground_name(terrain: str, square: Square, view: View) -> str:
    """The terrain's name, after that of the prop drawn there, if any."""
    scenery, paints, (x, y) = view.scenario.field.scenery, catalogue().paint, square
    for word in reversed(scenery[y][x]) if scenery else ():
        paint = paints.get(word)
        if paint and paint.kind == "prop" and paint.terrain == terrain != word:
            return f"{word.replace('_', ' ').capitalize()} ({terrain})"
    return terrain.capitalize()


def _edges_round(square: Square, view: View) -> list[str]:
    """Its doors and windows. A wall speaks for itself."""
    doors, found = {door.edge: door for door in view.doors.values()}, []
    for edge, side in outline(*square, 1, 1):
        if door := doors.get(edge):
            found.append(f"{'held' if door.holder else door.state} door {side}")
        elif view.board.edges.get(edge) == "window":
            found.append(f"window {side}")
    return found


def ground_text(square: Square, view: View) -> str:
    word, height = view.board.terrain_at(square), view.board.elevation_at(square)
    terrain = TERRAIN[word]
    facts = [
        _ground_name(word, square, view),
        f"{terrain.cost * FEET}' to enter" if terrain.cost else "impassable",
    ]
    if terrain.hides:
        facts.append("a place to hide")
    if height:
        facts.append(f"{height:g}' high")
    facts += _edges_round(square, view)
    items = [item for _, at, item in view.items if at == square][:3]
    counts = Counter(map(view.item_title, items))
    things = ", ".join(times(title, n) for title, n in counts.items())
    props = {manoeuvre.needs for manoeuvre in view.content.manoeuvres.values()}
    if len(items) == 1 and items[0].id in props:
        facts.append(f"{things}: Improvise beside it")
    elif things:
        facts.append(f"on the ground: {things}")
    return " · ".join(facts)
