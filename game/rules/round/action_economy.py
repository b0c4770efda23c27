"""What a figure has to spend each round, and the states in which it can spend nothing."""

from msgspec.structs import replace

from game.core.action import Action
from game.core.commands import Command, Refusal
from game.core.components import Spent
from game.core.content import Row
from game.core.figure import Figure
from game.core.rule import Rule
from game.core.states import Capacity
from game.core.world import World

ATTACK_SPENT = Refusal("action-economy", "This round's attack is already spent.")
MOVE_SPENT = Refusal("action-economy", "This round's move is already spent.")


class ActionEconomy(Rule):
    id = "action-economy"
    title = "One attack, one move"
    fixed = True
    restricts = ("run", "charge", "withdraw")

    def forbids(self, world: World, figure: Figure, deed: str, using: Row | None) -> Refusal | None:
        if figure.spent.extras:
            return Refusal("run", f"One who has made an extra attack cannot then {deed}.")
        return None


def spend(world: World, figure: Figure, attack: str = "", move: str = "", extra: str = "") -> None:
    spent = figure.spent
    extras = (*spent.extras, extra) if extra else spent.extras
    attack, move = attack or spent.attack, move or spent.move
    world.put(figure.id, Spent(attack, move, extras, spent.marks, spent.used))


def mark(world: World, figure: Figure, word: str) -> None:
    """Remembers something of a figure until the round ends."""
    spent = figure.spent
    if word not in spent.marks:
        world.put(figure.id, replace(spent, marks=(*spent.marks, word)))


def prevented(figure: Figure, capacity: Capacity) -> Refusal | None:
    """The refusal of the condition that takes this from it, if any does."""
    if not (state := figure.prevented.get(capacity)):
        return None
    rule, words = state.refusal
    return Refusal(rule or state.rule, f"{figure.name} {words or f'is {state.id}'}.")


def unready(figure: Figure) -> Refusal | None:
    """Why a figure can choose to do nothing at all."""
    if not figure.present:
        return Refusal("damage", f"{figure.name} is out of the fight.")
    return prevented(figure, "choosing")


def may_strike(figure: Figure) -> bool:
    return figure.ready and "attacking" not in figure.prevented


class EitherAction(Action):
    """Paid for with the attack in its first phase, or with the move in the movement phase.

    Under side initiative the command's intent says which.
    """

    def prices(self, world: World, figure: Figure) -> list[str]:
        spent = figure.spent
        prices = []
        if not spent.move and (world.by_sides or world.phase == "movement"):
            prices.append("move")
        if not spent.attack and world.phase != "movement":
            prices.append("attack")
        return prices

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        if self.prices(world, figure):
            return None
        return MOVE_SPENT if world.phase == "movement" else ATTACK_SPENT

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        if command.intent and command.intent not in self.prices(world, figure):
            return Refusal("action-economy", "It cannot be paid for with that now.")
        return None

    def price(self, world: World, figure: Figure, command: Command) -> str:
        return command.intent or self.prices(world, figure)[0]

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        if self.price(world, figure, command) == "move":
            spend(world, figure, move=self.id)
        else:
            spend(world, figure, attack=self.id)
