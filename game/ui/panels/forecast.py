"""What a command would do, as the rows of a sheet: `draw_sheet(ui, rect, preview_rows(...))`."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from game.core.commands import Preview, Refusal, Risk
from game.core.dice import chances, dice
from game.core.forecast import Forecast, Modifier
from game.systems.view import View
from game.teaching.explanation import Explanation
from game.teaching.narration import striking
from game.teaching.remarks import consequences, doublings, near_misses
from game.teaching.wording import percent, plain, signed, thing
from game.ui.panels.foresight import Foresight
from game.ui.panels.sheet import DieFaces, Heading, Remark, Row, Title, ValueRow
from game.ui.toolkit import theme


def preview_rows(preview: Preview, view: View, foresight: Foresight | None = None) -> list[Row]:
    targets = list(dict.fromkeys(forecast.target for forecast in preview.forecasts))
    title, value = preview.title, f"{preview.feet}'" if preview.feet else ""
    if len(targets) == 1:
        title = f"{title}: {view.name(*targets)}"
    blows = Counter(preview.forecasts)
    # A check may have to be passed before anything else is rolled.
    chances = {each.chance for each in preview.forecasts or preview.effects}
    if len(chances) == 1 and (blows or preview.chance < 1):
        value = percent(preview.chance * chances.pop())
    elif preview.chance < 1:
        value = percent(preview.chance)
    costs = [note for note in preview.notes if note.rule in ("fast-draw", "mounted")]
    first = [note for note in preview.notes if note.rule in ("ability-checks", "skills")]
    rows: list[Row] = [Title(title, value)]
    rows += [Remark(note.text, note.rule, theme.BAD, "warning") for note in costs]
    rows += [Remark(note.text, note.rule, theme.TEXT) for note in first]
    rows += _risk_rows(preview.risks, view)
    blows_risked = [
        r.forecast for r in preview.risks if r.forecast and r.forecast.attacker == r.figure
    ]
    if len(blows_risked) > 1:
        harm = sum(blow.chance * blow.mean_damage for blow in blows_risked)
        rows.append(ValueRow("Damage to expect, in all", f"{harm:.1f}", colour=theme.BAD))
    if foresight and foresight.unarmed:
        rows.append(Remark("Leaves no weapon in hand.", "", theme.BAD, "warning"))
    if foresight and (parried := foresight.parried):
        text = f"If parried: {percent(parried.chance)} to hit."
        rows.append(Remark(text, "parry", theme.BAD, "warning"))
    # Of several targets the last is the one being pointed at, and must not be scrolled away.
    for forecast, times in sorted(blows.items(), key=lambda blow: blow[0].target != targets[-1]):
        if len(preview.forecasts) > 1:
            weapon = thing(forecast.weapon, view) + (f" ×{times}" if times > 1 else "")
            rows.append(Heading(view.name(forecast.target) if len(targets) > 1 else weapon))
        told = {effect.text for effect in preview.effects}
        untold = tuple(note for note in forecast.notes if note.text not in told)
        rows += forecast_rows(replace(forecast, notes=untold), view, preview.chance, times)
    rows += _effect_rows(preview, view)
    if preview.area and not preview.effects:
        rows.append(Remark("Nobody known is in the area."))
    # A manoeuvre's summary is on its list, and here its effects say the same more exactly.
    said = {trick.summary for trick in view.content.manoeuvres.values() if preview.effects}
    said |= {note.text for note in costs + first}
    return rows + [Remark(note.text, note.rule) for note in preview.notes if note.text not in said]


def _risk_rows(risks: Iterable[Risk], view: View) -> Iterator[Row]:
    """Those that differ only in whom they end by naming are said once."""
    alike: dict[tuple[str, str], list[str]] = {}
    for risk in risks:
        name = view.name(risk.figure) if risk.figure else ""
        if name and not risk.forecast and risk.text.endswith(name):
            alike.setdefault((risk.text.removesuffix(name), risk.rule), []).append(name)
        else:
            yield Remark(risk_text(risk, view), risk.rule, theme.BAD, "warning")
    for (text, rule), (*others, last) in alike.items():
        names = f"{', '.join(others)} or {last}" if others else last
        yield Remark(f"{text}{names}.", rule, theme.BAD, "warning")


def _effect_rows(preview: Preview, view: View) -> Iterator[Row]:
    """Friends in harm's way come first. What befalls several is said once."""
    alike: dict[str, dict[str, list[str]]] = {}  # names, by the effect and then by its chance
    for effect in preview.effects:
        name, text = view.name(effect.figure), effect.text
        own = percent(effect.chance) if effect.chance < 1 else ""
        whole = percent(preview.chance * effect.chance)
        if text.endswith(f" ({whole})"):
            text, own = text.removesuffix(f" ({whole})"), whole
        if preview.area and view.side_of(effect.figure) == view.side:
            friend = view.figure(effect.figure)
            name += f" ({friend.health.hp} hp)" if friend and effect.damage > 0 else ""
            yield Remark(f"{name}: {text} {own}".strip(), colour=theme.BAD, icon="warning")
        else:
            alike.setdefault(text, {}).setdefault(own, []).append(name)
    for text, by_chance in alike.items():
        several = sum(map(len, by_chance.values())) > 1
        if several:
            yield Remark(f"Each of these: {text}", colour=theme.GOLD)
        for own, names in by_chance.items():
            yield ValueRow(", ".join(names) + f": {text}" * (not several), own, colour=theme.GOLD)


