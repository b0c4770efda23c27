"""Draws one position from an ingredient: the figures, their squares and the ground."""

from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.core.board import FEET, Square, distance, footprint
from game.core.scenario import HOLDING_GROUND, Phase, Scenario
from game.files.content.tables import shipped_content
from game.files.problems import BadInput
from game.files.scenarios.reader import scenario_from
from game.files.scenarios.sketch import SIGNS
from game.teaching.drills.ingredients import (
    CUMULATIVE,
    Ask,
    Deed,
    Ingredient,
    Others,
    Unfit,
    Wishes,
    choices,
    stock,
)

_WIDEST, _NARROWEST, _MARGIN = 16, 9, 3  # squares
_SIGN_OF = {word: sign for sign, word in SIGNS.items()}
_SCENERY = {"rough": ("mud",), "cover": ("bush",)}
Unit = dict[str, Any]


class Setup(Struct, frozen=True):
    """All that a drill follows from."""

    ask: Ask
    ingredient: Ingredient  # the stack, as one
    rules: tuple[str, ...]  # those of the stack
    deeds: tuple[Deed, ...]  # that the question is about
    scenario: Scenario
    parts: dict[str, tuple[int, ...]]  # the figures that play each
    seed: int

    @property
    def phase(self) -> Phase:
        """That of the question. One about phases is asked as the round begins."""
        return "surprise" if self.ask == "phase" else self.deeds[0].phase


def draw_setup(ask: Ask, ingredient: Ingredient, rules: tuple[str, ...], rng: Random) -> Setup:
    """Raises Unfit if this draw breaks a rule of setting up."""
    tried = ask in ("allowed", "offered", "count")
    deeds = ingredient.tries if tried else (rng.choice(ingredient.deeds),)
    sketch = _Sketch(ingredient, deeds[0], rng)
    units = [unit for each in sketch.parts.values() for unit in each]
    warnings: list[str] = []
    try:
        scenario = scenario_from(sketch.data(units), warnings=warnings)
    except BadInput as error:
        raise Unfit from error
    if warnings:
        raise Unfit
    scenery = tuple(tuple(_SCENERY.get(word, ()) for word in row) for row in scenario.field.terrain)
    scenario = replace(scenario, field=replace(scenario.field, scenery=scenery))
    parts = {
        part: tuple(units.index(unit) + 1 for unit in each) for part, each in sketch.parts.items()
    }
    return Setup(ask, ingredient, rules, deeds, scenario, parts, rng.getrandbits(30))


