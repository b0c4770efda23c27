"""Where to go, and how: moves, runs, withdrawals, charges, sneaking, hiding and horses."""

from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from game.ai.context import Context, Option
from game.ai.options.striking import odds_in_words, risk, weigh
from game.ai.paths import nearest
from game.ai.square_scores import SquareScorer
from game.core.board import Square, distance, sign
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.figure import Figure, covering, squares_between
from game.core.routes import DIRECTIONS

_PREVIEWED = 3  # of the best-looking moves or charges
_SIDESTEP = 2  # squares
_VERBS = {"move": "Move", "run": "Run", "withdraw": "Withdraw", "sneak": "Creep"}


def moves(context: Context, decision: Decision, scorer: SquareScorer) -> list[Option]:
    """Staying put comes first. Each has the whole score of the square that it ends in."""
    figure = decision.figure
    ready = not figure.spent.attack
    terms, duty = scorer.score(figure.at, ready=ready, unseen=_unseen(scorer, "pass"))
    for victim, state in context.ask.held_by(figure) if figure.nature.attacks else ():
        duty -= state.worth * context.valuation.worth(victim)
    stay = context.option(figure, PASS, _why_stay(scorer), terms, duty)
    options = [
        stay,
        *(beside(stay, each) for each in _stands_and_mounts(context, decision, scorer)),
    ]
    if figure.prone:
        return options
    options += _charges(context, decision, scorer)
    options += _hiding(decision, scorer)
    sketched: list[Option] = []
    walk, pinned = 0, bool(context.view.contacts(figure))
    for action in _VERBS:
        if (action == "withdraw" and not pinned) or (action == "run" and not _may_run(scorer)):
            continue
        ends = decision.destinations(action)
        if action == "move":
            walk = ends
        elif action == "run":
            ends &= ~walk
        if not ends:
            continue
        unseen = _unseen(scorer, action)
        if action == "sneak":
            unseen = decision.outcome(next(decision.options(action))).chance
        keeps = ready and action in ("move", "sneak")
        for square in _spots(context, scorer, ends, few=action in ("run", "withdraw")):
            if not _gives_ground(scorer, square):
                terms, duty = scorer.score(square, ready=keeps, unseen=unseen)
                terms["moves"] = scorer.unit
                if action in ("run", "withdraw"):
                    terms[f"{action}s"] = scorer.unit
                duty += _stealth(scorer, square, unseen)
                if scorer.posture.urge < 1:
                    duty -= context.weights.stir * scorer.unit
                sketched.append(
                    context.option(figure, Command(action, square=square), "", terms, duty)
                )
    if pinned and ready and _kept_to_withdraw(context, figure):
        bit = context.grid.bit
        clear = [
            option
            for option in sketched
            if option.command.action == "withdraw"
            if option.command.square and not bit(option.command.square) & scorer.contact
        ]
        if clear:
            return list(_with_risks(context, decision, scorer, clear, -inf))
    return [*options, *_with_risks(context, decision, scorer, sketched, stay.score)]


def beside(stay: Option, other: Option) -> Option:
    """An option that is taken without moving, with the score of staying put added to its own."""
    terms = (stay.terms or {}) | (other.terms or {})
    return Option(stay.score + other.score, other.command, other.why, terms)


def _kept_to_withdraw(context: Context, figure: Figure) -> bool:
    """Whether it let the melee phase go by beside a foe, which it does for no other reason."""
    met = figure.engaged.foes + figure.engaged.met
    armed = context.valuation.arms(figure).armed and not context.by_sides
    return armed and any(foe.id in met for foe in context.view.contacts(figure))


def _may_run(scorer: SquareScorer) -> bool:
    """One who runs leaves the line behind, and cannot meet a charge."""
    if scorer.assignment.in_step:
        return False
    behind = (scorer.steps_here or 0) > scorer.plan.line + 2
    return scorer.posture.runs or behind or scorer.arms.stands_off or bool(scorer.assignment.goal)


