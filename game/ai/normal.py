"""The player that weighs its options by the engine's forecasts, one decision at a time."""

from collections.abc import Generator, Iterator

from game.ai.context import Context, Option
from game.ai.evaluation import Evaluation, fitted_evaluation
from game.ai.objectives import assignment_for
from game.ai.options import gear, magic, reacting
from game.ai.options.deploying import deploy
from game.ai.options.doors import with_doors
from game.ai.options.moving import attacks_or_charges, moves
from game.ai.options.ordering import sooner_friend
from game.ai.options.striking import attacks
from game.ai.plans import plan_for
from game.ai.player import Choice, Player, breaking_off, finished
from game.ai.square_scores import SquareScorer
from game.ai.weights import Weights
from game.core.commands import PASS, Command
from game.core.decision import Decision
from game.core.figure import Figure, covering, squares_between
from game.rules.gear.change_weapon import QuickDraw
from game.systems.view import View

# What the attack may be spent on in each phase. "action" is a turn under side initiative.
_USES = {
    "surprise": ("attack", "shoot", "throw"),
    "magic": ("cast", "turn_undead", "drink"),
    "missile": ("shoot", "throw", "reload"),
    "melee": ("attack", "improvise", "pick_up", "change_weapon"),
    "morale": ("rally",),
    "action": (
        "cast", "turn_undead", "drink", "shoot", "throw", "reload", "attack", "improvise",
        "pick_up", "rally",
    ),
}  # fmt: skip
_GOOD_SHOT = 0.02  # of the shooter's worth


class NormalPlayer(Player):
    def __init__(
        self, seed: int, weights: Weights | None = None, evaluation: Evaluation | None = None
    ) -> None:
        super().__init__(seed)
        self.weights = weights or Weights()
        self._evaluation = evaluation or fitted_evaluation(self.weights.evaluation)
        self._context: Context | None = None

    def think(self, decision: Decision, view: View) -> Generator[None, None, Choice]:
        options = yield from self.weighing(decision, view)
        best = max(options, key=lambda option: option.score)
        return Choice(best.command, best.why)

    def plan(self, decision: Decision, view: View) -> str:
        return plan_for(self.context(view), decision.side).posture.words

    def context(self, view: View) -> Context:
        if not (
            self._context and self._context.view.same_as(view) and self._context.board is view.board
        ):
            self._context = Context(view, self.weights, self._evaluation)
        self._context.valuation.refresh()
        return self._context

    def options(self, decision: Decision, view: View) -> list[Option]:
        """The commands that it has weighed. There is always one."""
        return finished(self.weighing(decision, view))

    def weighing(self, decision: Decision, view: View) -> Generator[None, None, list[Option]]:
        """The same, in slices."""
        context, kind = self.context(view), decision.kind
        if kind == "turn":
            if choice := breaking_off(decision, view):
                return [Option(0, choice.command, choice.why)]
            options = yield from _turn(context, decision)
            return with_doors(context, decision, options) if view.doors else options
        if kind in ("extra-attack", "meet-charge"):
            blows = [
                o
                for a in ("attack", "shoot", "throw", "improvise")
                for o in attacks(context, decision, a)
            ]
            return [Option(0, PASS, "Let it go: the blow would do more harm than good."), *blows]
        if kind == "parry":
            return reacting.parry(context, decision, _kept(context, decision.figure))
        if kind == "shield-sacrifice":
            return reacting.shield(context, decision)
        if kind == "deployment":
            return [deploy(context, decision)]
        if kind == "initiative":
            command = PASS if decision.bar("accept") else Command("accept")
            return [Option(0, command, "Go first: a foe who falls now never strikes back.")]
        return [Option(0, PASS, "Begin.")]


def _turn(context: Context, decision: Decision) -> Generator[None, None, list[Option]]:
    figure, phase = decision.figure, context.view.phase
    if figure.get(QuickDraw) and (swaps := list(gear.changes(context, decision, "quick_draw"))):
        return swaps
    reorders = context.by_sides and context.weights.reorders
    if reorders and (switch := sooner_friend(context, decision)):
        return [switch]
    spending = [] if figure.spent.attack else list(_spendings(context, decision, phase))
    spending = [option for option in spending if option.score > 0]
    may_move = phase in ("movement", "action") and not (figure.spent.move or figure.is_horse)
    if not may_move:
        if not spending:
            return [Option(0, PASS, "Wait: there is nothing worth doing yet.")]
        if phase == "action":
            return spending
        return [*spending, _keeping(context, figure, spending)]
    walks = bool(spending) and _may_sidestep(context, figure, spending)
    if (
        spending
        and not walks
        and (context.view.contacts(figure) or not context.ask.charge_band(figure, 0))
    ):
        return spending
    chores = [] if spending else list(gear.chores(context, decision))
    if not chores and _holds_its_own(context, figure):
        return [Option(0, PASS, "Stand and fight: leaving would gain nothing.")]
    shots = [*attacks(context, decision, "second_shot")] if figure.spent.attack == "shoot" else []
    if _shoots_at_leisure(context, figure, shots):
        return shots
    scorer = SquareScorer(context, figure, plan_for(context, figure.side))
    yield
    if spending:
        return attacks_or_charges(decision, scorer, spending, walks)
    return (yield from moves(decision, scorer, shots, chores))


def _may_sidestep(context: Context, figure: Figure, spending: list[Option]) -> bool:
    """Whether one who could strike from where it stands looks for a better blow a walk away."""
    action = max(spending, key=lambda option: option.score).command.action
    return (
        context.weights.sidesteps and not figure.prone and action not in ("shoot", "cast", "reload")
    )


