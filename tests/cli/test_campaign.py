"""`campaign`, and `check` of one."""

from pathlib import Path

import pytest

from game.ui.screens.campaign.choosing import CampaignsScene
from tests.campaign.warbands import WINTER


@pytest.fixture(autouse=True)
def winter(duel):
    Path("winter.toml").write_text(WINTER, encoding="utf-8")


def test_a_simulation_repeats_with_its_seed(run):
    line = "campaign winter.toml --simulate 1 --ai easy --seed 4"
    facts = run(line, "--json").json
    assert {"won", "mean_deaths", "mean_final_level"} < facts.keys() and facts["campaigns"] == 1
    assert sum(band["battles"] for band in facts["odds"]) == facts["mean_battles"] >= 2
    text = run(line).out
    assert f"Won {facts['won']} of 1 " in text and f"{facts['mean_deaths']:.1f} deaths" in text


def test_check_reads_a_campaign(run):
    assert run("check winter.toml --json").json["chapters"] == ["First Snow", "Midwinter"]
    assert "No problems found: 4 jobs" in run("check winter.toml").out


def test_a_file_opens_in_the_window(run, windows):
    assert run("campaign winter.toml").code == 0
    assert isinstance(windows[0].scene, CampaignsScene) and windows[0].scene.source.text == WINTER


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("campaign duel.toml", "is not a campaign"),
        ("campaign gone.toml", "no such file"),
        ("campaign --simulate 1 --ai norml", "did you mean 'normal'"),
        ("campaign --json", "add --simulate"),
        ("play winter.toml", "shieldbreak campaign"),
    ],
)
def test_bad_input_names_the_mend(run, line, why):
    ran = run(line)
    assert ran.code == 2 and why in ran.err
