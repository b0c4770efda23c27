"""One currency for every choice: what figures are worth, and so what a blow is worth.

A figure's worth is the root of the damage that it deals times the damage that it can take
(Lanchester's square law). The last hit points are then the dearest, so finishing a foe pays.
"""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

import msgspec

from game.ai.weights import Weights
from game.core.board import FEET
from game.core.content import SpellKind, WeaponKind
from game.core.dice import chances, dice
from game.core.figure import Figure
from game.core.forecast import Attack, Effect, Forecast, chance_of, dealt
from game.core.states import state_of
from game.rules.monsters.regeneration import Regenerates
from game.systems.view import View

# The foe against whom everybody is measured.
_USUAL_AC, _USUAL_BASE = 5, 18
_SHIELD_HP = 4  # a shield can be given up to stop one blow
_BRITTLE = 0.45  # how much a morale check counts that is one loss away
_AFFLICTING = 12.0  # the damage that an inborn power which afflicts is as good as
_TOUCH = 2.0  # the least that an attack with an effect is reckoned to do
_MOST_REMEMBERED = 20_000
HARMFUL = frozenset({"afflict", "hold", "missiles", "sleep", "blast", "shock", "web"})


class Arms(NamedTuple):
    """What a figure fights with. Distances are in squares."""

    striker: int  # the same for all whose blows are alike, with a shield or without
    mark: int  # and for all who are alike to strike at
    pace: int
    span: int
    lunges: bool
    armed: bool
    receives: bool  # its weapon may meet a charge at a friend
    shoots: int  # the range of the missile weapon in hand
    hurls: int  # and of the flasks in its pack
    casts: int
    blasts: bool  # it has magic that fills an area
    melee: float  # damage a round, to the usual foe
    missile: float
    magic: float
    heals: float  # by touch
    scale: float  # its worth with one hit point
    spare_hp: int
    regenerates: bool
    rating: int  # the higher strikes first, in the first round of a fight

    @property
    def range(self) -> int:
        return max(self.shoots, self.hurls, self.casts)

    @property
    def stands_off(self) -> bool:
        """Whether it does more good from a distance. Magic that it could outrun does not count."""
        return self.missile + self.magic / 2 * (self.casts > self.pace) > self.melee


class Blows(NamedTuple):
    """What one figure's attacks on another are likely to be worth."""

    melee: float
    charge: float
    meeting: float  # when the other charges
    shots: float  # a round's
    spell: float  # the potency of its best that would work


def _stamina(hp: float, grit: float) -> float:
    return sqrt(hp + grit) if hp > 0 else 0.0


@lru_cache(maxsize=4096)
def _expected_loss(damage: str, times: float, hp: int, spare: int, grit: float) -> float:
    left = 0.0
    for total, chance in chances(dice(damage)).items():
        harm = dealt(total, times)
        left += chance * _stamina(hp + spare - (min(harm, spare) if spare else harm), grit)
    return _stamina(hp + spare, grit) - left


def potency(spell: SpellKind) -> float:
    """Roughly the damage that a casting is as good as."""
    rank = min(spell.levels.values(), default=0)
    force = 4.0 * rank if rank else _AFFLICTING if spell.inflicts else dice(spell.dice).mean
    return force * (2 if spell.shape or spell.targets > 1 else 1)


