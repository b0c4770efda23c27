"""Drills: what they cover, that the engine bears them out, and how they come back."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from game.files.profiles import add_profile, current_profile
from game.teaching.drills import givens
from game.teaching.drills.ingredients import Unfit, ingredients, stacked, stock
from game.teaching.drills.maker import drilled_rules, make_drill, pose, quiz
from game.teaching.drills.record import KNOWN, Learner, Record, next_drill, next_rule
from game.teaching.drills.text import in_full
from game.teaching.rulebook import pages
from game.teaching.wording import TITLES
from tools.check_drills import agrees, faults

DAY = 740_000


def drill_of(case, size=1, seed=0):
    return make_drill(ingredients()[case].rule, size, Random(seed), case=case)


def test_every_rule_of_the_source_texts_has_drills():
    stated = {page.id for page in pages() if any(s.origin == "source" for s in page.statements)}
    assert len(stated) > 40
    assert stated <= drilled_rules().keys()


def test_every_ingredient_makes_a_question_that_playing_out_confirms():
    for name, ingredient in ingredients().items():
        drill = drill_of(name)
        assert drill.rules[0] == ingredient.rule, name
        assert set(drill.setup.rules) <= drill.question.rules, name
        assert agrees(drill), name


def test_a_quiz_grows_to_three_rules_and_is_answerable():
    drills, rng = list(quiz(20, 1)), Random(0)
    assert len({drill.rules[0] for drill in drills}) == 20
    assert {drilled_rules()[drill.rules[0]] for drill in drills} == set(drilled_rules().values())
    assert all(len(drill.setup.rules) == 1 for drill in drills[:6])
    assert max(len(drill.rules) for drill in drills) == 3
    assert [fault for drill in drills[-8:] for fault in faults(drill, rng)] == []


def test_the_check_notices_a_wrong_answer_and_a_missing_figure(monkeypatch):
    drill = drill_of("plain-blow")
    (right,) = drill.question.right
    assert not agrees(replace(drill, question=replace(drill.question, right={right - 1})))
    monkeypatch.setattr(givens, "_numbers", lambda *_: iter(()))
    drill = drill_of("plain-blow")
    assert any("not shown" in fault for seed in range(20) for fault in faults(drill, Random(seed)))


def test_rules_stack_into_one_sum():
    stack = stacked(
        stacked(ingredients()["charge"], ingredients()["lance"]), ingredients()["downhill"]
    )
    assert [deed.action for deed in stack.deeds] == ["charge"]
    assert stack.slope == (1,) and stack.actor["weapon"] == "lance"
    with pytest.raises(Unfit):
        stacked(ingredients()["lance"], ingredients()["backstab"])
    drills = [make_drill("lance", 3, Random(seed), among=["charge-slope"]) for seed in range(6)]
    assert all({"lance", "charge-slope"} <= set(drill.rules) for drill in drills)
    # Downhill from a warhorse, downhill from a light horse, and uphill.
    assert {"2d8+1"} < {drill.answer for drill in drills} <= {"2d8+1", "1d8+2", "1d8"}


def test_a_rule_that_the_working_does_not_name_is_not_asked():
    with pytest.raises(Unfit):
        pose(replace(drill_of("plain-blow").setup, rules=("to-hit", "cover")))


def test_the_question_never_tells_what_a_rule_comes_to():
    text = in_full(drill_of("master-parry"))
    assert "arrying" in text and "−" not in text
    assert TITLES["ganging-up"].lower() not in in_full(drill_of("gang")).lower()


def test_names_differ_in_their_first_letters():
    names = [name for side in stock().names.values() for name in side]
    assert len({name[0] for name in names}) == len(names)


def test_what_is_missed_comes_back_in_a_new_position_at_growing_intervals():
    missed, filler = drill_of("light-parry"), drill_of("plain-blow")
    record, gaps = Record().after(missed, False, DAY), []
    for _ in range(KNOWN):
        since = record.answered
        while not record.is_due("parry", DAY):
            record = record.after(filler, True, DAY)
        gaps.append(record.answered - since)
        if not gaps[1:]:
            again = next_drill(record, DAY, Random(5))
            assert again.setup.ingredient.id == "light-parry"
            assert again.setup.scenario != missed.setup.scenario
        record = record.after(missed, True, DAY)
    assert gaps == [3, 8, 20]
    assert record.of("parry").grasp == "known"
    assert [record.is_due("parry", DAY + days) for days in (0, 1)] == [False, True]
    record = record.after(missed, True, DAY + 1)
    assert [record.is_due("parry", DAY + days) for days in (3, 4)] == [False, True]


def test_cramming_does_not_make_a_rule_known():
    record, drill = Record(), drill_of("plain-blow")
    for _ in range(6):
        record = record.after(drill, True, DAY)
    assert record.of("to-hit").grasp == "learning"


def test_a_newcomer_begins_with_one_rule_and_stacks_only_those_he_has_got_right():
    assert next_rule(Record(), DAY, Random(0)) == "to-hit"
    record = Record().after(drill_of("prone-target"), True, DAY)
    record = record.after(drill_of("parry"), True, DAY)
    stacks = {next_drill(record, DAY, Random(seed), "parry").setup.rules for seed in range(5)}
    assert ("parry", "prone") in stacks and stacks <= {
        ("parry",),
        ("parry", "prone"),
        ("parry", "range"),
    }


def test_each_learner_has_a_record_and_two_windows_share_it():
    first, drill = current_profile(), drill_of("plain-blow")
    one, other = Learner(first), Learner(first)
    one.note_answer(drill, True, DAY)
    other.note_answer(drill, False, DAY)
    one.note_test(18)
    record = Learner(first).record
    assert (record.of("to-hit").asked, record.of("to-hit").right, record.tests) == (2, 1, (18,))
    assert Learner(add_profile("Wren")).record == Record()


def test_a_damaged_or_newer_record_is_never_lost():
    profile, drill = current_profile(), drill_of("plain-blow")
    path = profile.folder / "drills.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(newer := json.dumps({"format": 2}), encoding="utf-8")
    learner = Learner(profile)
    learner.note_answer(drill, True, DAY)
    assert "newer" in learner.notice and learner.record.answered == 1
    assert path.read_text(encoding="utf-8") == newer
    path.write_text('{"format": 1, "answered": -4}', encoding="utf-8")
    assert "drills-damaged-1.json" in Learner(profile).notice


def test_a_record_of_format_1_opens():
    path = current_profile().folder / "drills.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    kept = {"asked": 4, "right": 3, "streak": 3, "last_question": 9, "last_day": DAY, "missed": ""}
    record = {"format": 1, "answered": 9, "rules": {"charge": kept, "gone": kept}, "tests": [12]}
    path.write_text(json.dumps(record), encoding="utf-8")
    learner = Learner(current_profile())
    assert not learner.notice and learner.record.of("charge").grasp == "known"
    assert next_drill(learner.record, DAY + 1, Random(0)).rules[0] == "charge"
