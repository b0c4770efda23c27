"""One write path, what each side knows, and battles that are copied or run in threads."""

import copy
import gc
import sys
from concurrent.futures import ThreadPoolExecutor
from types import FunctionType

import pytest
from msgspec.structs import replace

from game.api import Battle, Computer
from game.core.components import Prone
from tests.rules.table import Table

DUEL = Table("AB...c/.....d", A="hp=8", B="archer hp=6", c="orc hp=8", d="orc hp=6").battle.scenario


def fought(battle, level="easy"):
    players = {side.id: Computer(battle, side.id, level) for side in battle.scenario.sides}
    while decision := battle.decision:
        battle.apply(players[decision.side].choose())
    return battle.events


def test_a_write_shows_at_once_in_esper_the_figure_and_the_snapshot():
    table = Table("Ab")
    world, figure = table.battle.world, table["A"]
    world.snapshot()
    world.put(figure.id, Prone())
    assert world.having(Prone) == [(figure.id, Prone())]
    assert figure.prone and Prone() in world.snapshot().entities[figure.id - 1]
    world.remove(figure.id, Prone)
    assert not (world.having(Prone) or figure.prone or figure.conditions)


def test_snapshots_share_all_that_has_not_changed():
    world = Table("A.b", doors=[[1, 0, "west"], [2, 0, "west"]]).battle.world
    before, (entity, door) = world.snapshot(), next(iter(world.doors.items()))
    world.put(entity, opened := replace(door, state="open"))
    pairs = enumerate(zip(before.entities, world.snapshot().entities, strict=True), 1)
    assert {number: now for number, (was, now) in pairs if was is not now} == {entity: (opened,)}


def test_a_side_remembers_where_a_foe_was_last_seen():
    table = Table("A......./......../.......b", A="thief on=%")
    table.do("A", "hide", skill=6).next_round().do("A", "sneak", (3, 1), skill=6)
    for battle in (table.battle, table.battle.copy()):
        assert battle.view("red").last_seen() == {table["A"].id: (0, 0)}
        assert battle.view("blue").last_seen() == {}


def test_nothing_public_of_a_view_leads_to_a_hidden_foes_square():
    table = Table("A......./......../.....b.c", b="thief hidden").until("A", "movement")
    view, hider = table.battle.view("blue"), table["b"]
    answers = [view.figures, view.order(None), view.scenario, view.imagined(0), view.last_seen()]
    answers += [ask(side) for ask in (view.ask.friends, view.ask.foes) for side in ("blue", "red")]
    answers += [view.rehearse(table["A"], "movement").world.snapshot(), view.figure(hider.id)]
    seen = set()
    while answers:
        each = answers.pop()
        assert each is not hider and each is not table.battle.world and each != hider.at
        if id(each) not in seen and not isinstance(each, type):
            seen.add(id(each))
            # A function's module leads to the whole program; its closure could hold a secret.
            held = isinstance(each, FunctionType) and [each.__closure__, each.__defaults__]
            answers += held or gc.get_referents(each)
    assert not view.scenario.dice


def test_a_deep_copy_plays_on_alike_and_leaves_the_original_alone():
    battle = Battle(DUEL, 3)
    before = battle.snapshot()
    copied = fought(copy.deepcopy(battle))
    assert battle.snapshot() == before
    assert fought(battle) == copied


def test_battles_in_threads_come_out_as_they_do_in_one():
    def events(seed):
        return fought(Battle(DUEL, seed))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            threaded = list(pool.map(events, range(24)))
    finally:
        sys.setswitchinterval(interval)
    assert threaded == [events(seed) for seed in range(24)]


def test_a_computer_says_why_it_cannot_choose():
    battle = Battle(DUEL, 1)
    waiting = next(side.id for side in DUEL.sides if side.id != battle.decision.side)
    with pytest.raises(ValueError, match="unknown side 'mauve'"):
        Computer(battle, "mauve", "easy")
    with pytest.raises(ValueError, match="unknown computer player 'clever'"):
        Computer(battle, waiting, "clever")
    with pytest.raises(ValueError, match="to decide"):
        Computer(battle, waiting, "easy").choose()
    fought(battle)
    with pytest.raises(ValueError, match="is over"):
        Computer(battle, waiting, "easy").choose()
