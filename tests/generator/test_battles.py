"""Generated battles: sound on every seed, and ordinary once they are made."""

from itertools import product

import pytest
from msgspec.structs import replace

from game.core.board import distance
from game.files.content.creatures import figure_size
from game.files.content.tables import shipped_content
from game.files.content.units import read_unit
from game.files.parsing.report import Report
from game.files.problems import BadInput
from game.files.saves.store import read_save, save_named
from game.files.scenarios.reader import load_scenario
from game.generator import tables
from game.generator.armies import Recruiter
from game.generator.battles import FOE, NO_TWIST, OWN, Request, generate
from game.generator.draws import Draws
from game.generator.edge import usual_edge
from game.generator.ground import lay_out
from game.generator.picking import POOL, Picking, draw_pool
from game.generator.points import fitted, measures_of, totals
from game.generator.quick import Choices, options, read_code
from game.match.batches import play_out
from game.systems.muster import muster
from game.systems.view import View

CONTENT = shipped_content()
WARBAND = (
    {"name": "Wren", "creature": "archer", "level": 2},
    {"name": "Orc", "creature": "veteran", "level": 3, "wounds": 4},
    {"name": "Sir Hob", "creature": "knight", "mount": "light_horse"},
)
LAYOUTS, OBJECTIVES = [*tables.layouts()], [*tables.objectives()]
TWISTS, BANDS = [NO_TWIST, *tables.twists()], [*tables.bands()]


def assert_sound(made, points):
    scenario = made.scenario
    board, view = scenario.field.board, View(muster(scenario, 0), None)
    grid, spent = board.with_shut(frozenset()).grid, totals(scenario)
    assert max(spent.values()) <= points
    assert spent[OWN] * made.edge / spent[FOE] == pytest.approx(1, abs=0.1)
    figures = [figure for figure in view.figures if not figure.is_horse]
    for one, other in product(figures, repeat=2):
        if one.side != other.side and one.position and other.position:
            apart = distance(one.at, other.at, one.size, other.size)
            assert apart > view.ask.charge_band(one, 0)[1], "it starts within a charge"
    for figure in figures:
        foes = [foe for foe in figures if foe.side != figure.side]
        assert 2 * sum(view.ask.can_harm(foe, figure) for foe in foes) >= len(foes)
    for unit in scenario.units:
        size = figure_size(unit)
        reached = grid.covered(grid.flood(grid.bit(unit.at), size=size).reached, size)
        aims = [each for each in scenario.objectives if each.area and each.side == unit.side]
        assert all(reached & grid.block(*aim.area) for aim in aims), "its goal is out of reach"
        assert size > 1 or all(reached & grid.bit(other.at) for other in scenario.units)


