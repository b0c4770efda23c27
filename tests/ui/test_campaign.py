"""The campaign's screens, played with the mouse."""

import errno
import os
import secrets

import pygame
from msgspec.structs import replace

from game.campaign.reader import plot_of
from game.campaign.store import Slot, list_campaigns
from game.campaign.strength import warband_strength
from game.files.saves.store import list_saves
from game.ui import navigation
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.campaign import art
from game.ui.screens.campaign.scene import CampaignScene
from game.ui.screens.menu.scene import MenuScene
from tests.campaign.warbands import at_stage, changed, fought, next_camp, shipped, winter

SMALL = 1024, 640


def _opened(drive, campaign, **settings):
    (slot := Slot.new(campaign)).save()
    player = drive(navigation.Settings(), SMALL, **settings)
    player.drop(slot.path)
    return player


def _saved():
    return list_campaigns()[0].campaign


def _until_asked(player):
    player.until(lambda: player.scene.choices or player.scene.flow.awaits_start)
    if not player.scene.choices:
        player.key("space")
        player.until(lambda: player.scene.choices)


def test_a_new_player_marches_leaves_returns_and_retreats(drive, monkeypatch):
    monkeypatch.setattr(secrets, "randbelow", lambda _: 7)
    player = drive(MenuScene(), SMALL, speed="instant")
    for button in ("Campaign", "Two share the warband", "Begin", "Go on"):
        player.click(button)
        assert player.layout_faults() == []
    player.click("March 1")
    _until_asked(player)
    assert player.sees("Player 1 plays") or player.sees("Player 2 plays")
    left_at = player.scene.battle.snapshot()
    player.key("escape")
    assert player.buttons()["Restart"]
    for button in ("Leave", "Back", "Back", "Continue", "Return to the battle"):
        player.click(button)
    assert isinstance(player.scene, BattleScene) and player.scene.battle.snapshot() == left_at
    _until_asked(player)
    player.key("escape")
    player.click("Retreat")
    player.key("enter")
    player.until(lambda: "See the result" in player.buttons())
    player.click("See the result")
    assert isinstance(player.scene, CampaignScene) and player.layout_faults() == []
    assert [each.outcome for each in _saved().fought] == ["retreated"] and not list_saves()


def test_the_fallen_roll_one_die_at_a_time_and_nothing_tells_what_is_coming(drive):
    campaign = fought(changed(changed(winter(), "Ada", con=1), "Bo", con=20), fallen=["Ada", "Bo"])
    player = _opened(drive, campaign)
    for seen in range(3):
        assert _saved().aftermath.shown == seen and not player.sees("dead")
        player.click("Roll")
        player.wait(2, dt=0.5)
        assert player.layout_faults() == []
    assert player.sees("Ada is dead")
    player.click("Roll")
    player.click("Roll for all")
    player.click("Go on")
    assert _saved().stage == "opening" and player.layout_faults() == []


def test_every_choice_in_camp_is_saved_and_can_be_undone(drive):
    start = replace(
        changed(next_camp(fought(winter())), "Bo", wounds=5), gold=200, baggage=("shield +1",)
    )
    player = _opened(drive, start)

    def pick(button, words):
        player.click(button)
        player.click(next(name for name in player.buttons() if words in name))

    pick("Kit: armour 0", "Plate")
    pick("Baggage: shield +1", "Bo")
    for button in ("Bo", "Heal", "Rest", f"Hire {start.for_hire[0].name}", "Flo"):
        player.click(button)
    pick("Spell 0", "Inflict fear")
    saved = _saved()
    bo = saved.member("Bo")
    assert (bo.unit.shield_bonus, bo.unit.wounds, bo.resting, len(saved.members)) == (1, 0, True, 7)
    assert saved.member("Ada").unit.armour == "plate" and player.layout_faults() == []
    assert saved.member("Flo").unit.spells[0] == "inflict_fear"
    player.key(*["ctrl+z"] * 6)
    assert _saved() == start


