"""The rulebook as a whole."""

from pathlib import Path

import pytest

from game.files.problems import BadInput
from game.rules.book import RULES
from tests.rules.table import Table

HERE = Path(__file__).parent


def examples_of(rule):
    return (HERE / f"test_{rule.id.replace('-', '_')}.py").read_text(encoding="utf-8")


def test_every_rule_has_tests_of_its_own_and_shows_what_leaving_it_out_does():
    for rule in RULES:
        examples = examples_of(rule)
        assert "def test_" in examples, rule.id
        if not rule.fixed:
            assert ("off_unless_turned_on" if rule.optional else "def test_left_out") in examples, (
                rule.id
            )


def test_ids_are_unique():
    assert len({rule.id for rule in RULES}) == len(RULES)


@pytest.mark.parametrize("name", ["quick-weapon", "knock-down", "damage-types"])
def test_the_referees_optional_rules_are_optional(name):
    assert [rule.optional for rule in RULES if rule.id == name] == [True]


def test_a_rule_that_cannot_be_left_out_is_refused_by_name():
    for rule in RULES:
        if rule.fixed:
            with pytest.raises(BadInput, match=f"'{rule.id}' (cannot be left out|is a sequence)"):
                Table("Ab", off=[rule.id])


def test_a_battle_runs_with_every_other_rule_left_out():
    table = Table("Ab", b="hp=1", off=[rule.id for rule in RULES if not rule.fixed])
    assert table.next_round().do("A", "attack", "b", hit=15).winner == "blue"
