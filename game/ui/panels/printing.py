"""Sheets to print: each is written to the data folder, for a browser to show."""

import webbrowser

from pygame import Rect

from game.files.paths import data_folder
from game.files.writing import write_atomically
from game.teaching.reference import reference_sheet
from game.ui.toolkit import Item, Ui


def offer_sheet(ui: Ui, title: str, name: str, html: str) -> None:
    """Writes the sheet, says where, and offers to open it. Raises BadInput."""
    path = (data_folder() / "sheets" / name).absolute()
    write_atomically(path, html.encode())

    def show() -> None:
        if not webbrowser.open(path.as_uri()):
            ui.warn(f"No browser could be started. Open {path} in one yourself.")

    words = f"It is ready to print from a browser, and is kept as {path}"
    ui.message(title, words, Item("Close"), Item("Open it", show))


def reference_button(ui: Ui, rect: Rect) -> None:
    if ui.button(
        rect, "Reference sheet", face="bold", size=14, tip="The rules on two pages, to print."
    ):
        offer_sheet(ui, "The reference sheet", "reference.html", reference_sheet())
