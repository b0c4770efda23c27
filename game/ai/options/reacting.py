"""Answers to a foe's blow: the parry and the shield."""

from game.ai.context import Context, Option
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.figure import squares_between
from game.core.states import state_of

_SHIELDED = 0.7


def parry(context: Context, decision: Decision, attack: float) -> list[Option]:
    """`attack` is what keeping its own attack is worth."""
    figure, threat, valuation = decision.figure, decision.threat, context.valuation
    assert threat
    command = next(decision.options("parry"))
    parried = decision.outcome(command).forecasts[0]
    striking = sum(
        foe.ready and not (foe.spent.attack or foe.is_horse) and squares_between(figure, foe) <= 2
        for foe in context.ask.foes(figure.side)
    )
    blows = min(1 + striking, context.ask.parries(figure))
    # A shield that the parry saves is there to take the next blow.
    stake = max(
        valuation.blow(threat) / max(threat.chance, 0.05),
        valuation.hit(threat, figure, 0) * _SHIELDED,
    )
    saved = (threat.chance - parried.chance) * stake * blows
    saved /= 1 + (context.lateness / 8) ** 2  # nobody wins by parrying for ever
    if command.item:  # the weapon in hand would be dropped
        attack += 0.05 * valuation.worth(figure)
    falls = 0 if valuation.arms(figure).spare_hp else threat.chance * threat.fells(figure.health.hp)
    name = context.view.name(threat.attacker)
    cuts = f"Parry: it cuts {name}'s chance from {threat.chance:.0%} to {parried.chance:.0%}."
    keeps = "Take the blow: the attack is worth more than a parry."
    return [
        Option(attack * (1 - falls), PASS, keeps),
        Option(saved * context.weights.parry, command, cuts),
    ]


def shield(context: Context, decision: Decision) -> list[Option]:
    figure, threat, valuation = decision.figure, decision.threat, context.valuation
    assert threat
    hp = figure.health.hp
    loss = valuation.hit(threat, figure, spare=0)
    if threat.intent:
        loss = valuation.blow(threat) / max(threat.chance, 0.05)
    keeping = valuation.price(figure) * valuation.stamina(hp)
    fells = threat.fells(hp)
    grave = (each for each in threat.effects if each.state and state_of(each.state).grave)
    ruin = max([fells, *(effect.chance for effect in grave)])
    why = f"this hit has a {fells:.0%} chance to be the last" if fells else "this hit is a bad one"
    keeps = f"Keep the shield for a worse blow: {hp} hit points can bear this."
    return [
        Option(keeping * context.weights.shield, PASS, keeps),
        Option(loss + keeping * ruin, Command("sacrifice_shield"), f"Give up the shield: {why}."),
    ]
