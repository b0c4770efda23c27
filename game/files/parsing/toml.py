"""TOML as editors save it and people type it, and the line that each key is on."""

import re
import tomllib
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any

from game.files.parsing import limits
from game.files.parsing.text import decode, read_bytes
from game.files.parsing.words import name_key, quoted
from game.files.paths import asset
from game.files.problems import BadInput, bad

KeyPath = tuple[str | int, ...]  # the keys and indexes that lead to a value

_STRING = (
    r'"""(?:[^\\"]++|\\.|"(?!""))*+(?:"{3,5}|\\?\Z)|'
    r"'''.*?(?:'{3,5}|\Z)|"
    r'"(?:[^"\\\n]|\\[^\n])*+"?|'
    r"'[^'\n]*+'?"
)
_STRING_OR_COMMENT = re.compile(rf"{_STRING}|#[^\n]*", re.DOTALL)
_TOKEN = re.compile(rf"{_STRING}|#[^\n]*|[\[\]{{}}=,.\n]|[^\s\[\]{{}}=,.#\"']+", re.DOTALL)
_TYPING_SLIP = re.compile(
    r'(?P<key>\b(?:map|picture)[ \t]*+=[ \t]*+)"(?P<path>[^"\n]++)"(?=[ \t]*+(?:[,}#\n]|\Z))|'
    r'[“”„]{3}(?P<long>[^“”"]*+)[“”"]{3}|'
    r'[“”„](?P<curly>[^“”"\n]*+)[“”"]|'
    r"‘(?P<single>[^‘’\n]*+)’|"
    rf"(?P<prose>{_STRING}|#[^\n]*)|"
    r"(?P<space>[\u00a0\u2000-\u200b\u202f\u3000\ufeff\x1a])|"
    r"(?P<word>(?:[\w-]|[\u0300-\u036f])++)",
    re.DOTALL | re.IGNORECASE,
)
_CODE_FENCE = re.compile(r"\A```\w*$|^```\s*\Z", re.MULTILINE)  # copied along with an example
_BACKSLASH = re.compile(r"\\\\|\\(?!u[0-9a-fA-F]{4})")
_LONG_KEY = re.compile(rf"(?:\.[\w \t-]++){{{limits.NESTING}}}")
_KEY_DOT = re.compile(r"\.(?![0-9]+[\s,\]])")  # not a decimal point
_ERROR_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_ADVICE = asset("words/typing.toml", dict[str, str], "syntax_advice")


class Document(dict[str, Any]):
    """Parsed TOML that remembers its text, so that a mistake can be given its line."""

    text = ""

    def line_of(self, keys: KeyPath) -> int:
        """The line of a value or, if it is absent, of the table that lacks it; else 0."""
        keys = _line_key(keys)
        while keys and keys not in self._lines:
            keys = keys[:-1]
        return self._lines[keys] if keys else 0

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        return _index_lines(self.text)


def read_toml(path: Path) -> Document:
    if (text := decode(read_bytes(path, limits.TEXT_BYTES))) is None:
        raise bad(path, "", "is not a text file: save it as plain text, in UTF-8")
    return parse_toml(text, str(path))


def parse_toml(text: str, file: str = "") -> Document:
    text = _CODE_FENCE.sub("", re.sub(r"\r\r?\n|\r", "\n", text))
    if not text.isascii() or "\\" in text or "\x1a" in text:
        text = _TYPING_SLIP.sub(_corrected, text)
    _check_limits(text, file)
    try:
        document = Document(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), text, file) from None
    except ValueError:
        raise bad(file, "", "holds a number too long to read: shorten it") from None
    document.text = text
    return document


