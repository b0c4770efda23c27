"""Brings a save of format 1 up to format 2.

Format 1 kept English where format 2 keeps facts. A sentence that anything has to understand is read
here, once; any other is kept as a quotation.
"""

import re
from typing import Any

import msgspec

from game.core.board import FEET
from game.core.dice import dice
from game.core.facts import Quoted
from game.core.scenario import Battlefield
from game.rules.ending.the_end import NO_FOE
from game.rules.magic.effects.overcoming import SleepCount
from game.rules.magic.turn_undead import HOLDS_UP, Turning
from game.rules.morale.fleeing import Cause, MoraleCheck
from game.rules.rolls.checks import AbilityCheck, Save, SkillRoll

Json = dict[str, Any]

_STEPS = {"straighten": "finish_picking_up", "befall": "apply_manoeuvre", "drop_guard": "end_parry"}
_WALKS = ("move", "run", "fighting-withdrawal", "flight", "move-silently")
# What that release showed in place of what it had stored.
_SHOWN = {
    r"Undetected, this would be a backstab": "No backstab: the thief is in plain view",
    r"The rider's weapon is not the longer": "No +1 for the rider: the foe's weapon is no shorter",
    r"There is only one bonus attack a round": "This round's bonus attack has been used",
    r"Ganging up: (\d+) of 4 attackers": r"No ganging up: it takes 4 attackers, and there are \1",
    r"^Held on a failed": "Paralysed for the rest of the battle on a failed",
}


def from_format_1(body: bytes) -> bytes:
    """Raises a LookupError, TypeError, AttributeError or ValueError if it is not such a save."""
    saved = msgspec.json.decode(body)
    past = _Past(saved)
    past.snapshot(saved["opening"])
    for event in (*saved["prologue"], *(e for each in saved["history"] for e in each["events"])):
        past.event(event)
    past.snapshot(saved["current"])
    return msgspec.json.encode(saved)


def _quoted(rule: str, text: str) -> Quoted:
    for stored, shown in _SHOWN.items():
        text = re.sub(stored, shown, text)
    return Quoted(rule, text)


def _modifiers(holder: Json, *keys: str) -> None:
    for key in keys:
        found = holder.get(key) or []
        for each in found if isinstance(found, list) else [found]:
            each["note"] = Quoted(each["rule"], each.pop("label"))


def _forecast(blow: Json) -> None:
    for each in blow["doublings"]:
        if each["rule"] == "receive-charge" and blow["kind"] != "meet-charge":
            each["label"] = "Target has charged"
    _modifiers(blow, "ac_parts", "modifiers", "doublings", "damage_modifiers", "multiplier")
    blow["near_misses"] = [_quoted(**note) for note in blow.get("near_misses", ())]
    blow["effects"] = effects = []
    for note in blow.pop("notes", ()):
        effects.append(effect := {"figure": blow["target"], "note": _quoted(**note)})
        if note["rule"] == "paralysis":
            saves = int(re.findall(r"(\d+)%", note["text"])[-1])
            effect |= {"chance": 1 - saves / 100, "state": "held"}
        elif note["rule"] == "flasks":
            effect["damage"] = dice(blow["weapon_dice"]).mean


def _result(result: Json | None) -> None:
    if result:
        text = result.pop("text")
        result["note"] = NO_FOE if text == "No foe is left to fight." else Quoted("the-end", text)


