"""After a battle: the fallen roll for their lives, one die at a time, and then the reckoning."""

import math
from collections import Counter
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.campaign import honours, kit, story
from game.campaign.deeds import points_lost
from game.campaign.life import DIE, LifeRoll
from game.campaign.state import Aftermath, Campaign, Fortune
from game.campaign.tables import xp_for
from game.campaign.training import most_hp
from game.core.facts import listed
from game.files.saves.format import Saved
from game.teaching import wording
from game.ui import navigation
from game.ui.art import icon
from game.ui.board.animation.captions import die_face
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
    theme,
)

_TUMBLE = (0.8, 1.2, 1.9)  # seconds, for the first roll, the second and the last
_ROLLS = (
    ("First roll", "Free"),
    ("Second roll", "Costs 1 CON, for good"),
    ("Last roll", "Costs 1 of any ability"),
)
_LOOKING_BACK = (("Replay", "w", navigation.Replay), ("Review", "r", navigation.Review))
_VERDICTS = {"won": "Victory", "lost": "Defeat", "retreated": "Retreat"}


class AftermathPage:
    def __init__(self, keeper: Keeper) -> None:
        self.keeper = keeper
        self._tumbling: float | None = None  # seconds since the die was thrown
        self._lingering = ""  # whose fate is known, and still on the screen

    def draw(self, ui: Ui, room: Rect, fight: Saved | None) -> None:
        campaign = self.keeper.campaign
        assert campaign.aftermath
        seen = campaign.aftermath.shown
        for fortune in campaign.aftermath.fortunes:
            if seen < len(fortune.rolls) or fortune.after.name == self._lingering:
                self._bedside(ui, room, campaign, fortune, min(seen, len(fortune.rolls)))
                return
            seen -= len(fortune.rolls)
        self._reckoning(ui, room, campaign, campaign.aftermath, fight)

    def _bedside(self, ui: Ui, room: Rect, campaign: Campaign, fortune: Fortune, seen: int) -> None:
        name, known = fortune.after.name, seen == len(fortune.rolls)
        body = ui.panel(centred(room, 860, 600), theme.GILDED, pad=18, shadow=True)
        foot = cut_bottom(body, 46, 10)
        title, colour = f"{name} lies on the field", theme.GOLD
        struck = f"Struck down by {fortune.felled_by.text}. " if fortune.felled_by else ""
        words = f"{struck}To live, roll a d20 at or under CON."
        if known and fortune.died:
            title, colour, words = (
                f"{name} is dead",
                theme.BAD,
                f"{honours.service(fortune.after)}.",
            )
        elif known:
            lost = tuple(roll.price for roll in fortune.rolls if roll.price)
            title, colour = f"{name} lives", theme.GOOD
            words = f"It has cost {points_lost(lost)}." if lost else "A scar, and a story to tell."
        elif seen:
            words = ("Still breathing, but only just.", "There is one roll left.")[seen - 1]
        ui.heading(cut_top(body, 46, 4), title, 28, colour)
        ui.text(cut_top(body, 26, 8), words, 17, theme.TEXT, "italic", "centre")
        for index, spot in enumerate(columns(cut_bottom(body, 164, 10), len(_ROLLS), 10)):
            self._die(ui, spot, fortune.rolls, index, seen)
        art.draw_view(ui, body, "field")
        if fortune.before.story:
            ui.fill(plate := cut_bottom(inset(body, 1), 28), theme.NIGHT, 200)
            ui.text(inset(plate, 10, 0), fortune.before.story, 15, theme.TEXT, "italic", "centre")
        pose = "standing" if known and not fortune.died else "down" if known else "prone"
        look = replace(art.bearing(campaign.source, fortune.before.unit).look, pose=pose, mount="")
        art.draw_figure(ui, Rect(body.x, body.y + 6, body.w, body.h - 42), look, 130)
        self._throw(ui, foot, campaign, fortune, seen)

    def _throw(self, ui: Ui, foot: Rect, campaign: Campaign, fortune: Fortune, seen: int) -> None:
        assert campaign.aftermath
        shown, known = campaign.aftermath.shown, seen == len(fortune.rolls)
        every = sum(len(each.rolls) for each in campaign.aftermath.fortunes)
        roller = f"{campaign.players[fortune.before.player]} rolls" if campaign.players else "Roll"
        label, spot = "Go on" if known else roller, centred(foot, 260, 46)
        pressed = ui.button(spot, label, name="Roll", primary=True, key="enter") or ui.key("space")
        tip = "The dice are the same either way."
        if not known and ui.button(inset(cut_right(foot, 130), 0, 6), "Roll for all", tip=tip):
            self._tumbling = None
            self.keeper.choose(ui, partial(story.rolls_seen, count=every))
        elif known:
            self._lingering = "" if pressed else self._lingering
        elif self._tumbling is not None:
            self._tumbling += ui.dt
            ui.keep_awake()
            if pressed or self._tumbling >= _TUMBLE[seen] or ui.app.settings.speed == "instant":
                last = seen + 1 == len(fortune.rolls)
                self._tumbling, self._lingering = None, fortune.after.name if last else ""
                ui.play("fall" if not last else "defeat" if fortune.died else "success")
                self.keeper.choose(ui, partial(story.rolls_seen, count=shown + 1))
        elif pressed:
            self._tumbling = 0.0
            ui.play("dice")

    def _die(self, ui: Ui, spot: Rect, rolls: tuple[LifeRoll, ...], index: int, seen: int) -> None:
        """Nothing that it shows tells whether a later roll will be needed."""
        current, thrown = index == seen < len(rolls), index < seen
        ui.box(spot, theme.WELL_LIT if current else theme.WELL)
        room, (title, price) = inset(spot, 8, 6), _ROLLS[index]
        lit = current or thrown
        ui.text(cut_top(room, 22), title, 15, theme.GOLD if lit else theme.FAINT, "title", "centre")
        if lit and (paid := rolls[index].price):
            price = f"Costs 1 {paid.upper()}, for good"
        ui.text(cut_top(room, 18), price, 13, theme.DIM if lit else theme.FAINT, align="centre")
        foot = cut_bottom(room, 22)
        if not lit:
            ui.image(room, die_face(ui.pixels(60), "rolling", ""), alpha=45)
            return
        roll, px = rolls[index], ui.pixels(84)
        need = f"Needs {roll.need} or less: {min(1, roll.need / DIE):.0%}"
        ui.text(foot, need, 15, theme.TEXT, "bold", "centre")
        if thrown:
            ui.image(room, die_face(px, "passed" if roll.lives else "failed", roll.die))
        elif self._tumbling is None:
            ui.image(room, die_face(px, "rolling", "?"))
        elif ui.drawing:
            left = max(0, 1 - self._tumbling / _TUMBLE[index])
            face = die_face(px, "rolling", int(left**1.6 * 14 + index) * 7 % DIE + 1)
            face = pygame.transform.rotozoom(face, 900 * left**2, 1)
            hop = abs(math.sin(left**1.3 * 3 * math.pi)) * 26 * left
            ui.surface.blit(face, face.get_rect(center=ui.px(room.move(0, -hop)).center))

    def _reckoning(
        self, ui: Ui, room: Rect, campaign: Campaign, report: Aftermath, fight: Saved | None
    ) -> None:
        fought = campaign.fought[-1]
        job, won = campaign.job(fought), fought.outcome == "won"
        side = ui.panel(cut_left(room, room.w * 2 // 5, 10), theme.GILDED, pad=18, shadow=True)
        ui.text(cut_top(side, 22), job.title, 16, theme.DIM, "title", "centre")
        colour = theme.GOLD if won else theme.BAD
        ui.heading(cut_top(side, 52, 10), _VERDICTS[fought.outcome], 34, colour)
        foot = cut_bottom(side, 46, 8)
        ground = side.copy()
        side.w += 8
        with ui.scroll(side, "spoils") as column:
            if won and job.won:
                ui.flow(column, job.won, 16, gap=12)
            for picture, words, colour in _spoils(ui, campaign, report):
                row = cut_top(column, max(30, ui.measure(words, column.w - 38, 16) + 6), 2)
                ui.image(cut_top(cut_left(row, 28, 10), 28), picture)
                ui.paragraph(row.move(0, 4), words, 16, colour)
            if remark := honours.remark(campaign):
                spans = art.letter(remark, campaign.plot.enemy.unit.name)
                cut_top(column, 8)
                ui.box(
                    sheet := cut_top(column, ui.measure(spans, column.w - 28, 16) + 22),
                    theme.PARCHMENT,
                )
                ui.paragraph(inset(sheet, 14, 11), spans, 16, theme.INK)
        cut_top(ground, column.y - side.y, 14)
        if ground.h >= 110:
            _champion(ui, cut_bottom(ground, min(ground.h, 220)), campaign, report)
        for label, key, route in _LOOKING_BACK:
            if fight and ui.button(cut_left(foot, 104, 6), label, key=key, size=14):
                ui.app.push(route(fight.battle, fight.players))
        body = ui.panel(room, pad=10, shadow=True)
        tall = min(96, body.h // len(report.fortunes))
        for fortune in report.fortunes:
            _fortune(ui, cut_top(body, tall), campaign, fortune)
        if ui.button(foot, "Go on", primary=True, key="enter"):
            self.keeper.choose(ui, story.carry_on)
            ui.play("page")


def _champion(ui: Ui, room: Rect, campaign: Campaign, report: Aftermath) -> None:
    """Draws whoever felled the most."""
    best = max(report.fortunes, key=lambda each: each.after.felled - each.before.felled)
    if felled := best.after.felled - best.before.felled:
        art.draw_view(ui, room, "field")
        room = inset(room, 1)
        ui.fill(plate := cut_bottom(room, 26), theme.NIGHT, 200)
        ui.text(plate, f"{best.after.name} felled {felled}", 15, theme.GOLD, "title", "centre")
        look = art.bearing(campaign.source, best.before.unit).look
        art.draw_figure(ui, inset(room, 4), look, 100, grey=best.died)


def _spoils(ui: Ui, campaign: Campaign, report: Aftermath) -> list[tuple[pygame.Surface, str, str]]:
    fought, plot, px = campaign.fought[-1], campaign.plot, ui.pixels(26)
    lines, allies = [], campaign.job(fought).allies
    if report.gold or report.share:
        words = (
            f"{report.gold} gp for the purse, and a share worth {report.share:,} experience each"
        )
        lines.append((icon("star", px), words, theme.GOLD))
    for thing, count in Counter(report.loot).items():
        title = times(kit.title_of(thing, plot.content), count)
        lines.append((art.thing_icon(ui, thing, plot.content, 26), title, theme.BLUE))
    for lieutenant in filter(None, (plot.jobs[n].lieutenant for n in report.slain)):
        lines.append((icon("down", px), f"{lieutenant.unit.name} has fallen.", theme.GOOD))
    if fought.outcome == "won" and allies:
        words = f"{listed([unit.name for unit in allies])} will stand with you at the last."
        lines.append((icon("flag", px), words, theme.GOOD))
    if fought.outcome != "won" and fought.job != plot.last_job:
        words = "There is no pay, and the enemy's guard will be the stronger at the last battle."
        lines.append((icon("warning", px), words, theme.BAD))
    return lines


def _fortune(ui: Ui, row: Rect, campaign: Campaign, fortune: Fortune) -> None:
    before, after, content = fortune.before, fortune.after, campaign.plot.content
    unit, rose = after.unit, after.unit.level > before.unit.level
    ui.fill(inset(row, 0, 1), theme.GOLD if rose else theme.TEXT, 30 if rose else 8)
    row = centred(inset(row, 8, 0), row.w, min(row.h - 4, 62))
    look = art.bearing(campaign.source, unit).look
    art.draw_face(ui, cut_left(row, 48, 10), look, grey=fortune.died)
    if not fortune.died:
        bars = centred(cut_right(row, 124, 10), 124, 38)
        art.health_bar(ui, cut_top(bars, 17, 4), after)
        low, high = (xp_for(unit.class_, unit.level + n) for n in (0, 1))
        ui.bar(
            bars, (after.xp - low) / max(1, high - low), f"+{after.xp - before.xp:,} xp", theme.BLUE
        )
    head = cut_top(row, 22)
    name = ui.text(head, after.name, 16, theme.DIM if fortune.died else theme.TEXT, "title")
    cut_left(head, name.w, 10)
    ui.text(head, wording.rank(unit, content), 14, theme.DIM)
    spans = []
    if rose:
        gains = [f"{most_hp(unit) - most_hp(before.unit)} more hit points"]
        was = art.bearing(campaign.source, before.unit).base_number
        if art.bearing(campaign.source, unit).base_number < was:
            gains.append("surer blows")
        if len(unit.spells) > len(before.unit.spells):
            gains.append("more spells")
        spans.append(Span(f"Level {unit.level}: {listed(gains)}. ", theme.GOLD, bold=True))
    done = [deed.text for deed in after.deeds[len(before.deeds) :][: -1 if rose else None]]
    if fortune.died:
        spans.append(Span(f"{done.pop()} ", theme.BAD, bold=True))
    if fortune.lost:
        things = listed(kit.titles(fortune.lost, content))
        done.append(f"Used up or lost: {things}.")
    felled = after.felled - before.felled
    quiet = "Rested in camp." if before.resting else f"Felled {felled}." if felled else ""
    words = " ".join(done) or quiet
    ui.tooltip(row, words)
    fits = ui.measure([*spans, Span(words)], row.w, 13) <= row.h
    ui.paragraph(
        row, [*spans, Span(words if fits else "".join(done[-1:]) * (not spans))], 14, theme.DIM
    )
