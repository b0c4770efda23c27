"""What a command would do, as the rows of a sheet: `draw_sheet(ui, rect, preview_rows(...))`."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from game.core.commands import Preview, Refusal, Risk
from game.core.facts import Label, Note, listed
from game.core.forecast import Effect, Forecast, Modifier, share
from game.core.states import state_of
from game.rules.magic.spell_effects import SpellDamage
from game.rules.rolls.checks import Unless
from game.systems.danger import chance_to_fell
from game.systems.view import View
from game.teaching.explanation import Explanation
from game.teaching.narration import striking
from game.teaching.wording import percent, plain, signed, thing
from game.ui.panels.sheet import DieFaces, Heading, Remark, Row, Title, ValueRow
from game.ui.toolkit import theme


def preview_rows(preview: Preview, view: View) -> list[Row]:
    targets = list(dict.fromkeys(forecast.target for forecast in preview.forecasts))
    title, value = preview.title, f"{preview.feet}'" if preview.feet else ""
    if len(targets) == 1:
        title = f"{title}: {view.name(*targets)}"
    blows = Counter(preview.forecasts)
    # A check may have to be passed before anything else is rolled.
    chances = {each.chance for each in preview.forecasts or preview.effects}
    if len(chances) == 1 and (blows or preview.chance < 1 or min(chances) < 1):
        value = percent(preview.chance * chances.pop())
    elif preview.chance < 1:
        value = percent(preview.chance)
    rows: list[Row] = [Title(title, value)]
    rows += [Remark(note.text, note.rule, theme.BAD, "warning") for note in preview.costs]
    if first := preview.first:
        rows.append(Remark(first.text, first.rule, theme.TEXT))
    rows += _risk_rows(preview.risks, view)
    blows_risked = [
        r.forecast for r in preview.risks if r.forecast and r.forecast.attacker == r.figure
    ]
    if len(blows_risked) > 1:
        harm = sum(blow.chance * blow.mean_damage for blow in blows_risked)
        rows.append(ValueRow("Damage to expect, in all", f"{harm:.1f}", colour=theme.BAD))
    if preview.disarms:
        rows.append(Remark("Leaves no weapon in hand.", "", theme.BAD, "warning"))
    if parried := preview.parried:
        text = f"If parried: {percent(parried.chance)} to hit."
        rows.append(Remark(text, "parry", theme.BAD, "warning"))
    # Of several targets the last is the one being pointed at, and must not be scrolled away.
    for forecast, times in sorted(blows.items(), key=lambda blow: blow[0].target != targets[-1]):
        if len(preview.forecasts) > 1:
            weapon = thing(forecast.weapon, view) + (f" ×{times}" if times > 1 else "")
            rows.append(Heading(view.name(forecast.target) if len(targets) > 1 else weapon))
        untold = tuple(each for each in forecast.effects if each not in preview.effects)
        rows += forecast_rows(replace(forecast, effects=untold), view, preview.chance, times)
    rows += _effect_rows(preview, view)
    for effect in () if preview.area else preview.effects:
        foe = view.figure(effect.figure)
        if foe and (fells := preview.chance * chance_to_fell((), [effect], foe.health.hp)):
            rows.append(ValueRow(f"Fells {foe.name} ({foe.health.hp} hp)", percent(fells)))
    if preview.area and not preview.effects:
        rows.append(Remark("Nobody known is in the area."))
    return rows + [Remark(note.text, note.rule) for note in preview.notes]


def _risk_rows(risks: Iterable[Risk], view: View) -> Iterator[Row]:
    """Those that differ only in whom they name are said once."""
    alike: dict[Label, list[str]] = {}
    for risk in risks:
        if isinstance(risk.note, Label) and not risk.forecast:
            alike.setdefault(risk.note.of(), []).append(risk.note.name)
        else:
            yield Remark(risk_text(risk, view), risk.rule, theme.BAD, "warning")
    for note, names in alike.items():
        yield Remark(f"{note.of(listed(names, 'or')).text}.", note.rule, theme.BAD, "warning")


def _effect_rows(preview: Preview, view: View) -> Iterator[Row]:
    """Friends in harm's way come first. What befalls several is said once."""
    alike: dict[Note, dict[str, list[str]]] = {}  # names, by the effect and then by its chance
    for effect in preview.effects:
        name, text = view.name(effect.figure), effect.text
        chance = effect.chance * (1 if isinstance(effect.note, Unless) else preview.chance)
        own = percent(chance) if effect.state and chance < 1 else ""
        subject, harm = view.figure(effect.figure), effect.note
        if subject and isinstance(harm, SpellDamage):
            odds = (
                [f"{percent(chance)} {'in full' if harm.halves else 'to hurt'}"]
                if chance < 1
                else []
            )
            fells = harm.fells(subject.health.hp) if effect.damage else 0
            own = ", ".join(odds + ([f"{percent(fells)} to fell"] if fells else []))
        if preview.area and view.side_of(effect.figure) == view.side and not effect.welcome:
            name += f" ({subject.health.hp} hp)" if subject and effect.damage > 0 else ""
            said = f"{own}. {text}" if own and effect.damage else f"{text} {own}".strip()
            yield Remark(f"{name}: {said}", colour=theme.BAD, icon="warning")
        else:
            alike.setdefault(effect.note, {}).setdefault(own, []).append(name)
    for note, by_chance in alike.items():
        several = sum(map(len, by_chance.values())) > 1
        if isinstance(note, SpellDamage):
            yield from _spell_damage(note, by_chance)
            continue
        if several:
            yield Remark(f"Each of these: {note.text}", colour=theme.GOLD)
        for own, names in by_chance.items():
            yield ValueRow(
                ", ".join(names) + ("" if several else f": {note.text}"), own, colour=theme.GOLD
            )


