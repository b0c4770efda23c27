"""Weighing attacks by their previews: blows, shots, throws and manoeuvres."""

from collections.abc import Iterator
from math import inf

from game.ai.context import Context, Option, nearest_to
from game.ai.weights import Terms
from game.core.commands import Command, Preview
from game.core.decision import Decision
from game.core.figure import Figure, squares_between
from game.core.states import state_of

_TARGETS = 4  # the likeliest, which are previewed
_STOUTEST = 25  # hit points, past which a target is no less worth a blow
_USUAL_CHANCE = 0.4
_LEAST_KEENNESS = 0.3  # so that a poor target is still better than none
_VERBS = {"attack": "Strike", "shoot": "Shoot", "second_shot": "Shoot again at"}


def risk(context: Context, preview: Preview) -> float:
    """The likely loss from the blows that it would draw."""
    return sum(context.valuation.blow(each.forecast) for each in preview.risks if each.forecast)


def weigh(
    context: Context, figure: Figure, command: Command, preview: Preview
) -> tuple[Terms, float]:
    """A command's terms; and what it would cost in friends hit and things thrown away."""
    valuation, view = context.valuation, context.view
    gain = sum(valuation.blow(forecast) for forecast in preview.forecasts)
    target = view.figure(command.target)
    if target and len(preview.forecasts) > 1 and not command.others:
        gain = min(gain, 0.9 * valuation.worth(target))
    landing = preview.forecasts[0].chance if preview.forecasts else 1.0
    for effect in preview.effects:
        ours = view.side_of(effect.figure) == figure.side
        gain += valuation.effect(effect) * landing * (1 if ours else -1)
    gain *= preview.chance
    terms, loss = {"blow": gain}, _waste(context, figure, command) * context.weights.thrift
    if target and preview.forecasts and context.ask.about_to_cast(target):
        terms["interrupts"] = landing * valuation.worth(target) * bool(valuation.arms(target).magic)
    if target and preview.forecasts and (fells := _fells(context, target, preview)):
        terms |= {"fells": gain * fells, "breaks": landing * fells * _rout(context, target)}
    for each in preview.risks:
        if each.forecast:
            term = {"free-attack": "parting", "strike-order": "lunge_met"}.get(each.rule, "met")
            terms[term] = terms.get(term, 0) + valuation.blow(each.forecast)
        elif friend := view.figure(each.figure):
            shot = preview.forecasts[0]
            loss += shot.stray_chance * valuation.hit(shot, friend) / len(preview.risks)
    return terms, -loss


def _fells(context: Context, target: Figure, preview: Preview) -> float:
    """The chance that a hit would, or none while a shield could take it."""
    spare = context.valuation.arms(target).spare_hp
    return 0 if spare else preview.forecasts[0].fells(target.health.hp)


def _keenness(context: Context, command: Command, preview: Preview) -> float:
    """What the likely harm of an attack is multiplied by, for whom it is aimed at."""
    weights, target = context.weights, context.view.figure(command.target)
    if not (target and preview.forecasts):
        return weights.blow
    valuation = context.valuation
    arms, engaged = valuation.arms(target), len(context.view.contacts(target))
    forestalls = _fells(context, target, preview) * (target.ready and not target.spent.attack)
    chance, hp = preview.forecasts[0].chance, target.health.hp
    # One with nobody to strike loses nothing by parrying.
    parried = None if engaged or not preview.attack else context.ask.parried(preview.attack)
    keenness = (
        weights.blow
        + weights.forestalls * forestalls
        + weights.on_shield * bool(arms.spare_hp)
        + weights.on_engaged * min(engaged, 3)
        + weights.on_shooter * arms.stands_off * (-1 if engaged else 1)
        + weights.on_stout * (0 if target.name in valuation.stakes else min(hp, _STOUTEST) ** 0.5)
        + weights.on_wounded * (1 - hp / target.health.most)
        + weights.on_sure * (chance - _USUAL_CHANCE)
        + weights.on_guard * (1 - parried.chance / chance if parried and chance else 0)
        + weights.on_regenerating * (arms.regenerates and not preview.forecasts[0].lasting)
        + weights.on_broken * bool(target.fleeing or not target.able)
    )
    return max(keenness, _LEAST_KEENNESS) * valuation.stake(target)


