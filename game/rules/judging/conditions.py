"""Conditions that are given or ended by name: by a judge, or as a scenario opens."""

from functools import lru_cache

from msgspec.structs import replace

from game.core import components as c
from game.core.commands import Refusal
from game.core.content import Content, SpellKind
from game.core.dice import dice
from game.core.figure import Figure
from game.core.states import State, state_of
from game.core.world import World
from game.rules.defence.parry import Parrying, begin_parrying
from game.rules.horses.mounted import leave_saddle
from game.rules.magic.enchantments import Enchanted, state_for
from game.rules.morale.fleeing import Steadfast, Surrendered
from game.rules.rolls.damage import lay_down
from game.rules.stealth.undetected import share_concealment

ID = "judge"
_NOT_FOR_HORSES = (c.Prone, c.Fleeing, Parrying, Steadfast, Surrendered)


def _plain(round_: int) -> dict[str, c.Condition]:
    return _forms(round_, len(c.KINDS))


@lru_cache(maxsize=8)
def _forms(round_: int, declared: int) -> dict[str, c.Condition]:
    kinds = (kind for kind in c.KINDS.values() if issubclass(kind, c.Condition))
    forms = (each for kind in kinds if kind is not c.Condition for each in kind.given(round_))
    return {each.state.id: each for each in sorted(forms, key=lambda each: each.state.id)}


def _enchanting(content: Content) -> dict[str, SpellKind]:
    return {key: spell for key, spell in content.spells.items() if spell.effect == "enchant"}


def on_offer(content: Content) -> list[str]:
    """The names of all that can be given: states, and then the spells that enchant."""
    return list(_plain(0) | _enchanting(content))


def names_of(figure: Figure) -> list[str]:
    """Those of the conditions that it has, and of the enchantments."""
    return [
        name
        for each in figure.conditions
        for name in (each.spells if isinstance(each, Enchanted) else (each.state.id,))
    ]


def state_named(content: Content, name: str) -> State:
    spell = _enchanting(content).get(name)
    return state_for(spell.gives) if spell else state_of(name)


def title_of(content: Content, name: str) -> str:
    spell = _enchanting(content).get(name)
    return spell.title if spell else state_of(name).title


def why_not(world: World, figure: Figure, name: str) -> Refusal | None:
    """Why the figure cannot be given it."""
    condition = _plain(world.round).get(name)
    if not condition and name not in _enchanting(world.content):
        return Refusal(ID, f"There is no condition '{name[:40]}' to give.")
    state = state_named(world.content, name)
    if name in names_of(figure):
        return Refusal(ID, f"{figure.name} has that already.")
    if not world.uses(state.rule):
        return Refusal(state.rule, "Its rule is left out of this battle.")
    if figure.down and not state.fells:
        return Refusal(ID, f"{figure.name} is down.")
    if figure.is_horse and isinstance(condition, _NOT_FOR_HORSES):
        return Refusal(ID, f"A horse is never {name}.")
    if figure.mount and isinstance(condition, c.Prone):
        return Refusal(ID, "A rider cannot lie prone.")
    return None


def give(world: World, figure: Figure, name: str) -> None:
    """Reports nothing, and leaves any fall to the caller."""
    condition = _plain(world.round).get(name)
    if condition is None:
        was, decoys = figure.get(Enchanted) or Enchanted(), world.content.spells[name].gives.decoys
        images = max(int(dice(decoys).mean), 1) if decoys else was.decoys
        world.put(figure.id, Enchanted((*was.spells, name), images))
    elif isinstance(condition, c.Undetected):
        rider = figure.rider or figure
        here = rider.position.at if rider.position else None
        seen = rider.undetected.last_seen if rider.undetected else here
        _conceal(world, rider, replace(condition, last_seen=seen))
    elif not isinstance(condition, c.Down):
        for other in figure.conditions:
            if other.state.id in condition.state.undoes:
                world.remove(figure.id, type(other))
        parries = isinstance(condition, Parrying)
        world.put(figure.id, begin_parrying(world, figure) if parries else condition)


def take(world: World, figure: Figure, name: str) -> None:
    """Reports nothing. One who is down needs hit points, and not this."""
    for condition in figure.conditions:
        if isinstance(condition, Enchanted) and name in condition.spells:
            kept = tuple(spell for spell in condition.spells if spell != name)
            images = any(world.content.spells[spell].gives.decoys for spell in kept)
            world.put(figure.id, Enchanted(kept, condition.decoys * images))
            if not kept:
                world.remove(figure.id, Enchanted)
        elif condition.state.id == name and isinstance(condition, c.Undetected):
            _conceal(world, figure.rider or figure, None)
        elif condition.state.id == name:
            world.remove(figure.id, type(condition))


def begin_in(world: World, figure: Figure, name: str) -> None:
    """Gives it to a figure that nobody has seen otherwise."""
    give(world, figure, name)
    if (rider := figure.rider or figure).undetected:
        _conceal(world, rider, replace(rider.undetected, last_seen=None))
    if state_named(world.content, name).fells and figure.present:
        lay_down(world, figure)
        leave_saddle(world, figure)


def _conceal(world: World, rider: Figure, how: c.Undetected | None) -> None:
    if how:
        world.put(rider.id, how)
    else:
        world.remove(rider.id, c.Undetected)
    if horse := rider.horse:
        share_concealment(world, rider, horse)
