"""A campaign in words: each figure's story and byname, and what the enemy has to say."""

from itertools import groupby

from game.campaign import deeds
from game.campaign.state import Campaign, Member
from game.teaching.wording import counted

_OFTEN, _MANY_FOES, _LONG_SERVICE = 3, 10, 5


def died(member: Member) -> bool:
    return any(isinstance(deed, deeds.Fell) and deed.died for deed in member.deeds)


def byname(campaign: Campaign, member: Member) -> str:
    """What it is remembered for, if anything."""

    def times(kind: type[deeds.Deed]) -> int:
        return sum(isinstance(deed, kind) for deed in member.deeds)

    foes = [deed.foe for deed in member.deeds if isinstance(deed, deeds.Slew)]
    named = [foe.name for foe in foes if foe.name in campaign.plot.cast]
    kinds = [foe.name for foe in foes if not foe.named]
    most = max(each.felled for each in (*campaign.members, *campaign.gone))
    earned = (
        (named, f"Bane of {''.join(named[-1:])}"),
        (times(deeds.StoodAlone), "Last to Stand"),
        (member.felled == most >= _MANY_FOES, "The Reaper"),
        (times(deeds.Fell) - died(member) >= _OFTEN, "Hard to Kill"),
        (times(deeds.Revived), "The Mender"),
        (member.battles >= _LONG_SERVICE and not times(deeds.Fell), "The Unfelled"),
        (times(deeds.LostShield) >= _OFTEN, "Splinter-shield"),
        (kinds, f"{''.join(kinds[-1:])}-slayer"),
    )
    return next((name for deserved, name in earned if deserved), "")


def service(member: Member) -> str:
    return f"{counted(member.battles, 'battle')}, {counted(member.felled, 'foe')} felled"


def chronicle(campaign: Campaign, member: Member) -> list[tuple[str, str]]:
    """Its deeds, under the titles of the battles that they were done in."""
    lines = []
    for (number, fighting), done in groupby(
        member.deeds, lambda deed: (deed.battle, not isinstance(deed, deeds.Joined | deeds.Left))
    ):
        title = f"Day {day_of(campaign, number)}"
        if fighting:
            title = campaign.job(campaign.fought[number - 1]).title
        lines.append((title, " ".join(deed.text for deed in done)))
    return lines


def day_of(campaign: Campaign, battle: int) -> int:
    return 1 + (battle - 1) * campaign.plot.days


def calendar(campaign: Campaign) -> str:
    """Such as "Battle 3 of 10, with 14 days to quarter-day"."""
    plot = campaign.plot
    if campaign.stage == "ended":
        return f"{'Won' if campaign.won else 'Lost'} in {counted(len(campaign.fought), 'battle')}"
    if campaign.at_last_battle:
        return "The last battle"
    days = counted((len(plot.chapters) - campaign.battle) * plot.days, "day")
    return f"Battle {campaign.battle} of {len(plot.chapters)}, with {days} to {plot.deadline}"


def remark(campaign: Campaign) -> str:
    """What the enemy writes after the battle just fought. His lines come in their order."""
    assert campaign.aftermath
    enemy, fought = campaign.plot.enemy, campaign.fought
    dead = [each.after.name for each in campaign.aftermath.fortunes if each.died]
    won = fought[-1].outcome == "won"
    lines = enemy.on_victory if won else enemy.on_defeat
    turn = sum((each.outcome == "won") == won for each in fought)
    if dead and enemy.on_death:
        lines, turn = enemy.on_death, sum(map(died, campaign.gone))
    if campaign.won or not lines:
        return ""
    return lines[(turn - 1) % len(lines)].replace("{name}", "".join(dead[:1]))
