"""What the battle screen says is true of the position, and of the sequence in use."""

import re

from game.core.events import Checked
from game.core.scenario import PHASES
from game.rules.ground.squares import OUT_OF_SIGHT
from game.rules.rolls.checks import Save
from game.teaching.rulebook import pages
from tests.ui.battlefield import Player, ann, rex, scenario, unit

SIDES = {"rules": {"sequence": "sides"}, "dice": {"initiative": [6, 1]}}


def test_a_second_shot_at_a_foe_behind_a_wall_is_refused_as_out_of_sight():
    grid = "\n".join(["." * 14] * 2 + ["....#........."] + ["." * 14] * 3)
    units = ann(weapon="longbow"), rex((5, 2)), unit("Sam", "red", (12, 5), dex=3)
    player = Player(scenario(*units, grid=grid, dice={"hit": [2]}))
    player.tap("Sam")
    assert player.asked == ("Ann", "turn", "movement")
    player.look("Rex")
    intent = player.screen.board_input.intent
    assert (intent.command.action, intent.refusal) == ("second_shot", OUT_OF_SIGHT)


def test_only_a_foes_horse_is_offered_to_aim_at():
    def offered(own, foes):
        friend = unit("Bea", "blue", (2, 3), dex=3, **own)
        player = Player(scenario(ann(), friend, rex(**foes), **SIDES))
        player.key("space")
        player.settle()
        assert player.asked[:2] == ("Ann", "turn")
        return "Aim at horse" in player.buttons()

    rider = {"mount": "heavy_warhorse"}
    assert offered({}, rider) and not offered(rider, {})


def test_no_rule_card_names_a_phase_that_side_initiative_lacks():
    named = re.compile(rf"({'|'.join(set(PHASES) - {'morale'})}) phase")
    assert [page.id for page in pages() if named.search(page.summary)] == []


def test_real_dice_say_what_a_save_is_against_and_what_it_needs():
    ghoul = unit("Ghoul", "red", (2, 2), creature="ghoul", dex=18)
    setup = scenario(ann(dex=3, level=2), ghoul, dice={"hit": [18], "damage": [1]})
    player = Player(setup, real_dice=True, parry="never")
    while player.battle.decision.side == "blue":
        player.press("End turn")
    player.tap("Ann")
    (request,) = (text for text in player.texts() if "to save" in text)
    player.press("20", "Roll the rest")
    (save, *_) = (event for event in player.events(Checked) if isinstance(event.note, Save))
    assert request == f"Ann rolls 1d20 to save against paralysis. It needs {save.need} or more."
