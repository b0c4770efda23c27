"""The page that opens a chapter: its story, the enemy's letter, and whatever is new."""

from pygame import Rect

from game.campaign import kit
from game.campaign.deeds import Joined
from game.campaign.state import Campaign
from game.core.facts import listed
from game.teaching import wording
from game.teaching.lessons.course import lesson_for
from game.ui import navigation
from game.ui.art import icon
from game.ui.screens.campaign import art
from game.ui.toolkit import (
    Span,
    Ui,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
    theme,
)

_NEWS = 58
_LOSSES = "A lieutenant who falls stays down, and only half of the guard's losses are made good."


def opening_page(ui: Ui, room: Rect, campaign: Campaign) -> bool:
    """Returns whether the player has done with it."""
    chapter, again = campaign.chapter, campaign.battle > len(campaign.plot.chapters)
    side = cut_left(room, room.w * 3 // 10, 12)
    about = campaign.plot.enemy.story.strip()
    plaque = cut_bottom(side, min(side.h // 2, ui.measure(about, side.w - 28, 16) + 30), 10)
    art.draw_enemy(ui, side, campaign.source)
    ui.paragraph(ui.panel(plaque, pad=14, shadow=True), about, 16, theme.DIM)
    body = ui.panel(room, theme.GILDED, pad=18, shadow=True)
    ui.heading(cut_top(body, 44, 10), "Once More" if again else chapter.title, 26)
    foot = cut_bottom(body, 46, 8)
    size, ground = 19 if body.h > 520 else 17, body.copy()
    body.w += 8
    with ui.scroll(body, "chapter") as column:
        if again:
            tries = "one more assault" if campaign.tries_left == 1 else "more than one assault"
            words = f"The warband draws off, and binds its wounds. It has the strength for {tries}"
            ui.flow(column, f"{words}. {_LOSSES}", size, gap=12)
        else:
            ui.flow(column, chapter.story.strip(), size, gap=12)
        if chapter.letter and not again:
            spans = art.letter(chapter.letter, campaign.plot.enemy.unit.name)
            sheet = cut_top(column, ui.measure(spans, column.w - 76, size) + 24, 10)
            ui.box(inset(sheet, 20, 0), theme.PARCHMENT)
            ui.paragraph(inset(sheet, 38, 12), spans, size, theme.INK)
        _news(ui, column, campaign, again)
    cut_top(ground, column.y - body.y, 6)
    if ground.h >= 100:
        art.draw_warband(ui, cut_bottom(ground, 190), campaign.source, campaign.members)
    if not again and (lesson := lesson_for(chapter.teaches)):
        spot, tip = cut_left(foot, foot.w - 250, 10), f"{lesson.tagline} The campaign will wait."
        label = f"Lesson: {lesson.title}"
        spot.w = min(spot.w, ui.text_width(label, 15, "title") + 80)
        picture = icon("hint", ui.pixels(22))
        if ui.button(spot, label, name="Lesson", key="l", icon=picture, tip=tip, size=15):
            ui.app.push(navigation.Lessons(lesson.id))
    label = "To camp" if campaign.fought else "Choose a battle"
    return ui.button(cut_right(foot, 240), label, name="Go on", primary=True, key="enter")


def _news(ui: Ui, column: Rect, campaign: Campaign, again: bool) -> None:
    content = campaign.plot.content
    joined = [each for each in campaign.members if Joined(campaign.battle) in each.deeds]
    waiting = [each for each in campaign.for_hire if not each.fee]
    for member in (*joined, *waiting) if campaign.fought else ():
        row = cut_top(column, _NEWS, 4)
        art.draw_face(
            ui, cut_left(row, _NEWS - 6, 10), art.bearing(campaign.source, member.unit).look
        )
        verb = "joins you" if member in joined else "waits in camp for a place in the warband"
        rank = wording.rank(member.unit, content).lower()
        ui.text(cut_top(row, 22), f"{member.name}, {rank}, {verb}", 16, theme.GOOD, "bold")
        ui.paragraph(row, member.story, 14, theme.DIM)
    chapter = campaign.chapter
    for label, things in (("In the baggage", chapter.gifts), ("Now for sale", chapter.wares)):
        if things and campaign.fought and not again:
            words = f"{listed(kit.titles(things, content))}."
            ui.flow(column, [Span(f"{label}: ", theme.GOOD, bold=True), Span(words)], 15, gap=2)
    if campaign.at_last_battle and not again and campaign.tries_left > 1:
        words = f"You have {campaign.tries_left} tries. {_LOSSES}"
        ui.flow(column, words, 15, theme.DIM, "italic")
