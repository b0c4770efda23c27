"""`check`: what the game makes of a map or scenario."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from game.cli.arguments import Opened, find_file, open_named
from game.cli.campaigning import show_campaign
from game.cli.output import show_json, show_table, show_text
from game.cli.streams import warn
from game.core.edges import Barrier, Edge
from game.core.scenario import Battlefield, Scenario
from game.files.scenarios.catalog import is_campaign, is_lesson
from game.generator.points import prices, totals
from game.rules.ending.objectives import in_words
from game.systems.muster import muster
from game.systems.view import View
from game.teaching.lessons.reader import load_lesson
from game.teaching.wording import counted
from game.ui.toolkit.font_files import missing_letters


def show_check(word: str, as_json: bool) -> None:
    if is_campaign(path := find_file(word)):
        show_campaign(path, as_json)
        return
    opened = open_named(word)
    opened.warnings.extend(_font_warnings(opened))
    if as_json:
        show_json(_summary(opened.scenario) | {"warnings": opened.warnings})
    else:
        _describe(opened)
    for warning in opened.warnings:
        warn(f"Warning: {warning}")


def _font_warnings(opened: Opened) -> list[str]:
    scenario = opened.scenario
    shown: list[object] = [scenario.title, scenario.tagline, scenario.briefing, scenario.sides]
    shown += [scenario.content, [(unit.name, unit.group) for unit in scenario.units]]
    if not opened.saved and is_lesson(opened.path):
        lesson = load_lesson(opened.path)
        shown += [lesson.chapter, lesson.recap, lesson.steps]
    if not (missing := missing_letters(repr(shown))):
        return []
    letters = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing[:5])
    more = f" and {len(missing) - 5} more" if len(missing) > 5 else ""
    return [
        f"{opened.path}: no font on this computer has {letters}{more}, which will show as boxes: "
        "install a Noto font that has them, or use other letters"
    ]


def _summary(scenario: Scenario) -> dict[str, object]:
    field = scenario.field
    return {
        "width": field.board.width,
        "height": field.board.height,
        "terrain": field.terrain,
        "elevation": field.elevation,
        "thin_walls": _edges(field, "wall", "window"),
        "windows": _edges(field, "window"),
        "doors": _edges(field, "open", "shut", "stuck"),
        "open_doors": _edges(field, "open"),
        "stuck_doors": _edges(field, "stuck"),
        "units": list(_units(scenario)),
        "title": scenario.title,
    }


def _edges(field: Battlefield, *kinds: Barrier) -> list[Edge]:
    return [edge for edge, kind in field.edges if kind in kinds]


def _edges_in_words(field: Battlefield) -> list[str]:
    names = {"wall": "thin wall", "window": "window"}
    kinds = Counter(names.get(kind, f"{kind} door") for _, kind in field.edges)
    found = ", ".join(counted(number, name) for name, number in kinds.most_common())
    return [f"Between squares: {found}"] if found else []


def _units(scenario: Scenario) -> Iterator[dict[str, object]]:
    on_foot = tuple(replace(unit, mount="") for unit in scenario.units)
    # A lance leaves a hand for the shield only in the saddle, so AC is taken as it starts.
    views = [
        View(muster(each, 0, everybody=True), None)
        for each in (scenario, replace(scenario, units=on_foot))
    ]
    starting, walking = (view.figures for view in views)
    units = zip(scenario.units, prices(scenario), starting, walking, strict=False)
    for unit, points, figure, walker in units:
        yield {
            "name": unit.name,
            "side": unit.side,
            "creature": unit.id or None,
            "x": unit.at[0],
            "y": unit.at[1],
            "arrives": unit.arrives,
            "level": unit.level,
            "ac": sum(part.value for part in views[0].armour_class(figure)),
            "move": max(sum(part.value for part in views[1].move(walker)), 0),
            "attacks": [attack.damage or "0" for attack in unit.attacks],
            "points": points,
        }


def _describe(opened: Opened) -> None:
    scenario = opened.scenario
    board, house, content = scenario.field.board, scenario.rules, scenario.content
    ground = Counter(chain(*board.terrain)).most_common()
    low, high = min(chain(*board.elevation)), max(chain(*board.elevation))
    rules = [
        f"by {house.sequence}",
        f"surprise {house.surprise}",
        f"at most {counted(house.rounds, 'round')}",
        *(f"with {rule}" for rule in house.on),
        *(f"without {rule}" for rule in house.off),
    ]
    show_text(
        f"{scenario.title} ({opened.path})",
        f"Map: {board.width} by {board.height} squares, "
        + ("level" if low == high else f"from {low:g}' to {high:g}' high"),
        "Ground: " + ", ".join(f"{squares} {word}" for word, squares in ground),
        *_edges_in_words(scenario.field),
        "Rules: " + ", ".join(rules),
        *(f"Objective for {goal.side}: {in_words(goal)}" for goal in scenario.objectives),
        *(f"On the ground: {item.id} at {list(item.at)}" for item in scenario.items),
        *([f"Saved in round {opened.saved.battle.world.round}"] if opened.saved else []),
        "",
    )
    if scenario.units:
        rows = []
        for unit, points in zip(scenario.units, prices(scenario), strict=True):
            kind, held = f"{content.classes[unit.class_].title} {unit.level}", unit.weapon or "-"
            at = f"{list(unit.at)}" + (f" in round {unit.arrives}" if unit.late else "")
            rows.append((unit.name, unit.side, unit.id or "-", kind, held, at, points))
        show_table(("Unit", "Side", "Creature", "Class", "In hand", "At", ">Points"), rows)
        sums = ", ".join(f"{side} {points}" for side, points in totals(scenario).items())
        show_text("", f"Points: {sums}")
    warned = f", {counted(len(opened.warnings), 'warning')}" if opened.warnings else ""
    show_text(f"No problems found: {counted(len(scenario.units), 'unit')}{warned}.")
