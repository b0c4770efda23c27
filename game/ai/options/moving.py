"""Where to go, and how: moves, runs, withdrawals, charges, sneaking, hiding and horses."""

from collections.abc import Generator, Iterator
from math import inf

from game.ai.context import Context, Option
from game.ai.features import Spot
from game.ai.options.reasons import why_go, why_stay
from game.ai.options.striking import odds_in_words, risk, weigh
from game.ai.paths import nearest, thinned
from game.ai.plans import FALL_BACK, GATHER, MARCH
from game.ai.square_scores import Scored, SquareScorer
from game.core.board import Square, distance
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.figure import Figure, covering, squares_between

_PREVIEWED = 3  # of the best-looking moves or charges
_SURE_LOSS = 1.4  # a free attack is certain, and the best of many squares looks better than it is
_FALLING_BACK = 4  # squares
_BACKSTAB = 3.6  # usual blows: what it is worth to be hidden near a foe
_SIDESTEP = 2  # squares
_BETTER_BLOW = 1.3  # times the one in hand: what is worth walking to
_ANYWHERE = -1  # a mask of every square
_VERBS = {"move": "Move", "run": "Run", "withdraw": "Withdraw", "sneak": "Creep"}

Sketch = tuple[Command, Scored]


def moves(
    decision: Decision, scorer: SquareScorer, shots: list[Option], chores: list[Option]
) -> Generator[None, None, list[Option]]:
    """Every use of its move. `shots` and `chores` are those that leave it where it is."""
    context, figure = scorer.context, decision.figure
    ready = not figure.spent.attack
    spots = {PASS: Spot(figure.at, ready, _unseen(figure, "pass"))}
    if not figure.prone:
        spots |= _ends(decision, scorer) | _charge_ends(decision, scorer)
        if "hide" in figure.nature.skills and scorer.rivals and not decision.bar("hide"):
            hide = Command("hide")
            spots[hide] = Spot(figure.at, ready, decision.outcome(hide).chance)
    yield
    (_, here), *sketches = zip(spots, scorer.score(list(spots.values())), strict=True)
    yield
    held = context.ask.held_by(figure) if figure.nature.attacks else ()
    grip = -sum(state.worth * context.valuation.worth(victim) for victim, state in held)
    stay = scorer.option(here, PASS, why_stay(scorer, here), {}, grip)
    goings = [each for each in sketches if each[0].action in _VERBS]
    if ready and context.view.contacts(figure) and _kept_to_withdraw(context, figure):
        clear = [
            (command, scored)
            for command, scored in goings
            if command.action == "withdraw"
            if not context.grid.bit(scored.spot.square) & scorer.contact
        ]
        if clear:
            return list(_traced(decision, scorer, here, clear, -inf))
    chores = [*chores, *_stands_and_mounts(context, decision, scorer)]
    options = [
        stay,
        *(scorer.option(here, o.command, o.why, {}, grip + o.score) for o in chores),
        *(scorer.option(here, o.command, o.why, {"second_shot": o.score}) for o in shots),
        *_charges(decision, scorer, sketches),
        *(_hiding(scorer, *each) for each in sketches if each[0].action == "hide"),
    ]
    least = max(option.score for option in options)
    return [*options, *_traced(decision, scorer, here, goings, least)]


def attacks_or_charges(
    decision: Decision, scorer: SquareScorer, spending: list[Option], walks: bool
) -> list[Option]:
    """Under side initiative: to attack from where it stands, and keep its move, or to charge.

    If it `walks`, it may also go to a square that offers a better blow.
    """
    ends = _charge_ends(decision, scorer)
    if walks:
        ends |= {c: spot for c, spot in _ends(decision, scorer).items() if spot.unspent}
    if not ends:
        return spending
    here, *scored = scorer.score([Spot(decision.figure.at, False, waiting=True), *ends.values()])
    sketches = list(zip(ends, scored, strict=True))
    options = [
        *(scorer.option(here, o.command, o.why, {"blow": o.score}) for o in spending),
        *_charges(decision, scorer, sketches),
    ]
    least = _BETTER_BLOW * here.blow
    goings = [each for each in sketches if each[0].action in _VERBS and each[1].blow > least]
    return [*options, *_traced(decision, scorer, here, goings, max(o.score for o in options))]