def _gives_ground(scorer: SquareScorer, square: Square) -> bool:
    """One with a breath would back off to use it, find no row of foes, and have to come again."""
    figure = scorer.figure
    if not (scorer.breathes and scorer.rivals) or scorer.assignment.prize:
        return False
    foes = [rival.figure for rival in scorer.rivals]
    here, there = (
        min(distance(at, foe.at, figure.size, foe.size) for foe in foes)
        for at in (figure.at, square)
    )
    return there > here + _SIDESTEP


def _unseen(scorer: SquareScorer, action: str) -> float:
    """The chance that it is still undetected after this action. Sneaking has a roll of its own."""
    figure = scorer.figure
    return 1.0 if figure.invisible or (figure.undetected and action == "pass") else 0.0


def _stealth(scorer: SquareScorer, square: Square, unseen: float) -> float:
    """The outlook supposes that it stays as it is, seen or unseen. This allows for a change."""
    figure = scorer.figure
    if scorer.overdue:
        return 0 if unseen else scorer.worth
    if figure.undetected:
        return -(1 - unseen) * 0.6 * scorer.attack_from(square)
    return unseen * (0.2 * scorer.unit + scorer.attack_from(square) * 0.5)


def _with_risks(
    context: Context, decision: Decision, scorer: SquareScorer, sketched: list[Option], least: float
) -> Iterator[Option]:
    """Routes are dear, so only the best few are traced for free attacks."""
    figure, bit = decision.figure, context.grid.bit
    breadth, risky = context.weights.breadth, 0
    safe: list[Square] = []
    for option in sorted(sketched, key=lambda option: -option.score):
        command, square = option.command, option.command.square
        assert square
        if len(safe) == breadth or (option.score <= least and breadth == 1):
            break
        if any(distance(square, other) < 2 for other in safe):
            continue
        steps = distance(figure.at, square)
        passes = any(squares_between(figure, rival.figure) <= steps for rival in scorer.rivals)
        loss = 0.0
        if passes and command.action != "withdraw":
            if risky >= _PREVIEWED and (bit(figure.at) & scorer.contact or risky > 2 * _PREVIEWED):
                continue
            loss = risk(context, decision.outcome(command))
            loss *= scorer.assignment.caution if scorer.assignment.hunting else 1
        if loss:
            risky += 1
        else:
            safe.append(square)
        why = f"{_VERBS[command.action]} to {_purpose(scorer, square)}"
        why += ", free attack or not." if loss else "."
        yield beside(option, context.option(figure, command, why, {"parting": loss}))


