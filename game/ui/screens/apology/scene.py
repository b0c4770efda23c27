"""What the player sees after an unexpected error."""

from pathlib import Path

from game.ui.toolkit import GUTTER, Scene, Ui, cut_bottom, cut_right


class Apology(Scene):
    def __init__(
        self, error: Exception, saves: list[Path], unsaved: list[Exception], report: Path | None
    ) -> None:
        cause = f"{type(error).__name__}: {error}"[:300]
        self.lines = [f"Shieldbreak met an unexpected error ({cause})."]
        self.lines += [f"Your game was saved as {path}" for path in saves]
        self.lines += [f"Your game could not be saved: {why}"[:400] for why in unsaved]
        self.lines.append(f"A report is in {report}" if report else "No report could be written.")

    def frame(self, ui: Ui) -> None:
        ui.backdrop()
        height = sum(ui.measure(line, 640 - GUTTER, 16) + 8 for line in self.lines)
        body = ui.modal("Something went wrong", 640, height + 52)
        foot = cut_bottom(body, 40, 12)
        with ui.scroll(body, "apology") as column:
            for line in self.lines:
                ui.flow(column, line, 16)
        if ui.button(cut_right(foot, 160, 10), "Carry on", primary=True, key="enter") or ui.back():
            ui.app.pop()
        if ui.button(cut_right(foot, 120), "Quit"):
            ui.app.quit()
