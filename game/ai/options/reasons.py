"""Why a figure stays or goes, in a line: the plainest thing that its square does for it."""

from game.ai.features import CHARGE_NEXT, CHARGE_NOW, SHOOT, STRIKE
from game.ai.paths import Floats
from game.ai.square_scores import Scored, SquareScorer
from game.core.board import distance

_CHARGES = slice(CHARGE_NOW, CHARGE_NEXT + 1)


def _foremost(scorer: SquareScorer, worths: Floats) -> str:
    """The name of the figure with the greatest of these, if any has one."""
    return scorer.fight.figures[worths.argmax()].name if worths.max() > 0 else ""


def why_stay(scorer: SquareScorer, here: Scored) -> str:
    if scorer.weights.hasty:
        return ""
    figure, me, assignment = scorer.figure, scorer.fight.me, scorer.assignment
    bit = scorer.context.grid.bit(figure.at)
    if assignment.prize and bit & assignment.goal:
        return f"Stay, to {assignment.why}."
    if bit & scorer.contact:
        return "Stand and fight: leaving would gain nothing."
    if here.spot.unspent and (charger := _foremost(scorer, here.attacks[CHARGE_NOW, :, me])):
        return f"Stand, and keep the attack to meet {charger}'s charge."
    if here.blow:
        return "Stay: there is a good target from here."
    if scorer.goal and scorer.steps_here is None:
        return "Hold this ground: there is no way to the foe from here."
    if assignment.pressed and assignment.why:
        return f"Wait for room to {assignment.why}."
    if scorer.posture.urge < 1 and sum(distance(figure.at, f.at) == 1 for f in scorer.allies) > 1:
        return "Keep the ranks, and let the foe come."
    if scorer.rivals and not here.attacks[_CHARGES, :, me].any():
        return "Wait here, out of reach of a charge, and let the foe come."
    return "Hold this ground."


def why_go(scorer: SquareScorer, here: Scored, there: Scored) -> str:
    """Words to follow "Move to"."""
    context, assignment, fight = scorer.context, scorer.assignment, scorer.fight
    square, me, before, after = there.spot.square, fight.me, here.attacks, there.attacks
    bit, onward = context.grid.bit(square), scorer.steps(square) < 0
    if assignment.prize and onward:
        return assignment.why
    for friend, mask, _ in scorer.patients:
        if bit & mask and not bit & scorer.contact:
            return f"reach {friend.name}, who needs healing"
    others = [each != me for each in range(len(fight.figures))]
    stopped = (before[:, :, others].max(2, initial=0) * ~after[:, :, others].any(2)).T
    stopped[fight.signs > 0] = 0
    if name := _foremost(scorer, stopped[:, SHOOT]):
        return f"stop {name} shooting or casting"
    if name := _foremost(scorer, after[STRIKE, me]):
        joins = after[STRIKE, others, after[STRIKE, me].argmax()].any()
        return f"join the attack on {name}" if joins else f"get {name} in reach"
    if assignment.pressed and assignment.why and onward:
        return assignment.why
    if name := _foremost(scorer, stopped[:, _CHARGES].max(1)):
        return f"keep {name} off the others"
    if not after[STRIKE, :, me].any() and (name := _foremost(scorer, before[STRIKE, :, me])):
        return f"get clear of {name}"
    if there.blow > 1.1 * here.blow:
        return "get a clear shot"
    charged = after[_CHARGES, :, me].any()
    if before[_CHARGES, :, me].any() and not charged:
        return "get out of reach of a charge"
    if not after[SHOOT, :, me].any() and (name := _foremost(scorer, before[SHOOT, :, me])):
        return f"get out of {name}'s sight"
    if context.board.elevation_at(square) > context.board.elevation_at(scorer.figure.at):
        return "take the higher ground"
    if not onward:
        ranked = any(distance(square, ally.at) == 1 for ally in scorer.allies)
        return "close the ranks" if ranked else "a better place"
    if assignment.why or not scorer.rivals:
        return assignment.why or "search the hiding places"
    if name := _foremost(scorer, after[CHARGE_NEXT, me]):
        return f"be ready to charge {name}"
    return f"close with {scorer.rivals[0].name}"
