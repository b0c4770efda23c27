import pytest
from msgspec.structs import replace

from game.core import corrections as k
from game.core.commands import PASS, Command, Refused, correct
from game.core.events import Corrected, Fell
from game.files.content.units import make_unit
from game.rules.judging.conditions import names_of, on_offer
from game.systems.position import position_of
from game.teaching.narration import chronicle
from tests.rules.table import CONTENT, Table


def judged(sketch, **keys):
    return Table(sketch, on=["judge"], **keys)


def fix(table, *corrections):
    return table.battle.apply(correct(*corrections))


def why(table, *corrections):
    return table.battle.decision.refusal(correct(*corrections)).reason


def orc(name, at, **keys):
    return k.AddFigure(
        make_unit(CONTENT, {"creature": "orc", "name": name, "side": "red", "at": at} | keys)
    )


def test_off_unless_turned_on():
    table = Table("Ab").until("A", "melee")
    with pytest.raises(Refused, match="The judge's hand is left out of this battle"):
        fix(table, k.SetHealth(1, 5))


def test_the_same_question_is_asked_again_and_the_log_names_the_judge():
    table = judged("Ab").until("A", "melee")
    events = fix(table, k.SetHealth(table["b"].id, 7))
    assert (table["b"].health.hp, table.asked) == (7, ("A", "turn"))
    assert list(map(str, chronicle(events, table.view))) == [
        "The judge sets b at 7 hit points. It had 30."
    ]


def test_no_hit_points_is_a_fall_and_some_bring_a_figure_round():
    table = judged("Abc").until("A", "melee")
    events = fix(table, k.SetHealth(table["b"].id, 0))
    assert list(map(type, events)) == [Corrected, Fell] and table.ground == [("sword", (1, 0))]
    fix(table, k.SetHealth(table["b"].id, 4))
    assert table["b"].prone and not table["b"].down
    fix(table, k.SetHealth(table["b"].id, 0), k.SetCondition(table["c"].id, "asleep"))
    assert table.winner == "blue"


def test_setting_hit_points_wakes_nobody():
    table = judged("Abc", b="conditions=asleep").until("A", "melee")
    fix(table, k.SetHealth(table["b"].id, 3))
    assert names_of(table["b"]) == ["asleep"]


@pytest.mark.parametrize("name", on_offer(CONTENT))
def test_every_condition_on_offer_can_be_given_and_ended(name):
    table = judged("A.bc", thin_walls=[[2, 0, "west"]]).until("A", "movement")  # to wait behind
    fix(table, k.SetCondition(table["b"].id, name))
    assert name in names_of(table["b"]) and table.view.states(table["b"])
    assert bool(table["b"].down) == (name in ("down", "poisoned", "petrified"))
    fix(table, k.SetCondition(table["b"].id, name, False))
    assert name not in names_of(table["b"])


def test_a_stun_lasts_for_this_round_and_drops_the_question():
    table = judged("AbC").until("A", "melee")
    fix(table, k.SetCondition(table["A"].id, "stunned"))
    assert table.asked != ("A", "turn")
    assert not table.next_round()["A"].conditions


@pytest.mark.parametrize(
    ("correction", "said"),
    [
        (k.SetHealth(1, 31), "A can have from 0 to 30 hit points."),
        (k.SetHealth(9, 1), "There is no such figure in the battle."),
        (k.SetCondition(1, "grabbed"), "There is no condition 'grabbed' to give."),
        (k.SetCondition(1, "prone"), "A rider cannot lie prone."),
        (k.SetCondition(1, "asleep", False), "A does not have that."),
        (k.MoveFigure(1, (1, 0)), "Somebody is standing there."),
        (k.MoveFigure(1, (2, 0)), "That ground is impassable."),
        (k.MoveFigure(1, (9, 0)), "That square is off the map."),
        (orc("Mog", [1, 0]), "Somebody is standing there."),
        (orc("Mog", [2, 0]), "That ground is impassable."),
        (orc("B", [3, 0]), "Somebody is called B already."),
        (orc("Mog", [3, 0], side="green"), "It must be on one of the battle's sides."),
        (k.SetItems((3, 0), ("wand:doom",)), "This battle's tables lack something that it has."),
        (k.ModifyRoll(1, "hit", 21), "A modifier is at most 20, either way."),
    ],
)
def test_a_bad_correction_is_refused_and_changes_nothing(correction, said):
    table = judged("Ab#.", A="mount=light_horse").until("A", "melee")
    before = table.battle.snapshot()
    assert why(table, correction) == said
    assert table.battle.snapshot() == before


def test_a_correction_cannot_ride_on_another_command():
    decision = judged("Ab").until("A", "melee").battle.decision
    assert decision.refusal(replace(PASS, correction=k.SetHealth(1, 1)))
    assert decision.refusal(Command("correct"))


