"""Groups that have lost half their number, or their leader, may break."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.core.components import Group
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.states import State, Status
from game.core.world import Step, World
from game.rules.morale.fleeing import Cause, Steadfast, group_of, morale_check, put_to_flight

ID = "morale"


_LEADER = State("leader", ID, "Its fall tests the side's morale.", badge=False)
WAVERING = State("wavering", ID, icon="morale", badge=False, rank=40)
UNEASY = State("uneasy", ID, icon="morale", badge=False, rank=41)
RALLIED = State(
    "rallied", "", log=("takes heart again", "take heart again"), caption="Rallies!", tone="boon",
    undoes=("fleeing",), worth=0.8, wholesale=True, sound="horn",
)  # fmt: skip


class Morale(Rule):
    id = ID
    title = "Morale"

    def statuses(self, world: World, figure: Figure) -> Iterator[Status]:
        if figure.allegiance.leader:
            yield Status.of(_LEADER)
        found = group_of(world, figure) if figure.able and may_break(figure) else None
        if found and (status := _outlook(world, found[1])):
            yield status


def _outlook(world: World, group: Group) -> Status | None:
    """That the group will check its morale, or that one more loss would make it."""
    lost, cause = losses(world, group), cause_to_check(world, group)
    # A check needs somebody left to make it.
    if not (cause or (shaken(group, lost + 1) and lost + 1 < len(group.members))):
        return None
    flees = 1 - morale_check(world, group, cause or "losses").chance
    if not cause:
        text = f"One more loss, and its group checks morale every round: {flees:.0%} to flee."
        return Status(UNEASY, text, "one loss from a check", flees)
    why = f"Its group has lost {lost} of {len(group.members)}, and checks morale every round"
    if not shaken(group, lost):
        why = "The leader has fallen, so its group checks morale once"
    return Status(WAVERING, f"{why}: {flees:.0%} to flee.", f"{flees:.0%} to flee", flees)


def members(world: World, group: Group) -> list[Figure]:
    return [world.figures[entity] for entity in group.members]


def losses(world: World, group: Group) -> int:
    """Those who got away, as the scenario asked them to, are no loss."""
    return sum(not (figure.able or figure.escaped) for figure in members(world, group))


def shaken(group: Group, lost: int) -> bool:
    """Whether so many losses make it check in every morale phase."""
    return 2 * lost >= len(group.members) and lost > group.rallied_at


def _leaders_fallen(world: World, side: str) -> int:
    if ID not in world.memo:
        world.memo[ID] = [
            f.side for f in world.figures.values() if f.allegiance.leader and f.fallen
        ]
    return int(world.memo[ID].count(side))


def cause_to_check(world: World, group: Group) -> Cause | None:
    """Why it will check in the next morale phase, as things stand."""
    if _leaders_fallen(world, group.side) > group.leaders_mourned:
        return "leader"
    return "losses" if shaken(group, losses(world, group)) else None


def may_break(figure: Figure) -> bool:
    return figure.present and not (figure.fleeing or figure.prisoner or figure.get(Steadfast))


def calm(world: World, figures: list[Figure], rule: str) -> None:
    """Ends their flight. Losses so far will not test their group a second time."""
    for figure in figures:
        if found := group_of(world, figure):
            world.put(found[0], replace(found[1], rallied_at=losses(world, found[1])))
        world.become(figure, RALLIED, rule)


class CheckMorale(Step, frozen=True):
    def run(self, world: World) -> None:
        if not world.uses(ID):
            return
        for entity, group in world.having(Group):
            if not (cause := cause_to_check(world, group)):
                continue
            world.put(entity, replace(group, leaders_mourned=_leaders_fallen(world, group.side)))
            waverers = list(filter(may_break, members(world, group)))
            able = sorted((f for f in waverers if f.able), key=lambda f: bool(f.undetected))
            if able and not morale_check(world, group, cause).roll(world, able[0], ID):
                for figure in waverers:
                    put_to_flight(world, figure, ID)