def _shoots_at_leisure(context: Context, figure: Figure, shots: list[Option]) -> bool:
    """Whether it has a good second shot and no foe near, so that no square need be weighed."""
    least = _GOOD_SHOT * context.valuation.worth(figure)
    if context.view.scenario.objectives or not any(shot.score > least for shot in shots):
        return False
    foes = (foe for foe in context.ask.foes(figure.side) if foe.ready)
    return all(squares_between(figure, foe) > context.weights.leisure for foe in foes)


def _holds_its_own(context: Context, figure: Figure) -> bool:
    """Whether it is in a fair fight with no other foe near, so that no square need be weighed."""
    view, valuation, weights = context.view, context.valuation, context.weights
    foes = view.contacts(figure) if figure.spent.attack in ("attack", "parry") else ()
    if not foes or any(each.state.tone not in ("power", "boon") for each in figure.conditions):
        return False
    if figure.horse and figure.horse.spent.attack:
        return True
    if figure.mount or view.scenario.objectives:
        return False
    for foe in context.ask.foes(figure.side):
        shoots = valuation.arms(foe).stands_off and not view.contacts(foe)
        near = valuation.arms(figure).pace + 1 if shoots else weights.elbow_room
        if foe not in foes and squares_between(figure, foe) <= near:
            return False
    taken = sum(valuation.blows(foe, figure).melee for foe in foes) * valuation.price(figure)
    return taken < weights.outmatched * max(
        valuation.blows(figure, f).melee * valuation.price(f) for f in foes
    )


def _spendings(context: Context, decision: Decision, phase: str) -> Iterator[Option]:
    for action in _USES.get(phase, ()):
        if action == "cast":
            yield from magic.spells(context, decision)
        elif action in ("turn_undead", "drink", "rally"):
            yield from magic.other_uses(context, decision, action)
        elif action == "reload":
            yield from gear.reloads(context, decision)
        elif action == "change_weapon":
            yield from gear.early_draws(context, decision)
        elif action == "pick_up":
            yield from gear.pick_ups(context, decision)
        else:
            yield from attacks(context, decision, action)


def _keeping(context: Context, figure: Figure, spending: list[Option]) -> Option:
    """Not spending the attack in this phase."""
    best = max(spending, key=lambda option: option.score)
    if context.view.phase == "melee" and context.view.contacts(figure) and not figure.is_horse:
        flight = _flight(context, figure)
        if flight > best.score or best.command.action != "pick_up":
            return Option(flight, PASS, "Keep the attack, to make a fighting withdrawal.")
    if errand := _errand(context, figure):
        return Option(errand, PASS, "Keep the attack, so as to run: the objective comes first.")
    if best.command.action in ("attack", "shoot", "reload"):
        return Option(0, PASS, "Keep the attack.")
    kept = context.weights.keep * _kept(context, figure) / max(context.lateness / 8, 1) ** 2
    return Option(kept, PASS, "Keep the attack for a better use later in the round.")


def _errand(context: Context, figure: Figure) -> float:
    """What being free to run is worth, to one who must get somewhere, or at somebody, or lose."""
    assignment = assignment_for(context.view, figure)
    if figure.mask & assignment.goal or figure.spent.move or context.view.contacts(figure):
        return 0.0
    arms, goal = context.valuation.arms(figure), assignment.goal
    hunts = assignment.pressed and goal and not (assignment.prize or arms.stands_off)
    if assignment.prize >= 1 or (hunts and not goal & context.around(figure.mask, arms.pace + 1)):
        return 0.15 * context.valuation.worth(figure)
    return 0.0


def _flight(context: Context, figure: Figure) -> float:
    """What it would save by being out of reach next round, if it is losing badly."""
    valuation, foes = context.valuation, context.view.contacts(figure)
    taken = sum(valuation.blows(foe, figure).melee for foe in foes) * valuation.price(figure)
    helped = all(len(context.view.contacts(foe)) > 1 for foe in foes)
    touched = context.around(covering(context.ask.foes(figure.side)), 1)
    room = context.around(figure.mask, 1) & ~touched & ~covering(context.ask.friends(figure.side))
    return (
        0.0
        if context.ask.immobile(figure) or not room or context.lateness > 8
        else taken * context.weights.flight * (1 if helped else 0.3)
    )


def _kept(context: Context, figure: Figure) -> float:
    """What its attack is likely to be worth later in the round."""
    valuation, phase, arms = context.valuation, context.view.phase, context.valuation.arms(figure)
    engaged = bool(context.view.contacts(figure))
    band = (
        None if engaged or figure.prone or figure.spent.move else context.ask.charge_band(figure, 0)
    )
    melee = phase not in ("morale", "movement")
    span = max(arms.span, context.ask.lunge_span if arms.lunges and not engaged else 1)
    best = _errand(context, figure)
    for foe in context.ask.foes(figure.side):
        squares = squares_between(figure, foe)
        if squares > 20 or foe.is_horse:
            continue
        blows, value = valuation.blows(figure, foe), 0.0
        if squares <= span:
            value = blows.melee if melee else blows.meeting if foe.charged else 0
        elif arms.shoots and phase in ("surprise", "magic", "missile", "action"):
            value = blows.shots
        elif not engaged and band and squares <= band[1]:
            value = 0.7 * blows.charge if arms.armed else 0
        best = max(best, value * valuation.price(foe))
    return best
