"""A figure's sheet. Each number shows its parts under the mouse, and each line leads to a rule."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect

from game.core.commands import Refusal
from game.core.content import WeaponKind
from game.core.english import capitalised
from game.core.figure import Figure
from game.core.forecast import Modifier
from game.rules.ending.the_end import in_the_fight
from game.rules.gear.kit import shield_of
from game.rules.round.strike_order import WEAPONLESS, rating
from game.systems.view import View
from game.teaching.rulebook import page
from game.teaching.wording import rank, signed
from game.ui import navigation
from game.ui.art import Look, has_icon, icon, miniature
from game.ui.board import look_of
from game.ui.panels.links import CREATURE, livery_of, open_rule
from game.ui.toolkit import GUTTER, Ui, columns, cut_left, cut_right, cut_top, inset, skins, theme

SMALLEST = 146  # the height of a card without its list
_LINE = 22
_USUAL_LINES = 5  # enough for most, so that what is below need not jump about
_LONGEST_VALUE = 24  # letters
_ADVICE_LETTERS = 48  # to the height of a line
_ICON_OF = {"bludgeoning": "fist", "piercing": "bite", "slashing": "claw"}  # a natural attack's
_LIKENESS, _ICON = 58, 19


class Line(NamedTuple):
    icon: str
    label: str
    value: str
    rule: str
    tip: str = ""
    colour: theme.Colour = theme.TEXT
    figures: tuple[int, ...] = ()  # to light up while it is pointed at


class Card:
    """What a view knows of a figure at one moment. Make another when the battle changes."""

    def __init__(self, figure: Figure, view: View) -> None:
        self.id, self.name, self.health = figure.id, figure.name, figure.health
        self.look, self.livery = look_of(figure, view), livery_of(view.scenario, figure.side)
        self.kind = _kind(figure, view)
        self.unspent = {"Attack": not figure.spent.attack, "Move": not figure.spent.move}
        self.out = "" if figure.able else "Down" if figure.down else "Cannot act"
        if not self.out and figure.is_horse and not figure.ridden:
            self.out = "Riderless"
        self.stuck = view.ask.immobile(figure) if figure.mount and not figure.spent.move else None
        self.unspent["Move"] &= not self.stuck
        self.numbers = list(numbers(figure, view))
        self.lines = [
            line for part in (_states, _arms, _morale, _pack) for line in part(figure, view)
        ]
        self.tactics = figure.identity.tactics if figure.side != view.side else ""
        self._entry = None  # in the bestiary
        if figure.identity.creature in view.content.creatures:
            self._entry = navigation.Rulebook(CREATURE + figure.identity.creature, view.content)

    @property
    def _rows(self) -> int:
        """Its lines, and about as many as the tactics will need."""
        advice = 1 + math.ceil(len(self.tactics) / _ADVICE_LETTERS) if self.tactics else 0
        return len(self.lines) + advice

    @property
    def height(self) -> int:
        return SMALLEST + _LINE * self._rows + 4

    def height_within(self, room: int) -> int:
        """In whole lines."""
        lines = min(max(self._rows, _USUAL_LINES), (room - SMALLEST - 4) // _LINE)
        return SMALLEST + (_LINE * lines + 4 if lines > 0 else 0)

    def prepare(self, ui: Ui) -> Iterator[bool]:
        """Makes its pictures in two steps, so that showing it later does not hold up a frame."""
        _likeness(self.look, ui.pixels(_LIKENESS))
        yield True
        for line in self.lines:
            icon(line.icon, ui.pixels(_ICON))
        yield True

    def draw(self, ui: Ui, rect: Rect) -> tuple[int, ...]:
        """Gives the figures to light up. Its list scrolls if `rect` is lower than `height`."""
        lit: tuple[int, ...] = ()
        body = ui.panel(rect, theme.GILDED, pad=11)
        self._head(ui, cut_top(body, 80, 5))
        spots = columns(cut_top(body, 39, 4), len(self.numbers), 4)
        for number, spot in zip(self.numbers, spots, strict=True):
            pointer = ui.area(spot, number.label, kind="button")
            ui.box(spot, theme.WELL_LIT if pointer.hovered else theme.WELL)
            ui.text(cut_top(inset(spot, 2), 22), number.value, 18, theme.TEXT, "bold", "centre")
            under = Rect(spot.x, spot.bottom - 16, spot.w, 14)
            ui.text(under, number.label, 11, theme.DIM, "bold", "centre")
            ui.tooltip(spot, number.tip, at_once=True)
            open_rule(ui, number.rule if pointer.clicked else None)
        if body.h < _LINE:
            return lit
        heights = [_LINE] * len(self.lines)
        if self.tactics:
            heights.append(_LINE + ui.measure(self.tactics, body.w + 8 - GUTTER, 13))
        body.h -= body.h % _LINE
        body.w += 8 if body.h < sum(heights) else GUTTER
        for index, row in ui.listing(body, "kit", heights):
            if index == len(self.lines):
                self._advice(ui, row)
                continue
            line = self.lines[index]
            pointer = ui.row(row, f"kit: {line.label}", tip=line.tip)
            ui.image(cut_left(row, 22, 5), icon(line.icon, ui.pixels(_ICON)))
            spare = row.w - ui.text_width(line.label, 14, "bold") - 6  # the label comes first
            value = cut_right(
                row, min(ui.text_width(line.value, 13) + 3, max(spare, row.w // 2)), 4
            )
            ui.text(row, line.label, 14, line.colour, "bold")
            ui.text(value, line.value, 13, theme.DIM)
            open_rule(ui, line.rule if pointer.clicked else None)
            lit = line.figures if pointer.hovered else lit
        return lit

    def _advice(self, ui: Ui, room: Rect) -> None:
        row = cut_top(room, _LINE)
        if ui.row(row, "kit: tactics", tip=self.tactics).clicked and self._entry:
            ui.app.push(self._entry)
        ui.image(cut_left(row, 22, 5), icon("hint", ui.pixels(_ICON)))
        ui.text(cut_right(row, 56), "bestiary" if self._entry else "", 13, theme.DIM)
        ui.text(row, "How to fight it", 14, theme.TEXT, "bold")
        ui.paragraph(room, self.tactics, 13, theme.DIM)

    def _head(self, ui: Ui, room: Rect) -> None:
        niche = cut_left(room, 74, 9)
        shades = (pygame.Color(self.livery.colour).lerp("#1a1c26", t) for t in (0.55, 0.88))
        top, bottom = map(skins.hex_of, shades)
        ui.box(niche, theme.Skin(top, bottom, theme.BORDER, sheen=False))
        ui.image(inset(niche, 3), _likeness(self.look, ui.pixels(_LIKENESS)))
        if self._entry:
            if ui.area(niche, "Bestiary", kind="button").clicked:
                ui.app.push(self._entry)
            ui.tooltip(niche, f"{self.tactics}\nClick for its page in the bestiary.".strip())
        name = cut_top(room, 22)
        if ui.text_width(self.name, 15, "title") <= room.w:
            ui.text(name, self.name, 18, theme.TEXT, "title")
        else:
            ui.text(name, self.name, 15, theme.TEXT, "bold")
        ui.text(cut_top(room, 18, 2), self.kind, 14, self.livery.text)
        hp, most = self.health.hp, self.health.most
        ui.bar(cut_top(room, 17, 4), hp / max(most, 1), f"{hp} / {most} hp")
        if self.out:
            ui.text(room, self.out, 12, theme.BAD, "bold")
            return
        for (deed, unspent), spot in zip(self.unspent.items(), columns(room, 2, 4), strict=True):
            said = "still to use" if unspent else "used"
            stuck = self.stuck.reason if self.stuck and deed == "Move" else ""
            ui.tooltip(spot, stuck or f"This round's {deed.lower()} is {said}.")
            colour = theme.GOLD if unspent else theme.FAINT
            ui.mark(cut_left(spot, 11, 4), "diamond" if unspent else "minus", colour, 9)
            gone = "Cannot move" if stuck else f"{deed} used"
            ui.text(spot, deed if unspent else gone, 12, colour, "bold")


@lru_cache(maxsize=64)
def _likeness(look: Look, px: int) -> pygame.Surface:
    picture = miniature(look, px).surface
    return picture.subsurface(picture.get_bounding_rect(24))


def kit(figure: Figure, view: View) -> Iterator[Line]:
    """What it fights with, and what it is: the lines that need no battle."""
    for part in (_arms, _states, _pack):
        yield from part(figure, view)


def _kind(figure: Figure, view: View) -> str:
    nature, title = figure.nature, figure.identity.title
    if nature.class_ == "monster":
        return f"{title}, {nature.level or 'under 1'} HD"
    return rank(nature, view.content)


def _sum(parts: Iterable[Modifier], unit: str = "") -> str:
    return "\n".join(
        f"{part.label}: {signed(part.value) if place else part.value}{unit}"
        for place, part in enumerate(parts)
    )


def numbers(figure: Figure, view: View) -> Iterator[Line]:
    armour, move, base = view.armour_class(figure), view.move(figure), view.base_number(figure)
    ac = str(sum(part.value for part in armour)).replace("-", "−")
    yield Line("", "AC", ac, "to-hit", f"Armour class: lower is better.\n{_sum(armour)}")
    tip = f"Base number: hits on {base} less the target's AC.\n{_kind(figure, view)}: {base}"
    yield Line("", "BASE", str(base), "to-hit", tip)
    feet = sum(part.value for part in move)
    tip = "Move, at 5' a square.\n" + _sum(move, "'")
    yield Line("", "MOVE", f"{feet}'", "move", tip)
    abilities = figure.nature.abilities
    scores = ", ".join(f"{name.upper()} {score}" for name, score in abilities.items())
    tip = f"The higher DEX acts first, outside melee.\n{scores}"
    yield Line("", "DEX", str(abilities["dex"]), "phases", tip)
    tip = "The size rating of the weapon in hand, which sets the order of blows in melee."
    yield Line("", "S-R", size_rating(figure), "strike-order", tip)


def size_rating(figure: Figure) -> str:
    return "–" if rating(figure) == WEAPONLESS else str(rating(figure))


def _states(figure: Figure, view: View) -> Iterator[Line]:
    for objective, words, *_ in view.objectives():
        if objective.who == figure.name:
            yield Line("star", "Objective", "", "objectives", f"{words}.", theme.GOLD)
            break
    for state, text, gist, _, others in view.states(figure):
        gist = "" if figure.down and view.side not in (None, figure.side) else gist
        yield Line(state.icon or state.id, state.title, gist, state.rule, text, theme.GOLD, others)
    if figure.able and not (figure.weapon or figure.nature.attacks or figure.is_horse):
        yield Line("warning", "Unarmed", "", "pick-up", "No weapon is in hand.", theme.GOLD)
    if refusal := _no_shot(figure, view):
        yield Line("shoot", "No shot", "no target", refusal.rule, refusal.reason, theme.GOLD)


def _no_shot(figure: Figure, view: View) -> Refusal | None:
    """Why one of the viewer's own, who is ready to shoot, will not be stopped for it."""
    if not (figure.side == view.side and figure.able and figure.wields and figure.wields.ranges):
        return None
    for phase in ("missile", "surprise"):
        turn = view.rehearse(figure, phase)
        if not isinstance(turn.action("shoot"), Refusal):
            return turn.bar("shoot")
    return None


