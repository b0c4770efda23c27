"""The formula for a price. `tools/fit_points.py` fits its constants to battles."""

from collections.abc import Mapping
from math import prod, sqrt
from typing import NamedTuple

from game.generator.measures import Blow, Measures, Spell

Constants = Mapping[str, float]
Arming = tuple[float, ...]  # the share of an army whose best weapon is of each of GRADES

# What a list price supposes of the foe. One who is better armed meets a lower price.
PLAIN_STEEL: Arming = (1, 0, 0)
USUAL_PACE, _USUAL_STAYING, _USUAL_SPAN = 6, 20, 12


class Facts(NamedTuple):
    """All that a list price depends on."""

    measures: Measures
    hp: int
    horse_hp: int


class Opposition(NamedTuple):
    """All that a price owes to the foes. As it stands, it gives the list price."""

    armed: Arming = PLAIN_STEEL
    spellbound: float = 0  # the share of them who can harm it, but not with their weapons
    potency: tuple[float, ...] = ()  # of each casting against them, beside that against `_COMPANY`
    turned: float = 0  # the points' worth of them that it would turn


def worth(facts: Facts, k: Constants, foes: Opposition) -> float:
    """The price before it is rounded."""
    it = facts.measures
    staying = _staying_power(facts, k, foes)
    arms = _offence(it, k) ** k["offence"] * staying ** k["staying"]
    arms *= k["large"] ** it.large * k["grade"] ** it.grade
    # A frail figure must get its blows in early, so its pace and its wings count for more.
    swiftness = (max(it.pace, 1) / USUAL_PACE) ** k["frail_pace"] * k["flight"] ** it.flies
    arms *= swiftness ** (1 / (1 + staying / _USUAL_STAYING))
    arms *= k["proof"] ** (not it.bites[0])
    castings = [_casting(spell, k) for spell in it.spells]
    magic = sum(castings)
    if foes.potency:
        potent = sum(
            each * p ** k["potency"] for each, p in zip(castings, foes.potency, strict=True)
        )
        magic = min(magic, potent + k["turning"] * foes.turned)
    magic *= (staying / _USUAL_STAYING) ** k["caster"] / max(len(castings), 1) ** k["next_spell"]
    # One attack a round must serve for both.
    whole = (arms ** k["overlap"] + magic ** k["overlap"]) ** (1 / k["overlap"])
    return float(k["scale"] * (whole * it.nerve ** k["nerve"] + k["body"]))


def _staying_power(facts: Facts, k: Constants, foes: Opposition) -> float:
    it = facts.measures
    hp = facts.hp + k["grit"] + k["shield"] * it.shield + k["horse"] * facts.horse_hp
    hp += k["regeneration"] * it.regenerates + k["potion"] * it.potions
    bite = sum(map(prod, zip(foes.armed, it.bites, strict=True)))
    bite = min(bite + k["spellbound"] * foes.spellbound, max(it.bites))
    # What a foe cannot hurt at all wins by itself, so it must cost as much as a small army.
    struck = max(it.struck, 0.05) ** k["armour"] * max(bite, k["least_bite"]) ** k["immunity"]
    return float(hp / struck * k["saves"] ** it.saves * k["halves"] ** (0 < it.bites[0] < 1))


def _offence(it: Measures, k: Constants) -> float:
    def harm(blow: Blow) -> float:
        effects = k["later"] * blow.later
        effects += sum(k.get(state, k["cripples"]) * part for state, part in blow.cripples)
        return float(blow.chance ** k["skill"] * (blow.damage + effects) ** k["damage"])

    def routine(blows: tuple[Blow, ...]) -> float:
        # A grip hurts every round with no roll, but a second grip on one foe adds little.
        grips = (blow.chance * blow.later for blow in blows if "grabbed" in dict(blow.cripples))
        struck = sum(map(harm, blows)) / len(blows) ** k["blows"]
        return float(struck + k["grip"] * max(grips, default=0))

    melee = max(map(routine, it.routines))
    melee *= 1 + k["reach"] * (it.reach > 1) + k["length"] * it.length + k["rampage"] * it.rampage
    melee = (melee + k["charge"] * harm(it.charge)) * (max(it.pace, 1) / USUAL_PACE) ** k["pace"]
    missile = k["missile"] * it.shots ** k["shots"] * harm(it.shot) * k["stowed"] ** it.stowed
    thrown = k["thrown"] * sum(map(harm, it.throws)) / sqrt(len(it.throws) or 1)
    return float(max(melee, missile) + k["second_arm"] * min(melee, missile) + thrown)


def _casting(spell: Spell, k: Constants) -> float:
    subjects = sqrt(spell.targets) if not spell.squares else (1 + spell.squares) ** k["area"]
    if spell.effect in ("blast", "missiles", "shock", "heal"):
        force = k[spell.effect] * spell.amount ** k["spell_damage"]
    else:
        force = k.get(spell.effect, k["enchant"]) * spell.changes
    if spell.inborn:
        force *= k["breath"] if spell.effect == "blast" else k["inborn"]
    return float(force * subjects * (max(spell.span, 1) / _USUAL_SPAN) ** k["span"])