def test_a_figure_is_sent_home_and_another_is_shown(drive):
    start = replace(next_camp(fought(winter())), gold=200)
    player = _opened(drive, start)
    for button in (f"Hire {start.for_hire[0].name}", "Bo", "Send home"):  # six must stay
        player.click(button)
    assert "Bo" not in [each.name for each in _saved().members]
    assert player.sees("Ada") and player.layout_faults() == []


def test_marching_with_loot_unused_asks_first(drive):
    player = _opened(drive, replace(winter(), baggage=("heavy_warhorse",)))
    player.click("Offers")
    player.click("March 1")
    assert player.sees("heavy warhorse") and _saved().stage == "camp"
    player.click("To camp")
    assert "Baggage: heavy_warhorse" in player.buttons()


def test_the_odds_say_what_points_would_be_an_even_chance(drive):
    player = _opened(drive, campaign := winter())
    player.click("Offers")
    player.hover("Bold")
    assert player.sees(f"{campaign.offers[2].weight:.0f} points would")
    assert player.sees(f"{warband_strength(campaign)}, with wounds")


def test_an_advised_purchase_takes_one_click(drive):
    player = _opened(drive, replace(winter(), gold=50))
    player.click("Buy plate")
    assert _saved().gold == 0 and "plate" in [each.unit.armour for each in _saved().members]
    assert not any(name.startswith("Buy") for name in player.buttons())


def test_a_full_disk_stops_nothing_and_the_next_save_catches_up(drive, monkeypatch):
    player = _opened(drive, winter())

    def fail(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        player.click("Rest")
    assert player.sees("was not saved") and not _saved().member("Ada").resting
    player.close()
    assert _saved().member("Ada").resting


def test_a_warband_is_raised_within_its_points(drive):
    player = drive(navigation.Campaigns(), SMALL)
    player.click("Raise your own warband")
    player.fill("Name 1", "pell")
    assert "called pell already" in player.buttons()["Set out"]
    player.fill("Name 1", "{Zed} 7")
    player.click("One more")
    assert "over its points" in player.buttons()["Set out"]
    player.click("Remove 7")
    player.choose("Calling 3", "Halberd")
    player.fill("Warband", "Mine")
    assert player.layout_faults() == []
    player.click("Set out")
    saved = _saved()
    assert (saved.name, saved.members[0].name, saved.members[2].unit.weapon) == (
        "Mine",
        "{Zed} 7",
        "halberd",
    )


def test_a_chapter_offers_its_lesson(drive):
    player = _opened(drive, replace(at_stage("camp", 1), stage="opening"))
    player.click("Lesson")
    player.step()
    assert "mounted" in player.scene.coach.lesson.rules


def test_the_roll_of_honour_names_the_dead_and_a_campaign_can_be_deleted(drive):
    campaign = next_camp(fought(next_camp(fought(changed(winter(), "Ada", con=1), fallen=["Ada"]))))
    player = _opened(drive, campaign)
    assert player.sees("the hills are quiet") and player.sees("Was killed by")
    assert player.layout_faults() == []
    player.app.push(navigation.Campaigns())
    player.step()
    player.click("Delete the-watch")
    player.key("enter")
    assert list_campaigns() == []


def test_a_figure_stands_within_its_room_clear_of_the_name_beneath(drive):
    source, room, drawn = shipped(), pygame.Rect(100, 100, 200, 130), []

    class Parade(MenuScene):
        def frame(self, ui):
            for member in plot_of(source).members if ui.drawing else ():
                ui.surface.fill("magenta")
                art.draw_figure(ui, room, art.bearing(source, member.unit).look, 90)
                picture = ui.surface.copy()
                picture.set_colorkey("magenta")
                drawn.append(ui.px(room).bottom - picture.get_bounding_rect().bottom)

    drive(Parade(), SMALL).step()
    assert drawn and all(0 <= gap <= 2 for gap in drawn)
