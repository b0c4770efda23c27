"""The review: its graph, its luck, the choices that it names, and the rules that were not used."""

import pytest
from msgspec.structs import replace

from game.core.commands import PASS, Command
from game.core.events import AttackRolled, SideRolled
from game.files.scenarios.reader import scenario_from
from game.match.batches import fight
from game.match.review.review import Review
from game.systems.battle import Battle
from game.teaching import review as told

PLAYERS = {"blue": "human", "red": "normal"}


def duel(blue=(), red=(), apart=1, more=(), **keys):
    fighter = {"class": "fighter", "weapon": "sword", "hp": 1, "dex": 10, "ac": 9}
    units = [
        fighter | {"name": "Ann", "side": "blue", "at": [1, 1], "dex": 12} | dict(blue),
        fighter | {"name": "Rex", "side": "red", "at": [1 + apart, 1]} | dict(red),
        *(fighter | each for each in more),
    ]
    return scenario_from({"grid": ["." * 9] * 3, "unit": units, "phase": "melee"} | keys)


def finished(battle):
    for _ in fight(battle, {}):
        pass
    return battle


def luck_of(battle):
    review = Review(battle, PLAYERS)
    list(review.measure_luck())
    return review


def struck(scenario, *rolls):
    battle = Battle(scenario)
    battle.apply(Command("attack", 2), rolls)
    while battle.decision and battle.decision.kind != "turn":
        battle.apply(PASS, rolls)
    return battle


def test_the_luck_of_a_roll_averages_zero_over_its_faces():
    scenario = duel(red={"hp": 4, "parrying": True})
    firsts = [luck_of(struck(scenario, face, 3)).rolls[0] for face in range(1, 21)]
    assert all(isinstance(roll.event, AttackRolled) for roll in firsts)
    assert sum(roll.luck["blue"] for roll in firsts) == pytest.approx(0)
    assert firsts[0].luck["blue"] < -0.05 and firsts[-1].luck["blue"] > 0.05
    assert firsts[-1].luck["red"] == pytest.approx(-firsts[-1].luck["blue"])
    damages = [luck_of(struck(scenario, 15, face)).rolls[1] for face in range(1, 7)]
    assert sum(roll.luck["blue"] for roll in damages) == pytest.approx(0)
    assert damages[0].luck["blue"] < 0 < damages[3].luck["blue"]


def test_a_hit_is_lucky_though_its_target_has_yet_to_choose_about_his_shield():
    battle = Battle(duel(red={"shield": True, "parrying": True}))
    battle.apply(Command("attack", 2), [19])
    assert battle.decision.kind == "shield-sacrifice"
    assert luck_of(battle).luck["blue"] > 0


def test_surprise_is_luck_and_staged_dice_are_not():
    rolled = luck_of(Battle(duel(rules={"surprise": "roll"}), 1))
    assert [type(roll.event) for roll in rolled.rolls] == [SideRolled, SideRolled]
    assert rolled.timeline.events[rolled.place_of(rolled.rolls[1]) - 1] == rolled.rolls[1].event
    assert luck_of(Battle(duel(rules={"surprise": "roll"}, dice={"surprise": [1, 6]}))).rolls == []


def test_a_blunder_is_named_whatever_the_dice_made_of_it():
    battle = Battle(duel())
    battle.apply(PASS)  # Ann could have struck first
    battle.apply(Command("attack", 1))
    review = Review(finished(battle), PLAYERS).finish()
    (moment,) = review.moments
    assert (moment.suspect.command, moment.suspect.better.action) == (0, "attack")
    assert moment.gain > 0.1 and moment.trials >= 24
    account = told.account(moment, battle)
    assert (account.who, account.better.title, account.rule) == ("Ann", "Attack: Rex", "melee")
    assert review.chances[review.timeline.end][battle.result.winner] == 1
    assert list(review.rounds) == list(range(1, battle.world.round + 1))


def test_good_play_is_left_alone_however_it_ends():
    battle = finished(Battle(duel(), 3))
    assert Review(battle, {"blue": "human", "red": "human"}).finish().moments == []


def test_a_choice_is_judged_on_what_the_side_knew():
    def judged(at):
        lurker = {"name": "Sly", "side": "red", "at": at, "hidden": True, "level": 9, "hp": 40}
        battle = Battle(duel(more=[lurker]))
        while battle.decision.side != "blue":
            battle.apply(PASS)
        battle.apply(PASS)
        review = Review(battle, PLAYERS).finish()
        return review.chances[0], review.choices, [(m.played, m.better) for m in review.moments]

    assert judged([0, 1]) == judged([8, 0])


def test_two_people_with_secrets_are_not_judged_until_the_end():
    battle = Battle(duel(red={"hidden": True, "skills": ["move_silently"]}, apart=6))
    battle.apply(PASS)
    review = Review(battle, {"blue": "human", "red": "human"}).finish()
    assert review.sides == [] and "secrets" in told.caveat(review)


def test_what_could_have_been_used_and_never_was_is_listed():
    rider = {"mount": "light_horse", "hp": 30}
    battle = Battle(duel(blue={"weapon": "glaive", "hp": 30}, red=rider))
    battle.apply(Command("attack", 2), [2])
    while battle.decision.kind != "turn":
        battle.apply(PASS, [2])
    review = Review(battle, PLAYERS)
    next(True for _ in review.work if review.unused)
    unused = {each.rule: each for each in review.unused}
    assert unused.keys() == {"dismount-attack"}
    assert (unused["dismount-attack"].chances, unused["dismount-attack"].actor) == (1, 1)


def test_only_the_part_that_todays_rules_repeat_is_judged():
    battle = finished(Battle(duel(red={"hp": 9}, blue={"hp": 9}), 2))
    battle.history[2] = replace(battle.history[2], command=Command("whistle"))
    review = Review(battle, PLAYERS).finish()
    assert {roll.command for roll in review.rolls} <= {0, 1}
    assert review.chances[review.timeline.end][battle.result.winner] == 1
    assert "another way" in told.caveat(review)
