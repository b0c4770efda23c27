"""Answers to a foe's blow: the parry and the shield."""

from game.ai.mind import Mind, Option
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.figure import squares_between


def parry(mind: Mind, decision: Decision, attack: float) -> list[Option]:
    """`attack` is what keeping its own attack is worth."""
    figure, threat, scales = decision.figure, decision.threat, mind.scales
    assert threat
    command = Command("parry")
    parried = decision.preview(command).forecasts[0]
    striking = sum(
        foe.ready and not (foe.spent.attack or foe.is_horse) and squares_between(figure, foe) <= 2
        for foe in mind.ask.foes(figure.side)
    )
    blows = min(1 + striking, mind.ask.parries(figure))
    saved = (scales.blow(threat) - scales.blow(parried)) * blows * mind.temper.parry
    falls = 0 if scales.arms(figure).spare_hp else threat.chance * threat.fells(figure.health.hp)
    name = mind.view.name(threat.attacker)
    return [
        Option(attack * (1 - falls), PASS, "Take the blow: the attack is worth more than a parry."),
        Option(
            saved, command,
            f"Parry: it cuts {name}'s chance from {threat.chance:.0%} to {parried.chance:.0%}.",
        ),
    ]  # fmt: skip


def shield(mind: Mind, decision: Decision) -> list[Option]:
    figure, threat, scales = decision.figure, decision.threat, mind.scales
    assert threat
    hp = figure.health.hp
    loss = scales.hit(threat, figure, spare=0)
    if threat.intent:
        loss = scales.blow(threat) / max(threat.chance, 0.05)
    keeping = mind.temper.shield * scales.price(figure) * scales.stamina(hp)
    fells = threat.fells(hp)
    why = f"this hit has a {fells:.0%} chance to be the last" if fells else "this hit is a bad one"
    return [
        Option(keeping, PASS, f"Keep the shield for a worse blow: {hp} hit points can bear this."),
        Option(loss, Command("sacrifice_shield"), f"Give up the shield: {why}."),
    ]
