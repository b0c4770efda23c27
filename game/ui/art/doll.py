"""Composes a figure from parts, as a paper doll. Drawings face right, with feet at the origin."""

from functools import cache

import pygame

from game.ui.art.bodies import Beast, Biped, Point, bodies, body_of, mount_for, weapon_for
from game.ui.art.heraldry import emblem_markup
from game.ui.art.look import Look
from game.ui.art.raster import bounds_of
from game.ui.art.sheets import dye, part, place, shut_eyes

LYING = frozenset({"prone", "asleep", "down"})
_DISARMED = frozenset({"surrendered", "asleep", "down"})
_BIPED_SCALE = 0.88  # brings a person and base to about one square
_RIDER_SCALE = 0.72
_SHOULDER = pygame.Vector2(10.5, -42)
_HAND = pygame.Vector2(13, 11)  # from the shoulder, as arms are drawn
_HIP = 22
# Degrees by which the weapon arm and the shield arm are lifted.
_AT_EASE = (0, -30)
_SHORT_WEAPON = 46  # a compact look keeps this much of a weapon's length,
_EXTRA_LENGTH = 0.2  # and this share of the rest
_SLANT = 46  # degrees, for a weapon shortened to nothing
_BIPED_FACE = 11  # half its width
_MUZZLE = 6
_BEAST_FACE = 0.25  # half its width, as a share of `face_span`


def figure(look: Look) -> str:
    """The whole figure as it stands on one square, without its base."""
    body = body_of(look.body, look.species)
    if isinstance(body, Beast):
        drawing = _beast(body, look, saddled=False)
        if look.pose == "surrendered":
            drawing += place(part("gear", "white_flag"), (-32, -16), -4)
        elif look.leader and look.pose not in LYING:
            drawing = place(part("gear", "pennant"), (-6, 6), scale=0.8) + drawing
    elif look.mount and look.pose not in LYING:
        drawing = _rider(body, look)
    else:
        drawing = _on_foot(body, look)
    return shut_eyes(drawing) if look.pose in ("asleep", "down") else drawing


def mount(look: Look) -> str:
    """A rider's mount alone, saddled."""
    return _beast(mount_for(look.mount), look, saddled=True)


def face_mark(at: Point, radius: float, muzzle: float = 0) -> str:
    """A shape that draws nothing, by which a face is found however it is then posed."""
    shape = f'cx="{at[0] + muzzle / 2}" cy="{at[1]}" rx="{radius + muzzle / 2}" ry="{radius}"'
    return f'<ellipse class="face" {shape} fill="none" stroke="none"/>'


def bust(look: Look) -> str:
    """The figure with its face at the origin, filling about 64 units."""
    body = body_of(look.body, look.species)
    if isinstance(body, Beast):
        drawing, (x, y), scale = _standing_beast(body, look, False), body.face, 64 / body.face_span
    else:
        drawing = _biped(body, Look(look.body, look.livery, look.armour))
        (x, y), scale = body.neck, 1.08 / body.head_scale
    drawing = place(drawing, (-x * scale, -y * scale), scale=scale)
    return shut_eyes(drawing) if look.pose in ("asleep", "down") else drawing


def held_weapon(look: Look, hand: Point) -> str:
    """The weapon in a hand, or nothing if the pose has dropped it."""
    name = weapon_for(look.weapon)
    if not name or look.pose in _DISARMED:
        return ""
    tilt = {"parrying": -72, "prone": 100}.get(look.pose, bodies().tilts[name])
    length, drawing = _length(name), part("weapons", name)
    if look.gleam:
        drawing += place(part("gear", "gleam"), (0, -length * 0.72))
    if not look.compact or length <= _SHORT_WEAPON:
        return place(drawing, hand, tilt)
    # Shortened more than it is thinned, and slanted, so that its head is in its owner's square.
    scale = (_SHORT_WEAPON + (length - _SHORT_WEAPON) * _EXTRA_LENGTH) / length
    slant = max(0, _SLANT * (1 - scale) - tilt / 2) if look.pose == "standing" else 0
    return place(drawing, hand, tilt + slant, scale, scale**-0.6)


@cache
def _length(weapon: str) -> float:
    """How far a weapon's drawing reaches above the hand."""
    return -bounds_of(part("weapons", weapon)).top


def carried_shield(look: Look, kind: str) -> str:
    """The shield on the arm, or nothing if the pose has dropped it."""
    if not look.shield or look.pose in _DISARMED:
        return ""
    at, turn = ((-5, -25), -8) if look.pose == "parrying" else ((-13, -28), 6)
    return place(part("gear", kind) + place(emblem_markup(look.livery), scale=0.72), at, turn)


def _on_foot(body: Biped, look: Look) -> str:
    scale = body.scale * _BIPED_SCALE
    drawing = _biped(body, look)
    if look.pose in LYING:
        scale *= 0.9
        turn = -66 if look.pose == "prone" else -86
        at = (31 * scale, (1 if look.pose == "prone" else -9) * scale)
        flat = 0.92 if look.pose == "prone" else 0.8  # seen along the ground
        return place(place(drawing, at, turn, scale), scale=flat, stretch=1 / flat) + _dropped(look)
    lean = -5 if look.pose == "parrying" else 0
    return place(drawing, (-1, 0), lean, scale) + _dropped(look)


