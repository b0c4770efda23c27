"""A judge in a match: undo, saves, replays, retyped dice, and the way to the table and back."""

import pytest
from msgspec.structs import replace

from game.core import corrections as k
from game.core.commands import PASS, Command, correct
from game.core.dice import RollWanted
from game.core.events import AttackRolled
from game.files.saves.store import read_save, write_save
from game.files.scenarios.reader import load_scenario, scenario_from
from game.files.scenarios.writer import save_scenario
from game.match.match import Match
from game.match.replay import verify
from game.match.retelling import retold
from game.rules.judging.conditions import names_of
from game.systems.battle import Battle
from game.systems.position import corrections, position_of
from game.systems.retyping import last_dice, retyping
from game.teaching.narration import log_text
from game.teaching.tally import tally
from tools.soak import soak

ROOM = scenario_from(
    {
        "grid": ["......"] * 3,
        "rules": {"on": ["judge"]},
        "phase": "melee",
        "unit": [
            {"name": "Ann", "side": "blue", "at": [1, 1], "weapon": "sword", "hp": 20, "dex": 16},
            {"name": "Rex", "side": "red", "at": [2, 1], "creature": "wolf", "hp": 20, "dex": 5},
            {"name": "Wiz", "side": "blue", "at": [0, 0], "class": "magic_user", "hp": 4,
             "spells": ["shield"], "carries": ["wand:web:3"]},
        ],
    }
)  # fmt: skip
ATTACK = Command("attack", 2)
GRUB = k.AddFigure(replace(ROOM.units[1], name="Grub", at=(4, 2)))


def asked():
    match = Match(Battle(ROOM, 3), {})
    match.reconsider(ask=True)
    assert match.decision.figure.name == "Ann"
    return match


def rex(match):
    return match.battle.world.figures[2]


def test_a_correction_is_undone_by_itself_and_so_is_a_roll():
    match = asked()
    start = match.battle.snapshot()
    match.apply(ATTACK, [15, 4])
    struck = match.battle.snapshot()
    match.apply(correct(GRUB))
    for before in (struck, start):
        assert match.why_no_undo(rewind=False) is None
        match.undo()
        assert match.battle.snapshot() == before


def test_the_computers_decision_can_be_corrected():
    match = Match(Battle(ROOM, 3), {"blue": "easy", "red": "easy"})
    match.apply(correct(k.SetHealth(2, 3)))
    assert not match.asking and match.why_no_undo(rewind=False) is None


def test_a_corrected_battle_is_saved_replayed_and_reckoned(tmp_path):
    battle = asked().battle
    battle.apply(correct(GRUB, k.ModifyRoll(1, "hit", 2)))
    battle.apply(ATTACK)
    write_save(tmp_path / "a.json", battle, {})
    loaded = verify(tmp_path / "a.json")
    assert (loaded.events, loaded.snapshot()) == (battle.events, battle.snapshot())
    assert [deeds.figure.name for deeds in tally(loaded)[1].deeds] == ["Rex", "Grub"]
    told = retold(loaded, loaded.opening, loaded.events)
    assert len(told) == len(loaded.events)
    loaded = read_save(tmp_path / "a.json").battle
    loaded.rewind(0)
    assert len(loaded.view().figures) == 3


@pytest.mark.parametrize("seed", [3, 7, 11])
def test_random_corrections_survive_saves_and_undos(seed, tmp_path):
    assert soak(seed, tmp_path / "soak.json")["corrections"]


def retype(match, index, total, *more):
    again = retyping(match.battle, last_dice(match.battle), index, total)
    match.retype(again)
    match.apply(again.command, [*again.rolls, *more])


def test_a_retyped_die_keeps_the_others_and_undo_brings_the_old_one_back(tmp_path):
    match = asked()
    match.apply(ATTACK, [15, 4])
    match.apply(PASS, [])
    played = match.battle.snapshot()
    assert [(d.purpose, d.total) for d in last_dice(match.battle).dice] == [
        ("hit", 15),
        ("damage", 4),
    ]
    retype(match, 0, 17)
    rolls = [event.roll for event in match.battle.events if isinstance(event, AttackRolled)]
    assert (rolls, rex(match).health.hp) == ([17], 16)
    log = log_text(match.battle.events, match.battle.view())
    assert "The judge retypes Ann's hit roll. It is 17, and not 15." in log
    write_save(tmp_path / "a.json", match.battle, {})
    verify(tmp_path / "a.json")
    match.undo()
    assert match.battle.snapshot() == played


def test_a_miss_retyped_as_a_hit_wants_its_damage():
    match = asked()
    match.apply(ATTACK, [2])
    with pytest.raises(RollWanted, match="damage"):
        retype(match, 0, 16)
    match.undo()
    retype(match, 0, 16, 5)
    assert rex(match).health.hp == 15


def test_a_die_that_the_game_rolled_can_be_retyped():
    match = asked()
    assert last_dice(match.battle) is None
    rolled = next(e.roll for e in match.apply(ATTACK) if isinstance(e, AttackRolled))
    assert last_dice(match.battle).dice[0].total == rolled
    retype(match, 0, 1)
    assert rex(match).health.hp == 20


def midway():
    battle = asked().battle
    battle.apply(ATTACK, [15, 4])
    battle.apply(
        correct(k.SetCondition(1, "haste"), k.SetCondition(2, "webbed"), GRUB, k.SetHealth(3, 0))
    )
    return battle


def test_the_position_carries_wounds_conditions_and_kit_even_through_a_file(tmp_path):
    battle = midway()
    save_scenario(position_of(battle.world).scenario, tmp_path / "now.toml")
    again = Battle(load_scenario(tmp_path / "now.toml"), 9, wait=True)

    def facts(played):
        return [
            (f.name, f.at, f.health, names_of(f), f.weapon, f.carries, f.magic, f.nature)
            for f in played.view().figures
        ]

    assert facts(again) == facts(battle)


def test_an_untouched_position_needs_no_correction():
    position = position_of(midway().world)
    assert not corrections(position, position.scenario, dict(enumerate(position.figures)))


def test_edits_come_back_as_corrections_and_the_rest_is_kept():
    battle = midway()
    position = position_of(battle.world)
    ann, wolf, wiz, grub = position.scenario.units
    units = (
        replace(ann, at=wolf.at, weapon="mace", wounds=3),
        replace(wolf, at=ann.at, conditions=(), prone=True),
        replace(wiz, conditions=(), wounds=1, spells=()),
        replace(grub, name="Snag"),
    )
    edited = replace(position.scenario, units=units, items=())
    battle.apply(correct(*corrections(position, edited, dict(enumerate(position.figures[:3])))))

    def plain(unit):
        return replace(unit, morale="", engaged=False)

    assert list(map(plain, position_of(battle.world).scenario.units)) == list(map(plain, units))
    assert battle.world.figures[1].spent.attack == "attack" and battle.view().round == 1
