"""A stat line's attacks and damage, paired into a creature's routines, weapons and powers."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from msgspec.structs import replace

from game.core.content import Content, WeaponKind
from game.files.content.rows import find_row
from game.files.content.stat_lines.blows import DICE, LISTS, Blow, dice_of, read_blow, split
from game.files.content.stat_lines.fields import LETTERED, Field, left_over
from game.files.content.stat_lines.findings import WORDS, Assumed, Converted, Finding
from game.files.parsing import limits
from game.files.parsing.words import as_id
from game.files.paths import asset

_GAZES = asset(WORDS, dict[str, str], "gazes")
_WEAPONS = asset(WORDS, dict[str, str], "weapons")
_OR = " (?:or|OR) "
_BY_WEAPON = re.compile(r"(?i)(?:by |as )?weapon(?: type)?(?: ?[-+] ?\d\b)?")
_BLOWS = r"[/,;&]| and "
_USUAL_DAMAGE = "1d6"
Routine = list[Blow]


def attacks(named: Field | None, damage: Field | None, content: Content) -> Iterator[Finding]:
    source = ", ".join(str(field) for field in (named, damage) if field)
    texts = []
    for field in (named, damage):
        text, *prose = re.split(r"\. ", field.value if field else "", maxsplit=1)
        # It takes the place of one blow of a routine, and not of them all.
        instead = re.search(r"(?i) or ((?:1 )?breath)(?=/)", text)
        yield from left_over(instead[1] if instead else "") + left_over("".join(prose))
        text = text.replace(instead[0], "") if instead else text
        texts.append(re.sub(r"(?i)/(?=round|rd\b|touch\b(?!.*\d))|[][]", _per, text))
    routines: list[Routine] = []
    for names, harm in zip_longest(split(texts[0], _OR), _alternatives(texts[1]), fillvalue=""):
        if routines and not names and (choice := _BY_WEAPON.match(harm)):
            yield from left_over(harm[choice.end() :])  # the dice before it have made the choice
        else:
            routines.append(_paired(_named(names), harm, content))
    yield from _converted(source, routines, content)


def _per(found: re.Match[str]) -> str:
    return " per " if found[0] == "/" else ""


def _alternatives(damage: str) -> list[str]:
    return split(damage, f"/|{_OR}" if LETTERED.search(damage) else _OR)


def _named(text: str) -> Routine:
    parts = split(text, rf"{_BLOWS}|\+(?! ?\d+(?:$|\)| [^a-z]))")
    return [read_blow(part, damage=False) for part in parts]


def _paired(named: Routine, damage: str, content: Content) -> Routine:
    """A routine, with one Blow for each roll to hit."""
    lettered = bool(LETTERED.search(damage))
    parts = split(damage, r"\+(?= ?\d?[A-Z] )|," if lettered else _BLOWS)
    if lettered:  # the letters say all that the attacks' own field does
        named = []
    struck = [blow for blow in named if blow.struck and (blow.name or blow.count)]
    more = [each for part in parts for each in split(part, rf"\+(?= ?{DICE.pattern})")]
    if len(parts) < len(more) == len(_each(struck)):
        parts = more
    harms = [read_blow(part, damage=True, lettered=lettered) for part in parts]
    if harms[1:] and harms[-1].to_all and not harms[-1].dice:  # "all plus paralysis"
        last = harms.pop()
        for harm in harms:
            harm.inflicts, harm.extra = (
                harm.inflicts + last.inflicts,
                [*harm.extra, last.worded, *last.extra],
            )
    if not (harms and named):
        unclear = [h for h in harms if not (h.dice or h.inflicts or _armed(h.name, content))]
        return _each([replace(h, name="special") if h in unclear else h for h in harms] or named)
    if not struck or len(_each(named)) == len(_each(harms)) > len(_each(struck)):
        struck = named
    aside = [blow for blow in named if blow not in struck]
    if len(struck) == 1 and len(harms) > max(struck[0].count, 1) and not struck[0].name:
        struck[0].count = len(_each(harms))
    order = [blow.name for blow in struck]
    if sorted(order) == sorted(harm.name for harm in harms):  # each entry says whose it is
        harms.sort(key=lambda harm: order.index(harm.name))
    blows, each = _each(struck), _each(harms)
    if len(harms) == len(struck) and len(each) != len(blows):
        each = [harm for harm, blow in zip(harms, struck, strict=True) for _ in _each([blow])]
    elif len(each) == 1:
        each *= len(blows)
    if len({harm.dice for harm in each}) == 1 and each[-1].inflicts == ["paralysis"]:
        each = [replace(harm, inflicts=["paralysis"]) for harm in each]  # as a ghoul's is meant
    paired = [_joined(blow, harm, content) for blow, harm in zip(blows, each, strict=False)]
    unpaired = [*blows[len(each) :], *each[len(blows) :]]
    _share_out(paired, aside)
    return paired + aside + [Blow(blow.source, name="special") for blow in unpaired]


def _share_out(blows: Routine, aside: Routine) -> None:
    """Gives a gaze or a hug what the damage adds to the last blow for it."""
    last = blows[-1]
    for other in list(aside):
        seen = [each for each in last.inflicts if each in _GAZES]
        found = DICE.match(last.extra[-1]) if last.extra else None
        claws = [blow for blow in blows if blow.name == "claw"]
        if other.name == "gaze" and seen:
            other.inflicts = seen
            last.inflicts = [each for each in last.inflicts if each not in seen]
        elif other.name == "hug" and found and dice_of(found) and len(claws) == 2:
            for claw in claws:
                claw.inflicts = [*claw.inflicts, f"grab {dice_of(found)} both"]
            last.extra = [*last.extra[:-1], last.extra[-1][found.end() :].replace("hug", "")]
            aside.remove(other)


def _each(blows: Routine) -> Routine:
    return [blow for blow in blows for _ in range(min(blow.count or 1, limits.ATTACKS + 1))]


def _joined(blow: Blow, harm: Blow, content: Content) -> Blow:
    name, extra = "" if blow.name == "special" else blow.name, blow.extra + harm.extra
    if harm.name and not set(harm.name.split()) <= {*name.split(), "weapon"}:
        # A word beside the dice names an attack that has no name, unless it is added to them.
        added = re.search(r"\+ ?[a-z]", harm.source.lower()) and not harm.inflicts
        if (
            harm.struck
            and not added
            and (not name or (name == "weapon" and _weapon(harm.name, content)))
        ):
            name = harm.name
        else:
            extra.append(harm.worded)
    by_weapon = harm.name == "weapon" and not harm.dice
    source = f"{blow.source} ({harm.source})"
    inflicts = list(dict.fromkeys(blow.inflicts + harm.inflicts))
    if not (blow.dice or harm.dice or inflicts or by_weapon or _weapon(name, content)):
        return Blow(source, name="special")
    name, dice = name or ("weapon" if by_weapon else ""), harm.dice or blow.dice
    return Blow(source, 1, name, dice=dice, inflicts=inflicts, extra=extra)


def _weapon(name: str, content: Content) -> WeaponKind | None:
    row = (
        content.weapons.get(find_row(_WEAPONS.get(name, name), content.weapons) or "")
        if name
        else None
    )
    return row if row and not row.weaponless else None


def _armed(name: str, content: Content) -> bool:
    return name == "weapon" or bool(_weapon(name, content))


def _arm(routine: Routine, content: Content) -> WeaponKind | None:
    """The game's weapon for a routine of one plain blow, if it is shot or has the same dice."""
    if len(routine) != 1 or routine[0].inflicts:
        return None
    name, dice = routine[0].name, routine[0].dice
    usual = LISTS["usual_weapons"] if name == "weapon" else [name]
    rows = filter(None, (_weapon(each, content) for each in usual))
    return next((row for row in rows if not row.reach or dice in ("", row.damage)), None)


