"""Whatever a learner's files hold, the game goes on, and loses nothing that it could not read."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from game.files.problems import BadInput
from game.files.profiles import LONGEST_NAME, all_profiles, current_profile
from game.files.progress import load_progress, note_finished
from game.files.victories import Victory, load_victories, note_victory
from game.match.victories import best_victories, goals_met
from game.teaching.drills.maker import drilled_rules
from game.teaching.drills.record import Learner, next_drill
from tests.fuzzing import JSON_VALUES, TIMES, check_refusal, damaged, mutate

PROFILES = Path(__file__).parents[1] / "samples" / "profiles-v1"
DAY = 740_000
KEPT = {"asked": 4, "right": 3, "streak": 1, "last_question": 9, "last_day": DAY, "missed": "gone"}
DRILLS = {"format": 1, "answered": 9, "rules": {"charge": KEPT, "gone": KEPT}, "tests": [12]}
WON = {"battle": "ford", "title": "Ford", "side": "blue", "side_name": "Blue", "level": "easy"}
VICTORIES = {"format": 1, "won": [WON | {"goals": [{"side": "blue", "kind": "quick", "round": 5}]}]}
KEYS = ["format", "name", "number", "finished", "places", "parry", "streak", "", "é"]


def use_profiles(_):
    profiles = all_profiles()
    assert current_profile() in profiles and len(profiles) == 2
    assert all(0 < len(each.name) <= LONGEST_NAME and each.name.isprintable() for each in profiles)
    return False


def use_progress(_):
    profile = all_profiles()[1]
    notice = load_progress(profile)[1]
    note_finished(profile, "parry")
    assert "parry" in load_progress(profile)[0].finished
    return not notice


def use_drills(rng):
    learner = Learner(all_profiles()[1])
    if not learner.notice:
        drill = next_drill(learner.record, DAY + 1, rng)
        assert drill.rules[0] in drilled_rules()
        before = learner.record.answered
        learner.note_answer(drill, rng.random() < 0.5, DAY + 1)
        assert Learner(all_profiles()[1]).record.answered == before + 1
    return not learner.notice


def use_victories(_):
    notice = load_victories()[1]
    note_victory(Victory(**WON))
    victories = load_victories()[0]
    assert best_victories(victories, "ford", "Ford")
    assert set(goals_met(victories, "ford", "Ford").values()) <= {"easy"}
    return not notice


@pytest.mark.parametrize(
    ("name", "sound", "use"),
    [
        ("profiles/current.json", None, use_profiles),
        ("profiles/2/profile.json", None, use_profiles),
        ("profiles/2/progress.json", None, use_progress),
        ("profiles/2/drills.json", DRILLS, use_drills),
        ("victories.json", VICTORIES, use_victories),
    ],
    ids=["current", "profile", "progress", "drills", "victories"],
)
def test_a_spoilt_record_is_used_or_kept(home, name, sound, use):
    """`use` says whether the record was read, and so may have been written anew."""
    shutil.copytree(PROFILES, home / "profiles")
    rng, path, kept = Random(1), home / name, 0
    clean = json.dumps(sound).encode() if sound else path.read_bytes()
    for turn in range(rounds := 60 * TIMES):
        mutate(fields := json.loads(clean), rng, KEYS, JSON_VALUES)
        path.write_bytes(data := damaged(clean, rng) if turn % 2 else json.dumps(fields).encode())
        try:
            read = use(rng)
        except BadInput as error:  # it is of a later format
            check_refusal(error)
            read = False
        files = list(path.parent.glob(f"{path.stem}*.json"))
        assert read or data in map(Path.read_bytes, files)
        kept += files != [path]
        for each in files:
            each.unlink()
    assert 0 < kept < rounds
