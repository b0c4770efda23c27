"""Questions about who goes first and what follows, answered from the engine's order and offers."""

from game.core.board import Square
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.events import AttackRolled
from game.core.figure import Figure
from game.rules.movement.meet_charge import meeting
from game.rules.round import strike_order
from game.rules.round.phases import pending_turns
from game.teaching.drills.blows import places
from game.teaching.drills.ingredients import Unfit
from game.teaching.drills.model import Option, Question
from game.teaching.drills.permissions import YES_NO
from game.teaching.drills.position import Position, moment
from game.teaching.explanation import Row, Section

_MOST_BLOWS = 12


def _by_name(figures: list[Figure]) -> tuple[Option, ...]:
    return tuple(Option(f.name, f.id, f.id) for f in sorted(figures, key=lambda f: f.name))


def _weapon(figure: Figure) -> str:
    held = figure.wields.title.lower() if figure.wields else "no weapon"
    return f"{held}, S-R {strike_order.rating(figure)}, DEX {figure.nature.abilities['dex']}"


def first(position: Position) -> Question:
    view, (deed,) = position.view, position.setup.deeds
    if deed.action == "charge":
        return _first_at_a_charge(position)
    order = view.order()
    if moment(position.battle) != position.moment or len(order) != len(view.figures):
        raise Unfit
    fresh = {turn.actor: turn.fresh for _, turn in pending_turns(position.battle.world)}
    rows = []
    for place, figure in enumerate(order, 1):
        why, rule = f"DEX {figure.nature.abilities['dex']}", "phases"
        if view.phase == "melee":
            when = "a first round" if fresh[figure.id] else "a later round"
            why, rule = f"{_weapon(figure)}, in {when}", strike_order.ID
        rows.append(Row(f"{figure.name}: {why}", str(place), rule, total=place == 1))
    options = _by_name(order)
    return Question(
        text="Who strikes first?" if view.phase == "melee" else "Who shoots first?",
        form="one",
        options=options,
        right=places(options, order[0].id),
        working=(Section("The order", tuple(rows)),),
        commands=(PASS,),
    )


def _first_at_a_charge(position: Position) -> Question:
    (deed,) = position.setup.deeds
    decision = position.rehearse(deed)
    command = position.command(deed, decision)
    if decision.refusal(command):
        raise Unfit
    preview, figures = decision.preview(command), position.view.figures
    assert preview.attack
    sooner, _ = meeting(decision.world, preview.attack)
    rows = [Row(f"{figure.name}: {_weapon(figure)}", rule=strike_order.ID) for figure in figures]
    rows += [Row(risk.text, rule=risk.rule) for risk in preview.risks]
    options = _by_name(figures)
    return Question(
        text="Whose blow falls first?",
        form="one",
        options=options,
        right=places(options, sooner[0].actor if sooner else decision.actor),
        working=(Section("The order", tuple(rows)),),
        story=(position.words(deed.says, deed, command),),
        commands=(command,),
        route=preview.route,
    )


class _Sequel:
    """The setup's deeds, done in a copy, with every offer that the drilled rule then makes."""

    def __init__(self, position: Position, *, taken: bool) -> None:
        self._taken, self.rule = taken, position.setup.rules[0]
        self.offers: list[tuple[int, Row]] = []
        self.notes: list[Row] = []
        self.route: tuple[Square, ...] = ()
        commands = []
        for deed in position.setup.deeds:
            decision = position.rehearse(deed)
            commands.append(command := position.command(deed, decision))
            if decision.refusal(command):
                raise Unfit
            preview = decision.preview(command)
            self.route = preview.route
            self.notes += [Row(n.text, rule=n.rule) for n in preview.notes if n.rule == self.rule]
        self.commands = tuple(commands)
        self.battle = position.battle.copy()
        self.story = tuple(position.play(self.battle, position.setup.deeds, self._react))
        self.text = position.setup.ingredient.question.format(**position.names())

    def _react(self, decision: Decision) -> Command:
        if decision.rule != self.rule:
            return PASS
        self.offers.append((decision.actor, Row(decision.prompt, rule=decision.rule)))
        return next(decision.options("attack"), PASS) if self._taken else PASS


def offered(position: Position) -> Question:
    sequel = _Sequel(position, taken=False)
    figures = [position.figure(part) for part in position.setup.ingredient.among]
    asked = dict(sequel.offers)
    rows = []
    for figure in figures:
        rows.append(Row(figure.name, "Yes" if figure.id in asked else "No", total=True))
        rows += [asked[figure.id]] if figure.id in asked else []
    options = _by_name(figures) if figures[1:] else YES_NO
    return Question(
        text=sequel.text,
        form="several" if figures[1:] else "yes-no",
        options=options,
        right=places(options, *asked) if figures[1:] else places(options, figures[0].id in asked),
        working=(Section("Who is asked", (*rows, *sequel.notes)),),
        story=sequel.story,
        commands=sequel.commands,
        route=sequel.route,
    )


def count(position: Position) -> Question:
    sequel, before = _Sequel(position, taken=True), len(position.battle.events)
    blows = sum(isinstance(event, AttackRolled) for event in sequel.battle.events[before:])
    options = tuple(Option(str(number), number) for number in range(1, _MOST_BLOWS + 1))
    rows = (
        Row("The round's attack", "1", "action-economy"),
        *(Row(row.label, "+1", row.rule) for _, row in sequel.offers),
        Row("Blows", str(blows), total=True),
    )
    return Question(
        text=sequel.text,
        form="number",
        options=options,
        right=places(options, blows),
        working=(Section("The blows", rows),),
        story=sequel.story,
        commands=sequel.commands,
    )
