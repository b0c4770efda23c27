"""What the known foes could do to a figure, wherever it stood, from now until next round's move.

The figure is put on the square in a copy of the battle as its side pictures it, and each foe's turn
is rehearsed there. A foe is counted from where it stands, with the one charge, lunge or, under side
initiative, move that its blow allows. The long answers are generators, which yield often.
"""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterable, Iterator
from functools import cached_property
from itertools import chain, count, groupby
from typing import NamedTuple, TypeVar

from game.core.action import Action
from game.core.board import Square, distance
from game.core.commands import Command, Preview, Refusal
from game.core.components import Position, Undetected
from game.core.decision import Decision
from game.core.figure import Figure, covering
from game.core.forecast import Attack, Effect, Forecast
from game.core.scenario import PHASES
from game.core.states import State, state_of
from game.core.world import World
from game.rules.defence.parry import EndParry
from game.rules.ground.squares import block_around, seen
from game.rules.magic.enchantments import doubles
from game.rules.magic.spell_effects import SpellDamage
from game.rules.melee.lunge import SPAN as LUNGE_SPAN
from game.rules.melee.reach import best_weapon, span
from game.rules.movement.stand_and_mount import Recover
from game.rules.rolls.to_hit import forecast
from game.rules.round.phases import Turn, compelled, pending_turns
from game.rules.round.side_initiative import SidesAct
from game.systems.processors import by_dex
from game.systems.threats import charge_range
from game.systems.view import View

T = TypeVar("T")
Work = Generator[None, None, T]

_AGAIN = "second_shot"
_ACTIONS = ("attack", "charge", "shoot", "throw", "cast", _AGAIN)
_SAMPLES = 3  # squares tried, of many alike, before all are taken to be out of reach


def chance_to_fell(blows: Iterable[Forecast], effects: Iterable[Effect], hp: int) -> float:
    """That these blows and spells, all on one figure, do this much between them."""
    left = {hp: 1.0}
    spells = (effect.note for effect in effects if isinstance(effect.note, SpellDamage))
    for each in chain[Forecast | SpellDamage](blows, spells):
        left = each.leaves(left)
    return left.get(0, 0.0)


class Incoming(NamedTuple):
    """One foe's attack on the figure."""

    foe: int
    how: str  # the action's id; or "lunge"; or "move", for a move and then a blow
    preview: Preview
    forecasts: tuple[Forecast, ...]
    effects: tuple[Effect, ...]  # a spell's, on this figure alone
    next_round: bool

    @property
    def damage(self) -> float:
        """The mean, with misses and saves allowed for."""
        blows = sum(each.chance * each.mean_damage for each in self.forecasts)
        return blows + sum(e.chance * e.damage + (1 - e.chance) * e.otherwise for e in self.effects)

    @property
    def disables(self) -> float:
        """The chance that it takes the figure out of the fight other than by damage."""
        spared = 1.0
        for chance, state in self._states():
            spared *= 1 - chance * state.disables
        return 1 - spared

    def harm(self, hp: int) -> float:
        """Its damage, with being disabled counted as all these hit points, and crippled as some."""
        crippled = sum(-p * state.worth for p, state in self._states() if not state.disables)
        return self.damage + (self.disables + crippled) * hp

    def _states(self) -> list[tuple[float, State]]:
        """The grave states that it may bring, each with its chance."""
        effects = [(f.chance, effect) for f in self.forecasts for effect in f.effects]
        effects += [(1.0, effect) for effect in self.effects]
        states = ((hits * e.chance, state_of(e.state)) for hits, e in effects if e.state)
        return [(chance, state) for chance, state in states if state.grave]


class Danger(NamedTuple):
    """Each foe's worst attack on one square, and any second shot, with the worst first."""

    square: Square
    attacks: tuple[Incoming, ...]
    hp: int

    @property
    def damage(self) -> float:
        return sum(attack.damage for attack in self.attacks)

    @property
    def falls(self) -> float:
        """The chance that they fell it between them."""
        blows = (blow for attack in self.attacks for blow in attack.forecasts)
        effects = (effect for attack in self.attacks for effect in attack.effects)
        return chance_to_fell(blows, effects, self.hp)


