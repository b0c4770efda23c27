"""A fair battle from a seed: a layout, two armies, an objective and perhaps a twist."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import log
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from game.core.content import Content
from game.core.dice import derive
from game.core.scenario import HOLDING_GROUND, Scenario, Unit
from game.files.content.tables import shipped_content
from game.files.content.units import make_unit
from game.files.problems import bad
from game.files.scenarios.reader import scenario_from
from game.files.scenarios.writer import scenario_text, unit_keys
from game.files.tiled.writer import map_files
from game.generator import tables
from game.generator.armies import MOST_FIGURES, Feature, Recruiter, spent
from game.generator.draws import Draws
from game.generator.edge import Terms, edge_in, usual_edge
from game.generator.formation import Formation, NoRoom
from game.generator.ground import Ground, lay_out
from game.generator.points import arming, chance_to_win, price, totals
from game.generator.tables import Band, Row, Twist, id_in

SIDES = OWN, FOE = "blue", "red"
NO_TWIST = "none"
LEAST_POINTS, MOST_POINTS = 10, 3000
_ATTEMPTS = 20  # at laying the ground out
_TWISTED = 0.6  # the share of battles that have a twist
_SLIGHT = 0.05  # a flaw, as a share of the points, that is not worth trying another band for
_ROUNDS = 30
_SIZINGS = 8  # tries at making the armies a match
_EVEN = 0.04  # a mismatch, as a share of the points, that is not worth another try
_GREATEST_EDGE = 1.7  # that is paid for
_PLAIN = Twist(title="", story="")
# Each choice has a stream of its own, so that asking for one thing leaves the rest as it was.
_LAYOUT, _OBJECTIVE, _TWIST, _GROUND, _BAND, _COMPANY, _WORDS, _FLANKS = range(8)


class Request(Struct, frozen=True, kw_only=True):
    """What is wanted. Whatever is left empty is drawn from the seed."""

    seed: int
    points: int  # the foe's, all told: whatever favours it is paid for
    own_points: int = 0  # if not the same
    layout: str = ""
    objective: str = ""
    twist: str = ""  # or NO_TWIST
    band: str | Band = ""
    company: str = ""
    own: tuple[Row, ...] = ()  # the player's figures, as [[unit]]s, in place of a company
    foes: tuple[Row, ...] = ()  # who must be among the foe, and are paid for. The first leads
    own_name: str = ""
    foe_name: str = ""
    without: tuple[Feature, ...] = ()  # what no figure that is drawn may have


class Generated(NamedTuple):
    scenario: Scenario  # the first side's units come first, and `own` in their order
    layout: str
    objective: str
    band: str
    twist: str  # or NO_TWIST
    edge: float  # what those and the match-up multiply the first side's points by
    terms: Terms

    @property
    def chance(self) -> float:
        """That the first side wins, between `normal` players."""
        points = totals(self.scenario)
        return chance_to_win(points[OWN] * self.edge, points[FOE])

    def files(self, stem: str = "battle") -> dict[str, bytes]:
        """The scenario, its Tiled map and the map's tiles, by their names in one folder."""
        text = scenario_text(self.scenario, Path(), f"{stem}.tmx")
        return {f"{stem}.toml": text.encode()} | map_files(self.scenario.field, stem)


def generate(request: Request, content: Content | None = None) -> Generated:
    """The same request and content give the same battle. Raises BadInput."""
    for points in (request.points, request.own_points or request.points):
        if not LEAST_POINTS <= points <= MOST_POINTS:
            limits = f"choose from {LEAST_POINTS} to {MOST_POINTS}"
            raise bad("", "points", f"a side cannot have {points}: {limits}")
    if max(len(request.own), len(request.foes)) > MOST_FIGURES:
        raise bad("", "", f"a side of a generated battle has at most {MOST_FIGURES} figures")
    maker = _Maker(request, content or shipped_content())
    for attempt in range(_ATTEMPTS):
        try:
            return maker.battle(attempt)
        except NoRoom:
            continue
    raise bad("", "", f"the layout '{maker.layout}' has no room for these figures: choose another")


