"""The course: every lesson by chapter, with a tick for those finished."""

from functools import partial
from itertools import groupby

from pygame import Rect

from game.files.problems import BadInput, Problem
from game.files.profiles import current_profile
from game.files.progress import load_progress
from game.teaching.lessons.course import all_lessons, find_lesson, lessons_folder
from game.teaching.lessons.model import Lesson
from game.ui.art import icon
from game.ui.navigation import Battles, Drills, route_to
from game.ui.panels.controls import draw_map
from game.ui.panels.links import open_rule, rule_links
from game.ui.panels.printing import reference_button
from game.ui.screens.lessons.learners import LearnersDialog
from game.ui.screens.lessons.play import LessonCoach
from game.ui.toolkit import Scene, Ui, theme
from game.ui.toolkit.layout import columns, cut_bottom, cut_left, cut_right, cut_top, inset

_ROW = 50


class LessonsScene(Scene):
    """`lesson_id` names one to begin at once, as `find_lesson` takes it. Raises BadInput."""

    def __init__(self, lesson_id: str = "") -> None:
        self._wanted = find_lesson(lesson_id) if lesson_id else None
        self.on_resume()

    def on_resume(self) -> None:
        self._problems: list[Problem] = []
        self.lessons = all_lessons(self._problems)
        self.profile = current_profile()
        progress, self._notice = load_progress(self.profile)
        self.finished, self.places = set(progress.finished), progress.places
        to_do = {each.id: each for each in self.lessons if each.id not in self.finished}
        # The one that was last left part of the way through, or else the first.
        self.next = next(
            (to_do[id] for id in (*reversed(self.places), *to_do) if id in to_do), None
        )
        self._follow = True

    def _begin(self, lesson: Lesson) -> None:
        self.app.push(LessonCoach(lesson, self.lessons).route())

    def frame(self, ui: Ui) -> None:
        if self._wanted:
            lesson, self._wanted = self._wanted, None
            self._begin(lesson)
            return
        if self._notice:
            ui.message("Your progress", self._notice)
            self._notice = ""
        room = ui.page("Learn", "Every rule, a few minutes at a time", width=1360)
        self._tools(ui)
        side = cut_right(room, max(290, room.w * 3 // 10), 12)
        self._up_next(ui, ui.panel(side, theme.GILDED, pad=18, shadow=True))
        self._course(ui, ui.panel(room, pad=10, shadow=True))

    def _tools(self, ui: Ui) -> None:
        tool = partial(ui.button, face="bold", size=14)
        spot, tip = cut_right(ui.header, 170, 8), "Choose who is learning, or add somebody."
        if tool(spot, self.profile.name, name="Learner", icon="down", tip=tip):
            ui.open(LearnersDialog(self.lessons, self.on_resume))
        if tool(cut_right(ui.header, 130, 8), "Open a lesson…", key="ctrl+o"):
            start = lessons_folder() if lessons_folder().is_dir() else None
            ui.browse("Open a lesson", (".toml",), lambda f: self.app.push(route_to(f)), start)
        reference_button(ui, cut_right(ui.header, 130, 8))
        tip = "Questions without end on the rules, which bring back what you miss."
        if tool(cut_right(ui.header, 80, 8), "Drills", key="d", tip=tip):
            self.app.push(Drills())

    def _up_next(self, ui: Ui, room: Rect) -> None:
        lesson, done = self.next, sum(each.id in self.finished for each in self.lessons)
        ui.heading(cut_top(room, 36, 8), "Up next" if lesson else "The course is complete")
        count = f"{done} of {len(self.lessons)} finished"
        ui.bar(cut_bottom(room, 22, 12), done / len(self.lessons), count, theme.BORDER)
        if not lesson:
            ui.image(cut_top(room, 150, 8), icon("logo", ui.pixels(128)))
            words = "Keep the rules fresh with the drills, or try them in a real battle."
            ui.flow(room, words, 16, align="centre")
            if ui.button(cut_bottom(room, 46), "To battle", primary=True, key="enter"):
                self.app.push(Battles())
            return
        label = "Continue" if done or self.places else "Begin"
        if ui.button(cut_bottom(room, 46, 8), label, primary=True, key="enter"):
            self._begin(lesson)
        board = lesson.scenario.field.board
        frame = cut_top(room, min(room.w * board.height // board.width, 230), 12)
        draw_map(ui, frame, lesson.scenario)
        ui.flow(room, lesson.chapter, 14, theme.DIM, "italic", "centre", gap=2)
        ui.flow(room, lesson.title, 21, theme.GOLD, "title", "centre", gap=6)
        ui.flow(room, lesson.tagline[:200], 16, align="centre", gap=14)
        dice = (
            "The dice are honest. Afterwards you are told the odds of your plan."
            if lesson.puzzle
            else "About two minutes: see the rule, and then use it on your own."
        )
        if 0 < (place := self.places.get(lesson.id, 0)) < len(lesson.steps):
            dice = f"You left it at step {place + 1} of {len(lesson.steps)}."
        ui.flow(room, dice, 14, theme.DIM, align="centre", gap=14)
        rules = rule_links(lesson.rules, theme.TEXT)
        if rules and not lesson.puzzle and ui.measure(rules, room.w) + 24 <= room.h:
            ui.subheading(cut_top(room, 22, 2), "Rules in it", 13, theme.GOLD)
            open_rule(ui, ui.flow(room, rules, 15, theme.FAINT))

    def _course(self, ui: Ui, room: Rect) -> None:
        room.w += 4
        with ui.scroll(room, "lessons") as column:
            top = column.y
            numbered = enumerate(self.lessons, 1)
            for chapter, group in groupby(numbered, key=lambda each: each[1].chapter):
                ui.subheading(inset(cut_top(column, 28, 2), 6, 0), chapter, 15, theme.GOLD)
                members, spots = list(group), list[Rect]()
                # Whichever leaves no lesson alone on its line.
                across = 3 if column.w > 840 and len(members) % 3 != 1 else 2
                for number, lesson in members:
                    spots = spots or columns(cut_top(column, _ROW, 4), across, 4)
                    self._row(ui, spot := spots.pop(0), number, lesson)
                    if self._follow and lesson is self.next:
                        ui.scroll_to("lessons", spot.y - top - 34, _ROW + 68)
                        self._follow, ui.needs_layout = False, True
                cut_top(column, 4)
            self._own(ui, column)

    def _row(self, ui: Ui, spot: Rect, number: int, lesson: Lesson) -> None:
        done = lesson.id in self.finished
        if ui.row(spot, lesson.title, selected=lesson is self.next).clicked:
            self._begin(lesson)
        room = inset(spot, 8, 4)
        badge = inset(cut_left(room, 30, 8), 0, 6)
        ui.box(badge, theme.WELL_LIT if done else theme.WELL)
        if done:
            ui.image(badge, icon("check", ui.pixels(20)))
        else:
            ui.text(badge, str(number), 15, theme.DIM, "bold", "centre")
        top = cut_top(room, 23)
        if lesson.puzzle:
            ui.text(cut_right(top, 44, 4), "Puzzle", 13, theme.GOLD, "italic", "right")
        ui.text(top, lesson.title, 15, theme.GOOD if done else theme.TEXT, "title")
        ui.text(room, lesson.tagline, 13, theme.TEXT if lesson is self.next else theme.DIM)

    def _own(self, ui: Ui, column: Rect) -> None:
        if self._problems:
            label = "Some of your own lessons have mistakes…"
            if ui.button(cut_top(column, 36, 6), label, face="bold", size=14):
                ui.problems("Lessons to mend", BadInput(self._problems))
        words = f"A teacher's own lessons are listed here if they are put in {lessons_folder()}"
        note = inset(cut_top(column, ui.measure(words, column.w - 16, 13) + 12), 8, 6)
        ui.paragraph(note, words, 13, theme.DIM)
