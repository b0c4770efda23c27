"""The positions of a lesson: its own scenario, and those that its steps set out afresh."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec.structs import replace

from game.core.scenario import Scenario
from game.files.content.tables import shipped_content
from game.files.content.units import UNIT_KEYS
from game.files.parsing.forms import take_keys
from game.files.parsing.report import Location, Report
from game.files.parsing.toml import read_toml
from game.files.parsing.words import name_key
from game.files.paths import ASSETS
from game.files.problems import BadInput
from game.files.scenarios.edge_keys import EDGE_KEYS
from game.files.scenarios.reader import build_scenario
from game.files.scenarios.setup_checks import why_unplayable

BOARD_KEYS = ("unit", "item", "objective", "phase", "rules", "grid", "heights", *EDGE_KEYS)
_GROUND_KEYS = ("map", "heights", "elevation", *EDGE_KEYS)  # which a step's own grid replaces too
_POSITION_KEYS = ("at", "wounds", "prone", "parrying", "hidden", "fleeing", "engaged", "waiting")


@cache
def scenery_signs() -> dict[str, list[str]]:
    """For each letter, the sketch's sign for its terrain, and then what it depicts."""
    return read_toml(ASSETS / "lessons" / "scenery.toml")


class Boards:
    """Builds each position. A figure that is named again keeps the keys it was first given."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data
        self.known_units: dict[str, dict[str, Any]] = {}

    def build(self, changes: Mapping[str, Any], where: Location) -> Scenario | None:
        passing = ("item", "phase", "dice", *(_GROUND_KEYS if "grid" in changes else ()))
        lasting = {key: value for key, value in self.data.items() if key not in passing}
        data = {**lasting, **changes} if changes else dict(self.data)
        if isinstance(units := data.get("unit"), list):
            data["unit"] = [self._with_earlier_keys(unit, where) for unit in units]
        grid = data.get("grid")
        if isinstance(grid, str):
            data["grid"] = grid.translate({ord(k): row[0] for k, row in scenery_signs().items()})
        apart = replace(where, report=Report(where.report.warnings))
        try:
            scenario = build_scenario(data, apart, shipped_content())
        except BadInput as error:
            where.report.add(*error.problems)
            return None
        if reason := why_unplayable(scenario):
            where.error(reason)
            return None
        return _with_scenery(scenario, grid) if isinstance(grid, str) else scenario

    def _with_earlier_keys(self, unit: object, where: Location) -> object:
        if not isinstance(unit, Mapping):
            return unit
        known, rest = take_keys(unit, UNIT_KEYS, where)
        if isinstance(name := known.get("name"), str):
            lasting = {key: value for key, value in known.items() if key not in _POSITION_KEYS}
            known = self.known_units.setdefault(name_key(name), lasting) | known
        return known | rest


def _with_scenery(scenario: Scenario, grid: str) -> Scenario:
    signs = scenery_signs()
    rows = filter(None, ("".join(line.split()) for line in grid.replace("…", "...").splitlines()))
    scenery = tuple(tuple(tuple(signs.get(sign, [])[1:]) for sign in row) for row in rows)
    return replace(scenario, field=replace(scenario.field, scenery=scenery))
