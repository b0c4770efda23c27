"""What `simulate` says of a series of battles, as JSON and as tables."""

from typing import Any

from game.cli.output import show_table, show_text
from game.cli.series import Series, Totals
from game.match.batch_tally import Interval, Tally, paired_interval, wilson
from game.systems.muster import muster
from game.teaching.wording import counted

Facts = dict[str, Any]


def facts(series: Series, totals: Totals) -> Facts:
    battles = totals.tally.battles
    found = _facts_of(series, totals.tally) | {
        "title": series.scenario.title,
        "seed": series.seed,
        "levels": series.levels,
        "interrupted": battles < series.battles,
    }
    if series.without:
        difference = {}
        for side in series.levels:
            gained, lost = totals.gained[side], totals.lost[side]
            difference[side] = _rate(gained - lost, battles, paired_interval(gained, lost, battles))
        other = _facts_of(series, totals.without)
        found["without"] = {"rule": series.without, **other, "difference": difference}
    return found


def _share(count: int, battles: int) -> float:
    return count / battles if battles else 0.0


def _rate(count: int, battles: int, interval: Interval) -> Facts:
    return {"value": _share(count, battles), "interval": [round(end, 4) for end in interval]}


def _facts_of(series: Series, tally: Tally) -> Facts:
    battles, wins = tally.battles, {side: tally.wins[side] for side in series.levels}
    return {
        "battles": battles,
        "wins": wins,
        "draws": tally.wins[""],
        "mean_rounds": _share(tally.rounds, battles),
        "attacks": tally.attacks,
        "decisions": tally.decisions,
        "hits": tally.hits,
        "win_rates": {
            side: _rate(won, battles, wilson(won, battles)) for side, won in wins.items()
        },
        "fewest_rounds": min(tally.lengths, default=0),
        "most_rounds": max(tally.lengths, default=0),
        "at_round_limit": tally.endings["round-limit"],
        "endings": dict(sorted(tally.endings.items())),
        "figures": [
            {
                "name": figure.name,
                "side": figure.side,
                "survival": _share(tally.survived[figure.id], battles),
                "damage_dealt": _share(tally.dealt[figure.id], battles),
                "damage_taken": _share(tally.taken[figure.id], battles),
                "felled": _share(tally.felled[figure.id], battles),
            }
            for figure in muster(series.scenario, 0).figures.values()
        ],
        "rules": {
            rule: {"times": times, "battles": tally.fired_in[rule]}
            for rule, times in sorted(tally.fired.items(), key=lambda pair: (-pair[1], pair[0]))
        },
    }


def show_report(series: Series, totals: Totals) -> None:
    """Prints the tables. The answer comes last, where a terminal leaves it in sight."""
    found = facts(series, totals)
    if not (battles := found["battles"]):
        return
    rows = []
    for each in sorted(found["figures"], key=lambda figure: figure["side"]):
        means = (f"{each[key]:.1f}" for key in ("damage_dealt", "damage_taken", "felled"))
        rows.append((each["name"], each["side"], f"{each['survival']:.0%}", *means))
    show_table(("Figure", "Side", ">Survives", ">Deals", ">Takes", ">Fells"), rows)
    show_text("")
    rules = (
        (rule, f"{fired['times'] / battles:.2f}", f"{fired['battles'] / battles:.0%}")
        for rule, fired in found["rules"].items()
    )
    show_table(("Rule", ">Times a battle", ">In battles"), rules)
    start = f", from round {series.start.round} of the save" if series.start else ""
    show_text("", f"{found['title']}: {counted(battles, 'battle')}, seed {series.seed}{start}")
    _show_wins(series, found)
    if other := found.get("without"):
        show_text("", f"Without {series.without}, from the same seeds")
        _show_wins(series, other)
        show_text("")
        for side, change in other["difference"].items():
            low, high = (100 * end for end in change["interval"])
            doubt = ", which may be chance" if low <= 0 <= high else ""
            show_text(
                f"Leaving out {series.without} changes {side}'s wins by "
                f"{100 * change['value']:+.1f} points ({low:+.1f} to {high:+.1f}){doubt}."
            )


def _show_wins(series: Series, found: Facts) -> None:
    rows = []
    for side in series.scenario.sides:
        rate = found["win_rates"][side.id]
        name = side.id if side.name.lower() in ("", side.id) else f"{side.id} ({side.name})"
        interval = "{:.1%} to {:.1%}".format(*rate["interval"])
        wins = found["wins"][side.id]
        rows.append((name, series.levels[side.id], wins, f"{rate['value']:.1%}", interval))
    rows.append(("draws", "", found["draws"], f"{found['draws'] / found['battles']:.1%}", ""))
    show_table(("Side", "Level", ">Wins", ">Rate", ">95% interval"), rows)
    show_text(
        f"Rounds: {found['mean_rounds']:.1f} on average, from {found['fewest_rounds']} to "
        f"{found['most_rounds']}; {found['at_round_limit']:,} ended at the round limit.",
        f"{counted(found['attacks'], 'attack')}, of which {found['hits']:,} hit; "
        f"{counted(found['decisions'], 'decision')}.",
    )