class _Chance(NamedTuple):
    """An action that a foe may have, in a turn that is yet to come."""

    world: World
    phase: str
    foe: Figure
    action: Action

    def turn(self) -> Decision:
        self.world.phase = self.phase
        return Decision(self.world, Turn(self.foe.id))


class _Patch(NamedTuple):
    """Squares in which an attack would do the same harm."""

    harm: float
    mask: int
    again: bool  # it is a second shot, which adds to the foe's worst attack


class Dangers:
    """For one figure at one decision. One who is undetected is supposed to have been seen.

    With `this_round` it looks only to the end of the round. In deployment, to the first move.
    """

    def __init__(self, view: View, figure: Figure, *, this_round: bool = False) -> None:
        self._view, self._me, self._this_round = view, figure, this_round
        self._chances: list[_Chance] = []
        self._turns: set[tuple[int, str, int]] = set()  # each a round, a phase and a foe
        self._shoots_twice: dict[tuple[int, int], bool] = {}
        self._crowd: Counter[Square] = Counter()  # how many foes have each square in reach
        self._preparing = self._prepare()

    def at(self, square: Square) -> Work[Danger]:
        hp, worst = self._me.health.hp, dict[tuple[int, bool], Incoming]()
        attacks = yield from self.attacks(square)
        for attack in sorted(attacks, key=lambda each: (-each.harm(hp), each.how == _AGAIN)):
            worst.setdefault((attack.foe, attack.how == _AGAIN), attack)
        return Danger(square, tuple(worst.values()), hp)

    def attacks(self, square: Square) -> Work[list[Incoming]]:
        """Every one that could be made on that square, though a foe must choose among its own."""
        yield from self._prepared()
        found: list[Incoming] = []
        for chance in self._chances:
            found += self._attacks(chance, square)
            yield
        return found

    def everywhere(self) -> Work[dict[Square, float]]:
        """The harm in each square that has any, as `at` would sum it.

        Far from a foe, one square stands for all at that range on the same ground, so the figures
        there are estimates.
        """
        yield from self._prepared()
        world, grid = self._view.copy_of_world(), self._view.board.grid
        for foe in world.foes(self._me.side):
            reach = block_around(world, foe, span(world, best_weapon(world, foe)))
            self._crowd.update(grid.squares(grid.overlapping(reach, self._me.size)))
        total: dict[Square, float] = defaultdict(float)
        for _, chances in groupby(self._chances, lambda chance: chance.foe.id):
            patches: list[_Patch] = []
            for chance in chances:
                yield from self._survey(chance, patches)
            counted = {False: 0, True: 0}
            for harm, mask, again in sorted(patches, reverse=True):
                for square in grid.squares(mask & ~counted[again]):
                    total[square] += harm
                counted[again] |= mask
            yield
        return dict(total)

    @cached_property
    def room(self) -> int:
        """The mask of squares that the figure could stand in."""
        me, grid = self._me, self._view.board.grid
        others = (f for f in self._view.figures if f.present and f not in (me, me.horse))
        gait = self._view.ask.gait(me)
        ground = gait.footing if gait else grid.standing(me.size)
        return ground & ~grid.overlapping(covering(others), me.size)

    def has_room_at(self, square: Square) -> bool:
        board = self._view.board
        return board.holds(square) and bool(self.room & board.grid.bit(square))

    # Who has a turn to come

    def _prepared(self) -> Iterator[None]:
        # Not `yield from`, which would close the shared generator along with one that is dropped.
        for _ in self._preparing:
            yield

    def _prepare(self) -> Iterator[None]:
        ends_sooner = self._this_round or self._view.phase == "setup"
        for next_round in (False,) if ends_sooner else (False, True):
            world = self._view.copy_of_world(next_round=next_round)
            world.remove(self._me.id, Undetected)
            yield
            turns = list(self._turns_to_come(world, next_round))
            self._turns |= {(world.round, phase, foe.id) for phase, foe in turns}
            for phase, foe in turns:
                if world.by_sides:
                    _begin_turn(world, foe)
                self._chances += (
                    _Chance(world, phase, foe, action)
                    for action in world.book.opening[phase]
                    if action.id in _ACTIONS and foe.ready and action.suits(world, foe)
                )
            yield
        self._chances.sort(key=lambda chance: chance.foe.id)

    def _turns_to_come(self, world: World, next_round: bool) -> Iterator[tuple[str, Figure]]:
        """The foes' turns in that world's round, or in a new one as far as the figure's move."""
        me, foes = world.figures[self._me.id], world.foes(self._me.side)
        waiting = {turn.actor for _, turn in pending_turns(world)}
        whole = next_round or world.phase == "setup"  # the round has yet to begin
        if world.by_sides:
            later = {side for s in world.stack if isinstance(s, SidesAct) for side in s.sides}
            # Next round they may win the initiative.
            yield from (("action", f) for f in foes if whole or f.id in waiting or f.side in later)
            return
        now = -1 if whole else PHASES.index(world.phase)
        order = by_dex(world)
        for place, phase in enumerate(PHASES):
            acting = foes if place > now else [f for f in foes if place == now and f.id in waiting]
            if phase == "movement" and whole:
                acting = [foe for foe in acting if foe in order[: order.index(me)]]
            yield from ((phase, foe) for foe in acting)

    # What one foe could do in one turn

    def _attacks(self, chance: _Chance, square: Square) -> list[Incoming]:
        """The worst use of this action on that square, and the second shot that would follow."""
        world, me = chance.world, chance.world.figures[self._me.id]
        _stand(world, me, square)
        found = self._worst(chance)
        if not found and world.by_sides and chance.action.id == "attack":
            found = self._after_a_move(chance)
        if not found:
            return []
        if found.how == "shoot" and self._shoots_again(chance):
            return [found, found._replace(how=_AGAIN)]
        return [found]

    def _worst(self, chance: _Chance) -> Incoming | None:
        world, _, foe, action = chance
        decision, me, found = chance.turn(), world.figures[self._me.id], []
        if isinstance(decision.action(action.id), Refusal):
            return None
        for command in action.candidates(world, foe):
            aimed = command.target == me.id or command.square in (me.at, foe.at)
            if aimed and not decision.refusal(command):
                preview = decision.outcome(command)
                how = "lunge" if action.id == "attack" and preview.route else action.id
                blows = tuple(each for each in preview.forecasts if each.target == me.id)
                effects = tuple(each for each in preview.effects if each.figure == me.id)
                if any(each.intent for each in blows):
                    continue
                blows += _hasted(world, foe, preview, blows)
                later = world.round > self._view.round
                found.append(Incoming(foe.id, how, preview, blows, effects, later))
        hp = me.health.hp
        return max((a for a in found if a.harm(hp)), key=lambda a: a.harm(hp), default=None)

    def _after_a_move(self, chance: _Chance) -> Incoming | None:
        world, _, foe, _ = chance
        me, start, found = world.figures[self._me.id], foe.at, None
        grid, reach = world.board.grid, span(world, best_weapon(world, foe))
        near = grid.overlapping(block_around(world, me, reach), foe.size)
        squares = grid.squares(chance.turn().destinations("move") & near)
        for square in sorted(squares, key=lambda at: distance(at, me.at, foe.size, me.size)):
            _stand(world, foe, square)
            if found := self._worst(chance):
                break
        _stand(world, foe, start)
        return found and found._replace(how="move")

    def _shoots_again(self, chance: _Chance) -> bool:
        world, _, foe, action = chance
        key, phase = (world.round, foe.id), "action" if world.by_sides else "movement"
        if key not in self._shoots_twice and (world.round, phase, foe.id) in self._turns:
            before = world.snapshot()
            chance.turn().answer(action, Command(action.id, self._me.id))
            again = chance._replace(phase=phase).turn().refusal(Command(_AGAIN, self._me.id))
            self._shoots_twice[key] = not again
            world.restore(before)
        return self._shoots_twice.get(key, False)

    # The whole map

    def _survey(self, chance: _Chance, patches: list[_Patch]) -> Iterator[None]:
        """Adds the patches that this chance could reach."""
        world, _, foe, action = chance
        grid, size, room = world.board.grid, self._me.size, self.room
        self._lift(world)
        decision = chance.turn()
        if isinstance(decision.action(action.id), Refusal):
            return

        def within(squares: int) -> int:
            return grid.overlapping(block_around(world, foe, squares), size) & room

        if action.id == "charge":
            reached = grid.overlapping(charge_range(decision), size) & room
            yield from self._sample(chance, self._alike(reached), patches)
            return
        reach = span(world, best_weapon(world, foe))
        close = within(max(reach, LUNGE_SPAN) if action.id == "attack" else 1)
        walked = grid.covered(decision.destinations("move"), foe.size) if world.by_sides else 0
        yield from self._sample(chance, self._each(close), patches)
        if action.id == "attack":
            for _ in range(reach):
                walked = grid.beside(walked)
            reached = grid.overlapping(walked, size) & room & ~close
            yield from self._sample(chance, self._alike(reached), patches)
            return
        for squares in count(2):
            ring = within(squares) & ~within(squares - 1)
            ring &= grid.overlapping(seen(world, foe, grid.covered(ring, size)), size)
            # A wall may shield one square from an area, and not the next.
            groups = self._each(ring) if action.id == "cast" else self._alike(ring)
            in_range = yield from self._sample(chance, groups, patches)
            if (ring and not in_range) or within(squares) == room:
                return

    def _each(self, mask: int) -> Iterable[list[Square]]:
        return ([square] for square in self._view.board.grid.squares(mask))

    def _alike(self, mask: int) -> Iterable[list[Square]]:
        """Its squares, grouped by their ground and by how many foes could join in a blow there."""
        board, groups = self._view.board, defaultdict(list)
        for square in board.grid.squares(mask):
            ground = board.terrain_at(square), board.elevation_at(square)
            groups[ground, self._crowd[square]].append(square)
        return groups.values()

    def _sample(
        self, chance: _Chance, groups: Iterable[list[Square]], patches: list[_Patch]
    ) -> Work[bool]:
        """Makes a patch of each group, by trying one square of it. Returns whether it made any."""
        before, hp = len(patches), self._me.health.hp
        for squares in groups:
            yield
            stride = len(squares) // _SAMPLES or 1
            tries = (self._attacks(chance, square) for square in squares[stride // 2 :: stride])
            for attack in next(filter(None, tries), ()):
                mask = sum(map(self._view.board.grid.bit, squares))
                patches.append(_Patch(attack.harm(hp), mask, attack.how == _AGAIN))
        yield
        return len(patches) > before

    def _lift(self, world: World) -> None:
        """Takes the figure off the board, where it would bar ways that it will have left."""
        for each in filter(None, (self._me, self._me.horse)):
            world.remove(each.id, Position)


def _hasted(
    world: World, foe: Figure, preview: Preview, blows: tuple[Forecast, ...]
) -> tuple[Forecast, ...]:
    """The further blows that haste allows. That after a charge is a plain one."""
    attack, again = preview.attack, tuple(filter(doubles, blows))
    if again and attack and attack.kind == "charge":
        return (forecast(world, Attack(foe.id, attack.target, attack.weapon, at=attack.at)),)
    return again


def _stand(world: World, figure: Figure, square: Square) -> None:
    for each in (figure, figure.horse):
        if each and not (each.position and each.at == square):
            world.put(each.id, Position(square))


def _begin_turn(world: World, foe: Figure) -> None:
    """Ends what lasts, under side initiative, only until the foe's turn begins."""
    for step in compelled(world, foe, "melee"):
        if isinstance(step, EndParry | Recover):
            step.run(world)
