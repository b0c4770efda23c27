"""Learners' profiles, and the record of progress in each."""

import shutil
from pathlib import Path

import pytest

from game.files import profiles, progress
from game.files.problems import BadInput
from game.files.profiles import add_profile, all_profiles, choose_profile, current_profile
from game.files.progress import Progress, load_progress, note_finished, note_place, progress_path

SAMPLES = Path(__file__).parent.parent / "samples"


def put(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def names():
    return [profile.name for profile in all_profiles()]


def test_progress_is_remembered_and_the_first_lesson_is_offered_once():
    assert progress.first_start()
    progress.note_offered()
    assert not progress.first_start()
    for name in ("parry", "bows", "parry"):
        note_finished(current_profile(), name)
    progress.note_offered()
    assert load_progress() == (Progress(finished=("parry", "bows")), "")


def test_the_latest_place_is_last_and_finishing_forgets_it():
    learner = current_profile()
    for lesson, step in (("parry", 2), ("bows", 1), ("magic", 4), ("parry", 3)):
        note_place(learner, lesson, step)
    note_finished(learner, "magic")
    assert list(load_progress()[0].places.items()) == [("bows", 1), ("parry", 3)]


def test_progress_from_before_profiles_is_the_first_learners_and_its_file_is_left_alone(home):
    put(home / "progress.json", old := (SAMPLES / "progress-v1.json").read_bytes())
    first, second = current_profile(), add_profile("Ann")
    assert not progress.first_start() and load_progress(second)[0].finished == ()
    note_finished(first, "parry")
    assert load_progress()[0].finished == ("first-steps", "the-blow", "parry")
    assert (home / "progress.json").read_bytes() == old


def test_the_sample_of_profiles_opens_whole(home):
    shutil.copytree(SAMPLES / "profiles-v1", home / "profiles")
    assert names() == ["Learner 1", "Zoë"] and current_profile().name == "Zoë"
    assert load_progress() == (Progress(finished=("first-steps",), places={"the-blow": 2}), "")


def test_each_learner_has_records_of_his_own():
    ann = add_profile("  Ann\tLee ")
    assert names() == ["Learner 1", "Ann Lee"] and current_profile().number == 1
    choose_profile(ann)
    note_finished(current_profile(), "parry")
    assert [load_progress(each)[0].finished for each in all_profiles()] == [(), ("parry",)]
    profiles.rename_profile(ann, "ANN LEE")
    assert current_profile().name == "ANN LEE" and load_progress()[0].finished == ("parry",)


def test_a_removed_learner_leaves_nothing_to_the_next(home):
    choose_profile(ann := add_profile("Ann"))
    note_finished(ann, "parry")
    profiles.remove_profile(ann)
    bob = add_profile("../Bob")
    assert current_profile().number == 1 and load_progress(bob)[0].finished == ()
    profiles.remove_profile(current_profile())
    assert names() == ["../Bob"] and bob.folder.parent == home / "profiles"
    with pytest.raises(BadInput, match="only learner"):
        profiles.remove_profile(bob)


@pytest.mark.parametrize(
    ("name", "reason"), [(" \x00", "Type a name"), ("x" * 25, "24"), ("learner 1", "already")]
)
def test_a_name_that_will_not_do_is_refused(name, reason):
    with pytest.raises(BadInput, match=reason):
        add_profile(name)
    assert names() == ["Learner 1"]


def test_there_is_a_limit_to_the_learners(monkeypatch):
    monkeypatch.setattr(profiles, "MOST_PROFILES", 2)
    add_profile("Ann")
    with pytest.raises(BadInput, match="2 learners at most"):
        add_profile("Bob")


def test_a_damaged_name_or_choice_loses_no_progress(home):
    choose_profile(ann := add_profile("Ann"))
    note_finished(ann, "parry")
    put(ann.folder / "profile.json", b"{")
    put(home / "profiles" / "current.json", b"[]")
    assert names() == ["Learner 1", "Learner 2"] and current_profile().number == 1
    assert load_progress(all_profiles()[1])[0].finished == ("parry",)


@pytest.mark.parametrize("data", [b"", b"{", b"\xff\x00", b'{"format": 1, "finished": 3}'])
def test_damaged_progress_is_kept_aside(data):
    path = progress_path(current_profile())
    for number in (1, 2):
        put(path, data)
        loaded, notice = load_progress()
        aside = path.with_name(f"progress-damaged-{number}.json")
        assert loaded.finished == () and aside.name in notice and aside.read_bytes() == data


def test_newer_records_are_never_written_over():
    learner, newer = current_profile(), b'{"format": 9, "stars": {}}'
    paths = progress_path(learner), learner.folder / "profile.json"
    for path in paths:
        put(path, newer)
    assert "newer" in load_progress()[1]
    with pytest.raises(BadInput, match="newer"):
        note_finished(learner, "parry")
    with pytest.raises(BadInput, match="newer"):
        profiles.rename_profile(learner, "Ann")
    assert [path.read_bytes() for path in paths] == [newer, newer]
