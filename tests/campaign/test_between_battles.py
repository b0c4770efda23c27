"""The rules between battles, on the manual's short campaign."""

import pytest
from msgspec.structs import replace

from game.campaign import camp, deeds, honours, quartermaster, story
from game.campaign.aftermath import settle
from game.campaign.battles import OURS, THEIRS, scenario_for
from game.campaign.life import chance_of_death, roll_for_life
from game.campaign.offers import last_offer, odds
from game.campaign.simulation import misjudged
from game.campaign.state import Fought, NotNow
from game.campaign.strength import warband_strength
from game.core.components import Allegiance, Carries, Item
from game.core.content import Creature
from game.core.dice import Stream
from game.core.events import ShieldBroken
from game.generator.points import measures_of
from game.teaching.lessons.course import lesson_for
from tests.campaign.warbands import (
    BOLD,
    FAIR,
    SAFE,
    WINTER,
    begun,
    changed,
    ended,
    figure,
    fought,
    next_camp,
    shipped,
    winter,
)


class Loaded(Stream):
    def __init__(self, *values):
        self.values = list(values)

    def below(self, limit):
        return self.values.pop(0) - 1


@pytest.mark.parametrize(
    ("dice", "lives", "con", "strength"),
    [
        ((10,), True, 10, 10),
        ((11, 9), True, 9, 10),
        ((11, 10, 9), True, 9, 9),
        ((11, 10, 10), False, 9, 9),
    ],
)
def test_each_further_roll_for_life_is_paid_for_first(dice, lives, con, strength):
    after, rolls = roll_for_life(Creature(), Loaded(1, *dice))  # the first picks STR
    assert [roll.die for roll in rolls] == list(dice)
    assert (rolls[-1].lives, after.con, after.str_) == (lives, con, strength)


def test_about_fifteen_in_a_hundred_die_at_con_10():
    stream = Stream(5)
    deaths = sum(not roll_for_life(Creature(), stream)[1][-1].lives for _ in range(4000))
    assert round(chance_of_death(10), 2) == 0.15 and 540 < deaths < 690


def test_a_victory_pays_and_a_retreat_gives_only_the_outings_experience():
    before = winter()
    offer, won, lost = before.offers[FAIR], fought(before, FAIR), fought(before, FAIR, win=False)
    assert (won.gold, won.baggage) == (before.gold + offer.gold, offer.loot)
    assert won.member("Ada").xp == 2001 + 200 + 20 + offer.share
    assert (lost.gold, lost.baggage, lost.member("Ada").xp) == (before.gold, (), 2201)
    assert [each.fought[0].outcome for each in (won, lost)] == ["won", "retreated"]


def test_a_level_brings_hit_points_and_spells_and_one_battle_gives_one_at_most():
    after = fought(winter(text=WINTER.replace("share = 2000", "share = 90000")))
    ada, flo = after.member("Ada"), after.member("Flo")
    assert (ada.unit.level, ada.unit.hp, ada.xp) == (3, "18", 8000)
    assert len(flo.unit.spells) == 2 and deeds.Rose(1, 3) in flo.deeds


def test_wounds_last_and_lower_the_odds_until_they_are_healed():
    tough = changed(changed(winter(), "Ada", hp="40", con=20), "Flo", spells=())
    hurt = next_camp(fought(tough, fallen=["Ada"]))
    wounds = hurt.member("Ada").unit.wounds
    assert 39 - 10 <= wounds <= 39 - 3  # d4, and d3 for each of two days
    mended = camp.heal(replace(hurt, gold=100), "Ada")
    assert (mended.gold, mended.member("Ada").unit.wounds) == (100 - wounds * camp.HEALER, 0)
    assert odds(mended, mended.offers[0]) > odds(hurt, hurt.offers[0])
    assert figure(begun(hurt)[1], "Ada").health.hp == int(hurt.member("Ada").unit.hp) - wounds
    assert camp.heal(replace(hurt, gold=4), "Ada").member("Ada").unit.wounds == wounds - 4


def test_one_who_rests_misses_the_battle_and_mends():
    resting = camp.rest(changed(winter(), "Bo", wounds=9), "Bo", True)
    assert "Bo" not in [unit.name for unit in scenario_for(resting, resting.offers[0]).units]
    bo = fought(resting).member("Bo")
    assert (bo.unit.wounds, bo.resting, bo.xp, bo.battles) == (0, False, 2001, 0)


def test_a_massacre_can_be_survived():
    campaign = winter(
        text=WINTER.replace("[[chapter]]", '[[chapter]]\ntitle = "A"\n[[chapter]]', 1)
    )
    names = [each.name for each in campaign.members]
    for name in names:
        campaign = changed(campaign, name, con=1, weapon="sword +1")
    after = next_camp(fought(replace(campaign, gold=0), win=False, fallen=names))
    dead = [each for each in after.gone if honours.died(each)]
    assert len(dead) >= 4 and after.baggage.count("sword +1") == len(dead)
    assert len(after.members) == 6 and odds(after, after.offers[SAFE]) > 0.7
    assert "Was killed by" in honours.chronicle(after, dead[0])[-1][1]


