"""What a click would have the selected figures do: the orders, their marks and their sums."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from game.core.board import FEET, Square
from game.core.figure import Figure
from game.match.orders import Assault, March, Order
from game.match.orders.march import Gait
from game.match.squads import formation
from game.match.squads.targets import SHOTS, Outlook, Spread, shoots
from game.teaching.wording import counted, percent
from game.ui.board import Aim, Callout, Ghost, Marks, Range, Ring
from game.ui.panels.sheet import Heading, Remark, Row, Title, ValueRow
from game.ui.toolkit import theme

_MOST_ROWS = 6
_MOST_NAMES = 2


class Plan(Struct, frozen=True):
    """With no orders, `words` says why not."""

    words: str
    orders: Sequence[Order] = ()
    marks: Marks | None = None
    rows: Sequence[Row] = ()


def march(figures: Sequence[Figure], centre: Square, gait: Gait, outlook: Outlook) -> Plan:
    view, grid = outlook.view, outlook.view.board.grid
    paces = {figure: pace for figure in figures if (pace := outlook.pace(figure, gait))}
    places = formation.places(list(paces), centre, view) if paces else {}
    if not any(place.cost for place in places.values()):
        return Plan("They stand there already." if places else f"None of them can {gait}.")
    order = March.begin(places, gait, [paces[f] for f in paces if f.id in places], view)
    moves, title = order.rounds(places), "Run" if gait == "run" else "March"
    marks = Marks(ghosts=[Ghost(entity, place.square) for entity, place in places.items()])
    blocks = (grid.block(*places[f.id].square, f.size, f.size) for f in paces if f.id in places)
    marks.ranges.append(Range(sum(blocks), "run" if gait == "run" else "move"))
    marks.aims.append(Aim(formation.centre_of(figures), centre, arc=False))
    top = min(
        (place.square for place in places.values()), key=lambda s: (s[1], abs(s[0] - centre[0]))
    )
    marks.callouts.append(Callout(top, f"{title} · {counted(moves, 'round')}"))
    rows: list[Row] = [Title(title, counted(moves, "round"))]
    if moves > 1:
        rows.append(ValueRow("At the pace of the slowest", f"{order.pace * FEET}'", gait))
    if pinned := [figure for figure in paces if view.pinned(figure)]:
        marks.rings += (Ring(figure.id, "danger") for figure in pinned)
        rows.append(_warning(f"{_names(pinned)} would draw a free attack.", "free-attack"))
    if late := [f for f in paces if all(turn.bar("move") for turn in outlook.turns(f))]:
        rows.append(Remark(f"{_names(late)} cannot set off until the next round."))
    if left := [figure for figure in figures if figure.id not in places]:
        rows.append(_warning(f"{_names(left)} cannot go."))
    rows.append(Remark("They halt together at a loss, a new foe or a new chance to attack."))
    return Plan(f"Click to {title.lower()} there.", [order], marks, rows)


def assault(figures: Sequence[Figure], foe: Figure, outlook: Outlook) -> Plan:
    view, spread = outlook.view, Spread(figures, foe, outlook)
    if not (spread.strikes or spread.later):
        return Plan(f"None of them has a shot at {foe.name} or those near him.")
    marks, falls = Marks(), spread.falls
    for entity, strike in spread.strikes.items():
        marks.aims.append(Aim(entity, strike.command.target, arc=strike.command.action in SHOTS))
        if strike.preview.route:
            marks.ghosts.append(Ghost(entity, strike.preview.route[-1]))
    marks.rings += (
        Ring(each, "target", f"{percent(p)} falls" if p else "") for each, p in falls.items()
    )
    if foe.id not in falls:
        marks.rings.append(Ring(foe.id, "target"))
    done = Counter(_verb(strike.command.action) for strike in spread.strikes.values())
    title = {"shoot": "Volley", "charge": "Charge"}.get(max(done, key=done.__getitem__, default=""))
    rows: list[Row] = [Title(f"{title or 'Attack'}: {foe.name}")]
    rows += (ValueRow(f"To {verb}", str(count)) for verb, count in done.items())
    if spread.later:
        rows.append(ValueRow("To close in or reload first", str(len(spread.later))))
    if falls:
        rows.append(ValueRow("Hits expected", f"{spread.hits:.1f}", "to-hit"))
        rows.append(ValueRow("Damage expected", f"{spread.damage:.1f}", "damage"))
        rows.append(ValueRow("Foes expected to fall", f"{sum(falls.values()):.1f}", bold=True))
        rows.append(Heading("Chance to fall to their first attacks"))
    attackers = Counter(strike.command.target for strike in spread.strikes.values())
    for each, count in attackers.most_common(_MOST_ROWS):
        rows.append(ValueRow(f"{view.name(each)}, attacked by {count}", percent(falls[each])))
    by_id = {figure.id: figure for figure in figures}
    risked: dict[str, list[int]] = {}
    for entity, strike in spread.strikes.items():
        for rule in dict.fromkeys(risk.rule for risk in strike.preview.risks):
            risked.setdefault(rule, []).append(entity)
    for rule, (first, *rest) in risked.items():
        text = next(r.text for r in spread.strikes[first].preview.risks if r.rule == rule)
        likewise = f" Likewise for {len(rest)} more." if rest else ""
        rows.append(_warning(f"{by_id[first].name}: {text.rstrip('.')}.{likewise}", rule))
    if spread.unable:
        rows.append(_warning(f"No shot, and so no order, for {_names(spread.unable)}."))
    deeds = [*done, *(["close in"] if any(not shoots(figure) for figure in spread.later) else [])]
    words = f"Click to {' or '.join(deeds) or 'reload'}: they go on until those foes are gone."
    return Plan(words, Assault.of(spread, view), marks, rows)


def _verb(action: str) -> str:
    return "shoot" if action in SHOTS else "strike" if action == "attack" else action


def _names(figures: Sequence[Figure]) -> str:
    if len(figures) > _MOST_NAMES:
        return f"{len(figures)} of them"
    return " and ".join(figure.name for figure in figures)


def _warning(text: str, rule: str = "") -> Remark:
    return Remark(text, rule, theme.BAD, "warning")
