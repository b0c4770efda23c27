"""TOML as editors save it and people type it, and the line that each key is on."""

import codecs
import re
import stat
import tomllib
from pathlib import Path
from typing import Any

from game.files.parsing import limits
from game.files.parsing.text import wide_encoding
from game.files.parsing.words import match_key, quoted
from game.files.problems import BadInput, bad

Trail = tuple[str | int, ...]  # the keys and indexes that lead to a value

_STRING = (
    r'"""(?:[^\\"]++|\\.|"(?!""))*+(?:"{3,5}|\\?\Z)|'
    r"'''.*?(?:'{3,5}|\Z)|"
    r'"(?:[^"\\\n]|\\[^\n])*+"?|'
    r"'[^'\n]*+'?"
)
_PROSE = re.compile(rf"{_STRING}|#[^\n]*", re.DOTALL)
_TOKEN = re.compile(rf"{_STRING}|#[^\n]*|[\[\]{{}}=,.\n]|[^\s\[\]{{}}=,.#\"']+", re.DOTALL)
_SLIPS = re.compile(
    r'(?P<key>\b(?:map|picture)[ \t]*+=[ \t]*+)"(?P<path>[^"\n]++)"(?=[ \t]*+(?:[,}#\n]|\Z))|'
    r'[“”„]{3}(?P<long>[^“”"]*+)[“”"]{3}|'
    r'[“”„](?P<curly>[^“”"\n]*+)[“”"]|'
    r"‘(?P<single>[^‘’\n]*+)’|"
    rf"(?P<prose>{_STRING}|#[^\n]*)|"
    r"(?P<space>[\u00a0\u2000-\u200b\u202f\u3000\ufeff\x1a])|"
    r"(?P<word>(?:[\w-]|[\u0300-\u036f])++)",
    re.DOTALL | re.IGNORECASE,
)
_BACKSLASH = re.compile(r"\\\\|\\(?!u[0-9a-fA-F]{4})")
_LONG_KEY = re.compile(rf"(?:\.[\w \t-]++){{{limits.NESTING}}}")
_KEY_DOT = re.compile(r"\.(?![0-9]+[\s,\]])")  # not a decimal point
_WHERE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_MENDS = {
    "Invalid value": 'put text and dice in straight quotes, as in "1d6"; true and false are small',
    "Expected newline": 'give each key one value and a line of its own; text goes in "quotes"',
    "Invalid statement": "start the line with a key or a [heading], or with # for a comment",
    "Expected '='": "write it as key = value, or start the line with # to make it a comment",
    "Cannot overwrite": "this key is given twice: remove one, or start a new [[table]] above it",
    "Cannot declare": "this heading is given twice: units and sides need two brackets, [[unit]]",
    "Illegal character": 'close the quotes on the same line, or use """ for several lines',
    "Unterminated": "close the quotes",
    "Unclosed": "separate the values with commas, and close the bracket",
    "Unescaped": "write a backslash twice",
    "Expected ']": 'close the heading\'s brackets; a name with spaces goes in "quotes"',
}


class Document(dict[str, Any]):
    """Parsed TOML that remembers its text, so that a mistake can be given its line."""

    text = ""


def read_toml(path: Path) -> Document:
    return parse_toml(_decode(_read(path), path), str(path))


def _read(path: Path) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise bad(path, "", "is not a file: name the file itself")
        with path.open("rb") as stream:
            raw = stream.read(limits.TEXT_BYTES + 1)
    except FileNotFoundError:
        raise bad(path, "", "there is no such file") from None
    except (OSError, ValueError) as error:
        raise bad(path, "", f"cannot be read: {getattr(error, 'strerror', error)}") from error
    if len(raw) > limits.TEXT_BYTES:
        raise bad(path, "", f"is larger than the limit of {limits.TEXT_BYTES // 2**20} MB")
    return raw


def _decode(raw: bytes, path: Path) -> str:
    wide, raw = wide_encoding(raw), raw.removeprefix(codecs.BOM_UTF8)
    for encoding in [wide] if wide else ["utf-8", "cp1252"]:
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise bad(path, "", "is not a text file: save it as plain text, in UTF-8")


def parse_toml(text: str, file: str = "") -> Document:
    text = re.sub(r"\r\r?\n|\r", "\n", text)
    _check_bulk(text, file)
    if not text.isascii() or "\\" in text or "\x1a" in text:
        text = _SLIPS.sub(_mended, text)
    _check_nesting(text, file)
    try:
        document = Document(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), text, file) from None
    except ValueError:
        raise bad(file, "", "holds a number too long to read: shorten it") from None
    document.text = text
    return document


def _mended(found: re.Match[str]) -> str:
    """Puts right what has one meaning: Windows paths, curly quotes, odd spaces, accented keys."""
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


def _check_bulk(text: str, file: str) -> None:
    skeleton = _PROSE.sub("", text)  # the commas of a sketch cost nothing
    values = sum(map(skeleton.count, ",[{")) + len(_KEY_DOT.findall(skeleton))
    if text.count("\n") + values > limits.TEXT_PARTS:
        raise bad(file, "", f"holds more than {limits.TEXT_PARTS:,} lines and values: shorten it")


def _check_nesting(text: str, file: str) -> None:
    skeleton, depth = _PROSE.sub("s", text), 0
    for bracket in re.findall(r"[\[\]{}]", skeleton):
        depth = depth + 1 if bracket in "[{" else max(depth - 1, 0)
        if depth > limits.NESTING:
            break
    if depth > limits.NESTING or _LONG_KEY.search(skeleton):
        raise bad(file, "", f"lists or tables are nested more than {limits.NESTING} deep")


def _syntax_error(error: str, text: str, file: str) -> BadInput:
    where, lines = _WHERE.search(error), text.split("\n")
    number = int(where[1]) if where and where[1] else len(text.rstrip().split("\n"))
    if error.startswith("Unterminated") and (pieces := list(_PROSE.finditer(text))):
        number = text.count("\n", 0, pieces[-1].start()) + 1
    line = lines[number - 1]
    mend = next((mend for start, mend in _MENDS.items() if error.startswith(start)), "")
    if re.search("[“”„‘’]", line) and not error.startswith("Cannot"):
        mend = 'use straight quotes ("), not curly ones, round a value'
    mend = mend or _WHERE.sub("", error)[:100].lower()
    return bad(file, f"line {number}", f"{quoted(line)} is not valid TOML: {mend}")


def line_key(trail: Trail) -> Trail:
    """The same for every spelling of a trail that the readers accept."""
    return tuple(match_key(step).rstrip("s") if isinstance(step, str) else step for step in trail)


def index_lines(text: str) -> dict[Trail, int]:
    """The line on which each value of valid TOML starts, by `line_key`."""
    lines: dict[Trail, int] = {}
    counts: dict[Trail, int] = {}  # the latest index of each [[array]] and open list
    opened: list[tuple[str, Trail]] = []
    table: Trail = ()
    here: Trail = ()
    keys: Trail = ()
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
            keys = (*keys, *line_key((token.strip("\"'"),)))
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