def _morale(figure: Figure, view: View) -> Iterator[Line]:
    if not (view.uses("morale") and (group := view.morale(figure))):
        return
    known = list(filter(None, map(view.figure, group.members)))
    fighting = tuple(member.id for member in known if in_the_fight(member) and not member.fleeing)
    strength = f"{len(fighting)} of {len(known)}"
    named = f"{capitalised(group.title)}, {strength}"
    tip = f"{named} still fighting.\n{page('morale').summary}"
    value = named if len(named) <= _LONGEST_VALUE else f"group: {strength}"
    yield Line("morale", f"Morale {group.number}", value, "morale", tip, figures=fighting)


def _weapon_facts(weapon: WeaponKind, view: View) -> str:
    facts = {
        f"{weapon.damage} damage": weapon.damage,
        f"{signed(weapon.bonus)} to hit{'' if weapon.sword else ' and damage'}": weapon.bonus,
        "silver": weapon.silver,
        f"S-R {weapon.size_rating}": weapon.reach and weapon.size_rating,
        weapon.weight: weapon.weight != "normal",
        " or ".join(weapon.types): weapon.types,
        "two-handed": weapon.hands > 1,
        f"reaches {weapon.reach}'": weapon.reach > 5,
        "ranges " + " / ".join(f"{feet}'" for feet in weapon.ranges): weapon.ranges,
        "receives a charge": weapon.receives_charge,
        "can unhorse": weapon.dismounts,
        "fast draw": weapon.fast_draw,
        f"{signed(weapon.to_hit)} to hit": weapon.to_hit,
        **{power.in_words(terms): True for power, terms in view.ask.afflictions(weapon)},
    }
    return ", ".join(fact for fact, true in facts.items() if true) + "."


