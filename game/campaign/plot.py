"""A campaign as its file tells it, with every name checked. `reader.py` makes one."""

from typing import Literal

from msgspec import Struct

from game.campaign.tables import Risk
from game.core.content import Content
from game.core.scenario import Scenario, Unit
from game.generator.armies import Feature
from game.generator.battles import NO_TWIST
from game.generator.tables import Band


class Character(Struct, frozen=True):
    unit: Unit
    story: str = ""


class Recruit(Struct, frozen=True):
    """A kind of figure that can be hired, or chosen for a new warband. Its name is its kind's."""

    unit: Unit
    stories: tuple[str, ...] = ()
    chapter: int = 1  # the first in which it is for hire


class Enemy(Struct, frozen=True):
    unit: Unit
    story: str = ""
    host: str = ""  # the name of his side
    grip: float = 0  # what each of the warband's defeats adds to his guard's strength
    # What he writes after a battle.
    on_victory: tuple[str, ...] = ()  # the warband's
    on_defeat: tuple[str, ...] = ()
    on_death: tuple[str, ...] = ()  # of one who is {name}


class Chapter(Struct, frozen=True):
    title: str
    strength: float  # of the foes, as a multiple of the ready warband's
    story: str = ""
    letter: str = ""  # from the enemy
    share: int = 0  # of treasure for each who fights and wins, and so experience
    gold: int = 0  # for the warband's purse
    level: int = 1  # of recruits
    opens: Feature | Literal[""] = ""  # what no foe has before it
    teaches: str = ""  # the rule whose lesson is offered
    gifts: tuple[str, ...] = ()
    wares: tuple[str, ...] = ()  # for sale from now on
    joins: Character | None = None


class Job(Struct, frozen=True):
    """A battle that may be offered."""

    title: str
    risk: Risk = "fair"
    chapters: tuple[int, int] = (1, 999)  # the first and the last in which it may be
    text: str = ""
    won: str = ""
    band: Band | None = None  # any of the generator's, if none
    layouts: tuple[str, ...] = ()  # the generator's; any, if none
    objective: str = "rout"
    twist: str = NO_TWIST
    edge: float = 1  # multiplies the warband's points in its odds, beyond what is reckoned
    steepness: float = 1  # multiplies how much a lead in points counts in its odds
    loot: tuple[str, ...] = ()
    lieutenant: Character | None = None  # who leads it, and stands in the last battle unless felled
    allies: tuple[Unit, ...] = ()  # who come to the last battle if it is won
    scenario: Scenario | None = None  # in place of generated ground

    @property
    def unique(self) -> bool:
        """Whether it cannot be won twice."""
        return bool(self.lieutenant or self.allies)

    @property
    def plain(self) -> bool:
        """Whether it can be offered again and again, at any risk."""
        return not (self.unique or self.scenario)


class Plot(Struct, frozen=True):
    title: str
    content: Content
    enemy: Enemy
    members: tuple[Character, ...]  # the ready warband
    recruits: tuple[Recruit, ...]
    chapters: tuple[Chapter, ...]  # a battle each
    jobs: tuple[Job, ...]  # the last battle is the last
    tagline: str = ""
    warband: str = "The Warband"
    gold: int = 0
    days: int = 2  # from one battle to the next
    deadline: str = "the last battle"
    victory: str = ""
    defeat: str = ""
    prices: dict[str, int] = {}

    @property
    def last_job(self) -> int:
        return len(self.jobs) - 1

    @property
    def cast(self) -> list[str]:
        """The names of all who are not of the warband as it sets out."""
        people = [*(each.joins for each in self.chapters), *(job.lieutenant for job in self.jobs)]
        allies = (unit.name for job in self.jobs for unit in job.allies)
        return [self.enemy.unit.name, *(each.unit.name for each in people if each), *allies]

    @property
    def names_taken(self) -> list[str]:
        """Those that no member may have: the cast's, and those in the campaign's scenarios."""
        scenarios = (job.scenario for job in self.jobs if job.scenario)
        return [*self.cast, *(unit.name for each in scenarios for unit in each.units)]
