"""What the attacking actions share."""

from msgspec import Struct

from game.core.action import Action
from game.core.commands import Refusal
from game.core.content import WeaponKind
from game.core.facts import Fact, Note, listed
from game.core.figure import Figure
from game.core.world import World
from game.rules.ground.contact import contacts
from game.rules.ground.squares import known_foe
from game.rules.round.action_economy import prevented
from game.rules.round.surprise import PRESSING

REGULAR = "regular"
_TOO_EARLY = Refusal(
    "phases", "Only the undetected, and those in contact who had surprise, attack this early."
)


class Grant(Struct, frozen=True, omit_defaults=True):
    """The terms on which an attack is made."""

    kind: str = REGULAR
    actions: tuple[str, ...] = ("attack",)
    target: int = 0  # if it must be this figure, or its horse
    prefer: int = 0  # the natural one to carry on at
    weapon: WeaponKind | None = None  # one natural attack of several
    draws: bool = False  # any carried weapon may be drawn for it, free
    armed: bool = False  # a fist will not do
    cap: int = 99  # how many of its kind a figure may make in a round


class GivesUp(Fact, frozen=True):
    actions: tuple[str, ...]
    extra: bool = False

    @property
    def text(self) -> str:
        lead = "Costs no action, but after it" if self.extra else "Uses the attack"
        return f"{lead}: no {listed(self.actions, 'or')} this round."


class AttackingAction(Action):
    """With a grant it is one extra roll; without, the figure's own attack for the round."""

    uses_attack = True
    aim = "figure"
    strikes = True

    def __init__(self, grant: Grant | None = None) -> None:
        self.granted = grant is not None
        self.grant = grant or Grant()

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        return prevented(figure, "attacking")

    def too_early(self, world: World, figure: Figure, *, melee: bool) -> Refusal | None:
        if world.phase != "surprise" or self.granted or figure.undetected:
            return None
        if melee and PRESSING in figure.spent.marks:
            return None
        return _TOO_EARLY

    def foe(self, world: World, figure: Figure, target: int) -> Figure | None:
        foe = known_foe(world, figure, target)
        if foe and self.grant.target and (foe.rider or foe).id != self.grant.target:
            return None
        return foe

    def preferred_first(self, foes: list[Figure]) -> list[Figure]:
        prefer = self.grant.prefer
        return sorted(foes, key=lambda foe: (foe.id != prefer, foe.is_horse))

    def gives_up(self, world: World, figure: Figure) -> tuple[Note, ...]:
        """What the round's attack could have been kept for."""
        extra = self.granted and self.grant.kind != "meet-charge"
        if not self.uses_attack or figure.is_horse or (self.granted and not extra):
            return ()
        if extra and (figure.spent.attack or figure.spent.extras):
            return ()
        uses = ("run", "withdraw" if contacts(world, figure) else "charge", "parry")
        offered = {action.id for action in world.book.actions}
        kept = [use for use in uses if use in offered]
        if figure.spent.move:
            kept = [use for use in kept if use == "parry"]
        return (GivesUp("action-economy", tuple(kept), extra),) if kept else ()