class Valuation:
    """It remembers only what follows from the figures' kit, so its answers never go stale."""

    def __init__(self, view: View, stakes: dict[str, float], weights: Weights) -> None:
        """`stakes` multiplies the worth of figures, by name, on whom the battle turns."""
        self.view, self.ask, self.stakes, self.weights = view, view.ask, stakes, weights
        self._makes: dict[int, int] = {}
        self._natures: dict[bytes, int] = {}
        self._arms: dict[tuple[object, ...], Arms] = {}
        self._likes: dict[tuple[object, ...], int] = {}
        self._sketches: dict[tuple[int, int], tuple[tuple[Forecast, ...], ...]] = {}
        self._blows: dict[tuple[int, int, int], Blows] = {}
        self._now: dict[int, Arms] = {}
        self._risks: dict[int, tuple[float, float]] | None = None
        self._mainstays: dict[int, float] | None = None

    def refresh(self) -> None:
        """The battle has moved on."""
        self._now, self._risks, self._mainstays = {}, None, None
        if len(self._blows) > _MOST_REMEMBERED:
            self._blows.clear()

    def stamina(self, hp: float) -> float:
        """What so many hit points multiply a figure's scale by."""
        return _stamina(hp, self.weights.grit)

    def expected_loss(self, damage: str, times: float, hp: int, spare: int = 0) -> float:
        """How far a hit is likely to lower stamina. No hit costs more than a `spare` shield."""
        return _expected_loss(damage, times, hp, spare, self.weights.grit)

    def arms(self, figure: Figure) -> Arms:
        arms = self._now.get(figure.id)
        if arms is None:
            make = self._makes.get(figure.id)
            if make is None:
                nature = msgspec.msgpack.encode((figure.nature, figure.armour))
                make = self._makes[figure.id] = self._natures.setdefault(nature, len(self._natures))
            held, rider = figure.wields, figure.ridden
            build = (
                make, figure.nature.level, held and held.id, figure.mount, figure.present, rider,
                figure.conditions and _lasting(figure),
            )  # fmt: skip
            loaded = held and held.ammunition and self.ask.can_use(figure, held)
            key = (build, figure.shield), (build, figure.magic, loaded, figure.carries.items)
            arms = self._arms.get(key)
            if arms is None:
                mark, striker = (self._likes.setdefault(each, len(self._likes)) for each in key)
                arms = self._arms[key] = self._appraise(figure, striker, mark)
            self._now[figure.id] = arms
        return arms

    def output(self, figure: Figure, weapon: WeaponKind, *, ranged: bool) -> float:
        """Its damage a round with this weapon, against the usual foe."""
        if not self.ask.can_use(figure, weapon) or not (weapon.ranges if ranged else weapon.reach):
            return 0.0
        seen = self.ask.sketch(Attack(figure.id, figure.id, weapon, ranged=ranged), resisted=False)
        harm = seen.mean_damage / seen.times
        if self.ask.afflictions(weapon):
            harm = 2 * max(harm, _TOUCH)
        once = chance_of(seen.base - _USUAL_AC - 1 - weapon.to_hit) * harm
        return once * (self.ask.shots(weapon) if ranged else 1)

    def _routine(self, figure: Figure) -> tuple[WeaponKind, ...]:
        """The best of the sets of blows that it can make."""
        usual, *others = self.ask.routines(figure)

        def output(routine: tuple[WeaponKind, ...]) -> float:
            return sum(self.output(figure, weapon, ranged=False) for weapon in routine)

        return max(usual, *others, key=output) if others else usual

    def _appraise(self, figure: Figure, striker: int, mark: int) -> Arms:
        ask, held, weights = self.ask, figure.wields, self.weights
        melee = sum(self.output(figure, w, ranged=False) for w in self._routine(figure))
        launcher = held if held and is_launcher(held) else None
        missile = self.output(figure, launcher, ranged=True) if launcher else 0.0
        spares = [self.output(figure, w, ranged=is_launcher(w)) for w in ask.spare_weapons(figure)]
        spells = ask.spells(figure)
        harmful = [spell for spell in spells if spell.effect in HARMFUL]
        magic = max(map(potency, harmful), default=0.0)
        output = max(melee, missile * 0.8, 0.8 * max(spares, default=0), 0.3)
        output += sum(sorted(map(potency, spells))[-3:]) / 10
        if figure.is_horse:
            output = 0.001
        elif figure.mount:
            output *= weights.horse
        ac = sum(part.value for part in self.view.armour_class(figure))
        scale = output**weights.might / max(chance_of(_USUAL_BASE - ac), 0.1) ** weights.mail
        scale *= (1 + magic) ** weights.sorcery
        powers = (each.state for each in figure.conditions if each.state.tone == "power")
        scale *= 1 + weights.powers * sum(power.worth for power in powers)
        regenerates = bool(figure.get(Regenerates))
        scale *= weights.regrowth if regenerates else 1
        flasks = self.flasks(figure)
        cures = [dice(spell.dice).mean for spell in spells if spell.effect == "heal"]
        shielded = self.view.uses("shield-sacrifice") and self.view.uses_shield(figure)
        return Arms(
            striker=striker,
            mark=mark,
            pace=ask.pace(figure),
            span=ask.span(ask.best_weapon(figure)),
            lunges=ask.lunges(figure),
            armed=ask.is_armed(figure),
            receives=ask.best_weapon(figure).receives_charge,
            shoots=launcher.ranges[-1] // FEET if launcher and missile else 0,
            hurls=max((flask.ranges[-1] // FEET for flask in flasks), default=0),
            casts=max(map(ask.spell_span, harmful), default=0),
            blasts=any(spell.shape for spell in harmful),
            melee=melee,
            missile=missile,
            magic=magic,
            heals=max(cures, default=0),
            scale=scale,
            spare_hp=_SHIELD_HP if shielded else 0,
            regenerates=regenerates,
            rating=ask.size_rating(figure),
        )

    def flasks(self, figure: Figure) -> list[WeaponKind]:
        weapons = self.view.content.weapons
        carried = (weapons.get(item.id) for item in figure.carries.items)
        return [w for w in carried if w and w.from_pack and w.ranges]

    def scale(self, figure: Figure) -> float:
        """Its worth with one hit point, if it were fit to fight."""
        if rider := figure.rider:  # often the easier mark, and he is far less without it
            return self.weights.steed * self.whole(rider) / self.stamina(figure.health.most)
        scale = self.arms(figure).scale * (1.15 if figure.allegiance.leader else 1)
        return scale * self.stakes.get(figure.name, 1) if self.stakes else scale

    def seat(self, figure: Figure) -> float:
        """The share of its worth that is left by its horse's wounds."""
        if not (figure.mount and (horse := figure.horse)):
            return 1.0
        sound = self.stamina(horse.health.hp) / self.stamina(horse.health.most)
        return 1 - self.weights.saddle * (1 - sound)

    def fitness(self, figure: Figure) -> float:
        if figure.ready:
            return 1.0
        if not figure.present or figure.prisoner:
            return 0.0
        if figure.name in self.stakes:
            return 1.0
        return min(each.state.fitness for each in figure.conditions)

    def whole(self, figure: Figure) -> float:
        return self.scale(figure) * self.stamina(figure.health.hp + self.arms(figure).spare_hp)

    def worth(self, figure: Figure) -> float:
        return self.whole(figure) * self.fitness(figure)

    def hit(self, forecast: Forecast, target: Figure, spare: int | None = None) -> float:
        """What the target's side loses if this blow lands."""
        return self._loss(forecast, target, target.health.hp, spare) * self.price(target)

    def _loss(self, forecast: Forecast, target: Figure, hp: int, spare: int | None = None) -> float:
        spare = self.arms(target).spare_hp if spare is None else spare
        damage, factor = forecast.damage, forecast.factor
        loss = self.expected_loss(damage, factor, hp, spare) if damage else 0.0
        for effect in forecast.effects:
            if effect.damage and not effect.state and effect.chance == 1 and damage:  # a burn
                loss = self.expected_loss(damage, 2 * factor, hp, spare) * 0.9
            elif effect.damage and not spare:
                left = hp - forecast.mean_damage
                loss += effect.chance * (self.stamina(left) - self.stamina(left - effect.damage))
            if effect.state and (state := state_of(effect.state)).grave:
                stake = self.stamina(hp + spare) - (self.stamina(hp) if spare else 0)
                loss += (
                    (stake - loss)
                    * (1 if spare else effect.chance)
                    * (1 if state.disables else -state.worth)
                )
        return loss * 1.4 if forecast.lasting else loss

    def blow(self, forecast: Forecast) -> float:
        """What the target's side is likely to lose by it."""
        target = self.view.figure(forecast.target)
        if not target:
            return 0.0
        if forecast.intent:
            fall = 1 - self.ask.keeps_seat(target)
            return forecast.chance * fall * self.weights.unhorsed * self.worth(target)
        loss = self.hit(forecast, target)
        if not target.able and _wakes(target) and target.name not in self.stakes:
            loss -= (1 - forecast.fells(target.health.hp)) * 0.5 * self.whole(target)
        return forecast.chance * loss

    def breaks(self, figure: Figure) -> tuple[float, float]:
        """The chance that losses send it fleeing; and that, after one more."""
        if self._risks is None:
            self._risks = self.ask.morale_risks()
        return self._risks.get(figure.id, (0, 0))

    def mainstay(self, figure: Figure) -> float:
        """What its fall would cost its side besides, by bringing its group nearer to breaking."""
        if not self.weights.mainstay:
            return 0.0
        if self._mainstays is None:
            self._mainstays = {}
            for members, losses, fails in self.ask.steady_groups():
                worths = {each.id: self.worth(each) * (not each.fleeing) for each in members}
                whole, stake = sum(worths.values()), self.weights.mainstay * fails / losses**2
                self._mainstays |= {each: (whole - own) * stake for each, own in worths.items()}
        return self._mainstays.get(figure.id, 0.0)

    def steadiness(self, figure: Figure) -> float:
        """The share of its worth that is left by the risk of its group breaking."""
        now, soon = self.breaks(figure)
        return 1 - self.weights.rout * max(now, _BRITTLE * soon)

    def healing(self, figure: Figure, amount: float) -> float:
        """What its side would gain by so many hit points."""
        hp = figure.health.hp
        before, fit = (self.stamina(hp), self.fitness(figure)) if figure.present else (0.0, 0.7)
        return (self.stamina(hp + amount) - before) * self.scale(figure) * fit * self.weights.cure

    def effect(self, effect: Effect) -> float:
        """What the figure's side is likely to gain by it. A loss is negative."""
        figure = self.view.figure(effect.figure)
        if not figure:
            return 0.0
        hp, scale = figure.health.hp, self.scale(figure)
        if effect.damage < 0:
            return self.healing(figure, -effect.damage)
        if effect.damage:
            spread = (self.stamina(hp - effect.damage * luck) for luck in (0.6, 1, 1.4))
            saved = self.stamina(hp - effect.otherwise)
            left = effect.chance * sum(spread) / 3 + (1 - effect.chance) * saved
            return (left - self.stamina(hp)) * scale * self.fitness(figure)
        share = (state_of(effect.state).worth if effect.state else 0) * effect.chance
        if effect.ends:
            return -share * self.whole(figure)
        if figure.name in self.stakes and effect.state == "invisible":
            share *= 3
        elif figure.mount and effect.state == "prone":
            share = -self.weights.unhorsed * effect.chance
        return share * (self.whole(figure) if effect.state == "rallied" else self.worth(figure))

    def blows(self, attacker: Figure, target: Figure) -> Blows:
        """To be multiplied by the target's `price`."""
        key = (self.arms(attacker).striker, self.arms(target).mark, target.health.hp)
        blows = self._blows.get(key)
        if blows is None:
            blows = self._blows[key] = self.blows_at(attacker, target, target.health.hp)
        return blows

    def blows_at(self, attacker: Figure, target: Figure, hp: int) -> Blows:
        """The same, supposing that the target has so many hit points."""
        melee, charge, meeting, shot, flasks = (
            [each.chance * self._loss(each, target, hp) for each in kind]
            for kind in self.sketch(attacker, target)
        )
        held = attacker.wields
        shots = sum(shot) * self.ask.shots(held) if held else 0.0
        spells = self.ask.spells(attacker) if self.arms(attacker).magic else ()
        potent = [
            potency(s)
            for s in spells
            if s.effect in HARMFUL and self.ask.affects(attacker, s, target)
        ]
        return Blows(
            sum(melee), sum(charge), sum(meeting), max([shots, *flasks]), max(potent, default=0)
        )

    def sketch(self, attacker: Figure, target: Figure) -> tuple[tuple[Forecast, ...], ...]:
        """Its blows in melee, charging and meeting a charge; its shot; and its flasks."""
        key = (self.arms(attacker).striker, self.arms(target).mark)
        if key not in self._sketches:
            self._sketches[key] = self._sketch(attacker, target)
        return self._sketches[key]

    def price(self, figure: Figure) -> float:
        return self.scale(figure) * self.fitness(figure)

    def stake(self, figure: Figure) -> float:
        """What its `price` is multiplied by, for the comrades whom it keeps steady."""
        shaken = self.mainstay(figure)
        return 1 + shaken / self.worth(figure) if shaken else 1.0

    def _sketch(self, attacker: Figure, target: Figure) -> tuple[tuple[Forecast, ...], ...]:
        ask, arms, held = self.ask, self.arms(attacker), attacker.wields
        weapons = list(self._routine(attacker))
        if not arms.armed:
            drawn = [w for w in ask.spare_weapons(attacker) if w.fast_draw]
            weapons = drawn[:1] or [w for w in weapons if ask.can_use(attacker, w)]
        best = [ask.best_weapon(attacker)] if arms.armed else weapons
        pair = attacker.id, target.id
        melee, charge, receiving, shot, flasks = (
            tuple(map(ask.sketch, attacks))
            for attacks in (
                [Attack(*pair, weapon) for weapon in weapons],
                [Attack(*pair, weapon, "charge") for weapon in best],
                [Attack(*pair, w, target_charging=True) for w in best if w.receives_charge],
                [Attack(*pair, held, ranged=True)] if held and arms.shoots else [],
                [Attack(*pair, flask, ranged=True) for flask in self.flasks(attacker)],
            )
        )
        return melee, charge, receiving or melee[:1], shot, flasks


def _lasting(figure: Figure) -> tuple[object, ...]:
    """Those of its conditions that bear on its worth, or on blows by it or at it."""
    return tuple(
        condition if condition.state.tone in ("power", "boon") else condition.state.id
        for condition in figure.conditions
        if condition.state.worth or condition.state.tone in ("power", "unseen")
    )


def _wakes(figure: Figure) -> bool:
    """Whether a wound would bring it back into the fight."""
    states = (each.state for each in figure.conditions)
    return any(state.disables and "damage" in state.ended_by for state in states)


def is_launcher(weapon: WeaponKind) -> bool:
    """Whether it is for shooting or throwing only."""
    return bool(weapon.ranges and not weapon.reach)
