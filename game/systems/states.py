"""The states that a figure is in, each with its rule and what it means."""

from typing import NamedTuple

from game.core.figure import Figure
from game.core.world import World
from game.rules import charge, parry


class State(NamedTuple):
    id: str
    rule: str
    text: str


def states(world: World, figure: Figure) -> list[State]:
    """The most telling first."""
    found = [
        State(*state)
        for present, *state in (
            (figure.down, "down", "damage", "At 0 hit points, and out of the fight unless healed."),
            (figure.surrendered, "surrendered", "flight", "A prisoner, and out of the fight."),
            (figure.asleep, "asleep", "helpless", "Helpless until damage wakes it."),
            (figure.held, "held", "helpless", "Helpless for the rest of the battle."),
            (figure.webbed, "webbed", "helpless", "Helpless until it tears free."),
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
    return found
