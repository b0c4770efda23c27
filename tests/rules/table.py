"""A tiny battle on a sketch, played through the public loop with staged dice.

    table = Table("A.b", A="level=4 plate shield spear +dagger", b="orc")
    table.do("A", "attack", "b", hit=15, damage=4)

A letter in the sketch is a figure: capitals are blue and small letters red, and "/" ends a row.
A figure is a level 1 fighter with a sword, 30 hit points and DEX 10, changed by its words: a
creature, class, armour or weapon by id, a flag such as `prone`, `+item` to carry, `key=value`,
or `on=*` for the ground under it. `~` stands for a space.
Equal DEX goes by the alphabet. A die that is not staged is
dull: a blow misses, damage is least, morale holds, and blue wins the initiative.
"""

from collections import Counter

from game.core.commands import PASS, Command
from game.core.events import AttackRolled, Became, Checked
from game.files.content.tables import shipped_content
from game.files.scenarios.reader import scenario_from
from game.systems.battle import Battle

CONTENT = shipped_content()
DULL = {"hit": [3], "damage": [1], "morale": [1], "initiative": [6, 1], "skill": [1], "save": [1]}
PHASE_OF = {
    "cast": "magic", "drink": "magic", "turn_undead": "magic", "shoot": "missile",
    "throw": "missile", "attack": "melee", "improvise": "melee", "pick_up": "melee",
    "rally": "morale",
}  # fmt: skip
# A player's own spells: darts and a touch that roll to hit, and a blast that a save halves.
OWN_SPELLS = {
    "darts": {"effect": "missiles", "ranges": [70, 140, 210], "dice": "1d6+1"},
    "jolt": {"effect": "shock", "range": 5, "dice": "1d8", "plus_level": True, "in_contact": True},
    "flare": {
        "effect": "blast", "range": 240, "shape": "burst", "length": 5, "dice": "6d6",
        "save_halves": True,
    },
}  # fmt: skip
_TABLES = {
    "creature": CONTENT.creatures, "class": CONTENT.classes,
    "armour": CONTENT.armour, "weapon": CONTENT.weapons,
}  # fmt: skip


def _unit(name, at, words):
    unit = {"name": name, "side": "blue" if name.isupper() else "red", "at": at}
    for word in words.split():
        key, _, value = (word := word.replace("~", " ")).partition("=")
        if value:
            listed = key in ("spells", "powers", "skills")
            unit[key] = value.split(",") if listed else int(value) if value.isdigit() else value
        elif word.startswith("+"):
            unit.setdefault("carries", []).append(word[1:])
        elif kind := next((kind for kind, rows in _TABLES.items() if word in rows), None):
            unit[kind] = word
        else:
            unit[word] = True
    plain = {"dex": 10, "hp": 30} | ({} if "creature" in unit else {"weapon": "sword"})
    return {key: value for key, value in (plain | unit).items() if value != "rolled"}


def _staged(dice):
    return {key: [value] if isinstance(value, int) else [*value] for key, value in dice.items()}