def test_what_is_spent_is_gone_and_upkeep_replaces_the_rest():
    pack = ("healing_potion", "wand:web:3", "dagger")
    campaign, battle = begun(changed(winter(), "Ada", carries=pack, shield_bonus=1))
    ada, ed = figure(battle, "Ada"), figure(battle, "Ed")
    battle.world.put(ada.id, Carries((Item("wand", "web", 1),)))
    broken = [ShieldBroken(actor=each.id, target=7) for each in (ada, ed)]
    after = settle(campaign, battle, [*broken, *ended(battle, win=True)])
    unit = after.member("Ada").unit
    assert (unit.carries, unit.shield, unit.shield_bonus) == (("wand:web:1", "dagger"), True, 0)
    assert after.aftermath.fortunes[0].lost == ("healing_potion", "shield +1")
    assert after.member("Ed").unit.shield


@pytest.mark.parametrize(("win", "mount"), [(True, "light_horse"), (False, "")])
def test_a_horse_that_the_foe_has_taken_comes_back_only_with_a_victory(win, mount):
    campaign, battle = begun(changed(winter(), "Ada", mount="light_horse"))
    battle.world.put(figure(battle, "Ada's horse").id, Allegiance(THEIRS))
    assert settle(campaign, battle, ended(battle, win=win)).member("Ada").unit.mount == mount


def _with(campaign, title):
    """The index of the offer of that job."""
    return [campaign.job(offer).title for offer in campaign.offers].index(title)


def _with_steepness(steepness):
    start = winter()
    title = f'title = "{start.job(start.offers[BOLD]).title}"'
    return WINTER.replace(title, f"{title}\nsteepness = {steepness}")


def test_a_steepness_of_two_squares_the_odds_and_leaves_the_battle_alone():
    plain, steep = winter(), winter(text=_with_steepness(2))
    before, after = (odds(each, each.offers[BOLD]) for each in (plain, steep))
    assert after != pytest.approx(before) and steep.offers == plain.offers
    assert after / (1 - after) == pytest.approx((before / (1 - before)) ** 2)


@pytest.mark.parametrize("steepness", [1, 2])
def test_a_job_whose_odds_were_out_is_named_with_the_edge_that_mends_them(steepness):
    start = winter(text=(text := _with_steepness(steepness)))
    offer = start.offers[BOLD]
    shown = odds(start, offer)

    def named(wins, battles):
        record = [
            Fought(offer.job, "won" if n < wins else "lost", 5, shown) for n in range(battles)
        ]
        return [*misjudged(start.plot.jobs, record)]

    assert not named(round(400 * shown), 400) and not named(0, 10)
    (job,) = named(round(400 * shown / 2), 400)
    title = f'title = "{job.title}"'
    mended = winter(text=text.replace(title, f"{title}\nedge = {job.edge}"))
    assert odds(mended, mended.offers[BOLD]) == pytest.approx(shown / 2, abs=0.03)
    assert mended.offers[BOLD].points == offer.points


def test_earlier_battles_make_the_last_easier_or_harder():
    ally = 'risk = "safe"\nally = [{ name = "Sir Kay", creature = "knight" }]'
    start = winter(text=WINTER.replace('risk = "safe"', ally) + '[[job]]\ntitle = "Spare"\n')
    plain, lost = fought(start, FAIR), fought(start, FAIR, win=False)
    felled = fought(start, _with(start, "Snagga's Brother"), fallen=["Grub"])
    chances = [odds(each, last_offer(each)) for each in (lost, plain, felled)]
    assert chances[0] < chances[1] < chances[2]
    assert last_offer(replace(plain, fought=lost.fought)).points > last_offer(plain).points

    def field(campaign):
        campaign = next_camp(campaign)
        return {unit.name: unit.side for unit in scenario_for(campaign, campaign.offers[0]).units}

    assert {"Snagga", "Grub"} <= field(plain).keys() and "Sir Kay" not in field(plain)
    assert "Grub" not in field(felled) and field(fought(start, SAFE))["Sir Kay"] == OURS
    assert "Bane of Grub" in [honours.byname(felled, each) for each in felled.members]


@pytest.mark.parametrize(("difficulty", "tries"), [("gentle", 3), ("standard", 2), ("harsh", 1)])
def test_the_last_battle_may_be_tried_so_often(difficulty, tries):
    campaign = next_camp(fought(winter(difficulty=difficulty)))
    assert next_camp(fought(campaign)).won
    for _ in range(tries):
        assert campaign.stage == "camp"
        campaign = next_camp(fought(campaign, win=False))
    assert (campaign.stage, campaign.won) == ("ended", False)


