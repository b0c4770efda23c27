"""What the rules would say of things that are not yet so. Computer players plan with these."""

from collections.abc import Iterator

from game.core.blow import Blow
from game.core.board import FEET, Square
from game.core.commands import Command, Refusal
from game.core.components import Door, Group
from game.core.content import SpellKind, WeaponKind
from game.core.figure import Figure
from game.core.forecast import Attack, Forecast
from game.core.inflictions import Infliction
from game.core.knowledge import Viewer, knows
from game.core.routes import Gait
from game.core.states import State
from game.core.world import World
from game.rules.defence.parry import blows_covered, if_parried
from game.rules.defence.shield_sacrifice import may_sacrifice
from game.rules.doors.passage import resists, through_doors, works_doors
from game.rules.ending import powerless as means
from game.rules.ending.objectives import holds_ground
from game.rules.ending.the_end import IDLE_ROUNDS, powerless
from game.rules.gear import kit
from game.rules.ground.squares import open_gait, route_gait, ways_of
from game.rules.judging import conditions
from game.rules.magic.spells import aim_range, sources, spell_of
from game.rules.melee import lunge, reach
from game.rules.melee.dismount_attack import seat
from game.rules.missiles.range import harms, out_of_ammunition
from game.rules.monsters.affliction import Affliction, afflictions
from game.rules.monsters.grab import Grabbed, held_by
from game.rules.morale import groups as morale
from game.rules.morale.fleeing import group_of, morale_check
from game.rules.movement import charge, straight_charge
from game.rules.movement.move import allowance, immobile
from game.rules.movement.receive_charge import ReceiveCharge
from game.rules.rolls.to_hit import forecast
from game.rules.round.phases import pending_turns
from game.rules.round.side_initiative import TURN_BEGUN
from game.rules.round.strike_order import rating


