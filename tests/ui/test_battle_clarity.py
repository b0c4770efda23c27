"""What must be plain at a glance: in a crowd, in the log, on the card and in the prompt."""

import pygame
import pytest
from msgspec.structs import replace

from game.core.commands import Command
from game.ui.art import icon
from game.ui.board.furniture import RING_COLOURS
from game.ui.panels.card import Card
from tests.ui.battlefield import MAGE, Player, ann, rex, scenario, unit


def pixels(player, where, share=0.2):
    """Of the middle of a figure's square."""
    cell = player.ui.px(player.screen.board.rect_of(player[where].at))
    return pygame.image.tobytes(player.ui.surface.subsurface(cell.scale_by(share)), "RGB")


def count(data, colour, within=12):
    triples = zip(data[::3], data[1::3], data[2::3], strict=True)
    return sum(max(abs(a - b) for a, b in zip(t, colour, strict=True)) < within for t in triples)


def test_a_target_behind_a_giant_shows_its_frame():
    giant = unit("Troll", "blue", (2, 3), creature="troll", dex=3)
    far = unit("Far", "red", (9, 2))
    player = Player(scenario(ann(), rex(), giant, far, phase="melee", dice={"hit": [2] * 9}))
    while player.asked[0] != "Ann":
        player.press("End turn")
    player.step()
    frame = pygame.Color(RING_COLOURS["target"])[:3]
    assert count(pixels(player, "Rex", 1), frame) > count(pixels(player, "Far", 1), frame) + 60


def test_the_star_is_in_its_own_figures_square():
    duty = [{"side": "blue", "kind": "protect", "who": "Imre"}]
    crowd = unit("Imre", "blue", (3, 2)), unit("Bea", "blue", (4, 2)), unit("Cy", "blue", (3, 3))
    player = Player(scenario(ann(), *crowd, rex((13, 2)), objective=duty))
    gold = icon("star", 32).get_at((16, 16))[:3]
    assert count(pixels(player, "Imre", 1), gold) > count(pixels(player, "Bea", 1), gold) + 10


def test_the_prompt_gives_a_hold_count_and_its_loss_is_announced():
    hold = [{"kind": "hold", "side": "red", "area": [12, 0, 2, 6], "rounds": 3}]
    player = Player(scenario(ann((0, 2)), rex((13, 2)), objective=hold, width=14))
    while player.battle.view().round == 1:
        player.press("End turn")
    assert player.sees("Ground held by Red: 1 of 3.") and not player.layout_faults()
    player.press("End turn")
    player.tap((10, 2))
    while player.battle.view().round == 2:
        player.press("End turn")
    assert player.sees("back to 0 of 3") and not player.sees("Ground held by")


def test_the_newest_roll_stays_in_view_under_a_long_forecast():
    throwers = [unit(n, "blue", (0, y), carries=["oil"] * 2, dex=16) for y, n in enumerate("AB")]
    troll = unit("Troll", "red", (4, 2), creature="troll")
    setup = scenario(*throwers, troll, unit("C", "blue", (3, 2), dex=3), dice={"hit": [19, 19]})
    player = Player(setup)
    player.tap("Troll")
    player.look("Troll")
    player.wait(0.5)
    assert player.sees("A hit does") and player.sees("Needed") and player.sees("damage.")
    assert not player.layout_faults()


def test_a_charger_is_not_said_to_be_set_against_a_charge():
    units = ann((0, 2)), rex((6, 2)), unit("Sam", "red", (1, 5), weapon="spear", dex=3)
    player = Player(scenario(*units, phase="movement", dice={"hit": [2] * 9}), meet_charge="never")
    player.tap("Rex")
    while player.asked[0] != "Sam":
        player.press("End turn")
    player.look("Ann")
    assert player.sees("Target has charged") and not player.sees("Set against")


def test_the_webbed_are_counted_as_still_fighting():
    units = ann(**MAGE, spells=["web"]), rex((3, 2)), unit("Far", "red", (13, 5))
    player = Player(scenario(*units, dice={"save": [1] * 3}), size=(1280, 800))
    player.press("Cast")
    player.tap("Rex")
    assert player["Rex"].webbed
    heads = [each.text for each in player.ui.drawn if each.text in ("1", "2") and each.rect.y < 110]
    assert heads[-2:] == ["1", "2"]


def test_a_card_gives_the_limit_of_regrowth_and_no_state_wears_the_star():
    units = ann(carries=["oil"] * 2), unit("Troll", "red", (4, 2), creature="troll")
    player = Player(scenario(*units, dice={"hit": [15], "damage": [5]}))
    player.tap("Troll")
    player.look((9, 5))
    player.look("Troll")
    player.wait(0.5)
    troll = player["Troll"]
    assert player.sees(f"heals to {troll.health.most - troll.health.scars} at most")
    assert troll.health.scars
    assert "star" not in [line.icon for line in Card(troll, player.battle.view()).lines]


def test_a_card_gives_the_dice_of_a_breath():
    player = Player(scenario(ann(), unit("Wyrm", "red", (11, 2), creature="dragon", dex=3)))
    player.look("Wyrm")
    assert player.sees("6d6, ×3")


