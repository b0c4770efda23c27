"""`campaign`: opens one, has the computer play many, or says what its file holds."""

import contextlib
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from game.ai.levels import LEVELS
from game.campaign.reader import SHIPPED, Source, plot_of, read_source
from game.campaign.simulation import Misjudged, Played, Run, misjudged
from game.campaign.store import Slot
from game.campaign.tables import tables
from game.cli.arguments import pick
from game.cli.output import show_json, show_table, show_text
from game.cli.streams import INTERRUPTED, warn
from game.cli.workers import in_order, progress_bar
from game.files.scenarios.catalog import SAVED_CAMPAIGN
from game.match.batch_tally import wilson
from game.match.seats import USUAL_LEVEL
from game.teaching.wording import counted

_BANDS = 5  # of odds, in the table that checks them


def _source(path: Path, warnings: list[str] | None = None) -> Source:
    """Of a campaign's file, or of a saved campaign."""
    saved = path.suffix == SAVED_CAMPAIGN
    return Slot.open(path).campaign.source if saved else read_source(path, warnings)


def open_campaign(file: Path | None) -> None:
    from game.cli.windows import open_window
    from game.ui import navigation

    if file:
        plot_of(_source(file))  # so that its mistakes are told before any window opens
    instead = "Without one, `shieldbreak campaign --simulate 10` has the computer play it."
    open_window(navigation.Campaigns(file), instead=instead)


def simulate(
    file: Path | None, count: int, level: str, difficulty: str, seed: int, jobs: int, as_json: bool
) -> None:
    run = Run(
        _source(file or SHIPPED),
        seed,
        pick(level, LEVELS, "level", "--ai"),
        pick(difficulty, tables().difficulty, "difficulty", "--difficulty"),
    )
    played: list[Played] = []
    with (
        contextlib.suppress(KeyboardInterrupt),
        progress_bar("campaigns") as bar,
        contextlib.closing(in_order(run.play, count, jobs, "campaign", seed)) as results,
    ):
        task = bar.add_task("", total=count)
        for each in results:
            played.append(each)
            bar.advance(task)
    (_show_json if as_json else _show_report)(run, played)
    if len(played) < count:
        warn(f"Stopped after {len(played):,} of {counted(count, 'campaign')}.")
        sys.exit(INTERRUPTED)


def _means(played: Sequence[Played]) -> dict[str, float]:
    figures: dict[str, list[float]] = {
        "mean_battles": [len(each.fought) for each in played],
        "mean_deaths": [each.deaths for each in played],
        "mean_final_level": [each.final_level for each in played],
        "mean_levels_gained": [gain for each in played for gain in each.levels_gained],
    }
    return {key: round(fmean(values or [0]), 2) for key, values in figures.items()}


def _odds_met(played: Sequence[Played]) -> list[dict[str, float]]:
    """For each band of the odds that were shown: the battles, their mean odds, the share won."""
    fought = [battle for each in played for battle in each.fought]
    bands = (
        [f for f in fought if min(int(f.odds * _BANDS), _BANDS - 1) == n] for n in range(_BANDS)
    )
    return [
        {
            "battles": len(band),
            "shown": round(fmean(each.odds for each in band), 3),
            "won": round(fmean(each.outcome == "won" for each in band), 3),
        }
        for band in bands
        if band
    ]


def _misjudged(run: Run, played: Sequence[Played]) -> list[Misjudged]:
    """The odds are for `normal`, so another's battles say nothing of them."""
    fought = [battle for each in played for battle in each.fought if run.level == USUAL_LEVEL]
    return [*misjudged(plot_of(run.source).jobs, fought)]


def _show_json(run: Run, played: Sequence[Played]) -> None:
    won = sum(each.won for each in played)
    show_json(
        {
            "campaigns": len(played),
            "won": won,
            "interval": [round(end, 3) for end in wilson(won, len(played))],
            **_means(played),
            "least_best_odds": round(min((each.least_best_odds for each in played), default=0), 3),
            "odds": _odds_met(played),
            "misjudged": [each._asdict() for each in _misjudged(run, played)],
            "ai": run.level,
            "difficulty": run.difficulty,
            "seed": run.seed,
        }
    )


def _show_report(run: Run, played: Sequence[Played]) -> None:
    if not played:
        return
    won, means = sum(each.won for each in played), _means(played)
    low, high = wilson(won, len(played))
    show_text(
        f"{plot_of(run.source).title}, {run.difficulty}, played by {run.level} (seed {run.seed})",
        f"Won {won} of {counted(len(played), 'campaign')}: {won / len(played):.0%}"
        f" (95% interval {low:.0%} to {high:.0%})",
        f"On average: {means['mean_battles']:.1f} battles, {means['mean_deaths']:.1f} deaths,"
        f" and level {means['mean_final_level']:.1f} at the end."
        f" Those who went the whole way gained {means['mean_levels_gained']:.1f} levels.",
        "Before the last battle, some offer always had odds of"
        f" {min(each.least_best_odds for each in played):.0%} or better.",
        "",
    )
    rows = [(f"{r['shown']:.0%}", f"{r['won']:.0%}", r["battles"]) for r in _odds_met(played)]
    show_table((">Odds shown", ">Won", ">Battles"), rows)
    if jobs := _misjudged(run, played):
        show_text("", "These jobs' odds were out. Give each this `edge` to mend them.", "")
        show_table(
            ("Job", ">Odds shown", ">Won", ">Battles", ">Edge"),
            [(j.title, f"{j.shown:.0%}", f"{j.won:.0%}", j.battles, j.edge) for j in jobs],
        )


def show_campaign(path: Path, as_json: bool) -> None:
    """What `check` says of a campaign's file, or of a saved campaign."""
    warnings: list[str] = []
    plot = plot_of(_source(path, warnings))
    jobs = plot.jobs[:-1]
    if as_json:
        show_json(
            {
                "title": plot.title,
                "enemy": plot.enemy.unit.name,
                "members": [each.unit.name for each in plot.members],
                "chapters": [chapter.title for chapter in plot.chapters],
                "jobs": [job.title for job in jobs],
                "warnings": warnings,
            }
        )
    else:
        show_text(f"{plot.title} ({path}): a campaign against {plot.enemy.unit.name}", "")
        rows = [
            (n, each.title, each.strength, sum(j.chapters[0] <= n <= j.chapters[1] for j in jobs))
            for n, each in enumerate(plot.chapters[:-1], 1)
        ]
        rows.append((len(plot.chapters), plot.chapters[-1].title, plot.chapters[-1].strength, 1))
        show_table((">Battle", "Chapter", ">Strength", ">Jobs"), rows)
        show_text("", f"No problems found: {counted(len(jobs), 'job')}.")
    for warning in warnings:
        warn(f"Warning: {warning}")
