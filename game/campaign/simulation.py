"""Whole campaigns in which the computer plays the player's part."""

from typing import NamedTuple

from game.campaign import quartermaster, story
from game.campaign.aftermath import settle
from game.campaign.battles import OURS, scenario_for
from game.campaign.honours import died
from game.campaign.offers import odds
from game.campaign.reader import Source
from game.campaign.state import Campaign, Fought
from game.core.dice import derive
from game.match.batches import fight
from game.systems.battle import Battle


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
