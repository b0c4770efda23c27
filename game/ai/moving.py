"""Where to go, and how: moves, runs, withdrawals, charges, sneaking, hiding and horses."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.ai.mind import Mind, Option
from game.ai.outlook import Outlook
from game.ai.paths import nearest
from game.ai.striking import odds_in_words, risk, weigh
from game.core.board import Square, distance, sign
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.figure import squares_between
from game.core.routes import DIRECTIONS

_PREVIEWED = 3  # of the best-looking moves or charges
_SIDESTEP = 2  # squares
_VERBS = {"move": "Move", "run": "Run", "withdraw": "Withdraw", "sneak": "Creep"}


def moves(mind: Mind, decision: Decision, outlook: Outlook) -> Iterator[Option]:
    """Scores are gains over staying put."""
    figure = decision.figure
    ready = not figure.spent.attack
    here = outlook.score(figure.at, ready=ready, unseen=_unseen(outlook, "pass"))
    yield Option(0, PASS, _why_stay(outlook))
    yield from _scrambles(mind, decision, outlook)
    if figure.prone:
        return
    yield from _charges(mind, decision, outlook, here)
    yield from _hiding(decision, outlook, here)
    sketched: list[tuple[float, str, Square]] = []
    walk = 0
    for action in _VERBS:
        if action == "withdraw" and not mind.view.contacts(figure):
            continue
        if action == "run" and _keeps_step(outlook):
            continue
        ends = decision.destinations(action)
        if action == "move":
            walk = ends
        elif action == "run":
            ends &= ~walk
        if not ends:
            continue
        unseen = _unseen(outlook, action)
        if action == "sneak":
            unseen = decision.preview(next(decision.options(action))).chance
        keeps = ready and action in ("move", "sneak")
        for square in _spots(mind, outlook, ends, few=action in ("run", "withdraw")):
            if _gives_ground(outlook, square):
                continue
            score = outlook.score(square, ready=keeps, unseen=unseen)
            score += _stealth(outlook, square, unseen)
            sketched.append((score - here - mind.temper.inertia * outlook.unit, action, square))
    yield from _with_risks(mind, decision, outlook, sketched)


def _keeps_step(outlook: Outlook) -> bool:
    """One who runs leaves the line behind, and cannot meet a charge."""
    if outlook.orders.in_step or (outlook.hedge and outlook.hedge.waits):
        return True
    return outlook.in_host and not (outlook.orders.pressed or outlook.mind.lateness)


def _gives_ground(outlook: Outlook, square: Square) -> bool:
    """One with a breath would back off to use it, find no row of foes, and have to come again."""
    figure = outlook.figure
    if not (outlook.breathes and outlook.rivals) or outlook.orders.prize:
        return False
    foes = [rival.figure for rival in outlook.rivals]
    here, there = (
        min(distance(at, foe.at, figure.size, foe.size) for foe in foes)
        for at in (figure.at, square)
    )
    return there > here + _SIDESTEP


def _unseen(outlook: Outlook, action: str) -> float:
    """The chance that it is still undetected after this action. Sneaking has a roll of its own."""
    figure = outlook.figure
    return 1.0 if figure.invisible or (figure.undetected and action == "pass") else 0.0


def _stealth(outlook: Outlook, square: Square, unseen: float) -> float:
    """The outlook supposes that it stays as it is, seen or unseen. This allows for a change."""
    figure = outlook.figure
    if outlook.overdue:
        return 0 if unseen else outlook.worth
    if figure.undetected:
        return -(1 - unseen) * 0.6 * outlook.prospects(square)[0]
    return unseen * (0.2 * outlook.unit + outlook.prospects(square)[0] * 0.5)


def _with_risks(
    mind: Mind, decision: Decision, outlook: Outlook, sketched: list[tuple[float, str, Square]]
) -> Iterator[Option]:
    """Routes are dear, so only the best few are traced for free attacks."""
    figure, bit = decision.figure, mind.grid.bit
    sketched.sort(key=lambda each: -each[0])
    breadth, risky = mind.temper.breadth, 0
    safe: list[Square] = []
    for score, action, square in sketched:
        if len(safe) == breadth or (score <= 0 and breadth == 1):
            break
        if any(distance(square, other) < 2 for other in safe):
            continue
        command = Command(action, square=square)
        steps = distance(figure.at, square)
        passes = any(squares_between(figure, rival.figure) <= steps for rival in outlook.rivals)
        loss = 0.0
        if passes and action != "withdraw":
            if risky >= _PREVIEWED and (bit(figure.at) & outlook.contact or risky > 2 * _PREVIEWED):
                continue
            loss = risk(mind, decision.preview(command)) * mind.temper.parting
            loss *= outlook.orders.caution
        if loss:
            risky += 1
        else:
            safe.append(square)
        why = f"{_VERBS[action]} to {_purpose(outlook, square)}"
        yield Option(score - loss, command, why + (", free attack or not." if loss else "."))


def _spots(mind: Mind, outlook: Outlook, ends: int, *, few: bool) -> list[Square]:
    """The squares worth weighing, out of perhaps hundreds."""
    grid, figure = mind.grid, outlook.figure
    at = figure.at
    ahead = outlook.rivals[0].figure.at if outlook.rivals else at
    spots: list[Square] = []
    clear = ends & ~outlook.striking
    safe = clear if outlook.in_host else clear & ~outlook.rushing
    for mask in dict.fromkeys((ends, clear, safe)):
        if mask and (best := outlook.field.closest(mask) if outlook.goal else 0):
            spots.append(nearest(grid, best, at if outlook.orders.goal else ahead))
            if outlook.allies:
                spots.append(nearest(grid, best, outlook.allies[0].at))
    spots += (nearest(grid, mask & ends, at) for _, mask, _ in outlook.patients if mask & ends)
    if not outlook.rivals:
        return list(dict.fromkeys(spots))
    if outlook.hedge and (ranks := ends & outlook.hedge.places):
        spots += (nearest(grid, ranks, to) for to in (at, ahead))
    for mask in (safe, clear):
        if mask:
            spots.append(nearest(grid, mask, at))
    if not spots:
        spots.append(nearest(grid, ends, ahead))
    if squares_between(figure, outlook.rivals[0].figure) > 30 and not outlook.range:
        return list(dict.fromkeys(spots))
    for rival in outlook.rivals[: 3 if few else 5]:
        if beside := ends & rival.reached:
            spots.append(nearest(grid, beside, at))
            if mask := beside & ~outlook.contact:
                spots.append(nearest(grid, mask, at))
            if not few and (mask := beside & ~_others(outlook, rival.touch)):
                spots.append(nearest(grid, mask, at))
        if not few and (mask := ends & rival.lunged & ~outlook.contact):
            spots.append(nearest(grid, mask, at))
    away = (2 * at[0] - ahead[0], 2 * at[1] - ahead[1])
    pace = outlook.arms.pace
    strides = (2 * pace,) if few else (pace, 2)
    shooter = outlook.arms.stands_off
    offsets = [(x * n, y * n) for x, y in DIRECTIONS for n in strides] if shooter else []
    for x, y in (*offsets, (sign(away[0] - at[0]) * pace, sign(away[1] - at[1]) * pace)):
        square = (min(max(at[0] + x, 0), grid.width - 1), min(max(at[1] + y, 0), grid.height - 1))
        spots.append(nearest(grid, ends, square))
    if not few:
        highest = next((mask for height in mind.heights if (mask := height & ends)), 0)
        for mask in (highest, ends & mind.shelter):
            if mask:
                spots.append(nearest(grid, mask, at))
    return list(dict.fromkeys(spots))


def _others(outlook: Outlook, touch: int) -> int:
    mask = 0
    for rival in outlook.rivals:
        if rival.touch != touch:
            mask |= rival.touch
    return mask


def _charges(mind: Mind, decision: Decision, outlook: Outlook, here: float) -> Iterator[Option]:
    figure = decision.figure
    if figure.spent.attack or not outlook.rivals or mind.view.contacts(figure):
        return
    band = mind.ask.charge_band(figure, 0)
    if not band or squares_between(figure, outlook.rivals[0].figure) > band[1] + 2:
        return
    commands: dict[int, list[Command]] = {}
    for command in decision.options("charge"):
        commands.setdefault(command.target, []).append(command)
    sketched = []
    for rival in outlook.rivals:
        if each := commands.get(rival.figure.id):
            ends = [variant.square for variant in decision.variants(each[0]) if variant.square]
            score, square = max(
                (outlook.score(end, ready=False, charged=True) - 0.001 * order, end)
                for order, end in enumerate(ends[:5])
            )
            sketched.append((score + rival.my_charge, score, square, rival.figure.id))
    for _, score, square, target in sorted(sketched, reverse=True)[:_PREVIEWED]:
        for command in commands[target]:
            command = replace(command, square=square)
            preview = decision.preview(command)
            bonuses = preview.forecasts[0].damage_modifiers
            how = " downhill" if any(each.rule == "charge-slope" for each in bonuses) else ""
            name = mind.view.name(target) + (" to unhorse him" if command.intent else "")
            gain = score - here + weigh(mind, figure, command, preview)
            gain += (1 - outlook.orders.caution) * mind.temper.flinch * risk(mind, preview)
            yield Option(gain, command, f"Charge {name}{how}: {odds_in_words(mind, preview)}.")


def _hiding(decision: Decision, outlook: Outlook, here: float) -> Iterator[Option]:
    figure = decision.figure
    if "hide" not in figure.nature.skills or decision.bar("hide") or not outlook.rivals:
        return
    chance = decision.preview(Command("hide")).chance
    score = outlook.score(figure.at, ready=not figure.spent.attack, unseen=chance)
    near = squares_between(figure, outlook.rivals[0].figure) <= 2 * outlook.arms.pace
    score += chance * outlook.unit * (1 if near else 0.1) * (1 - outlook.nerve / 2)
    why = f"Hide ({chance:.0%}), to be safe and to strike unseen."
    yield Option(score - here, Command("hide"), why)


def _scrambles(mind: Mind, decision: Decision, outlook: Outlook) -> Iterator[Option]:
    figure, unit = decision.figure, outlook.unit
    engaged = bool(mind.view.contacts(figure))
    if figure.prone:
        for command in decision.options("stand"):
            chance = decision.preview(command).chance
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
            why = f"Mount {mind.view.name(ride.target)}: a rider is faster and harder to hit."
            yield Option(unit * (0.5 if engaged else 1), ride, why)


def _why_stay(outlook: Outlook) -> str:
    figure = outlook.figure
    bit = outlook.mind.grid.bit(figure.at)
    if outlook.orders.prize and bit & outlook.orders.goal:
        return f"Stay, to {outlook.orders.why}."
    if bit & outlook.contact:
        return "Stand and fight: leaving would gain nothing."
    charger = next((r.figure for r in outlook.rivals if r.rush_now and bit & r.rushes), None)
    if charger and not figure.spent.attack:
        return f"Stand, and keep the attack to meet {charger.name}'s charge."
    if outlook.prospects(figure.at)[0]:
        return "Stay: there is a good target from here."
    if outlook.hedge:
        return "Keep the ranks: riders cannot break a hedge of points."
    if outlook.goal and outlook.steps_here is None:
        return "Hold this ground: there is no way to the foe from here."
    if outlook.orders.pressed and outlook.orders.why:
        return f"Wait for room to {outlook.orders.why}."
    if outlook.rushing and not bit & outlook.rushing:
        return "Wait here, out of reach of a charge, and let the foe come."
    return "Hold this ground."


def _purpose(outlook: Outlook, square: Square) -> str:
    """Words to follow "Move to"."""
    mind, figure, orders = outlook.mind, outlook.figure, outlook.orders
    bit, start = mind.grid.bit(square), mind.grid.bit(figure.at)
    if orders.prize and outlook.steps(square) < 0:
        return orders.why
    for friend, mask, _ in outlook.patients:
        if bit & mask and not bit & outlook.contact:
            return f"reach {friend.name}, who needs healing"
    if reached := [rival for rival in outlook.rivals if bit & rival.reached]:
        rival = max(reached, key=lambda rival: rival.my_melee)
        name = rival.figure.name
        if rival.if_pinned:
            return f"join the attack on {name}"
        if bit & rival.touch and rival.shoots:
            return f"stop {name} shooting or casting"
        screens = bit & rival.touch and rival.next + rival.now > rival.melee
        return f"keep {name} off the others" if screens else f"get {name} in reach"
    if outlook.hedge and outlook.hedge.straying(square) < outlook.hedge.straying(figure.at):
        return "close the ranks"
    if start & outlook.striking and not bit & outlook.striking:
        return f"get clear of {outlook.rivals[0].figure.name}"
    if outlook.range and outlook.prospects(square)[0] > outlook.prospects(figure.at)[0]:
        return "get a clear shot"
    if start & outlook.rushing and not bit & outlook.rushing:
        return "get out of reach of a charge"
    if mind.board.elevation_at(square) > mind.board.elevation_at(figure.at):
        return "take the higher ground"
    if outlook.steps(square) >= 0:
        return "a safer place"
    if orders.why or not outlook.rivals:
        return orders.why or "search the hiding places"
    short = outlook.rushing and not bit & outlook.rushing
    name = outlook.rivals[0].figure.name
    return f"close with {name}" + (", stopping short of a charge" if short else "")
