"""The dialog in which a learner is chosen, added, renamed or removed."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.files import profiles
from game.files.profiles import Profile
from game.files.progress import load_progress
from game.teaching.lessons.model import Lesson
from game.ui.toolkit import GUTTER, Ui, cut_bottom, cut_right, cut_top, inset, theme

_WIDTH, _ROW, _MOST_ROWS = 600, 42, 7


class LearnersDialog:
    """`changed` is called whenever the current learner may be another, or have another name."""

    def __init__(self, lessons: Sequence[Lesson], changed: Callable[[], object]) -> None:
        self._lessons, self._changed = lessons, changed
        self._read()

    def _read(self) -> None:
        self._current = profiles.current_profile()
        self._finished = {
            profile: len(
                {each.id for each in self._lessons} & {*load_progress(profile)[0].finished}
            )
            for profile in profiles.all_profiles()
        }
        self._renamed: Profile | None = None
        self._name = ""

    def _refresh(self) -> None:
        self._read()
        self._changed()

    def frame(self, ui: Ui) -> None:
        learners = list(self._finished)
        body = ui.modal("Who is learning?", _WIDTH, _ROW * min(len(learners), _MOST_ROWS) + 128)
        if ui.button(cut_right(cut_bottom(body, 38, 12), 130), "Close") or ui.back():
            ui.close(self)
        self._naming(ui, cut_bottom(body, 36, 12))
        ui.text(cut_top(body, 22, 8), "Each has lessons and drills of their own.", 15, theme.DIM)
        body.w += GUTTER
        for index, row in ui.listing(body, "learners", [_ROW] * len(learners)):
            self._row(ui, inset(row, 0, 2), learners[index])

    def _row(self, ui: Ui, row: Rect, profile: Profile) -> None:
        finished, number = self._finished.get(profile, 0), profile.number
        small = partial(ui.button, face="bold", size=13)
        only = "The only learner cannot be removed." if len(self._finished) == 1 else None
        if small(cut_right(row, 76, 4), "Remove", name=f"remove {number}", disabled=only):
            words = f"All that {profile.name} has done in the lessons and drills will be deleted."
            ui.confirm("Remove this learner?", words, "Remove", partial(self._remove, profile))
        if small(cut_right(row, 76, 8), "Rename", name=f"rename {number}"):
            self._renamed, self._name = profile, profile.name
        if ui.row(row, f"learner {number}", selected=profile == self._current).clicked:
            profiles.choose_profile(profile)
            self._changed()
            ui.close(self)
        room, count = inset(row, 10, 0), len(self._lessons)
        tally = inset(cut_right(room, 130, 8), 0, 9)
        ui.bar(tally, finished / count, f"{finished} of {count}", theme.BORDER)
        ui.text(room, profile.name, 17, theme.TEXT, "bold")

    def _remove(self, profile: Profile) -> None:
        profiles.remove_profile(profile)
        self._refresh()

    def _naming(self, ui: Ui, room: Rect) -> None:
        renamed, spot = self._renamed, cut_right(room, 156, 8)
        self._name = ui.field(
            room, f"new name {renamed.number}" if renamed else "name", self._name,
            placeholder="A name", limit=profiles.LONGEST_NAME, focus=True,
        )  # fmt: skip
        label = "Keep the name" if renamed else "Add a learner"
        if not ui.button(spot, label, name="Name", primary=True, key="enter"):
            return
        if reason := profiles.why_not_a_name(self._name, renamed):
            ui.refuse(reason)
            return
        if renamed:
            profiles.rename_profile(renamed, self._name)
        else:
            profiles.choose_profile(profiles.add_profile(self._name))
            ui.scroll_to("learners", _ROW * len(self._finished), _ROW)
        self._refresh()
