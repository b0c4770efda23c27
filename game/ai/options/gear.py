"""Having the right thing in hand: changing weapons, reloading and picking up."""

from collections.abc import Iterator

from game.ai.context import Context, Option, nearest_to
from game.ai.worth import is_launcher
from game.core.content import WeaponKind
from game.core.decision import Decision
from game.core.figure import Figure, squares_between

_CLOSE = 3  # squares within which a bow is about to be silenced
_NEAREST = 2  # foes, against whom a weapon is judged
_BETTER = 1.3  # how many times as good a weapon must be, to be worth a change


def _gap(context: Context, figure: Figure) -> int:
    foes = (f for f in context.ask.foes(figure.side) if f.able and not (f.is_horse or f.fleeing))
    return min((squares_between(figure, foe) for foe in foes), default=99)


def _bite(context: Context, figure: Figure, weapon: WeaponKind) -> float:
    """The share of its harm that the nearest foes would suffer."""
    foes = context.view.contacts(figure) or context.ask.foes(figure.side)
    if not any(foe.conditions for foe in foes):
        return 1.0
    foes = nearest_to(figure, [foe for foe in foes if not foe.is_horse] or foes, _NEAREST)
    return max(context.ask.bite(weapon, foe) for foe in foes)


def _use(context: Context, figure: Figure, weapon: WeaponKind, gap: int) -> float:
    """The damage a round that it could do with this, as near as the foe is."""
    ranged, close = is_launcher(weapon), gap <= _CLOSE
    if ranged and context.view.contacts(figure):
        return 0.0
    output = context.valuation.output(figure, weapon, ranged=ranged) * _bite(
        context, figure, weapon
    )
    return output * ((0.4 if close else 1) if ranged else 1 if close else 0.6)


def _in_hand(context: Context, figure: Figure, gap: int) -> float:
    held, arms = figure.wields, context.valuation.arms(figure)
    bare = arms.melee * (1 if gap <= _CLOSE else 0.6)
    bare *= _bite(context, figure, context.ask.best_weapon(figure))
    if held and is_launcher(held):
        return max(
            bare,
            0 if context.view.contacts(figure) else arms.missile * _bite(context, figure, held),
        )
    return bare


def _gain(context: Context, figure: Figure, weapon: WeaponKind, gap: int) -> float:
    """From having this in hand instead. A small gain counts as none, so it never dithers."""
    now, then = _in_hand(context, figure, gap), _use(context, figure, weapon, gap)
    return 0.2 * context.valuation.worth(figure) * (1 - now / then) if then > _BETTER * now else 0.0


def chores(context: Context, decision: Decision) -> Iterator[Option]:
    """The uses of its move that put its gear in order."""
    yield from reloads(context, decision)
    yield from _shields(context, decision)
    yield from changes(context, decision, "change_weapon")


def changes(context: Context, decision: Decision, action: str) -> Iterator[Option]:
    figure = decision.figure
    if not figure.carries.items:
        return
    arms = context.valuation.arms(figure)
    engaged = bool(context.view.contacts(figure))
    serves = not figure.wields or _bite(context, figure, figure.wields) == 1
    if arms.shoots and serves and not engaged:
        return
    spares = context.ask.spare_weapons(figure)
    if arms.armed and serves and not any(is_launcher(weapon) for weapon in spares):
        best = max((context.valuation.output(figure, w, ranged=False) for w in spares), default=0)
        if best <= _BETTER * arms.melee:
            return
    gap = _gap(context, figure)
    for command in decision.options(action):
        weapon = context.view.content.weapons[command.item]
        if gain := _gain(context, figure, weapon, gap):
            reason = "there is room to shoot" if is_launcher(weapon) else "it will be hand to hand"
            reason = reason if serves else "it will hurt them more"
            yield Option(gain, command, f"Draw the {weapon.title.lower()}: {reason}.")


def early_draws(context: Context, decision: Decision) -> Iterator[Option]:
    """Drawing a bow or a sling with its attack, which leaves it its move."""
    figure = decision.figure
    spares = context.ask.spare_weapons(figure) if figure.carries.items else ()
    if any(map(is_launcher, spares)) and not context.view.contacts(figure):
        yield from changes(context, decision, "change_weapon")


def reloads(context: Context, decision: Decision) -> Iterator[Option]:
    figure = decision.figure
    if not (figure.weapon and figure.weapon.item.unloaded) or context.view.contacts(figure):
        return
    if command := next(decision.options("reload"), None):
        why = f"Reload: {figure.weapon.item.unloaded} to go, and no foe is in contact."
        yield Option(0.08 * context.valuation.worth(figure), command, why)


def _shields(context: Context, decision: Decision) -> Iterator[Option]:
    figure = decision.figure
    for command in decision.options("ready_shield") if figure.shield else ():
        yield Option(0.1 * context.valuation.worth(figure), command, "Ready the shield.")


def pick_ups(context: Context, decision: Decision) -> Iterator[Option]:
    figure, view = decision.figure, context.view
    busy = view.contacts(figure) and context.valuation.arms(figure).armed
    if busy and _bite(context, figure, context.ask.best_weapon(figure)):
        return
    commands = list(decision.options("pick_up"))
    if not commands:
        return
    items, gap = {entity: item for entity, _, item in view.items}, _gap(context, figure)
    carried = max(
        (_use(context, figure, w, gap) for w in context.ask.spare_weapons(figure)), default=0
    )
    wanted = ("potion",) if figure.wields and figure.wields.hands > 1 else ("potion", "shield")
    for command in commands:
        item = items[command.target]
        title = view.item_title(item).lower()
        if weapon := view.content.weapons.get(item.id):
            if _use(context, figure, weapon, gap) > _BETTER * carried and not weapon.from_pack:
                why = f"Pick up the {title}: it is better than anything to hand."
                yield Option(_gain(context, figure, weapon, gap), command, why)
        elif view.content.items[item.id].use in wanted:
            why = f"Pick up the {title} while there is time."
            yield Option(0.1 * context.valuation.worth(figure), command, why)
