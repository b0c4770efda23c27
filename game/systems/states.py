"""The states that a figure is in, each with its rule and what it means."""

from collections.abc import Iterator
from typing import NamedTuple

from game.core.figure import Figure
from game.core.world import World
from game.rules.defence import parry
from game.rules.ending import objectives
from game.rules.magic import helpless
from game.rules.morale import fleeing as flight
from game.rules.morale import groups as morale
from game.rules.movement import charge, free_attack

_DOWN = "At 0 hit points, and out of the fight unless healed."
_HELD = f"Helpless for the rest of the battle, even if healed. {helpless.MEANS}"


class State(NamedTuple):
    id: str
    rule: str
    text: str
    gist: str = ""  # what must be seen without asking for the text


def states(world: World, figure: Figure) -> list[State]:
    """The most telling first."""
    found = [
        State(*state)
        for present, *state in (
            (figure.down, "down", "damage", _DOWN, "healing would revive"),
            (figure.surrendered, "surrendered", "flight", "A prisoner, and out of the fight."),
            (figure.asleep, "asleep", "helpless", f"Helpless until hurt. {helpless.MEANS}"),
            (figure.held, "held", "helpless", _HELD),
            (figure.webbed, "webbed", "helpless", _webbed(figure)),
            (figure.stunned, "stunned", "dismount-attack", "Misses a whole round."),
            (figure.fumbled, "fumbled", "stand-and-mount", "Does nothing until its next move."),
            (figure.surprised, "surprised", "surprise", "Does nothing this round."),
            (figure.fleeing, "fleeing", "flight", "Runs for the edge, and does not fight."),
            (figure.prone, "prone", "prone", "Easier to strike, harder to shoot, and cannot move."),
            (figure.burning, "burning", "flasks", "Takes more damage at the end of a round."),
            (figure.blessed, "blessed", "spells", "Hits more often, and harder."),
            (figure.warded, "warded", "spells", "A shield spell stands in for armour."),
            (figure.steadfast, "steadfast", "flight", "Was cornered, and fights to the end."),
            (figure.picking_up, "stooping", "pick-up", "Is picking something up."),
            (figure.quick_draw, "quick draw", "quick-draw", "May change weapon once for nothing."),
            (figure.allegiance.leader, "leader", "morale", "Its fall tests the side's morale."),
        )
        if present
    ]  # fmt: skip
    if figure.parrying:
        text = f"−{parry.strength(world, figure)} on {figure.parrying.left} more, and no attacks."
        found.insert(0, State("parrying", "parry", text))
    if figure.undetected:
        word = "invisible" if figure.invisible else "hidden"
        found.insert(0, State(word, "undetected", "The other side does not know where it is."))
    if figure.charged and charge.winded(figure, world.round):
        when = "next" if figure.charged.round == world.round else "this"
        found.append(State("charged", "charge", f"Cannot charge {when} round."))
    if figure.weapon and (steps := figure.weapon.item.unloaded):
        found.append(State("unloaded", "reload", f"Steps of reloading to go: {steps}."))
    if figure.health.scars and figure.nature.regenerates and figure.present:
        text = f"Of its lost hit points, {figure.health.scars} will not regrow."
        most = figure.health.most - figure.health.scars
        found.append(State("scarred", "regeneration", text, f"heals to {most} at most"))
    if figure.able and free_attack.has_none_left(figure):
        text = "Others may leave its side unstruck, for the rest of this round."
        found.append(State("free attack used", free_attack.ID, text))
    if figure.able:
        found += _nerve(world, figure)
    return [*found, *_ground(world, figure)]


def _webbed(figure: Figure) -> str:
    until = helpless.web_holds(figure, figure.webbed.round) if figure.webbed else ""
    return f"Helpless {until}. {helpless.MEANS}"


def _nerve(world: World, figure: Figure) -> Iterator[State]:
    if figure.fleeing:
        if flight.cut_off(world, figure):
            turned = figure.fleeing.rule != morale.ID
            then = "cowers where it stands" if turned else "must turn at bay or surrender"
            yield State("cornered", flight.ID, f"Has no way to the map's edge, so it {then}.")
    elif (
        world.uses(morale.ID) and not figure.steadfast and (found := flight.group_of(world, figure))
    ):
        group = found[1]
        lost, size = morale.losses(world, group), len(group.members)
        leaders = sum(
            f.allegiance.leader and f.side == group.side and f.fallen
            for f in world.figures.values()
        )
        if morale.shaken(group, lost):
            why = f"Its group has lost {lost} of {size}, and checks morale every round"
        elif leaders > group.leaders_mourned:
            why = "The leader has fallen, so its group checks morale once"
        else:
            return
        yield State(
            "wavering", morale.ID, f"{why}: {1 - flight.morale_check(group).chance:.0%} to flee."
        )


def _ground(world: World, figure: Figure) -> list[State]:
    """Its part in holding marked ground."""
    if not (world.uses(objectives.ID) and objectives.holds_ground(figure)):
        return []
    under = [
        objective
        for objective in world.scenario.objectives
        if objective.kind == "hold" and objectives.in_area(figure, objective)
    ]
    if any(each.side == figure.side and objectives.holds(world, each) for each in under):
        text = "Alone with its friends on the marked ground. The round counts if it ends so."
        return [State("holding", objectives.ID, text)]
    text = "No foe holds the marked ground while it stands there, nor its side while a foe does."
    return [State("contesting", objectives.ID, text)] if under else []