def _arms(figure: Figure, view: View) -> Iterator[Line]:
    content = view.content
    if held := figure.wields:
        rule = "magic-arms" if held.bonus or held.silver else "melee" if held.reach else "range"
        yield Line(held.id, held.title, f"{held.damage}, in hand", rule, _weapon_facts(held, view))
    for attack, count in Counter(figure.nature.attacks).items():
        label = (attack.title or attack.id.replace("_", " ").capitalize()) + (
            f" ×{count}" if count > 1 else ""
        )
        if attack.routine != figure.nature.attacks[0].routine:
            label = f"Or {label.lower()}"
        similar = _ICON_OF[attack.types[0]] if attack.types else "claw"
        picture = attack.id if has_icon(attack.id) else similar
        powers = view.ask.afflictions(attack)
        value = ", ".join(filter(None, [attack.damage, *(power.verb for power, _ in powers)]))
        rule = powers[0][0].id if powers else "melee"
        yield Line(picture, label, value, rule, _weapon_facts(attack, view))
    if figure.shield:
        used = "in use" if view.uses_shield(figure) else "slung"
        yield Line(
            "shield",
            view.item_title(shield_of(figure)),
            used,
            "shield-sacrifice",
            "It can be given up to a hit.",
        )
    if figure.armour.id != "none":
        armour = content.armour[figure.armour.id]
        yield Line(armour.id, armour.title, f"AC {armour.ac - armour.bonus}", "to-hit")
    if horse := figure.horse:
        ac = sum(part.value for part in view.armour_class(horse))
        value = f"{horse.health.hp}/{horse.health.most} hp, AC {ac}"
        yield Line("horse_head", horse.identity.title, value, "mounted")


