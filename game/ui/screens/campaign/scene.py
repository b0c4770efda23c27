"""A campaign under way. What it shows follows from the campaign's stage."""

from functools import partial
from pathlib import Path

from pygame import Rect

from game.campaign import camp, honours, kit, story
from game.campaign.aftermath import settle
from game.campaign.battles import take_up_battle
from game.campaign.store import Slot
from game.core.facts import listed
from game.files.saves.format import Saved
from game.ui import navigation
from game.ui.art import icon
from game.ui.screens.campaign import roll_of_honour
from game.ui.screens.campaign.aftermath import AftermathPage
from game.ui.screens.campaign.camp import CampPage
from game.ui.screens.campaign.keeper import Keeper
from game.ui.screens.campaign.offers import OffersPage
from game.ui.screens.campaign.opening import opening_page
from game.ui.toolkit import (
    Item,
    Scene,
    Ui,
    centred,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    theme,
)

_OUTCOMES = {"won": theme.GOOD, "lost": theme.BAD, "retreated": theme.BAD}


class CampaignScene(Scene):
    def __init__(self, slot: Slot) -> None:
        """Raises BadInput if the campaign's own file can no longer be read."""
        _ = slot.campaign.plot
        self.keeper = Keeper(slot)
        self.choosing = False  # in camp, the offers are shown
        self._reading = False  # the roll of honour, before the end
        self._fight: Saved | None = None
        self._camp = CampPage(self.keeper)
        self._offers = OffersPage(self.keeper, self._ask_to_march)
        self._aftermath = AftermathPage(self.keeper)

    def frame(self, ui: Ui) -> None:
        keeper = self.keeper
        if keeper.campaign.stage == "battle" and self._fight and self._fight.battle.result:
            battle = self._fight.battle
            keeper.choose(ui, lambda campaign: settle(campaign, battle, battle.events))
        campaign = keeper.campaign
        room = self._page(ui)
        if self._reading or campaign.stage == "ended":
            roll_of_honour.draw(ui, room, campaign, self._back)
        elif campaign.stage == "opening":
            if opening_page(ui, room, campaign):
                self.choosing = not campaign.fought  # there is nothing to mend yet
                keeper.choose(ui, story.make_camp)
        elif campaign.stage == "aftermath":
            self._aftermath.draw(ui, room, self._fight)
        elif campaign.stage == "battle":
            self._interrupted(ui, room)
        elif self.choosing:
            self.choosing = self._offers.draw(ui, room) and self.choosing
        else:
            self.choosing = self._camp.draw(ui, room)

    def _page(self, ui: Ui) -> Rect:
        campaign = self.keeper.campaign
        subtitle = honours.calendar(campaign)
        if campaign.stage == "aftermath":
            subtitle = f"After battle {len(campaign.fought)}"
        room = ui.page(campaign.name, subtitle, width=1360, on_back=self._back)
        if campaign.stage in ("opening", "camp") and not self._reading:
            tip = "Everybody's story so far."
            self._reading = ui.button(cut_right(ui.header, 96, 14), "Deeds", key="d", tip=tip)
        if campaign.stage in ("opening", "camp"):
            purse = ui.text(ui.header, f"{campaign.gold:,} gp", 18, theme.GOLD, "bold", "right")
            ui.tooltip(purse, "The warband's purse. Upkeep and ammunition look after themselves.")
            cut_right(ui.header, purse.w, 20)
        if campaign.stage != "aftermath":
            self._calendar(ui, ui.header)
        return room.inflate(8, 12)

    def _calendar(self, ui: Ui, room: Rect) -> None:
        campaign = self.keeper.campaign
        count = max(len(campaign.plot.chapters), campaign.battle - campaign.decided)
        step = min(22, room.w // count)
        strip = cut_right(room, step * count)
        for number in range(1, count + 1):
            spot, tip = cut_left(strip, step), f"Day {honours.day_of(campaign, number)}"
            if number < campaign.battle:
                fought = campaign.fought[number - 1]
                tip += f": {campaign.job(fought).title}, {fought.outcome}"
                ui.mark(
                    spot, "dot" if fought.outcome == "won" else "ring", _OUTCOMES[fought.outcome]
                )
            elif number == count:
                tip += ": the last battle"
                ui.image(spot, icon("down", ui.pixels(20)))
            else:
                now = number == campaign.battle
                ui.mark(spot, "diamond", theme.GOLD if now else theme.FAINT, 15 if now else 9)
            ui.tooltip(spot, tip)

    def _back(self) -> None:
        if self._reading:
            self._reading = False
        elif self.choosing and self.keeper.campaign.stage == "camp":
            self.choosing = False
        else:
            self.app.pop()

    def _ask_to_march(self, ui: Ui, offer: int) -> None:
        campaign = self.keeper.campaign
        if not (things := kit.titles(camp.unused(campaign), campaign.plot.content)):
            self._march(ui, offer)
            return
        words = f"Nobody has been given the {listed(things)}."
        anyway = Item("March anyway", partial(self._march, ui, offer))
        ui.message("Still in the baggage", words, anyway, Item("To camp", self._back))

    def _march(self, ui: Ui, offer: int) -> None:
        self.keeper.choose(ui, lambda campaign: story.march(campaign, offer))
        self._fight, self.choosing = None, False
        self._to_battle(ui)

    def _to_battle(self, ui: Ui) -> None:
        slot, campaign = self.keeper.slot, self.keeper.campaign
        notices: list[str] = []
        self._fight = fight = take_up_battle(campaign, slot.battle_path, notices, self._fight)
        for notice in notices:
            ui.warn(notice)
        if not fight.battle.result:
            people = campaign.players
            owners = {each.name: people[each.player] for each in campaign.fielded if people}
            self.app.push(navigation.CampaignBattle(*fight, slot.battle_path, owners))

    def _interrupted(self, ui: Ui, room: Rect) -> None:
        campaign = self.keeper.campaign
        body = ui.panel(centred(room, 520, 220), theme.GILDED, pad=22, shadow=True)
        ui.heading(cut_top(body, 42, 12), campaign.job(campaign.offers[campaign.chosen]).title, 22)
        button = centred(cut_bottom(body, 48, 8), 280, 48)
        words = "The battle is kept as you left it. If it goes badly, its menu has Retreat."
        ui.paragraph(body, words, 16, align="centre")
        if ui.button(button, "Return to the battle", primary=True, key="enter"):
            self._to_battle(ui)

    def on_close(self) -> None:
        self.keeper.slot.save()

    def rescue(self) -> Path | None:
        self.keeper.slot.save()
        return self.keeper.slot.path
