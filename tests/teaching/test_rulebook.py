"""The rulebook's pages, their diagrams, and the copy in docs/."""

import re
from functools import cache

import pytest
from msgspec.structs import replace

from game.ai.random_player import RandomPlayer
from game.files.content.tables import shipped_content
from game.files.problems import BadInput
from game.files.scenarios.reader import require_playable
from game.rules.book import RULES
from game.teaching import rulebook
from game.teaching.diagrams import exhibits, opening
from game.teaching.rulebook import Step, page, search
from game.teaching.tables import TABLES, find_tables, table
from game.teaching.wording import TITLES
from tools.make_rules_doc import DOC, rules_doc

# These cannot be switched off, and work through other rules, which the engine names instead.
UNNAMED = {
    "contact": "in contact with a foe cannot charge",
    "first-round": "1. Marta (spear, S-R 8) 2. Snag (dagger, S-R 1) | The order of round 2's melee"
    " phase. 1. Snag",
    "two-classes": "base 17",
    "saves": "Save: 11 or more on d20",
}


@cache
def shown(rule):
    return exhibits(page(rule))


def captions(found):
    return " | ".join(map(str, found))


def test_every_rule_has_a_page_and_every_page_a_rule():
    assert {path.stem for path in rulebook.FOLDER.glob("*.toml")} == set(TITLES)
    assert len({(each.chapter, each.order) for each in rulebook.pages()}) == len(RULES)


@pytest.mark.parametrize("rule", TITLES)
def test_a_page_is_whole_and_its_links_lead_somewhere(rule):
    found = page(rule)
    assert 20 < len(found.summary) <= 110
    assert found.statements and found.see and found.setting and found.try_it
    links = {word.rule for each in found.statements for word in each.words if word.rule}
    assert {*links, *found.see} <= set(TITLES) - {rule}
    assert set(found.tables) <= set(TABLES)
    assert not any("](" in word.text for each in found.statements for word in each.words)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_a_diagram_shows_its_rule(rule):
    """The engine names the rule in its answer, or answers otherwise when the rule is left out."""
    found = shown(rule.id)
    if rule.id in UNNAMED:
        assert UNNAMED[rule.id] in captions(found)
    elif not any(rule.id in exhibit.rules for exhibit in found):
        assert not rule.fixed
        scenario = page(rule.id).scenario()
        without = replace(scenario, rules=replace(scenario.rules, off=(rule.id,)))
        assert captions(exhibits(page(rule.id), without)) != captions(found)


@pytest.mark.parametrize("rule", TITLES)
def test_each_modifier_that_the_source_gives_is_worked_out_in_the_diagram(rule):
    stated = [each.text for each in page(rule).statements if each.origin == "source"]
    signed = re.compile(r"(?<!\w)[+−]\d+")
    typed = signed.findall(" ".join([page(rule).summary, *stated]))
    assert set(typed) <= set(signed.findall(captions(shown(rule))))


@pytest.mark.parametrize("rule", TITLES)
def test_a_pages_position_can_be_played_with_any_dice(rule):
    scenario = page(rule).scenario()
    require_playable(scenario, rulebook.FOLDER)
    assert not scenario.dice
    for seed in range(2):
        battle, player = opening(page(rule), seed), RandomPlayer(seed)
        assert battle.decision
        while battle.decision and len(battle.history) < 8:
            battle.apply(player.choose(battle.decision, battle.view(battle.decision.side)).command)


def test_a_position_opens_with_the_side_that_the_page_is_about():
    assert {opening(page("charge"), seed).decision.figure.name for seed in range(8)} == {"Hob"}


def test_a_caption_gives_the_odds_of_a_save_once():
    caption = "".join(map(str, shown("saves")))
    assert "(25%)" in caption and "(75%)" not in caption


def test_a_caption_follows_the_position():
    found = page("to-hit")
    scenario = found.scenario()
    stronger = (replace(scenario.units[0], level=7), *scenario.units[1:])
    assert "Needs 12 (45%): base 19 less AC 7" in str(shown("to-hit")[0])
    assert "Needs 7 (70%): base 14" in str(exhibits(found, replace(scenario, units=stronger))[0])


def test_a_rehearsed_lunge_is_met_first_only_by_a_longer_weapon():
    short_sword, spear = shown("lunge")
    assert "strikes first" not in str(short_sword) and "Vorn strikes first" in str(spear)


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        (Step(preview="attack", who="Nemo"), "there is no 'Nemo'"),
        (Step(play="shoot", who="Hob", target="Mog"), "Hob never has the chance to shoot"),
    ],
)
def test_a_step_that_cannot_be_taken_is_reported(step, complaint):
    with pytest.raises(BadInput, match=complaint):
        exhibits(replace(page("melee"), show=(step,)))


def test_asking_for_an_unknown_rule_suggests_the_nearest():
    with pytest.raises(BadInput, match="did you mean 'charge'"):
        page("chrage")


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("charge", "charge"),
        ("PARRY", "parry"),
        ("shield sac", "shield-sacrifice"),
        ("opportunity", "free-attack"),
        ("friendly fire", "into-melee"),
        ("who strikes first?", "strike-order"),
        ("to-hit", "to-hit"),
    ],
)
def test_search_puts_the_likeliest_page_first(query, first):
    assert search(query)[0].id == first


def test_search_needs_every_word():
    assert search("charge xylophone") == []


def test_the_tables_hold_all_of_the_data():
    content = shipped_content()
    tables = {name: table(name, content) for name in TABLES}
    ids = {name: {entry.id for entry in each.entries} for name, each in tables.items()}
    assert ids.pop("weapons") | ids.pop("missiles") == set(content.weapons)
    assert ids == {name: set(getattr(content, name)) for name in ids}
    assert all(len(e.cells) == len(each.columns) for each in tables.values() for e in each.entries)
    veteran = next(entry for entry in tables["creatures"].entries if entry.id == "veteran")
    assert veteran.cells[:4] == ("Veteran", "Fighter 1", "4", "25'")
    assert [each.id for each in find_tables("troll", tables.values())] == ["creatures"]


def test_the_copy_in_docs_is_up_to_date():
    assert DOC.read_text(encoding="utf-8") == rules_doc(), "run: python tools/make_rules_doc.py"


def test_every_link_in_docs_leads_to_one_heading():
    text = re.sub(r"(?s)```.*?```", "", DOC.read_text(encoding="utf-8"))
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    assert len(anchors) == len(set(anchors))
    assert set(re.findall(r"\]\(#(.*?)\)", text)) <= set(anchors)