class _Past:
    """Follows the events in order, for what format 1 left to be worked out from them."""

    def __init__(self, saved: Json) -> None:
        self.scenario = saved["scenario"]
        self.board = msgspec.convert(self.scenario["field"], Battlefield).board
        entities = saved["opening"]["entities"]
        self.parts = {n: {part["is"]: part for part in each} for n, each in enumerate(entities, 1)}
        self.at = {n: p["position"]["at"] for n, p in self.parts.items() if "position" in p}
        self.last_seen: dict[int, object] = {}
        self.fallen_leaders: set[int] = set()
        self.mourned: dict[tuple[str, str], int] = {}
        self.improviser = 0

    def snapshot(self, snapshot: Json) -> None:
        snapshot["dice"] = snapshot.pop("cup")
        _result(snapshot["result"])
        for step in snapshot["stack"]:
            step["step"] = _STEPS.get(step["step"], step["step"])
            if "forecast" in step:
                _forecast(step["forecast"])
            if "why" in step:
                step["grant"]["armed"] = step["grant"].get("kind") == "free-attack"
                step["note"] = Quoted(step["grant"].get("kind", ""), step.pop("why"))
        for entity, components in enumerate(snapshot["entities"], 1):
            parts = {part["is"]: part for part in components}
            nature = parts.get("nature", {})
            scarred_by = nature.pop("scarred_by", [])
            if amount := nature.pop("regenerates", 0):
                components.append({"is": "regenerates", "amount": amount, "scarred_by": scarred_by})
            if marks := parts.get("spent", {}).get("marks"):
                left = [mark for mark in marks if mark.startswith("left by ")]
                marks[:] = [mark for mark in marks if mark not in left]
                if left:
                    components.append({"is": "left_by", "foes": [int(m.split()[-1]) for m in left]})
            if "undetected" in parts:
                hider = parts["ridden"]["rider"] if "ridden" in parts else entity
                parts["undetected"]["last_seen"] = self.last_seen.get(hider)
            if group := parts.get("group"):
                first = self.scenario["units"][group["members"][0] - 1]
                group["kin"] = kin = len(group["members"]) > 1 and not first.get("group")
                group["name"] = group.pop("title").removesuffix(" group" if kin else "")

    def event(self, event: Json) -> None:
        actor, target, rule = event.get("actor", 0), event.get("target", 0), event.get("rule", "")
        _modifiers(event, "modifiers", "multiplier")
        match event["event"], event.get("state"):
            case "attack", _:
                _forecast(event["forecast"])
            case "moved", _:
                route = [(x, y) for x, y in event["route"]]
                size = 2 if "large" in self.parts[actor]["nature"].get("traits", ()) else 1
                walked = rule in _WALKS
                event["feet"] = self.board.cost(route, size) if walked else FEET * len(route[1:])
                self.at[actor] = route[-1]
            case "became", "hidden" | "invisible" if not event.get("secret"):
                self.last_seen[actor] = self.at[actor]
            case ("fell", _) | ("became", "destroyed"):
                if self.parts[target or actor]["allegiance"].get("leader"):
                    self.fallen_leaders.add(target or actor)
            case "healed", _:
                self.fallen_leaders.discard(target)
            case "improvised", _:
                self.improviser = actor
            case "checked", _:
                event["note"] = self._test(event.pop("what"), rule, actor)
            case "noted", _:
                event["note"] = self._noted(event.pop("text"), rule, actor)
            case "ended", _:
                _result(event["result"])

    def _side(self, entity: int) -> str:
        return str(self.parts[entity]["allegiance"]["side"])

    def _test(self, what: Any, rule: str, actor: int) -> object:
        if what.startswith("Morale ("):
            side = self._side(actor)
            fallen = sum(self._side(leader) == side for leader in self.fallen_leaders)
            cause: Cause = "cornered" if rule == "flight" else "rally"
            if rule == "morale":
                cause = "leader" if fallen > self.mourned.get((side, what), 0) else "losses"
                self.mourned[side, what] = fallen
            return MoraleCheck("morale", what[len("Morale (") : -1], False, cause)
        if what.endswith(" check"):
            resisting = rule == "improvise" and actor != self.improviser
            return AbilityCheck("ability-checks", what[:3].lower(), resisting)
        skill = SkillRoll("skills", what.lower().replace(" ", "_"))
        return {"Save": Save("saves"), "Turning": Turning(rule)}.get(what, skill)

    def _noted(self, text: str, rule: str, actor: int) -> object:
        if "{actor}" in text:
            return HOLDS_UP.of(self.parts[actor]["identity"]["name"])
        if sleep := re.fullmatch(r"The spell has strength for (\d+) of that size \((.+)\)\.", text):
            for spell in self.scenario["content"]["spells"].values():
                if sleep[2] in spell.get("counts", ()):
                    return SleepCount(rule, int(sleep[1]), spell["counts"].index(sleep[2]) + 1)
        return Quoted(rule, text)
