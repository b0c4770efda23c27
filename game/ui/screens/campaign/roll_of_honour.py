"""The roll of honour: each figure's story, and at the end the campaign's."""

from collections.abc import Callable

from pygame import Rect

from game.campaign import honours
from game.campaign.state import Campaign, Member
from game.teaching import wording
from game.teaching.wording import counted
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

_FIGURE = 96


def draw(ui: Ui, room: Rect, campaign: Campaign, leave: Callable[[], object]) -> None:
    side = ui.panel(cut_left(room, room.w * 34 // 100, 10), theme.GILDED, pad=18, shadow=True)
    if ui.button(cut_bottom(side, 46, 8), "Done", primary=True, key="enter"):
        leave()
    _tale(ui, side, campaign)
    body = ui.panel(room, theme.PARCHMENT, pad=14, shadow=True)
    ui.heading(cut_top(body, 38, 6), "The Roll of Honour", 22, theme.RUST)
    dead = [each for each in campaign.gone if honours.died(each)]
    home = [each for each in campaign.gone if each not in dead and each.battles]
    body.w += 6
    with ui.scroll(body, "roll") as column:
        for member in (*dead, *sorted(campaign.members, key=lambda m: -m.felled), *home):
            _entry(ui, column, campaign, member)


def _tale(ui: Ui, room: Rect, campaign: Campaign) -> None:
    plot, ended = campaign.plot, campaign.stage == "ended"
    title = "Victory" if campaign.won else "Defeat" if ended else "The story so far"
    colour = theme.BAD if ended and not campaign.won else theme.GOLD
    ui.heading(cut_top(room, 48, 8), title, 32 if ended else 22, colour)
    room.w += 8
    with ui.scroll(room, "tale") as column:
        if ended:
            ui.flow(column, (plot.victory if campaign.won else plot.defeat).strip(), 16, gap=12)
        deaths = counted(sum(map(honours.died, campaign.gone)), "grave")
        wins = sum(each.outcome == "won" for each in campaign.fought)
        words = f"{campaign.difficulty.title}: {wins} won of {len(campaign.fought)}, {deaths}"
        ui.subheading(cut_top(column, 22, 4), words, 13, theme.GOLD)
        for fought in campaign.fought:
            row, won = cut_top(column, 22), fought.outcome == "won"
            outcome = cut_right(row, 110, 4)
            ui.text(row, campaign.job(fought).title, 15)
            words = f"{fought.outcome}, at {art.in_twenty(fought.odds)}"
            ui.text(outcome, words, 14, theme.GOOD if won else theme.BAD, align="right")


def _entry(ui: Ui, column: Rect, campaign: Campaign, member: Member) -> None:
    dead, wide = honours.died(member), column.w - _FIGURE - 12
    lines = [
        [Span(f"{title}. ", theme.RUST, bold=True), Span(words)]
        for title, words in honours.chronicle(campaign, member)
    ]
    story = ui.measure(member.story, wide, 15, "italic") if member.story else 0
    tall = 52 + story + sum(ui.measure(line, wide, 14) + 1 for line in lines)
    row = cut_top(column, max(tall, _FIGURE + 24), 8)
    ui.divider(cut_top(column, 2, 8), "#b39d6c")
    look = art.bearing(campaign.source, member.unit).look
    art.draw_figure(ui, cut_top(cut_left(row, _FIGURE, 12), _FIGURE + 20), look, 70, grey=dead)
    byname = honours.byname(campaign, member)
    name = f"{member.name}, {byname}" if byname else member.name
    ui.text(cut_top(row, 26), name, 19, theme.INK, "title")
    facts = [wording.rank(member.unit, campaign.plot.content), honours.service(member)]
    facts += [f"Played by {campaign.players[member.player]}"] if campaign.players else []
    if dead:
        facts.append("Fallen")
    ui.text(inset(cut_top(row, 20, 2), 0), "  ·  ".join(facts), 14, theme.RUST, "bold")
    ui.paragraph(cut_top(row, story, 4), member.story, 15, theme.INK, "italic")
    for line in lines:
        ui.flow(row, line, 14, theme.INK, gap=1)
