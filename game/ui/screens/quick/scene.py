"""The choices at the left, and the battle that they make at the right."""

from msgspec.structs import replace
from pygame import Rect

from game.files.content.tables import player_content
from game.files.problems import BadInput
from game.files.scenarios.catalog import new_battle_path
from game.files.writing import write_new
from game.generator.battles import FOE, OWN, Generated, generate
from game.generator.points import totals
from game.generator.quick import Choices, difficulties, new_seed, options, read_code, sizes
from game.teaching.wording import counted
from game.ui import navigation
from game.ui.art import icon
from game.ui.briefing import Briefing
from game.ui.editing import forms
from game.ui.editing.ground_file import SUFFIXES
from game.ui.toolkit import GUTTER, Scene, Ui, theme
from game.ui.toolkit.layout import cut_bottom, cut_left, cut_right, cut_top, inset

_PEOPLE = {1: "One", 2: "Two"}
_LEFT_TO_THE_SEED = {"layout": "Ground", "band": "Foe", "objective": "Objective", "twist": "Twist"}
_CODE = "Give this to a friend, or type one in: the same seed makes the same battle."


class QuickScene(Scene):
    """Raises BadInput if the player's content folder has mistakes."""

    def __init__(self, seed: int | None = None) -> None:
        self._content, self._options = player_content(), options()
        self._people, self._fought = 1, False
        self._make(Choices(new_seed() if seed is None else seed))

    def _make(self, choices: Choices, typed: str = "") -> None:
        made = generate(choices.request, self._content)
        story = f"{made.scenario.briefing} (Seed {choices.code})"
        self.choices, self.generated = choices, made
        self.briefing = Briefing(replace(made.scenario, briefing=story))
        self._seat()
        self._code, self._trouble, self._saved = typed or choices.code, "", ""
        self._reckoning = _reckoning(made)

    def _seat(self) -> None:
        self.briefing.seat(self._people, difficulties()[self.choices.difficulty].level)

    def _choose(self, **changes: object) -> None:
        if (choices := replace(self.choices, **changes)) != self.choices:
            with forms.refusing(self.app.ui):
                self._make(choices)

    def on_resume(self) -> None:
        if self._fought:
            self._fought = False
            self._choose(seed=new_seed())

    def frame(self, ui: Ui) -> None:
        room = ui.page("Quick battle", "A new fight every time", width=1500)
        self._seed_field(ui, cut_right(ui.header, 330))
        side = cut_left(room, max(250, room.w // 3 - 150), 12)
        self._choices(ui, ui.panel(side, pad=12, shadow=True))
        body = ui.panel(room, theme.GILDED, shadow=True)
        self._foot(ui, cut_bottom(body, 42, 8))
        body.w += GUTTER - 4
        self.briefing.frame(ui, body)

    def _seed_field(self, ui: Ui, room: Rect) -> None:
        spot = cut_right(room, 280, 8)
        typed = ui.field(spot, "Seed", self._code, placeholder="A number", limit=100)
        ui.text(room, "Seed", 14, theme.DIM, align="right")
        ui.tooltip(spot.union(room), _CODE)
        if typed != self._code:
            try:
                self._make(read_code(typed), typed)
            except BadInput as error:
                self._code, self._trouble = typed, forms.reason(error.problems[0])

    def _choices(self, ui: Ui, column: Rect) -> None:
        def choice(title: str, key: str) -> None:
            ui.subheading(cut_top(column, 20, 2), title)
            now = getattr(self.choices, key)
            chosen = ui.choice(cut_top(column, 32, 8), self._options[key], now, name=key)
            self._choose(**{key: chosen})

        ui.subheading(cut_top(column, 20, 2), "Players")
        people = ui.choice(cut_top(column, 32, 8), _PEOPLE, self._people, name="players")
        if people != self._people:
            self._people = people
            self._choose(difficulty=Choices(0).difficulty)
            self._seat()
        choice(f"Size: {sizes()[self.choices.size]} points", "size")
        choice(
            "Difficulty" if self._people == 1 else "Difficulty, for the first side", "difficulty"
        )
        ui.subheading(cut_top(column, 20, 4), "Ask for")
        for key, label in _LEFT_TO_THE_SEED.items():
            offered = {"": "Any", **self._options[key]}
            row = forms.labelled(ui, column, label, 62)
            self._choose(**{key: ui.dropdown(row, label, offered, getattr(self.choices, key))})
        cut_top(column, 6)
        ui.subheading(
            cut_top(column, 20, 2), "This seed will not do" if self._trouble else "Points"
        )
        colour = theme.BAD if self._trouble else theme.DIM
        ui.paragraph(column, self._trouble or self._reckoning, 14, colour)

    def _foot(self, ui: Ui, room: Rect) -> None:
        scenario = self.briefing.scenario
        assert scenario
        if ui.button(cut_right(room, 150, 8), "Fight", primary=True, key="enter"):
            self._fought, players = True, dict(self.briefing.players)
            self.app.push(navigation.NewBattle(scenario, players, back="Another battle"))
        picture, tip = icon("d20", ui.pixels(20)), "A new seed, with the same choices."
        if ui.button(cut_right(room, 170, 8), "Another", key="n", icon=picture, tip=tip):
            self._choose(seed=new_seed())
        tip = "Writes it among your Battles, as a scenario and a Tiled map that you can edit."
        spot, picture = inset(cut_left(room, 150), 0, 4), icon("save", ui.pixels(18))
        done = self._saved or None
        if ui.button(spot, "Keep it", key="ctrl+s", icon=picture, tip=tip, disabled=done):
            path = new_battle_path(scenario.title, SUFFIXES)
            files = self.generated._replace(scenario=scenario).files(path.stem)
            write_new({path.with_name(name): data for name, data in files.items()})
            self._saved = f"It is among your Battles, as {path.name}."
            ui.toast(self._saved, theme.GOOD)


def _reckoning(made: Generated) -> str:
    """What each side has, and what it paid for besides."""
    points, names = totals(made.scenario), made.scenario.side_titles
    lines = []
    for side in (OWN, FOE):
        late = sum(unit.late for unit in made.scenario.units if unit.side == side)
        later = f", with {counted(late, 'figure')} yet to come" if late else ""
        lines.append(f"{names[side]}: {points[side]}{later}.")
    favoured, gain = (OWN, made.edge) if made.edge > 1 else (FOE, 1 / made.edge)
    if paid := round(points[favoured] * (gain - 1)):
        which = f"The ground, objective and match-up favour {names[favoured]}"
        lines.append(f"{which}, and are counted as {paid} more.")
    return "\n".join(lines)
