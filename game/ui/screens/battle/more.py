"""The actions that are not on the bar, each with the reason and the rule if it is barred."""

from collections.abc import Callable, Sequence

from pygame import Rect, Surface

from game.core.action import Action
from game.teaching.wording import TITLES
from game.ui.art import has_icon, icon
from game.ui.choices import Choices, Way
from game.ui.panels.card import spell_icon
from game.ui.panels.links import open_rule
from game.ui.screens.battle.flow import Flow
from game.ui.toolkit import GUTTER, Span, Ui, cut_left, cut_top, inset, theme

_ICONS = {
    "cast": "magic",
    "drink": "healing_potion",
    "second_shot": "shoot",
    "ready_shield": "shield",
    "fast_draw": "dagger",
    "switch": "person",
    "offer": "flag",
    "accept": "check",
}
_WIDTH = 540
_STOP = "stop:"


def action_icon(ui: Ui, action: Action, size: int) -> Surface:
    name = _ICONS.get(action.id, action.id)
    return icon(name, ui.pixels(size))


def way_icon(ui: Ui, choices: Choices, action: Action, way: Way) -> Surface:
    """The icon of its spell, weapon or intent, or else of its action."""
    lying = (item.id for entity, _, item in choices.view.items if entity == way.command.target)
    name = way.thing or way.command.intent or next(lying, "")
    name = spell_icon(name) if action.id == "cast" else name
    return icon(name, ui.pixels(22)) if name and has_icon(name) else action_icon(ui, action, 22)


class MoreDialog:
    def __init__(
        self,
        choices: Choices,
        flow: Flow,
        actions: Sequence[Action],
        anchor: Rect,
        press: Callable[[Action], None],
    ) -> None:
        self.choices, self.anchor, self.press = choices, anchor.copy(), press
        self.flow = flow
        self.actions = sorted(actions, key=lambda action: bool(choices.bars[action.id]))

    def frame(self, ui: Ui) -> None:
        outside = ui.cover()
        notes = [self._note(action) for action in self.actions]
        heights = [26 + ui.measure(note, _WIDTH - GUTTER - 62, 13) for note in notes]
        frame = Rect(0, 0, _WIDTH, min(sum(heights) + 16, self.anchor.y - 70))
        frame.midbottom = self.anchor.centerx, self.anchor.y - 6
        body = ui.panel(frame.clamp(inset(ui.rect, 6)), theme.FLOATING, pad=8, shadow=True)
        for index, row in ui.listing(body, "more", heights):
            action = self.actions[index]
            refusal = self.choices.bars[action.id]
            key = str(index + 1) if index < 9 and not refusal else ""
            clicked = ui.row(
                row, action.title, disabled=refusal.reason if refusal else None
            ).clicked
            room = inset(row, 4, 3)
            picture = action_icon(ui, action, 28)
            ui.image(cut_left(room, 30, 8), picture, alpha=90 if refusal else 255)
            top = cut_top(room, 19)
            ui.text(top, action.title, 15, theme.DIM if refusal else theme.TEXT, "bold")
            ui.text(top, key, 12, theme.DIM, "bold", "right")
            self._follow(ui, ui.paragraph(room, notes[index], 13, theme.DIM))
            if clicked or (key and ui.key(key)):
                ui.close(self)
                self.press(action)
        if outside.clicked or ui.back() or ui.key("m"):
            ui.close(self)

    def _note(self, action: Action) -> list[Span]:
        refusal = self.choices.bars[action.id]
        rule = refusal.rule if refusal else action.rule
        note = [Span((refusal.reason if refusal else action.summary) + "  ")]
        if rule in TITLES:
            note.append(Span(TITLES[rule], link=rule))
        phase, now = action.phases[-1] if action.phases else "", self.choices.view.phase
        elsewhere = rule == "phases" and phase and now not in action.phases
        skipped = action.minor or action.id == "throw"  # the others stop a player by themselves
        if elsewhere and skipped and phase not in self.flow.match.habits().stop_phases:
            note += [Span(" · "), Span(f"Always stop in {phase}", link=_STOP + phase)]
        return note

    def _follow(self, ui: Ui, link: str | None) -> None:
        if link and link.startswith(_STOP):
            self.flow.toggle_stop(ui, link.removeprefix(_STOP))
        else:
            open_rule(ui, link)
