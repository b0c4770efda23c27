"""The panel in which one figure is edited."""

from collections import Counter
from collections.abc import Callable, Container, Mapping
from functools import partial
from typing import Any, get_args

from msgspec.structs import asdict, replace
from pygame import Rect

from game.core.content import Content, Skill
from game.core.derived import Arm, arm, classes_in
from game.core.scenario import Unit
from game.files.content.characters import save_character, saved_characters
from game.files.content.creatures import slots_taken, spell_slots, warn_of_kit
from game.files.content.party import spells_for
from game.files.content.rows import ARMOUR_CLASSES, LEVELS
from game.files.content.stat_lines.reader import StatLine
from game.files.parsing import limits
from game.files.parsing.report import Report
from game.files.parsing.words import as_title, one_line, printable
from game.files.paths import asset
from game.files.problems import BadInput
from game.systems.view import View
from game.ui.art import icon
from game.ui.editing import forms, nature_editor
from game.ui.editing.conditions import conditions_list
from game.ui.editing.draft import Draft, free_name
from game.ui.editing.forms import ROW, cells, chip, dropdown, labelled, refusing, stepper
from game.ui.editing.stat_line import StatLineDialog
from game.ui.panels.controls import times
from game.ui.toolkit import Item, Ui, cut_left, cut_right, cut_top, theme

_STATES = asset("words/screens.toml", dict[str, str], "states")
_ABILITIES = {"STR": "str_", "DEX": "dex", "CON": "con", "INT": "int_", "WIS": "wis", "CHA": "cha"}
_MOST_HP = 999
_BONUSES = (1, 2, 3, 4, 5, -1, -2)


def why_not(unit: Unit, state: str, view: View) -> str | None:
    """Why a figure cannot be put in a state."""
    horse = "horse" in unit.traits
    return {
        "prone": "A horse or its rider cannot lie prone." if unit.mount or horse else None,
        "fleeing": "A horse never checks morale." if horse else None,
        "parrying": None if view.uses("parry") else "The parry rule is off.",
    }.get(state)


