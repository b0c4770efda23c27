"""Which parts make which body, and how each weapon is held: assets/art/bodies.toml."""

from functools import cache, lru_cache

import msgspec
from msgspec.structs import replace

from game.files.paths import asset

Point = tuple[float, float]


class Biped(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The parts and proportions of a body that stands on two legs."""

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
    features: tuple[str, ...] = ()  # drawn over the head


class Beast(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The parts and proportions of an animal or monster that holds no weapon."""

    trunk: str
    face: Point
    face_span: float
    legs: str = ""
    belly: float = 0  # how far it sinks when it lies down
    slump: float = 10  # and by how many degrees it tips forward
    back: float = 0  # if it lies on its back instead, how high that is when it stands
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


class Build(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How a species differs from the human that wears the same clothes."""

    features: tuple[str, ...]
    heads: dict[str, str] = {}  # its own in place of these
    legs: str = ""  # in place of boots
    dyes: dict[str, str] = {}
    scale: float = 1
    girth: float = 1
    head_scale: float = 1


class Bodies(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    bipeds: dict[str, Biped]
    beasts: dict[str, Beast]
    species: dict[str, Build]
    armour: dict[str, Armour]
    tilts: dict[str, float]
    aliases: dict[str, str]
    arms: dict[str, tuple[int, int]]


@cache
def bodies() -> Bodies:
    return asset("art/bodies.toml", Bodies)


def _candidates(name: str) -> list[str]:
    """The drawings to try for an id: itself, then its words from the last (`war_wolf`: wolf)."""
    words = name.lower().replace("-", " ").replace("_", " ").split()
    return [bodies().aliases.get(each, each) for each in ("_".join(words), *reversed(words))]


@lru_cache(maxsize=1024)
def has_body(name: str) -> bool:
    known = bodies()
    return any(each in known.bipeds or each in known.beasts for each in _candidates(name))


def body_for(name: str) -> Biped | Beast:
    """The body drawn for an id, or a plain monster."""
    known = bodies()
    found = (known.bipeds.get(each) or known.beasts.get(each) for each in _candidates(name))
    return next(filter(None, found), known.bipeds["monster"])


@lru_cache(maxsize=256)
def body_of(name: str, species: str) -> Biped | Beast:
    """The body drawn for an id, built as that species is."""
    body = body_for(name)
    builds = (bodies().species.get(each) for each in _candidates(species))
    if isinstance(body, Beast) or not (build := next(filter(None, builds), None)):
        return body
    return replace(
        body,
        head=build.heads.get(body.head, body.head),
        legs=build.legs if build.legs and body.legs == "boots" else body.legs,
        features=build.features,
        dyes=body.dyes | build.dyes,
        scale=body.scale * build.scale,
        girth=body.girth * build.girth,
        head_scale=body.head_scale * build.head_scale,
    )


def mount_for(name: str) -> Beast:
    """The body drawn for a mount, or a warhorse."""
    body = body_for(name)
    return body if isinstance(body, Beast) else bodies().beasts["medium_warhorse"]


def has_weapon(name: str) -> bool:
    return any(each in bodies().tilts for each in _candidates(name))


def weapon_for(name: str) -> str:
    """The drawing for a weapon id; none for an empty hand or a natural attack."""
    drawn = (each for each in _candidates(name) if not each or each in bodies().tilts)
    return next(drawn, "sword")
