"""Events, put into short lines for the log."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.core import events as e
from game.core.english import capitalised
from game.core.facts import Label
from game.core.forecast import Forecast, Modifier
from game.core.naming import snake
from game.core.states import state_of
from game.rules.magic.turn_undead import HOLDS_UP
from game.rules.morale.fleeing import MoraleCheck
from game.rules.movement.stand_and_mount import MOUNTED
from game.rules.rolls.checks import AbilityCheck, Save, SkillRoll
from game.rules.round.surprise import ROUNDS_LOST
from game.systems.view import View
from game.teaching import phrases
from game.teaching.endings import ending
from game.teaching.entries import Entries
from game.teaching.judging import correction_words
from game.teaching.wording import (
    TITLES,
    Part,
    Word,
    Words,
    a_thing,
    after_label,
    linked,
    listed,
    named,
    number,
    plain,
    sentences,
    side_named,
    thing,
    words,
)

__all__ = ["Chronicle", "Line", "Tone", "Word", "chronicle", "log_text", "narrate", "plain"]

Tone = Literal["plain", "hit", "miss", "fall", "heal", "passed", "failed", "magic", "round", "end"]


class Line(Struct, frozen=True):
    headline: Words
    detail: Words = ()
    die: int | None = None
    tone: Tone = "plain"
    heading: bool = False  # of a round (tone "round") or a phase
    events: tuple[e.Event, ...] = ()  # what it tells of, to hand to `explain`

    def __str__(self) -> str:
        headline = plain(self.headline)
        if self.heading:
            return headline
        stop = "" if headline.endswith((".", "!", "?")) else "."
        rolled = "" if self.die is None else f" Rolled {self.die}."
        return f"{headline}{stop}{rolled} {plain(self.detail)}".rstrip()


class Chronicle:
    """The log as one side knows it. `add` extends `lines`, and may rewrite the latest few."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.lines: list[Line] = []
        self._entries = Entries()

    def add(self, events: Iterable[e.Event]) -> int:
        """Returns the place of the first line that is new or changed."""
        first = len(self.lines)
        for event in self.view.events(events):
            first = min(first, self._entries.add(event))
        self.lines[first:] = [tell(entry, self.view) for entry in self._entries.all[first:]]
        return first


def chronicle(events: Iterable[e.Event], view: View) -> list[Line]:
    """A line for each thing done: a blow with its damage, a whole move, no empty phases."""
    log = Chronicle(view)
    log.add(events)
    return log.lines


def narrate(event: e.Event, view: View) -> Line | None:
    """One event by itself. None if the view's side may not know of it."""
    return tell([event], view) if view.events([event]) else None


def log_text(events: Iterable[e.Event], view: View) -> str:
    rows = [view.scenario.title] if view.scenario.title else []
    for line in chronicle(events, view):
        indent = "\n" if line.tone in ("round", "end") else "  " if line.heading else "    "
        rows.append(f"{indent}{line}")
    return "\n".join(rows).lstrip("\n") + "\n"


def tell(entry: Sequence[e.Event], view: View) -> Line:
    """The line for events that belong together."""
    return replace(_line(entry, view), events=tuple(entry))