def test_a_fallen_friends_card_says_that_healing_would_revive():
    units = ann((0, 0), dex=3), unit("Bea", "blue", (5, 2), hp=1, weapon="dagger"), rex((6, 2))
    player = Player(scenario(*units, phase="melee", dice={"hit": [15]}), parry="never")
    while player.asked[0] != "Rex":
        player.press("End turn")
    player.tap("Bea")
    while player.asked[0] != "Ann":
        player.press("End turn")
    player.look("Bea")
    player.wait(0.5)
    assert player.sees("healing would revive")


def test_the_magic_prompt_names_turning():
    cleric = ann(spells=["bless"], weapon="mace", level=2, **{"class": "cleric"})
    player = Player(scenario(cleric, unit("Zed", "red", (9, 2), creature="zombie")))
    assert player.sees("Cast or Turn undead below")


def test_a_long_prompt_takes_the_room_of_the_sides_name():
    mage = ann(**MAGE, spells=["magic_missile"])
    sides = [{"id": "blue", "name": "The Company of the Lantern"}, {"id": "red"}]
    player = Player(scenario(mage, rex((9, 2)), unit("Sam", "red", (9, 4)), side=sides))
    player.press("Cast")
    player.tap("Rex")
    prompt = "Magic missile: click target 2 of up to 3. Right click backs out."
    assert any(text.endswith(prompt[6:]) for text in player.texts())
    assert not player.sees("The Company") and not player.layout_faults()


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"phase": "melee", "grid": "....\n....\n..#.\n....\n...."}, "The corner of a wall"),
        ({"phase": "movement"}, "Attack belongs to the"),
    ],
)
def test_a_refusal_names_what_it_is_about(more, words):
    near = unit("Sam", "red", (0, 2), dex=3, weapon="dagger")
    player = Player(scenario(ann(), rex((2, 3 if "grid" in more else 2)), near, **more))
    refusal = player.battle.decision.refusal(Command("attack", player["Rex"].id))
    assert words in refusal.reason


def test_the_key_that_answers_a_reaction_does_not_dismount():
    player = Player(scenario(ann(mount="light_horse"), rex((13, 2)), phase="movement"))
    before = player.texts()
    player.key("1")
    assert player.texts() == before
    player.key("5")
    player.step()
    assert player.sees("Dismount quickly")


def test_a_breaths_reach_is_called_so():
    wyrm = unit("Wyrm", "red", (11, 2), creature="dragon", dex=3)
    player = Player(scenario(ann(), wyrm, phase="movement"))
    player.look("Wyrm")
    player.step(pygame.Event(pygame.KEYDOWN, key=pygame.K_LCTRL))
    assert "breath" in [words for words, _ in player.marks.legend]


def test_a_square_is_named_by_what_stands_on_it():
    setup = scenario(ann(), rex((12, 2)), grid="\n".join(["......#......."] * 6))
    drawn = tuple(
        tuple(("tree",) * (word == "wall") for word in row) for row in setup.field.terrain
    )
    player = Player(replace(setup, field=replace(setup.field, scenery=drawn)))
    player.look((6, 2))
    assert player.sees("Tree (wall) · impassable")


def test_a_move_onto_marked_ground_is_not_folded_away():
    hold = [{"kind": "hold", "side": "blue", "area": [1, 2, 2, 1], "rounds": 3}]
    men = [unit(f"Man {y}", "blue", (0, y), dex=16) for y in range(4)]
    player = Player(scenario(*men, rex((13, 2)), objective=hold))
    for _ in men:
        player.tap((1, player[player.asked[0]].at[1]))
    assert len(player.commands) == 4 and player.sees("moves 5'")


def test_the_label_of_crowded_ground_stands_clear_of_it():
    hold = [{"kind": "hold", "side": "red", "area": [5, 2, 2, 2], "rounds": 3}]
    men = [unit(f"Man {n}", "blue", (5 + n % 2, 2 + n // 2)) for n in range(4)]

    def beside(objective):  # the lettering's pixels, to the left of the ground
        player = Player(scenario(*men, rex((13, 5)), objective=objective))
        cell = player.ui.px(player.screen.board.rect_of((4, 2)))
        return count(
            pygame.image.tobytes(player.ui.surface.subsurface(cell), "RGB"), (255, 248, 228), 40
        )

    assert beside(hold) > beside([]) + 10


def test_a_standing_answer_that_is_asking_says_that_it_may():
    units = ann(), rex(), unit("Sam", "red", (2, 3), dex=3)
    player = Player(scenario(*units, phase="melee", dice={"hit": [20]}))
    player.tap("Rex")
    assert player.asked[1] == "extra-attack" and player.sees("Ask if unsure")
    assert not player.layout_faults()


def test_a_prompt_too_long_for_one_line_takes_two():
    name = "Ragna of the Beacon"
    foe = unit("Krag the Unwashed, Warlord of the Nine Broken Tusks of Morn", "red", (16, 2), dex=3)
    player = Player(scenario(unit(name, "blue", (1, 2), dex=16), foe, width=18, phase="movement"))
    player.press("Advance")
    first = next(each for each in player.ui.drawn if each.text.startswith("Halted"))
    assert not first.cut and first.rect.h > 26  # two lines at full size
    assert not player.layout_faults()
