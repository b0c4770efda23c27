"""A campaign under way. The names of these classes and fields are part of the save format."""

from typing import Literal
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from game.campaign.deeds import AnyDeed, Foe
from game.campaign.life import LifeRoll
from game.campaign.plot import Chapter, Job, Plot
from game.campaign.reader import Source, plot_of
from game.campaign.tables import Difficulty, Risk, tables
from game.core.dice import Stream, derive
from game.core.scenario import Unit

Outcome = Literal["won", "lost", "retreated"]
Stage = Literal["opening", "camp", "battle", "aftermath", "ended"]


class NotNow(Exception):
    """A choice that cannot be made. Its text says why."""


class _State(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True): ...


class Member(_State, frozen=True):
    unit: Unit  # with its name, kit, wounds and spells
    story: str = ""
    xp: int = 0
    player: int = 0  # of two who share the warband
    resting: bool = False  # it stays in camp for the next battle
    deeds: tuple[AnyDeed, ...] = ()
    battles: int = 0
    felled: int = 0
    fee: int = 0  # while it is for hire

    @property
    def name(self) -> str:
        return self.unit.name

    def noting(self, *deeds: AnyDeed) -> "Member":
        return replace(self, deeds=(*self.deeds, *deeds))


class Offer(_State, frozen=True):
    job: int  # of the plot's
    risk: Risk
    seed: int  # of its ground and its dice
    layout: str
    points: int  # the generator's budget for the foes
    weight: float = 0  # the points with which the warband would have an even chance
    gold: int = 0
    share: int = 0
    loot: tuple[str, ...] = ()


class Fought(_State, frozen=True):
    job: int
    outcome: Outcome
    rounds: int
    odds: float  # as they were shown


class Fortune(_State, frozen=True):
    """How one figure came out of a battle."""

    before: Member
    after: Member
    rolls: tuple[LifeRoll, ...] = ()  # for its life
    felled_by: Foe | None = None
    lost: tuple[str, ...] = ()  # things used up, broken or killed

    @property
    def died(self) -> bool:
        return bool(self.rolls) and not self.rolls[-1].lives


class Aftermath(_State, frozen=True):
    """What the last battle came to. All of it has been applied: it is kept only to be shown."""

    fortunes: tuple[Fortune, ...]
    gold: int = 0
    share: int = 0
    loot: tuple[str, ...] = ()
    slain: tuple[int, ...] = ()  # the jobs whose lieutenants fell in it
    shown: int = 0  # rolls for life that the player has seen


class Campaign(_State, frozen=True):
    source: Source
    seed: int
    name: str  # of the warband
    difficulty_id: str
    members: tuple[Member, ...]
    players: tuple[str, ...] = ()  # the names of two who share it
    stage: Stage = "opening"
    gold: int = 0
    baggage: tuple[str, ...] = ()
    for_hire: tuple[Member, ...] = ()
    gone: tuple[Member, ...] = ()  # the dead, and those sent home
    offers: tuple[Offer, ...] = ()
    chosen: int = 0  # the offer that is being fought
    aftermath: Aftermath | None = None
    fought: tuple[Fought, ...] = ()
    seen: tuple[int, ...] = ()  # the jobs that have been offered, each time
    slain: tuple[int, ...] = ()  # the jobs whose lieutenants have fallen
    guard_lost: int = 0  # points, in tries at the last battle

    @property
    def plot(self) -> Plot:
        return plot_of(self.source)

    @property
    def difficulty(self) -> Difficulty:
        return tables().difficulty[self.difficulty_id]

    @property
    def battle(self) -> int:
        """The number, from 1, of the battle in hand or to come."""
        return len(self.fought) + 1

    @property
    def chapter(self) -> Chapter:
        return self.plot.chapters[min(self.battle, len(self.plot.chapters)) - 1]

    @property
    def at_last_battle(self) -> bool:
        return self.battle >= len(self.plot.chapters)

    @property
    def tries_left(self) -> int:
        """At the last battle."""
        return self.difficulty.tries - sum(each.job == self.plot.last_job for each in self.fought)

    @property
    def won(self) -> bool:
        return self.has_won(self.plot.last_job)

    @property
    def decided(self) -> bool:
        return self.won or not self.tries_left

    @property
    def defeats(self) -> int:
        """Those that have tightened the enemy's grip: any but in the last battle."""
        last = self.plot.last_job
        return sum(each.outcome != "won" and each.job != last for each in self.fought)

    @property
    def fielded(self) -> tuple[Member, ...]:
        return tuple(each for each in self.members if not each.resting)

    @property
    def yet_to_join(self) -> int:
        """How many of the story's characters are still to come."""
        return sum(bool(chapter.joins) for chapter in self.plot.chapters[self.battle :])

    @property
    def at_large(self) -> list[int]:
        """The jobs whose lieutenants will stand in the last battle."""
        jobs = enumerate(self.plot.jobs)
        return [n for n, job in jobs if job.lieutenant and n not in self.slain]

    @property
    def allies(self) -> tuple[Unit, ...]:
        jobs = enumerate(self.plot.jobs)
        return tuple(unit for n, job in jobs if self.has_won(n) for unit in job.allies)

    def has_won(self, job: int) -> bool:
        return any(each.job == job and each.outcome == "won" for each in self.fought)

    def job(self, of: Offer | Fought) -> Job:
        return self.plot.jobs[of.job]

    def member(self, name: str) -> Member:
        return next(each for each in self.members if each.name == name)

    def with_member(self, member: Member) -> "Campaign":
        """With this in place of the one of its name."""
        members = (member if each.name == member.name else each for each in self.members)
        return replace(self, members=tuple(members))

    def dice(self, purpose: str) -> Stream:
        """Dice that follow from the seed, the battle's number and the purpose, and nothing else."""
        return Stream(derive(derive(self.seed, self.battle), crc32(purpose.encode())))
