"""What stops a spell or a scroll."""

from tests.rules.table import Table

MAGIC = "magic_user spells=shield,shocking_grasp powers=bless +scroll:shield +wand:shield"
KEYS = ("shield", "scroll:shield", "wand:shield", "bless")


def refusals(table):
    return [table.refusal("A", "cast", item=key) for key in KEYS]


def test_contact_bars_spells_and_scrolls_but_not_devices_or_inborn_powers():
    assert refusals(Table("Ab", A=MAGIC)) == ["casting", "casting", None, None]


def test_a_spell_may_say_that_it_works_in_contact():
    assert Table("Ab", A=MAGIC).refusal("A", "cast", "b", "shocking_grasp") is None


def test_damage_bars_them_for_that_round_only_and_the_spell_is_kept():
    table = Table("A...b", A=MAGIC, b="light_crossbow").do(
        "b", "shoot", "A", phase="surprise", hit=15
    )
    assert refusals(table) == ["casting", "casting", None, None]
    assert refusals(table.next_round()) == [None] * 4


def test_a_quicker_casters_hit_spoils_even_a_touch_spell():
    table = Table("Ab", A=MAGIC, b="dex=15 spells=shocking_grasp").do(
        "b", "cast", "A", "shocking_grasp", hit=15
    )
    assert table.refusal("A", "cast", "b", "shocking_grasp") == "casting"


def test_a_miss_or_a_hit_taken_on_the_shield_spoils_nothing():
    for roll in (3, 15):
        table = Table("A...b", A="cleric shield spells=bless", b="light_crossbow")
        table.do("b", "shoot", "A", phase="surprise", hit=roll, stop="shield-sacrifice")
        if roll == 15:
            table.answer("sacrifice_shield")
        assert table.refusal("A", "cast", item="bless") is None


def test_left_out_nothing_bars_a_spell():
    assert refusals(Table("Ab", A=MAGIC, off=["casting"])) == [None] * 4
