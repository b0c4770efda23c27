"""A rush into contact, and a blow at the end of it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from game.core.blow import Blow
from game.core.board import FEET, TERRAIN, Square, distance, footprint
from game.core.commands import Command, Preview, Refusal
from game.core.components import Charged
from game.core.events import ChargeBegan
from game.core.facts import label
from game.core.figure import Figure, squares_between
from game.core.forecast import Attack
from game.core.routes import Flood
from game.core.rule import Rule
from game.core.states import State, Status
from game.core.world import Step, World
from game.rules.doors.passage import doors_passed
from game.rules.ground.contact import contacts
from game.rules.ground.squares import (
    OUT_OF_SIGHT,
    adjacent,
    block_around,
    footing,
    gait_of,
    near,
    obstacles,
    seen,
    sees,
)
from game.rules.melee.lunge import detour
from game.rules.melee.strike import MeleeAction, Swing
from game.rules.movement import straight_charge
from game.rules.movement.charge_slope import extra_squares, slope
from game.rules.movement.meet_charge import meeting, meeting_risks
from game.rules.movement.move import allowance, cannot_set_off, flood_from, plan, risks, set_off
from game.rules.rolls.to_hit import forecast

ID = "charge"
RUN_UP = 3  # squares
_IN_CONTACT = Refusal(ID, "One who is in contact with a foe cannot charge.")
_TWICE = Refusal(ID, "Nobody charges two rounds running.")
_TOO_CLOSE = Refusal(ID, f"Too near to charge: the target must be at least {RUN_UP * FEET}' away.")
_TOO_FAR = Refusal(ID, "The target is more than twice the move away.")
_NO_WAY = Refusal(ID, "No route over open ground reaches a free square there in twice the move.")
_SPENDS = label(ID, "spends", "Uses the attack and the move, and there is no charging next round.")
_CHARGED = State("charged", ID, icon="charge", badge=False)
_CHARGING = label(ID, "charging", "Charging")


def furthest(world: World, figure: Figure) -> int:
    """In squares, to a target on the level."""
    return 2 * allowance(world, figure)


def charged_lately(figure: Figure, in_round: int) -> bool:
    return bool(figure.charged and figure.charged.round >= in_round - 1)


def _hindrance(world: World, figure: Figure, ends: int, feet: int) -> str:
    """What keeps a charge of so many feet from all of these squares."""
    board, flood = world.board, flood_from(world, figure, None)
    if not ends & footing(world, figure):
        return "There is no free square beside the target to charge to."
    _, nearest = next(flood.nearest_first(ends), (0, 0))
    if not nearest:
        return "Foes or impassable ground bar every way to the target."
    own = footprint(figure.at, figure.size)
    route = flood.route(next(iter(board.grid.squares(nearest))))
    if any(doors_passed(world, figure.size, *step) for step in pairwise(route)):
        return "A shut door is in the way, and no charge may pass one."
    for step in route:
        for square in footprint(step, figure.size):
            word = board.terrain_at(square)
            if (
                square not in own
                and TERRAIN[word].cost
                and straight_charge.hinders(world, figure, word)
            ):
                ground = straight_charge.SLOW_GROUND[word]
                return f"{ground} is in the way, and no charge may enter it."
    return f"The way round to the target is longer than the charge's {feet}'."


def _down_lanes(world: World, figure: Figure, ends: int, steps: int) -> int:
    """The squares that lie one beyond a clear lane to any of these ends."""
    grid, beyond = world.board.grid, [0] * (steps + 1)
    if figure.size == 1 and not gait_of(world, figure).airborne:
        ends &= straight_charge.unshadowed(world.board, figure.at, steps, ~ends)
    for end in grid.squares(ends):
        if straight_charge.is_clear(world, figure, end):
            beyond[distance(figure.at, end)] |= grid.bit(end)
    return sum(
        grid.grown(grid.covered(mask, figure.size)) & ~block_around(world, figure, far)
        for far, mask in enumerate(beyond)
    )


class ChargeAction(MeleeAction):
    id = rule = ID
    title = "Charge"
    summary = "Rush a foe from 15' to twice the move away, and strike at +1 to hit and damage."
    phases = ("movement",)
    uses_move = True
    nothing = "No foe is in sight, 15' or more away, and within twice the move by a clear way."

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        if contacts(world, figure):
            return _IN_CONTACT
        if charged_lately(figure, world.round):
            return _TWICE
        return cannot_set_off(world, figure) or super().bar(world, figure)

    def ground(self, world: World, figure: Figure) -> Flood:
        return flood_from(world, figure, furthest(world, figure), easy_only=True)

    def limit(self, world: World, figure: Figure, foe: Figure) -> int:
        """The longest route, in squares: the last 5' to the target count too."""
        return furthest(world, figure) + extra_squares(world, figure, foe) - 1

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        squares = furthest(world, figure) + 1
        foes = near(world.foes(figure.side), figure.at, figure.size, squares)
        return self.commands(world, figure, foes)

    def options(self, world: World, figure: Figure) -> Iterator[Command]:
        # Without `check`'s search for a cause, which only a refused player needs.
        return (c for c in self.candidates(world, figure) if not self._refusal(world, figure, c))

    def _beside(self, world: World, figure: Figure, foe: Figure) -> int:
        grid = world.board.grid
        return grid.overlapping(grid.beside(foe.mask), figure.size) & ~obstacles(world, figure)[1]

    def _ends(self, world: World, figure: Figure, foe: Figure) -> int:
        if world.uses(straight_charge.ID):
            clear = straight_charge.clear_ends(world, figure, foe)
            if clear and gait_of(world, figure).prices:  # a lane may be slow going
                clear &= self.ground(world, figure).within(self.limit(world, figure, foe))
            return clear
        beside = self._beside(world, figure, foe)
        return beside & self.ground(world, figure).within(self.limit(world, figure, foe))

    def threatens(self, world: World, figure: Figure) -> int:
        """The mask of squares in which it could charge a foe."""
        board, grid = world.board, world.board.grid
        flood, taken = self.ground(world, figure), obstacles(world, figure)[1]
        level = furthest(world, figure) - 1
        ends = flood.reached & ~taken
        if world.uses(straight_charge.ID):
            downhill = _down_lanes(world, figure, ends, level + 1)
            near_enough = downhill & block_around(world, figure, level + 1)
        else:
            near_enough, downhill = (
                grid.grown(grid.covered(flood.within(limit) & ends, figure.size))
                for limit in (max(level, 0), level + 1)
            )
        if world.uses("charge-slope"):
            for square in grid.squares(downhill & ~near_enough):
                if board.elevation_at(square) < board.elevation_at(figure.at):
                    near_enough |= grid.bit(square)
        return seen(world, figure, near_enough & ~block_around(world, figure, RUN_UP - 1))

    def approaches(self, world: World, figure: Figure, command: Command) -> list[Square]:
        foe = world.figures[command.target]
        ends = world.board.grid.squares(self._ends(world, figure, foe))
        straightest = sorted(ends, key=lambda square: detour(figure.at, square, foe.at))
        if world.uses(straight_charge.ID):  # every lane is as long
            return straightest
        flood = self.ground(world, figure)
        return sorted(straightest, key=lambda square: flood.cost(square) or 0)

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        refusal = self._refusal(world, figure, command)
        if refusal not in (_TOO_FAR, _NO_WAY):
            return refusal
        foe = world.figures[command.target]
        most = (self.limit(world, figure, foe) + 1) * FEET
        if refusal is _TOO_FAR:
            apart = squares_between(figure, foe) * FEET
            return Refusal(ID, f"Too far: the target is {apart}' off, and the charge is {most}'.")
        if world.uses(straight_charge.ID):
            lanes = straight_charge.lane_ends(world, figure, foe)
            lanes = [end for end in lanes if command.square in (None, end)]
            if not lanes:
                return Refusal(straight_charge.ID, "A charge ends on the near side of its target.")
            end = min(lanes, key=lambda end: detour(figure.at, end, foe.at))
            if straight_charge.is_clear(world, figure, end):
                return Refusal(ID, f"At its pace on this ground, that uses more than {most}'.")
            return straight_charge.blocked(world, figure, end)
        ends = self._beside(world, figure, foe)
        if command.square:
            ends &= world.board.grid.bit(command.square)
        return Refusal(ID, _hindrance(world, figure, ends, most))

    def _refusal(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        if refusal := super().check(world, figure, command):
            return refusal
        if self.weapon(world, figure, command).id == "fist":
            return Refusal(
                ID, "Nobody charges bare-handed: it takes a melee weapon, or claws or teeth."
            )
        foe = world.figures[command.target]
        apart = squares_between(figure, foe)
        if apart < RUN_UP:
            return _TOO_CLOSE
        if apart - 1 > self.limit(world, figure, foe):
            return _TOO_FAR
        if not sees(world, figure, foe):
            return OUT_OF_SIGHT
        ends = self._ends(world, figure, foe)
        if command.square:
            ends &= world.board.grid.bit(command.square)
        return None if ends else _NO_WAY

    def _route_and_attack(
        self, world: World, figure: Figure, command: Command
    ) -> tuple[tuple[Square, ...], Attack]:
        foe = world.figures[command.target]
        end = command.square or self.approaches(world, figure, command)[0]
        if world.uses(straight_charge.ID):
            route = straight_charge.lane(world, figure, end)
        else:
            flood = self.ground(world, figure)
            route, _ = plan(world, figure, flood, end, flood.cost(end) or 0)
        return route, Attack(
            figure.id, foe.id, self.weapon(world, figure, command), ID,
            intent=self.intent(world, figure, command), slope=slope(world, figure, foe), at=end,
        )  # fmt: skip

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        route, attack = self._route_and_attack(world, figure, command)
        return Preview(
            self.label(world, figure, command), route, len(route) * FEET,
            (forecast(world, attack),),
            risks=(*risks(world, figure, route, ID), *meeting_risks(world, attack)),
            notes=(_SPENDS,), attack=attack, costs=self.costs(figure, command),
        )  # fmt: skip

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        route, attack = self._route_and_attack(world, figure, command)
        self.draw(world, figure, command)
        world.put(figure.id, Charged(world.round))
        world.push(Arrive(attack))
        set_off(world, figure, route, ID)
        world.emit(ChargeBegan(rule=ID, actor=figure.id, target=attack.target))


def _reached_target(world: World, attack: Attack) -> bool:
    charger, target = world.figures[attack.attacker], world.figures[attack.target]
    return (
        charger.ready
        and not charger.prone
        and charger.at == attack.at
        and target.present
        and adjacent(world, charger, target)
    )


class Arrive(Step, frozen=True):
    attack: Attack

    def run(self, world: World) -> None:
        if _reached_target(world, self.attack):
            before, after = meeting(world, self.attack)
            world.push(*before, Impact(self.attack), *after)
            for rule in world.book.by_hook["charged"]:
                rule.charged(world, self.attack)


class Impact(Step, frozen=True):
    attack: Attack

    def run(self, world: World) -> None:
        if _reached_target(world, self.attack):
            world.push(Swing(self.attack))


class Charge(Rule):
    id = ID
    title = "Charge"
    blows = ("charge",)
    actions = (ChargeAction(),)

    def statuses(self, world: World, figure: Figure) -> Iterator[Status]:
        if figure.charged and charged_lately(figure, world.round):
            when = "next" if figure.charged.round == world.round else "this"
            yield Status(_CHARGED, f"Cannot charge {when} round.")

    def modify(self, blow: Blow) -> None:
        blow.to_hit(1, _CHARGING)
        blow.to_damage(1, _CHARGING)
