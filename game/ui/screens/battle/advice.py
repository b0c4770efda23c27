"""The words of the bar: what to do next, and each answer's odds."""

from game.core.action import Action
from game.core.board import FEET
from game.core.commands import Command
from game.match.match import Match
from game.rules.ending.the_end import in_the_fight
from game.rules.rolls.checks import Unless
from game.systems.view import View
from game.teaching.wording import percent, side_named, thing
from game.ui.choices import Choices, Way, short_title
from game.ui.panels.forecast import befalls, damage_text, odds_text
from game.ui.screens.battle.doors import door_verb
from game.ui.screens.battle.flow import Flow
from game.ui.screens.battle.orders import shown_order

_UNSTRUCK = {"meet-charge": "No blow, but may yet parry", "extra-attack": "No extra attack"}
_VERBS = {"second_shot": "shoot again", "switch": "act first"}


def button_words(choices: Choices, action: Action) -> tuple[str, str]:
    """A label and a tip. A button that takes up a thing at once, with no list, names it."""
    takes = action.id in ("change_weapon", "pick_up") and action in choices.open
    if takes and len(ways := choices.ways(action)) == 1:
        draws = f"Draw {thing(ways[0].thing, choices.view)}"
        return draws if action.id == "change_weapon" else ways[
            0
        ].label, f"{ways[0].label}. {action.summary}"
    return short_title(action), action.summary


def next_step(flow: Flow) -> str:
    match, choices = flow.match, flow.choices
    if flow.held and not flow.busy and not flow.battle.result:
        return "The battle waits for the lesson above."
    if not choices:
        return _meanwhile(flow)
    decision = choices.decision
    if match.hint:
        return f"Hint: {match.hint.why}"
    if match.halt and not choices.armed:
        return f"Halted: {match.halt.text} {decision.figure.name}: {_turn(choices)}."
    if way := choices.armed:
        if way.aim == "square":
            return f"{way.label}: click a square. Right click backs out."
        most = 1 if way.command.manoeuvre else decision.most_targets(way.command)
        whom = f"target {len(choices.named) + 1} of up to {most}" if most > 1 else "a marked figure"
        return f"{way.label}: click {whom}. Right click backs out."
    if choices.deploying:
        if choices.picked:
            return (
                f"Click a marked square for {flow.view.name(choices.picked)}, or a friend to swap."
            )
        return "Click a figure, then a marked square. Press Ready when all are placed."
    if decision.kind == "extra-attack" and len(choices.obvious) > 1:
        return f"{decision.prompt} Click a foe."
    if decision.kind != "turn":
        return decision.prompt or "All is ready."
    news = _holds(flow.view) or _rout(choices.view)
    return f"{news}{decision.figure.name}: {_turn(choices)}.{_kick(choices)}"


def _kick(choices: Choices) -> str:
    """What a ridden horse's own attack costs."""
    command = next(iter(choices.obvious.values()), None)
    notes = choices.preview(command).costs if command and choices.decision.figure.ridden else ()
    return "".join(f" {note.text}" for note in notes if note.rule == "mounted")


def _holds(view: View) -> str:
    """A count that is running decides the battle, so it is said for as long as it runs."""
    return "".join(
        f"Ground held by {side_named(objective.side, view).text}: {done} of {goal}. "
        for objective, _, done, goal in view.objectives()
        if objective.kind == "hold" and done
    )


def _rout(view: View) -> str:
    """The head count then says 0, and yet the battle goes on."""
    foes = [f for f in view.figures if f.side != view.side and in_the_fight(f)]
    return "Every foe in view is fleeing. " if foes and all(foe.fleeing for foe in foes) else ""


def _turn(choices: Choices) -> str:
    parts = [f"click a square to {choices.walks[0]}"] if choices.walks else []
    for command in choices.obvious.values():
        friend = choices.view.side_of(command.target) == choices.decision.side
        whom = "a horse" if command.action == "mount" else "a friend" if friend else "a marked foe"
        verb = _VERBS.get(command.action, command.action.replace("_", " "))
        if command.action == "throw" and command.item:
            verb += f" the {thing(command.item, choices.view)}"
        if not any(whom in part for part in parts):
            parts.append(f"{'' if parts else 'click '}{whom} to {verb}")
    may_close = choices.view.phase == "action" and choices.walks and choices.could_strike
    if may_close and not any("foe" in part for part in parts):
        parts.append("a near foe to move up and attack")
    if works := door_verb(choices):
        parts.append(f"{'' if parts else 'click '}the ringed door to {works} it")
    early = choices.view.phase not in ("movement", "action")
    end = "skip" + (" and act later" if early else "")
    if parts:
        return ", or ".join([*parts, end][:2])
    worth = [action.title for action in choices.open if choices.worthwhile(action)]
    return f"press {' or '.join(worth[:2]) or 'an action'} below, or {end}"


