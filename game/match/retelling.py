"""Positions worked out from stored events alone, for a replay that today's rules cannot repeat.

Events tell where figures stand, their hit points, their conditions and most of what they hold. They
do not count arrows or spells, so the last frame is the saved position itself.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from game.core import components as c
from game.core import events as e
from game.core.corrections import AddFigure
from game.core.derived import arm
from game.core.figure import Figure
from game.core.states import state_of
from game.core.world import Snapshot, World
from game.rules.gear import kit
from game.rules.ground.squares import place
from game.rules.horses.mounted import leave_saddle, take_saddle
from game.rules.judging.correcting import carry_out
from game.rules.rolls.damage import depart, end_conditions, lay_down
from game.rules.round.arrivals import ARRIVED, arrive
from game.rules.stealth.undetected import share_concealment
from game.systems.battle import Battle, Frame
from game.systems.processors import Expiry, Forgetting


def retold(battle: Battle, start: Snapshot, events: Sequence[e.Event]) -> list[Frame]:
    world = World(battle.scenario, battle.world.book, replace(start, stack=()))
    world.install(Expiry(), Forgetting())
    frames = []
    for event in events:
        if event.round > world.round:
            world.process("upkeep")
            world.process("between rounds")
        world.round, world.phase = event.round, event.phase
        if isinstance(event, e.Damaged | e.Healed | e.Fell):
            _suffer(world, world.figures[event.target], event)
        elif isinstance(event, e.Corrected):
            _correct(world, event)
        elif isinstance(event, e.DoorWorked):
            _swing(world, event)
        elif event.actor:
            _do(world, world.figures[event.actor], event)
        frames.append(Frame(event, world.snapshot()))
    world.close()
    return [*frames[:-1], *(Frame(event, battle.snapshot()) for event in events[-1:])]


def _suffer(world: World, figure: Figure, event: e.Damaged | e.Healed | e.Fell) -> None:
    hp = 0 if isinstance(event, e.Fell) else event.hp
    world.put(figure.id, replace(figure.health, hp=hp))
    if isinstance(event, e.Fell):
        lay_down(world, figure)
        leave_saddle(world, figure)
    elif isinstance(event, e.Healed):
        end_conditions(world, figure, "healing")


def _correct(world: World, event: e.Corrected) -> None:
    if isinstance(event.correction, AddFigure):
        # Events do not tell of every item that is let fall, and each of those takes a number.
        snapshot, before = world.snapshot(), event.target - 1
        world.restore(replace(snapshot, entities=(snapshot.entities + ((),) * before)[:before]))
    carry_out(world, event.correction)


def _swing(world: World, event: e.DoorWorked) -> None:
    opens, holder = event.verb in ("opened", "forced"), event.actor * (event.verb == "held")
    for entity in [entity for entity, door in world.doors.items() if door.edge == event.edge]:
        world.put(entity, c.Door(event.edge, "open" if opens else "shut", holder))


def _do(world: World, figure: Figure, event: e.Event) -> None:
    match event:
        case e.Moved():
            if event.rule == "stand-and-mount":  # one who dismounts leaves the horse behind
                leave_saddle(world, figure)
            place(world, figure, event.route, event.rule)
        case e.ShieldBroken():
            world.remove(figure.id, c.Shield)
        case e.Handled(verb="picked up" | "readied") if arm(event.item).plain == "shield":
            world.put(figure.id, kit.as_shield(event.item))
        case e.Handled(verb="dropped"):
            kit.drop_weapon(world, figure, event.rule)
        case e.Handled(verb="drew" | "picked up") if event.item in world.content.weapons:
            world.put(figure.id, c.Weapon(c.Item(event.item)))
        case e.Became():
            _become(world, figure, event)


def _become(world: World, figure: Figure, event: e.Became) -> None:
    state = state_of(event.state)
    conditions = {
        kind().state.id: kind()
        for kind in c.KINDS.values()
        if issubclass(kind, c.Condition) and kind is not c.Condition
    }
    conditions |= {"invisible": c.Undetected(c.INVISIBILITY), "unhorsed": c.Prone()}
    if event.state in ("fled", "escaped", "withdrew", "destroyed"):
        depart(world, figure, state, event.rule)
    elif state is ARRIVED and figure.arriving:
        arrive(world, figure)
    elif event.state == "mounted":
        take_saddle(world, figure, world.figures[event.target])
    else:
        if event.state == "unhorsed":
            leave_saddle(world, figure)
        world.become(figure, conditions.get(event.state, state), event.rule)
    if horse := figure.horse:
        share_concealment(world, figure, horse)
