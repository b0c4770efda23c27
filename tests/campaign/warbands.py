"""Campaigns to test with: the manual's short one, and the game's own at any stage."""

import re
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from game.campaign import story
from game.campaign.aftermath import settle
from game.campaign.battles import OURS, scenario_for
from game.campaign.reader import SHIPPED, Source, read_source
from game.core.commands import CONCEDE, PASS
from game.rules.rolls.damage import inflict
from game.systems.battle import Battle

ROOT = Path(__file__).parents[2]
WINTER = re.search(r"```toml\n(.*?)```", (ROOT / "docs/campaign.md").read_text("utf-8"), re.S)[1]
SAFE, FAIR, BOLD = range(3)


def winter(seed=1, text=WINTER, **options):
    """The manual's campaign, in its first camp."""
    return story.make_camp(story.begin(Source(text), seed, **options))


@cache
def shipped():
    return read_source(SHIPPED)


def changed(campaign, name, **fields):
    member = campaign.member(name)
    return campaign.with_member(replace(member, unit=replace(member.unit, **fields)))


def begun(campaign, offer=SAFE):
    campaign = story.march(campaign, min(offer, len(campaign.offers) - 1))
    chosen = campaign.offers[campaign.chosen]
    return campaign, Battle(scenario_for(campaign, chosen), chosen.seed)


def figure(battle, name):
    return next(each for each in battle.world.figures.values() if each.name == name)


def ended(battle, *, win, fallen=()):
    """Strikes those figures down, and has the losers concede. Returns all the events."""
    world, events = battle.world, []
    for name in fallen:
        victim, world.events = figure(battle, name), []
        foe = next(each for each in world.figures.values() if each.side != victim.side)
        inflict(world, foe.id, victim.id, "99", "damage")
        events += world.events
    battle.load(battle.snapshot())
    while decision := battle.decision:
        loser = (decision.side == OURS) != win and not decision.refusal(CONCEDE)
        events += battle.apply(CONCEDE if loser else PASS)
    return events


def fought(campaign, offer=SAFE, *, win=True, fallen=()):
    """The campaign in its aftermath."""
    campaign, battle = begun(campaign, offer)
    return settle(campaign, battle, ended(battle, win=win, fallen=fallen))


def next_camp(campaign):
    campaign = story.carry_on(campaign)
    return campaign if campaign.stage == "ended" else story.make_camp(campaign)


def at_stage(stage, seed, players=()):
    """The game's own campaign after a battle. "any" is the short one, at another stage."""
    source = Source(WINTER) if stage == "any" else shipped()
    campaign = story.make_camp(story.begin(source, seed, players=players))
    campaign = fought(campaign, BOLD, fallen=[each.name for each in campaign.members[:3]])
    if stage == "aftermath":
        return campaign
    opening = story.carry_on(campaign)
    campaign = replace(story.make_camp(opening), gold=300)
    if stage == "camp":
        return campaign
    return (opening, story.march(campaign, 0), next_camp(fought(campaign)))[seed % 3]
