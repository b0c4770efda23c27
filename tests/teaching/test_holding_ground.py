"""Straight charges and closed ranks are on in all that ships or is newly made, and nowhere else."""

from game.core.scenario import HOLDING_GROUND
from game.files.content.tables import shipped_content
from game.files.paths import ASSETS
from game.files.scenarios.catalog import shipped_battles
from game.files.scenarios.reader import load_scenario
from game.files.scenarios.starter import write_starter
from game.teaching.lessons.course import shipped_lessons
from game.teaching.rulebook import pages
from game.ui.editing.draft import blank_field, empty_scenario
from game.ui.editing.map_chooser import MapChooser


def holds_ground(scenario):
    return set(HOLDING_GROUND) <= set(scenario.rules.on)


def test_they_are_on_in_the_battles_the_lessons_and_the_rulebook():
    shipped = [load_scenario(listing.path) for listing in shipped_battles()]
    shipped += [page.scenario() for page in pages()]
    shipped += [step.board for lesson in shipped_lessons() for step in lesson.steps if step.board]
    assert [scenario.title for scenario in shipped if not holds_ground(scenario)] == []


def test_they_are_on_in_what_is_newly_made(tmp_path):
    assert holds_ground(empty_scenario("New", blank_field(4, 4), shipped_content()))
    assert holds_ground(load_scenario(ASSETS / "referee" / "table.toml"))
    assert holds_ground(load_scenario(write_starter(tmp_path / "mine")[0]))


def test_a_bare_map_plays_without_them_until_it_is_opened_in_an_editor(tmp_path):
    bare = write_starter(tmp_path / "mine")[0].with_suffix(".tmx")
    plain = bare.with_name("plain.toml")
    plain.write_text(f'map = "{bare.name}"', encoding="utf-8")
    assert not load_scenario(bare).rules.on and not load_scenario(plain).rules.on
    opened = [MapChooser(load_scenario(plain), print, path)._scenario for path in (bare, plain)]
    assert [holds_ground(scenario) for scenario in opened] == [True, False]
