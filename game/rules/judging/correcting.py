"""Checks a judge's corrections, and carries them out."""

from msgspec.structs import replace

from game.core import components as c
from game.core import corrections as k
from game.core.action import Action
from game.core.board import Square
from game.core.commands import CORRECT, Command, Refusal
from game.core.content import Content
from game.core.dice import MOST_PLUS
from game.core.edges import inner_edges
from game.core.events import Corrected
from game.core.figure import Figure
from game.core.knowledge import knows
from game.core.scenario import Unit
from game.core.world import World
from game.rules.characters.enlisting import item_from
from game.rules.gear.kit import leave, loose_items
from game.rules.ground.squares import IMPASSABLE, TAKEN, come_to_rest, footing, occupied
from game.rules.judging import conditions, figures, modifiers
from game.rules.judging.conditions import ID
from game.rules.rolls.damage import fall, revive
from game.rules.rolls.to_hit import Land
from game.rules.stealth.undetected import reveal

MOST_FIGURES = 1000  # with their horses, and those that have left
_OFF_THE_MAP = Refusal("squares", "That square is off the map.")
_UNKNOWN = Refusal(ID, "This battle's tables lack something that it has.")


class Correct(Action):
    id = CORRECT
    rule = ID
    title = "Correct"
    any_time = True

    def candidates(self, world: World, figure: Figure) -> tuple[Command, ...]:
        return ()

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        correction = command.correction
        if correction is None:
            return Refusal(ID, "Say what is to be corrected.")
        if isinstance(correction, k.Several | k.AddFigure | k.RemakeFigure):
            return _tried(world, correction)
        return _refusal(world, correction) or _no_room(world, correction)

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        assert command.correction
        moved = [carry_out(world, each) for each in _each(command.correction)]
        # Only now, so that two may change places.
        for mover in filter(None, moved):
            come_to_rest(world, mover)
        _call_off_blows(world, {mover.id for mover in moved if mover})
        world.invalidate()


def _each(correction: k.Correction | k.Several) -> tuple[k.Correction, ...]:
    return correction.corrections if isinstance(correction, k.Several) else (correction,)


def _tried(world: World, correction: k.Correction | k.Several) -> Refusal | None:
    """The first refusal, as they are made one after another in a copy."""
    trial = World(world.scenario, world.book, world.snapshot())
    try:
        for each in _each(correction):
            if refusal := _refusal(trial, each):
                return refusal
            figure = carry_out(trial, each)
            if figure and figure.position and (refusal := _no_footing(trial, figure, figure.at)):
                return refusal
            alone = each is correction and figure and figure.present
            if alone and figure and occupied(trial, figure) & trial.board.grid.bit(figure.at):
                return TAKEN
    finally:
        trial.close()
    return None


def _no_footing(world: World, figure: Figure, at: Square) -> Refusal | None:
    grid = world.board.grid
    return (
        None if grid.bit(at) & (footing(world, figure) | grid.standing(figure.size)) else IMPASSABLE
    )


def _no_room(world: World, correction: k.Correction) -> Refusal | None:
    if not isinstance(correction, k.MoveFigure):
        return None
    figure = world.figures[correction.figure]
    figure = figure.rider or figure
    taken = figure.present and occupied(world, figure) & world.board.grid.bit(correction.to)
    return _no_footing(world, figure, correction.to) or (TAKEN if taken else None)


def _refusal(world: World, correction: k.Correction) -> Refusal | None:
    match correction:
        case k.AddFigure(unit):
            if len(world.figures) >= MOST_FIGURES:
                return Refusal(ID, f"A battle holds at most {MOST_FIGURES} figures.")
            return _unfit(world, unit, None) if world.board.holds(unit.at) else _OFF_THE_MAP
        case k.SetItems(at, things):
            if not all(_exists(world.content, thing) for thing in things):
                return _UNKNOWN
            return None if world.board.holds(at) else _OFF_THE_MAP
        case k.SetDoor(edge):
            return None if edge in world.board.doors else Refusal(ID, "There is no door there.")
        case k.RetypeDie(figure=0):
            return None
    figure = world.figures.get(correction.figure)
    if not figure or (figure.gone and not isinstance(correction, k.RetypeDie)):
        return Refusal(ID, "There is no such figure in the battle.")
    match correction:
        case k.SetHealth(hp=hp, most=most):
            return _bad_health(figure, hp, most or figure.health.most)
        case k.SetCondition(condition=name, on=True):
            if figure.arriving and conditions.state_named(world.content, name).fells:
                return Refusal(ID, f"{figure.name} has yet to arrive.")
            return conditions.why_not(world, figure, name)
        case k.SetCondition(condition=name):
            if name not in conditions.names_of(figure):
                return Refusal(ID, f"{figure.name} does not have that.")
            return _bad_health(figure, 1, figure.health.most) if name == "down" else None
        case k.MoveFigure(to=to) if not world.board.holds(to):
            return _OFF_THE_MAP
        case k.RemakeFigure(was=was, now=now):
            if was.mount != now.mount or ("horse" in now.traits) != figure.is_horse:
                return Refusal(ID, "For another mount, remove the figure and add it anew.")
            return _UNKNOWN if not _known(world.content, was) else _unfit(world, now, figure)
        case k.ModifyRoll(value=value) if abs(value) > modifiers.MOST:
            return Refusal(ID, f"A modifier is at most {modifiers.MOST}, either way.")
    return None


