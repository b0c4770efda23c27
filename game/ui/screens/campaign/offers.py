"""The offers, each with its ground, foe, reward and odds, and how the last battle stands."""

import math
from collections import Counter
from collections.abc import Callable

from pygame import Rect, Surface

from game.campaign import kit
from game.campaign.battles import OURS, kind_of, scenario_for, side_points
from game.campaign.plot import Job
from game.campaign.state import Campaign, Offer
from game.campaign.tables import tables
from game.core.facts import listed
from game.core.scenario import Scenario, Unit
from game.generator.tables import layouts, objectives, twists
from game.rules.ending.objectives import in_words
from game.teaching import wording
from game.teaching.wording import counted
from game.ui.art import icon
from game.ui.board import picture
from game.ui.panels.controls import times
from game.ui.screens.campaign import art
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
    rows,
    theme,
)

_ODDS = (
    "On this ground, with this aim and against these foes, {even:,.0f} points would give you an"
    " even chance. You have {ours:,}, with wounds counted. The odds are those of the computer's"
    " normal player: you may do better."
)
_MOST_LABELLED = 5  # kinds of foe in a row
_MAPS_WAIT = 0.05  # seconds between one map's painting and the next


class OffersPage:
    def __init__(self, keeper: Keeper, march: Callable[[Ui, int], None]) -> None:
        self.keeper, self._march = keeper, march
        self._shown: Campaign | None = None
        self._scenarios: list[Scenario] = []
        self._maps: dict[
            int, tuple[tuple[int, int], Surface]
        ] = {}  # by offer, with the room's size
        self._painted_at = 0.0

    def draw(self, ui: Ui, room: Rect) -> bool:
        """Returns False when the player wants the camp."""
        campaign = self.keeper.campaign
        if self._shown is not campaign:
            self._shown, self._maps = campaign, {}
            self._scenarios = [scenario_for(campaign, offer) for offer in campaign.offers]
        foot = cut_bottom(room, 62, 8)
        picture = icon("heart", ui.pixels(22))
        tip = "Heal, hire, buy, equip and choose spells."
        camp = ui.button(cut_left(foot, 150, 8), "Camp", key="c", icon=picture, tip=tip, size=17)
        self._reckoning(ui, inset(ui.panel(foot, pad=6), 6, 0))
        for index, spot in enumerate(columns(room, len(campaign.offers), 8)):
            self._card(ui, spot, campaign, index)
        return not camp

    def _card(self, ui: Ui, spot: Rect, campaign: Campaign, index: int) -> None:
        offer, scenario = campaign.offers[index], self._scenarios[index]
        job, alone = campaign.job(offer), len(campaign.offers) == 1
        body = ui.panel(spot, theme.GILDED if job.unique or alone else theme.PLAIN, pad=12)
        ground = cut_left(body, body.w * 11 // 20, 16) if alone else None
        ui.text(cut_top(body, 28, 4), job.title, 20, theme.GOLD, "title", "centre")
        foot, size = cut_bottom(body, 44, 6), 16 if body.w > 380 else 15
        foes = 106 if body.h < 440 else 132
        ground = ground or cut_top(body, max(110, body.h - 156 - foes), 6)
        self._map(ui, ground, index)
        if not job.scenario:
            ui.pill(
                layouts()[offer.layout].title, theme.TEXT, bottomleft=ground.move(4, -4).bottomleft
            )
        ui.tooltip(ground, scenario.tagline)
        if campaign.players and not alone and index == 0:
            chooser = campaign.battle % len(campaign.players)
            words = f"{campaign.players[chooser][:12]} chooses today"
            ui.pill(words, art.PLAYER_COLOURS[chooser], topleft=ground.move(4, 4).topleft)
        ui.paragraph(cut_top(body, 66 if alone else 60, 2), job.text, size, theme.DIM, "italic")
        _line(ui, aim := cut_top(body, 22, 2), "Aim", [Span(_aim(job, scenario))])
        ui.tooltip(aim, scenario.briefing.removeprefix(job.text).strip())
        self._foes(ui, body if alone else cut_top(body, foes, 4), scenario)
        if not alone:
            _line(ui, body, "Prize", _prize(campaign, offer, job))
        chance = self.keeper.outlook.odds[index] if self._shown is self.keeper.campaign else 0
        name, key = f"March {index + 1}", str(index + 1)
        if ui.button(cut_right(foot, 130, 8), "March", name=name, key=key, primary=True):
            self._march(ui, index)
        ui.tooltip(foot.copy(), _ODDS.format(even=offer.weight, ours=side_points(scenario)[0]))
        number = ui.text(foot, art.in_twenty(chance), 30, art.odds_colour(chance), "bold")
        cut_left(foot, number.w, 8)
        ui.text(cut_top(foot, 22).move(0, 3), "to win", 14, theme.TEXT)
        ui.text(foot, "" if alone else tables().risk[offer.risk].title, 13, theme.DIM, "italic")

    def _map(self, ui: Ui, room: Rect, index: int) -> None:
        """One map is painted at a time, so that the page shows at once."""
        ui.box(room, theme.WELL)
        if not ui.drawing:
            return
        size, kept = ui.px(inset(room, 2)).size, self._maps.get(index)
        if not kept or kept[0] != size:
            ui.keep_awake()
            if ui.time >= self._painted_at + _MAPS_WAIT:
                self._maps[index] = kept = size, picture(self._scenarios[index], size)
                self._painted_at = ui.time
        if kept:
            ui.image(inset(room, 2), kept[1])

    def _foes(self, ui: Ui, room: Rect, scenario: Scenario) -> None:
        campaign = self.keeper.campaign
        foes = [unit for unit in scenario.units if unit.side != OURS]
        cast = campaign.plot.cast
        kinds, first = Counter(map(kind_of, foes)), {kind_of(unit): unit for unit in reversed(foes)}
        ours, theirs = side_points(scenario)
        words = f"{len(foes)}, worth {theirs:,} points to your {ours:,}"
        _line(ui, cut_top(room, 20, 2), "Foe", [Span(words)])
        ranks = max(1, min(room.h // 90, math.ceil(len(kinds) / 4)))
        across, tall = math.ceil(len(kinds) / ranks), min(room.h // ranks, 130)
        strips = (centred(cut_top(room, tall), 104 * across, tall) for _ in range(ranks))
        spots = [spot for strip in strips for spot in columns(strip, across, 2)]
        for spot, (kind, count) in zip(spots, kinds.items(), strict=False):
            unit = first[kind]
            ui.tooltip(spot.copy(), [Span(f"{kind}\n", bold=True), Span(_about(campaign, unit))])
            lines = rows(cut_bottom(spot, 30, 4), 2, 0)
            names = kind.rsplit(" ", int(count == 1)) if across <= _MOST_LABELLED else []
            for line, text in zip(lines, [*names, times("", count).strip()], strict=False):
                ui.text(line, text, 12, theme.BAD if kind in cast else theme.TEXT, align="centre")
            art.draw_figure(ui, spot, art.bearing(campaign.source, unit, False).look, spot.h * 0.7)

    def _reckoning(self, ui: Ui, room: Rect) -> None:
        """Draws who will stand on each side in the last battle."""
        campaign, (ours, theirs, chance) = self.keeper.campaign, self.keeper.outlook.last_battle
        plot, words = campaign.plot, cut_left(room, 236, 8)
        ui.tooltip(words.copy(), f"If it were today, your odds would be {art.in_twenty(chance)}.")
        tries = f"{campaign.tries_left} {'try' if campaign.tries_left == 1 else 'tries'}"
        ui.text(head := cut_top(words, 24, 2), "The last battle", 16, theme.GOLD, "title")
        ui.text(head, tries, 14, theme.DIM, align="right")
        against = f"Your {ours:,} points against {theirs:,}"
        ui.bar(cut_top(words, 19), ours / max(1, theirs), against, art.odds_colour(chance))
        faces = [(plot.enemy.unit, False, plot.enemy.story)]
        for n, job in enumerate(plot.jobs):
            if job.lieutenant:
                down = n in campaign.slain
                fate = (
                    "Will not be there." if down else "Will be there, unless you get to them first."
                )
                faces.append((job.lieutenant.unit, down, f"{job.lieutenant.story} {fate}"))
        allies = list({unit.id: unit for unit in campaign.allies}.values())
        step = min(50, (room.w - 260) // (len(faces) + len(allies)))
        for unit, down, tip in faces:
            spot = inset(cut_left(room, step), 2)
            art.draw_face(ui, spot, art.bearing(campaign.source, unit, False).look, grey=down)
            if down:
                ui.image(spot, icon("cross", ui.pixels(30)))
            ui.tooltip(spot, [Span(f"{unit.name}\n", theme.BAD, bold=True), Span(tip.strip())])
        for unit in allies:
            spot = inset(cut_right(room, step), 2)
            art.draw_face(ui, spot, art.bearing(campaign.source, unit).look)
            ui.tooltip(spot, listed([each.name for each in campaign.allies if each.id == unit.id]))
        room = inset(room, 8, 3)
        ui.tooltip(room.copy(), "Each battle that you lose adds to the enemy's guard.")
        grip = f"Guard swollen by {counted(campaign.defeats, 'defeat')}" if campaign.defeats else ""
        left = counted(len(campaign.at_large), "lieutenant") if campaign.at_large else "Nobody"
        friends = f"{len(campaign.allies)} will help" if allies else "No allies yet"
        ui.text(cut_right(room, 84), friends, 14, theme.DIM, align="right")
        ui.text(cut_top(room, room.h // 2) if grip else room, f"{left} at large", 14)
        ui.text(room, grip, 13, theme.BAD)


def _line(ui: Ui, room: Rect, label: str, spans: list[Span]) -> None:
    room = room.copy()
    ui.text(cut_top(cut_left(room, 50), 20), label, 13, theme.GOLD, "title")
    ui.paragraph(room, spans, 15)


def _aim(job: Job, scenario: Scenario) -> str:
    if job.scenario:
        aims = (in_words(each) for each in scenario.objectives if each.side == OURS)
        return "; ".join(aims) or objectives()["rout"].title
    twist = twists().get(job.twist)
    return objectives()[job.objective].title + (f". {twist.title}!" if twist else "")


def _about(campaign: Campaign, unit: Unit) -> str:
    bearing, content = art.bearing(campaign.source, unit, False), campaign.plot.content
    rank = (
        f"{unit.level or '½'} hit dice" if unit.class_ == "monster" else wording.rank(unit, content)
    )
    return f"{rank}, AC {bearing.ac}, {bearing.move}' a round. {unit.tactics}".strip()


def _prize(campaign: Campaign, offer: Offer, job: Job) -> list[Span]:
    spans = [Span(f"{offer.gold} gp, and {offer.share:,} experience each")]
    if offer.loot:
        things = kit.titles(offer.loot, campaign.plot.content)
        spans.append(Span(f"\n{listed(things).capitalize()}", theme.BLUE, bold=True))
    if job.lieutenant:
        spans.append(Span("\nA lieutenant fewer at the last battle", theme.GOOD, bold=True))
    if job.allies:
        count = "An ally" if len(job.allies) == 1 else f"{len(job.allies)} allies"
        spans.append(Span(f"\n{count} at the last battle", theme.GOOD, bold=True))
    return spans
