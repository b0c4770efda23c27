"""A battle with a judge, who may correct it at any decision."""

from collections.abc import Iterable, Iterator

from game.core.blow import Blow
from game.core.events import Checked
from game.core.facts import Note, listed
from game.core.figure import Figure
from game.core.forecast import Attack, Forecast, Modifier, modifier
from game.core.rule import Rule
from game.core.states import State, Status
from game.core.world import World
from game.rules.judging.conditions import ID
from game.rules.judging.correcting import Correct
from game.rules.judging.modifiers import ROLLS, JudgesModifier, modifiers_of, set_modifier
from game.rules.morale.fleeing import MoraleCheck, group_of
from game.rules.rolls.checks import Test

MODIFIED = State("modified", ID, icon="d20", tone="power", rank=58, name="judge's modifier")


class Judge(Rule):
    id = ID
    title = "The judge's hand"
    optional = situational = True
    actions = (Correct(),)

    def statuses(self, world: World, figure: Figure) -> Iterator[Status]:
        if values := modifiers_of(figure):
            said = [f"{value:+} on its next {ROLLS[purpose]}" for purpose, value in values.items()]
            text, gist = f"{listed(said)}.", ", ".join(f"{v:+} {p}" for p, v in values.items())
            yield Status(MODIFIED, text.replace("-", "−"), gist.replace("-", "−"))

    def modify(self, blow: Blow) -> None:
        values = modifiers_of(blow.attacker)
        if value := values.get("hit"):
            blow.to_hit(value, JudgesModifier(ID, blow.attacker.id, "hit"))
        if value := values.get("damage"):
            blow.to_damage(value, JudgesModifier(ID, blow.attacker.id, "damage"))

    def aids(self, world: World, figure: Figure, test: Note) -> Iterator[Modifier]:
        found = group_of(world, figure) if isinstance(test, MoraleCheck) else None
        for bearer in (world.figures[each] for each in found[1].members) if found else (figure,):
            for purpose, value in modifiers_of(bearer).items():
                if isinstance(test, Test) and test.purpose == purpose:
                    yield modifier(value, JudgesModifier(ID, bearer.id, purpose))

    def rolled(self, world: World, attack: Attack, forecast: Forecast, roll: int) -> None:
        lands = forecast.hits(roll) or roll <= forecast.strays_to
        _use_up(world, forecast.modifiers + (forecast.damage_modifiers if lands else ()))

    def checked(self, world: World, check: Checked) -> None:
        _use_up(world, check.modifiers)


def _use_up(world: World, modifiers: Iterable[Modifier]) -> None:
    for note in (each.note for each in modifiers):
        if isinstance(note, JudgesModifier):
            set_modifier(world, world.figures[note.figure], note.purpose, 0)
