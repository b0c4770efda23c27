"""Random legal commands over varied armies, under both sequences."""

import os
import random
from collections import Counter

import pytest
from msgspec.structs import replace

from game.ai.random_player import RandomPlayer
from game.core.commands import Command, Refused
from game.core.events import AttackRolled, Became, Damaged, Moved
from game.rules.book import RULES
from game.rules.ground.squares import stranded
from game.rules.movement.move import Walk
from game.systems.battle import Battle, imagine
from tests.engine.armies import random_scenario

# SHIELDBREAK_SEEDS=500 makes a long run of it.
SEEDS = range(int(os.environ.get("SHIELDBREAK_SEEDS", "16")))
ACTIONS = [action.id for rule in RULES for action in rule.actions]


def play(seed):
    """Yields the battle and a random legal command at each decision. The caller applies it."""
    battle, player = Battle(random_scenario(seed, rounds=6), seed), RandomPlayer(seed)
    while decision := battle.decision:
        yield battle, player.choose(decision, battle.view(decision.side)).command
    assert battle.result


@pytest.mark.parametrize("seed", SEEDS)
def test_every_offered_option_is_accepted_and_previews_roll_nothing(seed):
    rng = random.Random(seed)
    for battle, command in play(seed + 1000):
        decision, before = battle.decision, battle.snapshot()
        action = rng.choice(decision.open_actions)
        options = list(decision.options(action.id))
        for option in rng.sample(options, min(len(options), 2)):
            option = rng.choice([option, *decision.variants(option)])
            assert decision.preview(option).title
            assert decision.label(option)
            assert battle.snapshot() == before
            battle.apply(option)
            battle.rewind(len(battle.history) - 1)
            decision = battle.decision
        assert battle.snapshot() == before
        battle.apply(command)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_refused_command_names_a_rule_and_changes_nothing(seed):
    rng, rules, refused = random.Random(seed), {rule.id for rule in RULES}, 0
    for battle, command in play(seed + 2000):
        before = battle.snapshot()
        for _ in range(3):
            wild = Command(
                rng.choice([*ACTIONS, "dance", command.action, command.action]),
                rng.randrange(-1, 25),
                rng.choice([None, (rng.randrange(-2, 18), rng.randrange(-2, 13))]),
                rng.choice(["", "", "sword", "sleep", "trip", "nonsense", command.item]),
                rng.choice(["", "", "unhorse", "quick", "move"]),
                tuple(rng.sample(range(20), rng.choice((0, 0, 2)))),
            )
            if refusal := battle.decision.refusal(wild):
                assert refusal.rule in rules
                with pytest.raises(Refused):
                    battle.apply(wild)
                refused += 1
            else:
                battle.apply(wild)
                battle.rewind(len(battle.history) - 1)
        assert battle.snapshot() == before
        battle.apply(command)
    assert refused


@pytest.mark.parametrize("seed", SEEDS)
def test_no_two_figures_share_a_square_and_no_cap_is_exceeded(seed):
    for battle, command in play(seed + 3000):
        battle.apply(command)
        # One who is stopped for a free attack may be half way through a friend's square.
        passing = {step.mover for step in battle.world.stack if isinstance(step, Walk)}
        taken = 0
        for figure in battle.view().figures:
            assert 0 <= figure.health.hp <= figure.health.most
            assert (
                not stranded(battle.world, figure.rider or figure)
                or figure.down
                or figure.id in passing
            )
            if figure.rider:
                assert figure.at == figure.rider.at
            elif figure.present and figure.id not in passing and not battle.result:
                assert not figure.mask & taken, figure
                taken |= figure.mask

    made, parrying, moves = Counter(), set(), Counter()
    for event in battle.events:
        if isinstance(event, AttackRolled):
            made[event.round, event.actor, event.forecast.kind] += 1
            assert (event.round, event.actor) not in parrying
        elif isinstance(event, Became) and event.state == "parrying":
            parrying.add((event.round, event.actor))
        elif isinstance(event, Moved) and event.rule in ("move", "run", "charge", "flight"):
            moves[event.round, event.actor] += len(event.route) - 1
    for (round_, actor, kind), count in made.items():
        nature = battle.world.figures[actor].nature
        caps = {
            "regular": max(len(nature.attacks), 1),
            "free-attack": 2 if nature.class_ == "fighter" else 1,
            "rampage": min(nature.level, 8),
            "quick-weapon": 2,
            "spells": 10,
            "improvise": 16,
        }
        assert count <= caps.get(kind, 1), kind
        own = ("regular", "charge", "meet-charge", "spells", "improvise")
        assert sum((round_, actor, each) in made for each in own) <= 1
    assert all(squares <= 20 for squares in moves.values())


def _comparable(forecast):
    """Near misses may change on the way: a charger leaves his friends, say."""
    return replace(forecast, near_misses=())


@pytest.mark.parametrize("seed", SEEDS)
def test_each_forecast_equals_the_roll_that_follows_it(seed):
    for battle, command in play(seed + 4000):
        decision = battle.decision
        foreseen = decision.preview(command).forecasts
        if decision.kind == "parry" and not foreseen:
            foreseen = (decision.threat,)
        events = battle.apply(command)
        for index, event in enumerate(events):
            if not isinstance(event, AttackRolled):
                continue
            forecast = event.forecast
            bonus = sum(modifier.value for modifier in forecast.modifiers)
            assert forecast.need == forecast.base - forecast.ac - bonus
            assert event.hit == (event.roll >= forecast.need and not event.strayed_to)
            assert forecast.chance == sum(map(forecast.hits, range(1, 21))) / 20
            earlier = events[:index]
            surprises = [e for e in earlier if isinstance(e, (AttackRolled, Damaged))] + [
                e for e in earlier if isinstance(e, Became) and e.actor != event.actor
            ]
            if foreseen and not surprises and event.actor == foreseen[0].attacker:
                assert _comparable(forecast) == _comparable(foreseen[0])
            after = events[index + 1 : index + 2]
            if event.hit and after and isinstance(after[0], Damaged):
                assert 1 <= after[0].amount <= forecast.most_damage


@pytest.mark.parametrize("seed", SEEDS)
def test_a_copy_made_at_any_decision_plays_on_identically(seed):
    twin = None
    for battle, command in play(seed + 5000):
        fresh = battle.copy()
        twin = twin or battle.copy()
        events = battle.apply(command)
        for copy in (fresh, twin):
            assert copy.apply(command) == events
            assert copy.snapshot() == battle.snapshot()
        fresh.close()


@pytest.mark.parametrize("seed", SEEDS)
def test_an_imagined_battle_offers_the_same_choice_and_holds_no_hidden_foe(seed):
    for battle, command in play(seed + 6000):
        decision = battle.decision
        dream = imagine(battle.view(decision.side), 1)
        assert (dream.decision.actor, dream.decision.kind) == (decision.actor, decision.kind)
        assert not dream.decision.refusal(command)
        assert dream.decision.preview(command) == decision.preview(command)
        assert not [f for f in dream.view().figures if f.undetected and f.side != decision.side]
        dream.apply(command)
        dream.close()
        battle.apply(command)
