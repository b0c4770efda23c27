"""The judge makes up a manoeuvre on the spot."""

from collections.abc import Callable
from typing import get_args

from msgspec.structs import replace
from pygame import Rect

from game.core.board import FEET
from game.core.content import Ability, Manoeuvre
from game.rules.melee.improvise import flaw
from game.ui.toolkit import Ui, columns, cut_bottom, cut_left, cut_right, cut_top, theme

_ABILITIES: dict[Ability, str] = {ability: ability.upper() for ability in get_args(Ability)}
_DICE = {False: "d20: it might work", True: "d100: preposterous"}
_FARTHEST = 120


class JudgeDialog:
    def __init__(self, draft: Manoeuvre, then: Callable[[Manoeuvre], None]) -> None:
        self.draft, self.then = draft, then

    def frame(self, ui: Ui) -> None:
        body, old = ui.modal("Make up a manoeuvre", 580, 430), self.draft
        foot = cut_bottom(body, 38, 6)

        def line(label: str) -> Rect:
            row = cut_top(body, 32, 6)
            ui.text(cut_left(row, 150), label, face="bold")
            return row

        title = ui.field(line("The attempt"), "Name", old.title, limit=40)
        check = ui.choice(line("Needs a check of"), _ABILITIES, old.check, name="Check")
        preposterous = ui.choice(line("On"), _DICE, old.preposterous)
        one = ui.choice(
            line("Against"), {True: "One foe", False: "Every foe"}, old.targets == "one"
        )
        feet = ui.stepper(
            line("Within"), "Range", old.range, FEET, _FARTHEST, step=FEET, shown=f"{old.range}'"
        )
        hint = 'Dice such as 1d6, "weapon", or nothing'
        damage = ui.field(line("Damage"), "Damage", old.damage, placeholder=hint, limit=20)
        spots = columns(line("And the foe is"), 3, 6)
        effects = tuple(
            effect
            for effect, spot in zip(("prone", "pushed", "disarmed"), spots, strict=True)
            if ui.toggle(spot, effect.capitalize(), effect in old.effects)
        )
        resists: dict[Ability | None, str] = {None: "Nothing", **_ABILITIES}  # type: ignore[dict-item]
        resist = ui.choice(line("Resisted by"), resists, old.resist, name="Resist")
        first, second = columns(cut_top(body, 32, 6), 2)
        self.draft = replace(
            old, title=title, check=check, preposterous=preposterous, range=feet, damage=damage,
            targets="one" if one else "all", effects=effects, resist=resist,
            hit_roll=ui.toggle(first, "It needs a hit roll too", old.hit_roll),
            wastes_turn=ui.toggle(second, "Failure costs the move too", old.wastes_turn),
        )  # fmt: skip
        ready = replace(self.draft, title=title.strip(), damage=damage.strip().lower())
        why = flaw(ready) or (None if ready.title else "It needs a name.")
        ui.text(cut_top(body, 24), why or "", 14, theme.BAD)
        if ui.button(cut_right(foot, 140, 10), "Try it", primary=True, key="enter", disabled=why):
            ui.close(self)
            self.then(ready)
        elif ui.button(cut_right(foot, 120), "Cancel") or ui.back():
            ui.close(self)
