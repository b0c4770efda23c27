"""Prices follow from what a figure is. The constants are fitted, so no number is pinned."""

import pytest

from game.files.content.tables import shipped_content
from game.files.content.units import make_unit
from game.files.scenarios.reader import scenario_from
from game.generator.points import chance_to_win, itemised, least_price, price, prices, totals
from game.systems.muster import average_hit_points

CONTENT = shipped_content()


def unit(creature="veteran", **keys):
    return make_unit(CONTENT, {"creature": creature, **keys})


def cost(creature="veteran", against=(), **keys):
    return price(CONTENT, unit(creature, **keys), against)


def test_every_creature_has_a_price_and_a_veteran_sets_the_scale():
    assert all(price(CONTENT, kind) >= 1 for kind in CONTENT.creatures.values())
    assert cost() == 20
    ladder = [cost(kind) for kind in ("peasant", "orc", "ogre", "troll", "dragon")]
    assert ladder == sorted(set(ladder))


@pytest.mark.parametrize(
    "better",
    [
        {"level": 10},
        {"hp": 70},
        {"armour": "plate"},
        {"weapon": "sword +2"},
        {"carries": ["dagger", "long_bow"]},
        {"carries": ["dagger", "healing_potion", "healing_potion"]},
        {"carries": ["dagger", "wand:fire_ball:2"]},
        {"mount": "heavy_warhorse"},
        {"powers": ["petrifying_gaze"]},
        {"regenerates": 2},
        {"morale": "hero"},
        {"immune": ["plain_weapons"]},
    ],
    ids=str,
)
def test_what_makes_a_figure_better_makes_it_dearer(better):
    assert cost(**{"level": 9} | better) > cost(level=9)


def test_wounds_lower_a_price_and_unrolled_hit_points_are_average():
    assert cost(level=4, wounds=10) == cost(level=4, hp=8) < cost(level=4) == cost(level=4, hp=18)
    figures = unit(), unit(level=2), unit(level=3, con=18), unit("goblin"), unit(hp="2d6+1")
    assert [average_hit_points(CONTENT, each) for each in figures] == [5, 9, 23, 4, 8]


def test_a_novice_with_sleep_is_no_bargain():
    novice = {"creature": "wizard", "level": 1}
    assert cost(**novice, spells=["sleep"]) > cost(**novice, spells=[]) + cost()


def test_a_fire_ball_is_no_bargain():
    assert cost("wizard", spells=["fire_ball"]) > cost("wizard", spells=[]) + 2 * cost()


def test_what_steel_cannot_hurt_is_cheaper_only_against_those_who_can():
    steel, silver = [unit()], [unit(weapon="silver sword")]
    assert cost("werewolf", silver) < cost("werewolf", steel) == cost("werewolf")
    assert (
        cost("gargoyle", silver) == cost("gargoyle") > cost("gargoyle", [unit(weapon="sword +1")])
    )


def test_what_wins_by_itself_against_plain_steel_costs_as_much_as_a_small_army():
    assert cost("wight") > 8 * cost()
    some, every = [unit(), unit(), unit(weapon="sword +1")], [unit(weapon="sword +1")]
    assert least_price(CONTENT, unit("wight")) == cost("wight", every) < cost("wight", some)
    assert least_price(CONTENT, unit("ogre")) == cost("ogre")


def test_magic_costs_less_against_foes_whom_it_does_not_suit_and_never_more():
    men, knights, wolves = [unit()] * 8, [unit("knight")] * 8, [unit("wolf")] * 16
    assert cost("priest", wolves) < cost("priest", men) <= cost("priest", knights) == cost("priest")
    assert cost("wizard", [unit("mammoth")]) < cost("wizard", men)
    assert cost("medusa", [unit("giant_rat")] * 20) < cost("medusa", [unit("hill_giant")] * 2)
    assert cost("knight", wolves) == cost("knight", men) == cost("knight")


