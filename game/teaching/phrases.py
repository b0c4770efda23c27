"""The log's verbs, for each gait and thing done with an item."""

HANDLING = {
    "readied": "readies",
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

# What an ability check is for, by its rule.
PURPOSES = {
    "rally": "to rally the fleeing",
    "helpless": "to tear free",
    "stand-and-mount": "to keep the move",
    "knock-down": "to stay upright",
    "improvise": "to bring it off",
}
MORALE_CAUSES = {
    "losses": "Half or more are lost.",
    "leader": "The leader has fallen.",
    "cornered": "Cornered.",
    "rally": "Called to rally.",
}


# By a roll's purpose or skill: what follows "Hob tries", and what is said of a pass and a failure.
CHECKS = {
    "save": ("", "Saved.", "Failed."),
    "morale": ("", "Nerve holds.", "Nerve fails."),
    "turning": ("to turn the undead", "The undead recoil.", "They come on."),
    "hide": ("to hide", "Hidden.", "Spotted."),
    "move_silently": ("to move silently", "Not a sound.", "Heard."),
    "quick_draw": ("a quick draw", "One free change of weapon.", "Too slow."),
    "rally": ("to rally", "Passed.", "Failed."),
}


def gait(rule: str, *, unseen: bool) -> str:
    return "creeps" if unseen and rule == "move-silently" else _GAITS.get(rule, "moves")