def _rout(context: Context, target: Figure) -> float:
    """The worth of the target's comrades that its fall would be likely to send fleeing."""
    view = context.view
    group = view.morale(target)
    if not group or len(group.members) == 1:
        return 0.0
    now, then = context.valuation.breaks(target)
    comrades = (view.figure(each) for each in group.members if each != target.id)
    more = then - now
    return more * sum(context.valuation.worth(each) for each in comrades if each and each.present)


def gain_by(context: Context, figure: Figure, command: Command, preview: Preview) -> float:
    """The likely gain from a spell or the like, less what it risks and throws away."""
    terms, more = weigh(context, figure, command, preview)
    return terms["blow"] + more


def _waste(context: Context, figure: Figure, command: Command) -> float:
    """What it costs to use up a flask, or to drop or throw the weapon in hand."""
    valuation, held = context.valuation, figure.wields
    drawn = context.view.content.weapons.get(command.item)
    if command.action == "throw" and drawn and drawn.from_pack:
        foes = nearest_to(figure, context.ask.foes(figure.side), 2 * _TARGETS)
        return 0.3 * max(valuation.blows(figure, foe).shots * valuation.price(foe) for foe in foes)
    if not held or not (command.action == "throw" or (drawn and command.action != "improvise")):
        return 0.0
    arms = valuation.arms(figure)
    if command.action != "throw":
        return 0.005 * valuation.worth(figure) if arms.shoots else 0.0
    spares = context.ask.spare_weapons(figure)
    if drawn and sum(item.id == drawn.id for item in figure.carries.items) == 1:
        spares.remove(drawn)
    if target := context.view.figure(command.target):
        bite = context.ask.bite
        spares = [w for w in spares if bite(w, target) >= bite(drawn or held, target)]
    left = max((valuation.output(figure, w, ranged=False) for w in spares), default=0.0)
    lost = max(1 - left / arms.melee, 0) if arms.melee and held.reach else 0.0
    return valuation.worth(figure) * (0.4 * lost + (0.12 if held.receives_charge else 0.02))


def odds_in_words(context: Context, preview: Preview) -> str:
    if not preview.forecasts:
        chance = preview.chance * max((effect.chance for effect in preview.effects), default=1)
        return f"{chance:.0%} to come off"
    forecast = preview.forecasts[0]
    words = f"{preview.chance * forecast.chance:.0%} to hit"
    target = context.view.figure(forecast.target)
    if effect := forecast.disabling:
        state = state_of(effect.state, effect.rule).title.lower()
        return f"{words}, and a hit is {effect.chance:.0%} likely to leave the foe {state}"
    if not target or not forecast.damage:
        return words
    if any(modifier.rule == "ganging-up" for modifier in forecast.modifiers):
        words += " by ganging up"
    if (rolls := sum(each.target == target.id for each in preview.forecasts)) > 1:
        words += f", {rolls} times over"
    if forecast.fells(target.health.hp) < 0.5:
        each = " a hit," if rolls > 1 else ""
        return (
            f"{words}, for about {forecast.mean_damage:.0f}{each} of {target.health.hp} hit points"
        )
    if context.ask.may_sacrifice(target):
        return f"{words}, and a hit is likely to kill, unless the shield takes it"
    return f"{words}, and a hit is likely to kill"


def attacks(context: Context, decision: Decision, action: str) -> Iterator[Option]:
    for command in _likeliest(context, decision, action):
        if context.weights.hasty:
            key = _situation(context, decision, command)
            if key not in context.weighed:
                context.weighed[key] = _score(context, decision, command, decision.outcome(command))
            score, why = context.weighed[key], ""
        else:
            preview = decision.outcome(command)
            score = _score(context, decision, command, preview)
            why = _why(context, command, preview)
        if score > -inf:
            yield Option(score, command, why)