def _line(entry: Sequence[e.Event], view: View) -> Line:
    event = entry[0]
    actor, target = named(event.actor, view), named(event.target, view)
    match event:
        case e.RoundBegan():
            return Line(words(f"Round {event.round}"), tone="round", heading=True)
        case e.PhaseBegan():
            title = f"{event.phase.capitalize()} phase"
            return Line(words(linked(title, event.rule)), heading=True)
        case e.SidesBegan():
            sides = listed([side_named(side, view) for side in event.sides])
            how = " together" if len(event.sides) > 1 else ""
            return Line(words(sides, linked(f" to act{how}", event.rule)), heading=True)
        case e.SideRolled():
            return _side_roll(event, view)
        case e.Moved() | e.ChargeBegan():
            return _move(entry, view)
        case e.AttackRolled():
            darts = [each for each in entry if isinstance(each, e.AttackRolled)]
            return _volley(darts, entry, view) if darts[1:] else _attack(event, entry[1:], view)
        case e.ShieldBroken():
            headline = words(actor, " ", linked("gives up the shield", event.rule))
            return Line(headline, words("It splinters, and the blow does no harm."), tone="miss")
        case e.Damaged(amount=0, resisted=Modifier() as resisted):
            headline = words(target, " is ", linked("unharmed", resisted.rule))
            return Line(headline, words(f"{resisted.label}."), tone="miss")
        case e.Damaged():
            kind = f"{event.element} damage".lstrip()
            headline = words(target, f" takes {event.amount} ", linked(kind, event.rule))
            return Line(headline, _aftermath(entry, view), tone=_harm(entry))
        case e.Healed():
            points = "hit point" if event.amount == 1 else "hit points"
            verb = "regrows" if event.rule == "regeneration" else "regains"
            headline = words(target, " ", linked(verb, event.rule), f" {event.amount} {points}")
            return Line(headline, words(f"Now at {event.hp}."), tone="heal")
        case e.Fell():
            return Line(words(target, " ", linked("falls", event.rule)), tone="fall")
        case e.Checked():
            saves = [each for each in entry if isinstance(each, e.Checked)]
            return _saves(saves, entry, view) if saves[1:] else _check(event, entry[1:], view)
        case e.Became():
            return _change(event, entry, view)
        case e.Handled():
            verb = phrases.HANDLING.get(event.verb, event.verb)
            whole = event.verb in ("readied", "reloaded", "loaded")
            item = f"the {thing(event.item, view)}" if whole else a_thing(event.item, view)
            return Line(words(actor, " ", linked(verb, event.rule), " ", item))
        case e.DoorWorked():
            seen, unseen = (linked(each, event.rule) for each in phrases.DOORS[event.verb])
            cost = words(f"{event.feet}' of the move.") if event.feet and event.actor else ()
            return Line(words(actor, " ", seen) if event.actor else words(unseen), cost)
        case e.Cast():
            return _cast(event, view)
        case e.Improvised():
            at = words(" against ", target) if event.target else ()
            headline = words(actor, " ", linked("improvises", event.rule), at)
            return Line(headline, words(f"{event.title}."))
        case e.Noted(note=Label(key=HOLDS_UP.key)):
            return Line(words(actor, " holds up the holy symbol"), _cite(event.rule))
        case e.Noted():
            return Line(words(event.note.text.removesuffix(".")), _cite(event.rule))
        case e.Corrected():
            return Line(*correction_words(event, view), tone="magic")
        case e.Ended():
            winner = event.result.winner
            outcome = words("Victory to ", side_named(winner, view)) if winner else words("A draw")
            why = linked(ending(event.result, view), event.rule)
            return Line(outcome, words(why), tone="end")
    what = snake(type(event).__name__).replace("_", " ")
    headline = words(actor, ": ", what) if event.actor else words(what.capitalize())
    return Line(words(headline, words(", ", target) if event.target else ()), _cite(event.rule))


def _cite(rule: str) -> Words:
    return words(linked(TITLES[rule], rule), ".") if rule in TITLES else ()


def _modifiers(modifiers: Iterable[Modifier]) -> Words:
    return sentences(*(words(linked(m.label, m.rule), after_label(m), ".") for m in modifiers))


def _side_roll(event: e.SideRolled, view: View) -> Line:
    surprise = event.rule == "surprise"
    what = linked("surprise" if surprise else "initiative", event.rule)
    lost = ("No time lost.", "Loses a round.", f"Loses {event.rounds_lost} rounds.")
    shared = surprise and ROUNDS_LOST.get(event.roll, 0) > event.rounds_lost
    cancelled = "Rounds that all sides lose cancel out." if shared else ""
    return Line(
        words(side_named(event.side, view), ": ", what, " roll"),
        sentences(lost[min(event.rounds_lost, 2)] if surprise else "", cancelled),
        event.roll,
        "failed" if event.rounds_lost else "plain",
    )


