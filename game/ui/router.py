"""Builds the screen that a route leads to.

`App` imports this when the first route is taken, since the menu must not wait for the screens.
"""

from game.files.saves.store import read_save
from game.files.settings import Settings
from game.ui import navigation
from game.ui.coach import CoachedBattle
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.battles.scene import BattlesScene
from game.ui.screens.campaign.choosing import campaign_scene
from game.ui.screens.drills.scene import DrillsScene
from game.ui.screens.lessons.scene import LessonsScene
from game.ui.screens.quick.scene import QuickScene
from game.ui.screens.referee.scene import RefereeScene
from game.ui.screens.replay.review import ReviewScene
from game.ui.screens.replay.scene import ReplayScene
from game.ui.screens.result.scene import ResultScene
from game.ui.screens.rulebook.scene import RulebookScene
from game.ui.screens.saves.scene import SavesScene
from game.ui.screens.settings.scene import SettingsScene
from game.ui.screens.skirmish.scene import SkirmishScene
from game.ui.toolkit import Route, Scene


def scene_for(route: Route, settings: Settings) -> Scene:
    """Raises BadInput if the route names a file that cannot be opened."""
    match route:
        case navigation.Battles(path, levels):
            return BattlesScene(path, levels)
        case navigation.NewBattle():
            return BattleScene.begin(route, real_dice=settings.real_dice)
        case navigation.Campaigns(path):
            return campaign_scene(path)
        case navigation.CampaignBattle():
            return BattleScene.in_campaign(route)
        case navigation.Resume(battle, players, standing, ask):
            scene = BattleScene(battle, players, standing=standing)
            if ask:
                scene.flow.reconsider(ask=True)
            return scene
        case CoachedBattle(battle, players, coach, board):
            return BattleScene(battle, players, coach=coach, board=board)
        case navigation.SavedGame(path, table):
            saved = read_save(path, film=True)
            if table:
                scene = BattleScene(saved.battle, saved.players, standing=saved.standing)
                scene.wants_table = True
                return scene
            if saved.battle.result:
                return ResultScene(saved.battle, saved.players)
            return scene_for(navigation.Resume(*saved), settings)
        case navigation.Result(battle, players, source, back):
            return ResultScene(battle, players, source, back)
        case navigation.Replay(battle, players):
            return ReplayScene(battle, players, playing=True)
        case navigation.Review(battle, players):
            return ReviewScene(battle, players)
        case navigation.Lessons(lesson):
            return LessonsScene(lesson)
        case navigation.Drills():
            return DrillsScene()
        case navigation.Rulebook(rule, content):
            return RulebookScene(rule, content)
        case navigation.Saves():
            return SavesScene()
        case navigation.Settings():
            return SettingsScene()
        case navigation.QuickBattle():
            return QuickScene()
        case navigation.Skirmish():
            return SkirmishScene()
        case navigation.Referee(battle, correct, scenario):
            return (
                RefereeScene.of(battle, correct) if battle and correct else RefereeScene(scenario)
            )
    raise TypeError(f"no screen is routed for {route!r}")
