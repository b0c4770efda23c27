"""The test of whether one is ready to referee: its questions, and then its marks."""

import secrets

from pygame import Rect

from game.teaching.drills.maker import TEST_LENGTH, quiz
from game.teaching.drills.record import PASS_MARK, Learner
from game.teaching.wording import TITLES
from game.ui.screens.drills.practice import today
from game.ui.screens.drills.question import QuestionPage
from game.ui.toolkit import Scene, Ui, centred, columns, cut_left, cut_top, inset, rows, theme


class RefereeTestScene(Scene):
    def __init__(self, learner: Learner, seed: int | None = None) -> None:
        self.learner = learner
        self._drills = quiz(TEST_LENGTH, secrets.randbits(30) if seed is None else seed)
        self.done: list[QuestionPage] = []
        # The one being asked; or, after the last, the one whose working is being read.
        self.page: QuestionPage | None = QuestionPage(next(self._drills))

    @property
    def score(self) -> int:
        return sum(page.right for page in self.done)

    def frame(self, ui: Ui) -> None:
        if not self.page:
            self._marks(ui, ui.page("The referee's test", "Your marks", width=960))
        elif self.page in self.done:
            where = f"Question {self.done.index(self.page) + 1}"
            room = ui.page("The referee's test", where, on_back=self._to_marks)
            if self.page and self.page.draw(ui, room, "Back to the marks"):
                self._to_marks()
        else:
            self._ask(ui, self.page)

    def _to_marks(self) -> None:
        self.page = None

    def _ask(self, ui: Ui, page: QuestionPage) -> None:
        def leave() -> None:
            ui.confirm("Leave the test?", "It will not be given a score.", "Leave", self.app.pop)

        where = f"Question {len(self.done) + 1} of {TEST_LENGTH}"
        room = ui.page("The referee's test", where, on_back=leave if self.done else None)
        progress = centred(ui.header, ui.header.w, 10)
        ui.bar(progress, len(self.done) / TEST_LENGTH, colour=theme.GOLD)
        page.draw(ui, room, "")
        if page.given is not None:
            self.done.append(page)
            self.learner.note_answer(page.drill, page.right, today())
            drill = next(self._drills, None)
            self.page = QuestionPage(drill) if drill else None
            if not drill:
                self.learner.note_test(self.score)

    def _marks(self, ui: Ui, room: Rect) -> None:
        body = ui.panel(cut_top(room, 550), theme.GILDED, pad=18)
        passed = self.score >= PASS_MARK
        verdict = "Ready to referee" if passed else "Not yet ready"
        colour = theme.GOOD if passed else theme.GOLD
        ui.text(
            cut_top(body, 44),
            f"{self.score} of {TEST_LENGTH}: {verdict}",
            28,
            colour,
            "title",
            "centre",
        )
        words = f"A pass is {PASS_MARK}. Click a question for its working."
        if self.score < TEST_LENGTH:
            words += " What you missed will come back in the drills."
        ui.text(cut_top(body, 24, 10), words, 15, theme.DIM, align="centre")
        lists = columns(cut_top(body, body.h - 54, 12), 2, 16)
        spots = [spot for each in lists for spot in rows(each, TEST_LENGTH // 2, 2)]
        for number, (page, spot) in enumerate(zip(self.done, spots, strict=True), 1):
            if ui.row(spot, f"question {number}").clicked:
                self.page = page
            line = inset(spot, 8, 0)
            ui.text(cut_left(line, 22, 8), str(number), 14, theme.DIM, "bold", "right")
            shade = theme.GOOD if page.right else theme.BAD
            ui.mark(cut_left(line, 16, 8), "tick" if page.right else "cross", shade)
            rules = ", ".join(TITLES[rule] for rule in page.drill.rules)
            ui.text(line, rules, 14, theme.TEXT if page.right else shade)
        if ui.button(centred(body, 220, 42), "Done", primary=True, key="enter"):
            self.app.pop()
