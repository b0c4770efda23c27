"""Calling a broken group back to the fight."""

from collections.abc import Iterable

from game.core.action import Action
from game.core.commands import Command, Preview, Refusal
from game.core.components import Group
from game.core.facts import label
from game.core.figure import Figure, squares_between
from game.core.forecast import Effect
from game.core.knowledge import knows
from game.core.rule import Rule
from game.core.states import State, Status
from game.core.world import World
from game.rules.morale.fleeing import group_of, morale_check
from game.rules.morale.groups import calm, members
from game.rules.rolls.checks import Check, ability_check, skill_roll

ID = "rally"
_RALLIES = label(ID, "rallies", "Rallies")
MAY_RALLY = State("may rally", ID, icon="rally", badge=False, rank=42)
_NO_RALLY = State("no rally", ID, icon="rally", badge=False, rank=42)
_MOST_NAMED = 3


def _has_broken(figure: Figure) -> bool:
    return bool(figure.present and figure.fleeing and figure.fleeing.rule == "morale")


def _broken(world: World, group: Group) -> list[Figure]:
    """Its members who have been fleeing since an earlier round."""
    broken = filter(_has_broken, members(world, group))
    return [figure for figure in broken if figure.fleeing and figure.fleeing.round < world.round]


def _best_chance(world: World, figure: Figure) -> Check:
    checks = [ability_check(world, figure, "cha")]
    if "rally" in figure.nature.skills:
        checks.append(skill_roll(world, figure, "rally"))
    return max(checks, key=lambda check: check.chance)


def _is_heard(figure: Figure, broken: list[Figure]) -> bool:
    return min(squares_between(figure, f) for f in broken) <= figure.nature.abilities["cha"]


def _callers(world: World, group: Group) -> list[Status]:
    """Who could rally the group from where all now stand, the likeliest first.

    Any side may read this, so an undetected friend is left out.
    """
    broken = [f for f in members(world, group) if _has_broken(f) and knows("", f)]
    holds, found = morale_check(world, group, "rally").chance, []
    for friend in world.friends(group.side) if broken else ():
        if friend.ready and not friend.is_horse and knows("", friend) and _is_heard(friend, broken):
            call = _best_chance(world, friend).chance
            text = (
                f"{friend.name} is near enough to rally it, in a morale phase after the round in"
                f" which it broke: {call:.0%} to be heeded, and then {holds:.0%} for its morale."
            )
            gist = f"{friend.name}, {call * holds:.0%}"
            found.append(Status(MAY_RALLY, text, gist, call * holds, (friend.id,)))
    return sorted(found, key=lambda status: -(status.chance or 0))


class RallyAction(Action):
    """A command's target is any fleeing member of the group."""

    id = rule = ID
    title = "Rally"
    summary = "Uses the attack. On a success the fleeing group rolls its morale again."
    phases = ("morale",)
    uses_attack = True
    aim = "figure"
    nothing = "No friend who broke in an earlier round is near enough to hear."

    def _fleeing(self, world: World, figure: Figure) -> list[Figure]:
        key = (ID, figure.side)
        if key not in world.memo:
            world.memo[key] = [friend for friend in world.friends(figure.side) if friend.fleeing]
        fleeing: list[Figure] = world.memo[key]
        return fleeing

    def suits(self, world: World, figure: Figure) -> bool:
        return bool(self._fleeing(world, figure))

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        return [Command(ID, friend.id) for friend in self._fleeing(world, figure)]

    def _group(self, world: World, command: Command) -> Group | None:
        found = group_of(world, world.figures[command.target])
        return found[1] if found else None

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        if world.figures.get(command.target) not in self._fleeing(world, figure):
            return Refusal(ID, "Only fleeing friends can be rallied.")
        group = self._group(world, command)
        broken = _broken(world, group) if group else []
        if not broken:
            return Refusal(ID, "Only those whose morale broke in an earlier round can be rallied.")
        if not _is_heard(figure, broken):
            return Refusal(ID, "The nearest of them is more squares away than the caller's CHA.")
        return None

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        group, call = self._group(world, command), _best_chance(world, figure)
        assert group
        check = morale_check(world, group)
        return Preview(
            f"Rally {group.title}",
            chance=call.chance,
            effects=tuple(
                Effect(friend.id, _RALLIES, check.chance, state="rallied")
                for friend in _broken(world, group)
            ),
            notes=(check,),
            first=call,
        )

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        group = self._group(world, command)
        assert group
        broken = _broken(world, group)
        heard = _best_chance(world, figure).roll(world, figure, ID)
        if heard and morale_check(world, group, "rally").roll(world, broken[0], ID):
            calm(world, broken, ID)


class Rally(Rule):
    id = ID
    title = "Rally"
    actions = (RallyAction(),)

    def statuses(self, world: World, figure: Figure) -> list[Status]:
        if not (_has_broken(figure) and (found := group_of(world, figure))):
            return []
        key = (ID, "callers", found[0])
        if key not in world.memo:
            world.memo[key] = _callers(world, found[1])[:_MOST_NAMED]
        nobody = Status(_NO_RALLY, "No friend is near enough to rally it.", "nobody near")
        return world.memo[key] or [nobody]