class Table:
    """Keywords are figures by letter, the keys of [rules], or a scenario's other keys."""

    def __init__(self, sketch, dice=None, seed=0, **keys):
        rows, units = [list(row) for row in sketch.split("/")], []
        for y, row in enumerate(rows):
            for x, sign in enumerate(row):
                if sign.isalpha():
                    units.append(_unit(sign, [x, y], keys.pop(sign, "")))
                    row[x] = units[-1].pop("on", ".")
        units.sort(key=lambda unit: unit["name"].lower())
        house = ("sequence", "surprise", "off", "on", "rounds")
        rules = {key: keys.pop(key) for key in house if key in keys}
        if "heights" in keys:
            keys["heights"] = keys["heights"].split("/")
        ties = {"tie": list(range(99, 99 - 2 * len(units), -1))}
        data = {"grid": ["".join(row) for row in rows], "unit": units, "rules": rules} | keys
        data["dice"] = ties | _staged(dice or {})
        self.battle = Battle(scenario_from(data), seed, wait=True)
        self.view = self.battle.view()
        self.figures = {figure.name: figure for figure in self.battle.world.figures.values()}
        self.round = 1
        self.stage(**dict.fromkeys(DULL, ()) | (dice or {}))

    def __getitem__(self, name):
        return self.figures[name]

    def stage(self, **dice):
        staged = _staged(dice).items()
        self.battle.stage({key: totals + DULL.get(key, []) * 60 for key, totals in staged})
        return self

    # Playing

    @property
    def asked(self):
        """Who must decide, and about what: "turn", or the rule that asks."""
        decision = self.battle.decision
        if decision:
            return decision.figure.name, "turn" if decision.kind == "turn" else decision.rule
        return None

    def phase_of(self, action, phase=None):
        if self.view.scenario.rules.sequence == "sides":
            return "action"
        return phase or PHASE_OF.get(action, "movement")

    def reaches(self, name, phase):
        """Passes until that figure's turn in that phase. False if the round ends first."""
        while self.asked and self.view.round <= self.round:
            if self.asked == (name, "turn") and self.view.phase == phase:
                return True
            self.battle.apply(PASS)
        return False

    def until(self, name, phase):
        assert self.reaches(name, phase), f"{name} had no turn in round {self.round}'s {phase}"
        return self

    def next_round(self, rounds=1):
        """Passes until the first decision of a later round."""
        self.round += rounds
        while self.asked and self.view.round < self.round:
            self.battle.apply(PASS)
        return self

    def turns(self, phase):
        """The names of those who get a turn in this round's phase, in order. All pass."""
        names = []
        while self.asked and self.view.round <= self.round:
            if self.asked[1] == "turn" and self.view.phase == phase:
                names.append(self.asked[0])
            self.battle.apply(PASS)
        return "".join(names)

    def command(self, action, target=None, item="", intent="", square=None, others="", **made):
        """The target is a name, a square, or an item's entity."""
        if isinstance(target, tuple):
            target, square = None, target
        entity = self[target].id if isinstance(target, str) else target or 0
        others = tuple(self[name].id for name in others)
        return Command(action, entity, square, item, intent, others, **made)

    def do(self, name, action, *aim, phase=None, **keys):
        """Waits for the figure's turn in the action's usual phase, and answers it."""
        return self.until(name, self.phase_of(action, phase)).answer(action, *aim, **keys)

    def answer(self, action="pass", *aim, stop="", **keys):
        """Other keywords stage dice. Parries and sacrifices are declined, unless `stop` says."""
        fields = ("item", "intent", "square", "others", "manoeuvre")
        command = self.command(action, *aim, **{k: keys.pop(k) for k in fields if k in keys})
        self.stage(**keys)
        self.battle.apply(command)
        while self.asked and self.asked[1] in {"parry", "shield-sacrifice"} - {stop}:
            self.battle.apply(PASS)
        return self

    # Asking, as if the figure's turn in that phase had come

    def decision(self, name, action, phase=None):
        assert self.view.round == self.round, f"round {self.round} is over"
        return self.view.rehearse(self[name], self.phase_of(action, phase))

    def refusal(self, name, action, *aim, phase=None, **keys):
        """The id of the rule that forbids it, or None if it is legal."""
        refusal = self.decision(name, action, phase).refusal(self.command(action, *aim, **keys))
        return refusal and refusal.rule

    def preview(self, name, action, *aim, phase=None, **keys):
        return self.decision(name, action, phase).preview(self.command(action, *aim, **keys))

    def odds(self, name, action, *aim, **keys):
        return self.preview(name, action, *aim, **keys).forecasts[0]

    def modifiers(self, name, action, *aim, **keys):
        return by_rule(self.odds(name, action, *aim, **keys))

    # Reading

    def events(self, kind):
        return [event for event in self.battle.events if isinstance(event, kind)]

    @property
    def blows(self):
        """Each attack roll so far, as "A>b"."""
        name = self.view.name
        return [f"{name(e.actor)}>{name(e.target)}" for e in self.events(AttackRolled)]

    @property
    def blow(self):
        """The forecast of the last attack roll."""
        return self.events(AttackRolled)[-1].forecast

    def checks(self, rule):
        """Each roll that a rule has called for, as (dice, number needed, passed)."""
        return [(e.dice, e.need, e.passed) for e in self.events(Checked) if e.rule == rule]

    def became(self, state):
        return "".join(self.view.name(e.actor) for e in self.events(Became) if e.state == state)

    def lost(self, name):
        return self[name].health.most - self[name].health.hp

    def holds(self, name):
        return self[name].wields and self[name].wields.id

    def carries(self, name):
        return sorted(item.id for item in self[name].carries.items)

    @property
    def ground(self):
        return [(item.id, square) for _, square, item in self.view.items]

    def lying(self, thing):
        """The entity of such an item on the ground."""
        return next(entity for entity, _, item in self.view.items if item.id == thing)

    @property
    def winner(self):
        """A side's id, "" for a draw, or None while the battle goes on."""
        return self.battle.result and self.battle.result.winner


def by_rule(forecast):
    """The modifiers to hit, summed by rule."""
    sums = Counter()
    for modifier in forecast.modifiers:
        sums[modifier.rule] += modifier.value
    return dict(sums)


def apart(squares, behind=0):
    """A sketch of one row, with A and b so many squares apart."""
    return "." * behind + "A" + "." * (squares - 1) + "b" + "." * behind
