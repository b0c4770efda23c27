"""What a finished battle does to the warband: deaths, wounds, losses, pay and levels."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from game.campaign import deeds, kit
from game.campaign.battles import OURS, kind_of
from game.campaign.camp import heirlooms
from game.campaign.life import LifeRoll, roll_for_life
from game.campaign.offers import odds
from game.campaign.state import Aftermath, Campaign, Fortune, Fought, Member, Outcome
from game.campaign.strength import strength
from game.campaign.tables import xp_for
from game.campaign.training import at_least, most_hp
from game.core import events as ev
from game.core.content import Content
from game.core.dice import Dice, Stream, dice
from game.core.figure import Figure
from game.core.scenario import Unit
from game.systems.battle import Battle

OUTING, GOAL = 100, 10  # experience for each of a figure's levels
FIRST_AID, DAYS_REST = dice("1d4"), dice("1d3")
_GREATER = 2  # levels, by which a foe is worth remembering
_MANY = 3  # foes felled in one battle


class _Field:
    """The finished battle, as the warband remembers it."""

    def __init__(self, campaign: Campaign, battle: Battle, events: Sequence[ev.Event]) -> None:
        assert battle.result
        self.campaign, self.events, self.figures = campaign, events, battle.world.figures
        units = battle.scenario.units
        self.named = {
            (unit.side == OURS, unit.name): self.figures[n] for n, unit in enumerate(units, 1)
        }
        self.won = battle.result.winner == OURS
        self.outcome: Outcome = "won" if self.won else "lost"
        if not self.won and battle.result.how == "conceded":
            self.outcome = "retreated"
        riders = (n for n, unit in enumerate(units, 1) if unit.mount)
        # Horses are mustered after the units, in their riders' order.
        self.horses = {rider: self.figures[n] for n, rider in enumerate(riders, len(units) + 1)}
        self._units = dict(enumerate(units, 1))
        self._ours = {n for n, unit in enumerate(units, 1) if unit.side == OURS}

    def figure(self, member: Member) -> Figure:
        return self.named[True, member.name]

    def foe(self, entity: int) -> deeds.Foe | None:
        if entity not in self._units:
            return deeds.Foe("horse") if entity in self.figures else None
        unit = self._units[entity]
        named = unit.leader or unit.name in self.campaign.plot.cast or entity in self._ours
        return deeds.Foe(unit.name if named else kind_of(unit), named)

    def felled_by(self, figure: Figure) -> deeds.Foe | None:
        falls = [e.actor for e in self.events if isinstance(e, ev.Fell) and e.target == figure.id]
        return self.foe(falls[-1]) if falls and falls[-1] != figure.id else None

    def felled(self, figure: Figure) -> list[Figure]:
        falls = (e.target for e in self.events if isinstance(e, ev.Fell) and e.actor == figure.id)
        victims = (self.figures[entity] for entity in dict.fromkeys(falls))
        return [each for each in victims if each.side != OURS and not each.is_horse]

    def shields_broken(self, figure: Figure) -> list[ev.Event]:
        return [e for e in self.events if isinstance(e, ev.ShieldBroken) and e.actor == figure.id]

    def deeds_of(self, member: Member) -> Iterator[deeds.AnyDeed]:
        figure, number = self.figure(member), self.campaign.battle
        felled = self.felled(figure)
        foes = {self.foe(each.id): each.nature.level - member.unit.level for each in felled}
        for foe, above in foes.items():
            if foe and (foe.named or above >= _GREATER):
                yield deeds.Slew(number, foe)
        if len(felled) >= _MANY:
            yield deeds.FelledMany(number, len(felled))
        for friend in self._revived_by(figure):
            yield deeds.Revived(number, friend)
        for event in self.shields_broken(figure)[:1]:
            first = not any(isinstance(deed, deeds.LostShield) for deed in member.deeds)
            if (foe := self.foe(event.target)) and (first or foe.named) and not figure.fallen:
                yield deeds.LostShield(number, foe)
        standing = [each for each in self.campaign.fielded if not self.figure(each).fallen]
        if self.won and standing == [member]:
            yield deeds.StoodAlone(number)

    def _revived_by(self, figure: Figure) -> list[str]:
        down, revived = set(), []
        for event in self.events:
            if isinstance(event, ev.Fell):
                down.add(event.target)
            elif isinstance(event, ev.Healed) and event.target in down:
                down.remove(event.target)
                revived += [self.figures[event.target].name] * (event.actor == figure.id)
        return [name for name in dict.fromkeys(revived) if name != figure.name]

    def captured_horses(self) -> Iterator[str]:
        """The foe's, on which members sit at the end."""
        own = [horse for rider, horse in self.horses.items() if rider in self._ours]
        for member in self.campaign.fielded:
            if (horse := self.figure(member).horse) and horse not in own and not horse.fallen:
                yield horse.identity.creature

    def guard_lost(self) -> int:
        """The points of the enemy's fallen, but for those whom the story names."""
        plot = self.campaign.plot
        fallen = (unit for n, unit in self._units.items() if self.figures[n].fallen)
        return strength(
            (u for u in fallen if u.side != OURS and u.name not in plot.cast), plot.content
        )

    def beaten(self, name: str) -> bool:
        """Whether that foe is down, or was left helpless in the winners' hands."""
        foe = self.named.get((False, name))
        return bool(foe and (foe.fallen or (self.won and (foe.helpless or foe.prisoner))))


