"""New figures for the warband: the ready ones, those for hire, and volunteers."""

import itertools
from collections.abc import Collection

from msgspec.structs import replace

from game.campaign.deeds import Joined
from game.campaign.plot import Character, Plot, Recruit
from game.campaign.state import Campaign, Member
from game.campaign.strength import strength
from game.campaign.tables import FEWEST, MOST, tables, xp_for
from game.campaign.training import at_least
from game.core.dice import Stream

FOR_HIRE = 2  # in each camp
_FEE = 0.8  # of the first chapter's gold, for a recruit as strong as the warband's first members


def member_from(character: Character) -> Member:
    unit = character.unit
    return Member(unit, character.story, xp_for(unit.class_, unit.level))


def fresh_name(taken: Collection[str], stream: Stream) -> str:
    used = {name.casefold() for name in taken}
    for suffix in itertools.chain([""], (f" {n}" for n in itertools.count(2))):
        if free := [n + suffix for n in tables().names if (n + suffix).casefold() not in used]:
            return stream.choice(free)
    raise AssertionError


def recruited(plot: Plot, kind: Recruit, name: str, level: int, stream: Stream) -> Member:
    unit = at_least(replace(kind.unit, name=name), level, plot.content)
    return member_from(Character(unit, stream.choice(kind.stories or ("",))))


def _stranger(campaign: Campaign, kind: Recruit, level: int, stream: Stream) -> Member:
    known = (*campaign.members, *campaign.gone, *campaign.for_hire)
    name = fresh_name([*campaign.plot.names_taken, *(each.name for each in known)], stream)
    told = {each.story for each in known}
    untold = tuple(story for story in kind.stories if story not in told) or kind.stories
    return recruited(campaign.plot, replace(kind, stories=untold), name, level, stream)


def with_joined(campaign: Campaign, member: Member) -> Campaign:
    """Of two players, it goes to the one with fewer figures."""
    counts = [sum(m.player == n for m in campaign.members) for n, _ in enumerate(campaign.players)]
    player = counts.index(min(counts)) if counts else 0
    joined = replace(member, player=player, fee=0).noting(Joined(campaign.battle, member.fee > 0))
    others = tuple(each for each in campaign.for_hire if each.name != member.name)
    return replace(campaign, members=(*campaign.members, joined), for_hire=others)


def with_newcomers(campaign: Campaign) -> Campaign:
    """As a chapter opens: its own character, volunteers for a thin warband, and some for hire.

    A character who finds the warband full waits, for no fee, until there is room.
    """
    plot, chapter, stream = campaign.plot, campaign.chapter, campaign.dice("recruits")
    waiting = [each for each in campaign.for_hire if not each.fee]
    if chapter.joins and campaign.battle <= len(plot.chapters):
        waiting.append(member_from(chapter.joins))
    campaign = replace(campaign, for_hire=tuple(waiting))
    for member in waiting[: MOST - len(campaign.members)]:
        campaign = with_joined(campaign, member)
    kinds = [kind for kind in plot.recruits if kind.chapter <= campaign.battle]
    while len(campaign.members) < FEWEST:
        plain = stream.choice([kind for kind in plot.recruits if kind.chapter == 1])
        campaign = with_joined(campaign, _stranger(campaign, plain, chapter.level - 1, stream))
    usual = strength([each.unit for each in plot.members], plot.content) / len(plot.members)
    reserved = campaign.yet_to_join and len(campaign.members) + campaign.yet_to_join >= MOST
    for _ in range(0 if reserved or not campaign.fought else min(FOR_HIRE, len(kinds))):
        member = _stranger(campaign, kinds.pop(stream.below(len(kinds))), chapter.level, stream)
        fee = _FEE * plot.chapters[0].gold * strength([member.unit], plot.content) / usual
        member = replace(member, fee=5 * max(1, round(fee / 5)))
        campaign = replace(campaign, for_hire=(*campaign.for_hire, member))
    return campaign