def _kept_to_withdraw(context: Context, figure: Figure) -> bool:
    """Whether it let the melee phase go by beside a foe, which it does for no other reason."""
    met = figure.engaged.foes + figure.engaged.met
    armed = context.valuation.arms(figure).armed and not context.by_sides
    return armed and any(foe.id in met for foe in context.view.contacts(figure))


def _ends(decision: Decision, scorer: SquareScorer) -> dict[Command, Spot]:
    figure, found, walk = decision.figure, {}, 0
    pinned = bool(scorer.context.view.contacts(figure))
    for action in _VERBS:
        allowed = _room_to_run(scorer) if action == "run" else _ANYWHERE
        if (action == "withdraw" and not pinned) or not allowed:
            continue
        ends = decision.destinations(action) & allowed
        if action == "move":
            walk = ends
        elif action == "run":
            ends &= ~walk
        if not ends:
            continue
        unseen = _unseen(figure, action)
        if action == "sneak":
            unseen = decision.outcome(next(decision.options(action))).chance
        keeps = not figure.spent.attack and action in ("move", "sneak")
        for square in _sample(scorer, ends, few=pinned or action != "move"):
            if not _gives_ground(scorer, square):
                found[Command(action, square=square)] = Spot(square, keeps, unseen)
    return found


def _sample(scorer: SquareScorer, ends: int, *, few: bool) -> Iterator[Square]:
    """The squares worth weighing: next to where it is, near foes, far and wide, and on its way."""
    context, figure = scorer.context, scorer.figure
    grid, at, most = context.grid, figure.at, context.weights.sampled
    chosen = 0
    if scorer.rivals:
        close = ends & scorer.within(max(scorer.arms.span, context.ask.lunge_span), scorer.rivals)
        chosen = thinned(grid, close, most) | thinned(grid, ends & context.box(at, 1), most // 2)
        here, far = scorer.steps_here, ends & ~close
        if here and not scorer.arms.stands_off:  # only a shooter gains by going far the wrong way
            far &= scorer.field.within[here] | context.box(at, _FALLING_BACK)
        chosen |= thinned(grid, far, most // 2 if few else most)
    if scorer.goal and (best := scorer.field.closest(ends)):
        ahead = at if scorer.assignment.goal or not scorer.rivals else scorer.rivals[0].at
        for to in (ahead, *(ally.at for ally in scorer.allies[:1])):
            chosen |= grid.bit(nearest(grid, best, to))
    elif scorer.rivals:
        chosen |= grid.bit(nearest(grid, ends, scorer.rivals[0].at))
    sought = [mask for _, mask, _ in scorer.patients]
    if scorer.rivals and not few:
        sought += [context.shelter, next((high for high in context.heights if high & ends), 0)]
    for mask in sought:
        if mask & ends:
            chosen |= grid.bit(nearest(grid, mask & ends, at))
    return grid.squares(chosen)


def _room_to_run(scorer: SquareScorer) -> int:
    """A mask. One who belongs in the ranks runs only to catch up with them."""
    if scorer.assignment.in_step:
        return 0
    if scorer.posture is not MARCH and not (scorer.block and scorer.posture.cohesion):
        return _ANYWHERE
    line = int(scorer.plan.line)
    return ~scorer.field.within[max(line - 2, 0)] if (scorer.steps_here or 0) > line + 2 else 0


def _gives_ground(scorer: SquareScorer, square: Square) -> bool:
    """One with a breath would back off to use it, find no row of foes, and have to come again."""
    figure = scorer.figure
    if not (scorer.breathes and scorer.rivals) or scorer.assignment.prize:
        return False
    here, there = (
        min(distance(at, foe.at, figure.size, foe.size) for foe in scorer.rivals)
        for at in (figure.at, square)
    )
    return there > here + _SIDESTEP


def _unseen(figure: Figure, action: str) -> float:
    """The chance that it is still undetected after this action. Sneaking has a roll of its own."""
    return 1.0 if figure.invisible or (figure.undetected and action == "pass") else 0.0


def _stealth(scorer: SquareScorer, scored: Scored) -> float:
    """What it gains by a backstab to come, or loses by giving one up."""
    unseen = scored.spot.unseen
    if scorer.overdue:
        return 0 if unseen else scorer.worth
    if scorer.figure.undetected:
        return unseen * scored.blow - (1 - unseen) * scorer.unit
    return unseen * (0.2 * scorer.unit + scored.blow)


def _traced(
    decision: Decision, scorer: SquareScorer, here: Scored, sketches: list[Sketch], least: float
) -> Iterator[Option]:
    """Routes are dear, so only the best few are traced for free attacks."""
    context, figure = scorer.context, decision.figure
    bit, breadth, risky = context.grid.bit, context.weights.breadth, 0
    valuation, stir = context.valuation, scorer.stir
    margin = context.weights.margin * scorer.fight.mean_worth
    holders = [
        (scorer.within(1, [foe]), valuation.blows(foe, figure).melee * valuation.price(figure))
        for foe in context.view.contacts(figure)
        if foe.ready
    ]

    def promise(sketch: Sketch) -> float:
        command, scored = sketch
        score = scored.score + _stealth(scorer, scored) - stir
        if holders and command.action != "withdraw":
            end = bit(scored.spot.square)
            score -= (
                (0.4 + scorer.heed) * 0.7 * sum([blow for mask, blow in holders if not mask & end])
            )
        return score

    safe: list[Square] = []
    for command, scored in sorted(sketches, key=promise, reverse=True):
        square = scored.spot.square
        if len(safe) == breadth or risky == _PREVIEWED * breadth:
            break
        if promise((command, scored)) <= least - margin:
            break
        fights = scored.blow and not scorer.arms.stands_off  # where one square is unlike the next
        if not fights and any(distance(square, other) < 2 for other in safe):
            continue
        loss, why = _parting(decision, scorer, command, square), ""
        if not context.weights.hasty:
            why = f"{_VERBS[command.action]} to {why_go(scorer, here, scored)}"
            why += ", free attack or not." if loss else "."
        # Marked ground is worth no more for being reached hurt. One who hunts must take the blow.
        dearer = 0 if scorer.assignment.hunting else loss * (_SURE_LOSS - scorer.heed)
        more = _stealth(scorer, scored) - stir - dearer
        yield (option := scorer.option(scored, command, why, {"parting": loss}, more))
        if loss:
            risky += 1
        else:
            safe.append(square)
            least = max(least, option.score)


def _parting(decision: Decision, scorer: SquareScorer, command: Command, end: Square) -> float:
    """The likely loss by free attacks on the way."""
    context, figure = scorer.context, decision.figure
    steps = distance(figure.at, end)
    passed = [foe for foe in scorer.rivals if squares_between(figure, foe) <= steps]
    if not passed or command.action == "withdraw":
        return 0.0
    if not context.weights.hasty:
        return risk(context, decision.outcome(command))
    key = command, figure.id, figure.at, figure.health.hp, covering(passed)
    if key not in context.weighed:
        context.weighed[key] = risk(context, decision.outcome(command))
    return context.weighed[key]


def _charge_ends(decision: Decision, scorer: SquareScorer) -> dict[Command, Spot]:
    context, figure = scorer.context, decision.figure
    if figure.spent.attack or not scorer.rivals or context.view.contacts(figure):
        return {}
    band = context.ask.charge_band(figure, 0)
    if scorer.posture in (FALL_BACK, GATHER) and not scorer.assignment.goal:
        return {}
    if scorer.block and scorer.posture.cohesion and not scorer.plan.joined:
        return {}
    if not band or squares_between(figure, scorer.rivals[0]) > band[1] + 2:
        return {}
    rivals = {foe.id for foe in scorer.rivals}
    return {
        variant: Spot(variant.square, False, charged=command.target)
        for command in decision.options("charge")
        if command.target in rivals
        for variant in decision.variants(command)[:4]
        if variant.square
    }


def _charges(decision: Decision, scorer: SquareScorer, sketches: list[Sketch]) -> Iterator[Option]:
    context, figure, valuation = scorer.context, decision.figure, scorer.context.valuation
    best: dict[int, tuple[float, Scored, list[Command]]] = {}
    for command, scored in sketches:
        if command.action == "charge" and (foe := context.view.figure(command.target)):
            promise = scored.score + valuation.blows(figure, foe).charge * valuation.price(foe)
            known = best.get(foe.id)
            if known and known[1].spot == scored.spot:
                known[2].append(command)
            elif not known or promise > known[0]:
                best[foe.id] = promise, scored, [command]
    for _, scored, commands in sorted(best.values(), key=lambda each: -each[0])[:_PREVIEWED]:
        for command in [*commands, *_at_the_horse(context, decision, commands[0])]:
            preview = decision.outcome(command)
            bonuses = preview.forecasts[0].damage_modifiers
            how = " downhill" if any(each.rule == "charge-slope" for each in bonuses) else ""
            name = context.view.name(command.target)
            name += " to unhorse him" if preview.forecasts[0].intent else ""
            terms, more = weigh(context, figure, command, preview)
            terms["charge"] = terms.pop("blow")
            if figure.undetected and not scorer.overdue:
                more -= scorer.unit
            why = f"Charge {name}{how}: {odds_in_words(context, preview)}."
            yield scorer.option(scored, command, why, terms, more)


def _at_the_horse(context: Context, decision: Decision, charge: Command) -> Iterator[Command]:
    rider = context.view.figure(charge.target)
    if rider and rider.mount:
        command = Command("charge", rider.mount.horse, charge.square)
        if not decision.refusal(command):
            yield command


def _hiding(scorer: SquareScorer, command: Command, scored: Scored) -> Option:
    chance = scored.spot.unseen
    near = squares_between(scorer.figure, scorer.rivals[0]) <= 2 * scorer.arms.pace
    why = f"Hide ({chance:.0%}), to be safe and to strike unseen."
    return scorer.option(
        scored, command, why, {}, chance * scorer.unit * (_BACKSTAB if near else 0.1)
    )


def _stands_and_mounts(
    context: Context, decision: Decision, scorer: SquareScorer
) -> Iterator[Option]:
    figure, unit = decision.figure, scorer.unit
    engaged = bool(context.view.contacts(figure))
    for command in decision.options("break_free") if figure.conditions else ():
        chance = decision.outcome(command).chance
        yield Option(4 * unit * chance, command, f"Break free ({chance:.0%}).")
    if figure.prone:
        for command in decision.options("stand"):
            chance = decision.outcome(command).chance
            if not command.intent:
                yield Option(3 * unit, command, "Stand up: one who is prone fights badly.")
            elif chance >= 0.75 and not engaged:
                yield Option(4 * unit, command, f"Spring up ({chance:.0%}), and keep the move.")
    elif (horse := figure.horse) and not horse.able:
        if leave := next(decision.options("dismount"), None):
            yield Option(3 * unit, leave, "Dismount: the horse cannot move.")
    elif not (figure.mount or figure.undetected or (figure.wields and figure.wields.foot_only)):
        ride = next(decision.options("mount"), None)
        if ride:
            why = f"Mount {context.view.name(ride.target)}: a rider is faster and harder to hit."
            struck = risk(context, decision.outcome(ride))
            yield Option(unit * (0.5 if engaged else 1) - struck, ride, why)
