"""The estimate, as a bar shared between the sides."""

from pygame import Rect

from game.teaching.wording import counted
from game.ui.art import emblem
from game.ui.editing.forms import cells
from game.ui.panels.links import livery_of
from game.ui.screens.skirmish.estimate import Estimate
from game.ui.toolkit import Ui, cut_left, cut_right, cut_top, inset, theme

_ENOUGH = 50  # battles, before a fight is called close
# By the least share that the margin allows.
_VERDICTS = ((0.85, "{} should win easily"), (0.65, "{} should win"), (0.5, "{} has the edge"))
_ABOUT = (
    "The normal computer plays every side, from these places, with fresh dice each time."
    " The true rate lies within the brackets 19 times in 20."
    " Losses count the fallen, the helpless, and those who flee or surrender."
)


def height_for(sides: int) -> int:
    return 102 if sides <= 3 else 142


def draw_estimate(ui: Ui, room: Rect, estimate: Estimate) -> None:
    scenario, fought = estimate.scenario, estimate.fought
    names = scenario.side_titles
    sides = [side for side in names if any(unit.side == side for unit in scenario.units)]
    ui.tooltip(room, _ABOUT)
    head, best = cut_top(room, 22, 4), max([*sides, ""], key=estimate.share)
    unsure = "A close fight" if fought >= _ENOUGH else "Who will win?"
    verdict = next((words for least, words in _VERDICTS if estimate.margin(best)[0] > least), "")
    verdict = verdict and (verdict.format(names[best]) if best else "Likely a draw")
    count = ("" if estimate.done else f"{fought} of ") + counted(estimate.battles, "battle")
    if fought:
        count += f", about {counted(max(1, round(estimate.rounds / fought)), 'round')}"
    ui.text(cut_right(head, ui.text_width(count, 13) + 2, 8), count, 13, theme.DIM)
    ui.text(head, verdict or unsure, 15, theme.GOLD, "title")
    ui.box(bar := cut_top(room, 14, 6), theme.WELL)
    bar = inset(bar, 2)
    whole = bar.w
    across = len(sides) if len(sides) <= 3 else 2 if len(sides) == 4 else 3
    for side, spot in zip(sides, cells(room, len(sides), across, 37), strict=True):
        livery = livery_of(scenario, side)
        ui.fill(cut_left(bar, round(whole * estimate.share(side))), livery.colour)
        ui.image(cut_left(spot, 28, 6), emblem(livery, ui.pixels(26)))
        if not fought:
            ui.text(spot, "Fighting…", 14, theme.DIM, "italic")
            continue
        line, (low, high) = cut_top(spot, 22), estimate.margin(side)
        cut_left(line, ui.text(line, f"{estimate.share(side):.0%}", 17, livery.text, "bold").w, 6)
        ui.text(line, f"({low * 100:.0f} to {high * 100:.0f})", 13, theme.DIM)
        strength = sum(unit.side == side for unit in scenario.units)
        ui.text(spot, f"loses {estimate.lost[side] / fought:.1f} of {strength}", 13, theme.DIM)
