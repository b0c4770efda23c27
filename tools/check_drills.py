"""Checks made-up questions: each must agree with playing its position out, and be answerable.

    uv run python -m tools.check_drills [QUESTIONS] [SEED]

Playing out uses only `Battle.apply`, staged dice and the events that come of them. A question is
answerable if no change to its figures that leaves it reading the same gives it another answer.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from game.core import events as e
from game.core.commands import PASS, Command, Refused
from game.core.dice import dice
from game.core.scenario import PHASES
from game.systems.battle import Battle
from game.teaching.drills.ingredients import Unfit
from game.teaching.drills.maker import pose, quiz
from game.teaching.drills.model import Drill
from game.teaching.drills.text import diagram

CHANGES = 3  # of single keys, for each question
_OTHER_VALUES = {
    "str_": (7, 16), "dex": (5, 18), "cha": (3, 18), "level": (1, 4, 9), "move": (20, 40),
    "class_": ("fighter", "cleric"), "armour": ("none", "plate"), "shield": (True, False),
    "weapon": ("dagger", "spear", "flail", "pike"), "carries": ((), ("sword",)),
}  # fmt: skip


class Table:
    """A drill's position, played on by hand."""

    def __init__(self, drill: Drill, **staged: int) -> None:
        self.drill, setup = drill, drill.setup
        self.battle = Battle(setup.scenario, start=drill.snapshot)
        self.staged = {"hit": 3, "damage": 1} | staged
        self.actor, self.target = setup.parts["actor"][0], setup.parts["target"][0]
        self.round = setup.ingredient.round
        self.offers = []  # the rule of each

    def doer(self, deed) -> int:
        if deed.who == "horse":
            return self.battle.world.figures[self.actor].horse.id
        return self.drill.setup.parts[deed.who][0]

    def reaches(self, figure: int, phase: str) -> bool:
        """Passes until that figure's turn in that phase, if it has one."""
        battle = self.battle
        while (decision := battle.decision) and battle.world.round == self.round:
            if (decision.kind, decision.actor, battle.world.phase) == ("turn", figure, phase):
                return True
            battle.apply(PASS)
        return False

    def accepts(self, figure: int, command: Command, phase: str) -> bool:
        if not self.reaches(figure, phase):
            return False
        self.battle.stage({purpose: [total] * 30 for purpose, total in self.staged.items()})
        try:
            self.battle.apply(command)
        except Refused:
            return False
        return True

    def react(self, *actions: str, rule: str = "") -> None:
        """Takes every offer of these actions, under this rule if one is given."""
        while (decision := self.battle.decision) and decision.kind != "turn":
            self.offers.append(decision.rule)
            wanted = actions if rule in ("", decision.rule) else ()
            self.battle.apply(next((c for name in wanted for c in decision.options(name)), PASS))

    def do(self, *actions: str, rule: str = "") -> list[e.Event]:
        """Does the question's deeds, in whatever order their turns come."""
        setup, battle = self.drill.setup, self.battle
        waiting = {
            self.doer(deed): command
            for deed, command in zip(setup.deeds, self.drill.question.commands, strict=True)
        }
        while waiting:
            assert battle.world.round == self.round, "a deed's turn never comes"
            actor = battle.decision.actor
            if actor in waiting and battle.world.phase == setup.phase:
                assert self.accepts(actor, waiting.pop(actor), setup.phase), "a deed is refused"
                self.react(*actions, rule=rule)
            else:
                battle.apply(PASS)
        return battle.events

    def blow(self) -> tuple[e.AttackRolled, list[e.Event]]:
        """The actor's blow, and all that followed it."""
        deed = self.drill.setup.deeds[0]
        if deed.who == "actor":
            events = self.do()
        else:  # the blow is a reaction, and whatever comes before it misses
            self.staged, staged = self.staged | {"hit": 1}, self.staged
            assert self.accepts(self.target, self.drill.question.commands[0], deed.phase)
            while self.battle.decision.actor != self.actor or self.battle.decision.bar("attack"):
                self.battle.apply(PASS)
            self.battle.stage({purpose: [total] for purpose, total in staged.items()})
            self.battle.apply(Command("attack", self.target))
            self.react()
            events = self.battle.events
        blows = (n for n, x in enumerate(events) if isinstance(x, e.AttackRolled))
        place = next(n for n in blows if events[n].actor == self.actor)
        return events[place], events[place + 1 :]


def _earns(drill: Drill, roll: int) -> bool:
    table = Table(drill, hit=roll, damage=1)
    for figure in table.battle.world.figures.values():  # so that somebody is left to strike
        table.battle.world.put(figure.id, replace(figure.health, hp=99, most=99))
    table.blow()
    return "bonus-attack" in table.offers


def _dealt(drill: Drill, total: int) -> int:
    _, after = Table(drill, hit=20, damage=total, save=20).blow()
    return next((event.amount for event in after if isinstance(event, e.Damaged)), 0)


def _check(drill: Drill, roll: int) -> e.Checked:
    resisting = drill.setup.ask == "resist"
    table = Table(drill, hit=20, check=roll, skill=roll, save=roll)
    if resisting:  # the thrower's own check comes first
        assert table.reaches(table.actor, drill.setup.phase)
        barrel = drill.question.commands[0].action == "improvise"
        table.battle.stage({"hit": [20], "damage": [1], "check": [1] * barrel + [roll]})
        table.battle.stage({"save": [roll]})
        table.battle.apply(drill.question.commands[0])
        table.react()
    else:
        table.do()
    roller = table.target if resisting else table.actor
    return next(x for x in table.battle.events if isinstance(x, e.Checked) and x.actor == roller)


