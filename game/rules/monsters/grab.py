"""Jaws, coils and hugs that hold their victim fast."""

from collections.abc import Callable, Iterator
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from game.core.action import Action
from game.core.blow import Blow
from game.core.board import Square
from game.core.commands import Command, Preview, Refusal
from game.core.components import Component, Condition
from game.core.content import Row
from game.core.dice import dice
from game.core.facts import Fact, label, listed
from game.core.figure import Figure
from game.core.forecast import Effect
from game.core.inflictions import Infliction
from game.core.states import State, Status
from game.core.world import Processor, Step, World
from game.rules.magic.helpless import overcome
from game.rules.monsters.affliction import Affliction, Exposure
from game.rules.rolls.checks import ability_check
from game.rules.rolls.damage import inflict
from game.rules.round.action_economy import spend

ID = "grab"
_FREE = State(
    "let go", "", log=("is free of the grip", "are free of the grip"), caption="Free!",
    tone="boon", undoes=("grabbed",), worth=0.3,
)  # fmt: skip
_FREES = label(ID, "frees", "Is free of the grip")
_LETS_GO = label(ID, "lets-go", "Moving lets go of {name}.")


class Grip(Struct, frozen=True):
    by: int
    damage: str  # at each round's end, if any
    squares: tuple[Square, Square]  # the grabber's and the victim's


class Grabbed(Condition, frozen=True):
    grips: tuple[Grip, ...] = ()
    state = State(
        "grabbed", ID, "", ("is grabbed", "are grabbed"), "Cannot move until free.",
        caption="Grabbed!", rank=28, worth=-0.25,
    )  # fmt: skip

    @classmethod
    def given(cls, round_: int) -> tuple[Self, ...]:
        return ()


class HalfGrabbed(Component, frozen=True):
    """Those whom it has hit once this round, with an attack that takes two hits to grab."""

    victims: tuple[int, ...] = ()
    fleeting = True


class Grabs(Fact, frozen=True):
    damage: str
    second_hit: bool = False  # is still needed

    @property
    def text(self) -> str:
        lead = "If a second such attack hits this round, grabs" if self.second_hit else "Grabs"
        hurts = f", and takes {self.damage} as each round ends" if self.damage else ""
        return f"{lead}, with no save: the victim cannot move{hurts}"


def _grips(figure: Figure) -> tuple[Grip, ...]:
    grabbed = figure.get(Grabbed)
    return grabbed.grips if grabbed else ()


def held_by(world: World, figure: Figure) -> list[Figure]:
    victims = world.figures_with(Grabbed)
    return [each for each, held in victims if any(grip.by == figure.id for grip in held.grips)]


def _needs_another(exposure: Exposure) -> bool:
    hit_once = (exposure.source.get(HalfGrabbed) or HalfGrabbed()).victims
    return exposure.terms.both and exposure.victim.id not in hit_once


def _release(world: World, ended: Callable[[Figure, Grip], bool]) -> None:
    for victim, grabbed in world.figures_with(Grabbed):
        kept = tuple(grip for grip in grabbed.grips if not ended(victim, grip))
        if not victim.position:
            world.remove(victim.id, Grabbed)
        elif not kept:
            world.become(victim, _FREE, ID)
        elif kept != grabbed.grips:
            world.put(victim.id, Grabbed(kept))


def _struggle(world: World, figure: Figure) -> None:
    if ability_check(world, figure, "str").roll(world, figure, ID):
        world.become(figure, _FREE, ID)


class BreakFreeAction(Action):
    id = "break_free"
    rule = ID
    title = "Break free"
    summary = "Uses the move. A STR check frees the figure from every grip on it."
    phases = ("movement",)
    uses_move = True

    def suits(self, world: World, figure: Figure) -> bool:
        return bool(figure.get(Grabbed))

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        check, freed = (
            ability_check(world, figure, "str"),
            Effect(figure.id, _FREES, 1, 0, _FREE.id),
        )
        return Preview(
            self.title, chance=check.chance, effects=(freed,), notes=self.notes, first=check
        )

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        _struggle(world, figure)


