"""Questions about what may be done, when, and at what cost, answered from options and refusals."""

from collections.abc import Iterator

from game.core.commands import PASS, Command
from game.core.components import Spent
from game.core.decision import Decision
from game.core.english import capitalised
from game.core.events import Became
from game.core.scenario import PHASES
from game.core.states import state_of
from game.systems.battle import Battle
from game.teaching.drills.blows import places
from game.teaching.drills.ingredients import Deed, Unfit
from game.teaching.drills.model import Option, Question
from game.teaching.drills.position import Position
from game.teaching.explanation import Row, Section

YES_NO = (Option("Yes", True), Option("No", False))
COSTS = (
    Option("Nothing", (False, False)),
    Option("The attack", (True, False)),
    Option("The move", (False, True)),
    Option("The attack and the move", (True, True)),
)


def _rule_of(position: Position, action: str) -> str:
    return next(each.rule for each in position.battle.world.book.actions if each.id == action)


def _remarks(position: Position, decision: Decision, command: Command) -> Iterator[Row]:
    """Why a command is refused; or else what its preview says of the rules being drilled."""
    if refusal := decision.refusal(command):
        yield Row(refusal.reason, rule=refusal.rule)
        return
    preview = decision.preview(command)
    notes = [*preview.costs, *preview.notes]
    for blow in preview.forecasts[:1]:
        notes += [part.note for part in blow.ac_parts] + [effect.note for effect in blow.effects]
        notes += [term.note for term in blow.damage_modifiers if term.rule != command.action]
    yield from (
        Row(each.text, rule=each.rule) for each in notes if each.rule in position.setup.rules
    )


def _states(position: Position) -> Iterator[Section]:
    """Those that figures are in, or have been in, under the rules being drilled."""
    view = position.view
    states = [(f.id, each.state) for f in view.figures for each in f.conditions]
    states += [
        (event.actor, state_of(event.state))
        for event in position.battle.events
        if isinstance(event, Became)
    ]
    rows = tuple(
        Row(view.name(figure), state.title, state.rule)
        for figure, state in dict.fromkeys(states)
        if state.rule in position.setup.rules
    )
    if rows:
        yield Section("This round or last", rows)


def _option(position: Position, deed: Deed, command: Command, alone: bool) -> Option:
    """`alone`: all the question's deeds are one figure's."""
    words, who = position.words(deed.words, deed, command), position.figure(deed.who)
    return Option(
        capitalised(words) if alone else f"{who.name} may {words}",
        (who.id, command),
        command.target if alone else who.id,
        command.square if deed.to == "edge" else None,
    )


def allowed(position: Position) -> Question:
    setup = position.setup
    deeds = position.rng.sample(setup.deeds, len(setup.deeds))
    alone = len({deed.who for deed in deeds}) == 1
    options, rows, area = [], [], 0
    commands: dict[Deed, Command] = {}
    right: set[int] = set()
    for place, deed in enumerate(deeds):
        decision = position.rehearse(deed)
        command = position.command(deed, decision)
        commands[deed] = command
        options.append(_option(position, deed, command, alone))
        refused = decision.refusal(command)
        right |= set() if refused else {place}
        rule = _rule_of(position, deed.action)
        rows.append(Row(options[-1].label, "No" if refused else "Yes", rule, total=True))
        rows += [row for row in _remarks(position, decision, command) if refused or row not in rows]
        if deed.to == "edge":
            area = area or decision.destinations(deed.action)
        elif deed.action == "charge" and not decision.bar(deed.action):
            area = area or position.view.threat(decision.figure).charge
    who = position.figure(deeds[0].who).name
    text = f"Which of these may {who} do now?" if alone else "Which of these is allowed now?"
    if single := len(deeds) == 1:
        text = f"May {who} {position.words(deeds[0].words, deeds[0], commands[deeds[0]])}?"
    return Question(
        text=text,
        form="yes-no" if single else "several",
        options=YES_NO if single else tuple(options),
        right=places(YES_NO, bool(right)) if single else frozenset(right),
        working=(Section("Allowed?", tuple(rows)), *_states(position)),
        commands=tuple(commands[deed] for deed in setup.deeds) if single else (),
        numbered=tuple(position.squares),
        area=area,
    )


def phase(position: Position) -> Question:
    (deed,) = position.setup.deeds
    command = position.command(deed, position.rehearse(deed))
    options = [Option(name.capitalize(), name) for name in PHASES]
    rows, open_in = [], []
    remarks: dict[Row, None] = {}
    for name in PHASES:
        decision = position.rehearse(deed, name)
        refused = decision.refusal(command)
        open_in += [] if refused else [name]
        rule = refused.rule if refused else _rule_of(position, deed.action)
        rows.append(Row(name.capitalize(), "No" if refused else "Yes", rule, total=not refused))
        remarks |= dict.fromkeys(_remarks(position, decision, command))
    if not open_in:
        raise Unfit
    who, words = position.figure(deed.who).name, position.words(deed.words, deed, command)
    return Question(
        text=f"In which phases of this round could {who} {words}?",
        form="several",
        options=tuple(options),
        right=places(options, *open_in),
        working=(Section("Phases", (*rows, *remarks)), *_states(position)),
        commands=(command,),
    )


def cost(position: Position) -> Question:
    (deed,) = position.setup.deeds
    decision, who = position.rehearse(deed), position.figure(deed.who)
    command = position.command(deed, decision)
    if decision.refusal(command):
        raise Unfit
    spent = _spent_on(position, deed)
    answer = bool(spent.attack), bool(spent.move)
    words = position.words(deed.words, deed, command)
    (right,) = places(COSTS, answer)
    total = Row(capitalised(words), COSTS[right].label, _rule_of(position, deed.action), total=True)
    return Question(
        text=f"What does it cost {who.name} to {words}?",
        form="one",
        options=COSTS,
        right=frozenset([right]),
        working=(Section("The cost", (total, *_remarks(position, decision, command))),),
        commands=(command,),
    )


def _spent_on(position: Position, deed: Deed) -> Spent:
    """By the end of the round, since picking something up is paid for in two phases."""
    setup, who = position.setup, position.figure(deed.who).id
    battle = Battle(setup.scenario, record=False, start=position.battle.snapshot())
    seen = [Spent()]
    battle.world.watcher = lambda event: seen.append(battle.world.figures[who].spent)
    position.play(battle, [deed])
    while battle.decision and battle.world.round == setup.ingredient.round:
        seen.append(battle.world.figures[who].spent)
        battle.apply(PASS)
    return max(seen, key=lambda spent: bool(spent.attack) + bool(spent.move))