def _bad_health(figure: Figure, hp: int, most: int) -> Refusal | None:
    if not 1 <= most <= MOST_PLUS:
        return Refusal(ID, f"A figure has from 1 to {MOST_PLUS} hit points at most.")
    if not 0 <= hp <= most:
        return Refusal(ID, f"{figure.name} can have from 0 to {most} hit points.")
    if hp and figure.down and (state := figure.prevented.get("healing")):
        return Refusal(state.rule, f"{figure.name} is {state.id}: end that first.")
    if not hp and figure.arriving:
        return Refusal(ID, f"{figure.name} has yet to arrive.")
    return None


def _unfit(world: World, unit: Unit, itself: Figure | None) -> Refusal | None:
    others = (each for each in world.figures.values() if each is not itself and not each.gone)
    if not unit.name:
        return Refusal(ID, "It needs a name.")
    renamed = not itself or itself.name != unit.name
    if renamed and any(each.name.casefold() == unit.name.casefold() for each in others):
        return Refusal(ID, f"Somebody is called {unit.name} already.")
    if all(side.id != unit.side for side in world.scenario.sides):
        return Refusal(ID, "It must be on one of the battle's sides.")
    return None if _known(world.content, unit) else _UNKNOWN


def _known(content: Content, unit: Unit) -> bool:
    """Whether the tables have every row that it names."""
    return (
        unit.class_ in content.classes
        and unit.species in content.species
        and unit.armour in content.armour
        and (not unit.weapon or unit.weapon in content.weapons)
        and (not unit.mount or unit.mount in content.creatures)
        and all(spell in content.spells for spell in unit.spells + unit.powers)
        and all(_exists(content, thing) for thing in unit.carries)
    )


def _exists(content: Content, thing: str) -> bool:
    name, spell, charges = [*thing.split(":"), "", ""][:3]
    holds = (not spell or spell in content.spells) and (not charges or charges.isdecimal())
    return holds and (name in content.weapons or name in content.items)


def carry_out(world: World, correction: k.Correction) -> Figure | None:
    """Makes and reports one. Returns a figure that it has placed, and that must come to rest."""
    match correction:
        case k.AddFigure(unit):
            _report(world, correction, added := figures.add(world, unit))
            return added
        case k.SetItems(at, things):
            for entity, square, _ in loose_items(world):
                if square == at:
                    world.empty(entity)
            for thing in things:
                leave(world, item_from(thing), at)
            world.emit(Corrected(correction, rule=ID))
            return None
        case k.SetDoor(edge, state):
            entity = next(entity for entity, door in world.doors.items() if door.edge == edge)
            world.put(entity, c.Door(edge, state))
            world.emit(Corrected(correction, rule=ID))
            large = (each for each in world.figures.values() if each.present and each.size > 1)
            return next((each for each in large if edge in inner_edges(*each.at, 2, 2)), None)
        case k.RetypeDie():
            world.dice.stir()  # or the next roll would be the one that was put aside
            world.emit(Corrected(correction, rule=ID, target=correction.figure))
            return None
    figure = world.figures[correction.figure]
    match correction:
        case k.SetHealth(hp=hp, most=most):
            _set_health(world, correction, figure, hp, most or figure.health.most)
        case k.SetCondition():
            _set_condition(world, correction, figure)
        case k.ModifyRoll(purpose=purpose, value=value):
            modifiers.set_modifier(world, figure, purpose, value)
            _report(world, correction, figure)
        case k.RemoveFigure():
            # The others must not learn of a figure by its going.
            secret = "" if knows("", figure) else figure.side
            figures.remove(world, figure)
            world.emit(Corrected(correction, rule=ID, target=figure.id, secret=secret))
        case k.MoveFigure(to=to):
            figure = figure.rider or figure
            for each in filter(None, (figure, figure.horse)):
                world.put(
                    each.id, replace(each.arriving, at=to) if each.arriving else c.Position(to)
                )
            _report(world, correction, figure)
            return figure
        case k.RemakeFigure(was=was, now=now):
            figures.remake(world, figure, was, now)
            _report(world, correction, figure)
            return figure.rider or figure
    return None


def _report(world: World, correction: k.Correction, figure: Figure) -> None:
    world.emit(Corrected(correction, rule=ID, target=figure.id))


def _set_health(world: World, correction: k.Correction, figure: Figure, hp: int, most: int) -> None:
    before = figure.health
    world.put(figure.id, c.Health(hp, most, min(before.scars, most - hp)))
    if not hp:
        reveal(world, figure)
    world.emit(Corrected(correction, before.hp, rule=ID, target=figure.id))
    if figure.down and hp:
        revive(world, figure)
    elif not (figure.down or hp):
        fall(world, figure, 0)


def _set_condition(world: World, correction: k.SetCondition, figure: Figure) -> None:
    name, seen = correction.condition, knows("", figure)
    state = conditions.state_named(world.content, name)
    if state is c.Down.state:
        _set_health(world, correction, figure, int(not correction.on), figure.health.most)
        return
    if correction.on and (state.disables or "contact" in state.prevents):
        reveal(world, figure)
    (conditions.give if correction.on else conditions.take)(world, figure, name)
    world.emit(Corrected(correction, rule=ID, target=figure.id), public=seen)
    if correction.on and state.fells and not figure.down:
        fall(world, figure, 0)


def _call_off_blows(world: World, moved: set[int]) -> None:
    """Drops each attack that is yet to be rolled, if either party has been moved or put out."""

    def lapses(step: object) -> bool:
        attack = getattr(step, "attack", None)
        if attack is None or isinstance(step, Land):
            return False
        attacker, target = world.figures[attack.attacker], world.figures[attack.target]
        parties = {(each.rider or each).id for each in (attacker, target)}
        return not (attacker.ready and target.present and moved.isdisjoint(parties))

    world.stack[:] = [step for step in world.stack if not lapses(step)]
