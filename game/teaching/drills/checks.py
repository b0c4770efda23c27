"""Questions about a check or a save, answered from a preview."""

from game.core.commands import Preview
from game.core.figure import Figure
from game.rules.melee.improvise import CheckFirst
from game.rules.rolls.checks import SKILL_DIE, AbilityCheck, Check, SkillRoll, Unless
from game.teaching.drills.blows import places, window
from game.teaching.drills.ingredients import Unfit
from game.teaching.drills.model import Option, Question
from game.teaching.drills.position import Position
from game.teaching.explanation import Row, Section
from game.teaching.wording import TITLES, percent, signed

Way = tuple[str, bool]  # the die, and whether one rolls under


def _label(need: int, die: str, under: bool) -> str:
    return f"{need} or {'less' if under else 'more'} on a {die}"


def _first_check(preview: Preview) -> tuple[Check, str]:
    first = preview.first.check if isinstance(preview.first, CheckFirst) else preview.first
    if not isinstance(first, Check):
        raise Unfit
    return first, ""


def _resisting_check(preview: Preview) -> tuple[Check, str]:
    """With the rule that calls for it."""
    effects = (*preview.effects, *(effect for blow in preview.forecasts for effect in blow.effects))
    for effect in effects:
        if isinstance(effect.note, Unless):
            return effect.note.check, effect.rule
    raise Unfit


def _options(position: Position, check: Check, roller: Figure) -> list[Option]:
    """Every mix of some numbers and some ways of rolling."""
    rng, way = position.rng, (check.dice, check.under)
    ways: list[Way] = [way, ("d20", not check.under)]
    numbers = list(window(check.need, 4, 1, rng))
    if isinstance(check.test, SkillRoll):
        dice = [f"d{sides}" for _, sides in SKILL_DIE]
        ways = [(dice[place % len(dice)], False) for place in window(dice.index(way[0]), 3, 0, rng)]
        numbers = list(window(check.need, 2, 1, rng))
    elif isinstance(check.test, AbilityCheck):
        ways = [("d20", True), ("d100", True), ("d20", False)]
        scores = {roller.nature.abilities[ability] for ability in ("str", "dex")} - {check.need}
        if not scores:
            raise Unfit
        numbers = sorted([check.need, rng.choice(sorted(scores))])
    ways.sort(key=lambda each: (int(each[0][1:]), each[1]))
    return [Option(_label(need, *each), (need, *each)) for each in ways for need in numbers]


def check(position: Position) -> Question:
    """The actor's own roll; or, if the setup asks that, the one with which the target resists."""
    setup, (deed,) = position.setup, position.setup.deeds
    decision = position.rehearse(deed)
    command = position.command(deed, decision)
    if decision.refusal(command):
        raise Unfit
    resisting = setup.ask == "resist"
    found, caller = (_resisting_check if resisting else _first_check)(decision.preview(command))
    roller = position.figure("target" if resisting else deed.who)
    caller = caller or decision.accepted(command).rule
    eased = -1 if found.under else 1
    bare = found.need + eased * sum(each.value for each in found.modifiers)
    rows = (
        Row(f"{found.test.text} of {roller.name}, on a {found.dice}", str(bare), found.rule),
        *(Row(f"{each.label} ({signed(each.value)})", signed(-eased * each.value), each.rule)
          for each in found.modifiers),
        Row("Needed", _label(found.need, found.dice, found.under), total=True),
        Row("The chance", percent(found.chance)),
        Row("Called for by", TITLES[caller], caller),
    )  # fmt: skip
    options = _options(position, found, roller)
    asked = setup.ingredient.question.format(**position.names())
    return Question(
        text=asked if resisting else f"What must {roller.name} roll first?",
        form="one",
        options=tuple(options),
        right=places(options, (found.need, found.dice, found.under)),
        working=(Section("The roll", rows),),
        story=(position.words(deed.says, deed, command),),
        commands=(command,),
        summed=(found.rule, caller),
    )
