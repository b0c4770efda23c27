"""Spells, potions, turning the undead, and rallying."""

from collections.abc import Iterator
from itertools import combinations
from math import atan2, dist, remainder, tau

from game.ai.context import Context, Option, nearest_to
from game.ai.options.striking import gain_by, odds_in_words
from game.ai.worth import potency
from game.core.board import FEET, Square, distance, footprint, sign
from game.core.commands import Command, Preview
from game.core.content import SpellKind
from game.core.decision import Decision
from game.core.figure import Figure, squares_between

_AIMS = 5  # previewed, for each spell
_NEAREST = 12
_LATE = 4  # rounds of lateness, after which any target will do


def spells(context: Context, decision: Decision) -> Iterator[Option]:
    figure = decision.figure
    offered: dict[str, list[Command]] = {}
    for command in decision.options("cast"):
        offered.setdefault(command.item, []).append(command)
    for commands in offered.values():
        spell = context.ask.spell_of(commands[0])
        aimed = _areas if spell.shape else _subjects
        options = []
        for command in aimed(context, decision, spell, commands):
            preview = decision.outcome(command)
            gain = gain_by(context, figure, command, preview) - _saving_value(
                context, figure, spell
            )
            if spell.shape == "cone" and _too_few(context, figure, preview):
                continue
            options.append(Option(gain, command, _why(context, figure, command, preview)))
        yield from sorted(options, key=lambda option: -option.score)[:2]


def _saving_value(context: Context, figure: Figure, spell: SpellKind) -> float:
    """What a casting might be worth later. The longer the battle, the less that is."""
    foes = [foe for foe in context.ask.foes(figure.side) if foe.ready and not foe.is_horse]
    if spell.effect == "invisibility" and not _worth_vanishing(context, figure):
        return 1e6
    if spell.gives.missile_proof and not any(context.valuation.arms(foe).shoots for foe in foes):
        return 1e6
    if spell.effect == "heal":
        return 0.6
    if spell.at_will and spell.id in figure.magic.powers:
        return 0
    left = sum(map(context.valuation.worth, nearest_to(figure, foes, _NEAREST)))
    late = max(context.view.round - context.meeting_round, 1)
    return min(potency(spell) / 4, left / 8) / late if spell.shape or spell.targets > 1 else 0


def _too_few(context: Context, figure: Figure, preview: Preview) -> bool:
    """A cone is kept from a lone foe who would live, but only until the fight is joined."""
    foes = [foe for foe in context.ask.foes(figure.side) if foe.ready and not foe.is_horse]
    hard_pressed = figure.health.hp <= figure.health.most / 2 or context.lateness > _LATE
    joined = any(squares_between(figure, foe) <= context.ask.pace(figure) for foe in foes)
    if len(foes) < 2 or hard_pressed or joined:
        return False
    damage = {effect.figure: effect.damage for effect in preview.effects}
    caught = [foe for foe in foes if foe.id in damage]
    return len(caught) < 2 and all(damage[foe.id] < foe.health.hp for foe in caught)


def _worth_vanishing(context: Context, figure: Figure) -> bool:
    """Not if nobody would be left in sight: a side that stays hidden loses."""
    seen = [
        f for f in context.ask.friends(figure.side) if f.ready and not (f.undetected or f.is_horse)
    ]
    return len(seen) > 2