def _dropped(look: Look) -> str:
    name = weapon_for(look.weapon)
    if not name or look.pose not in _DISARMED:
        return ""
    return place(part("weapons", name), (-7, 9), 88, 0.55)


def _rider(body: Biped, look: Look) -> str:
    mount = mount_for(look.mount)
    scale = _RIDER_SCALE * min(body.scale, 1.1) * (0.62 if mount.large and look.large else 1)
    x, y = (along * mount.scale for along in mount.saddle)
    rider = place(_biped(body, look, seated=True), (x, y + _HIP * scale), scale=scale)
    return _beast(mount, look, saddled=True) + rider


def _standing_beast(body: Beast, look: Look, saddled: bool, legs: bool = True) -> str:
    cover = body.barding if look.barding else ""
    names = (body.legs if legs else "", body.trunk, cover or body.tack)
    drawing = "".join(part("beasts", name) for name in names if name)
    if cover:
        drawing += place(emblem_markup(look.livery), (-22, -28), scale=0.55)
    elif saddled and not body.tack:
        drawing += place(part("beasts", "saddle"), body.saddle)
    if not saddled:
        drawing += face_mark(body.face, body.face_span * _BEAST_FACE, _MUZZLE)
    return dye(drawing, body.dyes)


def _beast(body: Beast, look: Look, saddled: bool) -> str:
    if look.pose not in LYING:
        return place(_standing_beast(body, look, saddled), scale=body.scale)
    drawing = _standing_beast(body, look, saddled, legs=False)
    if body.legs:
        folded = dye(part("beasts", "folded_legs"), body.dyes)
        drawing += place(folded, (0, -body.belly))
    squash = 0.7 if look.pose == "down" or not body.belly else 0.85
    scale = body.scale * squash
    slumped = place(drawing, (-body.slump / 2.5, body.belly - body.slump / 6), body.slump)
    if body.back:
        slumped = place(drawing, (0, -body.back), 180, stretch=-1)
    return place(slumped, scale=scale, stretch=0.88 / squash)


def _biped(body: Biped, look: Look, seated: bool = False) -> str:
    armour = bodies().armour.get(look.armour)
    legs = (armour.legs if armour else "") or body.legs
    at_ease = (lift + body.reach for lift in _AT_EASE)
    weapon_lift, shield_lift = bodies().arms.get(look.pose) or at_ease
    weapon_arm, weapon_hand = _arm(body, weapon_lift, 1)
    shield_arm, shield_hand = _arm(body, shield_lift, -1)

    layers = [part("bodies", name) for name in body.behind]
    if look.leader and look.pose not in LYING:
        scale = 0.8 if look.compact else 1
        layers.append(
            place(part("gear", "pennant"), (-14 * body.girth, 0), 0, scale, 1 / scale**0.5)
        )
    if seated:
        layers.append(part("bodies", "riding_leg"))
    elif legs:
        layers.append(place(part("bodies", legs), stretch=body.girth))
    trunk = part("bodies", body.trunk)
    if seated and not body.legs:  # a robe is hitched up in the saddle
        trunk = place(trunk, (0, -12), scale=0.76, stretch=1 / 0.76)
    layers += [weapon_arm, trunk]
    if armour:
        layers.append(place(part("bodies", look.armour), stretch=body.girth))
    layers += [part("bodies", name) for name in body.over]
    layers += [shield_arm, place(part("bodies", body.hand), shield_hand, -shield_lift, stretch=-1)]
    if armour and armour.shoulder:
        for side in (1, -1):
            at = (_SHOULDER.x * body.girth * side, _SHOULDER.y)
            layers.append(place(part("bodies", armour.shoulder), at, stretch=side))
    head = part("heads", body.helms.get(look.armour, body.head)) + face_mark((1, 1), _BIPED_FACE)
    head += "".join(part("heads", name) for name in body.features)
    layers.append(place(head, body.neck, scale=body.head_scale))
    if look.pose == "surrendered":
        layers.append(place(part("gear", "white_flag"), weapon_hand, 8))
    layers += [carried_shield(look, body.shield), held_weapon(look, weapon_hand)]
    layers.append(place(part("bodies", body.hand), weapon_hand, -weapon_lift))
    dyes = {"sleeve": "side", "glove": "skin"} | body.dyes | (armour.dyes if armour else {})
    return dye("".join(layers), dyes)


def _arm(body: Biped, lift: float, side: int) -> tuple[str, Point]:
    """An arm on the right (1) or left (-1) of the drawing, and where its hand is."""
    x, y = _SHOULDER.x * body.girth, _SHOULDER.y
    hand = _HAND.rotate(-lift)
    arm = place(part("bodies", body.arm), (x * side, y), -lift * side, stretch=side)
    return arm, ((x + hand.x) * side, y + hand.y)
