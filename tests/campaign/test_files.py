"""A campaign's file, and its saves."""

import json
import subprocess
import sys

import pytest
from msgspec.structs import replace

from game.campaign import story
from game.campaign.battles import scenario_for, take_up_battle
from game.campaign.reader import SHIPPED, plot_of, read_source
from game.campaign.store import Slot, decode, encode, list_campaigns
from game.core.commands import PASS
from game.files.problems import BadInput
from game.files.saves.store import write_save
from tests.campaign.warbands import BOLD, ROOT, WINTER, fought, next_camp, winter

SAMPLE = ROOT / "tests/samples/warband-v1.campaign"


def _written(folder, text, name="winter.toml"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def _problems(folder, text):
    with pytest.raises(BadInput) as raised:
        read_source(_written(folder, text))
    return raised.value.problems


def test_the_games_own_campaign_has_no_warning():
    assert 8 <= len(plot_of(read_source(SHIPPED, warnings := [])).chapters) <= 12 and not warnings


def test_every_mistake_is_listed_with_its_line(tmp_path):
    mistakes = {
        'creature = "bugbear"': ('creature = "bugbare"', "did you mean 'bugbear'"),
        "share = 2000": ("share = -5", "from 0 to"),
        '"light_horse", "healing_potion"]': ('"light_horse", "acid"]', "has no price"),
        'band = "orcs"': ('band = "orks"', "did you mean 'orcs'"),
        'layouts = ["village"]': ('layouts = ["vilage"]', "did you mean 'village'"),
        '"Grub"': ('"Ada"', "somebody else is called"),
        "strength = 0.6": ("strenght = 0.6", "did you mean 'strength'"),
    }
    text = WINTER
    for right, (wrong, _) in mistakes.items():
        text = text.replace(right, wrong)
    problems = _problems(tmp_path, text)
    for wrong, advice in mistakes.values():
        line = text[: text.rindex(wrong)].count("\n") + 1
        assert any(p.place.startswith(f"line {line}") and advice in p.message for p in problems)
    assert len(problems) == len(mistakes)


@pytest.mark.parametrize(
    ("right", "wrong", "advice"),
    [
        ('    { name = "Bo", creature = "spearman", level = 2 },\n', "", "at least 6 of"),
        ('title = "The Pass"', 'title = "The Pass"\nchapters = [2, 3]', "run out of offers"),
        ('risk = "bold"', 'risk = "safe"', "raise its risk"),
        ('risk = "bold"', "edge = 0", "from 0.1 to 10"),
        ('risk = "bold"', "steepness = 0", "from 0.1 to 10"),
        ('risk = "bold"', "edge = nan", "must be a number"),
        ("[last_battle]", "[[job]]", "[last_battle]"),
        ("[[recruit]]\n", "[[recruit]]\nchapter = 2\n", "no recruit is of chapter 1"),
        ('lieutenant = { name = "Grub", creature = "gnoll" }', "lieutenant = 3", "must be a table"),
        ('objective = "hold"', 'scenario = "gone.toml"', "gone.toml"),
        ("[last_battle]", "[band.mine]\nnames = []\n[last_battle]", "'troops' is missing"),
    ],
)
def test_a_campaign_that_could_not_be_played_is_refused(tmp_path, right, wrong, advice):
    assert right in WINTER
    assert any(advice in p.message for p in _problems(tmp_path, WINTER.replace(right, wrong)))


def test_a_file_as_people_save_it_is_the_same_campaign(tmp_path):
    typed = WINTER.replace('"light_horse"', '"Light Horse"').replace("[[job]]", "[[jobs]]")
    (path := tmp_path / "typed.toml").write_bytes(typed.replace("\n", "\r\n").encode("utf-16"))
    assert plot_of(read_source(path)) == winter().plot


def test_a_job_may_be_an_ordinary_scenario(tmp_path):
    grid = "\n".join(["." * 14] * 9)
    den = f'grid = """\n{grid}\n"""\nside = [{{ id = "blue", deploy = [0, 0, 3, 4] }}]\n'
    _written(
        tmp_path, den + 'unit = [{ side = "red", creature = "wolf", at = [12, 4] }]', "den.toml"
    )
    text = WINTER.replace('risk = "bold"\n', 'risk = "bold"\nscenario = "den.toml"\n')
    campaign = story.make_camp(story.begin(read_source(_written(tmp_path, text)), 1))
    units = {unit.name: unit for unit in scenario_for(campaign, campaign.offers[BOLD]).units}
    assert len({unit.at for unit in units.values()}) == 8 and units["Grub"].side == "red"
    assert all(units[each.name].at < (3, 0) for each in campaign.members)
    assert fought(campaign, BOLD, fallen=["Grub"]).at_large == []


def test_reloading_keeps_the_dice():
    campaign = winter()
    ends = [
        next_camp(fought(each, fallen=["Ada", "Bo"]))
        for each in (campaign, decode(encode(campaign), ""))
    ]
    assert ends[0] == ends[1] != next_camp(fought(winter(2), fallen=["Ada", "Bo"]))


def test_a_battle_is_taken_up_where_it_was_left_or_else_with_the_same_dice(tmp_path):
    campaign, path, notices = story.march(winter(), 0), tmp_path / "battle.json", []
    battle, players, _ = take_up_battle(campaign, path, notices)
    for _ in range(5):
        battle.apply(PASS)
    write_save(path, battle, players)
    assert take_up_battle(campaign, path, notices).battle.snapshot() == battle.snapshot()
    assert not take_up_battle(story.march(winter(), 1), path, notices).battle.history
    path.write_bytes(path.read_bytes()[:900])
    assert take_up_battle(campaign, path, notices).battle.opening == battle.opening
    assert len(notices) == 1 and "damaged" in notices[0]


def test_a_save_of_format_1_opens_whole_and_plays_on():
    campaign = Slot.open(SAMPLE).campaign
    assert json.loads(encode(campaign))["campaign"] == json.loads(SAMPLE.read_bytes())["campaign"]
    assert (campaign.stage, campaign.players, len(campaign.gone)) == ("aftermath", ("Al", "Bea"), 2)
    assert next_camp(fought(next_camp(campaign))).won


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda data: data[:500], "cut short"),
        (lambda data: data.replace(b'"gold":30', b'"gold":99'), "has been changed"),
        (lambda data: data.replace(b'"format":1', b'"format":2'), "newer Shieldbreak"),
    ],
)
def test_a_damaged_save_says_why_and_is_left_alone(spoil, why):
    (slot := Slot.new(winter())).save()
    slot.path.write_bytes(spoilt := spoil(slot.path.read_bytes()))
    assert why in str(list_campaigns()[0].damage)
    Slot.new(winter()).save()
    assert slot.path.read_bytes() == spoilt and len(list_campaigns()) == 2


def test_an_indented_save_is_the_same():
    pretty = json.dumps(json.loads(encode(campaign := winter())), indent=2).replace("\n", "\r\n")
    assert decode(pretty.encode("utf-8-sig"), "") == campaign


def test_two_windows_never_write_over_each_other():
    (first := Slot.new(winter())).save()
    second = Slot.open(first.path)
    for gold, slot in enumerate((first, second, first), 1):
        slot.campaign = replace(slot.campaign, gold=gold)
        slot.save()
    assert sorted(each.campaign.gold for each in list_campaigns()) == [2, 3]


def test_being_killed_while_saving_loses_no_earlier_save():
    (slot := Slot.new(winter())).save()
    child = (
        "import os, sys; from pathlib import Path; from msgspec.structs import replace\n"
        "from game.campaign.store import Slot\n"
        "slot = Slot.open(Path(sys.argv[1])); slot.campaign = replace(slot.campaign, gold=1)\n"
        "os.fsync = lambda _: (print(flush=True), sys.stdin.read())\n"
        "slot.save()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", child, slot.path], cwd=ROOT, **pipes) as saver:
        assert saver.stdout.readline()
        saver.kill()
    assert [each.campaign for each in list_campaigns()] == [slot.campaign]