def _pack(figure: Figure, view: View) -> Iterator[Line]:
    content = view.content
    for name, count in figure.ammunition.counts.items():
        kind = content.items.get(name)
        yield Line(name, kind.title if kind else name.capitalize(), f"{count} left", "range")
    for name, count in Counter((*figure.magic.spells, *figure.magic.powers)).items():
        spell, words = content.spells[name], view.spell_words(figure, name)
        fixed = spell.effect == "blast" and not (spell.dice_per_level or spell.plus_level)
        value = (f"{spell.dice}, " if fixed else "") + (
            "at will" if spell.at_will and name in figure.magic.powers else f"×{count}"
        )
        yield Line(spell_icon(name), spell.title, value, "spells", words)
    for item, count in Counter(figure.carries.items).items():
        label = view.item_title(item) + (f" ×{count}" if count > 1 else "")
        if weapon := content.weapons.get(item.id):
            rule = "flasks" if weapon.missile == "flask" else "change-weapon"
            yield Line(
                item.id, label, f"{weapon.damage}, carried", rule, _weapon_facts(weapon, view)
            )
        elif item.spell:
            charges = f"×{item.charges}" if item.charges else ""
            yield Line(item.id, label, charges, "spells", content.spells[item.spell].summary)
        else:
            potion = content.items[item.id].use == "potion"
            yield Line(item.id, label, "", "potions" if potion else "pick-up")
    in_force = {condition.state.icon for condition in figure.conditions}  # each has its own line
    for skill in (skill for skill in figure.nature.skills if skill not in in_force):
        picture = "sneak" if skill == "move_silently" else skill
        yield Line(picture, skill.replace("_", " ").capitalize(), "skill", skill.replace("_", "-"))


def spell_icon(spell: str) -> str:
    name = "shield_spell" if spell == "shield" else spell
    return name if has_icon(name) else "magic"
