"""A page's position, put to the engine: every number in a caption is the engine's answer."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from game.core import events as e
from game.core.board import FEET, Square, distance
from game.core.commands import PASS, Command, Preview
from game.core.decision import Decision
from game.core.facts import Note
from game.core.figure import Figure
from game.core.forecast import Effect, Forecast, Modifier
from game.core.scenario import Scenario
from game.core.world import Snapshot
from game.files.problems import BadInput, bad
from game.rules.ground.squares import seen
from game.rules.magic.spell_effects import SpellDamage
from game.rules.rolls.checks import Unless
from game.rules.round.strike_order import WEAPONLESS, rating
from game.systems.battle import Battle
from game.teaching.explanation import rules_in
from game.teaching.narration import Line, chronicle
from game.teaching.rulebook import Page, Step
from game.teaching.wording import (
    Words,
    after_label,
    counted,
    linked,
    named,
    number,
    percent,
    plain,
    sentences,
    words,
)

_MOST_PASSES = 200


class Exhibit(Struct, frozen=True):
    """One picture of a diagram, with its caption."""

    title: Words
    lines: tuple[Words, ...]
    snapshot: Snapshot
    actor: int = 0
    rules: frozenset[str] = frozenset()  # those that the engine named in its answer
    refused: bool = False
    area: tuple[Square, ...] = ()
    area_kind: str = ""  # a step's `range`, or "area" for a spell's
    routes: tuple[tuple[Square, ...], ...] = ()
    aims: tuple[tuple[Square, Square], ...] = ()  # who strikes at whom
    order: tuple[int, ...] = ()

    def __str__(self) -> str:
        return " ".join([f"{plain(self.title)}.", *map(plain, self.lines)])


def exhibits(page: Page, scenario: Scenario | None = None) -> list[Exhibit]:
    """`scenario` stands in for the page's own. Raises BadInput if the steps cannot be taken."""
    demonstration = _Demonstration(page, scenario or page.scenario())
    found: list[Exhibit] = []
    for played, run in groupby(page.show, key=lambda step: bool(step.play or step.wait)):
        steps = list(run)
        found += demonstration.play(steps) if played else map(demonstration.ask, steps)
    return found


def opening(page: Page, seed: int) -> Battle:
    """The position to play, filmed. Foes ahead of the diagram's first figure have passed."""
    battle = Battle(page.scenario(), seed, film=True)
    view = battle.view()
    first = next((figure for figure in view.figures if figure.name == page.show[0].who), None)
    while first and first.ready and view.round == 1 and (decision := battle.decision):
        if decision.kind != "turn" or decision.side == first.side:
            break
        battle.apply(PASS)
    return battle


