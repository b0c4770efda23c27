"""The camp: heal, hire, buy, equip and choose spells."""

from collections import Counter
from functools import partial
from typing import get_args

from pygame import Rect, Surface

from game.campaign import camp, honours, kit
from game.campaign.life import chance_of_death, score
from game.campaign.quartermaster import Choice, Purchase
from game.campaign.state import Member
from game.campaign.strength import strength
from game.campaign.tables import MOST, PACK, xp_for
from game.core.content import Ability
from game.teaching import wording
from game.ui.art import icon
from game.ui.panels.controls import times
from game.ui.screens.campaign import art, kit_menus
from game.ui.screens.campaign.keeper import Keeper
from game.ui.toolkit import (
    Span,
    Ui,
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
    theme,
)

_SLOT, _GAP = 31, 8
_ADVISED = 3  # purchases
_EMPTY: dict[kit.Place, str] = {
    "weapon": "Bare hands",
    "armour": "No armour",
    "shield": "No shield",
    "mount": "On foot",
    "barding": "No barding",
    "pack": "Empty",
}


class CampPage:
    def __init__(self, keeper: Keeper) -> None:
        self.keeper, self._selected = keeper, ""

    @property
    def _member(self) -> Member:
        """The one shown. Each part asks anew, since a click in the last may send him home."""
        members = self.keeper.campaign.members
        return next((each for each in members if each.name == self._selected), members[0])

    def draw(self, ui: Ui, room: Rect) -> bool:
        """Returns whether the player wants to see the offers."""
        members, member = self.keeper.campaign.members, self._member
        if step := ui.key("right", repeat=True) - ui.key("left", repeat=True):
            member = members[(members.index(member) + step) % len(members)]
        self._selected = member.name
        foot = cut_bottom(room, 46, _GAP)
        self._warband(ui, cut_top(room, max(176, room.h - 400), _GAP))
        self._stores(ui, ui.panel(cut_right(room, room.w * 27 // 100, _GAP), pad=12))
        body = ui.panel(room, theme.GILDED, pad=14)
        self._sheet(ui, cut_left(body, body.w * 46 // 100, 18), self._member)
        self._kit(ui, body, self._member)
        return self._foot(ui, foot)

    def _button(self, ui: Ui, spot: Rect, label: str, choice: Choice, tip: str, name: str) -> None:
        why = self.keeper.why_not(choice)
        if ui.button(spot, label, disabled=why, tip=tip, name=name, size=14, face="bold"):
            self.keeper.choose(ui, choice)

    def _warband(self, ui: Ui, room: Rect) -> None:
        campaign = self.keeper.campaign
        art.draw_view(ui, room, "camp")
        file = min(150, (room.w - 12) // MOST)
        line = centred(room, file * len(campaign.members), room.h - 12)
        for member in campaign.members:
            spot, chosen = inset(cut_left(line, file), 3, 0), member.name == self._selected
            pointer = ui.clickable(spot, member.name)
            if pointer.clicked:
                self._selected, ui.needs_layout = member.name, True
            plate = cut_bottom(spot, 44, 3)
            ui.box(
                plate,
                theme.SELECTED if chosen else theme.BUTTON_LIT if pointer.hovered else theme.PLAIN,
            )
            look = art.bearing(campaign.source, member.unit).look
            art.draw_figure(ui, spot, look, min(spot.h * 0.62, file * 0.72), grey=member.resting)
            plate = inset(plate, 5, 4)
            art.health_bar(ui, cut_bottom(plate, 16, 1), member)
            ui.text(plate, member.name, 15, theme.GOLD if chosen else theme.TEXT, "bold", "centre")
            if member.resting:
                ui.pill("Resting", theme.DIM, midbottom=spot.midbottom)
            elif campaign.players:
                player = campaign.players[member.player][:12]
                ui.pill(player, art.PLAYER_COLOURS[member.player], 11, midbottom=spot.midbottom)

    def _sheet(self, ui: Ui, room: Rect, member: Member) -> None:
        campaign, unit = self.keeper.campaign, member.unit
        bearing, content = art.bearing(campaign.source, unit), campaign.plot.content
        head = cut_top(room, 50, 6)
        art.draw_face(ui, cut_left(head, 50, 10), bearing.look)
        ui.text(cut_top(head, 28), member.name, 21, theme.GOLD, "title")
        rank = (wording.rank(unit, content), honours.byname(campaign, member))
        ui.text(head, "  ·  ".join(filter(None, rank)), 15, theme.TEXT)
        self._care(ui, cut_bottom(room, 32, 8), member)
        if campaign.players:
            row = cut_bottom(room, 28, 6)
            ui.text(cut_left(row, 70), "Played by", 14, theme.DIM)
            player = ui.choice(row, dict(enumerate(campaign.players)), member.player, name="Player")
            if player != member.player:
                self.keeper.choose(ui, partial(camp.hand_to, name=member.name, player=player))
        low, high = (xp_for(unit.class_, unit.level + n) for n in (0, 1))
        words = f"{high - member.xp:,} experience to level {unit.level + 1}"
        ui.bar(cut_top(room, 18, 6), (member.xp - low) / max(1, high - low), words, theme.BLUE)
        dies = f"If struck down, {chance_of_death(unit.con):.0%} to die."
        abilities = [(each.upper(), str(score(unit, each))) for each in get_args(Ability)]
        points = strength([unit], content)
        numbers = [("AC", str(bearing.ac)), ("Move", f"{bearing.move}'")]
        numbers += [("Base to hit", str(bearing.base_number)), ("Points", str(points))]
        for pairs in (abilities, numbers):
            spots = columns(cut_top(room, 38, 4), len(pairs), 4)
            for spot, (label, value) in zip(spots, pairs, strict=True):
                ui.box(spot, theme.WELL)
                ui.tooltip(spot.copy(), dies if label == "CON" else "")
                ui.text(cut_top(spot, 16).move(0, 2), label, 11, theme.DIM, "bold", "centre")
                ui.text(spot, value, 16, theme.TEXT, "bold", "centre")
        story = cut_top(room, ui.measure(member.story, room.w, 15, "italic") + 2, 4)
        ui.paragraph(story.move(0, 2), member.story, 15, theme.DIM, "italic")
        for title, words in reversed(honours.chronicle(campaign, member)[1:]):
            spans = [Span(f"{title}. ", theme.GOLD), Span(words)]
            if ui.measure(spans, room.w, 14) > room.h:
                break
            ui.flow(room, spans, 14, theme.DIM, gap=2)

    def _care(self, ui: Ui, row: Rect, member: Member) -> None:
        campaign, name = self.keeper.campaign, member.name
        home, rest = cut_right(row, 88, 6), cut_right(row, 64, 6)
        hp = camp.healing(campaign, name)
        label = f"Heal {hp} for {hp * camp.HEALER} gp" if hp else "Unhurt"
        tip = f"The healer asks {camp.HEALER} gp for each hit point."
        self._button(ui, row, label, partial(camp.heal, name=name), tip, "Heal")
        tip = "One who rests misses the next battle and its experience, and mends fully."
        choice = partial(camp.rest, name=name, resting=not member.resting)
        self._button(ui, rest, "March" if member.resting else "Rest", choice, tip, "Rest")
        tip = "Leaves the warband for good. Horses and magic stay with it."
        self._button(ui, home, "Send home", partial(camp.send_home, name=name), tip, "Send home")

    def _kit(self, ui: Ui, room: Rect, member: Member) -> None:
        campaign, unit = self.keeper.campaign, member.unit
        content = campaign.plot.content
        worn: list[tuple[kit.Place, int]] = [
            (place, 0)
            for place in kit.PLACES[:-1]
            if kit.held(unit, place)
            or any(
                not kit.why_unfit(unit, thing, place, content)
                for thing in camp.within_reach(campaign, member.name, place)
            )
        ]
        pack: list[tuple[kit.Place, int]] = [("pack", n) for n in range(len(unit.carries) + 1)]
        room.w += 10
        with ui.scroll(room, "kit") as column:
            self._places(ui, column, "Kit: click to change or buy", member, worn)
            for index, spot in enumerate(_grid(ui, column, "Spells", len(unit.spells))):
                spell = content.spells[unit.spells[index]]
                picture = art.spell_icon(ui, spell.id)
                if _slot(ui, spot, f"Spell {index}", spell.title, picture, spell.summary):
                    kit_menus.open_spell(ui, self.keeper, spot, member.name, index)
            self._places(ui, column, "Pack", member, pack[: max(PACK, len(unit.carries))])

    def _places(
        self, ui: Ui, column: Rect, title: str, member: Member, places: list[tuple[kit.Place, int]]
    ) -> None:
        content = self.keeper.campaign.plot.content
        for spot, (place, index) in zip(_grid(ui, column, title, len(places)), places, strict=True):
            thing = "".join(kit.held(member.unit, place)[index : index + 1])
            label = kit.title_of(thing, content) if thing else _EMPTY[place]
            picture = art.thing_icon(ui, thing, content) if thing else None
            tip = kit_menus.about(thing, content) if thing else ""
            if _slot(ui, spot, f"Kit: {place} {index}", label, picture, tip):
                kit_menus.open_place(ui, self.keeper, spot, member.name, place, index)

    def _stores(self, ui: Ui, room: Rect) -> None:
        campaign = self.keeper.campaign
        content = campaign.plot.content
        room.w += 8
        with ui.scroll(room, "stores") as column:
            ui.subheading(cut_top(column, 20, 4), "Baggage: click to hand out", 13, theme.GOLD)
            things = Counter(campaign.baggage)
            for thing in sorted(things, key=lambda thing: -camp.resale(campaign, thing)):
                spot, title = cut_top(column, _SLOT, 4), kit.title_of(thing, content)
                picture, tip = art.thing_icon(ui, thing, content), kit_menus.about(thing, content)
                if _slot(ui, spot, f"Baggage: {thing}", times(title, things[thing]), picture, tip):
                    kit_menus.open_thing(ui, self.keeper, spot, thing)
            if not things:
                ui.flow(column, "Empty.", 14, theme.FAINT, "italic", gap=2)
            parts = [self._market, self._hiring]
            for part in parts if len(campaign.members) >= MOST else reversed(parts):
                part(ui, column)

    def _market(self, ui: Ui, column: Rect) -> None:
        if buys := self.keeper.outlook.best_buys[:_ADVISED]:
            ui.subheading(cut_top(column, 24, 2), "Worth buying", 13, theme.GOLD)
        for buy in buys:
            self._purchase(ui, cut_top(column, 40, 2), buy)

    def _purchase(self, ui: Ui, row: Rect, buy: Purchase) -> None:
        content = self.keeper.campaign.plot.content
        choice = partial(camp.equip, name=buy.name, thing=buy.thing, place=buy.place)
        spot, tip = inset(cut_right(row, 64, 4), 0, 4), kit_menus.about(buy.thing, content)
        ui.tooltip(row.copy(), tip)
        ui.image(cut_left(row, 38, 8), art.thing_icon(ui, buy.thing, content, 28))
        ui.text(cut_top(row, 21), kit.title_of(buy.thing, content), 15, theme.TEXT, "bold")
        ui.text(row, f"{buy.name}: +{buy.gain} points", 13, theme.DIM)
        self._button(ui, spot, f"{buy.cost} gp", choice, tip, f"Buy {buy.thing}")

    def _hiring(self, ui: Ui, column: Rect) -> None:
        if for_hire := self.keeper.campaign.for_hire:
            ui.subheading(cut_top(column, 24, 2), "For hire", 13, theme.GOLD)
        for member in for_hire:
            self._candidate(ui, cut_top(column, 40, 2), member)

    def _candidate(self, ui: Ui, row: Rect, member: Member) -> None:
        campaign, unit = self.keeper.campaign, member.unit
        content = campaign.plot.content
        things = kit.titles(kit.belongings(unit), content)
        tip = f"{member.story}\n{unit.hp} hit points. {', '.join(things).capitalize()}."
        ui.tooltip(row.copy(), tip.strip())
        label, choice = (
            f"{member.fee} gp" if member.fee else "Free",
            partial(camp.hire, name=member.name),
        )
        self._button(
            ui, inset(cut_right(row, 64, 4), 0, 5), label, choice, tip, f"Hire {member.name}"
        )
        art.draw_face(ui, cut_left(row, 38, 8), art.bearing(campaign.source, unit).look)
        ui.text(cut_top(row, 22), member.name, 15, theme.TEXT, "bold")
        ui.text(row, wording.rank(unit, content), 13, theme.DIM)

    def _foot(self, ui: Ui, room: Rect) -> bool:
        keeper = self.keeper
        campaign, outlook = keeper.campaign, keeper.outlook
        label = "To the last battle" if campaign.at_last_battle else "Choose a battle"
        onward = ui.button(
            cut_right(room, 230, 10), label, name="Offers", primary=True, key="enter"
        )
        why = None if keeper.earlier else "Nothing has been changed in this camp."
        picture = icon("undo", ui.pixels(20))
        spot = cut_left(room, 46, 6)
        if ui.button(spot, "", name="Undo", icon=picture, key="ctrl+z", disabled=why):
            keeper.undo(ui)
        wounds = sum(each.unit.wounds for each in campaign.fielded)
        label = f"Heal all: {wounds * camp.HEALER} gp" if wounds else "All are fit"
        tip = "Heals every wound of those who march."
        self._button(ui, cut_left(room, 130, 14), label, camp.heal_all, tip, "Heal all")
        ui.text(
            cut_top(room, 22),
            f"The warband is worth {outlook.strength} points",
            14,
            theme.DIM,
        )
        spans = []
        for offer, chance in zip(campaign.offers, outlook.odds, strict=False):
            spans += [Span(f"{campaign.job(offer).title} ")]
            spans += [Span(f"{art.in_twenty(chance)}    ", art.odds_colour(chance), bold=True)]
        ui.paragraph(room, spans, 15)
        return onward


def _grid(ui: Ui, column: Rect, title: str, count: int) -> list[Rect]:
    """Room for so many slots, under a heading."""
    if not count:
        return []
    ui.subheading(cut_top(column, 20, 4), title, 13, theme.GOLD)
    spots = [s for _ in range(0, count, 2) for s in columns(cut_top(column, _SLOT, 4), 2, 4)]
    cut_top(column, 2)
    return spots[:count]


def _slot(ui: Ui, spot: Rect, name: str, label: str, picture: Surface | None, tip: str) -> bool:
    pointer = ui.clickable(spot, name, tip=tip)
    ui.box(spot, theme.BUTTON_LIT if pointer.hovered else theme.BUTTON if picture else theme.WELL)
    room = inset(spot, 6, 0)
    badge = cut_left(room, 22, 6)
    if picture:
        ui.image(badge, picture)
    else:
        ui.mark(badge, "plus", theme.FAINT, 11)
    ui.text(room, label, 14, theme.TEXT if picture else theme.DIM)
    return pointer.clicked