class Wriggle(Step, frozen=True):
    """A horse, or one who is fleeing, tries to break free unasked."""

    actor: int

    def run(self, world: World) -> None:
        figure = world.figures[self.actor]
        stuck = figure.get(Grabbed) and figure.able and "acting" not in figure.prevented
        if stuck and not figure.spent.move:
            spend(world, figure, move=BreakFreeAction.id)
            _struggle(world, figure)


class Squeeze(Processor):
    def run(self, world: World) -> None:
        for victim, grabbed in world.figures_with(Grabbed):
            for grip in grabbed.grips:
                if grip.damage and victim.present and world.figures[grip.by].able:
                    inflict(world, grip.by, victim.id, grip.damage, ID)


class Grab(Affliction):
    id = ID
    title = "Grabbing"
    condition = Grabbed()
    verb = "grabs"
    takes = ("amount", "both")
    example = "grab 1d4"
    spares_undead = False
    actions = (BreakFreeAction(),)
    processors = (Squeeze(),)
    restricts = ("step", "mount", "dismount")

    def in_words(self, terms: Infliction) -> str:
        hurts = f" for {terms.amount} a round" if terms.amount else ""
        return f"grabs{hurts}{' if two hit' if terms.both else ''}"

    def adds_nothing(self, exposure: Exposure) -> bool:
        return any(grip.by == exposure.source.id for grip in _grips(exposure.victim))

    def foresee(self, exposure: Exposure) -> Effect:
        damage, later = exposure.terms.amount, _needs_another(exposure)
        mean, state = dice(damage or "0").mean, "" if later else Grabbed.state.id
        return Effect(exposure.victim.id, Grabs(ID, damage, later), 1.0, mean, state)

    def foresee_hit(self, blow: Blow, exposure: Exposure) -> Effect:
        effect = self.foresee(exposure)
        return effect if effect.state else replace(effect, chance=blow.chance)

    def expose(self, exposure: Exposure) -> None:
        world, source, victim, terms, _ = exposure
        if _needs_another(exposure):
            hit_once = (source.get(HalfGrabbed) or HalfGrabbed()).victims
            world.put(source.id, HalfGrabbed((*hit_once, victim.id)))
        else:
            grip = Grip(source.id, terms.amount, (source.at, victim.at))
            overcome(world, victim, Grabbed((*_grips(victim), grip)), ID)

    def statuses(self, world: World, figure: Figure) -> Iterator[Status]:
        if grips := _grips(figure):
            names = listed([world.figures[grip.by].name for grip in grips])
            damage = listed([grip.damage for grip in grips if grip.damage])
            hurts = f", and takes {damage} as each round ends" if damage else ""
            chance = ability_check(world, figure, "str").chance
            text = f"Cannot move{hurts}. Breaking free is its move, and a STR check: {chance:.0%}."
            yield Status(Grabbed.state, f"Held by {names}. {text}", damage and f"{damage} a round")

    def forbids(self, world: World, figure: Figure, deed: str, using: Row | None) -> Refusal | None:
        if figure.conditions and figure.get(Grabbed):
            return Refusal(ID, f"{figure.name} is grabbed, and must break free first.")
        if deed == "step" and figure.horse and figure.horse.get(Grabbed):
            return Refusal(ID, "The horse is grabbed, and cannot move until it breaks free.")
        return None

    def warns(self, world: World, figure: Figure, action: Action, preview: Preview) -> Preview:
        held = [_LETS_GO.of(each.name) for each in held_by(world, figure)] if preview.route else []
        return replace(preview, costs=(*preview.costs, *held)) if held else preview

    def compels(self, world: World, figure: Figure, phase: str) -> Step | None:
        unasked = phase == "movement" and (figure.is_horse or figure.fleeing)
        return Wriggle(figure.id) if unasked and figure.get(Grabbed) else None

    def moved(self, world: World, mover: Figure) -> None:
        self.judge(world)

    def judge(self, world: World) -> None:
        def ended(victim: Figure, grip: Grip) -> bool:
            grabber = world.figures[grip.by]
            return not grabber.able or (grabber.at, victim.at) != grip.squares

        _release(world, ended)