class FigureEditor:
    """`select` is told of a copy, or of a figure rolled again. `saved` is told of a character.

    A figure's state matters most at the table, and its class and kit when an army is raised.
    """

    def __init__(
        self,
        draft: Draft,
        select: Callable[[int], object],
        saved: Callable[[], object],
        state_first: bool,
    ) -> None:
        self.draft, self._select, self._saved = draft, select, saved
        parts = self._side_and_class, self._health, self._magic, self._kit, self._abilities
        self._parts = (self._state, *parts) if state_first else (*parts, self._state)
        self._entity = 0
        self._typed: tuple[object, str, str] | None = None  # a name not yet allowed, and why

    @property
    def _unit(self) -> Unit:
        return self.draft.unit(self._entity)

    @property
    def _content(self) -> Content:
        return self.draft.scenario.content

    def draw(self, ui: Ui, room: Rect, entity: int) -> None:
        self._entity = entity
        with ui.scroll(room, "figure") as column:
            self._name(ui, column)
            buttons = cut_top(column, ROW, 4)
            self._stat_line(ui, cut_top(column, ROW, 4))
            for part in (*self._parts, self._nature):
                part(ui, column)
            self._buttons(ui, buttons)

    def _set(self, ui: Ui, **fields: Any) -> None:
        if any(getattr(self._unit, key) != value for key, value in fields.items()):
            known = self._warnings()
            with refusing(ui):
                self.draft.edit(self._entity, **fields)
            for warning in self._warnings():
                if warning not in known:
                    ui.toast(warning, theme.GOLD)

    def _warnings(self) -> list[str]:
        report = Report()
        warn_of_kit(self._unit, self._content, report.in_file())
        return [f"Allowed, but {warning}." for warning in report.warnings]

    def _name(self, ui: Ui, column: Rect) -> None:
        draft, entity, row = self.draft, self._entity, cut_top(column, 36, 6)
        if figure := draft.view.figure(entity):
            forms.face(ui, cut_left(row, 36, 6), figure, draft.view)
        if self._typed and self._typed[0] != (draft.version, entity):
            self._typed = None
        before = self._typed[1] if self._typed else self._unit.name
        text = ui.field(row.inflate(0, -4), "Name", before, limit=limits.NAME_LENGTH)
        if text != before:
            why, stroke = "", ("name", draft.seed_of(entity))
            try:
                draft.edit(entity, stroke, name=one_line(printable(text)))
            except BadInput as error:
                draft.abandon(stroke)
                why = f"{as_title(error.problems[0].message)}. It is still {self._unit.name}."
            self._typed = (draft.version, entity), text, why
        if self._typed and self._typed[2]:
            ui.flow(column, self._typed[2], 13, theme.BAD, gap=4)

    def _buttons(self, ui: Ui, row: Rect) -> None:
        draft, entity = self.draft, self._entity
        button = partial(ui.button, size=13, face="bold")
        if button(cut_left(row, row.w * 3 // 10, 3), "Duplicate", key="ctrl+d"):
            with refusing(ui):
                self._select(draft.duplicate(entity))
        tip = "Keeps it for other battles, at the top of the bestiary."
        if button(cut_left(row, row.w * 3 // 5, 3), "Save character", tip=tip):
            unit = draft.played.units[entity - 1]
            keep = partial(self._keep, ui, unit)
            if any(row.title.casefold() == unit.name.casefold() for row in saved_characters()):
                words = f"There is already a saved character called {unit.name}."
                ui.confirm("Replace the character?", words, "Replace", keep)
            else:
                keep()
        if button(row, "Remove", key="delete"):
            draft.remove([entity])

    def _stat_line(self, ui: Ui, spot: Rect) -> None:
        draft, seed = self.draft, self.draft.seed_of(self._entity)

        def take(line: StatLine) -> None:
            """A line with a name makes another creature of it. One without amends it."""
            if not (entity := draft.entity_of(seed)):
                return
            fields = line.fields(whole=False)
            if line.title:
                others = [u.name for n, u in enumerate(draft.scenario.units, 1) if n != entity]
                called = {"name": free_name(line.title, others), "group": line.title.lower()}
                fields = asdict(line.creature) | called
            with refusing(ui):
                draft.edit(entity, **fields, wounds=0)

        tip = "Gives it the numbers of a monster's line from a module."
        if ui.button(spot, "From a stat line…", tip=tip, size=13, face="bold"):
            ui.open(StatLineDialog(draft.scenario, self._unit.side, take))

    def _keep(self, ui: Ui, unit: Unit) -> None:
        save_character(unit)
        self._saved()
        ui.toast(f"{unit.name} is kept among your characters.", theme.GOOD)

    def _state(self, ui: Ui, column: Rect) -> None:
        unit = self._unit
        forms.section(ui, column, "State")
        for (key, tip), spot in zip(_STATES.items(), cells(column, len(_STATES), 3), strict=True):
            on = getattr(unit, key)
            why = None if on else why_not(unit, key, self.draft.view)
            self._set(ui, **{key: chip(ui, spot, key.capitalize(), on, tip, why)})
        view, had = self.draft.view, self._unit.conditions
        figure = view.figure(self._entity)
        if figure and (change := conditions_list(ui, column, figure, view, had, but=_STATES)):
            self._set(ui, conditions=_switched(had, change[0]))
        row = labelled(ui, column, "Arrives")
        ui.tooltip(row, "The round at whose start it enters. In round 1 it is there already.")
        self._set(ui, arrives=ui.stepper(row, "Arrives", unit.arrives, 1, limits.ROUNDS))

    def _health(self, ui: Ui, column: Rect) -> None:
        unit = self._unit
        most = int(self.draft.played.units[self._entity - 1].hp)
        row = labelled(ui, column, "Hit points")
        again = cut_right(row, ROW, 4)
        if (hp := ui.stepper(row, "Hit points", most, 1, _MOST_HP)) != most:
            self._set(ui, hp=str(hp), wounds=min(unit.wounds, hp - 1))
        tip = "Rolls its hit points again, and a monster's DEX."
        if ui.button(again, "", name="Roll again", icon=icon("d20", ui.pixels(20)), tip=tip):
            self.draft.reroll(self._entity)
            self._select(self._entity)
        wounds = min(unit.wounds, most - 1)
        if (chosen := stepper(ui, column, "Wounds", wounds, 0, most - 1)) != wounds:
            self._set(ui, wounds=chosen)

    def _side_and_class(self, ui: Ui, column: Rect) -> None:
        forms.section(ui, column, "Side and class")
        unit, sides = self._unit, self.draft.scenario.side_titles
        self._set(ui, side=dropdown(ui, column, "Side", unit.side, sides))
        content = self._content
        species = dropdown(ui, column, "Species", unit.species, forms.titles(content, "species"))
        if species != unit.species:
            self._set(ui, species=species, hp="", dex=self.draft.played.units[self._entity - 1].dex)
        classes, (first, *rest) = forms.titles(content, "classes"), classes_in(unit.class_)
        class_ = first = dropdown(ui, column, "Class", first, classes)
        others = {key: name for key, name in classes.items() if f"{first}/{key}" in content.classes}
        second = next((key for key in rest if key in others), "")
        if others and (second := dropdown(ui, column, "And class", second, {"": "None"} | others)):
            class_ = f"{first}/{second}"
        label, least = ("Hit dice", 0) if class_ == "monster" else ("Level", 1)
        now = unit.level if class_ == unit.class_ else max(unit.level, least)
        level = stepper(ui, column, label, now, least, LEVELS[1])
        if (class_, level) != (unit.class_, unit.level):
            self._retrain(ui, class_, level)

    def _retrain(self, ui: Ui, class_: str, level: int) -> None:
        """Sets class and level. Hit points follow, and spells that have no slot are dropped."""
        content, unit = self._content, self._unit
        trained, spells = replace(unit, class_=class_, level=level), []
        room = spell_slots(trained, content)
        for spell, slot in zip(unit.spells, slots_taken(trained, content), strict=True):
            if slot and room[slot]:
                room[slot] -= 1
                spells.append(spell)
        dex = self.draft.played.units[self._entity - 1].dex
        self._set(ui, class_=class_, level=level, hp="", dex=dex, spells=tuple(spells))

    def _kit(self, ui: Ui, column: Rect) -> None:
        content, unit = self._content, self._unit
        forms.section(ui, column, "Kit")
        arms = {
            key: name for key, name in forms.titles(content, "weapons").items() if key != "fist"
        }
        self._set(
            ui, weapon=_arm(ui, column, "Weapon", unit.weapon, {"": "None"} | arms, content.weapons)
        )
        worn = {key: row.title for key, row in content.armour.items() if key != "barding"}
        self._set(ui, armour=_arm(ui, column, "Armour", unit.armour, worn, content.armour))
        horses = {key: row.title for key, row in content.creatures.items() if "horse" in row.traits}
        mount = dropdown(ui, column, "Mount", unit.mount, {"": "On foot"} | horses)
        if mount != unit.mount:
            self._set(ui, mount=mount, prone=False, barding=self._unit.barding and bool(mount))
        unit, (shield, barding) = self._unit, cells(column, 2, 2)
        self._set(ui, shield=chip(ui, shield, "Shield", unit.shield))
        why = None if unit.mount or "horse" in unit.traits else "Barding is armour for a horse."
        self._set(ui, barding=chip(ui, barding, "Barding", unit.barding, why=why))
        if self._unit.shield:
            made = _make(
                ui,
                labelled(ui, column, "Shield"),
                "Shield",
                Arm("shield", unit.shield_bonus),
                content.items,
            )
            self._set(ui, shield_bonus=made.bonus)
        self._list(ui, column, "carries", partial(forms.thing_title, content))
        fixed = {key for key, item in content.items.items() if not item.portable}
        carried = {key: name for key, name in forms.things(content).items() if key not in fixed}
        spot = cut_top(column, ROW, 4)
        if key := ui.dropdown(spot, "Add to the pack", carried, "", placeholder="Add to the pack"):
            forms.choose_thing(ui, content, key, spot, partial(self._append, ui, "carries"))
        for warning in self._warnings():
            ui.flow(column, warning, 13, theme.GOLD, "italic", gap=2)

    def _append(self, ui: Ui, key: str, value: str) -> None:
        if len(held := getattr(self._unit, key)) >= limits.KIT_LENGTH:
            ui.refuse(f"A figure can have at most {limits.KIT_LENGTH} of these.")
        else:
            self._set(ui, **{key: (*held, value)})

    def _list(self, ui: Ui, column: Rect, key: str, title: Callable[[str], str]) -> None:
        held = list(getattr(self._unit, key))
        for each, count in Counter(held).items():
            row, name = cut_top(column, 24, 2), title(each)
            if ui.button(cut_right(row, 28, 4), "", name=f"Drop {name}", icon="minus"):
                held.remove(each)
                self._set(ui, **{key: tuple(held)})
            made = arm(each)
            if key == "carries" and made._replace(bonus=1).id in self._content.weapons:
                spot, tip = cut_right(row, 28, 4), "Makes it magic or silver."
                if ui.button(
                    spot, "", name=f"Make of {name}", icon=icon("magic", ui.pixels(16)), tip=tip
                ):
                    makes = _makes(made.plain, self._content.weapons).items()
                    ui.menu(
                        [Item(words, partial(self._remake, ui, each, new)) for new, words in makes],
                        spot,
                    )
            ui.image(cut_left(row, 22, 5), icon(each.partition(":")[0], ui.pixels(19)))
            ui.text(row, times(name, count), 14)

    def _remake(self, ui: Ui, old: str, new: str) -> None:
        held = list(self._unit.carries)
        held[held.index(old)] = new
        self._set(ui, carries=tuple(held))

    def _magic(self, ui: Ui, column: Rect) -> None:
        content, unit = self._content, self._unit
        kind = content.classes[unit.class_]
        if not (kind.spell_slots or unit.spells):
            return
        forms.section(ui, column, "Spells")
        rest, slots = list(unit.spells), []
        taken = list(zip(slots_taken(unit, content), unit.spells, strict=True))
        room = spell_slots(unit, content)
        two = len({class_ for class_, _ in room}) > 1
        for (class_, tier), count in room.items():
            known = spells_for(content, content.classes[class_], tier)
            prepared = [spell for slot, spell in taken if slot == (class_, tier)]
            whose = content.classes[class_].title if two else ""
            for number in range(1, count + 1) if known else ():
                if now := prepared[number - 1] if number <= len(prepared) else "":
                    rest.remove(now)
                options = {"": "Empty"} | {key: content.spells[key].title for key in known}
                spot = labelled(ui, column, f"{whose.partition('-')[0] or 'Level'} {tier}")
                name = f"{whose} Spell {tier}.{number}".strip()
                tip = content.spells[now].summary if now else ""
                slots.append((now, ui.dropdown(spot, name, options, now, tip=tip)))
        if not slots:
            ui.flow(column, "No spells at this level.", 13, theme.DIM, "italic", gap=2)
        for spell in list(rest):
            row, name = labelled(ui, column, "No slot"), content.spells[spell].title
            if ui.button(cut_right(row, 28, 4), "", name=f"Drop {name}", icon="minus"):
                rest.remove(spell)
            ui.text(row, name, 14)
        spells = (*(new for _, new in slots if new), *rest)
        if Counter(spells) != Counter(unit.spells):
            self._set(ui, spells=spells)

    def _abilities(self, ui: Ui, column: Rect) -> None:
        forms.section(ui, column, "Abilities")
        seen = self.draft.played.units[self._entity - 1]
        for (label, key), spot in zip(_ABILITIES.items(), cells(column, 6, 2, 26), strict=True):
            ui.text(cut_left(spot, 32, 3), label, 13, theme.DIM, "bold", "right")
            if (score := ui.stepper(spot, label, getattr(seen, key), 1, 25)) != getattr(seen, key):
                self._set(ui, **{key: score})
        forms.section(ui, column, "Skills")
        innate, skills = self._content.classes[seen.class_].skills, get_args(Skill)
        for skill, spot in zip(skills, cells(column, len(skills), 2), strict=True):
            had = skill in innate or skill in seen.skills
            clicked = chip(ui, spot, as_title(skill), had) != had
            if clicked and skill in innate:
                ui.refuse("That skill comes with its class.")
            elif clicked:
                self._set(ui, skills=_switched(seen.skills, skill))

    def _nature(self, ui: Ui, column: Rect) -> None:
        content, unit = self._content, self._unit
        forms.section(ui, column, "Nature")
        grades = {key: row.title for key, row in content.morale.items()}
        self._set(ui, morale=dropdown(ui, column, "Morale", unit.morale, grades))
        self._set(ui, move=stepper(ui, column, "Move, feet", unit.move, 0, 300, 5))
        self._set(ui, ac=stepper(ui, column, "Natural AC", unit.ac, *ARMOUR_CLASSES))
        tip = "No kit changes its AC or its move, as with a stat line's."
        self._set(
            ui, final=chip(ui, cut_top(column, ROW, 4), "AC and move are final", unit.final, tip)
        )
        for trait, spot in zip(("large", "undead", "rampage"), cells(column, 3, 3), strict=True):
            if chip(ui, spot, as_title(trait), trait in unit.traits) != (trait in unit.traits):
                self._set(ui, traits=_switched(unit.traits, trait))
        self._list(ui, column, "powers", lambda spell: content.spells[spell].title)
        label, spells = "Add an inborn power", forms.titles(content, "spells")
        if power := ui.dropdown(cut_top(column, ROW, 4), label, spells, "", placeholder=label):
            self._append(ui, "powers", power)
        self._set(ui, **nature_editor.powers(ui, column, self._unit))
        self._set(ui, attacks=nature_editor.attacks(ui, column, self._unit.attacks))


def _switched(words: tuple[str, ...], word: str) -> tuple[str, ...]:
    return tuple(each for each in words if each != word) if word in words else (*words, word)


def _makes(plain: str, table: Container[str]) -> dict[str, str]:
    """Words by id, for each way in which such a thing can be made."""
    makes = [Arm(plain), Arm(plain, silver=True), *(Arm(plain, bonus) for bonus in _BONUSES)]
    return {made.id: _make_in_words(made) for made in makes if made.id in table}


def _make_in_words(made: Arm) -> str:
    quality = "magic" if made.bonus > 0 else "cursed" if made.bonus else ""
    return one_line(made.named(quality)).replace("-", "−").capitalize() or "Plain"


def _make(ui: Ui, spot: Rect, label: str, made: Arm, table: Container[str]) -> Arm:
    makes = _makes(made.plain, table) | {made.id: _make_in_words(made)}
    return arm(ui.dropdown(spot, f"{label}'s make", makes, made.id))


def _arm(
    ui: Ui, column: Rect, label: str, now: str, plain: Mapping[str, str], table: Container[str]
) -> str:
    """A choice of weapon or armour, and under it one of plain, silver or magic."""
    made = arm(now)
    made = made._replace(plain=dropdown(ui, column, label, made.plain, plain))
    if len(_makes(made.plain, table)) < 2:
        return made.plain
    return _make(ui, labelled(ui, column, ""), label, made, table).id