def _areas(
    context: Context, decision: Decision, spell: SpellKind, offered: list[Command]
) -> list[Command]:
    if spell.effect == "dispel" or spell.on == "friends":  # the rules offer those worth aiming at
        return offered[:_NEAREST]
    figure, worth = decision.figure, context.valuation.worth
    foes = [foe for foe in context.ask.foes(figure.side) if foe.ready and not foe.is_horse]
    foes = nearest_to(figure, foes, _NEAREST)
    squares = [command.square for command in offered if command.square]
    radius = spell.length // FEET if spell.shape == "burst" else max(spell.width // FEET // 2, 1)
    if spell.shape == "burst" and spell.range:
        squares = [foe.at for foe in foes]
        pairs = combinations(squares[:6], 2)
        squares += [((a[0] + b[0]) // 2, (a[1] + b[1]) // 2) for a, b in pairs]
        for foe in foes[:4]:  # beyond the foe, so that the edge spares friends who are fighting it
            x, y = (foe.at[i] + radius * sign(foe.at[i] - figure.at[i]) for i in (0, 1))
            squares += [(x, y), (x, foe.at[1]), (foe.at[0], y)]
    elif spell.shape == "cone":
        squares = [*squares, *(_between(figure, a, b) for a, b in combinations(foes[:6], 2))]
    friends = nearest_to(figure, context.ask.friends(figure.side), 2 * _NEAREST)
    stakes = [(foe.at, worth(foe)) for foe in foes]
    stakes += [(f.at, -worth(f)) for f in friends if f is not figure or spell.shape == "burst"]

    def promise(square: Square) -> float:
        if spell.shape == "cone":
            bearing, spread = _bearing(figure, square), atan2(spell.width / 2, spell.length)
            off = [(remainder(_bearing(figure, at) - bearing, tau), stake) for at, stake in stakes]
            return sum(stake for angle, stake in off if abs(angle) <= spread)
        return sum(stake for at, stake in stakes if distance(at, square) <= radius)

    found = []
    for square in sorted(dict.fromkeys(squares), key=promise, reverse=True):
        command = Command("cast", square=square, item=offered[0].item)
        if not decision.refusal(command):
            found.append(command)
            if len(found) == _AIMS:
                break
    return found


def _bearing(figure: Figure, square: Square) -> float:
    """From its own nearest square, where a cone has its tip."""
    x, y = min(footprint(figure.at, figure.size), key=lambda own: dist(own, square))
    return atan2(square[1] - y, square[0] - x)


def _between(figure: Figure, one: Figure, other: Figure) -> Square:
    """The aim that splits the angle between two foes."""
    first, second = (squares_between(figure, foe) + 1 for foe in (one, other))
    x, y = (round((one.at[i] * second + other.at[i] * first) / (first + second)) for i in (0, 1))
    return x, y


def _subjects(
    context: Context, decision: Decision, spell: SpellKind, offered: list[Command]
) -> list[Command]:
    figure, valuation = decision.figure, context.valuation
    subjects = [subject for c in offered if (subject := context.view.figure(c.target))]
    if not subjects:
        return offered
    subjects = nearest_to(figure, [each for each in subjects if not each.is_horse], _NEAREST)
    if spell.effect == "missiles":
        subjects.sort(key=lambda foe: -valuation.price(foe) / (foe.health.hp + 2) ** 0.5)
    elif spell.effect != "heal":
        subjects.sort(key=lambda each: -valuation.worth(each))
    item, ids = offered[0].item, [subject.id for subject in subjects]
    most = decision.most_targets(offered[0])
    found = [Command("cast", target, item=item) for target in ids[:_AIMS]]
    for count in range(2, min(most, len(ids)) + 1):
        found.append(Command("cast", ids[0], item=item, others=tuple(ids[1:count])))
    return found


def _why(context: Context, figure: Figure, command: Command, preview: Preview) -> str:
    view = context.view
    if any(effect.ends for effect in preview.effects):
        return f"Use {preview.title}: the spells there favour the foe."
    if command.square:
        friends = sum(view.side_of(effect.figure) == figure.side for effect in preview.effects)
        foes = len(preview.effects) - friends
        if friends and not foes:
            return f"Use {preview.title}: {friends} of our own gain by it."
        spared = f"only {friends} of our own" if friends else "no friend"
        return f"Use {preview.title} to catch {foes} {'foe' if foes == 1 else 'foes'} and {spared}."
    if not command.target:
        count = len(preview.effects)
        ours = all(view.side_of(effect.figure) == figure.side for effect in preview.effects)
        many = f"{count} friends gain by it" if ours else f"it reaches {count} foes"
        whom = many if count > 1 else "it is worth more than a blow now"
        return f"Cast {preview.title}: {whom}."
    others = len(set(command.others) - {command.target})
    names = view.name(command.target) + (f" and {others} more" if others else "")
    subject = view.figure(command.target)
    if subject and subject.side == figure.side:
        hurt = preview.effects and preview.effects[0].damage
        need = f"down to {subject.health.hp} hit points" if hurt else "who gains most by it"
        return f"Cast {preview.title} on {names}, {need}."
    return f"Cast {preview.title} at {names}: {odds_in_words(context, preview)}."


def other_uses(context: Context, decision: Decision, action: str) -> Iterator[Option]:
    """Drinking, turning the undead or rallying."""
    figure, seen = decision.figure, set()
    for command in decision.options(action):
        preview = decision.outcome(command)
        if preview.effects in seen:  # another member of a group that it has weighed
            continue
        seen.add(preview.effects)
        gain = gain_by(context, figure, command, preview)
        likely = preview.chance * sum(effect.chance for effect in preview.effects)
        if action == "drink":
            calm = all(squares_between(figure, foe) > 3 for foe in context.ask.foes(figure.side))
            wasted = figure.health.most - figure.health.hp < 4
            gain *= 0 if wasted else 1 if calm else 0.9
            why = f"{preview.title}: only {figure.health.hp} hit points are left."
        elif action == "rally":
            why = f"{preview.title}: {likely / len(preview.effects):.0%} that they come back."
        else:
            why = f"{preview.title}: about {likely:.1f} of them should flee or crumble."
        yield Option(gain, command, why)
