"""Breaking styled text into lines, in real pixels."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from game.ui.toolkit import fonts
from game.ui.toolkit.theme import Colour, Face

LEADING = 1.32
# A name keeps its number: "Crossbowman 3".
_WORDS = re.compile(r"\n| +|[A-Z][a-z]{1,30} \d{1,3}\b|[^ \n]{1,200}")


class Span(Struct, frozen=True):
    """A run of text in one style. `link` is handed back when the player clicks it."""

    text: str
    colour: Colour | None = None
    bold: bool = False
    italic: bool = False
    link: str | None = None


Content = str | Sequence[Span]


class Run(Struct):
    """The part of one span that lies on one line."""

    span: Span
    face: Face
    text: str
    x: int
    width: int = 0


def frozen(content: Content) -> str | tuple[Span, ...]:
    return content if isinstance(content, str) else tuple(content)


def plain(content: Content) -> str:
    return content if isinstance(content, str) else "".join(span.text for span in content)


def _words(spans: Sequence[Span], face: Face) -> list[list[Run]]:
    """Pieces that stay together, such as a link and the comma after it."""
    words: list[list[Run]] = []
    joined = False
    for span in spans:
        text = fonts.clean(span.text)
        own = fonts.face_for("bold" if span.bold else "italic" if span.italic else face, text)
        for part in _WORDS.findall(text):
            solid = part[0] not in " \n"
            if not (solid and joined):
                words.append([])
            words[-1].append(Run(span, own, part, 0))
            joined = solid
    return words


@lru_cache(maxsize=8192)
def wrap(content: str | tuple[Span, ...], face: Face, px: int, room: int) -> list[list[Run]]:
    lines: list[list[Run]] = [[]]

    def placed(piece: Run) -> tuple[Run, bool]:
        """`piece` at the end of the last line, and whether it continues the run there."""
        last = lines[-1][-1] if lines[-1] else None
        merged = last is not None and last.span is piece.span
        text, x = piece.text, last.x + last.width if last else 0
        if last and merged:
            text, x = last.text + text, last.x
        width = fonts.measure(text, piece.face, px)
        return Run(piece.span, piece.face, text, x, width), merged

    def add(piece: Run) -> None:
        run, merged = placed(piece)
        if merged:
            lines[-1].pop()
        lines[-1].append(run)

    def overflows(word: list[Run]) -> bool:
        run, _ = placed(word[0])
        return run.x + run.width + sum(fonts.width(p.text, p.face, px) for p in word[1:]) > room

    for word in _words((Span(content),) if isinstance(content, str) else content, face):
        if word[0].text == "\n":
            lines.append([])
        elif word[0].text[0] == " " or not overflows(word):
            for piece in word:
                add(piece)
        else:
            if lines[-1]:
                lines.append([])
            for piece in word:
                while piece.text and overflows([piece]):
                    used = lines[-1][-1].x + lines[-1][-1].width if lines[-1] else 0
                    count = fonts.fitting(piece.text, piece.face, px, room - used)
                    if count := count or (0 if used else 1):
                        add(Run(piece.span, piece.face, piece.text[:count], 0))
                    piece.text = piece.text[count:]
                    lines.append([])
                if piece.text:
                    add(piece)
    for line in lines:
        while line and not line[-1].text.strip(" "):
            line.pop()
        if line:
            line[-1].text = line[-1].text.rstrip(" ")
            line[-1].width = fonts.width(line[-1].text, line[-1].face, px)
    return lines if lines[-1] else lines[:-1]
