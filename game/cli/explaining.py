"""`odds`: one attack from the opening position, number by number."""

from collections.abc import Sequence
from typing import cast, get_args

from game.cli.arguments import open_named, pick
from game.cli.output import show_json, show_table, show_text
from game.core.commands import Preview, Refusal
from game.core.facts import Note
from game.core.figure import Figure
from game.core.forecast import Forecast, Modifier
from game.files.parsing.words import as_id, match_key, one_line, quoted
from game.files.problems import bad, unknown
from game.files.saves.event_log import terse
from game.files.scenarios.reader import require_playable
from game.systems.muster import muster
from game.systems.odds import How, odds
from game.systems.view import View


def show_odds(
    word: str, attacker: str, target: str, how: str, seed: int | None, as_json: bool
) -> None:
    way = cast(How, pick(how, get_args(How), "kind of attack", "--as"))
    path, scenario, saved, _ = open_named(word)
    require_playable(scenario, path)
    if seed is None:
        seed = saved.battle.seed if saved else 0
    view = View(muster(scenario, seed, everybody=True), None)
    one = find_figure(attacker, view.figures, path, "ATTACKER")
    other = find_figure(target, view.figures, path, "TARGET")
    found = odds(view, one, other, way)
    if as_json:
        show_json(_facts(found))
    elif isinstance(found, Refusal):
        show_text(f"{one.name} cannot attack {other.name} that way. {found.reason} ({found.rule})")
    else:
        _describe(found, one, other)


def find_figure(word: str, figures: Sequence[Figure], file: object, place: str) -> Figure:
    """By its name however spelt, or by a part of its name or its creature if only one has that."""
    wanted = match_key(word)
    for fits in (
        lambda figure: figure.name == word,
        lambda figure: match_key(figure.name) == wanted,
        lambda figure: f"_{as_id(word)}_" in f"_{as_id(figure.name)}_",
        lambda figure: match_key(figure.identity.creature) == wanted,
    ):
        found = list(filter(fits, figures)) if wanted else []
        if len(found) == 1:
            return found[0]
        if found:
            names = ", ".join(figure.name for figure in found[:12])
            raise bad(file, place, f"{quoted(word)} could be any of {names}: give the whole name")
    raise bad(file, place, unknown("figure", one_line(word), (figure.name for figure in figures)))


def _facts(found: Preview | Refusal) -> dict[str, object]:
    if isinstance(found, Refusal):
        return {"legal": False, "rule": found.rule, "reason": found.reason}
    first, *rest = map(_attack_facts, found.forecasts)
    facts = {"legal": True} | first
    if rest:
        facts["further_attacks"] = rest
    return facts | {"risks": [{"rule": risk.rule, "text": risk.text} for risk in found.risks]}


def _attack_facts(forecast: Forecast) -> dict[str, object]:
    return {
        "need": forecast.need,
        "chance": forecast.chance,
        "damage": forecast.damage or "0",
        "modifiers": terse(forecast.modifiers),
        **({"times": forecast.times} if forecast.multiplier else {}),
        "weapon": forecast.weapon,
        "base": forecast.base,
        "ac": forecast.ac,
        "weapon_dice": forecast.weapon_dice,
        "doubled_by": [doubling.rule for doubling in forecast.doublings],
        "damage_modifiers": terse(forecast.damage_modifiers),
        "near_misses": [{"rule": note.rule, "text": note.text} for note in forecast.near_misses],
    }


def _describe(preview: Preview, attacker: Figure, target: Figure) -> None:
    way = f", {preview.feet}' to {list(preview.route[-1])}" if preview.route else ""
    show_text(f"{preview.title}: {attacker.name} against {target.name}{way}")
    for forecast in preview.forecasts:
        show_text("")
        show_table((forecast.weapon.replace("_", " ").capitalize(), ">", "Rule"), _rows(forecast))
        _remarks("Nearly", forecast.near_misses)
        _remarks("Note", [effect.note for effect in forecast.effects])
    _remarks("Risk", [risk.note for risk in preview.risks])
    _remarks("Note", (*preview.costs, *preview.notes))


def _rows(forecast: Forecast) -> list[tuple[str, str, str]]:
    def signed(parts: Sequence[Modifier]) -> list[tuple[str, str, str]]:
        return [(f"  {part.label}", f"{part.value:+d}", part.rule) for part in parts]

    armour = ", ".join(f"{part.label.lower()} {part.value}" for part in forecast.ac_parts)
    taken = (forecast.ac, *(modifier.value for modifier in forecast.modifiers))
    sum_ = f"{forecast.base}" + "".join(f" {'+' if n < 0 else '-'} {abs(n)}" for n in taken)
    rows = [
        ("  To hit AC 0", str(forecast.base), "to-hit"),
        (f"  Target's AC ({armour})", str(forecast.ac), "to-hit"),
        *signed(forecast.modifiers),
        (f"Needs on a d20 ({sum_})", str(forecast.need), ""),
        ("Chance to hit", f"{forecast.chance:.0%}", ""),
    ]
    if not forecast.damage:
        return rows
    times = forecast.multiplier
    return [
        *rows,
        ("  Weapon", forecast.weapon_dice, "damage"),
        *((f"  {part.label}", "dice again", part.rule) for part in forecast.doublings),
        *signed(forecast.damage_modifiers),
        *([(f"  {times.label}", f"x{times.value}", times.rule)] if times else []),
        ("Damage", f"({forecast.damage}) x{times.value}" if times else forecast.damage, ""),
        ("Mean damage of a hit", f"{forecast.mean_damage:.1f}", ""),
    ]


def _remarks(kind: str, notes: Sequence[Note]) -> None:
    for note in notes:
        show_text(f"{kind}: {note.text} ({note.rule})")
