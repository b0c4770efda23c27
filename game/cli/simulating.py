"""`simulate`: its arguments, its progress, Ctrl-C and its files."""

import contextlib
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from game.cli.arguments import check_output, open_named, pick, read_levels, writing_to
from game.cli.output import show_json
from game.cli.report import facts, show_report
from game.cli.series import Series, Totals
from game.cli.streams import INTERRUPTED, warn
from game.cli.workers import in_order, progress_bar
from game.core.scenario import Scenario
from game.files.problems import bad
from game.files.scenarios.reader import require_playable
from game.files.writing import write_atomically
from game.match.seats import USUAL_LEVEL
from game.rules.book import RULES, book_for
from game.teaching.wording import counted


def show_simulation(
    word: str,
    battles: int,
    seed: int,
    ai: Sequence[str],
    jobs: int,
    without: str | None,
    log: Path | None,
    save: Path | None,
    as_json: bool,
) -> None:
    path, scenario, saved, _ = open_named(word)
    require_playable(scenario, path)
    series = Series(
        scenario,
        battles,
        seed,
        read_levels(ai, scenario, USUAL_LEVEL),
        start=saved.battle.snapshot() if saved and saved.battle.decision else None,
        without="" if without is None else _optional_rule(without, scenario),
        log=log is not None,
        save=save is not None and min(jobs, battles) == 1,
    )
    sources = (path, scenario.field.map)
    if save:
        check_output(save, (*sources, log))
    if log:
        check_output(log, sources, replaced=False)
    totals = _run(series, jobs, log or Path(os.devnull))
    fought = totals.tally.battles
    try:
        if as_json:
            show_json(facts(series, totals))
        else:
            show_report(series, totals)
    finally:  # a reader that closes the pipe early must not cost the save
        if save and fought:
            # If a worker fought it, or nobody knew that it would be the last, it is fought again.
            shortened = series._replace(battles=fought, without="", save=True)
            write_atomically(save, totals.save or shortened.fight(fought - 1).save)
    if fought < battles:
        warn(f"Stopped after {fought:,} of {counted(battles, 'battle')}.")
        sys.exit(INTERRUPTED)


def _optional_rule(word: str, scenario: Scenario) -> str:
    rules = {rule.id: rule for rule in RULES}
    rule = rules[pick(word, rules, "rule", "--without", {r.id: r.title for r in RULES})]
    if rule.fixed:
        why = "cannot be left out, since other rules rest on it"
    elif rule.id not in book_for(scenario.rules).ids:
        why = "is already left out of this battle"
    else:
        return rule.id
    raise bad("", "--without", f"'{rule.id}' {why}: choose another from `shieldbreak list rules`")


def _run(series: Series, jobs: int, log: Path) -> Totals:
    """Fights the series. Ctrl-C may cut a battle short, but never the counting of one."""
    totals, stopped, counting = Totals(), False, False

    def stop(*_: object) -> None:
        nonlocal stopped
        first, stopped = not stopped, True
        if first and not counting:
            raise KeyboardInterrupt

    with writing_to(log):
        stream = log.open("wb", buffering=0)
    before = signal.signal(signal.SIGINT, stop)
    try:
        with (
            contextlib.suppress(KeyboardInterrupt),
            stream,
            progress_bar("battles") as bar,
            contextlib.closing(
                in_order(series.fight, series.battles, jobs, "battle", series.seed)
            ) as results,
        ):
            task = bar.add_task("", total=series.battles)
            for outcome in results:
                counting = True
                totals.add(outcome)
                lines = outcome.log
                with writing_to(log):
                    while lines:
                        lines = lines[stream.write(lines) :]
                bar.advance(task)
                counting = False
                if stopped:
                    break
    finally:
        signal.signal(signal.SIGINT, before)
    return totals
