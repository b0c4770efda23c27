import json
import os
import re
import signal
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

from game.core.commands import Command
from game.core.dice import derive
from game.core.events import AttackRolled, Checked, Event
from game.files.saves.format import kinds_of
from game.files.saves.store import read_save
from game.files.scenarios.reader import load_scenario
from game.match import batch_tally
from game.match.batch_tally import Tally, paired_interval, tally_fight, wilson
from game.match.batches import play_out
from game.match.replay import verify
from game.systems.battle import Battle
from tests.match.matches import ann, begin, rex
from tests.saves.sample import SAMPLES

EASY = "--ai red=easy --ai blue=easy"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and terminals")


def logged(name="log"):
    return [json.loads(line) for line in Path(name).read_bytes().splitlines()]


def test_the_report_agrees_with_the_log(run, manual):
    report, log = run(f"simulate ford -n 6 {EASY} --log log --json").json, logged()
    by_kind = {kind: [e for e in log if e["event"] == kind] for kind in {e["event"] for e in log}}
    ends, attacks = by_kind["ended"], by_kind["attack"]
    assert [end["battle"] for end in ends] == list(range(report["battles"])) == list(range(6))
    winners = Counter(end["result"]["winner"] for end in ends)
    assert report["wins"] == {"blue": winners["blue"], "red": winners["red"]}
    assert report["mean_rounds"] == sum(end["round"] for end in ends) / 6
    assert (report["attacks"], report["hits"]) == (len(attacks), sum(e["hit"] for e in attacks))
    assert report["rules"]["charge"]["times"] == len(by_kind["charge_began"])
    shots = [e for e in attacks if "into-melee" in [part["rule"] for part in e["modifiers"]]]
    assert report["rules"]["into-melee"]["times"] >= len(shots) > 0
    for figure in report["figures"]:
        name = figure["name"]
        dealt = sum(e["amount"] for e in by_kind["damaged"] if e["actor"] == name)
        falls = sum(e["target"] == name for e in by_kind["fell"])
        assert (figure["damage_dealt"], figure["survival"]) == (dealt / 6, (6 - falls) / 6)
    example = json.loads(re.search(r"```jsonl\n(.*)", manual)[1])
    assert {tuple(attack) for attack in attacks} == {tuple(example)}
    keys = {*report, *report["figures"][0], *(key for e in log if "rule" in e for key in e)}
    assert [key for key in keys if f"`{key}`" not in manual] == []


def test_the_manual_names_every_event(manual):
    kinds = [kind for kind in kinds_of(Event) if kind.__module__.startswith("game.")]
    tags = {kind.__struct_config__.tag for kind in kinds if kind is not AttackRolled}
    assert tags - set(re.findall(r"`(\w+)`", manual)) == set()


def test_a_seed_gives_the_same_result_whatever_the_jobs_or_the_hash_seed(run, start):
    line = "simulate ford -n 3 --seed 5 --ai red=random --json"
    other = start(
        f"{line} --jobs 2 --log b --save b.json", env=os.environ | {"PYTHONHASHSEED": "9"}
    )
    assert run(f"{line} --log a --save a.json").json == json.loads(other.communicate()[0])
    assert logged("a") == logged("b")
    assert Path("a.json").read_bytes() == Path("b.json").read_bytes()


def test_the_save_is_the_last_battle(run, duel):
    assert run(f"simulate duel.toml -n 3 --seed 8 {EASY} --save last.json").code == 0
    levels = {"blue": "easy", "red": "easy"}
    third = play_out(load_scenario(duel), derive(8, 2), levels, record=True)
    assert verify(Path("last.json")).events == third.events
    assert read_save(Path("last.json")).players == levels


def test_draws_at_the_round_limit_leave_every_side_in_the_wins(run, duel):
    text = duel.read_text(encoding="utf-8").replace("........", "...#....")
    duel.write_text(text + "[rules]\nrounds = 2", encoding="utf-8")
    report = run("simulate duel.toml -n 3 --json").json
    assert (report["wins"], report["levels"]["red"]) == ({"blue": 0, "red": 0}, "normal")
    assert (report["draws"], report["at_round_limit"], report["mean_rounds"]) == (3, 3, 2)


