"""A battle outlives a fault in the game, and a folder that cannot be written."""

import tempfile

import pytest

from game.core.dice import DiceStream
from game.files.saves.store import list_saves, read_save, saves_folder
from game.match.replay import verify
from tests.ui.battlefield import Player, ann, rex, scenario


def in_mid_blow(monkeypatch, fault):
    """Ann attacks, and the dice break once her turn has been spent."""

    def broken(*args, **keys):
        raise fault

    player = Player(scenario(ann(), rex()), parry="never")
    player.app.catch_errors = True
    with monkeypatch.context() as patch:
        patch.setattr(DiceStream, "roll", broken)
        player.click(player.point("Rex"))
        player.wait(0.3)
    return player


def block_saves():
    saves_folder().parent.mkdir(parents=True, exist_ok=True)
    saves_folder().write_text("in the way", encoding="utf-8")


def test_a_fault_in_mid_command_rescues_the_battle_as_it_was_before(monkeypatch):
    player = in_mid_blow(monkeypatch, ZeroDivisionError("cracked die"))
    (save,) = list_saves()
    assert player.sees("cracked die") and player.sees(str(save.path))
    assert verify(save.path).snapshot() == player.battle.snapshot()


def test_the_rescue_goes_to_the_temporary_folder_if_it_must(monkeypatch, tmp_path):
    block_saves()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    player = in_mid_blow(monkeypatch, ZeroDivisionError())
    (path,) = tmp_path.glob("shieldbreak-rescue-*")
    assert player.sees(str(path)) and read_save(path).battle.history == player.battle.history


def test_closing_the_window_asks_before_it_loses_a_battle_that_cannot_be_saved():
    player = Player(scenario(ann(), rex((13, 2))))
    block_saves()
    player.tap((0, 0))
    player.close()
    player.step()
    assert player.sees("cannot be written") and player.layout_faults() == []
    player.click("Stay")
    saves_folder().unlink()
    player.close()
    (save,) = list_saves()
    assert not player.app.running and read_save(save.path).battle.history == player.battle.history


@pytest.mark.parametrize("insist", [Player.close, lambda player: player.click("Quit anyway")])
def test_a_player_who_insists_can_quit_without_saving(insist):
    player = Player(scenario(ann(), rex((13, 2))))
    block_saves()
    player.close()
    player.step()
    assert player.app.running
    insist(player)
    assert not player.app.running