class _Maker:
    def __init__(self, request: Request, content: Content) -> None:
        self._request, self._content = request, content
        self._given = [make_unit(content, row) for row in request.own]
        self._band = request.band
        if isinstance(self._band, str) and self._band:
            self._band = id_in(tables.bands(), self._band, "band")
        haunts = self._band_of(self._band).haunts if self._band else ()
        self.layout = self._chosen(request.layout, tables.layouts(), "layout", _LAYOUT, haunts)
        aims = [key for key, aim in tables.objectives().items() for _ in range(aim.often)]
        self._objective = self._chosen(
            request.objective, tables.objectives(), "objective", _OBJECTIVE, aims
        )
        self._twist_id = NO_TWIST
        if request.twist or self._draws(_TWIST, 1).fraction() < _TWISTED:
            fitting = [key for key, twist in tables.twists().items() if self._suits(twist)]
            known = tables.twists() | {NO_TWIST: _PLAIN}
            self._twist_id = self._chosen(request.twist, known, "twist", _TWIST, fitting)
        self._twist = tables.twists().get(self._twist_id, _PLAIN)

    def battle(self, attempt: int) -> Generated:
        """Raises NoRoom.

        The armies are sized again and again, until the match-up is as even as their points say.
        Figures that are given keep whatever their own make gains or loses them against this foe.
        """
        request, twist = self._request, self._twist
        works = [twist.piece if twist.side == side else "" for side in SIDES]
        ground = lay_out(tables.layouts()[self.layout], self._draws(_GROUND, attempt), works)
        terms = {
            ("layout", self.layout): -1 if ground.mirrored else 1,
            ("objective", self._objective): 1,
            ("twist", self._twist_id): 1,
        }
        wanted = (request.own_points or request.points) / request.points
        paid, tried = usual_edge(terms), list[tuple[float, Generated]]()
        for _ in range(1 if self._given else _SIZINGS):
            made = self._sized(ground, terms, paid)
            points = totals(made.scenario)
            excess = points[OWN] * made.edge / points[FOE] / wanted
            tried.append((abs(log(excess)), made))
            before, paid = paid, min(max(paid * excess**0.8, 1 / _GREATEST_EDGE), _GREATEST_EDGE)
            if tried[-1][0] < _EVEN or paid == before:
                break
        return min(tried, key=lambda each: each[0])[1]

    def _sized(self, ground: Ground, terms: Terms, paid: float) -> Generated:
        """The battle in which that much of an edge is paid for."""
        request, formation = self._request, Formation(self._content, ground, self._draws(_FLANKS))
        ways_out = [formation.way_out(side) for side in (0, 1)]
        without = set(request.without)
        if not formation.admits_large:
            without.add("large")
        # Whoever is favoured pays. Figures that are given cannot, so then their foe gains.
        own_points = round((request.own_points or request.points) / max(paid, 1))
        points = round(request.points * (paid if self._given else min(paid, 1)))
        company_id = self._chosen(request.company, tables.companies(), "company", _COMPANY)
        company = tables.companies()[company_id]
        band_id, own, foes = self._armies(company, own_points, points, without)
        band = self._band_of(band_id)
        own, foes = self._named(own, foes, company, band)
        armies = [self._drawn_up(formation, n, army) for n, army in enumerate((own, foes))]
        data = self._scenario_data(ground, armies, ways_out, company, band)
        scenario = scenario_from(data, content=self._content, field=ground.field)
        key = band_id if isinstance(band_id, str) else ""
        edge = edge_in(scenario, terms)
        return Generated(scenario, self.layout, self._objective, key, self._twist_id, edge, terms)

    def _draws(self, choice: int, attempt: int = 0) -> Draws:
        return Draws(derive(derive(self._request.seed, choice), attempt))

    def _chosen(
        self,
        word: str,
        table: Mapping[str, object],
        kind: str,
        choice: int,
        among: Sequence[str] = (),
    ) -> str:
        return id_in(table, word, kind) if word else self._draws(choice).choice(among or [*table])

    def _band_of(self, band: str | Band) -> Band:
        return tables.bands()[band] if isinstance(band, str) else band

    def _suits(self, twist: Twist) -> bool:
        if "stealth" in self._request.without and twist.detached.get("hidden"):
            return False
        changes_figures = twist.gives or twist.detached or twist.champion
        return not (self._given and twist.side == OWN and changes_figures)

    def _bands(self) -> Iterator[str | Band]:
        """Those to try, in order."""
        if self._band:
            yield self._band
            return
        silvered = not self._given or arming(self._content, self._given)[0] <= 0.5
        draws, everywhere = self._draws(_BAND), tables.layouts()
        # A band with few haunts is the likelier in them, so that all are met about as often.
        lots = {
            k: draws.fraction() * len(b.haunts or everywhere) for k, b in tables.bands().items()
        }
        for key, band in sorted(tables.bands().items(), key=lambda pair: lots[pair[0]]):
            if self.layout in (band.haunts or [self.layout]) and (silvered or not band.silver):
                yield key

    def _armies(
        self, company: Band, own_points: int, points: int, without: set[Feature]
    ) -> tuple[str | Band, list[Unit], list[Unit]]:
        """The first band that makes a good army for the points, or else the nearest."""
        content, twist, tried = self._content, self._twist, []
        gives: dict[str, Row] = {twist.side: twist.gives}
        champion = twist.side if twist.champion else ""
        named = [make_unit(content, row) for row in self._request.foes]
        too_swift: set[Feature] = {"swift"} if tables.objectives()[self._objective].race else set()
        for key in self._bands():
            band, own = self._band_of(key), self._given
            if not own:
                recruiter = Recruiter(content, company, (), without, gives.get(OWN), band.silver)
                army = recruiter.army(
                    own_points, self._draws(_COMPANY, 1), champion=champion == OWN
                )
                own = [recruit.unit for recruit in army]
            recruiter = Recruiter(content, band, own, without | too_swift, gives.get(FOE))
            if self._band and not recruiter.has_troops:
                recruiter = Recruiter(content, band, own, without, gives.get(FOE))
            if not recruiter.has_troops:
                continue
            left, army = points - sum(price(content, unit, own) for unit in named), []
            if left >= LEAST_POINTS or not named:
                draws = self._draws(_BAND, 1)
                army = recruiter.army(max(left, 1), draws, led=not named, champion=champion == FOE)
            foes = [*named, *(recruit.unit for recruit in army)]
            flaw = abs(left - spent(army)) / max(points, 1) + 0.05 * max(3 - len(foes), 0)
            flaw += 0.06 * (not named and not recruiter.can_lead(points))
            tried.append((flaw, key, own, foes))
            if flaw < _SLIGHT:
                break
        if not tried:
            raise bad("", "", "the band has nobody who may face these figures: choose another")
        return min(tried, key=lambda each: each[0])[1:]

    def _named(
        self, own: list[Unit], foes: list[Unit], company: Band, band: Band
    ) -> tuple[list[Unit], list[Unit]]:
        """Each army with its leader first named, and no name twice."""
        draws, request = self._draws(_WORDS), self._request
        taken = {unit.name.casefold() for unit in (*self._given, *foes[: len(request.foes)])}
        units = [*own, *foes]
        kept = {n for n in range(len(self._given)) if own[n].name}
        kept |= {len(own) + n for n in range(len(request.foes)) if foes[n].name}
        for first, names in ((0, company.names), (len(own), band.names)):
            if first or not self._given:
                free = [name for name in names if name.casefold() not in taken]
                name = units[first].name if first in kept else draws.choice(free or ["Chief"])
                units[first] = replace(units[first], name=name, leader=True)
        stems = [unit.name or unit.title or "Fighter" for unit in units]
        alike, counts = Counter(stems), Counter[str]()
        for index, stem in enumerate(stems):
            name = stem if alike[stem] == 1 or index in kept else ""
            while index not in kept and (not name or name.casefold() in taken):
                counts[stem] += 1
                name = f"{stem} {counts[stem]}"
            taken.add(name.casefold())
            units[index] = replace(units[index], name=name, side=SIDES[index >= len(own)])
        return units[: len(own)], units[len(own) :]

    def _drawn_up(self, formation: Formation, side: int, army: list[Unit]) -> list[Unit]:
        detached = self._twist.detached if self._twist.side == SIDES[side] else {}
        apart = range(len(army) - (len(army) + 1) // 3, len(army)) if detached else range(0)
        army = [replace(unit, **detached) if n in apart else unit for n, unit in enumerate(army)]
        return formation.drawn_up(side, army, apart)

    def _scenario_data(
        self,
        ground: Ground,
        armies: list[list[Unit]],
        ways_out: Sequence[object],
        company: Band,
        band: Band,
    ) -> Row:
        request, content, twist = self._request, self._content, self._twist
        layout, aim = tables.layouts()[self.layout], tables.objectives()[self._objective]
        leaders = [
            max(army, key=lambda unit: (unit.leader, price(content, unit))).name for army in armies
        ]
        names = [
            given or each.name.format(leader=leader)[:60]
            for given, each, leader in zip(
                (request.own_name, request.foe_name), (company, band), leaders, strict=True
            )
        ]
        words = {"own_leader": leaders[0], "leader": leaders[1], "own": names[0], "foe": names[1]}
        objectives = []
        for row in aim.rows:
            side = SIDES.index(row["side"])
            meant = {
                "prize": ground.prize,
                "far edge": ways_out[1 - side],
                "own leader": leaders[side],
                "other leader": leaders[1 - side],
                "half": (len(armies[side]) + 1) // 2,
            }
            objectives.append({key: meant.get(value, value) for key, value in row.items()})
        stories = (band.story, aim.story, twist.story)
        grid = ground.field.board.grid
        spots = [*grid.squares(grid.block(*ground.prize) & grid.standing(1))]
        return {
            "title": self._draws(_WORDS, 1).choice(layout.names),
            "tagline": layout.question,
            "briefing": " ".join(story.format(**words) for story in stories if story),
            "rules": {
                "on": HOLDING_GROUND,
                "surprise": twist.side if twist.surprise else "none",
                "rounds": _ROUNDS,
            },
            "side": [{"id": id_, "name": name} for id_, name in zip(SIDES, names, strict=True)],
            "objective": objectives,
            "unit": [to_builtins(unit_keys(unit, content)) for army in armies for unit in army],
            "item": [
                {"id": thing, "at": spots[len(spots) * n // len(twist.items)]}
                for n, thing in enumerate(twist.items)
            ],
        }