def _move(entry: Sequence[e.Event], view: View) -> Line:
    event = entry[0]
    gait = phrases.gait(event.rule, unseen=bool(event.secret))
    verb = words(named(event.actor, view), " ", linked(gait, event.rule))
    if isinstance(event, e.ChargeBegan):
        return Line(words(verb, " at ", named(event.target, view)))
    if event.rule == "deployment":
        return Line(verb)
    feet = sum(each.feet for each in entry if isinstance(each, e.Moved))
    gone = " and leaves the field" if isinstance(entry[-1], e.Became) else ""
    return Line(words(verb, f" {feet}'{gone}"))


def striking(forecast: Forecast, view: View) -> Words:
    """Such as "Hob strikes at Mog"."""
    weapon = view.content.weapons.get(forecast.weapon)
    verb: Part
    if forecast.intent:
        verb = linked(f"tries to {forecast.intent}", "dismount-attack")
    elif forecast.multiplier and forecast.multiplier.rule == "backstab":
        verb = linked("backstabs", "backstab")
    elif forecast.kind == "spells":
        verb = words("aims ", linked(thing(forecast.weapon, view), "spells"), " at")
    elif forecast.ranged and weapon and weapon.missile in ("hurled", "flask"):
        verb = f"throws {'' if weapon.missile == 'flask' else 'the '}{thing(weapon.id, view)} at"
    elif forecast.ranged:
        verb = "shoots at" if weapon else "lets fly at"
    else:
        verb = phrases.BLOWS.get(forecast.weapon, "strikes at")
    return words(named(forecast.attacker, view), " ", verb, " ", named(forecast.target, view))


def _attack(event: e.AttackRolled, after: Sequence[e.Event], view: View) -> Line:
    forecast = event.forecast
    harm = next((each for each in after if isinstance(each, e.Damaged)), None)
    dealt = f" for {harm.amount} damage." if harm else "."
    tone = _harm(after)
    if event.strayed_to:
        friend = named(event.strayed_to, view)
        outcome = words(linked("Astray", "into-melee"), ": it hits ", friend, dealt)
    elif event.hit:
        outcome = words(f"Hit{dealt}")
    else:
        outcome, tone = words("Miss."), "miss"
    if any(isinstance(each, e.ShieldBroken) for each in after):
        broken = linked("shield splinters", "shield-sacrifice")
        outcome, tone = words(outcome, " The ", broken, " and takes the blow."), "miss"
    doubled = [words(linked(m.label, m.rule), ".") for m in forecast.doublings if harm]
    told = {modifier.rule for modifier in forecast.modifiers} | {"to-hit", "spells", "improvise"}
    detail = sentences(
        outcome,
        _aftermath(after, view, only_a_fall=True),
        f"Needed {number(forecast.need)}." if forecast.need > 1 else "Any roll would hit.",
        _cite(event.rule) if event.rule not in told else (),
        _modifiers(forecast.modifiers),
        *doubled,
    )
    return Line(striking(forecast, view), detail, event.roll, tone)


def _volley(darts: Sequence[e.AttackRolled], entry: Sequence[e.Event], view: View) -> Line:
    hits = sum(dart.hit for dart in darts)
    harm = sum(each.amount for each in entry if isinstance(each, e.Damaged))
    broken = words("The ", linked("shield splinters", "shield-sacrifice"), " and takes one.")
    needs = dict.fromkeys(number(dart.forecast.need) for dart in darts)
    detail = sentences(
        f"{hits} of {len(darts)} hit{f' for {harm} damage' if harm else ''}.",
        broken if any(isinstance(each, e.ShieldBroken) for each in entry) else "",
        _aftermath(entry, view, only_a_fall=True),
        f"Rolled {', '.join(str(dart.roll) for dart in darts)}. Needed {', then '.join(needs)}.",
        _modifiers(darts[0].forecast.modifiers),
    )
    return Line(striking(darts[0].forecast, view), detail, tone=_harm(entry) if harm else "miss")


