import json
import os
import re
import subprocess
from pathlib import Path

import pygame
import pytest

from game.files.saves.store import read_save, save_named, write_save
from game.files.scenarios.reader import load_scenario
from game.rules.book import RULES
from game.systems.battle import Battle
from game.teaching.lessons.course import all_lessons
from tests.saves.sample import SAMPLES

SAVE = SAMPLES / "save-v1.json"


def edit(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def scenes(app):
    return [type(stage.scene).__name__ for stage in app.stages]


def test_the_manuals_examples_run_and_print_what_it_shows(run, manual, windows):
    blocks = re.findall(r"```sh\n(.*?)```(?:\s*```json\n(.*?)```)?", manual, re.DOTALL)
    assert len(blocks) > 8
    for lines, shown in blocks:
        for line in lines.splitlines():
            ran = run(line.removeprefix("shieldbreak").replace("-n 50 --jobs 2", "-n 5"))
            assert (ran.code, ran.err) == (0, ""), line
        if shown:
            assert json.loads(shown).items() <= ran.json.items()
    assert [scenes(app) for app in windows] == [
        ["MenuScene", "BattleScene"],
        ["MenuScene", "CampaignsScene"],
        ["MenuScene", "LessonsScene"],
        ["MenuScene", "ReplayScene"],
    ]
    assert pygame.image.load("ford.png").size == (1920, 1080)


@pytest.mark.parametrize(
    "command",
    [
        "", "play", "campaign", "learn", "reference", "quiz", "replay", "review", "list", "check",
        "odds", "simulate", "generate", "new",
    ],
)  # fmt: skip
def test_help_has_examples_and_the_manual_has_every_option(command, run, manual):
    ran = run(command, "--help")
    assert f"Examples:\n    shieldbreak {command}".strip() in ran.out
    assert [word for word in re.findall(r"--[a-z]+", ran.out) if word not in manual] == []


def test_help_and_version_load_neither_the_engine_nor_pygame(start):
    for line in ("--help", "--version"):
        out, err = start(line, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).communicate()
        assert b"shieldbreak" in out
        assert b"typer" in err
        assert not re.search(rb"pygame|game\.rules", err)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("play frod", "did you mean 'ford'"),
        ("play dual.toml", "did you mean 'duel.toml'"),
        ("play duel.toml --ai rde=easy", "did you mean 'red'"),
        ("play duel.toml --ai red=esay", "did you mean 'easy'"),
        ("play duel.toml --ai easy", "such as --ai red=easy"),
        ("play duel.toml --size big", "write it as 1920x1080"),
        ("play duel.toml --size 0x0", "from 1024x640"),
        ("play duel.toml --size 99999x99999", "to 7680x4320"),
        ("play duel.toml --screenshot nowhere/a.png", "folder is not there"),
        ("play duel.toml", "no display"),
        ("play duel.toml", "--screenshot FILE` draws a battle to a picture, and `shieldbreak simu"),
        ("", "no display"),
        ("simulate duel.toml -n 0", "'-n'"),
        ("simulate duel.toml --jobs 0", "'--jobs'"),
        ("simulate duel.toml --seed x", "'--seed'"),
        ("simulate duel.toml --ai red=human", "unknown level 'human'"),
        ("simulate duel.toml --without to-hit", "'to-hit' cannot be left out"),
        ("simulate duel.toml --without knock-down", "already left out"),
        ("simulate duel.toml --without lanse", "did you mean 'lance'"),
        ("simulate duel.toml --log .", "is a folder"),
        ("simulate duel.toml --log duel.toml", "already in use"),
        ("simulate duel.toml --log a --save a", "already in use"),
        ("simulate duel.toml --save duel.toml/a", "folder is not there"),
        ("simulate duel.toml --log " + "a" * 300, "cannot be written"),
        ("odds duel.toml Aldrik Mog", "duel.toml: ATTACKER: unknown figure 'Aldrik': did you"),
        ("odds duel.toml Aldric Mog --as chrage", "did you mean 'charge'"),
        ("odds ford archer Mog", "could be any of Wren, Tam"),
        ("list rulez", "did you mean 'rules'"),
        ("learn nonsense --verify", "unknown lesson"),
        ("replay duel.toml", "is not a saved game"),
        ("new duel.toml", "cannot be written"),
        ("dance", "No such command"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input_exits_with_2_and_the_mend(line, said, run, duel):
    before = duel.read_bytes()
    ran = run(line)
    assert (ran.code, ran.out) == (2, "")
    assert said in ran.err
    assert duel.read_bytes() == before


@pytest.mark.parametrize("line", ["check {} --json", "play {}", "simulate {}", "odds {} a b"])
def test_every_mistake_in_a_file_is_given_at_once(line, run, duel):
    edit(duel, '"orc"', '"orc"\nweapon = "swrod"\nlevle = 2')
    ran = run(line.format("duel.toml"))
    assert (ran.code, ran.out) == (2, "")
    assert len(re.findall(r"duel\.toml: .*line \d+.*did you mean", ran.err)) == 2


@pytest.mark.parametrize("line", ["check {}", "play {}", "simulate {}", "replay {} --verify"])
def test_a_save_that_is_cut_short_is_called_damaged(line, run):
    Path("cut.json").write_bytes(SAVE.read_bytes()[:900])
    ran = run(line.format("cut.json"))
    assert ran.code == 2
    assert "cut.json: is a damaged save" in ran.err


def test_a_screenshot_repeats_with_its_seed_and_saves_nothing(run, home):
    for name in ("a.png", "b.png"):
        assert (
            run("play duel.toml --ai blue=easy --ai red=easy --seed 1 --screenshot", name).code == 0
        )
    assert Path("a.png").read_bytes() == Path("b.png").read_bytes()
    assert not home.exists()


def test_a_saved_game_keeps_its_players_unless_told_otherwise(run, windows):
    run("play", SAVE)
    run("play --ai Blue=normal", SAVE)
    kept, changed = (app.scene for app in windows)
    assert kept.battle.decision.kind == "shield-sacrifice"
    assert kept.players == {"blue": "human", "red": "easy"}
    assert changed.players == {"blue": "normal", "red": "human"}


def test_play_has_new_dice_each_time_unless_given_a_seed(run, windows):
    for more in ("", "", "--seed 7 --size 1400X900"):
        run(f"play duel.toml {more}")
    first, second, third = (app.scene.battle.seed for app in windows)
    assert first != second
    assert (third, windows[2].settings.window) == (7, (1400, 900))
    assert set(windows[0].scene.players.values()) == {"human"}


def test_reference_writes_a_web_page_and_never_over_another_kind_of_file(run, tmp_path):
    assert "Wrote" in run("reference", tmp_path / "rules.html").out
    assert "Receiving a charge" in (tmp_path / "rules.html").read_text(encoding="utf-8")
    assert "ends in .html" in run("reference", tmp_path / "mine.toml").err


def test_check_reads_a_lesson_as_a_lesson(run):
    assert "No problems found" in run("check", all_lessons()[0].path).out


def test_a_replay_that_ends_elsewhere_fails(run, duel):
    battle = Battle(load_scenario(duel))
    battle.stage({"hit": [20]})
    write_save(Path("staged.json"), battle, {})
    ran = run("replay staged.json --verify")
    assert ran.code == 1
    assert "does not end in the saved state" in ran.err


def test_a_lesson_that_cannot_be_read_fails_the_check_of_all(run, home, monkeypatch):
    monkeypatch.setattr("game.teaching.lessons.course.shipped_lessons", tuple)
    (home / "lessons").mkdir(parents=True)
    (home / "lessons" / "mine.toml").write_text("title = 'Mine'", encoding="utf-8")
    ran = run("learn --verify")
    assert ran.code == 2
    assert "mine.toml" in ran.err


@pytest.mark.parametrize(
    "what", ["battles", "lessons", "rules", "creatures", "spells", "weapons", "saves"]
)
def test_each_list_has_ids_and_titles_and_only_keys_that_the_manual_names(what, run, manual):
    save_named("My game", read_save(SAVE).battle, {})
    rows, text = run("list --json", what).json, run("list", what).out
    assert rows
    assert len({row["id"] for row in rows}) == len(rows)
    for row in rows:
        assert row["id"] in text
        assert row["title"] in text
        assert all(f"`{key}`" in manual for key in row)
        assert set(row.get("rules", ())) <= {rule.id for rule in RULES}


def test_a_battlefield_without_units_passes_the_check_but_cannot_be_fought(run, duel):
    duel.write_text('grid = ".#"\nheights = "10"', encoding="utf-8")
    ran = run("check duel.toml --json")
    assert (ran.json["terrain"], ran.json["elevation"]) == ([["open", "wall"]], [[5, 0]])
    assert ran.json["units"] == []
    assert "no units" in ran.json["warnings"][0]
    assert "no units" in ran.err
    assert run("simulate duel.toml").code == 2


def test_check_gives_each_figures_final_numbers(run, duel):
    units = [
        'creature = "knight", at = [0, 0], arrives = 2',
        'attacks = "2 claws 1d4, bite 1d8", level = 3, ac = 6, move = 40, at = [2, 0], count = 2',
    ]
    rows = ", ".join(f'{{ side = "s{n}", {keys} }}' for n, keys in enumerate(units))
    duel.write_text(f'grid = "...."\nunit = [{rows}]', encoding="utf-8")
    keys = ("arrives", "level", "ac", "move", "attacks")
    found = [[unit[key] for key in keys] for unit in run("check duel.toml --json").json["units"]]
    assert found == [[2, 4, 2, 25, []], *[[1, 3, 6, 40, ["1d4", "1d4", "1d8"]]] * 2]


def test_a_unit_of_no_creature_has_null_for_one(run, duel):
    edit(duel, 'creature = "orc"', "")
    assert run("check duel.toml --json").json["units"][1]["creature"] is None


def test_what_new_writes_is_a_battle_by_its_scenario_or_its_map(run):
    said = run("new hill").out
    assert "shieldbreak play" in said and "Tiled 1.9 or later" in said
    for name in ("hill", "hill/hill.tmx"):
        assert "No problems found" in run("check", name).out


def test_a_folder_named_like_a_shipped_battle_is_told_from_it_by_a_slash(run):
    run("new ford")
    titles = [run(f"check {word} --json").json["title"] for word in ("ford", "ford/", "./ford")]
    assert titles == ["The Ford", "Ford", "Ford"]


def test_a_saved_game_is_a_battle_by_its_path_or_its_name(run):
    save_named("My game", read_save(SAVE).battle, {})
    for name in (SAVE, "my game"):
        assert run("check --json", name).json["width"] == 10
        assert "legal" in run("odds --json", name, "aldric", "ogre").json


def test_odds_itemises_a_charge(run):
    out = " ".join(run("odds duel.toml knight MOG --as charge").out.split())
    for part in ("Charging +1 charge", "(17 - 6 - 1 - 1) 9", "hit 60%", "Damage 2d8+2", "Risk:"):
        assert part in out


@pytest.mark.parametrize("how", ["melee", "charge"])
def test_odds_names_a_friend_but_does_not_betray_a_hidden_foe(how, run, duel):
    more = 'hidden = true\n[[unit]]\nname = "Wyn"\nside = "blue"\nat = [0, 1]\n'
    duel.write_text(duel.read_text(encoding="utf-8") + more, encoding="utf-8")
    names = ("Aldric", "Wyn", "Mog")
    said = {who: run(f"odds duel.toml Aldric {who} --as {how} --json").json for who in names}
    assert said["Aldric"]["reason"] == "A figure cannot attack itself."
    assert said["Wyn"] == {"legal": False, "rule": "melee", "reason": "Wyn is on the same side."}
    assert said["Mog"]["rule"] == "undetected" and "Mog" not in said["Mog"]["reason"]


def test_a_replay_of_an_unfinished_game_is_seen_as_its_one_person_saw_it(run, duel, windows):
    write_save(Path("game.json"), Battle(load_scenario(duel), 1), {"blue": "easy", "red": "human"})
    assert run("replay game.json").code == 0
    assert windows[0].scene.playback.side == "red"


def test_odds_gives_a_backstabs_multiplier_and_a_monsters_further_attacks(run, duel):
    edit(duel, 'creature = "knight"', 'class = "thief"\nweapon = "dagger"\nhidden = true')
    edit(duel, '"orc"\nat = [6, 0]', '"troll"\nat = [1, 0]')
    assert run("odds duel.toml Aldric Mog --json").json["times"] == 2
    edit(duel, "hidden = true", "")
    assert "times" not in run("odds duel.toml Aldric Mog --json").json
    assert run("odds duel.toml Mog Aldric --json").json["further_attacks"]


@pytest.mark.parametrize(
    "line", ["check duel.toml", "simulate duel.toml -n 1", "odds duel.toml knight Mog --as charge"]
)
def test_a_players_text_is_never_markup(line, run, duel):
    edit(duel, "Aldric", "[/b][red]:smile:")
    assert "[/b][red]:smile:" in run(line).out


def test_a_console_that_lacks_a_names_letters_does_no_harm(start, duel):
    edit(duel, "Mog", "Мог")
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    text, data = (start(f"check duel.toml {flag}", env=env) for flag in ("", "--json"))
    assert b"???" in text.communicate()[0]
    assert json.loads(data.communicate()[0])["units"][1]["name"] == "Мог"


def test_a_closed_pipe_ends_it_quietly(start):
    reading, writing = os.pipe()
    os.close(reading)
    process = start("list rules", stdout=writing, stdin=subprocess.DEVNULL)
    os.close(writing)
    assert (process.communicate()[1], process.returncode) == (b"", 141)


def test_an_unexpected_error_leaves_a_report(run, home, monkeypatch):
    monkeypatch.setattr("game.cli.listing.all_battles", lambda: 1 / 0)
    ran = run("list battles")
    [report] = (home / "reports").iterdir()
    assert ran.code == 1
    assert str(report) in ran.err
    assert "ZeroDivisionError" in report.read_text(encoding="utf-8")
