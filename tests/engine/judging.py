"""A judge who corrects at random, sensibly or not."""

from typing import get_args

from msgspec.structs import replace

from game.core import corrections as k
from game.core.commands import correct
from game.core.dice import RollWanted
from game.core.edges import DOOR_STATES
from game.rules.judging.conditions import names_of, on_offer
from game.systems.retyping import last_dice, retyping


def random_correction(rng, battle):
    world, scenario = battle.world, battle.scenario
    near = [battle.decision.figure, *battle.view().contacts(battle.decision.figure)]
    blows = [step.attack for step in world.stack if hasattr(step, "attack")]
    near += [world.figures[each] for blow in blows for each in (blow.attacker, blow.target)]
    figure = rng.choice(near if rng.random() < 0.6 else list(world.figures.values()))
    square = rng.randrange(world.board.width), rng.randrange(world.board.height)
    model, was = rng.choice(scenario.units), world.unit_of(figure) or scenario.units[0]
    side, name = rng.choice(scenario.sides).id, f"Extra {len(world.figures)}"
    doors = [door.edge for door in world.doors.values()]
    return rng.choice(
        [
            k.SetHealth(figure.id, rng.choice((0, 1, figure.health.most)), rng.choice((0, 0, 40))),
            k.SetCondition(figure.id, rng.choice(on_offer(world.content))),
            k.SetCondition(figure.id, rng.choice(names_of(figure) or ["prone"]), False),
            k.AddFigure(replace(model, name=name, side=side, at=square)),
            k.MoveFigure(figure.id, square),
            k.RemoveFigure(figure.id),
            k.RemakeFigure(figure.id, was, replace(model, name=name, side=side, mount=was.mount)),
            k.SetItems(square, rng.choice(((), ("sword",), ("wand:web:2", "barrel")))),
            k.SetDoor(rng.choice(doors or [(1, 1, "west")]), rng.choice(DOOR_STATES)),
            k.ModifyRoll(figure.id, rng.choice(get_args(k.Purpose)), rng.randint(-6, 6)),
        ]
    )


def random_command(rng, battle):
    """One that the battle accepts."""
    while True:
        command = correct(*(random_correction(rng, battle) for _ in range(rng.choice((1, 1, 3)))))
        if not battle.decision.refusal(command):
            return command


def random_retyping(rng, battle):
    if not (last := last_dice(battle)):
        return None
    number, sides, _ = last.dice[index := rng.randrange(len(last.dice))].dice
    return retyping(battle, last, index, rng.randint(number, number * sides))


def give(battle, command, rolls):
    """Gives it with these totals, and leaves any more to the game."""
    while True:
        try:
            return battle.apply(command, rolls)
        except RollWanted:
            rolls = (*rolls, None)
