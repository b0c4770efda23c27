"""The danger in a square, and a round's choice, as the rows of a sheet."""

from collections.abc import Iterator, Sequence

from game.core.facts import listed
from game.core.figure import Figure
from game.systems.danger import Danger, Incoming
from game.systems.round_choice import RoundChoice
from game.systems.view import View
from game.teaching.wording import percent, thing
from game.ui.panels.controls import times
from game.ui.panels.forecast import damage_text
from game.ui.panels.sheet import Gap, Heading, Remark, Row, Title, ValueRow
from game.ui.toolkit import theme

# What one foe does, what several do, the rule that lets them, and an icon.
_DEEDS = {
    "attack": ("strikes", "strike", "melee", "attack"),
    "lunge": ("lunges", "lunge", "lunge", "lunge"),
    "move": ("moves up", "move up", "side-initiative", "move"),
    "charge": ("charges", "charge", "charge", "charge"),
    "shoot": ("shoots", "shoot", "range", "shoot"),
    "second_shot": ("shoots again", "shoot again", "second-shot", "shoot"),
    "throw": ("throws", "throw", "range", "throw"),
    "cast": ("uses", "use", "spells", "magic"),
}
_LEFT = {"second_shot": "shoot again"}
_MOST_NAMED = 2


def deed_icon(attack: Incoming) -> str:
    return _DEEDS[attack.how][3]


def danger_rows(danger: Danger, me: Figure, view: View, most: int) -> list[Row]:
    """About `most` lines of attacks, with the worst first and like foes together."""
    if not danger.attacks:
        words = f"No known foe can attack {me.name} here before next round's move."
        return [Remark(words, colour=theme.GOOD, icon="check")]
    rows: list[Row] = [Title("Danger here", f"{danger.damage:.1f}")]
    seen = ", if seen," if me.undetected else ""
    rows.append(Remark(f"Likely damage{seen} before next round's move:"))
    alike: dict[object, list[Incoming]] = {}
    for attack in danger.attacks:
        odds = attack.how, attack.preview.title, round(attack.damage, 1), attack.disables
        alike.setdefault(odds, []).append(attack)
    groups = sorted(alike.values(), key=lambda group: -group[0].harm(danger.hp) * len(group))
    shown = most if len(groups) > most + 1 else most + 1
    rows += (_attack_row(group, view) for group in groups[:shown])
    if rest := [attack for group in groups[shown:] for attack in group]:
        lines = (f"{_deed(group, view)}: {_harm(group)}" for group in groups[shown:])
        damage = sum(attack.damage for attack in rest)
        rows.append(ValueRow(f"{len(rest)} more attacks", f"{damage:.1f}", tip="\n".join(lines)))
    if (falls := danger.falls) >= 0.005:
        label = "All together fell" if danger.attacks[1:] else "Fells"
        rows.append(ValueRow(f"{label} it ({danger.hp} hp)", percent(falls), "", theme.BAD, True))
    return rows


def _deed(group: Sequence[Incoming], view: View) -> str:
    """Such as "Mog charges", or "Orc ×3 charge, 1.2 each"."""
    first, foes = group[0], [foe for attack in group if (foe := view.figure(attack.foe))]
    who, kinds = listed([foe.name for foe in foes]), {foe.identity.title for foe in foes}
    if len(foes) > _MOST_NAMED:
        who = times(kinds.pop(), len(foes)) if len(kinds) == 1 else f"{len(foes)} foes"
    spell = f" {first.preview.title.lower()}" if first.how == "cast" else ""
    each = f", {first.damage:.1f}\u00a0each" if group[1:] and first.damage else ""
    return f"{who} {_DEEDS[first.how][len(group) > 1]}{spell}{each}"


def _harm(group: Sequence[Incoming]) -> str:
    damage, disables = sum(attack.damage for attack in group), group[0].disables
    parts = [f"{damage:.1f}" if damage else "", f"{percent(disables)} helpless" if disables else ""]
    return ", ".join(filter(None, parts))


def _attack_row(group: Sequence[Incoming], view: View) -> Row:
    """Its tip has the working."""
    first = group[0]
    tip = [f"{listed([view.name(attack.foe) for attack in group])}:"]
    for blow in first.forecasts:
        hurts = f" × {blow.mean_damage:.1f}, the mean of {damage_text(blow)}" if blow.damage else ""
        tip.append(f"{thing(blow.weapon, view)}, {percent(blow.chance)} to hit{hurts}.")
    tip += [effect.text for effect in first.effects]
    when = {"next round" if attack.next_round else "this round" for attack in group}
    tip.append(f"It would come {listed(sorted(when, reverse=True), 'or')}.")
    return ValueRow(_deed(group, view), _harm(group), _DEEDS[first.how][2], tip="\n".join(tip))


def choice_rows(choice: RoundChoice, view: View) -> list[Row]:
    """What using the attack now leaves, and what keeping it allows."""
    now = listed([action.title.lower() for action in choice.now[:2]], "or").capitalize()
    left = listed([_LEFT.get(action.id, action.title.lower()) for action in choice.left], "or")
    after = f"Then it can only {left}." if left else "That is all for this round."
    return [
        Heading(f"{now} now", theme.GOLD),
        Remark(after, colour=theme.TEXT),
        Gap(),
        Heading("Or keep the attack, to", theme.GOLD),
        *(Remark(words, colour=theme.TEXT, icon=icon) for icon, words in _kept_for(choice, view)),
    ]


def _kept_for(choice: RoundChoice, view: View) -> Iterator[tuple[str, str]]:
    """An icon and a few words for each use."""
    for action, targets in choice.later:
        if targets:
            yield action.id, f"{action.title} {_names(targets, view)}"
    if choice.meets:
        yield "meet_charge", f"Meet a charge by {_names(choice.meets, view)}"
    if choice.parries:
        yield "parry", f"Parry {_names(choice.parries, view)}"
    if others := [action for action, targets in choice.later if not targets]:
        words = listed([action.title.lower() for action in others], "or").capitalize()
        yield others[0].id, words


def _names(figures: Sequence[int], view: View) -> str:
    names = [view.name(figure) for figure in figures]
    if len(names) > _MOST_NAMED:
        return f"{names[0]} (or {len(names) - 1} others)"
    return listed(names, "or")