class _Demonstration:
    def __init__(self, page: Page, scenario: Scenario) -> None:
        self.page = page
        self.battle = Battle(scenario, wait=True)
        self.battle.stage(page.dice)
        self.view = self.battle.view()

    def _fault(self, message: str) -> BadInput:
        return bad(f"{self.page.id}.toml", "show", message)

    def _entity(self, name: str) -> int:
        known = {figure.name: figure.id for figure in self.view.figures}
        known |= {item.id: entity for entity, _, item in self.view.items}
        known |= {f"door {n}": entity for n, entity in enumerate(self.view.doors, 1)}
        if name not in known:
            raise self._fault(f"there is no '{name}' on the map")
        return known[name]

    def _command(self, step: Step) -> Command:
        target = self._entity(step.target) if step.target else 0
        action = step.play or step.preview
        return Command(
            action, target, step.square, step.item, step.intent, correction=step.correction
        )

    def _rehearse(self, figure: Figure, action: str, phase: str) -> Decision:
        """In the phase given, or else the last that the action belongs to."""
        actions = self.battle.world.book.actions
        phases = [phase for each in actions if each.id == action for phase in each.phases]
        return self.view.rehearse(figure, phase or (phases or ["movement"])[-1])

    def ask(self, step: Step) -> Exhibit:
        if step.order:
            return self._order()
        figure = self.battle.world.figures[self._entity(step.who)]
        return self._range(figure, step) if step.range else self._preview(figure, step)

    def _order(self) -> Exhibit:
        if self.battle.decision and self.battle.decision.kind == "begin":
            self.battle.apply(PASS)
        view, lines = self.view, []
        order = view.order()
        for place, figure in enumerate(order, 1):
            why = f"DEX {figure.nature.abilities['dex']}"
            if view.phase == "melee":
                armed = figure.wields and rating(figure) != WEAPONLESS
                weapon = f"{figure.wields.title.lower()}, S-R " if figure.wields else ""
                why = f"{weapon}{rating(figure)}" if armed else f"no weapon, {why}"
            lines.append(words(f"{place}. ", named(figure.id, view), f" ({why})"))
        title = words(f"The order of round {view.round}'s {view.phase} phase")
        figures = tuple(figure.id for figure in order)
        return Exhibit(title, tuple(lines), self.battle.snapshot(), order=figures)

    def _range(self, figure: Figure, step: Step) -> Exhibit:
        view, grid, kind = self.view, self.view.board.grid, step.range
        rules, sum_up = {"sight"}, words()
        if kind == "sight":
            mask = seen(self.battle.world, figure, grid.standing(1) & ~figure.mask)
        elif kind in ("charge", "shoot"):
            mask, rules = getattr(view.threat(figure), kind), set()
        else:
            mask = self._rehearse(figure, kind, "").destinations(kind)
            base, *rest = view.move(figure)
            feet = ", ".join([f"{base.label} {base.value}'", *(f"{_term(m)}'" for m in rest)])
            rules, sum_up = {part.rule for part in (base, *rest)}, words(f"{feet}.")
        squares = tuple(grid.squares(mask))
        apart = [distance(figure.at, square, figure.size) * FEET for square in squares] or [0]
        span = f"from {min(apart)}' to" if min(apart) > FEET else "up to"
        verb = {"sight": "see", "sneak": "creep"}.get(kind, kind)
        return Exhibit(
            words("Where ", named(figure.id, view), f" can {verb}"),
            (sentences(sum_up, f"{counted(len(squares), 'square')}, {span} {max(apart)}' away."),),
            self.battle.snapshot(), figure.id, frozenset(rules), area=squares, area_kind=kind,
        )  # fmt: skip

    def _preview(self, figure: Figure, step: Step) -> Exhibit:
        view, command = self.view, self._command(step)
        decision = self._rehearse(figure, command.action, step.phase)
        target = view.figure(command.target)
        goal = target.at if target else command.square
        aims = ((figure.at, goal),) if goal else ()
        foe = target and target.side != figure.side
        whom = words(" against ", named(target.id, view)) if target and foe else ()
        who = words(named(figure.id, view), whom, step.label and f", {step.label}")
        action = next((a for a in self.battle.world.book.actions if a.id == command.action), None)
        if refusal := decision.refusal(command):
            title = action.title if action else command.action
            why = words(linked("Refused", refusal.rule), f". {refusal.reason}")
            return Exhibit(
                words(f"{title}: ", who), (why,), self.battle.snapshot(),
                figure.id, frozenset([refusal.rule]), refused=True,
                routes=(refusal.lane,) if refusal.lane else (), aims=() if refusal.lane else aims,
            )  # fmt: skip
        preview = decision.preview(command)
        lines = tuple(self._foreseen(preview))
        rules = {word.rule for line in lines for word in line} | {action.rule if action else ""}
        start = preview.route[-1] if preview.route else figure.at
        return Exhibit(
            words(f"{preview.title}: ", who),
            lines, self.battle.snapshot(), figure.id, frozenset(rules),
            area=preview.area, area_kind="area", routes=(preview.route,) if preview.route else (),
            aims=((start, target.at),) if target and target is not figure else (),
        )  # fmt: skip

    def _foreseen(self, preview: Preview) -> Iterator[Words]:
        if len(preview.route) > 1:
            yield words(f"Distance: {preview.feet}'.")
        for note in filter(None, (preview.first, *preview.costs, *preview.notes)):
            if note is preview.first or note.rule == self.page.id:
                yield _noted(note)
        for forecast in dict.fromkeys(preview.forecasts):
            yield from self._odds(forecast)
        for effect in () if preview.forecasts else preview.effects:
            yield words(named(effect.figure, self.view), f": {_effect(effect, preview)}.")
        for risk in preview.risks:
            odds = sentences(*self._odds(risk.forecast)) if risk.forecast else ()
            in_full = self.page.id in (risk.rule, *(w.rule for w in odds)) or not preview.forecasts
            yield sentences(words(linked(risk.text, risk.rule), "."), odds if in_full else ())

    def _odds(self, forecast: Forecast) -> Iterator[Words]:
        ac = linked(f"AC {number(forecast.ac)}", forecast.ac_parts[0].rule)
        others = [part for part in forecast.ac_parts if part.rule == self.page.id != "to-hit"]
        if forecast.ac_parts[1:] and others:
            first, *rest = forecast.ac_parts
            yield words(f"AC: {first.label} {number(first.value)}", _terms(rest), ".")
        yield words(
            f"Needs {number(forecast.need)} ({percent(forecast.chance)}): ",
            linked(f"base {forecast.base}", "to-hit"), " less ", ac,
            _terms(forecast.modifiers), ".",
        )  # fmt: skip
        if forecast.damage:
            yield _damage(forecast)
        if forecast.resisted:
            yield _noted(forecast.resisted.note)
        yield from (_noted(effect.note) for effect in forecast.effects)
        yield from (_noted(note) for note in forecast.near_misses if note.rule == self.page.id)

    def play(self, steps: Sequence[Step]) -> Iterator[Exhibit]:
        battle, before = self.battle, self.battle.snapshot()
        where = {figure.id: figure.at for figure in self.view.figures}
        told = len(battle.events)
        for step in steps:
            self._take(step)
        while battle.decision and battle.decision.kind not in ("turn", "deployment"):
            battle.apply(PASS)
        events, routes, aims = battle.events[told:], [], []
        for event in events:
            if isinstance(event, e.Moved):
                routes.append(event.route)
                where[event.actor] = event.route[-1]
            elif isinstance(event, e.AttackRolled):
                aims.append((where[event.actor], where[event.target]))
        lines = chronicle(events, self.view)
        if captions := tuple(_captions(lines)):
            rules = (rule for line in lines for each in line.events for rule in rules_in(each))
            yield Exhibit(
                words("Played out, with staged dice" if self.page.dice else "Played out"),
                captions, before, rules=frozenset(rules),
                routes=tuple(routes), aims=tuple(dict.fromkeys(aims)),
            )  # fmt: skip

    def _take(self, step: Step) -> None:
        battle, view = self.battle, self.view
        command = self._command(step) if step.play else None
        for _ in range(_MOST_PASSES):
            decision = battle.decision
            if not decision:
                break
            in_time = decision.kind != "begin" and step.phase in ("", view.phase)
            if not command and in_time and view.round >= step.wait:
                return
            theirs = command and in_time and decision.figure.name == step.who
            if command and theirs and not decision.refusal(command):
                battle.apply(command)
                return
            battle.apply(PASS)
        if command:
            raise self._fault(f"{step.who} never has the chance to {step.play}")


