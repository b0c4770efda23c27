"""Phase flags and standing answers: a lone player's are kept, and friends have their own."""

from tests.ui.battlefield import Player, ann, rex, scenario

POTION = {"carries": ["healing_potion"], "wounds": 9}


def stops_in_a_round(player):
    """Ends every turn until round 3, and gives the stops of round 2."""
    stops = []
    while (number := player.battle.view().round) < 3:
        stops += [player.asked[::2]] * (number == 2)
        player.press("End turn")
    return stops


def test_a_flag_stops_only_the_friend_who_set_it():
    player = Player(scenario(ann(**POTION), rex((13, 5), **POTION)))
    player.press("phase: magic")
    assert [stop for stop in stops_in_a_round(player) if stop[1] == "magic"] == [("Ann", "magic")]
    assert not player.app.settings.stop_phases


def test_the_settings_are_where_each_friend_starts_and_one_may_take_his_flag_down():
    player = Player(scenario(ann(**POTION), rex((13, 5), **POTION)), stop_phases=("magic",))
    player.press("phase: magic")
    assert [stop for stop in stops_in_a_round(player) if stop[1] == "magic"] == [("Rex", "magic")]
    assert player.app.settings.stop_phases == ("magic",)


def test_a_lone_players_flag_is_kept_in_the_settings():
    player = Player(scenario(ann(), rex((13, 5))), {"red": "easy"})
    player.press("phase: magic")
    assert player.app.settings.stop_phases == ("magic",)
    player.press("phase: magic")
    assert not player.app.settings.stop_phases


def test_a_standing_answer_binds_one_friend_until_the_settings_change_it_for_both():
    player = Player(scenario(ann(), rex(), dice={"hit": [2] * 9}), parry="ask")
    player.tap("Rex")
    player.choose("Standing answer", "Never")
    player.settle()

    def answers():
        return [player.screen.match.habits(side).parry for side in ("blue", "red")]

    assert player.asked == ("Rex", "turn", "melee")
    assert answers() == ["ask", "never"] and player.app.settings.parry == "ask"
    player.app.change(parry="always")
    player.step()
    assert answers() == ["always", "always"]


def test_always_go_first_ends_the_question_for_that_side_alone():
    dice = {"initiative": [6, 1, 6, 1, 1, 6]}
    player = Player(scenario(ann(), rex((13, 5)), rules={"sequence": "sides"}, dice=dice))
    player.press("Always go first")
    while player.asked[1] == "turn":
        player.press("End turn")
    assert player.asked[:2] == ("Rex", "initiative") and player.battle.view().round == 3
