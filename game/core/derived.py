"""Rows that are worked out from others when asked for, and so are never listed or saved."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

R = TypeVar("R")

_ARM = re.compile(r"(silver )?(\S+)(?: ([-+][1-9]))?")


class Arm(NamedTuple):
    """A weapon, armour or shield as it is made. No row's id has a space, so these are distinct."""

    plain: str  # the id of its row
    bonus: int = 0
    silver: bool = False

    @property
    def id(self) -> str:
        """Such as "silver dagger +1"."""
        return self.named(self.plain)

    def named(self, name: str) -> str:
        name = f"silver {name}" if self.silver else name
        return f"{name} {self.bonus:+}" if self.bonus else name


def arm(name: str) -> Arm:
    """What an id stands for. Any that is not of a magic or silver arm stands for itself."""
    found = _ARM.fullmatch(name) if " " in name else None
    return Arm(found[2], int(found[3] or 0), bool(found[1])) if found else Arm(name)


def classes_in(class_: str) -> list[str]:
    """The one or two ids in such as "fighter/magic_user"."""
    return class_.split("/")


class Deriving(dict[str, R]):
    """A table that also answers to the ids that `derive` can make a row for."""

    def __init__(
        self, rows: Mapping[str, R], derive: Callable[[Mapping[str, R], str], R | None]
    ) -> None:
        super().__init__(rows)
        self._derive = derive
        self._derived: dict[str, R | None] = {}

    def get(self, key: str, default: Any = None) -> Any:
        if (row := super().get(key)) is None:
            if " " not in key and "/" not in key:
                return default
            if key not in self._derived:
                self._derived[key] = self._derive(dict(self), key)
            row = self._derived[key]
        return default if row is None else row

    def __missing__(self, key: str) -> R:
        row: R | None = self.get(key)
        if row is None:
            raise KeyError(key)
        return row

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and self.get(key) is not None