@pytest.mark.parametrize("number", range(3 * len(BANDS)))
def test_every_layout_objective_twist_and_band_makes_a_sound_battle(number):
    points = (110, 200, 420)[number % 3]
    request = Request(
        seed=number,
        points=points,
        layout=LAYOUTS[number % len(LAYOUTS)],
        objective=OBJECTIVES[number % len(OBJECTIVES)],
        twist=TWISTS[number // 2 % len(TWISTS)],
        band=BANDS[number // 3],
    )
    made = generate(request)
    assert made[1:5] == (request.layout, request.objective, request.band, request.twist)
    assert_sound(made, points)


def test_a_seed_repeats_and_asking_for_one_thing_leaves_the_rest():
    request = Request(seed=3, points=120, twist=NO_TWIST)
    first = generate(request)
    assert first == generate(request) != generate(replace(request, seed=4))
    larger = generate(replace(request, points=300))
    assert (larger.scenario.field, larger.objective) == (first.scenario.field, first.objective)


@pytest.mark.parametrize("key", LAYOUTS)
def test_a_layout_is_a_rectangle_of_known_signs_and_never_the_same_twice(key):
    layout = tables.layouts()[key]
    rows, heights = layout.plan.split(), layout.heights.split()
    assert len({*map(len, rows + heights)}) == 1 and len(heights) in (0, len(rows))
    assert all(layout.plan.count(mark) == 1 for mark in ("<", ">", "X", *layout.pieces))
    kinds = {kind for piece in tables.pieces().values() for kind in piece.kinds}
    assert set(layout.pieces.values()) <= kinds
    assert len({lay_out(layout, Draws(seed)).field.terrain for seed in range(4)}) == 4


def test_the_data_names_only_what_there_is_and_draws_no_warning():
    report = Report()
    for band in (*tables.bands().values(), *tables.companies().values()):
        assert set(band.haunts) <= set(LAYOUTS)
        for row in (*band.leaders, *band.troops):
            keys = {k: v for k, v in row.items() if k not in ("often", "most", "up_to")}
            read_unit(keys, CONTENT, report.in_file(), required=())
    assert not report.problems and not report.warnings
    for kind, known in (("layout", LAYOUTS), ("objective", OBJECTIVES), ("twist", TWISTS)):
        assert {*fitted().edge[kind], *fitted().lean[kind]} <= set(known)
    words = [word for each in options().values() for word in each]
    assert len(words) == len(set(words)), "a word of a seed would mean two things"


@pytest.mark.parametrize(("layout", "band"), [("slope", "beasts"), ("causeway", "barrow")])
def test_its_files_load_as_the_same_battle_with_no_warning(tmp_path, layout, band):
    made = generate(Request(seed=1, points=200, layout=layout, band=band, twist="spoils"))
    for name, data in made.files().items():
        (tmp_path / name).write_bytes(data)
    loaded = load_scenario(tmp_path / "battle.toml", warnings := [])
    assert replace(loaded, id="", field=replace(loaded.field, map="")) == made.scenario
    assert not warnings


@pytest.mark.parametrize("seed", range(4))
def test_spoils_lie_on_a_bridge_and_not_beside_it(seed):
    scenario = generate(Request(seed=seed, points=60, layout="gorge", twist="spoils")).scenario
    squares = {item.at for item in scenario.items}
    assert len(squares) == 3 and all(map(scenario.field.board.fits, squares))


def test_it_is_fought_to_an_end_and_its_save_needs_no_map():
    scenario = generate(Request(seed=2, points=60, objective="hold")).scenario
    battle = play_out(scenario, 1, dict.fromkeys((OWN, FOE), "easy"), record=True)
    assert battle.result and read_save(save_named("It", battle, {})).battle.scenario == scenario


@pytest.mark.parametrize("seed", range(8))
def test_given_figures_come_first_unchanged_and_meet_only_what_was_allowed(seed):
    chief = {"name": "Gorr", "creature": "ogre"}
    without = ("horses", "magic", "stealth", "large")
    made = generate(Request(seed=seed, points=160, own=WARBAND, foes=(chief,), without=without))
    *own, leader = made.scenario.units[:4]
    assert [(u.name, u.side, u.late) for u in own] == [(r["name"], OWN, False) for r in WARBAND]
    assert (own[1].wounds, leader.name, leader.leader) == (4, "Gorr", True)
    assert totals(made.scenario)[FOE] / usual_edge(made.terms) == pytest.approx(160, rel=0.1)
    for foe in made.scenario.units[3:]:
        measures = measures_of(CONTENT, foe)
        assert measures.bites[0] and not (
            foe.mount or foe.hidden or measures.spells or measures.large
        )


def test_werewolves_are_left_out_for_those_without_silver_and_a_company_is_given_it():
    plain = generate(Request(seed=1, points=200, own=WARBAND, band="werewolves")).scenario
    assert {unit.id for unit in plain.units[3:]} == {"wolf"}
    armed = generate(Request(seed=1, points=200, band="werewolves")).scenario
    assert "werewolf" in {unit.id for unit in armed.units} and "silver" in armed.units[0].weapon


def test_those_who_run_for_the_edge_are_not_swift_unless_the_band_asked_for_has_no_others():
    def paces(band):
        made = generate(Request(seed=1, points=150, objective="bar_the_way", band=band))
        return {measures_of(CONTENT, u).pace for u in made.scenario.units if u.side == FOE}

    assert max(paces("goblins") | paces("werewolves")) <= 6 < min(paces("eyrie"))


@pytest.mark.parametrize("points", [10, 35, 1500, 3000])
def test_the_least_and_the_most_points_make_a_battle(points):
    spent = totals(generate(Request(seed=points, points=points, objective="rout")).scenario)
    assert all(0.6 * points <= each <= max(points, 25) for each in spent.values())


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"points": 9}, "choose from 10 to 3000"),
        ({"points": 10**9}, "choose from 10 to 3000"),
        ({"layout": "frod"}, "did you mean 'ford'"),
        ({"band": "goblin"}, "did you mean 'goblins'"),
        ({"own": ({"creature": "veteran"},) * 31}, "at most 30"),
    ],
)
def test_a_bad_request_is_refused_with_the_mend(keys, words):
    with pytest.raises(BadInput, match=words):
        generate(Request(**{"seed": 1, "points": 100} | keys))


def test_a_champion_takes_more_of_the_same_points():
    recruiter = Recruiter(CONTENT, tables.bands()["bandits"])
    plain, mighty = (
        sum(recruiter.army(200, Draws(n), champion=champion)[0].points for n in range(4))
        for champion in (False, True)
    )
    assert mighty > 1.15 * plain


def test_a_seeds_code_is_read_as_people_would_type_it():
    choices = Choices(48213, "large", "hard", layout="ford", objective="hold_out")
    assert choices.code == "48213 large hard ford hold_out" and Choices(7).code == "7"
    for typed in (
        choices.code,
        "(Seed 48213 Large, HARD, ford, holdout)",
        "ford-hard-large-48213-hold_out",
    ):
        assert read_code(typed) == choices
    for typed, words in (("", "one number"), ("1 2", "one number"), ("7 lage", "mean 'large'")):
        with pytest.raises(BadInput, match=words):
            read_code(typed)


@pytest.mark.parametrize("budget", [110, 1000])
def test_a_draft_goes_by_turns_until_neither_can_afford_more(budget):
    picking = Picking(draw_pool(CONTENT, budget, 1), budget, first=1)
    assert len({recruit.name for recruit in picking.pool}) == POOL
    while (player := picking.turn) is not None:
        picking.pick(next(n for n in range(POOL) if picking.may_take(player, n)))
    assert [*picking.taken.values()][:4] == [1, 0, 1, 0]
    assert all(0 <= picking.left(player) < 0.2 * budget for player in (0, 1))
    with pytest.raises(ValueError, match="cannot be picked"):
        picking.pick(0)


def test_a_morale_group_is_called_what_its_members_are():
    bands = (generate(Request(seed=seed, points=240, band="cult")).scenario for seed in range(3))
    views = [View(muster(scenario, 0), None) for scenario in bands]
    cultists = [(v, f) for v in views for f in v.figures if f.name.startswith("Cultist ")]
    assert {view.morale(figure).title for view, figure in cultists} == {"cultists"}
