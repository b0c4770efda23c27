"""Whole campaigns in which the computer plays the player's part."""

from collections.abc import Iterator, Sequence
from math import exp, log
from statistics import fmean
from typing import NamedTuple

from game.campaign import quartermaster, story
from game.campaign.aftermath import settle
from game.campaign.battles import OURS, scenario_for
from game.campaign.honours import died
from game.campaign.offers import odds
from game.campaign.plot import Job
from game.campaign.reader import Source
from game.campaign.state import Campaign, Fought
from game.core.dice import derive
from game.generator.points import fitted
from game.match.batch_tally import wilson
from game.match.batches import fight
from game.systems.battle import Battle

_FEWEST = 20  # battles of a job, from which to judge its odds
_TOLERANCE = 0.1  # by which they may be out


def fought_out(campaign: Campaign, level: str) -> Campaign:
    """The campaign after its chosen battle, with the computer at that level for the warband."""
    offer = campaign.offers[campaign.chosen]
    battle = Battle(scenario_for(campaign, offer), offer.seed, record=False)
    events = [event for batch in fight(battle, {OURS: level}) for event in batch]
    campaign = settle(campaign, battle, events)
    battle.close()
    return campaign


def play_chapter(campaign: Campaign, level: str) -> Campaign:
    """From an opening to its aftermath."""
    campaign = quartermaster.prepare(story.make_camp(campaign))
    return fought_out(story.march(campaign, quartermaster.choose_offer(campaign)), level)


class Played(NamedTuple):
    """What came of one campaign."""

    won: bool
    fought: tuple[Fought, ...]
    deaths: int
    final_level: float  # the mean, of those who are left
    levels_gained: tuple[int, ...]  # by each who set out and is left
    least_best_odds: float  # of the best offer, in the chapter in which that was worst


class Run(NamedTuple):
    source: Source
    seed: int
    level: str
    difficulty: str

    def play(self, number: int) -> Played:
        campaign = story.begin(self.source, derive(self.seed, number), self.difficulty)
        began, least = {each.name: each.unit.level for each in campaign.members}, 1.0
        while campaign.stage != "ended":
            if not campaign.at_last_battle:
                least = min(least, max(odds(campaign, offer) for offer in campaign.offers))
            campaign = story.carry_on(play_chapter(campaign, self.level))
        levels = {each.name: each.unit.level for each in campaign.members}
        return Played(
            campaign.won,
            campaign.fought,
            sum(map(died, campaign.gone)),
            sum(levels.values()) / max(1, len(levels)),
            tuple(levels[name] - began[name] for name in began if name in levels),
            least,
        )


class Misjudged(NamedTuple):
    """A job that went much better or worse than its odds."""

    title: str
    battles: int
    shown: float
    won: float
    edge: float  # that would have shown about the right odds


def misjudged(jobs: Sequence[Job], fought: Sequence[Fought]) -> Iterator[Misjudged]:
    """Those whose mean odds are out by more than the tolerance, and more than chance explains."""
    for number, job in enumerate(jobs):
        battles = [each for each in fought if each.job == number]
        if len(battles) < _FEWEST:
            continue
        wins = sum(each.outcome == "won" for each in battles)
        shown, won = fmean(each.odds for each in battles), wins / len(battles)
        low, high = wilson(wins, len(battles))
        if abs(won - shown) > _TOLERANCE and not low <= shown <= high:
            # The middle of the interval is never 0 or 1, as a share of wins may be.
            error = _logit((low + high) / 2) - _logit(shown)
            edge = job.edge * exp(error / (fitted().steepness * job.steepness))
            yield Misjudged(job.title, len(battles), round(shown, 3), round(won, 3), round(edge, 2))


def _logit(chance: float) -> float:
    return log(max(chance, 1e-3) / max(1 - chance, 1e-3))
