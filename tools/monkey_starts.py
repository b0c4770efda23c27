"""The screens on which the monkey is set down, with the menu beneath. It roams from there."""

import itertools
import random
from collections.abc import Callable
from functools import partial

from game.ai.levels import player_for
from game.campaign.store import Slot
from game.core.scenario import with_rules
from game.files.paths import MAPS
from game.files.profiles import current_profile
from game.files.saves.store import autosave, save_named
from game.files.scenarios.reader import load_scenario
from game.systems.battle import Battle
from game.teaching.drills.record import Learner
from game.teaching.lessons.course import all_lessons
from game.teaching.rulebook import pages
from game.ui import navigation
from game.ui.app import App
from game.ui.screens.battle.judging.players_window import PlayersScreen
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.campaign.choosing import CampaignsScene
from game.ui.screens.drills.practice import PracticeScene
from game.ui.screens.drills.referee_test import RefereeTestScene
from game.ui.screens.quick.scene import QuickScene
from game.ui.screens.referee.scene import RefereeScene
from game.ui.screens.replay.scene import ReplayScene
from game.ui.screens.result.scene import ResultScene
from game.ui.screens.skirmish.picking_dialog import PickingDialog
from game.ui.screens.skirmish.scene import SkirmishScene
from tests.campaign.warbands import at_stage
from tests.engine.armies import random_scenario
from tests.ui.fought import PLAYERS, fought, melee

DECISIONS = (
    "turn",
    "parry",
    "shield-sacrifice",
    "meet-charge",
    "extra-attack",
    "deployment",
    "initiative",
)
_ASK = dict.fromkeys(("parry", "meet_charge", "shield_sacrifice", "extra_attack"), "ask")


def _armies(rng: random.Random):
    return random_scenario(rng.randrange(10**6), rounds=rng.randint(2, 8))


def _players(scenario, rng: random.Random) -> dict[str, str]:
    return {side.id: rng.choice(("human", "human", "easy", "random")) for side in scenario.sides}


def _at_decision(kind: str, app: App, rng: random.Random) -> None:
    """Opens a battle of random armies at a decision of this kind."""
    for seed in itertools.count():
        assert seed < 2000, f"no battle comes to a decision of the kind {kind!r}"
        battle, player = Battle(_armies(rng), seed, film=True), player_for("easy", seed, 0)
        early = kind in ("deployment", "initiative")
        while (decision := battle.decision) and decision.kind != kind:
            if early and decision.kind == "turn":
                break
            battle.apply(player.choose(decision, battle.view(decision.side)).command)
        if decision and decision.kind == kind:
            app.change(curtain=False, **_ASK)
            app.push(BattleScene(battle, _players(battle.scenario, rng) | {decision.side: "human"}))
            return


def _shipped(app: App, rng: random.Random) -> None:
    path = rng.choice(sorted(MAPS.glob("*.toml")))
    scenario = load_scenario(path)
    app.push(navigation.NewBattle(scenario, _players(scenario, rng), source=path))


def _ended(scene, app: App, rng: random.Random) -> None:
    battle = fought(_armies(rng))
    app.push(scene(battle, _players(battle.scenario, rng)))


def _saves(app: App, rng: random.Random) -> None:
    autosave(fought(_armies(rng), commands=20), PLAYERS)
    save_named("The last stand", fought(melee()), PLAYERS).with_stem("torn").write_bytes(b"{")
    app.push(navigation.Saves())


def _trial(app: App, rng: random.Random) -> None:
    app.push(RefereeScene(scenario := melee(each=1)))
    players, seed = _players(scenario, rng), rng.randrange(10**9)
    app.push(
        navigation.NewBattle(with_rules(scenario, "judge"), players, seed, back="Back to the table")
    )


def _judging(app: App, rng: random.Random) -> None:
    """The judge's hand is out in mid-battle, and the players' window is open."""
    battle = fought(with_rules(_armies(rng), "judge"), commands=rng.randrange(40)).with_judge()
    app.push(scene := BattleScene(battle, _players(battle.scenario, rng)))
    scene.hand.open()
    app.open_second(PlayersScreen(scene.flow, battle.scenario.sides[0].id), "Players")


def _draft(app: App, rng: random.Random) -> None:
    app.push(scene := SkirmishScene())
    app.ui.open(PickingDialog(scene.draft, scene.budget, lambda: None))


def _campaign(stage: str, app: App, rng: random.Random) -> None:
    slot = Slot.new(at_stage(stage, rng.randrange(10**6), players=rng.choice(((), ("Al", "Bo")))))
    slot.save()
    app.push(navigation.Campaigns())
    app.push(navigation.Campaigns(slot.path))


def _raising(app: App, rng: random.Random) -> None:
    app.push(scene := CampaignsScene())
    scene.raise_warband()


STARTS: list[Callable[[App, random.Random], object]] = [
    lambda app, rng: None,
    lambda app, rng: app.push(navigation.Battles()),
    lambda app, rng: app.push(navigation.Settings()),
    lambda app, rng: app.push(navigation.Rulebook(rng.choice(pages()).id)),
    lambda app, rng: app.push(navigation.Lessons()),
    lambda app, rng: app.push(navigation.Lessons(rng.choice(all_lessons()).id)),
    lambda app, rng: app.push(RefereeScene()),
    lambda app, rng: app.push(SkirmishScene()),
    _saves,
    _shipped,
    _trial,
    partial(_ended, ResultScene),
    partial(_ended, ReplayScene),
    *(partial(_at_decision, kind) for kind in DECISIONS),
    lambda app, rng: app.push(RefereeScene(_armies(rng))),
    lambda app, rng: app.push(QuickScene(rng.randrange(10**6))),
    _draft,
    lambda app, rng: app.push(navigation.Lessons(rng.choice(all_lessons()).id)),
    partial(_ended, navigation.Review),
    lambda app, rng: app.push(navigation.Drills()),
    lambda app, rng: app.push(PracticeScene(Learner(current_profile()), seed=rng.randrange(10**9))),
    lambda app, rng: app.push(RefereeTestScene(Learner(current_profile()), rng.randrange(10**9))),
    lambda app, rng: app.push(navigation.Campaigns()),
    _raising,
    _judging,
    *(partial(_campaign, stage) for stage in ("camp", "aftermath", "any")),
]
