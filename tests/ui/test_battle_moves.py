"""Moving, riding, hiding, deploying and rallying, by mouse."""

from game.core import events as e
from game.core.commands import Command
from tests.ui.battlefield import THIEF, Player, ann, rex, scenario, unit
from tests.ui.clicks import clicks


@clicks("move", "run")
def test_a_click_on_a_square_moves_and_one_beyond_the_move_runs():
    friend = unit("Bea", "blue", (0, 4), dex=15)
    player = Player(scenario(ann((0, 2)), friend, rex((13, 0))))
    assert player.sees("Ann: click a square to move")
    player.tap((3, 2))
    player.tap((9, 4))
    assert player.commands == [Command("move", square=(3, 2)), Command("run", square=(9, 4))]


def test_a_refused_click_says_why_and_changes_nothing():
    player = Player(scenario(ann((0, 2)), rex((13, 0))))
    player.tap((13, 5))
    assert player.sees("No route of 60' leads there.")
    player.tap("Rex")
    assert player.sees("and the charge is 60'") and not player.commands


@clicks("withdraw")
def test_a_route_out_of_contact_warns_of_the_free_attack():
    player = Player(scenario(ann(), rex(), phase="movement"))
    player.look((0, 5))
    assert player.sees("free attack") or player.sees("Free attack")
    player.press("Withdraw")
    player.tap((0, 4))
    assert player["Ann"].at == (0, 4) and not player.events(e.AttackRolled)


def test_right_click_and_escape_back_out_before_escape_opens_the_menu():
    player = Player(scenario(ann(), rex((13, 2))))
    for back_out in (
        lambda: player.right_click(player.point((5, 5))),
        lambda: player.key("escape"),
    ):
        player.press("Run")
        assert player.sees("Run: click a square")
        back_out()
        assert not player.sees("Run: click a square") and not player.sees("Back to the battle")
    player.key("escape")
    assert player.sees("Back to the battle")


@clicks("dismount", "mount", "pass")
def test_a_rider_dismounts_and_mounts_again():
    player = Player(scenario(ann(mount="light_horse"), rex((13, 5), move=5)))
    player.press("Dismount", "Dismount")
    player.tap((0, 1))
    assert not player["Ann"].mount
    player.press("End turn")
    player.tap((1, 2))
    assert player["Ann"].mount


@clicks("stand")
def test_a_prone_figure_may_try_to_stand_quickly():
    player = Player(scenario(ann(prone=True), rex((13, 2)), dice={"check": [1]}))
    player.press("Stand up", "Stand up quickly")
    player.tap((3, 3))
    assert player["Ann"].at == (3, 3)


@clicks("place")
def test_a_side_is_deployed_by_clicking_a_figure_and_then_a_square():
    sides = [{"id": "blue", "deploy": [0, 0, 3, 6]}, {"id": "red"}]
    player = Player(scenario(ann(), unit("Bea", "blue", (1, 4)), rex((13, 2)), side=sides))
    player.tap("Bea")
    player.tap((8, 0))
    assert player.sees("outside the ground")
    player.tap((2, 0))
    player.press("Ready")
    assert player["Bea"].at == (2, 0) and player.asked[1] == "turn"


@clicks("offer", "accept", "switch")
def test_under_side_initiative_a_click_on_a_friend_switches_to_him():
    units = ann(), unit("Bea", "blue", (1, 4)), rex((13, 2))
    player = Player(scenario(*units, rules={"sequence": "sides"}, dice={"initiative": [1, 6]}))
    player.press("Offer first go")
    player.press("Go first")
    assert player.asked == ("Ann", "turn", "action")
    player.tap("Bea")
    player.tap((3, 4))
    assert player["Bea"].at == (3, 4) and not player.layout_faults()


@clicks("rally")
def test_the_fleeing_are_rallied_by_a_click():
    runner = unit("Bea", "blue", (7, 2), fleeing=True, morale=10, dex=3)
    dice = {"check": [1], "morale": [1]}
    player = Player(scenario(ann((6, 2)), runner, rex((13, 0)), phase="morale", dice=dice))
    player.look("Bea")
    assert "Bea: Rallies" in player.texts() and "50%" not in player.texts()
    player.tap("Bea")
    assert player.commands[0].action == "rally" and not player["Bea"].fleeing
    assert player.sees("takes heart again")


@clicks("hide", "sneak")
def test_a_thief_hides_in_shadow_and_creeps_on():
    shadows = "\n".join(["%%%" + "." * 11] * 6)
    setup = scenario(ann(**THIEF), rex((13, 5), move=5), grid=shadows, dice={"skill": [6] * 6})
    player = Player(setup, curtain=False)
    player.hover("Hide")
    assert player.sees("loses track")
    player.press("Hide")
    assert player["Ann"].undetected
    player.press("End turn")
    player.tap((2, 3))
    assert player["Ann"].undetected and player["Ann"].at == (2, 3)


@clicks("dismount", "mount")
def test_a_fighter_dismounts_quickly_and_mounts_quickly():
    foe = rex((13, 5), move=5)
    player = Player(scenario(ann(mount="light_horse"), foe, dice={"check": [1, 1]}))
    player.click("Dismount")
    assert player.sees("Takes the whole move") and player.sees("STR check")
    player.press("Dismount quickly")
    player.tap((0, 1))
    assert player.asked[0] == "Ann" and not player["Ann"].mount
    player.press("End turn")
    player.press("End turn")
    player.press("Mount", "Mount quickly")
    player.tap((1, 2))
    assert player["Ann"].mount and [c.intent for c in player.commands] == ["quick", "quick"]
