"""The working behind a line of the log."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from msgspec import Struct

from game.core import events as e
from game.core.board import FEET, TERRAIN, Square
from game.core.facts import Note
from game.core.forecast import Forecast, Modifier
from game.core.states import state_of
from game.rules.rolls.checks import check_of
from game.systems.view import View
from game.teaching.endings import ending
from game.teaching.narration import tell
from game.teaching.rulebook import page
from game.teaching.wording import TITLES, number, percent, plain, signed, thing


class Row(Struct, frozen=True):
    label: str
    value: str = ""  # none in a row that is a sentence
    rule: str = ""
    total: bool = False  # the rows above it in its section come to this


class Section(Struct, frozen=True):
    title: str
    rows: tuple[Row, ...]


class Explanation(Struct, frozen=True):
    title: str
    sections: tuple[Section, ...]
    figures: tuple[int, ...] = ()
    squares: tuple[Square, ...] = ()  # of a route or an area


def explain(event: e.Event | Sequence[e.Event], view: View) -> Explanation:
    """Of one event, or of a line's `events`."""
    entry = [event] if isinstance(event, e.Event) else event
    sections = list(_route(entry, view))
    for each in entry:
        sections += _sections(each, entry, view)
    cited = {row.rule for section in sections for row in section.rows}
    rules = dict.fromkeys(rule for each in entry for rule in rules_in(each) if rule not in cited)
    gists = ((Row(TITLES[rule], rule=rule), Row(page(rule).summary)) for rule in rules)
    sections.append(Section("Rules", tuple(row for gist in gists for row in gist)))
    figures = (
        figure
        for each in entry
        for figure in (each.actor, each.target, getattr(each, "strayed_to", 0))
    )
    squares = (
        square
        for each in entry
        for square in (*getattr(each, "route", ()), *getattr(each, "squares", ()))
    )
    return Explanation(
        plain(tell(entry, view).headline),
        tuple(section for section in sections if section.rows),
        tuple(figure for figure in dict.fromkeys(figures) if figure),
        tuple(dict.fromkeys(squares)),
    )


def rules_in(event: e.Event) -> tuple[str, ...]:
    """The ids of the rules that made a difference, the most particular first."""
    found: list[str] = []
    match event:
        case e.AttackRolled(forecast=forecast):
            if event.strayed_to:
                found.append("into-melee")
            if forecast.intent == "unhorse":
                found.append("dismount-attack")
            if event.rule != "to-hit":
                found.append(event.rule)
            harm = (*forecast.doublings, *forecast.damage_modifiers) if event.hit else ()
            found += [each.by for each in forecast.modifiers]
            found += [each.rule for each in (*forecast.modifiers, *harm, *forecast.ac_parts)]
        case e.Damaged():
            found += [
                each.rule for each in (event.resisted, event.multiplier, *event.modifiers) if each
            ]
        case e.Checked():
            found += [event.rule, event.note.rule]
        case e.Became():
            found += [event.rule, state_of(event.state).rule]
    return tuple(rule for rule in dict.fromkeys([*found, event.rule]) if rule in TITLES)


def _sections(event: e.Event, entry: Sequence[e.Event], view: View) -> Iterator[Section]:
    match event:
        case e.AttackRolled():
            yield _cast_die(event, view)
            yield from aim(event.forecast, view)
            if event.hit:
                yield Section(
                    "A hit also means", _noted(each.note for each in event.forecast.effects)
                )
            if event is entry[-1]:
                yield _nearly(event.forecast)
        case e.Damaged():
            earlier = takewhile(lambda each: each is not event, entry)
            blows = [each.forecast for each in earlier if isinstance(each, e.AttackRolled)]
            blow = blows[-1] if blows else None
            yield _damage(event, blow, view)
            left = Row("Hit points left", str(event.hp), "damage")
            yield Section(view.name(event.target), (left,))
            if blow:
                yield _nearly(blow)
        case e.ShieldBroken():
            spared = Row("The shield is destroyed, and the hit does nothing", rule=event.rule)
            yield Section(view.name(event.actor), (spared,))
        case e.Healed():
            how = f"Regained, from {event.dice}" if event.dice else "Regained"
            before = Row("Hit points before", str(event.hp - event.amount))
            gain = Row(how, signed(event.amount), event.rule)
            yield Section("Healing", (before, gain, Row("Now", str(event.hp), total=True)))
        case e.Checked():
            yield from _check(event)
        case e.SideRolled():
            lost = [Row("Rounds lost", str(event.rounds_lost))] if event.rule == "surprise" else []
            yield Section("The roll", (Row("d6", str(event.roll), event.rule), *lost))
        case e.Cast() if event.spell in view.content.spells:
            spell = view.content.spells[event.spell]
            area = [Row("Squares covered", str(len(event.squares)))] if event.squares else []
            yield Section(spell.title, (Row(spell.summary or spell.title, rule=event.rule), *area))
        case e.Improvised() if event.manoeuvre in view.content.manoeuvres:
            summary = view.content.manoeuvres[event.manoeuvre].summary
            yield Section(event.title, (Row(summary or event.title, rule=event.rule),))
        case e.Ended():
            yield Section("The end", (Row(ending(event.result, view), rule=event.rule),))


