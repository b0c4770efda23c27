"""What every power that a hit or a spell carries has in common."""

import pytest

from tests.rules.powers import beast, bite, both_sequences, caster, states

STATE_OF = {
    "poison": "poisoned", "paralysis": "held", "petrify": "petrified", "drain": "drained",
    "fear": "fleeing", "charm": "charmed", "grab": "grabbed",
}  # fmt: skip
every_power = pytest.mark.parametrize(("power", "state"), STATE_OF.items())
SAVED = [power for power in STATE_OF if power != "grab"]


@both_sequences
@every_power
def test_a_hit_brings_it_as_the_forecast_said(power, state, sequence):
    table = beast(bite(power), b="level=3", sequence=sequence)
    (effect,) = table.odds("A", "attack", "b").effects
    assert (effect.state, effect.rule) == (state, power)
    assert table.odds("A", "attack", "b").disabling == effect
    assert table.do("A", "attack", "b", hit=19, save=1).became(state) == "b"


@pytest.mark.parametrize("power", SAVED)
@pytest.mark.parametrize("bonus", [2, -3])
def test_a_bonus_eases_the_save_that_was_forecast(power, bonus):
    plain = beast(bite(power), b="level=3").odds("A", "attack", "b").effects[0]
    table = beast(bite(f"{power} {bonus:+}"), b="level=3")
    effect = table.odds("A", "attack", "b").effects[0]
    assert effect.chance == pytest.approx(plain.chance - bonus / 20)
    need = effect.note.check.need
    table.do("A", "attack", "b", hit=19, save=need)
    assert table.checks(power) == [("d20", need, True)] and not table.became(STATE_OF[power])


@both_sequences
@every_power
def test_a_sacrificed_shield_stops_it(power, state, sequence):
    table = beast(bite(power), b="shield", sequence=sequence)
    table.do("A", "attack", "b", hit=19, stop="shield-sacrifice").answer("sacrifice_shield")
    assert not (table.became(state) or table.checks(power) or table.lost("b"))


@both_sequences
@every_power
def test_a_parry_that_turns_the_blow_stops_it(power, state, sequence):
    table = beast(bite(power), A="dex=18", b="dex=3 weapon=dagger", sequence=sequence)
    need = table.odds("A", "attack", "b").need
    table.do("A", "attack", "b", hit=need, stop="parry")
    assert table.asked == ("b", "parry")
    table.answer("parry", hit=need)
    assert table.blows == ["A>b"] and not table.became(state)


@every_power
def test_a_hit_on_the_horse_spares_the_rider_and_a_horse_has_no_mind_to_sway(power, state):
    table = beast(bite(power), b="mount=light_horse")
    table.do("A", "attack", "b's horse", hit=19, save=1)
    assert table.became(state) == ("" if power in ("fear", "charm") else "b's horse")


@every_power
def test_one_who_is_immune_makes_no_save_and_the_forecast_says_so(power, state):
    table = beast(bite(power), b=f"immune={power}")
    odds = table.odds("A", "attack", "b")
    assert not odds.effects and "immunity" in [note.rule for note in odds.near_misses]
    table.do("A", "attack", "b", hit=19)
    assert (table.lost("b"), table.checks(power), table.became(state)) == (1, [], "")


@every_power
def test_the_undead_can_only_be_grabbed_or_petrified(power, state):
    table = beast(bite(power), b="zombie").do("A", "attack", "b", hit=19)
    assert bool(table.became(state)) == (power in ("grab", "petrify"))


@both_sequences
@every_power
def test_a_spell_brings_it_with_no_roll_to_hit(power, state, sequence):
    table = caster(power, b="level=3 shield", sequence=sequence)
    assert [e.state for e in table.preview("A", "cast", "b", item="hex").effects] == [state]
    assert table.refusal("A", "cast", "c", item="hex") == "spells"
    table.do("A", "cast", "b", item="hex", save=1)
    assert state in states(table, "b") and not table.blows


def test_an_area_falls_on_foes_alone_and_a_burst_with_no_range_is_round_the_caster():
    table = caster("charm", spell={"range": 0, "shape": "burst", "length": 10}, sketch="DAb.c")
    (command,) = table.decision("A", "cast").options("cast")
    assert table.do("A", "cast", command.square, item="hex").became("charmed") == "b"


def test_a_spell_may_be_for_some_kinds_only():
    kinds = {"harms": ["humanoid"], "spares": ["large"], "range": 60}
    table = caster("charm", spell=kinds, sketch="Abcd./.....", c="wolf", d="large")
    assert [table.refusal("A", "cast", n, item="hex") for n in "bcd"] == [None, "spells", "spells"]


@pytest.mark.parametrize(("at_will", "left"), [(True, ("hex",)), (False, ())])
def test_a_power_at_will_is_not_used_up(at_will, left):
    table = caster("fear", spell={"at_will": at_will}).do("A", "cast", "b", item="hex", save=20)
    assert table["A"].magic.powers == left


def test_an_attack_may_have_only_an_effect_and_its_own_bonus():
    table = beast(bite("paralysis", damage="none", to_hit=2))
    assert table.modifiers("A", "attack", "b") == {"to-hit": 2}
    table.do("A", "attack", "b", hit=19)
    assert (table.lost("b"), table.became("held")) == (0, "b")


CLAW, STING = {"id": "claw", "damage": "2"}, bite("poison", id="sting", routine=2)


@both_sequences
def test_a_monster_makes_one_of_its_routines(sequence):
    table = beast(CLAW, CLAW, STING, sequence=sequence)
    turn = table.decision("A", "attack")
    offered = {c.intent: turn.preview(c) for c in turn.options("attack")}
    assert {i: [f.weapon for f in p.forecasts] for i, p in offered.items()} == {
        "": ["claw", "claw"],
        "sting": ["sting"],
    }
    assert offered["sting"].title == "Attack with sting"
    table.do("A", "attack", "b", intent="sting", hit=19)
    assert (table.blows, table.became("poisoned")) == (["A>b"], "b")


def test_a_charge_may_use_an_alternative_and_a_second_claw_may_not():
    table = beast(CLAW, CLAW, STING, sketch="A...b")
    assert table.odds("A", "charge", "b", intent="sting").weapon == "sting"
    table = beast(CLAW, CLAW, STING).do("A", "attack", "b")
    assert table.battle.decision.refusal(table.command("attack", "b", intent="sting"))
