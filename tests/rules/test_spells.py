"""The thirteen spells, breath, scrolls and wands."""

import pytest

from game.core.events import (
    Cast,
    Damaged,
)
from tests.rules.table import OWN_SPELLS, Table, apart, by_rule


def caster(sketch, spell, words="", **keys):
    return Table(sketch, A=f"magic_user spells={spell} {words}", spell=OWN_SPELLS, **keys)


def field(width, height, **places):
    rows = [["."] * width for _ in range(height)]
    for name, (x, y) in places.items():
        rows[y][x] = name
    return "/".join(map("".join, rows))


def test_a_spell_is_used_up_by_casting():
    table = caster("A.....b", "magic_missile,magic_missile")
    for _ in range(2):
        table.do("A", "cast", "b", "magic_missile").next_round()
    assert table.refusal("A", "cast", "b", "magic_missile") == "spells"


@pytest.mark.parametrize(
    ("spell", "feet"),
    [
        ("hold_person", 120),
        ("magic_missile", 210),
        ("sleep", 240),
        ("web", 10),
        ("fire_ball", 240),
        ("lightning_bolt", 240),
        ("shocking_grasp", 5),
    ],
)
def test_a_spell_reaches_its_range_and_no_further(spell, feet):
    for squares, refusal in ((feet // 5, None), (feet // 5 + 1, "spells")):
        table = caster(apart(squares), spell)
        assert table.refusal("A", "cast", "b", spell, square=(squares, 0)) == refusal


@pytest.mark.parametrize("spell", ["hold_person", "magic_missile", "fire_ball"])
def test_a_spell_needs_sight(spell):
    assert caster("A.#.b", spell).refusal("A", "cast", "b", spell, square=(4, 0)) == "sight"


@pytest.mark.parametrize(("wounds", "left"), [(10, 3), (2, 0)])
def test_cure_light_wounds_heals_by_touch_up_to_the_full_hit_points(wounds, left):
    table = caster("AC.D..b", "cure_light_wounds", C=f"wounds={wounds}", D="wounds=5")
    assert table.refusal("A", "cast", "D", "cure_light_wounds") == "spells"
    assert table.do("A", "cast", "C", "cure_light_wounds", healing=6).lost("C") == left


def test_remove_fear_stops_a_flight_and_counts_as_a_rally():
    table = caster("AC..b/D....", "remove_fear", C="veteran fleeing", D="veteran")
    assert table.refusal("A", "cast", "D", "remove_fear") == "spells"
    assert not table.do("A", "cast", "C", "remove_fear")["C"].fleeing
    assert table.view.morale(table["C"]).rallied_at == 0


def test_bless_gives_friends_within_sixty_feet_one_to_hit_and_damage():
    table = caster(field(15, 2, A=(0, 0), C=(12, 0), D=(13, 0), b=(12, 1)), "bless")
    table.do("A", "cast", item="bless").next_round()
    assert table.became("blessed") == "AC"
    assert (table.modifiers("C", "attack", "b"), table.odds("C", "attack", "b").damage) == (
        {"spells": 1},
        "1d6+1",
    )
    assert table.modifiers("D", "attack", "b") == {}


@pytest.mark.parametrize(("others", "need"), [("", 19), ("c", 18), ("cd", 17), ("cde", 16)])
def test_hold_person_is_harder_to_save_against_for_each_target_short_of_four(others, need):
    table = caster("A..bcdef", "hold_person").do(
        "A", "cast", "b", "hold_person", others=others, save=[need - 1, need, 20, 20]
    )
    assert {number for _, number, _ in table.checks("spells")} == {need}
    assert table.next_round(2).became("held") == "b"
    assert table["b"].held


def test_hold_person_takes_four_living_humanoids_at_most_and_each_once():
    table = caster("A..bcdefghi", "hold_person", g="skeleton", h="wolf", i="ogre")
    for target, others in (("b", "cdef"), ("b", "b"), ("g", ""), ("h", ""), ("i", "")):
        assert table.refusal("A", "cast", target, "hold_person", others=others) == "spells"


@pytest.mark.parametrize(("level", "darts"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3)])
def test_magic_missile_is_a_dart_for_every_two_levels_with_a_save_and_no_hit_roll(level, darts):
    table = caster("A...b", "magic_missile", f"level={level}")
    table.do("A", "cast", "b", "magic_missile", damage=[4] * 3)
    assert (table.blows, len(table.checks("spells")), table.lost("b")) == ([], darts, 5 * darts)


def test_each_dart_is_saved_against_by_itself_and_the_forecast_says_so():
    table = caster("A...bc", "magic_missile", "level=5", b="plate shield")
    one, other = table.preview("A", "cast", "b", "magic_missile", others="c").effects
    assert (one.chance, other.chance) == (1 - 0.25**2, 0.75)
    assert one.chance * one.damage == pytest.approx(2 * 0.75 * 4.5)
    table.do("A", "cast", "b", "magic_missile", others="c", save=[16, 15, 15], damage=[2, 3])
    assert (table.lost("b"), table.lost("c")) == (3, 4)


def test_no_dart_is_wasted_on_a_save_by_the_fallen():
    table = caster("A...bc", "magic_missile", "level=5", b="hp=1")
    assert len(table.do("A", "cast", "b", "magic_missile").checks("spells")) == 1


def test_missiles_without_a_save_roll_to_hit_once_for_every_two_levels():
    table = caster("A...b", "darts", "level=5").do("A", "cast", "b", "darts", hit=15, damage=4)
    assert (len(table.blows), table.lost("b"), table.checks("spells")) == (3, 5, [])


def test_missiles_without_a_save_may_be_split_and_are_aimed_as_missiles():
    table = caster(apart(29) + "c", "darts", "level=3 dex=13", c="on=*")
    table.do("A", "cast", "b", "darts", others="c")
    assert (table.blows, by_rule(table.blow)) == (
        ["A>b", "A>c"],
        {"range": -1, "dexterity": 1, "cover": -2},
    )


def test_sleep_takes_friend_and_foe_within_ten_feet_but_not_the_undead():
    table = caster("A..bCde.f.", "sleep", d="skeleton").do("A", "cast", (5, 0), "sleep", count=16)
    assert table.became("asleep") == "bCe"


def test_only_the_classed_save_against_sleep_and_one_who_does_still_uses_his_share():
    table = caster("A..bcde", "sleep", c="orc", d="orc", e="orc")
    effects = table.preview("A", "cast", (3, 0), "sleep").effects
    assert [effect.chance for effect in effects[:2]] == [0.75, 1]
    table.do("A", "cast", (3, 0), "sleep", count=2, save=[20] * 4)
    assert (table.became("asleep"), len(table.checks("spells"))) == ("c", 1)


def test_anyone_saves_against_a_web():
    table = caster("A.b/..c", "web", b="orc", c="wolf").do("A", "cast", (2, 0), "web", save=[20, 1])
    assert table.became("webbed") == "c"


@pytest.mark.parametrize(
    ("level", "roll", "sleepers"),
    [(0, 2, 2), (1, 3, 3), (2, 2, 2), (3, 1, 1), (3, 3, 3), (4, 9, 1), (5, 9, 0)],
)
def test_sleep_takes_as_many_as_the_dice_for_their_size_say(level, roll, sleepers):
    table = caster("A..bcde", "sleep", **dict.fromkeys("bcde", f"monster level={level}"))
    assert len(table.do("A", "cast", (4, 0), "sleep", count=roll).became("asleep")) == sleepers


def test_sleep_over_mixed_sizes_starts_with_the_weakest_and_shares_its_strength():
    table = caster("A..bcde", "sleep", b="gnoll", c="gnoll", d="orc", e="orc")
    assert table.do("A", "cast", (4, 0), "sleep", count=[4, 2]).became("asleep") == "deb"


def test_shield_gives_ac_two_against_missiles_and_four_otherwise():
    table = caster("A.b", "shield", b="spear").do("A", "cast", item="shield")
    assert (table.odds("b", "throw", "A").ac, table.odds("b", "attack", "A").ac) == (2, 4)


def test_shield_never_makes_armour_worse():
    assert (
        caster("A.b", "shield", "plate").do("A", "cast", item="shield").odds("b", "attack", "A").ac
        == 3
    )


def test_burning_hands_does_the_level_to_all_in_a_fan_who_fail_a_save():
    places = {
        "A": (0, 2),
        "C": (1, 2),
        "b": (6, 1),
        "d": (6, 3),
        "e": (7, 2),
        "f": (6, 0),
        "g": (2, 1),
    }
    table = caster(field(8, 5, **places), "burning_hands", "level=4").do(
        "A", "cast", (6, 2), "burning_hands", save=[1, 20, 1]
    )
    assert [table.lost(name) for name in places] == [0, 0, 4, 4, 0, 0, 0]


@pytest.mark.parametrize(("roll", "lost"), [(16, 0), (15, 11)])
def test_shocking_grasp_needs_no_hit_but_allows_a_save_and_adds_the_level(roll, lost):
    table = caster("Ab", "shocking_grasp", "level=3")
    table.do("A", "cast", "b", "shocking_grasp", save=roll, damage=8)
    assert (table.lost("b"), table.blows) == (lost, [])


@pytest.mark.parametrize(("roll", "lost"), [(9, 0), (10, 11)])
def test_a_shock_without_a_save_needs_a_hit(roll, lost):
    table = caster("Ab", "jolt", "level=3").do("A", "cast", "b", "jolt", hit=roll, damage=8)
    assert table.lost("b") == lost


@pytest.mark.parametrize("spell", ["flare", "breath"])
@pytest.mark.parametrize(("hp", "left"), [(30, 22), (5, 1), (1, 1)])
def test_a_save_that_halves_leaves_at_least_one_hit_point(spell, hp, left):
    table = Table("A...b", A=f"powers={spell}", b=f"hp={hp}", spell=OWN_SPELLS)
    table.do("A", "cast", (4, 0), spell, damage=17, save=20)
    assert (table["b"].health.hp, table["b"].present) == (left, True)


def test_invisibility_hides_a_rider_with_his_horse_however_they_move():
    table = caster("A.C......b", "invisibility", C="mount=light_horse").do(
        "A", "cast", "C", "invisibility"
    )
    table.do("C", "run", (5, 0))
    assert [figure.name for figure in table.battle.view("red").figures] == ["A", "b"]


def test_web_fills_two_by_four_squares_broadside_and_catches_only_those_there():
    table = caster("..b.../A.c.../...d../.....e", "web").do("A", "cast", (2, 1), "web")
    assert set(table.events(Cast)[0].squares) == {(x, y) for x in (2, 3) for y in range(4)}
    assert not table.stage(check=[20] * 3).do("e", "move", (3, 3))["e"].webbed
    assert table.became("webbed") == "bcd"


def test_fire_ball_rolls_once_for_all_within_twenty_feet_and_a_save_avoids_it():
    places = {"A": (0, 0), "b": (6, 0), "C": (10, 4), "d": (11, 0), "e": (2, 0)}
    table = caster(field(12, 5, **places), "fire_ball", "level=5")
    table.do("A", "cast", (6, 0), "fire_ball", damage=17, save=[1, 20, 1])
    assert [table.lost(name) for name in places] == [0, 17, 0, 0, 17]
    assert {event.dice for event in table.events(Damaged)} == {"5d6"}


def test_a_fire_ball_burns_its_caster_horses_and_the_hidden_but_not_through_walls():
    table = caster("A.bc#d", "fire_ball", b="mount=light_horse", c="hidden").do(
        "A", "cast", (2, 0), "fire_ball", damage=1
    )
    assert [table.lost(name) for name in ("A", "b", "b's horse", "c", "d")] == [1, 1, 1, 1, 0]


def test_a_large_creature_is_burnt_once():
    table = caster("A.....b./........", "fire_ball", b="dragon")
    assert table.do("A", "cast", (6, 0), "fire_ball", damage=5).lost("b") == 5


def test_an_area_spell_can_be_cast_round_a_corner_at_a_foe_out_of_sight():
    table = caster("A......./######../......b.", "fire_ball")
    assert table.do("A", "cast", (6, 0), "fire_ball").lost("b") == 1


def test_lightning_runs_sixty_feet_on_from_the_square_aimed_at():
    places = {"A": (0, 0), "b": (2, 0), "c": (3, 0), "d": (14, 0), "e": (15, 0), "f": (5, 1)}
    table = caster(field(16, 2, **places), "lightning_bolt", "level=5")
    table.do("A", "cast", (3, 0), "lightning_bolt", damage=20)
    assert [table.lost(name) for name in places] == [0, 0, 20, 20, 0, 0]


def test_a_save_avoids_lightning():
    table = caster("A.b", "lightning_bolt").do("A", "cast", (2, 0), "lightning_bolt", save=20)
    assert not table.lost("b")


def test_lightning_ends_at_the_first_wall():
    table = caster("A.b.#.c", "lightning_bolt").do("A", "cast", (2, 0), "lightning_bolt")
    assert (table.lost("b"), table.lost("c")) == (1, 0)


def test_no_slant_lets_lightning_through_a_pillar():
    rows = ["A" + "." * 13, *["." * 14] * 8, "." * 13 + "b"]
    for aim in ((3, 1), (3, 2), (5, 1), (5, 2), (5, 3), (4, 3)):
        line = (
            caster("/".join(rows), "lightning_bolt")
            .preview("A", "cast", aim, "lightning_bolt")
            .area
        )
        for place, (x, y) in enumerate(line[1:5], 1):
            walled = [*rows[:y], rows[y][:x] + "#" + rows[y][x + 1 :], *rows[y + 1 :]]
            table = caster("/".join(walled), "lightning_bolt")
            assert table.preview("A", "cast", aim, "lightning_bolt").area == line[:place], aim


def test_a_dragon_breathes_three_times_in_a_cone_of_ninety_by_thirty_feet():
    places = {"A": (0, 4), "b": (19, 1), "c": (19, 7), "d": (20, 4), "e": (19, 0)}
    table = Table(field(21, 9, **places), A="dragon")
    for _ in range(3):
        table.do("A", "cast", (19, 4), "breath", damage=8, save=[1, 20]).next_round()
    assert [table.lost(name) for name in places] == [0, 24, 12, 0, 0]
    assert table.events(Damaged)[0].dice == "6d6"
    assert table.refusal("A", "cast", (19, 4), "breath") == "spells"


def test_a_scroll_works_once_and_only_for_a_class_that_has_the_spell():
    table = Table("AC....b", A="magic_user +scroll:magic_missile", C="cleric +scroll:magic_missile")
    assert table.refusal("C", "cast", "b", "scroll:magic_missile") == "spells"
    assert table.do("A", "cast", "b", "scroll:magic_missile").carries("A") == []


@pytest.mark.parametrize("device", ["wand", "focus"])
def test_a_device_works_for_anyone_until_its_charges_are_gone(device):
    table, key = Table("A....b", A=f"+{device}:magic_missile:2"), f"{device}:magic_missile"
    for _ in range(2):
        table.do("A", "cast", "b", key).next_round()
    assert (len(table.events(Damaged)), table.refusal("A", "cast", "b", key)) == (2, "spells")


@pytest.mark.parametrize(
    ("user", "dice"),
    [("fighter level=9", "5d6"), ("magic_user", "5d6"), ("magic_user level=7", "7d6")],
)
def test_a_wand_works_at_the_lowest_level_that_can_cast_it_or_its_casters_own(user, dice):
    table = Table(apart(6), A=f"{user} +wand:fire_ball").do("A", "cast", (6, 0), "wand:fire_ball")
    assert table.events(Damaged)[0].dice == dice


def test_left_out_nobody_casts():
    assert caster("A..b", "shield", off=["spells"]).refusal("A", "cast", item="shield") == "spells"


def test_a_blessing_needs_no_sight():
    assert caster("A#C..b", "bless").do("A", "cast", item="bless").became("blessed") == "AC"


def test_an_area_with_a_rider_in_it_is_worth_a_stop():
    table = Table("b.....A", A="magic_user spells=burning_hands", b="knight")
    assert table.decision("A", "cast").worthwhile
    table = Table("b......A", A="magic_user spells=burning_hands", b="knight")
    assert not table.decision("A", "cast").worthwhile


@pytest.mark.parametrize("effect", ["sleep", "web"])
def test_save_halves_gives_no_save_against_what_does_no_damage(effect):
    spell = {"effect": effect, "range": 10, "shape": "burst", "length": 5, "save_halves": True}
    spell |= {"counts": ["2d8"]} if effect == "sleep" else {}
    table = Table("A.b", A="powers=own", spell={"own": spell})
    assert table.do("A", "cast", (2, 0), "own", save=20)["b"].helpless


def test_the_chance_to_fell_counts_each_dart_and_each_save():
    table = caster("A...b", "magic_missile", "level=3")
    (effect,) = table.preview("A", "cast", "b", "magic_missile").effects
    one, both = 2 * 0.75 * 0.25, 0.75**2
    assert effect.note.fells(7) == pytest.approx(one / 6 + both * 30 / 36)
    assert effect.note.fells(15) == 0
