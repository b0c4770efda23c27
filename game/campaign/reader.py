"""Reads a campaign's file, and reports every mistake in it at once."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, to_builtins
from msgspec.structs import asdict, replace

from game.campaign import kit
from game.campaign.plot import Chapter, Character, Enemy, Job, Plot, Recruit
from game.campaign.tables import FEWEST, MOST, RISKS, Risk
from game.campaign.training import enlisted
from game.core.content import Content
from game.core.scenario import Scenario, Unit
from game.files.content.arms import read_arm, resolve_arm
from game.files.content.creatures import check_thing, figure_size
from game.files.content.rows import find_row
from game.files.content.tables import HEADINGS, extend_content, read_headings, shipped_content
from game.files.content.units import read_unit
from game.files.parsing import limits
from game.files.parsing.forms import (
    choose,
    convert,
    keys_of,
    read_fields,
    read_keys,
    short_name,
    tables,
    take_keys,
    within,
)
from game.files.parsing.locating import find_file, names_in
from game.files.parsing.report import Location, Report
from game.files.parsing.toml import parse_toml, read_toml
from game.files.parsing.words import quoted
from game.files.paths import ASSETS, data_folder
from game.files.problems import bad
from game.files.scenarios.catalog import is_campaign, title_from_name
from game.files.scenarios.reader import scenario_from
from game.files.scenarios.writer import unit_keys
from game.generator import tables as generator
from game.generator.battles import FOE, NO_TWIST, OWN
from game.systems.muster import average_hit_points
from game.teaching.wording import TITLES

MOST_CHAPTERS, MOST_JOBS, MOST_NAMED = 30, 200, 12
SHIPPED = ASSETS / "campaigns" / "tallyman.toml"
_Gold = Annotated[int, Meta(ge=0, le=100_000)]
_Chapter = Annotated[int, Meta(ge=1, le=MOST_CHAPTERS)]
_Level = Annotated[int, Meta(ge=1, le=20)]


class Source(Struct, frozen=True):
    """A campaign's file. A saved campaign keeps it, so a later edit changes none under way."""

    text: str
    file: str = ""  # from whose folder its scenarios and pictures are found


class _Heading(Struct, frozen=True):
    title: str = ""
    tagline: str = ""
    warband: str = "The Warband"
    gold: _Gold = 0
    days: Annotated[int, Meta(ge=1, le=60)] = 2
    deadline: str = "the last battle"
    victory: str = ""
    defeat: str = ""


class _Person(Struct, frozen=True):
    story: str = ""


class _Enemy(_Person, frozen=True):
    host: str = ""
    grip: float = 0.1
    on_victory: tuple[str, ...] = ()
    on_defeat: tuple[str, ...] = ()
    on_death: tuple[str, ...] = ()


class _Recruit(Struct, frozen=True):
    stories: tuple[str, ...] = ()
    chapter: _Chapter = 1


class _Troop(Struct, frozen=True):
    often: Annotated[int, Meta(ge=1, le=100)] = 1
    most: Annotated[int, Meta(ge=1, le=30)] = 30
    up_to: _Level = 1


class _ChapterKeys(Struct, frozen=True):
    title: str = ""
    strength: float = 1
    story: str = ""
    letter: str = ""
    share: _Gold = 0
    gold: _Gold = 0
    level: _Level = 1
    opens: Literal["", "horses", "magic", "stealth"] = ""
    teaches: str = ""
    gifts: tuple[str, ...] = ()
    wares: tuple[str, ...] = ()


class _Battle(Struct, frozen=True):
    title: str = ""
    text: str = ""
    won: str = ""
    band: str = ""
    layouts: tuple[str, ...] = ()
    objective: str = "rout"
    twist: str = NO_TWIST
    scenario: str = ""
    edge: float = 1
    steepness: float = 1


class _JobKeys(_Battle, frozen=True):
    risk: Risk = "fair"
    chapters: tuple[_Chapter, _Chapter] = (1, MOST_CHAPTERS)
    loot: tuple[str, ...] = ()


_PARTS = ("enemy", "member", "recruit", "band", "chapter", "job", "last_battle", "prices")


def campaigns_folder() -> Path:
    return data_folder() / "campaigns"


def campaign_files() -> list[Path]:
    """The game's own, and then the player's."""
    names = names_in(campaigns_folder())[: limits.LIST_LENGTH]
    return [SHIPPED, *(campaigns_folder() / n for n in names if n.lower().endswith(".toml"))]


