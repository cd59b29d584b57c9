"""Cuts a line into the rows of a picture, and a row into its cells."""

import re
from functools import lru_cache
from typing import NamedTuple

from queenkit.formats.reading.found import SMALLEST_BOARD, counts_up

_WORD = re.compile(r"(?<![^\W\d_])(?![QqXxOo]++(?![^\W\d_])|(?i:true|false)\b)[^\W\d_]{2,}+")
_AFTER_A_LABEL = re.compile(r"""\s*+\d*+\s*+["\])*]*+(?:[:=>]++| - |(?<= )- (?=\S\S))?""")
_BEFORE_A_REMARK = re.compile(r"(?:\s(?:#|//|%|\(|<-+)\s?|</?|\\)$")
_MARGIN = re.compile(r"\s*+(?:#*>+ |[^\W\d] ?= ?(?=[\[({]))?(?:\s*+\[\d+,\])?")
_INNER_ROWS = (
    re.compile(r"""(?<=["'])[^"',\[\]]{3,}+(?=["'](?:\s*+[,\])}]|\s++["']|\s*+$))"""),
    re.compile(r"(?<=[\[ (])[^\s\d,\[\]()'\"]{4,}+(?=[,\])])"),
    re.compile(r"[\[({][^\[\](){}]{5,}+[\])}]"),
    re.compile(r"(?<=[\[;/|])[^\[\];/|]{4,}+"),
)
_WALL = re.compile(r"[|│║┃]|\] ?\[")
_BRACKETS = re.compile(r"""[\[\]{}()"'|│║┃]|\\\\\s*$""")
_SPELT_OUT = re.compile(r"(?i)\b(?:(true)|false)\b|\b([01])\.0*+(?:e\+00)?(?![\w.])")
_NO_PICTURE = re.compile(r"[^\W\d][\[_(]\d|^_\d|\b[a-z]\d+\b|\d\.\d*[1-9]|\d *=|= *\d|\d:\d|\0")


class Row(NamedTuple):
    start: int
    end: int
    cells: tuple[str, ...]


@lru_cache(maxsize=512)
def rows_in(line: str, least: int) -> tuple[Row, ...]:
    """Most lines have none or one, but a line may hold all the rows of many boards."""
    for pattern in _INNER_ROWS if re.search(r"""["'\[({;/|]""", line) else ():
        matches = list(pattern.finditer(line))
        rows = [Row(*each.span(), cells) for each in matches if (cells := _cells(each[0], least))]
        is_flat = len(rows) == 1 and pattern is _INNER_ROWS[2] and len(rows[0].cells) > 15
        if (len(rows) > 1 or (is_flat and "(" in line[: rows[0].start])) and 2 * len(rows) > len(
            matches
        ):
            first = rows[0]
            if lead := pattern is _INNER_ROWS[-1] and _cells(line[: first.start - 1], least):
                rows.insert(0, Row(0, first.start - 1, lead))
            return tuple(rows)
    words = list(_WORD.finditer(line))
    if not words:
        spans = [(_MARGIN.match(line).end(), len(line))]  # type: ignore[union-attr]
    else:
        label = _AFTER_A_LABEL.match(line, words[-1].end())
        remark = _BEFORE_A_REMARK.search(line[: words[0].start()][-6:])
        spans = [(label.end(), len(line))] if label else []
        spans += [(0, words[0].start() - len(remark[0]))] if remark else []
    for start, end in spans:
        cells = _cells(line[start:end], least)
        if cells and (not words or (len(set(cells)) > 1 and not re.search("[2-9]", cells[-1]))):
            return (Row(start, end, cells),)
    return ()


def _cells(text: str, least: int) -> tuple[str, ...]:
    text = _SPELT_OUT.sub(lambda match: match[2] or "01"[bool(match[1])], text)
    if _NO_PICTURE.search(text) or _WORD.search(text):
        return ()
    cells = [cell.strip(" \t[]'\"") for cell in _WALL.split(text)]
    if len(cells) > 2 and text.strip()[0] == text.strip()[-1] and _WALL.match(text.strip()):
        cells = cells[1:-1]
    if len(cells) < 4 or any(" " in cell for cell in cells):
        text = _BRACKETS.sub(" ", text)
        if text.count(",") >= 2 or text.count(";") > 2:
            cells = [mark for cell in re.split("[,;]", text) for mark in cell.split() or [""]]
            cells = cells[:-1] if all(cells[:-1]) and not cells[-1] else cells
        else:
            cells = _spaced(text.replace("&", " ").strip(" \t,;").split())
    is_short = len(cells) < SMALLEST_BOARD and least == 3 and not set(cells) <= {"Q", "."}
    if len(cells) < least or is_short:
        return ()
    inner = {re.sub(r"^Q\d+$", "Q", cell) for cell in set(cells[1:-1])}
    are_marks = all(len(cell) < 5 and not re.search(r"[2-9,]|\d\d", cell) for cell in inner)
    are_ends = all(len(cell) < 5 for cell in (cells[0], cells[-1]))
    return tuple(cells) if are_marks and are_ends and len(inner) <= 4 else ()


def _spaced(words: list[str]) -> list[str]:
    if len(words) > 3 and max(map(len, words)) < 4:
        return words
    is_label = re.compile(r"[0-9]{1,2}[:.]?|-1").fullmatch
    return [mark for word in words for mark in ([word] if is_label(word) else word)]


def is_axis(line: str) -> bool:
    """Whether a line only numbers or letters the columns of a picture."""
    names = re.findall(r"[^\W_]+", line.replace("(index)", "")[:4000])
    if len(names) == 1 and not names[0].isdigit():
        names = list(names[0])
    is_list = re.search(r"\[ ?\d+(?:, ?| )\d", line)
    return not is_list and are_in_order(names, 1) and not re.search("[2-9]|1[0-9]", names[0])


def are_in_order(names: list[str], step: int) -> bool:
    """Whether they go as 1, 2, 3 or V1, V2, V3 or a, b, c do."""
    if all(re.fullmatch("[A-Za-z]?[0-9]{1,4}", name) for name in names):
        return len(names) > 2 and counts_up([int(re.sub(r"\D", "", name)) for name in names], step)
    are_letters = len(names) > 2 and all(len(name) == 1 for name in names)
    return are_letters and counts_up([ord(name) for name in names], step)