def _noted(note: Note) -> Words:
    return words(linked(note.text.removesuffix("."), note.rule), ".")


def _effect(effect: Effect, preview: Preview) -> str:
    chance = preview.chance * effect.chance
    note = effect.note  # one that names a roll gives its odds already
    stated = (
        chance == 1 or isinstance(note, Unless) or (isinstance(note, SpellDamage) and note.save)
    )
    return effect.text if stated else f"{effect.text} ({percent(chance)})"


def _term(modifier: Modifier) -> str:
    return modifier.label + after_label(modifier)


def _terms(modifiers: Iterable[Modifier]) -> Words:
    return words(*(words("; ", linked(_term(each), each.rule)) for each in modifiers))


def _damage(forecast: Forecast) -> Words:
    parts = [words("; ", linked(f"{m.label}, twice the dice", m.rule)) for m in forecast.doublings]
    parts.append(_terms(forecast.damage_modifiers))
    dealt = forecast.damage
    if times := forecast.multiplier:
        parts.append(words("; ", linked(f"{times.label} ×{times.value}", times.rule)))
        dealt = f"({dealt})×{times.value}"
    working = words(f": weapon {forecast.weapon_dice}", *parts) if any(parts) else ()
    return words(f"Damage {dealt}", working, ".")


def _captions(lines: Iterable[Line]) -> Iterator[Words]:
    """The log's lines, each led by the round and phase if those have changed."""
    when: list[str] = []
    for line in lines:
        if line.tone == "round":
            when = [plain(line.headline)] if line.events[0].round > 1 else []
        elif line.heading:
            when.append(plain(line.headline).removesuffix(" phase"))
        else:
            lead = f"{', '.join(when)}:" if when else ""
            rolled = "" if line.die is None else f"Rolled {line.die}."
            yield sentences(lead, words(line.headline, "."), rolled, line.detail)
            when = []