def settle(campaign: Campaign, battle: Battle, events: Sequence[ev.Event]) -> Campaign:
    """The campaign after its battle, which is over. `events` are all of that battle's."""
    field, plot = _Field(campaign, battle, events), campaign.plot
    offer = campaign.offers[campaign.chosen]
    fortunes = _tended(field, [_fortune(field, member) for member in campaign.members])
    lieutenants = ((n, plot.jobs[n].lieutenant) for n in campaign.at_large)
    slain = tuple(n for n, each in lieutenants if each and field.beaten(each.unit.name))
    report = Aftermath(tuple(fortunes), slain=slain)
    if field.won:
        loot = (*offer.loot, *(each for each in field.captured_horses() if each not in offer.loot))
        report = replace(report, gold=offer.gold, share=offer.share, loot=loot)
    dead = [each.after for each in fortunes if each.died]
    left = (thing for member in dead for thing in heirlooms(campaign, member))
    fought = Fought(offer.job, field.outcome, battle.world.round, round(odds(campaign, offer), 3))
    return replace(
        campaign,
        stage="aftermath",
        aftermath=report,
        members=tuple(each.after for each in fortunes if not each.died),
        gone=(*campaign.gone, *dead),
        gold=campaign.gold + report.gold,
        baggage=(*campaign.baggage, *report.loot, *left),
        fought=(*campaign.fought, fought),
        slain=(*campaign.slain, *slain),
        guard_lost=campaign.guard_lost + (field.guard_lost() if campaign.at_last_battle else 0),
        offers=(),
        chosen=0,
    )


def _fortune(field: _Field, member: Member) -> Fortune:
    campaign, content = field.campaign, field.campaign.plot.content
    if member.resting:
        return Fortune(member, replace(member, resting=False, unit=replace(member.unit, wounds=0)))
    figure, stream = field.figure(member), campaign.dice(f"life of {member.name}")
    unit, lost = _kit_left(field, member, content)
    after = replace(
        member.noting(*field.deeds_of(member)),
        battles=member.battles + 1,
        felled=member.felled + len(field.felled(figure)),
    )
    rolls: tuple[LifeRoll, ...] = ()
    foe = field.felled_by(figure) if figure.fallen else None
    if figure.fallen:
        unit, rolls = roll_for_life(unit, stream)
        prices = tuple(roll.price for roll in rolls if roll.price)
        after = after.noting(deeds.Fell(campaign.battle, foe, prices, not rolls[-1].lives))
        if not rolls[-1].lives:
            return Fortune(member, replace(after, unit=unit), rolls, foe, lost)
    wounds = most_hp(unit) - (1 if figure.fallen else max(1, figure.health.hp))
    mending = _rolled(FIRST_AID, stream) + sum(
        _rolled(DAYS_REST, stream) for _ in range(campaign.plot.days)
    )
    after = replace(after, unit=replace(unit, wounds=max(0, wounds - mending)))
    return Fortune(member, _rewarded(field, after), rolls, foe, lost)


def _rolled(rolled: Dice, stream: Stream) -> int:
    return sum(1 + stream.below(rolled.sides) for _ in range(rolled.number)) + rolled.plus


def _kit_left(field: _Field, member: Member, content: Content) -> tuple[Unit, tuple[str, ...]]:
    """Weapons are gathered up and a plain shield is replaced. The rest, once spent, is gone."""
    unit, figure = member.unit, field.figure(member)
    left, carries, lost = list(figure.carries.items), [], []
    for thing in unit.carries:
        key = ":".join(thing.split(":")[:2])
        if kit.place_of(thing, content) != "pack":
            carries.append(thing)
        elif (item := next((each for each in left if each.key == key), None)) and (
            item.charges or not item.spell
        ):
            left.remove(item)
            carries.append(f"{key}:{item.charges}" if thing != key else key)
        else:
            lost.append(key)
    unit = replace(unit, carries=tuple(carries))
    if unit.shield_bonus and field.shields_broken(figure):
        lost += kit.held(unit, "shield")
        unit = replace(unit, shield_bonus=0)
    if horse := field.horses.get(figure.id):
        stream = field.campaign.dice(f"horse of {member.name}")
        dies = (
            horse.fallen and not roll_for_life(content.creatures[unit.mount], stream)[1][-1].lives
        )
        if dies or (horse.side != OURS and (horse.gone or not field.won)):
            unit, off = kit.without(unit, "mount")
            lost += off
    return unit, tuple(lost)


def _rewarded(field: _Field, member: Member) -> Member:
    """One level at most comes of one award."""
    campaign, unit = field.campaign, member.unit
    level, share = max(unit.level, 1), campaign.offers[campaign.chosen].share
    award = OUTING * level + (GOAL * level + share if field.won else 0)
    member = replace(member, xp=min(member.xp + award, xp_for(unit.class_, unit.level + 2) - 1))
    if member.xp < xp_for(unit.class_, unit.level + 1):
        return member
    risen = at_least(unit, unit.level + 1, campaign.plot.content)
    return replace(member, unit=risen).noting(deeds.Rose(campaign.battle, risen.level))


def _tended(field: _Field, fortunes: list[Fortune]) -> list[Fortune]:
    """Each healing spell that was not cast in the battle goes to whoever is hurt the worst."""
    spells, stream = field.campaign.plot.content.spells, field.campaign.dice("cures")
    uncast: Counter[str] = Counter()
    for each in fortunes:
        if not each.died:
            before = each.before
            uncast.update(
                before.unit.spells if before.resting else field.figure(before).magic.spells
            )
    for cure in (spells[name] for name in uncast.elements() if spells[name].effect == "heal"):
        worst = max((f for f in fortunes if not f.died), key=lambda f: f.after.unit.wounds)
        unit = worst.after.unit
        unit = replace(unit, wounds=max(0, unit.wounds - max(0, _rolled(dice(cure.dice), stream))))
        fortunes[fortunes.index(worst)] = replace(worst, after=replace(worst.after, unit=unit))
    return fortunes
