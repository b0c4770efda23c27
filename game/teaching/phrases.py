"""The log's verbs, for each state, gait and thing done with an item."""

from typing import NamedTuple


class Change(NamedTuple):
    one: str
    several: str
    rule: str = ""  # that says what the state means, if not the one that caused it
    means: str = ""


CHANGES = {
    "prone": Change("is knocked prone", "are knocked prone", "prone"),
    "standing": Change("gets up", "get up"),
    "parrying": Change("parries", "parry", "", "No attacks this round."),
    "stunned": Change("is stunned", "are stunned", "", "Misses the next round."),
    "fumbled": Change("fumbles", "fumble", "", "Can do nothing until the next movement phase."),
    "asleep": Change("falls asleep", "fall asleep", "helpless", "Helpless until hurt."),
    "awake": Change("wakes with a start", "wake with a start"),
    "held": Change(
        "is held fast", "are held fast", "helpless", "Helpless for the rest of the battle."
    ),
    "webbed": Change(
        "is caught in the web", "are caught in the web", "helpless", "Helpless until free."
    ),
    "free": Change("tears free of the web", "tear free of the web"),
    "fleeing": Change("turns to flee", "turn to flee", "flight"),
    "rallied": Change("takes heart again", "take heart again"),
    "steadfast": Change("turns at bay", "turn at bay", "", "Cornered, and will fight to the end."),
    "surrendered": Change("surrenders", "surrender"),
    "hidden": Change("slips from view", "slip from view", "undetected"),
    "invisible": Change("vanishes", "vanish", "undetected"),
    "revealed": Change("is revealed", "are revealed"),
    "blessed": Change("is blessed", "are blessed"),
    "warded": Change("is shielded by magic", "are shielded by magic"),
    "burning": Change("is burning", "are burning", "", "More damage as the next round ends."),
    "surprised": Change("is caught off guard", "are caught off guard"),
    "mounted": Change("mounts", "mount"),
    "dismounted": Change("dismounts", "dismount"),
    "unhorsed": Change("is thrown from the saddle", "are thrown from the saddle", "", "Prone."),
    "fled": Change("flees the field", "flee the field"),
    "escaped": Change("gets clean away", "get clean away"),
    "withdrew": Change("quits the field", "quit the field"),
    "destroyed": Change("crumbles to dust", "crumble to dust"),
}
_REVIVED = Change("comes round", "come round", "damage", "Back in the fight, but prone.")
# By the state and the rule that caused it.
PARTICULAR = {
    ("prone", "damage"): _REVIVED,
    ("held", "paralysis"): CHANGES["held"]._replace(one="is paralysed", several="are paralysed"),
    ("fleeing", "turn-undead"): CHANGES["fleeing"]._replace(
        means="Any with no way to the map's edge will only cower."
    ),
}

HANDLING = {
    "drew": "draws",
    "dropped": "drops",
    "reached for": "stoops for",
    "picked up": "picks up",
    "reloaded": "cranks",
    "loaded": "has loaded",
    "drank": "drinks",
}

BLOWS = {
    "bite": "snaps at",
    "claw": "claws at",
    "fist": "punches at",
    "kick": "kicks at",
    "sting": "stings at",
    "touch": "reaches for",
}

_GAITS = {
    "deployment": "takes position",
    "run": "runs",
    "charge": "charges",
    "lunge": "lunges",
    "fighting-withdrawal": "backs away",
    "flight": "flees",
    "improvise": "is driven back",
    "squares": "steps aside",
    "mounted": "tumbles",
    "dismount-attack": "tumbles",
    "stand-and-mount": "steps",
}

# The moves that pay for slow ground.
OWN_PACE = ("move", "run", "fighting-withdrawal", "flight", "move-silently")

_ATTEMPTS = {"Turning": "to turn the undead", "Quick draw": "a quick draw"}

# What an ability check is for, by its rule.
PURPOSES = {
    "rally": "to rally the fleeing",
    "helpless": "to tear free",
    "stand-and-mount": "to keep the move",
    "knock-down": "to stay upright",
}
MORALE_CAUSES = {"flight": "Cornered.", "rally": "Called to rally."}

_OUTCOMES = {
    "Save": ("Saved.", "Failed."),
    "Morale": ("Nerve holds.", "Nerve fails."),
    "Turning": ("The undead recoil.", "They come on."),
    "Hide": ("Hidden.", "Spotted."),
    "Move silently": ("Not a sound.", "Heard."),
    "Quick draw": ("One free change of weapon.", "Too slow."),
}


def gait(rule: str, *, unseen: bool) -> str:
    return "creeps" if unseen and rule == "move-silently" else _GAITS.get(rule, "moves")


def attempt(check: str) -> str:
    """What follows "Hob tries"."""
    if check.endswith(" check"):
        return f"{'an' if check[0] == 'I' else 'a'} {check}"
    return _ATTEMPTS.get(check, f"to {check.lower()}")


def outcomes(check: str) -> tuple[str, str]:
    """What is said of a pass, and of a failure."""
    return _OUTCOMES.get(check.partition(" (")[0], ("Passed.", "Failed."))
