"""A campaign from stage to stage: opening, camp, battle, aftermath, and the next opening."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.campaign.camp import cleared_out
from game.campaign.offers import with_offers
from game.campaign.reader import Source, plot_of
from game.campaign.recruits import member_from, with_joined, with_newcomers
from game.campaign.state import Campaign, Member, NotNow
from game.campaign.strength import strength
from game.campaign.tables import FEWEST, MOST, USUAL_DIFFICULTY
from game.files.parsing.words import one_line

_LEEWAY = 1.05  # by which a warband that is raised may be stronger than the ready one


def ready_warband(source: Source) -> tuple[Member, ...]:
    return tuple(map(member_from, plot_of(source).members))


def budget(source: Source) -> int:
    """The points of which a warband may be raised."""
    plot = plot_of(source)
    return round(_LEEWAY * strength([each.unit for each in plot.members], plot.content))


def check_warband(source: Source, members: Sequence[Member]) -> None:
    """Raises NotNow unless they may set out."""
    plot = plot_of(source)
    if not FEWEST <= len(members) <= MOST:
        raise NotNow(f"A warband has from {FEWEST} to {MOST} figures.")
    names = [name.casefold() for name in plot.names_taken]
    for member in members:
        if not member.name:
            raise NotNow("Everybody needs a name.")
        if member.name.casefold() in names:
            raise NotNow(f"Somebody in this story is called {member.name} already.")
        names.append(member.name.casefold())
    over = strength([each.unit for each in members], plot.content) - budget(source)
    if over > 0:
        raise NotNow(f"The warband is over its points by {over}.")


def begin(
    source: Source,
    seed: int,
    difficulty: str = USUAL_DIFFICULTY,
    members: Sequence[Member] = (),
    name: str = "",
    players: Sequence[str] = (),
) -> Campaign:
    """Without `members`, the ready warband sets out. Raises NotNow."""
    plot, members = plot_of(source), members or ready_warband(source)
    check_warband(source, members)
    name = one_line(name) or plot.warband
    campaign = Campaign(source, seed, name, difficulty, (), tuple(players))
    for member in members:
        campaign = with_joined(campaign, member)
    return _opened(replace(campaign, gold=round(plot.gold * campaign.difficulty.gold)))


def _opened(campaign: Campaign) -> Campaign:
    again = campaign.battle > len(campaign.plot.chapters)
    baggage = (*campaign.baggage, *(() if again else campaign.chapter.gifts))
    campaign = replace(campaign, stage="opening", baggage=baggage)
    return with_offers(with_newcomers(campaign))


def make_camp(campaign: Campaign) -> Campaign:
    return replace(campaign, stage="camp")


def march(campaign: Campaign, offer: int) -> Campaign:
    return replace(cleared_out(campaign), stage="battle", chosen=offer)


def rolls_seen(campaign: Campaign, count: int) -> Campaign:
    assert campaign.aftermath
    return replace(campaign, aftermath=replace(campaign.aftermath, shown=count))


def carry_on(campaign: Campaign) -> Campaign:
    """From the aftermath to the next chapter, or to the end."""
    campaign = replace(campaign, aftermath=None)
    return replace(campaign, stage="ended", for_hire=()) if campaign.decided else _opened(campaign)