def _terms(modifiers: Iterable[Modifier]) -> list[Row]:
    return [Row(each.label, signed(each.value), each.rule) for each in modifiers]


def _noted(notes: Iterable[Note]) -> tuple[Row, ...]:
    return tuple(Row(note.text, rule=note.rule) for note in notes)


def _nearly(forecast: Forecast) -> Section:
    return Section("Nearly applied", _noted(forecast.near_misses))


def _cast_die(event: e.AttackRolled, view: View) -> Section:
    forecast = event.forecast
    verdict = "a hit" if event.hit else "a miss"
    rows = [
        Row(f"d20, needing {number(forecast.need)}: {verdict}", str(event.roll), "to-hit"),
        Row("The chance was", percent(forecast.chance)),
    ]
    if event.strayed_to:
        friend = view.name(event.strayed_to)
        rows.append(Row(f"{forecast.strays_to} or less hits a friend: {friend}", rule="into-melee"))
    if forecast.earns_from is not None and event.roll >= forecast.earns_from:
        rows.append(Row("High enough to earn an extra attack", rule="bonus-attack"))
    return Section("The roll", tuple(rows))


def aim(forecast: Forecast, view: View) -> Iterator[Section]:
    """The target's AC and the number needed, itemised."""
    first, *rest = forecast.ac_parts
    parts = [Row(first.label, number(first.value), first.rule), *_terms(rest)]
    if rest:
        parts.append(Row("Armour class", number(forecast.ac), total=True))
    yield Section(f"Armour class of {view.name(forecast.target)}", tuple(parts))
    rows = [
        Row(f"Base number of {view.name(forecast.attacker)}", number(forecast.base), "to-hit"),
        Row(f"Take off armour class {number(forecast.ac)}", signed(-forecast.ac), "to-hit"),
    ]
    yield Section("Number needed", _needed(rows, forecast.modifiers, forecast.need))


def _needed(rows: list[Row], modifiers: Iterable[Modifier], need: int) -> tuple[Row, ...]:
    """A bonus to the roll lowers the number that the die must show."""
    eased = [Row(f"{m.label} ({signed(m.value)})", signed(-m.value), m.rule) for m in modifiers]
    return (*rows, *eased, Row("Needed on the die", number(need), total=True))


def _damage(event: e.Damaged, blow: Forecast | None, view: View) -> Section:
    weapon = f"{thing(blow.weapon, view).capitalize()}, " if blow else ""
    rows = [Row(f"{weapon}{event.dice} rolled", number(event.rolled), event.rule)]
    if blow and blow.damage_modifiers == event.modifiers:
        rows += [Row(f"{each.label}: twice the dice", rule=each.rule) for each in blow.doublings]
    rows += _terms(event.modifiers)
    so_far = event.rolled + sum(each.value for each in event.modifiers)
    if so_far < 1:
        rows.append(Row("Never less than 1", signed(1 - so_far), "to-hit"))
    if times := event.multiplier:
        rows.append(Row(times.label, f"×{times.value}", times.rule))
    if resisted := event.resisted:
        rows.append(Row(resisted.label, f"×{resisted.value / 100:g}", resisted.rule))
    if event.halved:
        rows.append(
            Row("Halved by the save, and never fatal", signed(event.amount - event.rolled), "saves")
        )
    return Section("Damage", (*rows, Row("Damage", str(event.amount), total=True)))


def _check(event: e.Checked) -> Iterator[Section]:
    rule, chance = event.note.rule, check_of(event).chance
    need = f"{number(event.need)} or {'less' if event.under else 'more'}"
    verdict = "passed" if event.passed else "failed"
    roll = Row(f"{event.dice}, needing {need}: {verdict}", str(event.roll), rule)
    yield Section("The roll", (roll, Row("The chance was", percent(chance))))
    if event.modifiers:
        base = event.need + sum(each.value for each in event.modifiers)
        rows = [Row(f"{event.note.text} number", number(base), rule)]
        yield Section("Number needed", _needed(rows, event.modifiers, event.need))


def _route(entry: Sequence[e.Event], view: View) -> Iterator[Section]:
    moves = [each for each in entry if isinstance(each, e.Moved)]
    if not moves:
        return
    board, steps = view.board, [square for move in moves for square in move.route[1:]]
    rows = [
        Row("Squares crossed", str(len(steps)), "squares"),
        Row("Distance", f"{len(steps) * FEET}'", moves[0].rule),
    ]
    if (cost := sum(move.feet for move in moves)) > len(steps) * FEET:
        if slow := sum(TERRAIN[board.terrain_at(square)].cost > 1 for square in steps):
            rows.append(Row("Squares of slow ground", str(slow), "terrain"))
        rows.append(Row("Movement used", f"{cost}'", moves[0].rule))
    if rise := board.elevation_at(moves[-1].route[-1]) - board.elevation_at(moves[0].route[0]):
        rows.append(Row("Climbed" if rise > 0 else "Descended", f"{abs(rise):g}'", "slopes"))
    yield Section("The move", tuple(rows))