def _saves(saves: Sequence[e.Checked], entry: Sequence[e.Event], view: View) -> Line:
    """One figure's, against each dart of a volley."""
    first, failed = saves[0], sum(not each.passed for each in saves)
    harm = sum(each.amount for each in entry if isinstance(each, e.Damaged))
    fail = f"{failed} {'fails' if failed == 1 else 'fail'}, for {harm} damage."
    detail = sentences(
        fail if failed else "All are saved against.",
        _aftermath(entry, view, only_a_fall=True),
        f"Rolled {', '.join(str(each.roll) for each in saves)}.",
        f"Needed {number(first.need)} on {first.dice}.",
        _modifiers(first.modifiers),
    )
    headline = words(named(first.actor, view), f" tries {len(saves)} ", linked("saves", "saves"))
    return Line(headline, detail, tone=_harm(entry) if failed else "passed")


def _harm(entry: Sequence[e.Event]) -> Tone:
    return "fall" if any(isinstance(each, e.Fell) for each in entry) else "hit"


def _aftermath(entry: Sequence[e.Event], view: View, *, only_a_fall: bool = False) -> Words:
    last = entry[-1] if entry else None
    if isinstance(last, e.Fell):
        return words(named(last.target, view), " falls!")
    return words(f"{last.hp} left.") if isinstance(last, e.Damaged) and not only_a_fall else ()


def _check(event: e.Checked, after: Sequence[e.Event], view: View) -> Line:
    actor, cause, test = named(event.actor, view), "", event.note
    kind = test.skill if isinstance(test, SkillRoll) else getattr(test, "purpose", "")
    attempt, passed, failed = phrases.CHECKS.get(kind, ("", "Passed.", "Failed."))
    if isinstance(test, Save):
        headline = words(actor, " tries a ", linked("save", "saves"))
    elif isinstance(test, MoraleCheck):
        group = replace(actor, text=capitalised(test.title))
        who = actor if test.cause == "cornered" else group
        headline = words(who, ": ", linked("morale check", "morale"))
        cause = phrases.MORALE_CAUSES[test.cause]
    elif isinstance(test, AbilityCheck):
        purpose = "to resist" if test.resisting else phrases.PURPOSES.get(event.rule, "")
        check = linked(f"{'an' if test.ability == 'int' else 'a'} {test.text}", event.rule)
        headline = words(actor, " tries ", check, f" {purpose}".rstrip())
    else:
        headline = words(actor, " tries ", linked(attempt or test.text.lower(), event.rule))
    harm = [f"Takes {each.amount} damage." for each in after if isinstance(each, e.Damaged)]
    detail = sentences(
        cause,
        passed if event.passed else failed,
        *harm,
        _aftermath(after, view, only_a_fall=True),
        f"Needed {number(event.need)}{' or less' if event.under else ''} on {event.dice}.",
        _modifiers(event.modifiers),
        _cite(event.rule) if isinstance(test, Save) and event.rule != "spells" else (),
    )
    tone: Tone = "passed" if event.passed else "failed"
    return Line(headline, detail, event.roll, "fall" if _harm(after) == "fall" else tone)


def _change(event: e.Became, entry: Sequence[e.Event], view: View) -> Line:
    state = state_of(event.state, event.rule)
    one, several = state.log if any(state.log) else (f"is {state.id}", f"are {state.id}")
    verb = linked(several if len(entry) > 1 else one, state.rule or event.rule)
    who = listed([named(each.actor, view) for each in entry])
    borrowed = state is MOUNTED and view.owner_of(event.target) != event.actor
    horse = words(" ", named(event.target, view)) if borrowed else ()
    grave = state.id in ("destroyed", "surrendered", "fleeing")
    return Line(words(who, " ", verb, horse), words(state.aside), tone="fall" if grave else "plain")


def _cast(event: e.Cast, view: View) -> Line:
    spell = linked(thing(event.spell, view), event.rule)
    on = words(" on ", named(event.target, view)) if event.target not in (0, event.actor) else ()
    verb = " unleashes " if event.source == "power" else " casts "
    source = "" if event.source in ("spell", "power") else f"From {a_thing(event.source, view)}."
    return Line(words(named(event.actor, view), verb, spell, on), words(source), tone="magic")
