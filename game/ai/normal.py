"""The player that weighs its options by the engine's forecasts, one decision at a time."""

from collections.abc import Iterator

from game.ai import gear, magic, reacting
from game.ai.deploying import deploy
from game.ai.mind import Mind, Option
from game.ai.moving import moves
from game.ai.objectives import orders_for
from game.ai.outlook import Outlook
from game.ai.player import Choice, Player
from game.ai.striking import attacks
from game.ai.weights import Temper
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.figure import Figure, squares_between
from game.systems.view import View

# What the attack may be spent on in each phase. "action" is a turn under side initiative.
_USES = {
    "surprise": ("attack", "shoot", "throw"),
    "magic": ("cast", "turn_undead", "drink"),
    "missile": ("shoot", "throw", "reload"),
    "melee": ("attack", "improvise", "pick_up"),
    "morale": ("rally",),
    "action": (
        "cast", "turn_undead", "drink", "shoot", "throw", "reload", "attack", "improvise",
        "pick_up", "rally",
    ),
}  # fmt: skip


class NormalPlayer(Player):
    def __init__(self, seed: int, temper: Temper | None = None) -> None:
        super().__init__(seed)
        self.temper = temper or Temper()
        self._mind: Mind | None = None

    def choose(self, decision: Decision, view: View) -> Choice:
        best = max(self.options(decision, view), key=lambda option: option.score)
        return Choice(best.command, best.why)

    def mind(self, view: View) -> Mind:
        if not (self._mind and self._mind.view.same_as(view)):
            self._mind = Mind(view, self.temper)
        self._mind.scales.refresh()
        return self._mind

    def options(self, decision: Decision, view: View) -> list[Option]:
        """The commands that it has weighed. There is always one."""
        mind, kind = self.mind(view), decision.kind
        if kind == "turn":
            return _turn(mind, decision)
        if kind in ("extra-attack", "meet-charge"):
            blows = [o for a in ("attack", "shoot", "throw") for o in attacks(mind, decision, a)]
            return [Option(0, PASS, "Let it go: the blow would do more harm than good."), *blows]
        if kind == "parry":
            return reacting.parry(mind, decision, _kept(mind, decision.figure))
        if kind == "shield-sacrifice":
            return reacting.shield(mind, decision)
        if kind == "deployment":
            return [deploy(mind, decision)]
        if kind == "initiative":
            command = PASS if decision.bar("accept") else Command("accept")
            return [Option(0, command, "Go first: a foe who falls now never strikes back.")]
        return [Option(0, PASS, "Begin.")]


def _turn(mind: Mind, decision: Decision) -> list[Option]:
    figure, phase = decision.figure, mind.view.phase
    if figure.quick_draw and (swaps := list(gear.changes(mind, decision, "quick_draw"))):
        return swaps
    spending = [] if figure.spent.attack else list(_spendings(mind, decision, phase))
    spending = [option for option in spending if option.score > 0]
    may_move = phase in ("movement", "action") and not (figure.spent.move or figure.is_horse)
    if not may_move:
        if not spending:
            return [Option(0, PASS, "Wait: there is nothing worth doing yet.")]
        if phase == "action":
            return spending
        return [*spending, _keeping(mind, figure, spending)]
    if spending and not mind.ask.charge_band(figure, 0):
        return spending
    options = list(moves(mind, decision, Outlook(mind, figure)))
    if spending:
        return [*spending, *(o for o in options if o.command.action == "charge")]
    if figure.spent.attack == "shoot":
        options += attacks(mind, decision, "second_shot")
    return [*options, *gear.reloads(mind, decision), *gear.changes(mind, decision, "change_weapon")]


def _spendings(mind: Mind, decision: Decision, phase: str) -> Iterator[Option]:
    for action in _USES.get(phase, ()):
        if action == "cast":
            yield from magic.spells(mind, decision)
        elif action in ("turn_undead", "drink", "rally"):
            yield from magic.deeds(mind, decision, action)
        elif action == "reload":
            yield from gear.reloads(mind, decision)
        elif action == "pick_up":
            yield from gear.pickings(mind, decision)
        else:
            yield from attacks(mind, decision, action)


def _keeping(mind: Mind, figure: Figure, spending: list[Option]) -> Option:
    """Not spending the attack in this phase."""
    best = max(spending, key=lambda option: option.score)
    if mind.view.phase == "melee" and mind.view.contacts(figure) and not figure.is_horse:
        flight = _flight(mind, figure)
        if flight > best.score or best.command.action != "pick_up":
            return Option(flight, PASS, "Keep the attack, to make a fighting withdrawal.")
    if errand := _errand(mind, figure):
        return Option(errand, PASS, "Keep the attack, so as to run: the objective comes first.")
    if best.command.action in ("attack", "shoot", "reload"):
        return Option(0, PASS, "Keep the attack.")
    kept = mind.temper.keep * _kept(mind, figure) / max(mind.lateness / 8, 1) ** 2
    return Option(kept, PASS, "Keep the attack for a better use later in the round.")


def _errand(mind: Mind, figure: Figure) -> float:
    """What being free to run is worth, to one who must get somewhere or lose."""
    orders = orders_for(mind.view, figure)
    if orders.prize < 1 or figure.mask & orders.goal or figure.spent.move:
        return 0.0
    return 0.0 if mind.view.contacts(figure) else 0.15 * mind.scales.worth(figure)


def _flight(mind: Mind, figure: Figure) -> float:
    """What it would save by being out of reach next round, if it is losing badly."""
    scales, foes = mind.scales, mind.view.contacts(figure)
    taken = sum(scales.blows(foe, figure).melee for foe in foes) * scales.price(figure)
    helped = all(len(mind.view.contacts(foe)) > 1 for foe in foes)
    return 0.0 if figure.prone else taken * mind.temper.flight * (1 if helped else 0.3)


def _kept(mind: Mind, figure: Figure) -> float:
    """What its attack is likely to be worth later in the round."""
    scales, phase, arms = mind.scales, mind.view.phase, mind.scales.arms(figure)
    engaged = bool(mind.view.contacts(figure))
    band = None if engaged or figure.prone or figure.spent.move else mind.ask.charge_band(figure, 0)
    melee = phase not in ("morale", "movement")
    span = max(arms.span, mind.ask.lunge_span if arms.lunges and not engaged else 1)
    best = _errand(mind, figure)
    for foe in mind.ask.foes(figure.side):
        squares = squares_between(figure, foe)
        if squares > 20 or foe.is_horse:
            continue
        blows, value = scales.blows(figure, foe), 0.0
        if squares <= span:
            value = blows.melee if melee else blows.meeting if foe.charged else 0
        elif arms.shoots and phase in ("surprise", "magic", "missile", "action"):
            value = blows.shots
        elif not engaged and band and squares <= band[1]:
            value = 0.7 * blows.charge if arms.armed else 0
        best = max(best, value * scales.price(foe))
    return best