def test_the_guards_losses_weaken_it_for_the_next_try():
    first = next_camp(fought(winter()))
    units = scenario_for(first, first.offers[0]).units
    second = next_camp(fought(first, win=False, fallen=[units[-1].name]))
    assert second.offers[0].points < next_camp(fought(first, win=False)).offers[0].points


def test_buying_and_handing_out():
    campaign = replace(winter(), gold=95, baggage=("sword +1", "long_bow"))
    campaign = camp.equip(campaign, "Ada", "plate", "armour")
    campaign = camp.equip(campaign, "Ada", "light_horse", "mount")
    campaign = camp.equip(campaign, "Ada", "sword +1", "weapon")
    campaign = camp.equip(campaign, "Ed", "long_bow", "weapon")
    ada, ed = campaign.member("Ada").unit, campaign.member("Ed").unit
    assert (ada.armour, ada.mount, ada.weapon, campaign.gold) == (
        "plate",
        "light_horse",
        "sword +1",
        5,
    )
    assert (ed.weapon, "sword" in ed.carries, campaign.baggage) == (
        "long_bow",
        True,
        ("mail", "sword"),
    )
    assert camp.equip(campaign, "Ed", "sword", "weapon").member("Ed").unit.carries[-1] == "long_bow"
    marching = story.march(campaign, 0)  # mail is not on sale here, so it is kept
    assert (marching.baggage, marching.gold) == (("mail",), 10)


@pytest.mark.parametrize(
    ("name", "thing", "place", "why"),
    [
        ("Ada", "plate", "armour", "costs 50 gp"),
        ("Flo", "sword", "weapon", "not trained"),
        ("Di", "heavy_warhorse", "mount", "no use in the saddle"),
        ("Ada", "barding", "barding", "needs a horse"),
        ("Ada", "scroll:sleep", "pack", "cannot read"),
    ],
)
def test_kit_that_cannot_be_had_says_why(name, thing, place, why):
    campaign = replace(winter(), baggage=("heavy_warhorse", "barding", "scroll:sleep"))
    with pytest.raises(NotNow, match=why):
        camp.equip(campaign, name, thing, place)


def test_spells_are_chosen_within_their_slots():
    campaign = camp.prepare(winter(), "Flo", 0, "inflict_fear")
    assert campaign.member("Flo").unit.spells == ("inflict_fear",)
    with pytest.raises(NotNow):
        camp.prepare(campaign, "Flo", 0, "sleep")


def test_hiring_costs_the_fee_and_two_players_get_figures_in_turn():
    campaign = replace(next_camp(fought(winter(players=("Al", "Bea")))), gold=200)
    (candidate,) = campaign.for_hire
    hired = camp.hire(campaign, candidate.name)
    assert (hired.gold, [m.player for m in hired.members]) == (
        200 - candidate.fee,
        [0, 1] * 3 + [0],
    )
    assert [each.name for each in camp.send_home(hired, "Ada").gone] == ["Ada"]
    with pytest.raises(NotNow, match="needs 6"):
        camp.send_home(campaign, "Ada")


def test_the_quartermaster_spends_only_what_makes_the_warband_stronger():
    before = replace(changed(winter(), "Ada", wounds=8), gold=120, baggage=("sword +1",))
    after = quartermaster.prepare(before)
    assert warband_strength(after) > warband_strength(before) and 0 <= after.gold < 120
    assert "sword +1" in [each.unit.weapon for each in after.members]


def test_the_quartermaster_mounts_only_a_third_and_only_fighters_of_the_line():
    after = quartermaster.prepare(replace(winter(), gold=0, baggage=("light_horse",) * 6))
    riders = {each.name for each in after.members if each.unit.mount}
    assert len(riders) == 2 and not riders & {"Cy", "Flo"}


def test_the_games_own_campaign_opens_gently_and_can_be_played_to_its_end():
    campaign, first = story.make_camp(story.begin(shipped(), 3)), {}
    content = campaign.plot.content
    while campaign.stage != "ended":
        assert len(campaign.offers) == (1 if campaign.at_last_battle else 3)
        assert campaign.at_last_battle or odds(campaign, campaign.offers[SAFE]) > 0.7
        for offer in campaign.offers if campaign.battle <= 5 else ():
            for unit in scenario_for(campaign, offer).units:
                has = {
                    "horses": unit.mount,
                    "magic": measures_of(content, unit).spells,
                    "stealth": unit.class_ == "thief" or unit.hidden,
                }
                first = {key: campaign.battle for key in has if has[key]} | first
        campaign = next_camp(fought(campaign, BOLD if campaign.battle % 2 else FAIR))
    opened = {each.opens: n for n, each in enumerate(campaign.plot.chapters, 1) if each.opens}
    assert first == opened == {"horses": 2, "magic": 3, "stealth": 5}
    assert all(lesson_for(each.teaches) for each in campaign.plot.chapters if each.teaches)
    assert campaign.won and campaign.member("Bram").unit.level in (4, 5)
    assert {"Pell", "Magpie"} < {each.name for each in campaign.members}