def _converted(source: str, routines: list[Routine], content: Content) -> Iterator[Finding]:
    natural: list[WeaponKind] = []
    arms: list[str] = []
    held, kind = "", Converted
    for routine in routines:
        blows: Routine = []
        for blow in routine:
            gazes = (_GAZES.get(each, "") for each in blow.inflicts if blow.name == "gaze")
            if (gaze := next(gazes, "")) in content.spells:
                yield Converted(blow.source, "powers", (gaze,))
            elif not (blow.struck or _weapon(blow.name, content)):
                yield from left_over(blow.source) if blow.name not in ("none", "nil") else ()
            elif blow.name or blow.dice or blow.count or not blows:
                blows.append(blow)
                yield from (each for extra in blow.extra for each in left_over(extra))
            else:  # "1 bite + poison"
                blows[-1].inflicts = list(dict.fromkeys(blows[-1].inflicts + blow.inflicts))
                yield from (each for extra in blow.extra for each in left_over(extra))
        arm = _arm(blows, content)
        if arm and (natural or not arm.reach):
            arms.append(arm.id)
            continue
        held = "" if natural and blows else arm.id if arm else held
        number = natural[-1].routine + 1 if natural else 1
        for blow in blows:
            damage = blow.dice or ("" if blow.inflicts else arm.damage if arm else _USUAL_DAMAGE)
            kind = kind if blow.dice or blow.inflicts or arm else Assumed
            name = as_id(blow.name) or "attack"
            natural.append(
                WeaponKind(name, damage=damage, inflicts=tuple(blow.inflicts), routine=number)
            )
    if len(natural) > limits.ATTACKS:
        kind = Assumed
    if natural:
        yield kind(source, "attacks", tuple(natural[: limits.ATTACKS]))
    if not (held or natural) and arms:
        held = arms.pop(0)
    if held:
        yield Converted(source, "weapon", held)
    if arms:
        yield Converted(source, "carries", tuple(dict.fromkeys(arms)))
