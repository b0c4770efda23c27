"""`review`: a saved game's win chances, luck and better choices."""

from collections.abc import Iterator
from typing import Any

from game.cli.output import show_json, show_table, show_text
from game.cli.replaying import find_save
from game.files.saves.store import read_save
from game.match.review.review import Review
from game.teaching import review as told
from game.teaching.lessons.course import lesson_for
from game.teaching.wording import TITLES, percent


def show_review(word: str, json: bool) -> None:
    saved = read_save(find_save(word))
    review = Review(saved.battle, saved.players).finish()
    accounts = [told.account(moment, saved.battle) for moment in review.moments]
    if json:
        show_json(_as_json(review, accounts))
        return
    sides = [side.id for side in saved.battle.scenario.sides]
    show_text(f"{saved.battle.scenario.title}: the chance to win as each round begins")
    rows = ([n, *(percent(each[side]) for side in sides)] for n, each in review.rounds.items())
    show_table([">Round", *(f">{side}" for side in sides)], rows)
    show_text(*_lines(review, accounts))


def _lines(review: Review, accounts: list[told.Account]) -> Iterator[str]:
    yield "\nLuck"
    yield from (f"  {told.luck_in_words(review, side)}" for side in review.luck)
    for roll in review.biggest_rolls:
        side = max(roll.luck, key=roll.luck.__getitem__)
        yield f"  {told.points(roll.luck[side])} for {side}. {told.roll_in_words(roll, review)}"
    yield "\nBetter choices" if accounts else "\nNo choice was clearly worse than another."
    for each in accounts:
        moment, played = each.moment, each.played
        yield f"  {each.when}: {each.who} ({moment.suspect.side})"
        yield f"    Played, {percent(moment.played)}: {played.title}. {played.outlook}".rstrip()
        yield f"    Better, {percent(moment.better)}: {each.better.title}. {each.why}"
        yield f"    Rule: {TITLES[each.rule]}"
    if review.unused:
        yield "\nNever used"
    for unused in review.unused:
        lesson = lesson_for(unused.rule)
        learn = f" See `shieldbreak learn {lesson.id}`." if lesson else ""
        yield f"  {unused.title} ({unused.side}): {told.unused_in_words(unused, review)}{learn}"
    if note := told.caveat(review):
        yield f"\n{note}"


def _in_points(luck: dict[str, float]) -> dict[str, float]:
    return {side: round(100 * chance, 1) + 0.0 for side, chance in luck.items()}  # never -0.0


def _as_json(review: Review, accounts: list[told.Account]) -> dict[str, Any]:
    return {
        "rounds": [
            {"round": number, "chance": {side: round(each, 6) for side, each in chances.items()}}
            for number, chances in review.rounds.items()
        ],
        "luck": _in_points(review.luck),
        "rolls": [
            {
                "round": roll.event.round,
                "text": told.roll_in_words(roll, review),
                "luck": _in_points(roll.luck),
            }
            for roll in review.biggest_rolls
        ],
        "moments": [
            {
                "round": each.moment.suspect.position.round,
                "phase": each.moment.suspect.position.phase,
                "command": each.moment.suspect.command + 1,
                "side": each.moment.suspect.side,
                "figure": each.who,
                "played": each.played.title,
                "better": each.better.title,
                "why": each.why,
                "rule": each.rule,
                "chance_played": round(each.moment.played, 3),
                "chance_better": round(each.moment.better, 3),
                "trials": each.moment.trials,
            }
            for each in accounts
        ],
        "unused": [
            {
                "side": unused.side,
                "rule": unused.rule,
                "action": unused.title,
                "chances": unused.chances,
                "lesson": lesson.id if (lesson := lesson_for(unused.rule)) else None,
            }
            for unused in review.unused
        ],
        "note": told.caveat(review),
    }
