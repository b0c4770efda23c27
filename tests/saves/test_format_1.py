"""Saves written by the release that had format 1, and what that release said of each.

Between them they stop at every kind of decision and result, and hold every component and event.
In the archive, NAME.json is a save and NAME.log its log, line by line. They are kept as they are,
for ever.
"""

import json
import tarfile

import pytest

from game.ai.levels import player_for
from game.files.saves.store import read_save, write_save
from game.match.replay import Replay
from game.teaching.narration import chronicle
from tests.saves.sample import SAMPLES

FOLDER = SAMPLES / "saves-v1"
REWORDED = {
    "Misses the next round": "Misses one whole round",
    "Can do nothing until the next movement phase": "Can do nothing until its next move",
}
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
# The states that the release listed.
LISTED = {state for save in EXPECTED.values() for *_, states in save["figures"] for state in states}


@pytest.fixture(scope="module")
def files():
    with tarfile.open(FOLDER / "saves.tar.xz") as archive:
        return {member.name: archive.extractfile(member).read() for member in archive}


@pytest.fixture(params=EXPECTED)
def path(request, files, tmp_path):
    path = tmp_path / f"{request.param}.json"
    path.write_bytes(files[path.name])
    return path


def described(battle):
    """In the form of expected.json."""
    decision, result, view = battle.decision, battle.result, battle.view()
    return {
        "kind": decision and decision.kind,
        "side": decision and decision.side,
        "actor": decision and decision.actor,
        "round": view.round,
        "phase": view.phase,
        "entries": len(battle.history),
        "events": len(battle.events),
        "result": result and [result.winner, result.how],
        "figures": [
            [
                figure.name,
                figure.health.hp,
                list(figure.position.at) if figure.position else None,
                sorted(state.id for state in view.states(figure) if state.id in LISTED),
            ]
            for figure in view.figures
        ],
    }


def test_every_sample_is_of_format_1_and_is_expected(files):
    formats = {name: json.loads(data)["format"] for name, data in files.items() if ".json" in name}
    assert formats == {f"{name}.json": 1 for name in EXPECTED}


def test_it_opens_where_it_was_saved_with_the_same_log(path, files):
    battle = read_save(path).battle
    assert described(battle) == EXPECTED[path.stem]
    log = [str(line) for line in chronicle(battle.events, battle.view())]
    released = files[f"{path.stem}.log"].decode()
    for old, new in REWORDED.items():
        released = released.replace(old, new)
    assert log == released.splitlines()


def test_it_replays_to_its_end(path):
    battle = read_save(path).battle
    assert [frame.event for frame in Replay(battle).frames] == battle.events


def test_it_plays_on_to_the_end_and_is_saved_again(path):
    battle, players, _ = read_save(path)
    player = player_for("easy", battle.seed, 0)
    while decision := battle.decision:
        battle.apply(player.choose(decision, battle.view(decision.side)).command)
    assert battle.result

    write_save(path, battle, players)
    reopened = read_save(path)
    assert reopened.players == players
    assert reopened.battle.history == battle.history
    assert reopened.battle.snapshot() == battle.snapshot()