def _corrected(found: re.Match[str]) -> str:
    """Corrects a Windows path, curly quotes, an odd space or an unquoted key with accents."""
    kind = found.lastgroup or ""
    text = found[kind]
    if kind == "path":
        return f'{found["key"]}"{_BACKSLASH.sub("/", text)}"'
    if kind == "long":
        return f'"""{text}"""'
    if kind == "space":
        return " "
    if kind == "prose" or (kind == "word" and text.isascii()):
        return text
    return f'"{text}"'


def _check_limits(text: str, file: str) -> None:
    """Refuses what would be slow to parse, or would exhaust the parser's stack."""
    skeleton = _STRING_OR_COMMENT.sub("s", text)  # so a sketch's commas do not count
    values = sum(map(skeleton.count, ",[{")) + len(_KEY_DOT.findall(skeleton))
    if text.count("\n") + values > limits.TEXT_PARTS:
        raise bad(file, "", f"holds more than {limits.TEXT_PARTS:,} lines and values: shorten it")
    steps = (1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", skeleton))
    if max(accumulate(steps), default=0) > limits.NESTING or _LONG_KEY.search(skeleton):
        raise bad(file, "", f"lists or tables are nested more than {limits.NESTING} deep")


def _syntax_error(error: str, text: str, file: str) -> BadInput:
    where, lines = _ERROR_POSITION.search(error), text.split("\n")
    number = int(where[1]) if where and where[1] else len(text.rstrip().split("\n"))
    if error.startswith("Unterminated") and (pieces := list(_STRING_OR_COMMENT.finditer(text))):
        number = text.count("\n", 0, pieces[-1].start()) + 1
    line = lines[number - 1]
    advice = next((advice for start, advice in _ADVICE.items() if error.startswith(start)), "")
    if re.search("[“”„‘’]", line) and not error.startswith("Cannot"):
        advice = 'use straight quotes ("), not curly ones, round a value'
    advice = advice or _ERROR_POSITION.sub("", error)[:100].lower()
    return bad(file, f"line {number}", f"{quoted(line)} is not valid TOML: {advice}")


def _line_key(keys: KeyPath) -> KeyPath:
    """The same for every spelling of the keys that the readers accept."""
    return tuple(name_key(step).rstrip("s") if isinstance(step, str) else step for step in keys)


def _index_lines(text: str) -> dict[KeyPath, int]:
    """The line on which each value of valid TOML starts, by `_line_key`."""
    lines: dict[KeyPath, int] = {}
    counts: dict[KeyPath, int] = {}  # the latest index of each [[array]] and open list
    opened: list[tuple[str, KeyPath]] = []
    table: KeyPath = ()
    here: KeyPath = ()
    keys: KeyPath = ()
    line, state, brackets = 1, "key", 0
    for token in _TOKEN.findall(text):
        if token == "\n":
            if not opened:
                state, keys, brackets = "key", (), 0
        elif token[0] in "#." or state == "done":
            pass
        elif state == "key" and token == "[":
            brackets += 1
        elif state == "key" and token == "]":
            table = ()
            for count, key in enumerate(keys, 1):
                table = (*table, key)
                lines.setdefault(table, line)
                if brackets == 2 and count == len(keys):
                    counts[table] = counts.get(table, -1) + 1
                if table in counts:
                    table = (*table, counts[table])
            lines.setdefault(table, line)
            state = "done"
        elif token == "=":
            here, keys, state = (*(opened[-1][1] if opened else table), *keys), (), "value"
        elif token in ("]", "}"):
            del opened[-1:]
            state = "value"
        elif state == "key":
            keys = (*keys, *_line_key((token.strip("\"'"),)))
        elif token == "," and opened:
            bracket, outer = opened[-1]
            counts[outer] = counts.get(outer, 0) + 1
            here, state = (*outer, counts[outer]), "key" if bracket == "{" else "value"
        else:
            lines.setdefault(here, line + token.startswith(('"""\n', "'''\n")))
            if token in ("[", "{"):
                opened.append((token, here))
                here, state = (*here, 0), "key" if token == "{" else "value"
        line += token.count("\n")
    return lines