def test_more_foes_never_make_magic_cheaper():
    kinds = ["wolf", "orc", "skeleton", "ogre", "goblin", "knight", "bear"]
    for caster in ("wizard", "priest", "harpy", "chimera"):
        costs = [cost(caster, [*map(unit, kinds[:count])]) for count in range(1, 8)]
        assert costs == sorted(costs) and costs[0] < costs[-1] <= cost(caster)


def test_turning_counts_against_the_dead():
    living = unit("skeleton", traits=["animal"])
    assert cost("priest", [unit("skeleton")] * 8) > cost("priest", [living] * 8)


def test_what_steel_cannot_hurt_is_cheaper_against_a_breath_that_can():
    assert cost("wight", [unit("hell_hound")]) < cost("wight", [unit("wolf")]) == cost("wight")


def test_a_saving_against_the_foes_is_a_part_of_its_own():
    wolves = [unit("wolf")] * 5
    *parts, (_, saving) = itemised(CONTENT, unit("priest"), wolves)
    assert parts == [*itemised(CONTENT, unit("priest"))]
    assert saving == cost("priest", wolves) - cost("priest") < 0


def test_a_spell_costs_more_for_its_area_and_its_range():
    def priced(**keys):
        spell = {"effect": "blast", "shape": "burst", "length": 5, "range": 30, "dice": "6d6"}
        row = {"creature": "ogre", "side": "a", "at": [0, 0], "powers": ["bang"]}
        data = {"grid": "..\n..", "unit": [row], "spell": {"bang": spell | keys}}
        return prices(scenario_from(data))[0]

    assert cost("ogre") < priced() < min(priced(length=20), priced(range=240))


@pytest.mark.parametrize("creature", ["knight", "wizard", "lich", "giant_rat", "light_horse"])
def test_the_parts_of_a_price_add_up_to_it(creature):
    assert sum(points for _, points in itemised(CONTENT, unit(creature))) == cost(creature)


def test_a_players_own_creatures_and_house_rules_are_priced():
    own = {
        "bear": {"level": 6, "attacks": ["bite 2d8"]},
        "statue": {
            "move": 0,
            "ac": -9,
            "attacks": [{"id": "stare", "damage": "none", "inflicts": ["fear"]}],
        },
        "god": {"level": 99, "immune": ["plain_weapons", "silver_weapons", "magic_weapons"]},
    }
    rows = [{"creature": key, "side": "a", "at": [n, 0]} for n, key in enumerate(own)]
    rows.append({"creature": "veteran", "side": "b", "at": [3, 0]})
    data = {"grid": "....", "creature": own, "unit": rows, "weapon": {"sword": {"damage": "3d6"}}}
    bear, statue, god, veteran = prices(scenario := scenario_from(data))
    assert god > bear > cost("ogre") and statue > 0 and veteran > cost()
    assert totals(scenario) == {"a": bear + statue + god, "b": veteran}


def test_the_chance_to_win_goes_by_the_ratio_of_points():
    assert chance_to_win(80, 80) == 0.5 < chance_to_win(100, 80) == chance_to_win(200, 160)
    assert chance_to_win(100, 80) + chance_to_win(80, 100) == pytest.approx(1)


def test_dice_that_come_to_less_than_nothing_still_give_a_price():
    bad = "1d20-15"
    row = {"side": "a", "at": [0, 0], "morale": bad, "powers": ["dud"], "carries": ["vinegar"]}
    row["attacks"] = [{"id": "hug", "damage": bad, "inflicts": [f"grab {bad}"]}]
    spell = {"effect": "blast", "shape": "burst", "length": 10, "dice": bad}
    tables = {"spell": {"dud": spell}, "gear": {"vinegar": {"use": "potion", "heals": "1d100-90"}}}
    assert prices(scenario_from({"grid": "..", "unit": [row], **tables}))[0] >= 1
