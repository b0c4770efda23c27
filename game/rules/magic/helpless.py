"""The sleeping, the held and the webbed."""

from game.core.blow import Blow
from game.core.components import Asleep, Held, Webbed
from game.core.events import Became, Damaged
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.steps import Step
from game.core.world import World
from game.rules.rolls.checks import ability_check
from game.rules.round.action_economy import spend
from game.rules.stealth.undetected import reveal

ID = "helpless"
LARGE_BREAKS_OUT_AFTER = 2  # rounds
EASY_PREY = 4
MEANS = f"The helpless do nothing, and melee attacks on them get +{EASY_PREY}."


def overcome(world: World, figure: Figure, state: Asleep | Held | Webbed, rule: str) -> None:
    reveal(world, figure)
    figure.put(state)
    world.emit(Became(state.slot, rule=rule, actor=figure.id))


def web_holds(figure: Figure, first_struggle: int) -> str:
    """For how long, in words. The first struggle is in that round."""
    if figure.size > 1:
        return f"until it tears free in round {first_struggle + LARGE_BREAKS_OUT_AFTER - 1}"
    return f"until it tears free: a STR check each round, {ability_check(figure, 'str').chance:.0%}"


def is_undead(figure: Figure) -> bool:
    """The undead ignore sleep and hold."""
    return "undead" in figure.nature.traits


class Struggle(Step, frozen=True):
    actor: int

    def run(self, world: World) -> None:
        figure = world.figures[self.actor]
        if not figure.webbed or not figure.present:
            return
        if figure.asleep or figure.held or figure.stunned or figure.surprised:
            return
        spend(figure, move=ID)
        if figure.size > 1:
            free = world.round - figure.webbed.round + 1 >= LARGE_BREAKS_OUT_AFTER
        else:
            free = ability_check(figure, "str").roll(world, figure, ID)
        if free:
            figure.remove(Webbed)
            world.emit(Became("free", rule=ID, actor=figure.id))


class Helpless(Rule):
    id = ID
    title = "Helpless"
    fixed = True

    def modify(self, blow: Blow) -> None:
        if blow.melee and blow.target.helpless:
            blow.to_hit(ID, EASY_PREY, "Target is helpless")

    def hurt(self, world: World, figure: Figure, damaged: Damaged) -> None:
        if figure.asleep and damaged.hp:
            figure.remove(Asleep)
            world.emit(Became("awake", rule=ID, actor=figure.id))

    def compels(self, world: World, figure: Figure, phase: str) -> Step | None:
        return Struggle(figure.id) if figure.webbed and phase == "movement" else None
