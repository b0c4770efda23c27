"""Which parts make which body, and how each weapon is held: assets/art/bodies.toml."""

from functools import cache, lru_cache

import msgspec

from game.ui.art.sheets import FOLDER

Point = tuple[float, float]


class Biped(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    head: str
    helms: dict[str, str] = {}  # a head worn in place of `head`, by armour
    trunk: str = "tunic"
    legs: str = "boots"
    arm: str = "arm"
    hand: str = "hand"
    shield: str = "heater"
    behind: tuple[str, ...] = ()
    over: tuple[str, ...] = ()
    dyes: dict[str, str] = {}
    scale: float = 1
    girth: float = 1
    neck: Point = (2, -58)
    head_scale: float = 1
    reach: float = 0  # degrees by which the arms are lifted at rest
    large: bool = False


class Beast(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    trunk: str
    face: Point
    face_span: float
    legs: str = ""
    belly: float = 0  # how far it sinks when it lies down
    slump: float = 10  # and by how many degrees it tips forward
    saddle: Point = (-4, -36)
    tack: str = ""
    barding: str = ""
    dyes: dict[str, str] = {}
    scale: float = 1
    large: bool = False


class Armour(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    dyes: dict[str, str]
    legs: str = ""
    shoulder: str = ""


class Bodies(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    bipeds: dict[str, Biped]
    beasts: dict[str, Beast]
    armour: dict[str, Armour]
    tilts: dict[str, float]
    aliases: dict[str, str]


@cache
def bodies() -> Bodies:
    return msgspec.toml.decode((FOLDER / "bodies.toml").read_bytes(), type=Bodies)


def _guesses(name: str) -> list[str]:
    """The id, then its words from the last: an `orc_chief` is an orc, a `war_wolf` a wolf."""
    words = name.lower().replace("-", " ").replace("_", " ").split()
    return [bodies().aliases.get(guess, guess) for guess in ("_".join(words), *reversed(words))]


@lru_cache(maxsize=1024)
def has_body(name: str) -> bool:
    known = bodies()
    return any(guess in known.bipeds or guess in known.beasts for guess in _guesses(name))


def body_for(name: str) -> Biped | Beast:
    known = bodies()
    found = (known.bipeds.get(guess) or known.beasts.get(guess) for guess in _guesses(name))
    return next(filter(None, found), known.bipeds["monster"])


def mount_for(name: str) -> Beast:
    body = body_for(name)
    return body if isinstance(body, Beast) else bodies().beasts["medium_warhorse"]


def has_weapon(name: str) -> bool:
    return any(guess in bodies().tilts for guess in _guesses(name))


def weapon_for(name: str) -> str:
    """The drawing for a weapon id; none for an empty hand or a natural attack."""
    drawn = (guess for guess in _guesses(name) if not guess or guess in bodies().tilts)
    return next(drawn, "sword")
