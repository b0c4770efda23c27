"""An entry of an attack's or a spell's `inflicts`: a power's id, and then any particulars."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from game.core.dice import dice

Particular = Literal["bonus", "amount", "both"]

_ENTRY = re.compile(
    r"(?P<id>[^\W\d](?:[^\W\d]|[ -](?=[^\W\d]))*?)"
    r"(?: (?P<amount>[0-9]*d[0-9]+(?: ?[-+] ?[0-9]+)?|[0-9]+))?"
    r"(?: ?(?P<bonus>[-+] ?[0-9]{1,9}))?(?P<both> both)?"
)


class Infliction(NamedTuple):
    """Such as "poison +2", "drain 2" or "grab 2d8 both"."""

    id: str
    amount: str = ""  # dice or a number: what it means is the power's affair
    bonus: int = 0  # to the victim's save
    both: bool = False  # it takes two hits that carry it, in one round

    def __str__(self) -> str:
        parts = (self.id, self.amount, self.bonus and f"{self.bonus:+}", self.both and "both")
        return " ".join(part for part in parts if part)


@lru_cache(maxsize=1024)
def infliction(entry: str) -> Infliction:
    """Raises ValueError."""
    if not (found := _ENTRY.fullmatch(entry)):
        raise ValueError(entry)
    amount = str(dice(found["amount"])) if found["amount"] else ""
    bonus = int((found["bonus"] or "0").replace(" ", ""))
    return Infliction(found["id"], amount, bonus, bool(found["both"]))