class _Sketch:
    """Laid out with the actor on the left. Half of them are then turned round."""

    def __init__(self, ingredient: Ingredient, deed: Deed, rng: Random) -> None:
        self.ingredient, self.rng = ingredient, rng
        self._names = {side: rng.sample(each, len(each)) for side, each in stock().names.items()}
        apart = rng.choice(ingredient.apart or deed.apart)
        others = ingredient.others
        offs = {part: rng.choice(each.off) for part, each in others.items()}
        far = max([apart, *(offs[part] for part in others if others[part].ahead)])
        left = min(ingredient.behind, max(1, _WIDEST - far - 3))
        self.width = max(_NARROWEST, min(left + far + _MARGIN + 1, _WIDEST))
        self.height = 7 if far > 6 or len(others) > 1 else 5
        left += max(0, self.width - (left + far + _MARGIN + 1)) // 2
        self.ground: dict[Square, str] = {}
        self._taken: set[Square] = set()

        start = left, self.height // 2
        aside = 0 if any(each.between for each in others.values()) else rng.choice((-1, 0, 0, 1))
        armed = {key: wish for key in ("weapon", "carries") if (wish := getattr(deed, key))}
        self.parts = {
            "actor": [self._place(self._unit("blue", armed | ingredient.actor), start)],
            "target": [
                self._place(self._unit("red", ingredient.target), (left + apart, start[1] + aside))
            ],
        }
        for part, each in others.items():
            like = self._unit(each.side, each.unit)
            self.parts[part] = [
                self._place(dict(like), self._square_for(each, offs[part]))
                for _ in range(rng.choice(each.count))
            ]
        self.items = [
            {"id": rng.choice(ingredient.lying), "at": self._square_for(Others("blue"), 1)}
            for _ in ingredient.lying[:1]
        ]
        for _ in ingredient.patches[:2]:
            self._lay_patch(rng.choice(ingredient.patches), left, apart)
        slope = rng.choice(ingredient.slope or (0,))
        self._high = [slope * (left + apart / 2 - 0.25 - x) > 0 for x in range(self.width)]

    def _unit(self, side: str, wishes: Wishes) -> Unit:
        """One value for each wish, and the rest from a kit of the same class."""
        rng, content = self.rng, shipped_content()
        unit = {key: self._granted(key, wish) for key, wish in wishes.items()}
        kits = [
            kit
            for kit in stock().kits[side]
            if unit.get("class", kit["class"]) == kit["class"] and "creature" not in unit
        ]
        # One who would choose that weapon; or else the first, a fighter, who may use any.
        kits = [
            kit for kit in kits if "weapon" not in unit or unit["weapon"] in choices(kit["weapon"])
        ] or kits[:1]
        usual = stock().usual | (rng.choice(kits) if kits else {})
        unit = {key: self._granted(key, wish) for key, wish in usual.items()} | unit
        if "weapon" in unit and "shield" not in wishes:
            unit["shield"] = unit.get("shield", False) and content.weapons[unit["weapon"]].hands < 2
        return unit | {"side": side}

    def _granted(self, key: str, wish: Any) -> Any:
        if key in CUMULATIVE:
            return list(filter(None, (self.rng.choice(choices(each)) for each in wish)))
        return self.rng.choice(choices(wish))

    def _place(self, unit: Unit, at: Square) -> Unit:
        unit |= {"name": self._names[unit["side"]].pop(), "at": at}
        self._taken.update(footprint(at, _size(unit)))
        self.ground[at] = unit.pop("ground", "open")
        return unit

    def _square_for(self, others: Others, off: int) -> Square:
        actor, anchor = self.parts["actor"][0], self.parts[others.by][0]
        if others.between:
            return actor["at"][0] + 1, actor["at"][1]
        free = [
            (x, y)
            for x in range(actor["at"][0] + off if others.ahead else 0, self.width)
            for y in range(self.height)
            if (x, y) not in self._taken and distance(anchor["at"], (x, y), _size(anchor)) == off
            # Nobody is in contact with the actor unless the ingredient puts him there.
            if others.by == "actor" or others.side == "blue" or distance(actor["at"], (x, y)) > 1
        ]
        if not free:
            raise Unfit
        return self.rng.choice(free)

    def _lay_patch(self, terrain: str, left: int, apart: int) -> None:
        x, y = left + self.rng.randrange(2, max(3, apart - 1)), self.rng.randrange(self.height - 1)
        for square in {(x, y), (x, y + 1)} - self._taken:
            self.ground[square] = terrain

    def data(self, units: list[Unit]) -> dict[str, Any]:
        """As in a scenario file."""
        across = range(self.width)[:: self.rng.choice((1, 1, -1))]

        def placed(thing: Unit) -> Unit:
            x, y = thing["at"]
            column = min(across[x], across[min(x + _size(thing), self.width) - 1])
            return thing | {"at": [column, y]}

        return {
            "title": "Drill",
            "grid": [
                "".join(_SIGN_OF[self.ground.get((x, y), "open")] for x in across)
                for y in range(self.height)
            ],
            "elevation": [[FEET * self._high[x] for x in across]] * self.height,
            "unit": list(map(placed, units)),
            "item": list(map(placed, self.items)),
            "rules": {"on": list(HOLDING_GROUND), "surprise": self.ingredient.surprise},
            "dice": {purpose: [total] for purpose, total in self.ingredient.dice.items()},
        }


def _size(unit: Unit) -> int:
    kind = shipped_content().creatures.get(unit.get("creature", ""))
    return 2 if kind and "large" in kind.traits else 1
