"""Who strikes first in melee: the longer weapon as a fight opens, the shorter after that."""

from itertools import dropwhile

from msgspec.structs import replace

from game.core.action import Action
from game.core.commands import Preview
from game.core.content import WeaponKind
from game.core.facts import label
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.world import Step, World
from game.rules.ground.squares import adjacent, near
from game.rules.melee.lunge import SPAN as LUNGE_SPAN
from game.rules.melee.lunge import lunge_squares
from game.rules.melee.reach import best_weapon, reaches, span
from game.rules.round.action_economy import may_strike
from game.rules.round.first_round import fresh
from game.rules.round.phases import Turn, pending_turns

ID = "strike-order"
WEAPONLESS = -1
_WAITS = label(ID, "waits", "Draws now, and strikes in that weapon's later place in the order.")


class StrikeOrder(Rule):
    id = ID
    title = "Strike order"

    def warns(self, world: World, figure: Figure, action: Action, preview: Preview) -> Preview:
        attack = preview.attack
        drawn = attack and attack.kind == "regular" and attack.weapon is not figure.wields
        if attack and drawn and not attack.ranged and would_wait(world, figure, attack.weapon):
            return replace(preview, costs=(*preview.costs, _WAITS))
        return preview

    def drew(self, world: World, figure: Figure) -> None:
        if (
            figure.wields
            and not figure.spent.attack
            and (later := _later_place(world, figure, figure.wields))
        ):
            now, then, turn = later
            del world.stack[now]
            world.stack.insert(then, turn)


def _later_place(world: World, figure: Figure, drawn: WeaponKind) -> tuple[int, int, Turn] | None:
    """Where on the stack its turn is, where it would go with that weapon, and the turn."""
    if world.phase != "melee" or not world.uses(ID) or not drawn.reach or drawn.weaponless:
        return None
    turns = list(dropwhile(lambda found: found[1].actor != figure.id, pending_turns(world)))
    if not turns or drawn in figure.nature.attacks:
        return None
    now, turn = turns[0][0], replace(turns[0][1], rating=drawn.size_rating)
    if _place(world, turn) <= _place(world, turns[0][1]):
        return None
    # The weaponless in a later round go by DEX, and keep their places.
    sooner = [
        at
        for at, other in turns[1:]
        if (other.fresh or other.rating != WEAPONLESS)
        and _place(world, other) < _place(world, turn)
    ]
    return now, min(sooner, default=now), turn


def would_wait(world: World, figure: Figure, drawn: WeaponKind) -> bool:
    """Whether another's blow would now come before its own, if it drew this."""
    later = _later_place(world, figure, drawn)
    passed = world.stack[later[1] : later[0]] if later else ()
    return any(
        isinstance(step, Turn) and _opponents(world, world.figures[step.actor]) for step in passed
    )


def rating(figure: Figure) -> int:
    """The S-R of the melee weapon in hand. Claws, fists and bows make one weaponless."""
    held = figure.wields
    return held.size_rating if held and held.reach and not held.weaponless else WEAPONLESS


def opening_place(figure: Figure, size_rating: int) -> tuple[int, int]:
    """Sorts those who are in the first round of a fight."""
    return -size_rating, figure.quickness.rank


def _opponents(world: World, figure: Figure) -> list[Figure]:
    weapon = best_weapon(world, figure)
    return [
        foe
        for foe in near(
            world.foes(figure.side), figure.at, figure.size, max(span(world, weapon), LUNGE_SPAN)
        )
        if reaches(world, figure, foe, weapon) or lunge_squares(world, figure, foe)
    ]


def melee_order(world: World, by_dex: list[Figure]) -> list[Turn]:
    """One order for the whole field."""
    if not world.uses(ID):
        return [Turn(figure.id) for figure in by_dex]
    opponents = {figure: _opponents(world, figure) for figure in by_dex}
    first, armed, weaponless = [], [], []
    for figure, foes in opponents.items():
        if foes and all(fresh(figure, foe) for foe in foes):
            first.append(figure)
        elif rating(figure) == WEAPONLESS:
            weaponless.append(figure)
        else:
            armed.append(figure)
    first.sort(key=lambda figure: opening_place(figure, rating(figure)))
    rest = sorted(armed, key=rating)
    after_the_armed = len(rest)
    # Slowest first, so that one weaponless creature can find its place before another.
    for figure in reversed(weaponless):
        foes = opponents[figure]
        foes = [foe for foe in foes if adjacent(world, figure, foe)] or foes
        slower = [f for f in foes if f.quickness.rank > figure.quickness.rank and f in rest]
        place = min((rest.index(foe) for foe in slower), default=after_the_armed)
        rest.insert(place, figure)
        after_the_armed += place < after_the_armed
    return [Turn(f.id, rating(f), fresh=True) for f in first] + [
        Turn(f.id, rating(f)) for f in rest
    ]


def out_of_the_fight(world: World, lunger: Figure) -> tuple[int, ...]:
    """Foes near a lunger who have nobody in reach before he steps."""
    return tuple(
        foe.id
        for foe in near(world.foes(lunger.side), lunger.at, lunger.size, world.longest_reach + 1)
        if not foe.is_horse
        and not any(
            reaches(world, foe, other)
            for other in near(world.foes(foe.side), foe.at, foe.size, world.longest_reach)
        )
    )


def _turn_of(world: World, figure: Figure) -> Turn:
    turns = (turn for _, turn in pending_turns(world) if turn.actor == figure.id)
    return next(turns, None) or Turn(figure.id, rating(figure))


def strikes_before(world: World, foe: Figure, lunger: Figure) -> bool:
    """The order of these two alone."""
    theirs, mine = _turn_of(world, foe).rating, _turn_of(world, lunger).rating
    if fresh(foe, lunger):
        return opening_place(foe, theirs) < opening_place(lunger, mine)
    if theirs == mine or WEAPONLESS in (theirs, mine):
        return foe.quickness.rank < lunger.quickness.rank
    return theirs < mine


def answers_a_lunge(world: World, foe: Figure, lunger: Figure) -> bool:
    return (
        world.phase == "melee"
        and world.uses(ID)
        and may_strike(foe)
        and not (foe.spent.attack or lunger.undetected)
    )


class BringIn(Step, frozen=True):
    """After a lunge's step: those whom it brought into the fight take their places."""

    lunger: int
    bystanders: tuple[int, ...]

    def run(self, world: World) -> None:
        lunger = world.figures[self.lunger]
        sooner = []
        for foe in (world.figures[entity] for entity in self.bystanders):
            if not (answers_a_lunge(world, foe, lunger) and reaches(world, foe, lunger)):
                continue
            before = strikes_before(world, foe, lunger)
            turn = replace(_turn_of(world, foe), fresh=fresh(foe, lunger))
            for place, pending in list(pending_turns(world)):
                if pending.actor == foe.id:
                    del world.stack[place]
            if before:
                sooner.append(turn)
            else:
                self._queue(world, turn)
        world.push(*sorted(sooner, key=lambda turn: _place(world, turn)))

    def _queue(self, world: World, turn: Turn) -> None:
        place = len(world.stack)
        for at, pending in pending_turns(world):
            if pending.actor != self.lunger and _place(world, pending) > _place(world, turn):
                break
            place = at
        world.stack.insert(place, turn)


def _place(world: World, turn: Turn) -> tuple[bool, int, int]:
    size_rating = -turn.rating if turn.fresh else turn.rating
    return not turn.fresh, size_rating, world.figures[turn.actor].quickness.rank
