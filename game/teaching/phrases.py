"""The log's verbs, for each gait and thing done with an item."""

from game.files.paths import asset

HANDLING = asset("words/log.toml", dict[str, str], "handling")
DOORS = asset("words/log.toml", dict[str, tuple[str, str]], "doors")
BLOWS = asset("words/log.toml", dict[str, str], "blows")
_GAITS = asset("words/log.toml", dict[str, str], "gaits")
PURPOSES = asset("words/log.toml", dict[str, str], "purposes")
MORALE_CAUSES = asset("words/log.toml", dict[str, str], "morale_causes")
CHECKS = asset("words/log.toml", dict[str, tuple[str, str, str]], "checks")


def gait(rule: str, *, unseen: bool) -> str:
    return "creeps" if unseen and rule == "move-silently" else _GAITS.get(rule, "moves")