def read_source(path: Path, warnings: list[str] | None = None) -> Source:
    """Raises BadInput with every problem."""
    text = read_toml(path).text
    if not is_campaign(path):
        raise bad(path, "", "is not a campaign: one has an [enemy], [[chapter]]s and [[job]]s")
    source = Source(text, "" if path == SHIPPED else str(path.resolve()))
    if source.file or warnings is not None:  # the files that it names may have changed
        _read(Source(text, str(path)), warnings)
    return source


@lru_cache(maxsize=16)
def plot_of(source: Source) -> Plot:
    """Raises BadInput."""
    return _read(source, None)


def row_of(unit: Unit, content: Content) -> generator.Row:
    """A unit as the generator takes one."""
    keys = to_builtins(unit_keys(unit, content)).items()
    return {key: value for key, value in keys if key not in ("side", "at")}


def _read(source: Source, warnings: list[str] | None) -> Plot:
    document = parse_toml(source.text, source.file)
    top = Report(warnings).in_file(source.file, document)
    data = read_headings(document, (*keys_of(_Heading), *_PARTS, *HEADINGS), top)
    plot = _Reader(data, top).plot()
    top.report.raise_errors()
    return plot


class _Reader:
    def __init__(self, data: dict[str, Any], top: Location) -> None:
        self._data, self._top, self._names = data, top, set[str]()
        self._content: Content = extend_content(shipped_content(), [(data, top)])
        given = convert(data.get("prices", {}), dict[str, _Gold], where := top.at("prices")) or {}
        self._prices = {self._thing(name, where.at(name)): gold for name, gold in given.items()}
        self._bands = generator.bands() | dict(self._own_bands())

    def plot(self) -> Plot:
        data, top = self._data, self._top
        plain = {key: data[key] for key in keys_of(_Heading) if key in data}
        heading = convert(plain, _Heading, top) or _Heading()
        heading = replace(
            heading,
            title=short_name(heading.title, top.at("title")) or title_from_name(Path(top.file)),
            warband=short_name(heading.warband, top.at("warband")) or _Heading().warband,
        )
        enemy = self._enemy()
        members = tuple(self._character(*each) for each in self._each("member", FEWEST, MOST))
        recruits = tuple(self._recruit(*each) for each in self._each("recruit", 1, 50))
        if recruits and all(each.chapter > 1 for each in recruits):
            top.at("recruit").error("no recruit is of chapter 1: one must be, to fill the ranks")
        chapters = [self._chapter(*each) for each in self._each("chapter", 2, MOST_CHAPTERS)]
        jobs = [self._job(*each) for each in self._each("job", len(RISKS), MOST_JOBS)]
        self._check_jobs(jobs, len(chapters))
        table, where = self._single("last_battle")
        last = (
            self._battle(_Battle(**read_fields(table, _Battle, where)), where) if table else Job("")
        )
        return Plot(
            **asdict(heading),
            content=self._content,
            enemy=enemy,
            members=members,
            recruits=recruits,
            chapters=tuple(chapters),
            jobs=(*jobs, last),
            prices=self._prices,
        )

    def _each(self, key: str, least: int, most: int) -> list[tuple[Any, Location]]:
        found = list(tables(self._data.get(key, ()), self._top.at(key), most))
        if len(found) < least and (found or not self._data.get(key)):
            self._top.at(key).error(
                f"there must be at least {least} of [[{key}]], not {len(found)}"
            )
        return found

    def _single(self, key: str) -> tuple[Mapping[str, Any], Location]:
        table, where = self._data.get(key), self._top.at(key).labelled(f"[{key}]")
        if table and isinstance(table, Mapping):
            return table, where
        where.error(f"there must be one table headed [{key}]")
        return {}, where

    def _figure(self, table: Any, extra: type[Struct], where: Location) -> tuple[Unit, Any]:
        """A table that has a unit's keys and those of `extra`."""
        if not isinstance(table, Mapping):
            where.error(f"'{where.key}' must be a table of keys and values, not {quoted(table)}")
            table = {}
        own, rest = take_keys(table, keys_of(extra), where)
        for key in take_keys(rest, ("side", "at", "arrives", "count"), where)[0]:
            where.at(key).error(f"'{key}' has no use in a campaign: remove it")
        entry = read_unit(rest, self._content, where, required=())
        return entry.unit, convert(own, extra, where) or extra()

    def _named(self, unit: Unit, table: Any, where: Location) -> Unit:
        if not unit.name and table:
            where.error("'name' is missing: add it")
        elif unit.name and unit.name.casefold() in self._names:
            where.at("name").error(f"somebody else is called {quoted(unit.name)}: rename one")
        self._names.add(unit.name.casefold())
        return unit

    def _enlisted(self, unit: Unit, where: Location) -> Unit:
        """After a mistake it is left as it is, since its ids may lead nowhere."""
        if "horse" in unit.traits:
            where.error("a horse cannot serve by itself: give it to somebody as a 'mount'")
        return unit if where.report.error_count else enlisted(unit, self._content)

    def _fixed(self, foe: Unit) -> Unit:
        """With the hit points that it is priced at, so that its odds hold."""
        sound = not self._top.report.error_count
        return replace(foe, hp=str(average_hit_points(self._content, foe))) if sound else foe

    def _character(self, table: Any, where: Location, ours: bool = True) -> Character:
        unit, person = self._figure(table, _Person, where)
        unit = self._named(unit, table, where)
        return Character(self._enlisted(unit, where) if ours else self._fixed(unit), person.story)

    def _enemy(self) -> Enemy:
        table, where = self._single("enemy")
        unit, keys = self._figure(table, _Enemy, where)
        within(keys.grip, 0, 5, where.at("grip"))
        host = short_name(keys.host, where.at("host")) or unit.name
        return Enemy(
            self._fixed(self._named(unit, table, where)), **asdict(replace(keys, host=host))
        )

    def _recruit(self, table: Any, where: Location) -> Recruit:
        unit, keys = self._figure(table, _Recruit, where)
        unit = replace(unit, name=unit.name or unit.title or "Recruit")
        return Recruit(self._enlisted(unit, where), keys.stories, keys.chapter)

    def _thing(self, text: str, where: Location) -> str:
        """Anything that can be in the baggage."""
        content = self._content
        horses = {key: row for key, row in content.creatures.items() if "horse" in row.traits}
        plain = read_arm(text).plain
        if horse := find_row(text, horses):
            return horse
        if find_row(plain, content.armour) not in (None, "none"):
            return resolve_arm(text, "armour", where, content.armour)
        if where.keys[0] == "prices" and text in content.items:  # "scroll" prices every scroll
            return text
        thing = check_thing(text, content, where)
        if (item := content.items.get(thing)) and not item.portable:
            where.error(f"'{thing}' cannot be carried")
        return thing

    def _things(self, texts: Sequence[str], where: Location) -> tuple[str, ...]:
        return tuple(self._thing(text, where.at(n)) for n, text in enumerate(texts))

    def _own_bands(self) -> Iterator[tuple[str, generator.Band]]:
        given = self._data.get("band", {})
        if not isinstance(given, Mapping):
            self._top.at("band").error("a band needs an id in its heading, as in [band.robbers]")
            return
        for key, table in given.items():
            where = self._top.at("band", key).labelled(f"band {quoted(key)}")
            keys = read_keys(table, ("names", "numbers", "leaders", "troops"), where)
            numbers = convert(keys.get("numbers", 1), float, where.at("numbers"))
            if numbers is None or not within(numbers, 0.3, 3, where.at("numbers")):
                numbers = 1
            names = convert(keys.get("names", ()), tuple[str, ...], where.at("names")) or ()
            leaders, troops = (
                tuple(self._troop(*each) for each in tables(keys.get(part, ()), where.at(part), 50))
                for part in ("leaders", "troops")
            )
            if not troops:
                where.error("'troops' is missing: a band needs at least one kind")
            names = tuple(short_name(name, where.at("names")) for name in names)
            yield (
                key,
                generator.Band(
                    title=key,
                    name="",
                    names=names,
                    leaders=leaders,
                    troops=troops,
                    numbers=numbers,
                ),
            )

    def _troop(self, table: Any, where: Location) -> generator.Row:
        unit, keys = self._figure(table, _Troop, where)
        sound = not self._top.report.error_count
        return row_of(unit, self._content) | asdict(keys) if sound else {}

    def _chapter(self, table: Any, where: Location) -> Chapter:
        given = read_keys(table, (*keys_of(_ChapterKeys), "joins"), where)
        joins = given.pop("joins", None)
        keys = _ChapterKeys(**read_fields(given, _ChapterKeys, where))
        within(keys.strength, 0, 20, where.at("strength"))
        errors = self._top.report.error_count
        wares = self._things(keys.wares, where.at("wares"))
        for n, thing in enumerate(wares if errors == self._top.report.error_count else ()):
            if kit.listed_price(thing, self._prices) is None:
                where.at("wares", n).error(f"'{thing}' has no price: give it one under [prices]")
        checked: dict[str, Any] = {
            "title": self._title(keys.title, where),
            "teaches": keys.teaches and choose(keys.teaches, TITLES, "rule", where.at("teaches")),
            "gifts": self._things(keys.gifts, where.at("gifts")),
            "wares": wares,
            "joins": None if joins is None else self._character(joins, where.at("joins")),
        }
        return Chapter(**asdict(keys) | checked)

    def _title(self, title: str, where: Location) -> str:
        if not title:
            where.error("'title' is missing: add it")
        return short_name(title, where.at("title"))

    def _battle(self, keys: _Battle, where: Location) -> Job:
        def one_of(word: str, known: Any, kind: str, key: str) -> str:
            return choose(word, known, kind, where.at(key)) or ""

        within(keys.edge, 0.1, 10, where.at("edge"))
        within(keys.steepness, 0.1, 10, where.at("steepness"))
        band = self._bands.get(keys.band and one_of(keys.band, self._bands, "band", "band"))
        layouts = [one_of(each, generator.layouts(), "layout", "layouts") for each in keys.layouts]
        return Job(
            title=self._title(keys.title, where),
            text=keys.text,
            won=keys.won,
            band=band and replace(band, story=""),
            layouts=tuple(layouts or (band.haunts if band else ())),
            objective=one_of(keys.objective, generator.objectives(), "objective", "objective"),
            twist=one_of(keys.twist, [NO_TWIST, *generator.twists()], "twist", "twist"),
            edge=keys.edge,
            steepness=keys.steepness,
            scenario=self._scenario(keys.scenario, where.at("scenario")) if keys.scenario else None,
        )

    def _scenario(self, text: str, where: Location) -> Scenario | None:
        report = where.report
        if not (path := find_file(text, "scenario", where)):
            return None
        with report.catching():
            scenario = scenario_from(read_toml(path), str(path), path.parent, None, self._content)
            board = scenario.field.board
            area = next((side.deploy for side in scenario.sides if side.id == OWN), None)
            ground = board.grid.standing(1)
            taken = sum(figure_size(unit) ** 2 for unit in scenario.units)
            if not area or (ground & board.grid.block(*area)).bit_count() < MOST:
                why = f"a [[side]] '{OWN}' whose 'deploy' has {MOST} free squares, for the warband"
                where.error(f"{quoted(text)} needs {why}")
            elif all(unit.side != FOE for unit in scenario.units):
                where.error(f"{quoted(text)} has nobody on the side '{FOE}': add the foes")
            elif ground.bit_count() < taken + 8 * MOST_NAMED:
                where.error(f"{quoted(text)} has too little open ground for the armies: enlarge it")
            return scenario
        return None

    def _job(self, table: Any, where: Location) -> Job:
        given = read_keys(table, (*keys_of(_JobKeys), "lieutenant", "ally"), where)
        lieutenant, allies = given.pop("lieutenant", None), given.pop("ally", ())
        keys = _JobKeys(**read_fields(given, _JobKeys, where))
        if keys.chapters[0] > keys.chapters[1]:
            where.at("chapters").error("'chapters' is the first and then the last: swap them")
        if keys.risk == "safe" and (lieutenant or keys.scenario):
            why = "a safe job is cut to the warband's means, so it has no lieutenant or scenario"
            where.at("risk").error(f"{why}: raise its risk")
        return replace(
            self._battle(keys, where),
            risk=keys.risk,
            chapters=keys.chapters,
            loot=self._things(keys.loot, where.at("loot")),
            lieutenant=lieutenant and self._character(lieutenant, where.at("lieutenant"), False),
            allies=tuple(
                self._ally(*each) for each in tables(allies, where.at("ally"), MOST_NAMED)
            ),
        )

    def _ally(self, table: Any, where: Location) -> Unit:
        return self._character(table, where).unit

    def _check_jobs(self, jobs: Sequence[Job], chapters: int) -> None:
        where = self._top.at("job")
        for kind, count in (
            ("lieutenants", sum(bool(job.lieutenant) for job in jobs)),
            ("allies", sum(len(job.allies) for job in jobs)),
        ):
            if count > MOST_NAMED:
                where.error(f"there are {count} {kind}: the limit is {MOST_NAMED}")
        for number in range(1, chapters if len(jobs) >= len(RISKS) else 0):
            open_ = [job for job in jobs if job.chapters[0] <= number <= job.chapters[1]]
            if sum(job.plain for job in open_) < len(RISKS):
                self._top.at("chapter", number - 1).labelled(f"chapter {number}").error(
                    f"it could run out of offers: it needs {len(RISKS)} jobs that have no"
                    " lieutenant, ally or scenario, so add one or widen one's 'chapters'"
                )