def _spots(context: Context, scorer: SquareScorer, ends: int, *, few: bool) -> list[Square]:
    """The squares worth weighing, out of perhaps hundreds."""
    grid, figure = context.grid, scorer.figure
    at = figure.at
    ahead = scorer.rivals[0].figure.at if scorer.rivals else at
    spots: list[Square] = []
    clear = ends & ~scorer.striking
    safe = clear & ~scorer.rushing
    for mask in dict.fromkeys((ends, clear, safe)):
        if mask and (best := scorer.field.closest(mask) if scorer.goal else 0):
            spots.append(nearest(grid, best, at if scorer.assignment.goal else ahead))
            if scorer.allies:
                spots.append(nearest(grid, best, scorer.allies[0].at))
    spots += (nearest(grid, mask & ends, at) for _, mask, _ in scorer.patients if mask & ends)
    if not scorer.rivals:
        return list(dict.fromkeys(spots))
    if not few:
        ranks = context.around(covering(scorer.allies[:3]), 1)
        screens = [rival.screen for rival in scorer.rivals if rival.screen & ends][:2]
        for mask in (ranks & ends, ranks & safe, *(each & ends for each in screens)):
            spots += (nearest(grid, mask, to) for to in (at, ahead) if mask)
    for mask in (safe, clear):
        if mask:
            spots.append(nearest(grid, mask, at))
    if not spots:
        spots.append(nearest(grid, ends, ahead))
    if squares_between(figure, scorer.rivals[0].figure) > 30 and not scorer.range:
        return list(dict.fromkeys(spots))
    for rival in scorer.rivals[: 3 if few else 5]:
        if beside := ends & rival.reached:
            spots.append(nearest(grid, beside, at))
            if mask := beside & ~scorer.contact:
                spots.append(nearest(grid, mask, at))
            if not few and (mask := beside & ~_others(scorer, rival.touch)):
                spots.append(nearest(grid, mask, at))
        if not few and (mask := ends & rival.lunged & ~scorer.contact):
            spots.append(nearest(grid, mask, at))
    away = (2 * at[0] - ahead[0], 2 * at[1] - ahead[1])
    pace = scorer.arms.pace
    strides = (2 * pace,) if few else (pace, 2)
    shooter = scorer.arms.stands_off
    offsets = [(x * n, y * n) for x, y in DIRECTIONS for n in strides] if shooter else []
    for x, y in (*offsets, (sign(away[0] - at[0]) * pace, sign(away[1] - at[1]) * pace)):
        square = (min(max(at[0] + x, 0), grid.width - 1), min(max(at[1] + y, 0), grid.height - 1))
        spots.append(nearest(grid, ends, square))
    if not few:
        highest = next((mask for height in context.heights if (mask := height & ends)), 0)
        for mask in (highest, ends & context.shelter):
            if mask:
                spots.append(nearest(grid, mask, at))
    return list(dict.fromkeys(spots))


def _others(scorer: SquareScorer, touch: int) -> int:
    mask = 0
    for rival in scorer.rivals:
        if rival.touch != touch:
            mask |= rival.touch
    return mask


def _charges(context: Context, decision: Decision, scorer: SquareScorer) -> Iterator[Option]:
    figure = decision.figure
    if figure.spent.attack or not scorer.rivals or context.view.contacts(figure):
        return
    band = context.ask.charge_band(figure, 0)
    if not band or squares_between(figure, scorer.rivals[0].figure) > band[1] + 2:
        return
    commands: dict[int, list[Command]] = {}
    for command in decision.options("charge"):
        commands.setdefault(command.target, []).append(command)
    sketched = []
    for rival in scorer.rivals:
        if each := commands.get(rival.figure.id):
            ends = []
            for variant in decision.variants(each[0])[:4]:
                assert variant.square
                terms, duty = scorer.score(variant.square, ready=False, charged=True)
                ends.append(context.option(figure, variant, "", terms, duty))
            sketched.append((max(ends, key=lambda end: end.score), rival))
    sketched.sort(key=lambda each: -each[0].score - each[1].my_charge)
    for end, rival in sketched[:_PREVIEWED]:
        for command in commands[rival.figure.id]:
            command = replace(command, square=end.command.square)
            preview = decision.outcome(command)
            bonuses = preview.forecasts[0].damage_modifiers
            how = " downhill" if any(each.rule == "charge-slope" for each in bonuses) else ""
            name = rival.figure.name + (" to unhorse him" if preview.forecasts[0].intent else "")
            terms, more = weigh(context, figure, command, preview)
            gain = terms["charge"] = terms.pop("blow")
            terms["met"] = terms.get("met", 0) * scorer.assignment.caution
            terms["charges"] = scorer.unit
            terms["charge_with_friends"] = scorer.unit * min(scorer.friends_charging, 3)
            terms["charge_unmet"] = gain * bool(rival.figure.spent.attack)
            terms["charge_shooter"] = gain * bool(rival.shoots)
            why = f"Charge {name}{how}: {odds_in_words(context, preview)}."
            yield beside(end, context.option(figure, command, why, terms, more))


