from tests.ai.asking import advice, deed, end_of_move, field, gap, plan
from tests.rules.table import Table, apart


def test_it_finishes_the_wounded_foe():
    assert deed(Table("bAc", c="wounds=27"), "A", "melee") == ("attack", "c")


def test_it_strikes_the_more_dangerous_of_two_foes():
    table = Table("bAc", b="dagger", c="great_sword level=6")
    assert deed(table, "A", "melee") == ("attack", "c")


def test_it_joins_friends_to_gang_up_on_one_foe():
    table = Table(field("BC.....", "Dy..A..z", "......."), off=["charge"])
    assert gap(table, end_of_move(table, "A"), "y") <= 2


def test_it_takes_a_downhill_charge_and_says_why():
    table = Table(apart(6), b="hp=3", heights="2211000").until("A", "movement")
    command, why, _ = advice(table)
    assert command.action == "charge"
    assert why == "Charge b downhill: 60% to hit, and a hit is likely to kill."


def test_it_takes_the_high_ground():
    heights = "/".join(["0" * 30, "0" * 30, "0" * 5 + "1" + "0" * 24])
    table = Table(field("", "A" + "." * 28 + "b", ""), heights=heights, off=["run"])
    assert end_of_move(table, "A") == (5, 2)


def test_it_stops_short_of_a_lancers_charge():
    table = Table(apart(20), A="hp=8", b="knight")
    square = end_of_move(table, "A")
    assert not table.view.threat(table["b"]).charge & table.view.board.grid.bit(square)


def test_it_does_not_ride_onto_set_pikes():
    pikes = dict.fromkeys("bcd", "pikeman hp=8")
    table = Table(
        field("........b", "A.......c", "........d"), A="lance mount=light_horse hp=8", **pikes
    )
    assert plan(table, "A", "movement").action != "charge"


def test_a_spear_keeps_its_attack_and_meets_the_charge():
    table = Table(apart(6), A="spear +short_sword", b="level=3")
    assert plan(table, "A", "missile").action == "pass"
    table.do("b", "charge", "A")
    assert table.asked == ("A", "meet-charge")
    assert advice(table).command.action == "attack"


def test_it_screens_its_wizard():
    sketch = field("######", "W.A..b", "######")
    table = Table(sketch, A="plate shield", W="wizard hp=4", off=["charge"])
    assert end_of_move(table, "A")[0] >= 2


def test_an_archer_backs_away_from_a_slow_foe_and_otherwise_shoots_twice():
    table = Table(apart(2, behind=8), A="archer hp=5", b="zombie").do("A", "shoot", "b")
    assert gap(table, end_of_move(table, "A"), "b") > 2
    table = Table(apart(20), A="archer", b="zombie").do("A", "shoot", "b")
    assert deed(table, "A", "movement") == ("second_shot", "b")


def test_it_does_not_walk_off_into_a_free_attack():
    table = Table(field("..Ab...c", ""), A="hp=6", b="great_sword", c="hp=2").do("A", "attack", "b")
    assert gap(table, end_of_move(table, "A"), "b") == 1


def test_it_shoots_the_foe_who_is_not_fighting_a_friend():
    table = Table(field("A....Bc", "", "......d"), A="long_bow", B="hp=4")
    assert deed(table, "A", "missile") == ("shoot", "d")


def test_it_parries_when_outmatched_and_not_when_winning():
    for mine, theirs, answer in (
        ("hp=6 shield dagger level=3", "great_sword plate level=4 hp=60", "parry"),
        ("level=6 plate", "great_sword hp=2", "pass"),
    ):
        table = Table("Ab", A=mine, b=theirs).do("b", "attack", "A", stop="parry")
        assert table.asked == ("A", "parry")
        assert advice(table).command.action == answer


def test_one_who_is_losing_withdraws_behind_a_friend():
    table = Table(field(".....Ab", ".....F."), A="wizard hp=3", F="plate", b="ogre")
    assert plan(table, "A", "melee").action == "pass"
    assert plan(table, "A", "movement").action == "withdraw"


def test_it_gives_up_a_shield_only_for_a_blow_that_matters():
    for hp, answer in ((3, "sacrifice_shield"), (30, "pass")):
        table = Table("Ab", A=f"shield hp={hp}").do("A", "attack", "b")
        table.do("b", "attack", "A", hit=20, stop="shield-sacrifice")
        assert advice(table).command.action == answer


def test_it_unhorses_a_rider_when_it_could_hardly_wound_him_or_his_horse():
    stout = {"heavy_warhorse": {"hp": 40}}
    table = Table("Ab", A="glaive level=7 dex=3", b="knight hp=40", creature=stout)
    assert plan(table, "A", "melee").intent == "unhorse"


def test_it_changes_to_the_weapon_that_suits_the_distance():
    table = Table(apart(25), A="dagger +long_bow")
    assert plan(table, "A", "movement").item == "long_bow"
    assert plan(Table("Ab", A="archer"), "A", "melee").item == "short_sword"


def test_it_picks_up_a_weapon_when_it_has_none():
    table = Table(apart(25), A="peasant weapon=fist", item=[{"id": "sword", "at": [1, 0]}])
    assert plan(table, "A", "melee").action == "pick_up"


def test_it_stands_up_and_mounts_again():
    assert plan(Table(apart(25), A="prone"), "A", "movement").action == "stand"
    table = Table(apart(40), A="knight").do("A", "dismount", (1, 0)).next_round()
    assert plan(table, "A", "movement").action == "mount"


def test_it_throws_oil_at_a_troll_and_a_barrel_at_a_brawler():
    assert plan(Table(apart(3), A="+oil", b="troll"), "A", "missile").item == "oil"
    barrel = [{"id": "barrel", "at": [0, 0]}]
    table = Table("A==b", A="str=16 club", item=barrel, sequence="sides")
    assert plan(table, "A", "action").item == "barrel"


def test_it_strikes_at_the_horse_of_a_rider_whom_it_could_hardly_hit():
    table = Table("Ab", A="veteran", b="knight hp=40")
    assert plan(table, "A", "melee").target == table["b"].horse.id


def test_it_strikes_at_a_rider_who_is_easier_to_fell_than_his_horse():
    table = Table("Ab", A="veteran", b="sword hp=3 mount=heavy_warhorse")
    assert deed(table, "A", "melee") == ("attack", "b")


def test_it_shoots_at_a_knights_horse():
    table = Table(apart(15), A="archer", b="knight hp=40")
    assert plan(table, "A", "missile").target == table["b"].horse.id


def test_it_strikes_even_the_poorest_of_targets():
    table = Table("Ab", A="dagger", b="long_bow hp=60 plate", off=["improvise"])
    assert deed(table, "A", "melee") == ("attack", "b")


def test_a_crossbow_is_aimed_at_one_whose_spell_a_wound_would_stop():
    sketch = field("......b", "A......", "......c")
    table = Table(sketch, A="crossbowman", b="archer hp=4", c="priest hp=20")
    assert deed(table, "A", "surprise") == ("shoot", "c")


def test_it_draws_a_bow_with_an_attack_that_it_has_no_use_for():
    assert plan(Table(apart(25), A="dagger +long_bow"), "A", "melee").item == "long_bow"
