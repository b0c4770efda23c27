"""Events as lines of JSON for other programs, with names in place of entity numbers."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import asdict

from game.core.events import AttackRolled, Checked, Event
from game.core.forecast import Modifier
from game.systems.view import View

_LINES = msgspec.json.Encoder()


def log_lines(battle: int, events: Iterable[Event], view: View) -> bytes:
    return _LINES.encode_lines([_record(battle, event, view) for event in events])


def terse(modifiers: Iterable[Modifier]) -> list[dict[str, object]]:
    return [{"rule": modifier.rule, "value": modifier.value} for modifier in modifiers]


def _record(battle: int, event: Event, view: View) -> dict[str, object]:
    actor, target = (view.name(who) if who else None for who in (event.actor, event.target))
    record: dict[str, object] = {
        "battle": battle,
        "round": event.round,
        "phase": event.phase,
        "event": event.__struct_config__.tag,
        "actor": actor,
        "target": target,
    }
    if isinstance(event, AttackRolled):
        return record | {
            "kind": event.forecast.kind,
            "weapon": event.forecast.weapon,
            "roll": event.roll,
            "need": event.forecast.need,
            "hit": event.hit,
            "modifiers": terse(event.forecast.modifiers),
        }
    for key, value in asdict(event).items():
        if key == "modifiers":
            value = terse(value)
        elif key == "multiplier":
            key, value = "times", value.value if value else 1
        elif key == "note":
            key, value = "what" if isinstance(event, Checked) else "text", value.text
        elif key == "result":
            value = {"winner": value.winner, "how": value.how, "text": value.text}
        elif key == "resisted" and value:
            value = terse([value])[0]
        if key not in ("secret", "feet") and (key != "resisted" or value):
            record.setdefault(key, value)
    return record
