"""Poison is one module, yet the card, the board, the pace and the computer all know of it."""

from game.core.commands import PASS
from game.ui.board.pieces import piece_of
from tests.ai.asking import advice
from tests.rules.table import Table
from tests.ui.battlefield import Player, ann, rex, scenario


def hound(*inflicts):
    return {"attacks": [{"id": "bite", "damage": "1", "inflicts": list(inflicts)}]}


def bitten(*inflicts):
    biter = ann(creature="wolf", **hound(*inflicts))
    dice = {"hit": [19], "save": [1]}
    player = Player(
        scenario(
            biter,
            rex(shield=True, weapon="none", dex=3),
            rex((9, 5)) | {"name": "Roy"},
            dice=dice,
            phase="melee",
        ),
        parry="never",
    )
    return player


def test_it_is_on_the_card_prompts_a_sacrifice_and_marks_its_victim():
    player = bitten("poison")
    assert player.sees("1, poisons")
    player.tap("Rex")
    assert player.asked[:2] == ("Rex", "shield-sacrifice") and player.sees("to be poisoned")
    player.battle.apply(PASS)
    badges = piece_of(player["Rex"], player.battle.view()).badges
    assert [badge.icon for badge in badges] == ["poison"]
    assert "poisoned" in [status.id for status in player.battle.view().states(player["Rex"])]


def test_the_same_bite_without_it_is_not_worth_a_prompt():
    player = bitten()
    player.tap("Rex")
    assert player.asked[1] != "shield-sacrifice" and player["Rex"].health.hp == 29


def test_the_computer_gives_up_a_shield_only_to_the_venomous_bite():
    def answer(*inflicts):
        table = Table("Ab", A="creature=hound", b="shield", creature={"hound": hound(*inflicts)})
        table.do("A", "attack", "b", hit=19, stop="shield-sacrifice")
        return advice(table).command.action

    assert (answer("poison"), answer()) == ("sacrifice_shield", "pass")