def _hiding(decision: Decision, scorer: SquareScorer) -> Iterator[Option]:
    figure, context = decision.figure, scorer.context
    if "hide" not in figure.nature.skills or decision.bar("hide") or not scorer.rivals:
        return
    chance = decision.outcome(Command("hide")).chance
    terms, duty = scorer.score(figure.at, ready=not figure.spent.attack, unseen=chance)
    near = squares_between(figure, scorer.rivals[0].figure) <= 2 * scorer.arms.pace
    duty += chance * scorer.unit * (1 if near else 0.1) * (1 + scorer.wariness) / 2
    why = f"Hide ({chance:.0%}), to be safe and to strike unseen."
    yield context.option(figure, Command("hide"), why, terms, duty)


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


def _why_stay(scorer: SquareScorer) -> str:
    figure = scorer.figure
    bit = scorer.context.grid.bit(figure.at)
    if scorer.assignment.prize and bit & scorer.assignment.goal:
        return f"Stay, to {scorer.assignment.why}."
    if bit & scorer.contact:
        return "Stand and fight: leaving would gain nothing."
    charger = next((r.figure for r in scorer.rivals if r.rush_now and bit & r.rushes), None)
    if charger and not figure.spent.attack:
        return f"Stand, and keep the attack to meet {charger.name}'s charge."
    if scorer.attack_from(figure.at):
        return "Stay: there is a good target from here."
    if any(bit & rival.screen for rival in scorer.rivals):
        return "Stay, to bar a charge at the others."
    if scorer.goal and scorer.steps_here is None:
        return "Hold this ground: there is no way to the foe from here."
    if scorer.assignment.pressed and scorer.assignment.why:
        return f"Wait for room to {scorer.assignment.why}."
    if scorer.posture.urge < 1 and sum(distance(figure.at, f.at) == 1 for f in scorer.allies) > 1:
        return "Keep the ranks, and let the foe come."
    if scorer.rushing and not bit & scorer.rushing:
        return "Wait here, out of reach of a charge, and let the foe come."
    return "Hold this ground."


def _purpose(scorer: SquareScorer, square: Square) -> str:
    """Words to follow "Move to"."""
    context, figure, assignment = scorer.context, scorer.figure, scorer.assignment
    bit, start = context.grid.bit(square), context.grid.bit(figure.at)
    if assignment.prize and scorer.steps(square) < 0:
        return assignment.why
    for friend, mask, _ in scorer.patients:
        if bit & mask and not bit & scorer.contact:
            return f"reach {friend.name}, who needs healing"
    if reached := [rival for rival in scorer.rivals if bit & rival.reached]:
        rival = max(reached, key=lambda rival: rival.my_melee)
        name = rival.figure.name
        if rival.if_pinned:
            return f"join the attack on {name}"
        if bit & rival.touch and rival.shoots:
            return f"stop {name} shooting or casting"
        screens = bit & rival.touch and rival.next + rival.now > rival.melee
        return f"keep {name} off the others" if screens else f"get {name} in reach"
    if barred := next((r for r in scorer.rivals if bit & r.screen & ~start), None):
        return f"bar {barred.figure.name}'s charge"
    if start & scorer.striking and not bit & scorer.striking:
        return f"get clear of {scorer.rivals[0].figure.name}"
    if scorer.range and scorer.attack_from(square) > scorer.attack_from(figure.at):
        return "get a clear shot"
    if start & scorer.rushing and not bit & scorer.rushing:
        return "get out of reach of a charge"
    if context.board.elevation_at(square) > context.board.elevation_at(figure.at):
        return "take the higher ground"
    if scorer.steps(square) >= 0:
        ranked = any(distance(square, ally.at) == 1 for ally in scorer.allies)
        return "close the ranks" if ranked else "a safer place"
    if assignment.why or not scorer.rivals:
        return assignment.why or "search the hiding places"
    short = scorer.rushing and not bit & scorer.rushing
    name = scorer.rivals[0].figure.name
    return f"close with {name}" + (", stopping short of a charge" if short else "")
