"""A review's findings in words, from the engine's previews."""

from math import atan2, pi

from msgspec import Struct

from game.core.board import Square
from game.core.commands import PASS, Command, Preview
from game.core.decision import Decision
from game.match.review.luck import LuckyRoll
from game.match.review.moments import Moment
from game.match.review.review import Review
from game.match.review.unused import Unused
from game.systems.battle import Battle
from game.teaching.narration import tell
from game.teaching.wording import TITLES, counted, percent, plain, side_named, signed

_COMPASS = (
    "north",
    "north-east",
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
)
_EVERY_BLOW = ("to-hit", "damage", "range", "dexterity")  # too general to explain a choice


class Way(Struct, frozen=True):
    """One of the two choices of a moment."""

    title: str  # such as "Charge Mog"
    outlook: str  # its odds and its risks
    command: Command
    preview: Preview


class Account(Struct, frozen=True):
    moment: Moment
    when: str
    who: str
    played: Way
    better: Way
    why: str
    rule: str  # the one that the difference turns on


def account(moment: Moment, battle: Battle) -> Account:
    suspect = moment.suspect
    known = Battle(battle.view(suspect.side).scenario, record=False, start=suspect.position)
    decision = known.decision
    assert decision
    played, better = _way(decision, suspect.played), _way(decision, suspect.better)
    when = f"Round {known.world.round}, {known.world.phase}"
    rule = _turning_rule(decision, played, better)
    return Account(moment, when, decision.figure.name, played, better, suspect.why, rule)


def _way(decision: Decision, command: Command) -> Way:
    preview, title = decision.preview(command), decision.label(command)
    if command == PASS and decision.kind == "turn":
        title = "Do nothing" if decision.world.by_sides else "Do nothing in this phase"
    elif target := decision.world.figures.get(command.target):
        title = f"{title}: {target.name}"
    elif preview.feet:
        title = f"{title} {preview.feet}' {_heading(preview.route[0], preview.route[-1])}"
    odds = [f"{percent(preview.chance * blow.chance)} to hit" for blow in preview.forecasts[:1]]
    risks = dict.fromkeys(risk.text.removesuffix(".") for risk in preview.risks)
    return Way(title, " ".join(f"{each}." for each in (*odds, *risks)), command, preview)


def _heading(start: Square, end: Square) -> str:
    eighths = atan2(end[0] - start[0], start[1] - end[1]) / (pi / 4)
    return _COMPASS[round(eighths)]


def _rules(way: Way, sign: int) -> list[str]:
    """Those that help its first blow, or with a sign of -1 those that hinder it or answer it."""
    rules = []
    for risk in way.preview.risks if sign < 0 else ():
        rules += [each.rule for each in risk.forecast.doublings] if risk.forecast else []
        rules.append(risk.rule)
    for blow in way.preview.forecasts[:1]:
        terms = (*blow.doublings, *blow.modifiers, *blow.damage_modifiers)
        rules += [term.by or term.rule for term in terms if term.value * sign > 0]
    return [rule for rule in rules if rule not in _EVERY_BLOW]


def _turning_rule(decision: Decision, played: Way, better: Way) -> str:
    """A harm that only the one runs into; a help that only the other has; or an action's rule."""
    harms = [rule for rule in _rules(played, -1) if rule not in _rules(better, -1)]
    helps = [rule for rule in _rules(better, 1) if rule not in _rules(played, 1)]
    done = (each.command for each in (better, played) if each.command != PASS)
    actions = [decision.accepted(command).rule for command in done]
    return next(rule for rule in (*harms, *helps, *actions, decision.rule) if rule in TITLES)


def points(chance: float) -> str:
    """A change of win chance."""
    return signed(round(100 * chance))


def luck_in_words(review: Review, side: str) -> str:
    """How a side's chance went from where it began to where it ended."""
    first, last = (review.chances[place][side] for place in (0, review.timeline.end))
    start, end, luck = (round(100 * each) for each in (first, last, review.luck[side]))
    name = side_named(side, review.battle.view()).text
    return (
        f"{name}: from {start}% to {end}%. In points, the dice gave {signed(luck)},"
        f" and everyone's choices about {signed(end - start - luck)}."
    )


def roll_in_words(roll: LuckyRoll, review: Review) -> str:
    line = tell([roll.event], review.battle.view(review.viewer))
    rolled = f"Rolled {roll.total} on {roll.dice}."
    return (
        f"Round {roll.event.round}. {plain(line.headline)}. {rolled} {plain(line.detail)}".strip()
    )


def unused_in_words(unused: Unused, review: Review) -> str:
    who = review.battle.view().name(unused.actor)
    more = f", and there were {unused.chances} chances in all" if unused.chances > 1 else ""
    return f"{who} could have in round {unused.round}{more}."


def caveat(review: Review) -> str:
    """What the review has left out, if anything."""
    if review.timeline.parts_at is not None:
        return "Today's rules would have gone another way, so only the part before that is judged."
    if not review.sides:
        return "Choices are judged once the battle is over, since there are secrets to keep."
    if review.examined < review.choices:
        doubtful = counted(review.choices, "doubtful choice")
        return f"In a battle of this size, only {review.examined} of the {doubtful} are tried."
    return ""
