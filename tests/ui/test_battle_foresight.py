"""Seeing it coming: targets' chances, the danger in a square, morale, and the round's choice."""

from unittest import mock

import pytest

from game.core.commands import Command
from game.files.scenarios.catalog import find_battle
from game.files.scenarios.reader import load_scenario
from game.ui.screens.battle import foresight
from tests.ui.battlefield import MAGE, Player, ann, rex, scenario, unit


def orc(name, at, **more):
    return unit(name, "red", at, **{"creature": "orc", "morale": "low", "dex": 9} | more)


def test_every_target_shows_its_chances_with_no_hovering():
    player = Player(scenario(ann(weapon="long_bow"), rex((7, 2), hp=3), orc("Mog", (9, 4), hp=20)))
    tags, decision = player.marks.tags, player.battle.decision
    for foe in (player["Rex"], player["Mog"]):
        (blow,) = decision.preview(Command("shoot", foe.id)).forecasts
        assert tags[foe.id].chance == blow.chance
        assert tags[foe.id].fells == pytest.approx(blow.would_fell(foe.health.hp))
    assert tags[player["Rex"].id].fells > 0 == tags[player["Mog"].id].fells
    player.look("Rex")
    assert player.marks.tags == tags


def test_both_chances_fit_on_the_small_squares_of_a_wide_map():
    player = Player(scenario(ann(weapon="long_bow"), rex((7, 2), hp=2), width=24))
    tag = player.marks.tags[player["Rex"].id]
    assert player.screen.board.rect_of((7, 2)).w <= 30
    assert tag.fells > 0.1 and player.sees(f"{tag.chance:.0%} · {tag.fells:.0%} fells")


def test_the_tags_follow_the_spell_that_is_chosen():
    player = Player(scenario(ann(**MAGE, spells=["magic_missile"]), rex((7, 2), hp=2)))
    assert not player.marks.tags
    player.press("Cast")
    assert player.marks.tags[player["Rex"].id].fells > 0


@pytest.mark.parametrize("size", [(1024, 640), (1366, 768)])
def test_pointing_at_a_square_names_the_foes_who_could_reach_it(size):
    foes = rex((19, 2)), orc("Mog", (19, 4), weapon="dagger")
    player = Player(scenario(ann(), *foes, width=20), size=size)
    player.look((7, 3))
    danger = player.screen.foresight.danger
    assert player.sees("Rex charges") and player.sees("Mog charges")
    assert player.sees(f"{danger.damage:.1f}") and not player.layout_faults()
    assert set(player.marks.orders) == {player["Rex"].id, player["Mog"].id}
    player.look((0, 3))
    assert player.sees("No known foe") and not player.marks.orders


def test_a_key_or_the_button_maps_the_danger_until_it_is_pressed_again():
    player = Player(scenario(ann(), rex((19, 2)), width=20))
    bit = player.battle.view().board.grid.bit
    assert not player.marks.heat
    player.key("f2")
    player.foresee()
    marked = sum(player.marks.heat)
    assert marked & bit((7, 3)) and not marked & bit((6, 3))
    assert player.marks.legend and not player.layout_faults()
    player.press("Danger")
    assert not player.marks.heat


def test_the_map_is_worked_out_a_step_at_a_time_and_gives_way_to_the_mouse():
    player = Player(load_scenario(find_battle("pikes")), {"red": "easy"})
    with mock.patch.object(foresight, "_SLICE", 0):
        player.key("f2")
        player.hover(player.reach(player.screen.flow.active.at))
        player.until(lambda: player.screen.foresight.danger)
        assert not player.marks.heat
    player.foresee()
    assert player.marks.heat


def test_a_hidden_foe_leaves_no_trace():
    def seen(*hidden):
        grid = "\n".join(["." * 8 + "%" + "." * 21] * 6)
        player = Player(scenario(ann(), rex((29, 2)), *hidden, grid=grid), {"red": "easy"})
        player.key("f2")
        player.look((7, 2))
        return player.marks.heat, player.screen.foresight.danger

    assert seen(orc("Mog", (8, 2), hidden=True, dex=3)) == seen()


def test_morale_is_marked_from_one_loss_off_to_the_check():
    orcs = orc("Mog", (2, 2), hp=1), orc("Ruk", (9, 4))
    setup = scenario(ann(weapon="halberd"), *orcs, dice={"hit": [18], "morale": [1]})
    player = Player(setup, parry="never", shield_sacrifice="never")
    ruk = player["Ruk"]
    assert player.marks.morale[ruk.id].text == "!" and player["Ann"].id not in player.marks.morale
    player.tap("Mog")
    flees = player.battle.view().ask.breaks(ruk)
    assert player.marks.morale[ruk.id].text == f"{flees:.0%}"
    player.look("Ruk")
    assert player.sees(f"{flees:.0%} to flee")


def test_pointing_at_one_who_flees_shows_who_could_rally_it():
    friend = unit("Bo", "blue", (8, 2), morale="low", fleeing=True, dex=3)
    player = Player(scenario(ann((6, 2)), friend, rex((29, 5)), width=30))
    player.look("Bo")
    assert player.marks.morale[player["Bo"].id].icon == "rally"
    assert [ring.figure for ring in player.marks.rings if "Rally" in ring.tag] == [player["Ann"].id]
    assert player.sees("May rally")


def test_the_first_stop_says_what_the_attack_could_be_kept_for():
    player = Player(scenario(ann(weapon="spear", carries=["oil"]), rex((6, 2))))
    assert player.asked == ("Ann", "turn", "missile")
    assert all(map(player.sees, ("Throw now", "Charge Rex", "Meet a charge by Rex")))
    assert not player.layout_faults()
    player.press("Throw", "Throw oil")
    player.tap("Rex")
    assert not player.sees("keep the attack")


def test_one_with_no_foe_beside_it_is_not_told_of_withdrawing():
    player = Player(scenario(ann(), rex((12, 2)), phase="movement"))
    assert player.screen.foresight.choice
    assert "withdraw" not in [action.id for action in player.screen.foresight.choice.now]