def paralysis_chance(forecast: Forecast) -> float:
    """Of a hit. The engine's note ends with the chance of the save."""
    notes = (note.text for note in forecast.notes if note.rule == "paralysis")
    saves = re.search(r"\((\d+)%\)", next(notes, ""))
    return 1 - int(saves[1]) / 100 if saves else 0.0


def threat_rows(threat: Forecast, view: View, *, landed: bool) -> list[Row]:
    """A blow that is about to be rolled, or has hit already."""
    title = plain(striking(threat, view))
    if not landed:
        return [Title(title, percent(threat.chance)), *forecast_rows(threat, view)]
    target = view.figure(threat.target)
    damage = (
        _damage(threat, view, threat.fells(target.health.hp) if target else 0)
        if threat.damage
        else ()
    )
    return [Title(title, "Hit"), *damage, *_consequences(threat)]


def explanation_rows(explanation: Explanation) -> list[Row]:
    rows: list[Row] = [Title(explanation.title)]
    for section in explanation.sections:
        rows.append(Heading(section.title))
        for row in section.rows:
            colour = theme.GOLD if row.total else theme.TEXT
            rows.append(ValueRow(row.label, row.value, row.rule, colour, row.total))
    return rows


def refusal_rows(title: str, refusal: Refusal) -> list[Row]:
    return [Title(title), Remark(refusal.reason, refusal.rule, theme.BAD, "cross")]


def forecast_rows(
    forecast: Forecast, view: View, made: float = 1.0, times: int = 1
) -> Iterator[Row]:
    """One attack roll, itemised. `made` is the chance that it comes to be rolled."""
    armour = "\n".join(f"{part.label}  {signed(part.value)}" for part in forecast.ac_parts)
    bare = f"Base {forecast.base} less AC {forecast.ac}".replace("-", "−")
    yield ValueRow(bare, str(forecast.base - forecast.ac), "to-hit", tip=armour)
    target = view.figure(forecast.target)
    if target and forecast.ac != sum(part.value for part in view.armour_class(target)):
        counted = ", ".join(part.label.lower() for part in forecast.ac_parts)
        yield Remark(f"AC against this attack: {counted}.")
    yield from map(_modifier, forecast.modifiers)
    need = "cannot hit" if not forecast.chance else f"{max(forecast.need, 1)} or more"
    yield ValueRow("Roll on a d20", need, colour=theme.GOLD, bold=True)
    yield DieFaces(forecast)
    odds = f"Hits {percent(forecast.chance)}, misses {percent(1 - forecast.chance)}."
    if forecast.earns_from is not None and forecast.earns_from <= 20:
        more = "20" if forecast.earns_from == 20 else f"{max(forecast.earns_from, 1)}+"
        yield Remark(f"{odds} Extra attack on {more}.")
    else:
        yield Remark(odds)
    if made < 1:
        both = f"The check and the hit, {percent(made)} × {percent(forecast.chance)}"
        yield ValueRow(both, percent(made * forecast.chance))
    if forecast.damage:
        yield from _damage(forecast, view, made * _felling(forecast, view, times), times)
    yield from _consequences(forecast)
    for note in near_misses(forecast, view):
        # It would be said of a crossbow's every shot. The log's explanation still has it.
        if not (note.rule == "bonus-attack" and forecast.ranged):
            yield Remark(f"{note.text}.", note.rule)


