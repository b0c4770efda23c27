"""The three offers of each chapter, the last battle, and the odds of any of them."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from game.campaign.battles import OURS, named_foes, our_side, weight
from game.campaign.state import Campaign, Offer
from game.campaign.strength import strength, warband_strength
from game.campaign.tables import RISKS, Risk, tables
from game.core.dice import Stream
from game.core.scenario import Unit
from game.generator.battles import LEAST_POINTS, MOST_POINTS
from game.generator.points import chance_to_win
from game.generator.tables import layouts

_EASINGS = 4
_NOT_MADE_GOOD = 0.5  # of the guard's losses, between two tries at the last battle


def odds(campaign: Campaign, offer: Offer) -> float:
    """The warband's chance to win it as it stands, if `normal` played both sides."""
    job = campaign.job(offer)
    friends = [unit for unit in job.scenario.units if unit.side == OURS] if job.scenario else []
    points = strength([*our_side(campaign, offer), *friends], campaign.plot.content)
    return chance_to_win(points, offer.weight, job.steepness)


def _ready_strength(campaign: Campaign) -> int:
    """The unit of a chapter's `strength`."""
    plot = campaign.plot
    return strength((each.unit for each in plot.members), plot.content)


def _matched(campaign: Campaign, points: float, allies: Sequence[Unit] = ()) -> float:
    """Halfway, as a ratio, from the calendar's points to the unhurt warband's, at this difficulty.

    By the calendar alone, two defeats left no hope, and none left no danger.
    """
    unhurt = (replace(each.unit, wounds=0) for each in campaign.members)
    own = strength([*unhurt, *allies], campaign.plot.content)
    return math.sqrt(points * own) * campaign.difficulty.foes


def _offer(campaign: Campaign, job: int, risk: Risk, points: float, stream: Stream) -> Offer:
    layout = stream.choice(campaign.plot.jobs[job].layouts or tuple(layouts()))
    budget = min(MOST_POINTS, max(LEAST_POINTS, round(points)))
    return _weighed(campaign, Offer(job, risk, stream.word() >> 34, layout, budget))


def _eased(campaign: Campaign, offer: Offer, most: float) -> Offer:
    """With fewer foes, if these suit the ground or the warband so well that they weigh more."""
    for _ in range(_EASINGS):
        if offer.weight <= most or offer.points == LEAST_POINTS:
            break
        budget = max(LEAST_POINTS, int(offer.points * min(most / offer.weight, 0.95)))
        offer = _weighed(campaign, replace(offer, points=budget))
    return offer


def _weighed(campaign: Campaign, offer: Offer) -> Offer:
    return replace(offer, weight=round(weight(campaign, offer), 1))


def last_offer(campaign: Campaign) -> Offer:
    """The last battle, as it would be today."""
    plot = campaign.plot
    guard = plot.chapters[-1].strength + plot.enemy.grip * campaign.defeats
    named = strength(named_foes(campaign, plot.last_job), plot.content)
    host = _matched(campaign, named + guard * _ready_strength(campaign), campaign.allies)
    points = max(named, host - campaign.guard_lost * _NOT_MADE_GOOD)
    return _offer(campaign, plot.last_job, "bold", points, campaign.dice("last battle"))


def with_offers(campaign: Campaign) -> Campaign:
    if campaign.at_last_battle:
        return replace(campaign, offers=(last_offer(campaign),))
    chapter, stream, offers = campaign.chapter, campaign.dice("offers"), list[Offer]()
    own = warband_strength(campaign)
    for risk in RISKS:
        stakes, job = tables().risk[risk], _job(campaign, risk, offers, stream)
        points = _matched(campaign, chapter.strength * _ready_strength(campaign)) * stakes.foes
        offer = _offer(campaign, job, risk, min(points, stakes.most * own), stream)
        offers.append(
            replace(
                _eased(campaign, offer, stakes.most * own),
                gold=5 * round(chapter.gold * stakes.pay * campaign.difficulty.gold / 5),
                share=10 * round(chapter.share * stakes.pay / 10),
                loot=() if campaign.has_won(job) else campaign.plot.jobs[job].loot,
            )
        )
    seen = (*campaign.seen, *(offer.job for offer in offers))
    return replace(campaign, offers=tuple(offers), seen=seen)


def _job(campaign: Campaign, risk: Risk, offered: list[Offer], stream: Stream) -> int:
    """One of this risk that has not been won, and has been offered the least; failing that, any.

    One that bears on the last battle comes before the rest.
    """
    jobs, taken = campaign.plot.jobs[:-1], {offer.job for offer in offered}
    ranks = {
        n: (job.risk != risk, campaign.has_won(n), campaign.seen.count(n) - 1.5 * job.unique)
        for n, job in enumerate(jobs)
        if job.chapters[0] <= campaign.battle <= job.chapters[1] and n not in taken
        if job.risk == risk or job.plain
        if not (n in campaign.slain or (job.allies and campaign.has_won(n)))
    }
    return stream.choice([n for n, rank in ranks.items() if rank == min(ranks.values())])
