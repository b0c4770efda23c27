"""The parts of the figure editor for a monster's natural attacks and powers."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace
from pygame import Rect

from game.core.content import WeaponKind
from game.core.scenario import Unit
from game.files.content.powers import AFFLICTIONS, CONDITIONS, DAMAGES
from game.files.parsing import limits
from game.files.parsing.words import as_title
from game.ui.editing.forms import ROW, labelled, section, stepper
from game.ui.toolkit import Ui, cut_left, cut_right, cut_top, theme

_NAMES = ("bite", "claw", "sting", "gore", "tail", "tentacle", "touch", "slam", "beak", "hoof")
_DICE = (
    "1", "1d2", "1d3", "1d4", "1d6", "1d8", "1d10", "1d12", "2d4", "2d6", "2d8", "2d10", "3d6",
    "3d8", "4d6", "4d8",
)  # fmt: skip
_STRONGER = {"drain": ("drain 2",), "grab": ("grab 1d4", "grab 2d8"), "poison": ("poison +2",)}


def _titled(words: Iterable[str]) -> dict[str, str]:
    return {word: as_title(word) for word in words}


def _drop(ui: Ui, row: Rect, name: str) -> bool:
    return ui.button(cut_right(row, 28, 4), "", name=f"Drop {name}", icon="minus")


def powers(ui: Ui, column: Rect, unit: Unit) -> dict[str, Any]:
    """Returns the unit's fields as they are to be."""
    section(ui, column, "Powers")
    fields: dict[str, Any] = {
        mode: stepper(ui, column, f"{mode.capitalize()}, feet", getattr(unit, mode), 0, 300, 5)
        for mode in ("fly", "swim", "climb")
    }
    fields["regenerates"] = stepper(ui, column, "Regrows hp", unit.regenerates, 0, 99)
    lists = (
        ("immune", "Immune", "Add an immunity", DAMAGES + CONDITIONS),
        ("resists", "Resists", "Add a resistance", DAMAGES),
    )
    for key, title, label, choices in lists:
        kept = []
        for threat in getattr(unit, key):
            row, words = cut_top(column, 24, 2), f"{title}: {threat.replace('_', ' ')}"
            kept += [] if _drop(ui, row, words) else [threat]
            ui.text(row, words, 14)
        others = _titled(each for each in choices if each not in kept)
        added = ui.dropdown(cut_top(column, ROW, 4), label, others, "", placeholder=label)
        fields[key] = (*kept, added) if added else tuple(kept)
    return fields


def attacks(ui: Ui, column: Rect, now: tuple[WeaponKind, ...]) -> tuple[WeaponKind, ...]:
    """Returns them as they are to be."""
    section(ui, column, "Natural attacks")
    edited = [_attack(ui, column, f"Attack {n}", attack) for n, attack in enumerate(now, 1)]
    if len(now) < limits.ATTACKS:
        label = "Add an attack"
        if name := ui.dropdown(
            cut_top(column, ROW, 4), label, _titled(_NAMES), "", placeholder=label
        ):
            edited.append(WeaponKind(name))
    if now:
        ui.flow(
            column,
            "It makes them when it has no melee weapon in hand.",
            13,
            theme.DIM,
            "italic",
            gap=2,
        )
    return tuple(filter(None, edited))


def _attack(ui: Ui, column: Rect, name: str, attack: WeaponKind) -> WeaponKind | None:
    row = cut_top(column, ROW, 4)
    dropped = _drop(ui, row, name.lower())
    ui.text(cut_left(row, 76, 4), attack.title or as_title(attack.id), 14, theme.TEXT, "bold")
    dice = {each: each for each in (*_DICE, attack.damage) if each}
    dice |= {"": "No damage"} if attack.inflicts or attack.paralyses else {}
    attack = replace(attack, damage=ui.dropdown(row, f"{name} damage", dice, attack.damage))
    # One from a file may inflict several things: they are kept as one choice.
    now = ", ".join(dict.fromkeys((("paralysis",) if attack.paralyses else ()) + attack.inflicts))
    entries = [each for power in AFFLICTIONS for each in (power, *_STRONGER.get(power, ()))]
    choices = {"": "Nothing more"} | _titled(filter(None, (*entries, now)))
    chosen = ui.dropdown(labelled(ui, column, "Inflicts"), f"{name} inflicts", choices, now)
    if chosen != now:
        damage = attack.damage or ("" if chosen else "1")
        attack = replace(
            attack, inflicts=(chosen,) if chosen else (), paralyses=False, damage=damage
        )
    return None if dropped else attack