def _spell_damage(harm: SpellDamage, by_chance: dict[str, list[str]]) -> Iterator[Row]:
    """Those who face the same dice and the same save, and then what those are."""
    for fells, names in by_chance.items():
        yield ValueRow(", ".join(names), fells, colour=theme.GOLD, bold=True)
    yield Remark(harm.text, "saves" if harm.save else harm.rule, theme.TEXT)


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
        yield from _damage(
            forecast,
            view,
            made * forecast.would_fell(target.health.hp, times) if target else 0,
            times,
        )
    yield from _consequences(forecast)
    for note in forecast.near_misses:
        # It would be said of a crossbow's every shot. The log's explanation still has it.
        if not (note.rule == "bonus-attack" and forecast.ranged):
            yield Remark(f"{note.text}.", note.rule)


def _consequences(forecast: Forecast) -> Iterator[Row]:
    if resisted := forecast.resisted:
        yield Remark(f"{resisted.label}.", resisted.rule, theme.BAD, "warning")
    for effect in forecast.grave_effects:
        yield ValueRow(
            f"{state_of(effect.state, effect.rule).title} by a hit",
            percent(effect.chance),
            effect.rule,
            theme.BAD,
            bold=True,
        )
    yield from (Remark(each.text, each.rule, theme.TEXT) for each in forecast.effects)


def _damage(forecast: Forecast, view: View, fells: float, blows: int = 1) -> Iterator[Row]:
    if forecast.doublings or forecast.damage_modifiers or forecast.multiplier:
        yield Heading("Damage")
        yield ValueRow(thing(forecast.weapon, view).capitalize(), forecast.weapon_dice, "damage")
    for doubling in forecast.doublings:
        yield ValueRow(doubling.label, f"+{forecast.weapon_dice}", doubling.rule, theme.GOOD)
    yield from map(_modifier, forecast.damage_modifiers)
    if times := forecast.multiplier:
        yield ValueRow(times.label, f"×{times.value}", times.rule, theme.GOOD)
    yield ValueRow("A hit does", damage_text(forecast), colour=theme.GOLD, bold=True)
    target = view.figure(forecast.target)
    if target and fells:
        verb = f"The {blows} together fell" if blows > 1 else "Fells"
        yield ValueRow(f"{verb} {target.name} ({target.health.hp} hp)", percent(fells))
        if target.side != view.side and view.ask.may_sacrifice(target):
            yield Remark("Unless the shield is given up.", "shield-sacrifice")


def _modifier(modifier: Modifier) -> ValueRow:
    colour = theme.GOOD if modifier.value > 0 else theme.BAD if modifier.value else theme.DIM
    return ValueRow(modifier.label, signed(modifier.value), modifier.rule, colour)


def damage_text(forecast: Forecast) -> str:
    text = f"({forecast.damage}) ×{forecast.times}" if forecast.multiplier else forecast.damage
    return f"{text}, halved" if share(forecast.resisted) == 0.5 else text


def odds_text(forecast: Forecast, view: View, made: float = 1.0) -> str:
    """A blow in a few words. `made` is the chance that it comes to be rolled."""
    hits, target = made * forecast.chance, view.figure(forecast.target)
    text = f"{percent(hits)} to hit"
    if target and (fells := hits * forecast.fells(target.health.hp)):
        return f"{text}, {percent(fells)} to fell"
    if effect := forecast.disabling:
        return f"{text}, {befalls(effect, hits)}"
    if forecast.futile:
        return f"{text}, for no harm"
    return f"{text} for {damage_text(forecast)}" if forecast.damage else text


def befalls(effect: Effect, hits: float = 1.0) -> str:
    """Such as "40% to be paralysed"."""
    return (
        f"{percent(hits * effect.chance)} to be {state_of(effect.state, effect.rule).title.lower()}"
    )


def risk_text(risk: Risk, view: View) -> str:
    text = risk.text.rstrip(".")
    return f"{text}: {odds_text(risk.forecast, view)}." if risk.forecast else f"{text}."
