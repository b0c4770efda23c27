"""The longer weapon opens a fight, and the shorter leads after that."""

import pytest

from tests.rules.table import Table

RATINGS = {
    "dagger": 1,
    "mace": 3,
    "club": 3,
    "spear": 8,
    "halberd": 9,
    "wolf": None,
    "fist": None,
    "short_bow": None,
}


def leader(a, b, quicker, first_round):
    """Who strikes first one on one, straight from the rule's words."""
    mine, theirs = RATINGS[a], RATINGS[b]
    if mine == theirs or (None in (mine, theirs) and not first_round):
        return quicker
    if None in (mine, theirs):
        return "b" if mine is None else "A"
    return "A" if (mine > theirs) == first_round else "b"


def fight_a_round(table):
    """Each attacks as soon as he is asked. Returns who rolled first."""
    before = len(table.blows)
    while table.view.round == table.round and len(table.blows) < before + 2:
        name, _ = table.asked
        attack = table.command("attack", "b" if name == "A" else "A")
        table.answer(*(() if table.battle.decision.refusal(attack) else ("attack", attack.target)))
    return table.blows[before][0]


@pytest.mark.parametrize("sketch", ["Ab", "A.b"])
@pytest.mark.parametrize("a", RATINGS)
def test_every_pairing_strikes_in_the_right_order_in_first_and_later_rounds(a, sketch):
    for b in RATINGS:
        for quicker, dex in (("A", 12), ("b", 8)):
            table = Table(sketch, A=f"{a} dex={dex}", b=b)
            assert fight_a_round(table) == leader(a, b, quicker, True), (b, quicker)
            assert fight_a_round(table.next_round()) == leader(a, b, quicker, False), (b, quicker)


@pytest.mark.parametrize("a", RATINGS)
def test_a_lunge_brings_in_one_who_could_not_step_up_himself(a):
    for b in ("dagger", "mace", "spear", "wolf"):
        for quicker, dex in (("A", 12), ("b", 8)):
            table = Table("A.b", A=f"{a} dex={dex}", b=f"{b} prone").do(
                "A", "attack", "b", square=(1, 0)
            )
            table.do("b", "attack", "A")
            assert table.blows[0][0] == leader(a, b, quicker, True), (b, quicker)
            assert len(table.blows) == 2


def test_a_spear_that_has_passed_still_meets_a_lunge_first():
    table = Table("A.b", b="spear").do("b", "pass", phase="melee")
    assert [
        risk.rule for risk in table.battle.decision.preview(table.command("attack", "b")).risks
    ] == ["strike-order"]
    assert table.do("A", "attack", "b").do("b", "attack", "A").blows == ["b>A", "A>b"]


def test_a_lunger_who_is_dropped_first_makes_no_blow():
    table = (
        Table("A.b...C", A="hp=1", b="spear").do("A", "attack", "b").answer("attack", "A", hit=15)
    )
    assert table.next_round().blows == ["b>A"]


def test_fresh_fights_go_first_high_to_low_then_the_rest_low_to_high():
    table = Table(
        "Ab...Cd...Ef", A="engaged", b="dagger", C="mace", d="spear", E="wolf", f="battle_axe"
    )
    assert table.turns("melee") == "dfCEbA"


def test_one_old_foe_in_reach_puts_a_figure_among_the_rest():
    assert Table("bAc", A="spear", b="dagger engaged", c="mace").turns("melee") == "cbA"


def test_the_weaponless_go_just_before_their_first_slower_foe_or_else_last():
    keys = {"b": "dagger dex=16", "c": "spear dex=9", "D": "mace engaged", "e": "engaged"}
    assert Table("bAc...De", A="wolf engaged dex=12", **keys).turns("melee") == "bDeAc"
    assert Table("bAc...De", A="wolf engaged dex=5", **keys).turns("melee") == "bDecA"


def test_one_who_draws_a_weapon_that_would_strike_later_waits_for_that_place():
    table = Table("Ab", A="spear +dagger", b="mace").until("A", "melee")
    assert table.answer("fast_draw", item="dagger").turns("melee") == "bA"


def test_a_quick_drawn_great_sword_does_not_strike_in_a_daggers_place():
    table = Table("Ab", A="dagger +great_sword skills=quick_draw", b="mace").stage(skill=[6, 6])
    table.next_round().until("A", "melee").answer("quick_draw", item="great_sword")
    assert table.turns("melee") == "bA"


def test_drawing_a_weapon_that_would_strike_sooner_keeps_the_place():
    table = Table("Ab", A="mace +sword", b="dagger").until("A", "melee")
    assert table.answer("fast_draw", item="sword").turns("melee") == "Ab"


def test_left_out_melee_goes_by_dex():
    assert Table("Ab", A="dagger", b="pike", off=["strike-order"]).turns("melee") == "Ab"


def test_drawing_a_slower_weapon_in_the_same_motion_as_an_attack_only_draws():
    table = Table("Ab", A="long_bow +sword dex=18", b="dagger").next_round().until("A", "melee")
    preview = table.battle.decision.preview(table.command("attack", "b", "sword"))
    assert "strike-order" in [note.rule for note in preview.costs]
    table.answer("attack", "b", item="sword")
    assert (table.holds("A"), table.blows, table.asked) == ("sword", [], ("b", "turn"))
    assert table.answer("attack", "A").answer("attack", "b").blows == ["b>A", "A>b"]
