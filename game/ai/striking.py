"""Weighing attacks by their previews: blows, shots, throws and manoeuvres."""

from collections.abc import Iterator

from game.ai.mind import Mind, Option, nearest_to
from game.core.commands import Command, Preview
from game.core.decision import Decision
from game.core.figure import Figure, squares_between

_TARGETS = 4  # the likeliest, which are previewed
_FORESTALL = 0.15  # for felling a foe before it has struck
_VERBS = {"attack": "Strike", "shoot": "Shoot", "second_shot": "Shoot again at"}


def risk(mind: Mind, preview: Preview) -> float:
    """The likely loss from the blows that it would draw."""
    return sum(mind.scales.blow(each.forecast) for each in preview.risks if each.forecast)


def weigh(mind: Mind, figure: Figure, command: Command, preview: Preview) -> float:
    """The likely gain from a command, less what it risks and throws away."""
    scales, view, temper = mind.scales, mind.view, mind.temper
    gain = sum(scales.blow(forecast) for forecast in preview.forecasts)
    target = view.figure(command.target)
    if target and len(preview.forecasts) > 1 and not command.others:
        gain = min(gain, 0.9 * scales.worth(target))
    if target and target.ready and not target.spent.attack and preview.forecasts:
        gain *= 1 + _FORESTALL * preview.forecasts[0].fells(target.health.hp)
    if command.action == "charge":
        gain *= mind.temper.seize
    landing = preview.forecasts[0].chance if preview.forecasts else 1.0
    for effect in preview.effects:
        ours = view.side_of(effect.figure) == figure.side
        gain += scales.effect(effect) * landing * (1 if ours else -1)
    loss = 0.0
    for each in preview.risks:
        if each.forecast:
            parting = each.rule == "free-attack"
            loss += scales.blow(each.forecast) * (temper.parting if parting else temper.flinch)
        elif friend := view.figure(each.figure):
            shot = preview.forecasts[0]
            loss += shot.stray_chance * scales.hit(shot, friend) / len(preview.risks)
    if command.action == "attack":
        loss *= 0.5  # whom a lunge brings in might have lunged first
    return preview.chance * gain - loss - _waste(mind, figure, command) * mind.temper.thrift


def _waste(mind: Mind, figure: Figure, command: Command) -> float:
    """What it costs to use up a flask, or to drop or throw the weapon in hand."""
    scales, held = mind.scales, figure.wields
    drawn = mind.view.content.weapons.get(command.item)
    if command.action == "throw" and drawn and drawn.from_pack:
        foes = nearest_to(figure, mind.ask.foes(figure.side), 2 * _TARGETS)
        return 0.3 * max(scales.blows(figure, foe).shots * scales.price(foe) for foe in foes)
    if not held or not (command.action == "throw" or (drawn and command.action != "improvise")):
        return 0.0
    arms = scales.arms(figure)
    if command.action != "throw":
        return 0.005 * scales.worth(figure) if arms.shoots else 0.0
    spares = mind.ask.spare_weapons(figure)
    if drawn and sum(item.id == drawn.id for item in figure.carries.items) == 1:
        spares.remove(drawn)
    left = max((scales.output(figure, w, ranged=False) for w in spares), default=0.0)
    lost = max(1 - left / arms.melee, 0) if arms.melee and held.reach else 0.0
    return scales.worth(figure) * (0.4 * lost + (0.12 if held.receives_charge else 0.02))


def odds_in_words(mind: Mind, preview: Preview) -> str:
    if not preview.forecasts:
        chance = preview.chance * max((effect.chance for effect in preview.effects), default=1)
        return f"{chance:.0%} to come off"
    forecast = preview.forecasts[0]
    words = f"{preview.chance * forecast.chance:.0%} to hit"
    target = mind.view.figure(forecast.target)
    if not target or not forecast.damage:
        return words
    if any(modifier.rule == "ganging-up" for modifier in forecast.modifiers):
        words += " by ganging up"
    if (rolls := sum(each.target == target.id for each in preview.forecasts)) > 1:
        words += f", {rolls} times over"
    if forecast.fells(target.health.hp) < 0.5:
        each = " a hit," * (rolls > 1)
        return (
            f"{words}, for about {forecast.mean_damage:.0f}{each} of {target.health.hp} hit points"
        )
    view = mind.view
    if view.uses("shield-sacrifice") and view.uses_shield(target) and not target.helpless:
        return f"{words}, and a hit is likely to kill, unless the shield takes it"
    return f"{words}, and a hit is likely to kill"


def attacks(mind: Mind, decision: Decision, action: str) -> Iterator[Option]:
    figure, view = decision.figure, mind.view
    for command in _likeliest(mind, decision, action):
        preview = decision.preview(command)
        name = view.name(command.target) if command.target else "all in reach"
        if command.intent:
            deed = f"Try to {command.intent} {name}"
        elif action == "throw" or (action == "improvise" and preview.forecasts):
            deed = f"{preview.title} {'at' if preview.forecasts[0].ranged else 'against'} {name}"
        elif action == "improvise" or command.item:
            deed = f"{preview.title} {name}"
        elif preview.forecasts[0].multiplier:
            deed = f"Backstab {name}"
        else:
            deed = f"Lunge at {name}" if preview.route else f"{_VERBS[action]} {name}"
        why = f"{deed}: {odds_in_words(mind, preview)}."
        yield Option(weigh(mind, figure, command, preview), command, why)


def _likeliest(mind: Mind, decision: Decision, action: str) -> list[Command]:
    figure, scales = decision.figure, mind.scales
    if action == "improvise":
        return _manoeuvres(mind, decision)
    if action not in ("shoot", "second_shot"):
        return list(decision.options(action))[: 4 * _TARGETS]
    if decision.bar(action):
        return []
    reach = scales.arms(figure).shoots
    foes = [
        f
        for f in mind.ask.foes(figure.side)
        if not f.is_horse and squares_between(figure, f) <= reach
    ]
    foes = sorted(foes, key=lambda foe: squares_between(figure, foe))

    def promise(foe: Figure) -> float:
        crowded = 0.6 if mind.view.contacts(foe) else 1
        return scales.blows(figure, foe).shots * scales.price(foe) * crowded

    found: list[Command] = []
    for foe in (*sorted(foes[:16], key=promise, reverse=True), *foes[16:]):
        if not decision.refusal(command := Command(action, foe.id)):
            found.append(command)
            if len(found) == _TARGETS - 1:
                break
    return found


def _manoeuvres(mind: Mind, decision: Decision) -> list[Command]:
    """Tripping and disarming repay an attack only against a foe far better than oneself."""
    figure, scales, manoeuvres = decision.figure, mind.scales, mind.view.content.manoeuvres
    mighty = {
        foe.id for foe in mind.view.contacts(figure) if scales.worth(foe) > 2 * scales.worth(figure)
    }
    if not (mighty or mind.view.scenario.items):
        return []
    return [
        command
        for command in decision.options("improvise")
        if manoeuvres[command.item].needs or command.target in mighty
    ]