def _consequences(forecast: Forecast) -> Iterator[Row]:
    if chance := paralysis_chance(forecast):
        yield ValueRow("A hit paralyses", percent(chance), "paralysis", theme.BAD, bold=True)
    yield from (Remark(note.text, note.rule, theme.TEXT) for note in consequences(forecast))


def _felling(forecast: Forecast, view: View, times: int) -> float:
    """The chance that so many like blows, between them, fell their target."""
    if not (target := view.figure(forecast.target)):
        return 0.0
    harm = defaultdict(float, {0: 1 - forecast.chance})
    for total, chance in chances(dice(forecast.damage)).items():
        harm[forecast.dealt(total)] += forecast.chance * chance
    left = {target.health.hp: 1.0}
    for _ in range(times):
        after: defaultdict[int, float] = defaultdict(float)
        for (hp, before), (dealt, chance) in itertools.product(left.items(), harm.items()):
            after[max(0, hp - dealt)] += before * chance
        left = after
    return left.get(0, 0.0)


def _damage(forecast: Forecast, view: View, fells: float, blows: int = 1) -> Iterator[Row]:
    if forecast.doublings or forecast.damage_modifiers or forecast.multiplier:
        yield Heading("Damage")
        yield ValueRow(thing(forecast.weapon, view).capitalize(), forecast.weapon_dice, "damage")
    for doubling in doublings(forecast):
        yield ValueRow(doubling.label, f"+{forecast.weapon_dice}", doubling.rule, theme.GOOD)
    yield from map(_modifier, forecast.damage_modifiers)
    if times := forecast.multiplier:
        yield ValueRow(times.label, f"×{times.value}", times.rule, theme.GOOD)
    yield ValueRow("A hit does", damage_text(forecast), colour=theme.GOLD, bold=True)
    target = view.figure(forecast.target)
    if target and fells:
        verb = f"The {blows} together fell" if blows > 1 else "Fells"
        yield ValueRow(f"{verb} {target.name} ({target.health.hp} hp)", percent(fells))
        if (
            target.side != view.side
            and view.uses("shield-sacrifice")
            and target.able
            and view.uses_shield(target)
        ):
            yield Remark("Unless the shield is given up.", "shield-sacrifice")


def _modifier(modifier: Modifier) -> ValueRow:
    colour = theme.GOOD if modifier.value > 0 else theme.BAD if modifier.value else theme.DIM
    return ValueRow(modifier.label, signed(modifier.value), modifier.rule, colour)


def damage_text(forecast: Forecast) -> str:
    return f"({forecast.damage}) ×{forecast.times}" if forecast.multiplier else forecast.damage


def odds_text(forecast: Forecast, view: View) -> str:
    """A blow in a few words."""
    text = f"{percent(forecast.chance)} to hit"
    target = view.figure(forecast.target)
    if target and (fells := forecast.chance * forecast.fells(target.health.hp)):
        return f"{text}, {percent(fells)} to fell"
    if held := forecast.chance * paralysis_chance(forecast):
        return f"{text}, {percent(held)} to paralyse"
    return f"{text} for {damage_text(forecast)}" if forecast.damage else text


def risk_text(risk: Risk, view: View) -> str:
    text = risk.text.rstrip(".")
    return f"{text}: {odds_text(risk.forecast, view)}." if risk.forecast else f"{text}."