def _situation(context: Context, decision: Decision, command: Command) -> tuple[object, ...]:
    """What an attack's score mostly depends on."""
    view, arms = context.view, context.valuation.arms
    figure, target = decision.figure, view.figure(command.target) or decision.figure
    return (
        decision.rule, command, figure.id, figure.at, arms(figure).striker, target.at,
        arms(target).mark, target.health.hp, target.spent.attack, target.charged,
        *view.contacts(target),
    )  # fmt: skip


def _score(context: Context, decision: Decision, command: Command, preview: Preview) -> float:
    """Minus infinity, if no roll can hit."""
    if preview.forecasts and not any(each.chance for each in preview.forecasts):
        return -inf
    terms, more = weigh(context, decision.figure, command, preview)
    more += terms.pop("blow") * _keenness(context, command, preview)
    score: float = sum([getattr(context.weights, term) * value for term, value in terms.items()])
    return score + more


def _why(context: Context, command: Command, preview: Preview) -> str:
    action = command.action
    name = context.view.name(command.target) if command.target else "all in reach"
    if command.intent:
        aim = preview.forecasts and preview.forecasts[0].intent
        deed = f"Try to {aim} {name}" if aim else f"{preview.title} against {name}"
    elif action == "throw" or (action == "improvise" and preview.forecasts):
        deed = f"{preview.title} {'at' if preview.forecasts[0].ranged else 'against'} {name}"
    elif action == "improvise" or command.item:
        deed = f"{preview.title} {name}"
    elif preview.forecasts[0].multiplier:
        deed = f"Backstab {name}"
    else:
        deed = f"Lunge at {name}" if preview.route else f"{_VERBS[action]} {name}"
    return f"{deed}: {odds_in_words(context, preview)}."


def _likeliest(context: Context, decision: Decision, action: str) -> list[Command]:
    figure, valuation = decision.figure, context.valuation
    if action == "improvise":
        return _manoeuvres(context, decision)
    if action == "throw":
        return _throws(context, decision)
    if action not in ("shoot", "second_shot") or not figure.wields:
        return list(decision.options(action))[: 4 * _TARGETS]
    if decision.bar(action):
        return []
    reach = valuation.arms(figure).shoots
    foes = [
        f
        for f in context.ask.foes(figure.side)
        if (f.ridden or not f.is_horse) and squares_between(figure, f) <= reach
    ]
    foes = sorted(foes, key=lambda foe: squares_between(figure, foe))

    def promise(foe: Figure) -> float:
        crowded = 0.6 if context.view.contacts(foe) else 1
        return valuation.blows(figure, foe).shots * valuation.price(foe) * crowded

    found: list[Command] = []
    for foe in (*sorted(foes[:16], key=promise, reverse=True), *foes[16:]):
        if not decision.refusal(command := Command(action, foe.id)):
            found.append(command)
            if len(found) == _TARGETS - 1:
                break
    return found


def _throws(context: Context, decision: Decision) -> list[Command]:
    """The weapon in its hand is worth throwing only at the likeliest few."""
    figure, valuation = decision.figure, context.valuation
    commands = list(decision.options("throw"))[: 4 * _TARGETS]

    def promise(command: Command) -> float:
        foe = context.view.figure(command.target)
        return valuation.blows(figure, foe).melee * valuation.price(foe) if foe else 0

    held = figure.wields.id if figure.wields else ""
    own = [command for command in commands if command.item in ("", held)]
    return [c for c in commands if c not in own] + sorted(own, key=promise, reverse=True)[:2]


def _manoeuvres(context: Context, decision: Decision) -> list[Command]:
    """Tripping and disarming repay an attack only against a foe far better than oneself."""
    figure, valuation, manoeuvres = (
        decision.figure,
        context.valuation,
        context.view.content.manoeuvres,
    )
    mighty = {
        foe.id
        for foe in context.view.contacts(figure)
        if valuation.worth(foe) > 2 * valuation.worth(figure)
    }
    if not (mighty or context.view.scenario.items):
        return []
    return [
        command
        for command in decision.options("improvise")
        if manoeuvres[command.item].needs or command.target in mighty
    ]
