"""The log's lines, and the working behind them."""

import re
from functools import cache
from typing import get_args

import pytest

from game.ai.random_player import RandomPlayer
from game.core import events as e
from game.core.commands import PASS, Command
from game.core.dice import dice
from game.core.facts import label
from game.core.states import STATES
from game.files.paths import MAPS
from game.files.scenarios.reader import load_scenario, scenario_from
from game.systems.battle import Battle
from game.teaching import phrases
from game.teaching.explanation import explain, rules_in
from game.teaching.narration import Chronicle, chronicle, log_text, narrate, plain
from game.teaching.wording import TITLES
from game.ui.art import has_icon

BATTLES = sorted(path.stem for path in MAPS.glob("*.toml"))


@cache
def brawl(name):
    battle, player = Battle(load_scenario(MAPS / f"{name}.toml"), 1), RandomPlayer(1)
    while battle.decision and len(battle.history) < 250:
        battle.apply(player.choose(battle.decision, battle.view(battle.decision.side)).command)
    return battle


def duel(hob=None, mog=None, others=(), phase="melee", **rolls):
    units = [
        {"name": "Hob", "side": "blue", "at": [1, 1], "creature": "veteran", "dex": 18}
        | (hob or {}),
        {"name": "Mog", "side": "red", "at": [2, 1], "weapon": "dagger", "hp": 5} | (mog or {}),
        *others,
    ]
    data = {"grid": ["." * 9] * 4, "phase": phase, "unit": units, "dice": rolls}
    return Battle(scenario_from(data))


def deeds(battle, side=None):
    return [line for line in chronicle(battle.events, battle.view(side)) if not line.heading]


def first_blow(battle):
    while battle.decision.figure.name != "Hob":
        battle.apply(PASS)
    battle.apply(Command("attack", 2))
    while not (blows := [each for each in battle.events if isinstance(each, e.AttackRolled)]):
        battle.apply(PASS)
    return blows[0]


def value(row):
    return int(row.value.replace("−", "-").lstrip("×"))


def rows_of(explanation, title):
    section = next(each for each in explanation.sections if each.title == title)
    return [(row.label, row.value) for row in section.rows]


def test_a_blow_its_damage_and_the_fall_are_one_entry():
    battle = duel(mog={"at": [6, 1]}, phase="movement", hit=[9], damage=[4])
    battle.apply(Command("charge", 2))
    while battle.decision:
        battle.apply(PASS)
    charge, blow, end = deeds(battle)
    assert plain(charge.headline) == "Hob charges at Mog"
    assert (plain(blow.headline), blow.die, blow.tone) == ("Hob strikes at Mog", 9, "fall")
    assert plain(blow.detail) == "Hit for 5 damage. Mog falls! Needed 9. Charging +1."
    assert [word.figure for word in blow.headline if word.figure] == [1, 2]
    assert [word.rule for word in blow.detail if word.rule] == ["charge"]
    assert plain(end.headline) == "Victory to Blue"
    working = explain(blow.events, battle.view())
    assert rows_of(working, "Number needed") == [
        ("Base number of Hob", "19"),
        ("Take off armour class 9", "−9"),
        ("Charging (+1)", "−1"),
        ("Needed on the die", "9"),
    ]
    assert rows_of(working, "Damage") == [
        ("Sword, 1d6 rolled", "4"),
        ("Charging", "+1"),
        ("Damage", "5"),
    ]
    assert working.figures == (1, 2)
    assert rules_in(blow.events[0]) == ("charge", "to-hit")
    assert len(explain(charge.events, battle.view()).squares) == 5


def test_a_move_that_a_free_attack_interrupts_is_still_one_entry():
    battle = duel(hob={"at": [0, 0]}, mog={"at": [1, 1]}, phase="movement", hit=[1])
    battle.apply(Command("move", square=(5, 0)))
    battle.apply(Command("attack", 1))
    while battle.decision.kind != "turn":
        battle.apply(PASS)
    move, blow = deeds(battle)
    assert (plain(move.headline), len(move.events)) == ("Hob moves 25'", 2)
    assert "Free attack +2" in plain(blow.detail)


def test_a_sacrificed_shield_is_told_with_the_blow_that_broke_it():
    battle = duel(mog={"shield": True}, hit=[15])
    battle.apply(Command("attack", 2))
    if battle.decision.kind == "parry":
        battle.apply(PASS)
    battle.apply(Command("sacrifice_shield"))
    (blow,) = deeds(battle)
    assert plain(blow.detail).startswith("Hit. The shield splinters")


def test_a_rule_that_nearly_applied_is_explained():
    friends = [{"side": "blue", "at": [2, y], "weapon": "dagger", "dex": 3} for y in (0, 2)]
    battle = duel(others=friends, hit=[1])
    nearly = rows_of(explain(first_blow(battle), battle.view()), "Nearly applied")
    assert ("No ganging up: it takes 4 attackers, and there are 3", "") in nearly


@pytest.mark.parametrize(("level", "rule"), [(1, "parry"), (10, "fighter-parry")])
def test_a_fighters_parry_is_named_when_it_is_better_than_anyone_elses(level, rule):
    mog = {"creature": "veteran", "level": level, "parrying": True, "weapon": "sword"}
    assert rules_in(first_blow(duel(hob={"weapon": "halberd"}, mog=mog, hit=[1])))[0] == rule


