import json
import random
from pathlib import Path

import pytest

from game.files.problems import BadInput
from game.files.settings import Settings, load_settings, save_settings, settings_path
from game.ui.screens.settings.scene import SettingsScene

SAMPLE = (Path(__file__).parents[1] / "samples" / "settings-v1.json").read_bytes()
CHOSEN = Settings(
    ui_scale=1.15,
    fullscreen=True,
    window=(1600, 900),
    volume=0.4,
    muted=True,
    speed="fast",
    rule_cards=False,
    rewind=True,
    real_dice=True,
    curtain=False,
    stop_phases=("magic", "morale"),
    parry="ask",
    meet_charge="always",
    shield_sacrifice="never",
    extra_attack="ask",
)


def put(data):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_bytes(data)


def test_a_first_start_has_the_defaults_and_no_message():
    assert load_settings() == (Settings(), "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_sample_of_format_1_opens(encoding):
    put(SAMPLE.decode().encode(encoding))
    assert load_settings() == (CHOSEN, "")


def test_what_is_saved_comes_back():
    save_settings(CHOSEN)
    assert load_settings() == (CHOSEN, "")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (SAMPLE[:50], "truncated"),
        (b"{}", "format"),
        (b'{"format": 1, "volume": 7}', "volume"),
        (b'{"format": 1, "window": [10, 10]}', "window"),
        (b'{"format": 1, "sped": "fast"}', "sped"),
        (b'{"format": 1, "stop_phases": ["tea"]}', "tea"),
        pytest.param(b'{"a":' * 100_000, "damaged", id="nested"),
    ],
)
def test_damaged_settings_give_the_defaults_and_are_kept_aside(home, data, cause):
    put(data)
    settings, message = load_settings()
    assert settings == Settings()
    assert cause in message and "settings-damaged-1.json" in message
    put(b"damaged again")
    save_settings(CHOSEN)
    assert (home / "settings-damaged-1.json").read_bytes() == data
    assert (home / "settings-damaged-2.json").read_bytes() == b"damaged again"
    assert load_settings() == (CHOSEN, "")


def test_newer_settings_are_never_overwritten():
    newer = b'{"format": 2, "colour": "green"}'
    put(newer)
    settings, message = load_settings()
    assert settings == Settings() and "newer" in message
    with pytest.raises(BadInput, match="newer"):
        save_settings(CHOSEN)
    assert settings_path().read_bytes() == newer


def test_a_value_out_of_range_is_never_written():
    with pytest.raises(BadInput, match="volume"):
        save_settings(Settings(volume=2))
    assert not settings_path().exists()


def test_any_file_gives_settings_and_is_not_lost(home):
    chance = random.Random(8)
    odd = [None, -1, 0, 1e300, 10**40, "", "\ud800", [], [[]], {}, True, [1, 2, 3]]
    for round_ in range(300):
        if round_ % 2:
            data = bytearray(SAMPLE)
            for _ in range(chance.randint(1, 4)):
                at = chance.randrange(len(data))
                data[at : at + chance.randint(0, 3)] = chance.randbytes(chance.randint(0, 3))
        else:
            fields = json.loads(SAMPLE)
            fields[chance.choice(sorted(fields))] = chance.choice(odd)
            data = json.dumps(fields).encode()
        put(data)
        settings, message = load_settings()
        assert 0 <= settings.volume <= 1
        assert (settings == Settings()) == bool(message)
        assert data in [path.read_bytes() for path in home.iterdir()]
        for path in home.iterdir():
            path.unlink()


def test_the_screen_changes_every_setting_and_keeps_it(drive):
    player = drive(SettingsScene(), (1600, 900))
    switches = ["Full screen", "Mute", "Rule cards", "Rewind", "Real dice", "Curtain"]
    answers = ["Parry: Ask", "Meet a charge: Always", "Sacrifice a shield: Never"]
    for label in ["115%", "Fast", "Morale", "Magic", *switches, *answers, "Extra attack: Ask"]:
        player.click(label)
    track = next(r.rect for r in player.ui.regions if r.id[1] == "slider")
    player.drag(track.center, (track.x + track.w * 0.41, 0))
    player.app.change(window=(1600, 900))
    player.step()
    assert load_settings() == (CHOSEN, "")
    player.click("Restore defaults")
    player.click("Restore")
    assert load_settings() == (Settings(window=(1600, 900)), "")


@pytest.mark.parametrize("size", [(1024, 640), (1366, 768), (1920, 1080)])
@pytest.mark.parametrize("scale", [0.7, 1.0, 1.3])
def test_the_screen_fits(drive, size, scale):
    assert drive(SettingsScene(), size, ui_scale=scale).layout_faults() == []


def test_the_player_is_told_of_damaged_settings(drive):
    put(b"?")
    assert drive(SettingsScene()).sees("The default settings are in use")


def test_settings_that_cannot_be_written_still_apply_and_say_so(drive, home):
    home.write_bytes(b"a file where the folder should be")
    player = drive(SettingsScene())
    player.click("Instant")
    player.step()
    assert player.app.settings.speed == "instant"
    assert player.sees("Settings were not saved")