class Queries:
    """None of the answers depends on the dice, or on where an undetected foe is."""

    lunge_span = lunge.SPAN

    def __init__(self, world: World, side: Viewer) -> None:
        self._world, self._side = world, side
        self._constant = {
            sort: [rule for rule in rules if not rule.situational]
            for sort, rules in world.book.modifying.items()
        }

    def sketch(self, attack: Attack, *, resisted: bool = True) -> Forecast:
        """The forecast for these two as they are armed, wherever anybody may come to stand."""
        blow = Blow(self._world, attack)
        if not resisted:
            blow.resisted, blow.harmless = None, not attack.weapon.damage
        for rule in self._constant[attack.sort]:
            # A charge is received only if the attack supposes one, whoever has charged in fact.
            if attack.target_charging or rule.id != ReceiveCharge.id:
                rule.modify(blow)
        blow.harmless |= not harms(attack.weapon, blow.target)
        return blow.forecast()

    def forecast(self, attack: Attack) -> Forecast:
        """That of a blow struck from, or at, the squares that the attack supposes."""
        return forecast(self._world, attack)

    def foes(self, side: str) -> list[Figure]:
        """Those that the side knows of and may attack."""
        return self._known(self._world.foes(side), side)

    def friends(self, side: str) -> list[Figure]:
        return self._known(self._world.friends(side), side)

    def _known(self, figures: list[Figure], to: str) -> list[Figure]:
        return figures if to == self._side else [f for f in figures if knows(self._side, f)]

    def waiting(self) -> set[int]:
        """Whose turns are still to come in this phase."""
        turns, figures = pending_turns(self._world), self._world.figures
        return {turn.actor for _, turn in turns if knows(self._side, figures[turn.actor])}

    def to_come(self) -> set[int]:
        """Those `waiting`; and under side initiative, those whose side has yet to go."""
        figures = self._world.figures.values() if self._world.by_sides else ()
        later = (f for f in figures if TURN_BEGUN not in f.spent.marks and knows(self._side, f))
        return self.waiting() | {figure.id for figure in later}

    def pace(self, figure: Figure) -> int:
        """Its move, in squares."""
        return allowance(self._world, figure)

    def melee_weapons(self, figure: Figure) -> tuple[WeaponKind, ...]:
        return reach.melee_weapons(self._world, figure)

    def best_weapon(self, figure: Figure) -> WeaponKind:
        return reach.best_weapon(self._world, figure)

    def is_armed(self, figure: Figure) -> bool:
        return reach.is_armed(self._world, figure)

    def spare_weapons(self, figure: Figure) -> list[WeaponKind]:
        return kit.spare_weapons(self._world, figure)

    def can_use(self, figure: Figure, weapon: WeaponKind) -> bool:
        """Whether, as it stands, it could strike or shoot with this in hand."""
        if weapon.ammunition:
            return not (
                out_of_ammunition(figure, weapon) or self._world.forbidden(figure, "aim", weapon)
            )
        return not reach.unusable(self._world, figure, weapon)

    def span(self, weapon: WeaponKind) -> int:
        """A weapon's reach in squares."""
        return reach.span(self._world, weapon)

    def reaches(
        self,
        figure: Figure,
        target: Figure,
        at: Square | None = None,
        target_at: Square | None = None,
    ) -> bool:
        """Whether its best melee weapon would reach, with either of them supposed elsewhere."""
        return reach.reaches(self._world, figure, target, at=at, target_at=target_at)

    def shots(self, weapon: WeaponKind) -> float:
        """In a round, for one who does nothing else."""
        if weapon.reload and self._world.uses("reload"):
            return 1 / (1 + (weapon.reload + 1) // 2)
        return 2 if weapon.missile == "bow" and self._world.uses("second-shot") else 1

    def lunges(self, figure: Figure) -> bool:
        """Whether it could, if it were in contact with nobody."""
        return not lunge.never_lunges(self._world, figure)

    def charge_band(self, figure: Figure, rounds_on: int) -> tuple[int, int] | None:
        """The least and most squares to a target that it could charge on the level."""
        world = self._world
        if not world.uses(charge.ID) or charge.charged_lately(figure, world.round + rounds_on):
            return None
        return charge.RUN_UP, charge.furthest(world, figure)

    @property
    def charges_straight(self) -> bool:
        return self._world.uses(straight_charge.ID)

    def size_rating(self, figure: Figure) -> int:
        """That of the weapon that it fights with, or 0 if it has none."""
        return max(rating(figure), 0)

    def spells(self, figure: Figure) -> list[SpellKind]:
        """Each that it could cast, from any source."""
        return [source.spell for source in sources(self._world, figure).values()]

    def about_to_cast(self, figure: Figure) -> bool:
        """Whether it has a spell still to cast this round, which a wound would stop."""
        world = self._world
        if not (figure.magic.spells and figure.ready) or figure.spent.attack:
            return False
        to_come = world.phase in ("magic", "action") and figure.id in self.to_come()
        return (to_come or world.phase == "surprise") and not world.forbidden(figure, "chant")

    def spell_of(self, command: Command) -> SpellKind:
        return spell_of(self._world, command)

    def affects(self, caster: Figure, spell: SpellKind, figure: Figure) -> bool:
        """Whether the spell can do anything to such a figure."""
        return means.spell_works(self._world, caster, spell, figure)

    def bite(self, weapon: WeaponKind, foe: Figure) -> float:
        """The share of the weapon's harm that gets past the foe's immunities."""
        return means.bite(self._world, weapon, foe)

    def can_harm(self, figure: Figure, foe: Figure) -> bool:
        return means.can_harm(self._world, figure, foe)

    def helpful_items(self, foes: list[Figure]) -> int:
        """The squares in which a weapon lies that would harm one of them."""
        return means.helpful_items(self._world, foes)

    def powerless(self, side: str, *, scavenging: bool = True) -> bool:
        """Whether the side can neither harm a foe nor hope to win otherwise."""
        return powerless(self._world, side, scavenging=scavenging)

    def gait(self, figure: Figure, *, forcing: bool = False) -> Gait | None:
        """The steps that the ground allows it, if it does more than walk or has doors to open.

        With `forcing` they pass stuck and held doors too, at a price that stands for the delay.
        """
        world = self._world
        if world.board.shut and works_doors(figure):
            if not forcing:
                return route_gait(world, figure)
            return through_doors(world, figure, ways_of(world, figure), forcing=True)
        return open_gait(world, figure) if ways_of(world, figure) else None

    def works_doors(self, figure: Figure) -> bool:
        return works_doors(figure)

    def must_force(self, figure: Figure, door: Door) -> bool:
        """Whether the door is stuck, or held against it."""
        return bool(resists(self._world, door, figure))

    def only_walks(self, figure: Figure) -> bool:
        return not ways_of(self._world, figure)

    def routines(self, figure: Figure) -> list[tuple[WeaponKind, ...]]:
        """Each set of blows that its melee attack could be."""
        return list(reach.routines(self._world, figure).values())

    def held_by(self, figure: Figure) -> list[tuple[Figure, State]]:
        """Those whom it would let out of a state by moving."""
        return [(victim, Grabbed.state) for victim in held_by(self._world, figure)]

    def spell_span(self, spell: SpellKind) -> int:
        """How many squares off it can be made to fall."""
        round_caster = spell.shape == "burst" and not spell.range
        return max(spell.length if round_caster else aim_range(spell), FEET) // FEET

    def afflictions(self, weapon: WeaponKind) -> list[tuple[Affliction, Infliction]]:
        """The powers that a hit with it carries."""
        return afflictions(self._world, weapon)

    def may_sacrifice(self, figure: Figure) -> bool:
        """Whether it could give up a shield to a hit."""
        return may_sacrifice(self._world, figure)

    def immobile(self, figure: Figure) -> Refusal | None:
        return immobile(self._world, figure)

    def may_be_given(self, figure: Figure, condition: str) -> bool:
        return not conditions.why_not(self._world, figure, condition)

    def keeps_seat(self, rider: Figure) -> float:
        """The chance, when an unhorsing blow hits."""
        return seat(self._world, rider).chance

    def parries(self, figure: Figure) -> int:
        """How many blows its parry would cover."""
        return blows_covered(figure)

    def parried(self, attack: Attack) -> Forecast | None:
        """The blow's forecast if its target began to parry, where it may."""
        return if_parried(self._world, attack)

    def breaks(self, figure: Figure, more_lost: int = 0) -> float:
        """The chance that losses send it fleeing at the next morale phase, given so many more."""
        world = self._world
        found = group_of(world, figure) if world.uses(morale.ID) else None
        if not found or not morale.may_break(figure):
            return 0.0
        group = found[1]
        lost = morale.losses(world, group) + more_lost
        return 1 - morale_check(world, group).chance if morale.shaken(group, lost) else 0.0

    def morale_risks(self) -> dict[int, tuple[float, float]]:
        """For all who are at risk: what `breaks` gives now, and with one more lost."""
        world, risks = self._world, dict[int, tuple[float, float]]()
        for _, group in world.having(Group) if world.uses(morale.ID) else ():
            lost = morale.losses(world, group)
            if morale.shaken(group, lost + 1):
                figures = [world.figures[each] for each in group.members]
                if members := [
                    f.id for f in figures if morale.may_break(f) and knows(self._side, f)
                ]:
                    fails = 1 - morale_check(world, group).chance
                    risks |= dict.fromkeys(members, (fails * morale.shaken(group, lost), fails))
        return risks

    def steady_groups(self) -> Iterator[tuple[list[Figure], int, float]]:
        """Each that losses have yet to shake: its able members who are known to this side, how
        many more losses would shake it, and the chance that it then fails a check.
        """
        world = self._world
        for _, group in world.having(Group) if world.uses(morale.ID) else ():
            lost = morale.losses(world, group)
            able = [f for f in morale.members(world, group) if f.able and knows(self._side, f)]
            more = next((n for n in range(len(able)) if morale.shaken(group, lost + n)), 0)
            if more and any(map(morale.may_break, able)):
                yield able, more, 1 - morale_check(world, group).chance

    def holds_ground(self, figure: Figure) -> bool:
        """Whether it would count, standing on an objective's ground."""
        return holds_ground(figure)

    def rounds_to_lurk(self, figure: Figure) -> int:
        """How many more rounds, after this, can end before it counts as idle in hiding."""
        since = figure.undetected.since if figure.undetected else self._world.round + 1
        return since + IDLE_ROUNDS - 1 - self._world.round