def test_phases_in_which_nothing_happened_have_no_heading():
    battle = duel(phase="surprise", hit=[1])
    while battle.view().phase != "melee":
        battle.apply(PASS)
    battle.apply(Command("attack", 2))
    while battle.decision.kind != "turn":
        battle.apply(PASS)
    assert log_text(battle.events, battle.view()).splitlines()[-3:] == [
        "Round 1",
        "  Melee phase",
        "    Hob strikes at Mog. Rolled 1. Miss. Needed 10.",
    ]


def test_names_are_never_read_as_blanks_or_formats():
    view = duel(hob={"name": "{target} {0}"}, mog={"name": "%s {actor"}).view()
    glares = label("glaring", "glares", "{name} glares.").of(view.name(1))
    assert plain(narrate(e.Noted(glares, actor=1), view).headline) == "{target} {0} glares"
    assert plain(narrate(e.Fell(target=2), view).headline) == "%s {actor falls"


def test_a_side_is_not_told_of_a_hidden_foes_doings():
    battle = duel()
    event = e.Moved(((1, 1), (1, 2)), 5, rule="move-silently", actor=1, secret="blue")
    assert narrate(event, battle.view("red")) is None
    assert chronicle([event], battle.view("red")) == []
    assert plain(narrate(event, battle.view("blue")).headline) == "Hob creeps 5'"


def test_a_rider_is_not_named_twice_for_mounting_his_own_horse():
    unit = {"name": "Hob", "side": "blue", "at": [0, 0], "mount": "light_horse"}
    foe = {"name": "Mog", "side": "red", "at": [2, 0]}
    view = Battle(scenario_from({"grid": "...", "unit": [unit, foe]}), 1).view()
    hob, mog = (next(f for f in view.figures if f.name == name) for name in ("Hob", "Mog"))
    told = [
        plain(narrate(e.Became("mounted", actor=rider.id, target=hob.horse.id), view).headline)
        for rider in (hob, mog)
    ]
    assert told == ["Hob mounts", "Mog mounts Hob's horse"]


def test_one_who_has_been_heard_is_not_said_to_creep():
    event = e.Moved(((1, 1), (1, 2)), 5, rule="move-silently", actor=1)
    assert plain(narrate(event, duel().view()).headline) == "Hob moves 5'"


def test_events_states_and_verbs_of_the_future_still_get_a_line():
    class WarCryRaised(e.Event):
        pass

    view = duel().view()
    for event, said in [
        (WarCryRaised(rule="war-cry", actor=1), "Hob: war cry raised."),
        (e.Became("mesmerised", actor=2), "Mog is mesmerised."),
        (e.Handled("polished", "sword", actor=1), "Hob polished a sword."),
    ]:
        assert str(narrate(event, view)) == said
        assert explain(event, view).figures == (event.actor,)


def test_every_verb_that_the_engine_lists_has_words_of_its_own():
    assert set(get_args(e.Handled.__annotations__["verb"])) == set(phrases.HANDLING)


def test_every_state_that_the_rules_declare_has_a_rule_with_a_page_and_an_icon():
    for state in STATES.values():
        assert not state.rule or state.rule in TITLES, state.id
        assert not state.means or has_icon(state.icon or state.id), state.id


@pytest.mark.parametrize("name", BATTLES)
def test_every_event_of_a_battle_is_told_once_and_briefly(name):
    battle = brawl(name)
    lines = chronicle(battle.events, battle.view())
    told = [id(event) for line in lines for event in line.events]
    headings = (e.PhaseBegan, e.SidesBegan)
    assert len(told) == len(set(told))
    assert {id(event) for event in battle.events if not isinstance(event, headings)} <= set(told)
    for line in [*lines, *(narrate(event, battle.view()) for event in battle.events)]:
        assert plain(line.headline)[0].isupper() and "Nobody " not in plain(line.headline)
        assert not re.search(r"[_{}]|  |\.\.| \.", str(line))
        assert {word.rule for word in (*line.headline, *line.detail)} <= {"", *TITLES}
        assert len("".join(word.text for word in line.headline if not word.side)) <= 48


@pytest.mark.parametrize("name", BATTLES)
def test_a_log_kept_as_the_battle_goes_is_the_same_as_one_made_afterwards(name):
    battle = brawl(name)
    view = battle.view(battle.scenario.sides[0].id)
    log = Chronicle(view)
    for event in battle.events:
        before = list(log.lines)
        first = log.add([event])
        assert log.lines[:first] == before[:first]
    assert log.lines == chronicle(battle.events, view)


@pytest.mark.parametrize("name", BATTLES)
def test_every_sum_adds_up(name):
    battle, sums = brawl(name), 0
    for line in chronicle(battle.events, battle.view()):
        working = explain(line.events, battle.view())
        assert working.sections
        for section in working.sections:
            assert {row.rule for row in section.rows} <= {"", *TITLES}
            *terms, last = section.rows
            if last.total:
                total, sums = 0, sums + 1
                for row in (row for row in terms if row.value):
                    total = total * value(row) if row.value[0] == "×" else total + value(row)
                assert total == value(last), section
    assert sums


@pytest.mark.parametrize("name", BATTLES)
def test_the_dice_of_a_forecast_add_up(name):
    battle = brawl(name)
    for event in battle.events:
        if isinstance(event, e.AttackRolled) and event.forecast.damage:
            blow = event.forecast
            doubled = dice(re.split("[+-]", blow.weapon_dice)[0]).mean * len(blow.doublings)
            added = sum(each.value for each in blow.damage_modifiers)
            assert dice(blow.weapon_dice).mean + doubled + added == dice(blow.damage).mean
