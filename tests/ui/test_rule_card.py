"""A rule's gist and diagram, under the mouse."""

from pygame import Rect

from game.teaching.rulebook import page
from game.teaching.wording import TITLES
from game.ui.panels.rule_card import card_for
from game.ui.toolkit import Scene, Span


class Words(Scene):
    def frame(self, ui):
        ui.backdrop()
        spans = [Span("May "), Span("rush", link="charge"), Span(" or "), Span("not", link="done")]
        ui.paragraph(Rect(20, 600, 300, 24), spans)
        ui.button(Rect(900, 20, 110, 40), "Parry", tip="This button's own words.")
        ui.text(Rect(400, 300, 200, 20), "Free attack")
        ui.paragraph(Rect(400, 400, 500, 24), "Whoever leaves now will suffer two free attacks")
        ui.button(Rect(700, 20, 110, 40), "Withdraw")


def rest(player, target, seconds=0):
    player.hover(target)
    player.ui.time += seconds
    player.step()


def test_a_link_shows_its_rule_until_the_mouse_leaves(drive):
    player = drive(Words(), (1024, 640))
    player.hover("rush")
    assert player.sees(page("charge").summary) and player.sees("Hob against Mog")
    assert player.sees("Mog") and not player.layout_faults()
    player.hover("not")
    assert not player.sees(page("charge").summary)


def test_a_bare_name_shows_its_rule_after_a_longer_rest_and_keeps_its_tooltip(drive):
    player = drive(Words(), (1024, 640))
    rest(player, "Free attack", 1)
    assert player.sees(page("free-attack").summary)
    rest(player, "Parry")
    assert player.sees("own words") and not player.sees(page("parry").summary)
    rest(player, "Parry", 1)
    assert player.sees("own words") and player.sees(page("parry").summary)


def test_a_name_in_a_sentence_and_an_actions_label_show_their_rules(drive):
    player = drive(Words(), (1024, 640))
    line = next(each.rect for each in player.ui.drawn if each.text.startswith("Whoever"))
    rest(player, (line.left + 10, line.centery), 1)
    assert not player.sees(page("free-attack").summary)
    rest(player, (line.right - 10, line.centery), 1)
    assert player.sees(page("free-attack").summary)
    rest(player, "Withdraw", 1)
    assert player.sees(page("fighting-withdrawal").summary)


def test_a_name_beneath_a_dialog_shows_nothing(drive):
    player = drive(Words(), (1024, 640))
    spot = player.find("rush")
    player.ui.message("A message", "It covers the rest.")
    rest(player, spot, 1)
    assert not player.sees(page("charge").summary)


def test_every_rule_has_a_card_by_its_id_and_by_its_title():
    for rule, title in TITLES.items():
        card = card_for(rule)
        assert card.gist == page(rule).summary and card_for(title) is card
        assert len(card.caption) < 300, rule