def _first_to_strike(drill: Drill) -> int:
    table, command = Table(drill), drill.question.commands[0]
    if command != PASS:
        table.do("attack")
    while not (blows := [x for x in table.battle.events if isinstance(x, e.AttackRolled)]):
        options = (c for name in ("shoot", "attack") for c in table.battle.decision.options(name))
        table.battle.apply(next(options, PASS))
    return blows[0].actor


def _cost(drill: Drill) -> tuple[bool, bool]:
    """Whether the attack and the move are gone at any time in the round."""
    table, seen = Table(drill), []
    world = table.battle.world
    world.watcher = lambda event: seen.append(world.figures[table.actor].spent)
    table.do()
    table.reaches(0, "")
    return any(spent.attack for spent in seen), any(spent.move for spent in seen)


def agrees(drill: Drill) -> bool:
    """Whether playing the position out bears out the answer."""
    setup, question = drill.setup, drill.question
    right = [question.options[place].value for place in sorted(question.right)]
    answer = right[0] if right else None
    match setup.ask:
        case "need":
            return [Table(drill, hit=n).blow()[0].hit for n in (answer - 1, answer)] == [
                False,
                True,
            ]
        case "bonus":
            lowest = answer or 21
            return not _earns(drill, lowest - 1) and (not answer or _earns(drill, answer))
        case "struck":
            blow, _ = Table(drill, hit=question.roll).blow()
            return answer == (blow.strayed_to or blow.target * blow.hit)
        case "damage":
            rolled, times = answer
            least, most = rolled.number + rolled.plus, rolled.most
            return [_dealt(drill, 1), _dealt(drill, 999)] == [least * times, most * times]
        case "check" | "resist":
            need, die, under = answer
            passed, failed = _check(drill, need), _check(drill, need + (1 if under else -1))
            return passed.passed and not failed.passed and dice(passed.dice) == dice(die)
        case "first":
            return answer == _first_to_strike(drill)
        case "allowed" if question.form == "yes-no":
            table = Table(drill)
            doer = table.doer(setup.deeds[0])
            return answer == table.accepts(doer, question.commands[0], setup.phase)
        case "allowed":
            tried = [option.value for option in question.options]
            return right == [each for each in tried if Table(drill).accepts(*each, setup.phase)]
        case "phase":
            doer, command = setup.parts["actor"][0], question.commands[0]
            return right == [each for each in PHASES if Table(drill).accepts(doer, command, each)]
        case "cost":
            return answer == _cost(drill)
    events = Table(drill, hit=setup.deeds[0].hit).do(
        "attack", "sacrifice_shield", rule=drill.rules[0]
    )
    if setup.ask == "count":
        return answer == sum(isinstance(event, e.AttackRolled) for event in events)
    did = {x.actor for x in events if x.rule == drill.rules[0]}
    among = {setup.parts[part][0] for part in setup.ingredient.among}
    return set(right) == did & among if question.form == "several" else answer == bool(did & among)


def _as_shown(drill: Drill) -> tuple[object, ...]:
    return diagram(drill), drill.givens, drill.story, drill.question.text


def _answer(drill: Drill) -> set[str]:
    return {drill.question.options[place].label for place in drill.question.right}


def _variants(drill: Drill, rng: Random) -> Iterator[tuple[str, Drill]]:
    """With all that is never shown changed at once, and then with single keys changed."""
    scenario = drill.setup.scenario
    unseen = [replace(u, con=rng.choice((7, 14)), int_=3, wis=18) for u in scenario.units]
    ties = {"tie": tuple(rng.sample(range(1, 999), 30))}
    trials = [("what is unseen", replace(scenario, units=tuple(unseen), dice=scenario.dice | ties))]
    for key in rng.sample(sorted(_OTHER_VALUES), CHANGES):
        units, place = list(scenario.units), rng.randrange(len(scenario.units))
        units[place] = replace(units[place], **{key: rng.choice(_OTHER_VALUES[key])})
        trials.append((f"{units[place].name}'s {key}", replace(scenario, units=tuple(units))))
    for change, changed in trials:
        try:
            yield change, pose(replace(drill.setup, scenario=changed))
        except Unfit:
            continue


def faults(drill: Drill, rng: Random) -> Iterator[str]:
    question = drill.question
    if question.form != "several" and len(question.right) != 1:
        yield "it has not exactly one right option"
    elif not agrees(drill):
        yield "playing it out gives another answer"
    if len({option.label for option in question.options}) < len(question.options):
        yield "two options read alike"
    for change, variant in _variants(drill, rng):
        if _as_shown(variant) == _as_shown(drill) and _answer(variant) != _answer(drill):
            yield f"the answer turns on {change}, which is not shown"


def main(questions: int = 2000, seed: int = 0) -> int:
    rng, failed = Random(seed), 0
    asks, sizes, rules = Counter(), Counter(), set()
    for number, drill in enumerate(quiz(questions, seed), 1):
        asks[drill.setup.ask] += 1
        sizes[len(drill.rules)] += 1
        rules.update(drill.rules)
        try:
            found = list(faults(drill, rng))
        except (AssertionError, Refused, StopIteration) as error:
            found = [f"it cannot be played out: {error!r}"]
        failed += bool(found)
        for fault in found:
            print(
                f"{number} ({drill.setup.ingredient.id}, {drill.setup.ask}, {drill.rules}): {fault}"
            )
    print(f"{failed} of {questions} questions are faulty, on {len(rules)} rules.")
    print("By kind:", dict(asks.most_common()))
    print("By number of rules:", dict(sorted(sizes.items())))
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:3])))