def test_a_move_provokes_nothing_and_two_may_change_places():
    table = judged("Ab..C").until("A", "melee")
    fix(table, k.MoveFigure(table["A"].id, (4, 0)), k.MoveFigure(table["C"].id, (0, 0)))
    assert (table["A"].at, table["C"].at, table.blows) == ((4, 0), (0, 0), [])
    assert table.view.contacts(table["b"]) == [table["C"]]


@pytest.mark.parametrize(
    "correction", [k.MoveFigure(2, (4, 0)), k.RemoveFigure(2), k.SetCondition(1, "held")]
)
def test_a_blow_that_is_yet_to_be_rolled_is_called_off(correction):
    table = judged("Ab.../cD...").do("A", "attack", "b", stop="parry")
    assert table.asked == ("b", "parry")
    fix(table, correction)
    assert table.asked[1] == "turn" and not table.blows


def test_a_hit_does_nothing_to_one_who_has_been_removed():
    table = judged("Abc", b="shield").do("A", "attack", "b", hit=18, stop="shield-sacrifice")
    fix(table, k.RemoveFigure(table["b"].id))
    assert table.lost("b") == 0 and table["b"].gone


def test_reinforcements_act_by_dex_from_the_next_phase_and_an_undo_takes_them_away():
    table = judged("Ab.../.....", b="dex=5").until("A", "melee")
    before, length = table.battle.snapshot(), len(table.battle.history)
    fix(table, orc("m", [4, 0], dex=18))
    fix(table, orc("n", [4, 1], dex=10, mount="light_horse"))
    added = [figure for figure in table.view.figures if figure.name in "mn"]
    assert table.view.morale(added[0]).members == tuple(figure.id for figure in added)
    assert added[1].horse.at == (4, 1)
    assert (table.turns("movement")) == "mAnb"
    table.battle.rewind(length)
    assert table.battle.snapshot() == before and len(table.view.figures) == 2


def test_a_removed_figure_is_no_loss_to_its_group():
    table = judged("A.bcd", b="orc", c="orc", d="orc").until("A", "movement")
    fix(table, k.RemoveFigure(table["b"].id), k.RemoveFigure(table["c"].id))
    assert table.view.morale(table["d"]).members == (table["d"].id,)
    assert not table.next_round(2).checks("morale")


def test_the_others_hear_nothing_of_what_is_done_to_a_hidden_figure():
    table = judged("A.b..").until("A", "movement")
    events = [*fix(table, orc("m", [4, 0], hidden=True))]
    lurker = events[0].target
    for each in (k.MoveFigure(lurker, (3, 0)), k.SetHealth(lurker, 1), k.RemoveFigure(lurker)):
        events += fix(table, each)
    assert len(events) == 4 and not table.battle.view("blue").events(events)


def test_a_modifier_is_itemised_and_the_roll_uses_it_up():
    table = judged("Ab").until("A", "melee")
    fix(table, k.ModifyRoll(1, "hit", 3), k.ModifyRoll(1, "damage", 2))
    assert table.modifiers("A", "attack", "b") == {"judge": 3}
    assert table.odds("A", "attack", "b").damage == "1d6+2"
    table.do("A", "attack", "b", hit=6)
    assert table.blow.need == 7 and table.lost("b") == 0
    table.next_round().do("A", "attack", "b", hit=10, damage=1)
    assert table.blow.need == 10 and table.lost("b") == 3
    assert table.next_round().odds("A", "attack", "b").damage == "1d6"


def test_a_modifier_to_morale_counts_whichever_member_bears_it():
    table = judged("A.bc", b="orc morale=14", c="orc morale=14").until("A", "movement")
    fix(table, k.SetHealth(table["b"].id, 0), k.ModifyRoll(table["c"].id, "morale", -4))
    assert [need for _, need, _ in table.next_round(3).checks("morale")] == [10, 14]


def test_one_who_is_made_invisible_before_it_arrives_has_never_been_seen():
    table = judged("Ab..").until("A", "melee")
    fix(table, orc("Late", [3, 0], arrives=2))
    late = table.battle.view().arrivals[0].figure
    fix(table, k.SetCondition(late.id, "invisible"))
    assert late.undetected.last_seen is None


def test_one_who_is_to_arrive_in_a_wall_stands_beside_it_on_the_table():
    table = judged("Ab..#").until("A", "melee")
    fix(table, orc("Late", [4, 0], arrives=2))
    assert position_of(table.battle.world).scenario.units[-1].at == (3, 0)


def test_a_rider_who_fell_in_deep_water_lies_on_the_bank_on_the_table():
    steeds = {"otter": {"like": "light_horse", "swim": 40}}
    table = judged("b.A=", A="mount=otter on==", creature=steeds).until("A", "movement")
    fix(table, k.SetHealth(table["A"].id, 0))
    assert table["A"].at == (2, 0)
    assert position_of(table.battle.world).scenario.units[0].at == (1, 0)