def test_without_gives_what_a_scenario_without_the_rule_gives(run, duel):
    line = "simulate duel.toml -n 20 --ai blue=random --ai red=easy --json"
    usual, both = run(line).json, run(line, "--without", "Charge").json
    duel.write_text(duel.read_text(encoding="utf-8") + '[rules]\noff = ["charge"]', "utf-8")
    other = both.pop("without")
    change = other.pop("difference")["blue"]
    assert both == usual
    assert other.pop("rule") == "charge"
    assert other.items() <= run(line).json.items()
    assert usual["rules"].keys() - other["rules"].keys() >= {"charge"}
    assert change["value"] == (other["wins"]["blue"] - usual["wins"]["blue"]) / 20
    assert change["interval"][0] < change["value"] < change["interval"][1]


def test_an_unfinished_save_is_fought_on_from_where_it_stands_with_new_dice(run):
    sample = SAMPLES / "save-v1.json"
    assert run(f"simulate -n 2 {EASY} --log log --save last.json", sample).code == 0
    first, second = ([e | {"battle": 0} for e in logged() if e["battle"] == n] for n in (0, 1))
    assert first[0]["phase"] == read_save(sample).battle.world.phase != "surprise"
    assert first != second
    assert verify(Path("last.json")).result


def test_tallies_add_up_alike_in_any_order(duel):
    a, b, c = (tally_fight(Battle(load_scenario(duel), seed), {})[0] for seed in range(3))
    assert (a + b) + c == c + (Tally() + b + a)
    assert (a + b + c).wins.total() == 3


def uses(match, monkeypatch):
    """The tally of rules for a battle that has been played by hand so far, and is then passed."""
    battle = match.battle

    def fight(*_):
        yield battle.events[len(battle.prologue) :]
        while battle.decision:
            yield battle.apply(Command("pass"))

    monkeypatch.setattr(batch_tally, "fight", fight)
    return tally_fight(battle, {})[0].fired


@pytest.mark.parametrize("draws", [0, 1])
def test_a_quick_draw_counts_when_it_is_used_and_not_when_it_is_rolled(draws, monkeypatch):
    thief = ann(skills=["quick_draw"], carries=["mace"], level=9, **{"class": "thief"})
    match = begin(thief, rex(), rules={"rounds": 3}, dice={"skill": [6, 6, 6]})
    if draws:
        match.apply(Command("quick_draw", item="mace"))
    assert uses(match, monkeypatch)["quick-draw"] == draws
    assert sum(isinstance(e, Checked) and e.rule == "quick-draw" for e in match.battle.events) == 3


def test_a_rule_that_strengthens_anothers_modifier_is_counted(monkeypatch):
    match = begin(ann(), rex(level=12, **{"class": "fighter"}), rules={"rounds": 1})
    match.apply(Command("attack", 2))
    match.apply(Command("parry"))
    fired = uses(match, monkeypatch)
    assert fired["fighter-parry"] == 1 and fired["parry"]


def test_the_intervals_match_worked_figures():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    # (21 - 11) / 100, give or take 1.96 x the root of (0.32 - 0.01) / 100.
    assert paired_interval(20, 10, 98) == pytest.approx((-0.0091, 0.2091), abs=1e-4)


@posix
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_stops_with_the_battles_so_far(jobs, start):
    line = f"simulate duel.toml -n 9999999 {EASY} --jobs {jobs} --log log --save last.json --json"
    process, log = start(line, start_new_session=True), Path("log")
    while process.poll() is None and not (log.exists() and log.stat().st_size):
        time.sleep(0.02)
    os.killpg(process.pid, signal.SIGINT)  # as a terminal does: to the workers too
    out, err = process.communicate()
    report, last = json.loads(out), logged()[-1]
    assert (process.returncode, report["interrupted"]) == (130, True)
    assert re.fullmatch(rb"Stopped after [\d,]+ of 9,999,999 battles\.\n", err)
    assert (last["event"], last["battle"]) == ("ended", report["battles"] - 1)
    assert verify(Path("last.json")).seed == derive(0, last["battle"])


@posix
def test_a_terminal_gets_a_progress_bar_and_the_json_stays_alone(start):
    screen, terminal = os.openpty()
    env = os.environ | {"TERM": "xterm"}
    process = start(f"simulate duel.toml -n 3 {EASY} --json", stderr=terminal, env=env)
    assert json.loads(process.communicate()[0])["battles"] == 3
    assert b"/3" in os.read(screen, 9999)
    os.close(screen)
    os.close(terminal)
