"""Questions about one blow, answered from its forecast."""

from collections.abc import Iterable, Sequence
from itertools import product
from random import Random

from msgspec.structs import replace

from game.core.dice import Dice, dice
from game.core.forecast import Forecast, Modifier
from game.rules.melee import backstab, bonus_attack
from game.teaching.drills.ingredients import Unfit
from game.teaching.drills.model import Option, Question
from game.teaching.drills.position import Position
from game.teaching.explanation import Row, Section, aim
from game.teaching.wording import after_label, number, signed, thing

FACES = range(1, 21)
NO_DAMAGE = Dice(0, 0), 1


def window(value: int, wide: int, least: int, rng: Random) -> range:
    """So many numbers running, with `value` anywhere among them."""
    first = max(min(least, value), value - rng.randrange(wide))
    return range(first, first + wide)


def places(options: Sequence[Option], *values: object) -> frozenset[int]:
    return frozenset(place for place, option in enumerate(options) if option.value in values)


class _Blow:
    """The actor's blow: that of the deed, or the one that the deed draws."""

    def __init__(self, position: Position) -> None:
        self.position, self.view, (deed,) = position, position.view, position.setup.deeds
        decision = position.rehearse(deed)
        self.command = position.command(deed, decision)
        if decision.refusal(self.command):
            raise Unfit
        self.preview = preview = decision.preview(self.command)
        self.actor = position.figure("actor")
        drawn = (risk.forecast for risk in preview.risks if risk.forecast)
        own = [each for each in (*preview.forecasts, *drawn) if each.attacker == self.actor.id]
        if not own or (deed.action == "attack" and preview.route):  # a lunge is not as it looks
            raise Unfit
        self.forecast: Forecast = own[0]
        self._says = position.words(deed.says, deed, self.command)

    def question(
        self,
        text: str,
        options: Sequence[Option],
        answer: object,
        working: Iterable[Section],
        terms: Iterable[Modifier],
    ) -> Question:
        forecast, rules, terms = self.forecast, self.position.setup.rules, tuple(terms)
        notes = (*forecast.near_misses, *(effect.note for effect in forecast.effects))
        nearly = tuple(Row(note.text, rule=note.rule) for note in notes if note.rule in rules)
        return Question(
            text=text,
            form="number" if isinstance(options[0].value, int) and options[9:] else "one",
            options=tuple(options),
            right=places(options, answer),
            working=(*working, *([Section("Note", nearly)] if nearly else [])),
            story=(self._says,),
            commands=(self.command,),
            named=frozenset(term.by for term in terms),
            summed=tuple(term.by or term.rule for term in terms),
            route=self.preview.route,
            blow=(forecast.attacker, forecast.target),
            terms=tuple(_term(each, forecast) for each in terms),
        )


def _term(modifier: Modifier, forecast: Forecast) -> str:
    if modifier in forecast.doublings:
        return f"{modifier.label} +{forecast.weapon_dice}"
    times = modifier is forecast.multiplier
    return modifier.label + (f" ×{modifier.value}" if times else after_label(modifier))


def _faces() -> list[Option]:
    return [Option(str(face), face) for face in FACES]


def need(position: Position) -> Question:
    blow = _Blow(position)
    forecast = blow.forecast
    if not max(1, forecast.strays_to) < forecast.need <= FACES[-1]:
        raise Unfit
    text = f"What is the lowest roll of the d20 with which {blow.actor.name} hits?"
    working = aim(forecast, blow.view)
    return blow.question(text, _faces(), forecast.need, working, forecast.modifiers)


def bonus(position: Position) -> Question:
    blow = _Blow(position)
    forecast, lowest = blow.forecast, blow.forecast.earns_from
    rows = [Row("No extra attack", "None", total=True)]
    if lowest is not None:
        rows = [
            Row("The modified roll must be", str(bonus_attack.MODIFIED_ROLL), bonus_attack.ID),
            *(Row(f"{m.label} ({signed(m.value)})", signed(-m.value), m.rule)
              for m in forecast.modifiers),
            Row("Needed on the die", number(lowest), total=True),
        ]  # fmt: skip
    return blow.question(
        f"What is the lowest roll of the d20 that earns {blow.actor.name} a bonus attack?",
        [*_faces(), Option("None", None)],
        lowest if lowest in FACES else None,
        [Section("Bonus attack", tuple(rows))],
        forecast.modifiers if lowest is not None else (),
    )


def struck(position: Position) -> Question:
    blow = _Blow(position)
    forecast, target, friend = blow.forecast, position.figure("target"), position.figure("friend")
    roll = position.rng.choice((1, 2, 2, 3, forecast.need - 1, forecast.need))
    if roll not in FACES:
        raise Unfit
    hit = friend.id if roll <= forecast.strays_to else target.id if forecast.hits(roll) else 0
    options = [*(Option(f.name, f.id, f.id) for f in (target, friend)), Option("Nobody", 0)]
    strays = Row("A friend is hit on", f"1 to {forecast.strays_to}", "into-melee")
    working = [*aim(forecast, blow.view), Section("The roll", (strays, Row("Rolled", str(roll))))]
    asked = blow.question(
        f"The d20 shows {roll}. Who is hit?", options, hit, working, forecast.modifiers
    )
    return replace(asked, roll=roll)


def _damage_label(rolled: Dice, times: int) -> str:
    if (rolled, times) == NO_DAMAGE:
        return "No damage"
    return f"({rolled}) ×{times}" if times > 1 else str(rolled)


def damage(position: Position) -> Question:
    blow, rng = _Blow(position), position.rng
    forecast, weapon = blow.forecast, dice(blow.forecast.weapon_dice)
    answer = (dice(forecast.damage), forecast.times) if forecast.damage else NO_DAMAGE
    rolled, times = answer if forecast.damage else (weapon, 1)
    # Every mix of the parts is offered, so that no option stands out as the likeliest.
    if backstab.ID in position.setup.rules:
        parts = product([rolled.number], window(rolled.plus, 2, 0, rng), window(times, 3, 1, rng))
    else:
        numbers = window(rolled.number, 2, 1, rng)
        parts = product(numbers, window(rolled.plus, 3, 0, rng), [times])
    values = [(Dice(count, weapon.sides, plus), factor) for count, plus, factor in parts]
    if position.figure("target").mount:
        values.append(NO_DAMAGE)
    multiplier = [forecast.multiplier] if forecast.multiplier else []
    rows = [
        Row(thing(forecast.weapon, blow.view).capitalize(), str(weapon), "damage"),
        *(Row(each.label, f"+{weapon}", each.rule) for each in forecast.doublings),
        *(Row(each.label, signed(each.value), each.rule) for each in forecast.damage_modifiers),
        *(Row(each.label, f"×{each.value}", each.rule) for each in multiplier),
        Row("A hit does", _damage_label(*answer), total=True),
    ]
    return blow.question(
        f"{blow.actor.name} hits. What damage is rolled?",
        [Option(_damage_label(*value), value) for value in values],
        answer,
        [Section("Damage", tuple(rows))],
        (*forecast.doublings, *forecast.damage_modifiers, *multiplier),
    )