def _meanwhile(flow: Flow) -> str:
    match, result = flow.match, flow.battle.result
    if result and not flow.busy:
        return result.text if match.script else ""
    if flow.awaits_start:
        return "The computer acts first. Look over the field, and press Begin."
    if flow.paused:
        return "Paused."
    actor = flow.active
    if actor and flow.busy and not (match.person_acting or match.reason):
        if order := shown_order(flow, actor):
            return f"{actor.name} {order.words(actor, flow.view)}."
    elif not flow.acting[0] and any(not order.implied for order in match.orders):
        return "Following your order…"
    if flow.busy:
        return match.reason or "Click the board to hurry."
    return "The computer is thinking…" if match.thinking else ""


def skip_words(choices: Choices, match: Match) -> tuple[str, str]:
    """For the button that ends a turn: what it comes to, and its tip."""
    figure, last = choices.decision.figure, choices.view.phase in ("movement", "action")
    tip = f"{figure.name} does no more in this phase."
    if not figure.spent.attack:
        tip += " The attack is kept, to charge, parry or meet a charge later in the round."
    if last and not (figure.spent.move or match.script) and match.habits().keep_attacking:
        tip += " While the fight goes on and nothing near changes, the move is not offered again."
    stays = "stays here" if last else "may act later"
    return stays if figure.spent.attack else "keeps the attack", tip


def odds(choices: Choices, action: Action, command: Command | None) -> str:
    """What is to be expected of one answer to a reaction."""
    view, threat, passing = choices.view, choices.threat, action is choices.decline
    kind = choices.decision.kind
    if passing and threat and kind == "shield-sacrifice":
        hp = choices.decision.figure.health.hp
        harm = f"{damage_text(threat)} damage" if threat.damage else "No damage"
        fall = f"{harm} against {hp} hp: {percent(threat.fells(hp))} to fall"
        return f"{befalls(threat.disabling)}\n{fall}" if threat.disabling else fall
    if passing and any(each.id == "offer" for each in choices.open):
        return "Your side acts before the others"
    if passing and kind == "initiative":
        return "All sides roll again"
    if passing:
        return f"{odds_text(threat, view)}\nKeeps the attack" if threat else _UNSTRUCK.get(kind, "")
    if not command:
        return "Click a marked foe"
    preview = choices.preview(command)
    if preview.forecasts:
        cost = "\nGives up this round's attack" if threat else ""
        cost = "\nUses this round's attack" if kind == "meet-charge" else cost
        cost = cost or "".join(f"\n{note.text.rstrip('.')}" for note in preview.costs[:1])
        return odds_text(preview.forecasts[0], view, preview.chance) + cost
    return action.summary


def gist(choices: Choices, action: Action, way: Way) -> str:
    """What sets it apart from the action's other ways, for a popup."""
    if way.refusal:
        return way.refusal.reason
    if action.id == "cast":
        spell = choices.view.content.spells[way.thing]
        words = choices.view.spell_words(choices.decision.figure, way.command.item)
        return (f"Range {spell.range}'. " if spell.range > FEET else "") + words
    preview = choices.preview(way.command)
    if action.id == "throw" and preview.forecasts:
        spare = sum(item.id == way.thing for item in choices.decision.figure.carries.items)
        blow = preview.forecasts[0]
        facts = [f"{damage_text(blow)} damage."] if blow.damage else []
        facts += [note.text.rstrip(".") + "." for note in blow.effects[:1]]
        return " ".join(facts + ([f"{spare} carried."] if spare else []))
    if action.id == "improvise" and (trick := choices.view.content.manoeuvres.get(way.thing)):
        return (
            f"{trick.summary} {trick.check.upper()} check first: {percent(preview.chance)}.".strip()
        )
    if way.command.intent and preview.forecasts and preview.forecasts[0].effects:
        note = preview.forecasts[0].effects[0].note
        return f"{note.gist if isinstance(note, Unless) else note.text}."
    others = [each for each in choices.ways(action) if each != way and not each.refusal]
    own = (
        note.text.rstrip(".") + "."
        for note in filter(None, (preview.first, *preview.notes))
        if not (others and all(note in choices.preview(each.command).notes for each in others))
    )
    return " ".join(list(own)[:2])
