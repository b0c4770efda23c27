"""Who has the better of a match-up, by wearing both armies down on paper, with no dice.

First come the volleys, spells and charges of the approach, and then some steps of close fighting.
Each array may have a further first axis, so that `tools/fit_points.py` can reckon many at once.
"""

import numpy as np

from game.generator.matchup import CASTINGS, Array, Matchup
from game.generator.pricing import USUAL_PACE, Constants

_STEPS = 3
_USUAL_MARCH, _USUAL_WIDTH = 17, 6  # squares
_USUAL_ROUNDS = 8  # in which an army would be wiped out, at the rate at which it begins to fall
_SHOOTER = 0.7  # one whose shots do this share of the harm of its blows
_TINY = 1e-9


def advantages(match: Matchup, points: Array, k: Constants) -> dict[str, Array]:
    """Blue's, by name. Each is a logarithm, or like one. `points` is by side and figure."""
    here, share = np.sign(points), points / _sum(points)
    melee = match.melee * ((match.pace / USUAL_PACE) ** k["pace"])[..., None]
    melee *= 1 + k["rampage"] * match.rampages[..., None] * np.minimum(2 * match.melee, 1)
    sight = match.sight[..., None] + 0.1
    prize = np.maximum(melee, match.shots) * _foes(points)[..., None, :]
    appeal = (prize + 1e-3) ** k["focus"]

    def aimed(harm: Array, appeal: Array, left: Array) -> Array:
        draw = appeal * _foes(left)[..., None, :]
        return harm * draw / (_sum(draw) + _TINY)

    def suffered(fighting: Array, harm: Array) -> Array:
        return _foes((fighting[..., None] * harm).sum(-2)) / k["horse"] ** match.rides

    # The approach.
    slowness = match.march[..., None] / _USUAL_MARCH * USUAL_PACE / _foes(_sum(share * match.pace))
    volleys = k["volleys"] * sight ** k["sight"] * slowness ** k["slowness"]
    volleys *= 1 + k["surprise"] * match.surprises[..., None]
    harm = match.shots * volleys[..., None] + k["throw"] * match.throw
    harm += k["charge"] * match.charge * np.where(match.rides, 1, k["on_foot"])[..., None]
    spells = sum(k["next_spell"] ** n * match.spells[..., n, :, :] for n in range(CASTINGS))
    early = here * k["late"] ** match.late
    left = here / (1 + suffered(early, aimed(harm, appeal, here) + k["spell"] * spells))

    # The close fight.
    appeal = appeal * _foes(k["rear"] ** match.stands_off)[..., None, :]
    in_line = match.shots.sum(-1) <= _SHOOTER * melee.sum(-1)
    on_the_way, time = here - left, np.zeros_like(_sum(left)[..., :1, :])
    for step in range(_STEPS):
        fighting = left if step else left * early
        heads = _sum(fighting * (1 + match.large)) + 0.1
        room = (heads / _foes(heads)) ** -k["crowding"]
        room *= (1 + heads / match.width[..., None]) ** -k["narrows"]
        screen = _sum(fighting * share * in_line) / (_sum(fighting * share) + _TINY) + 0.05
        clear = k["shots"] * screen ** k["screen"] * sight ** (k["sight"] / 2)
        harm = np.maximum(melee * room[..., None], match.shots * clear[..., None])
        loss = suffered(fighting, aimed(harm, appeal, left))
        if not step:
            on_the_way += 2 * loss
        rate = (_sum(loss * share) / _sum(left * share)).mean(-2, keepdims=True) + 0.01
        time += 1 / rate / _STEPS
        loss *= (
            k["step"] / rate / np.maximum(left, 0.1) * (1 + k["fear"] * match.fear * match.group)
        )
        left = left / (1 + loss + k["leader"] * match.fear * _sum(match.leads * loss))

    standing = _sum(left * share)
    peril = _sum(match.wanted * (1 / np.maximum(left, 0.02) - 1)) + 0.1
    peril = np.log(peril / (1 / standing - 0.9)) * _sum(match.wanted)
    stopped = np.log(_sum(on_the_way.clip(0, 1.5)) / _sum(here) + 0.05) + 1
    runs = match.runs[..., None]
    by_side = {
        "points": np.log(_sum(points)),
        "attrition": -np.log(k["floor"] - np.log(standing)) / 2,
        "safe_leader": -peril * (1 - runs),
        "safe_courier": -peril * runs,
        "slow_fight": np.log(time / _USUAL_ROUNDS) * match.outlasts[..., None],
        "safe_run": -stopped * runs,
        "swift_run": match.running_pace[..., None],
        "wide_run": np.log(match.width[..., None] / _USUAL_WIDTH) * runs,
    }
    return {name: each[..., 0, 0] - each[..., 1, 0] for name, each in by_side.items()}


def _sum(values: Array) -> Array:
    return np.asarray(values.sum(-1, keepdims=True))


def _foes(values: Array) -> Array:
    """Of an array by side and figure, with the sides changed over."""
    return values[..., ::-1, :]
