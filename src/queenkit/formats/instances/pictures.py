"""Problems that show their squares: a drawn grid, and the FEN of chess programs."""

import re
from collections.abc import Iterator
from itertools import groupby

from queenkit.errors import InputError, quoted
from queenkit.formats.instances.document import Document
from queenkit.problem import Problem
from queenkit.squares import Square

HOW_TO_DRAW = (
    "draw a line for each row, with Q for a given queen, # for a blocked square and . for a free "
    "one, as in .Q.#"
)

_PLACEMENT = r"[0-9A-Za-z]+(?:/[0-9A-Za-z]*)+(?![^\s\"])|[1Q](?= [wb] )"
_TAG = r'\[[A-Za-z]+ +"[^\n]*"\]'
FEN_OPENING = rf'{_PLACEMENT}|(?:{_TAG}\s*)*?\[FEN +"'

# FEN ends with two counters, and EPD with operations such as: id "puzzle 1";
_FIELDS = r"(?:\s+[wb](?:\s+-){0,2}(?:(?:\s+[0-9]+){0,2}|(?:\s+[A-Za-z]\w*[^;]*;)+))?"
_FEN_LINE = re.compile(rf'(\[FEN +")?(?P<placement>{_PLACEMENT})(?P<fields>{_FIELDS}(?(1)"\])$)?')

_PLAIN_SIGNS = str.maketrans("q♛♕·_│┃║", "QQQ..|||", "\ufe0e\ufe0f'\">")
_BORDER = re.compile(r" *|\*{3}|(?=.*?[+=:\u2500-\u257f])[-+=:|\s\u2500-\u257f]+")
_RANK_LABEL = re.compile(
    r"^[\s|]*+(?i:row ?|rank ?)?(?:\d++(?:[:)]|\. )?|[a-nA-N]\b:?) *[,;\t]?|\s\d+$"
)
# X and O make no word, so that a row drawn with them gets an error and is not passed over.
_WORD = re.compile(r"(?![QXxOo]{2})[^\W\d_]{2}")
_NUMBERED_TITLE = re.compile(r"#++ ?\d+|Q?\d+[.:)]?|([-=*]{2,}+) ?\d+ ?\1")
_BRACKETS = re.compile(r"\]++,?$|[\[\]]")

Row = tuple[int, str]
"""A row's offset in the document, and a character for each of its squares."""


def read_fens(document: Document) -> Iterator[Problem]:
    """One problem a line. A PGN file's other tags, and the * that ends a game, are passed over."""
    for offset, line in document.lines():
        line = line.strip()
        if line in ("", "*") or (re.fullmatch(_TAG, line) and not line.startswith("[FEN ")):
            continue
        if not (match := _FEN_LINE.match(line)):
            raise document.unexpected(offset, "a position in FEN")
        if match["fields"] is None:
            rest = quoted(line[match.end() :].strip(), 24)
            raise document.error(offset, f"expected FEN's last fields, w - - 0 1, not {rest}")
        yield document.at(offset, _position, match["placement"].split("/"))


def _position(ranks: list[str]) -> Problem:
    size, queens = len(ranks), []
    for row, rank in enumerate(ranks):
        column = 0
        for gap, piece in re.findall("([0-9]{1,18})|(.)", rank):
            if piece in ("Q", "q"):
                queens.append((row, column))
            elif piece:
                raise InputError(f"this position holds another piece: {piece!r} is not a queen")
            column += int(gap or 1)
        if column != size:
            raise InputError(
                f"this position has {size:,} ranks, but rank {size - row:,} has {column:,} squares"
            )
    return Problem(size, queens=queens)


def read_grids(document: Document) -> Iterator[Problem]:
    """The grids between the lines of words. Each must be square, so a misread row is an error."""
    lines = ((offset, _cells(line)) for offset, line in document.lines())
    for _, run in groupby(lines, key=lambda line: line[1] is None):
        for rows in _separated([(offset, cells or "") for offset, cells in run]):
            is_ornament = len(rows) == 1 and re.fullmatch(r"([^Q])\1+", rows[0][1])
            if not is_ornament:
                yield _grid(document, rows)


def _cells(line: str) -> str | None:
    """The squares of a row. A border or a blank line has none, and any other line gives None."""
    line = line.translate(_PLAIN_SIGNS).rstrip(" ")
    if _BORDER.fullmatch(line):
        return ""
    row = _RANK_LABEL.sub("", line)
    if _WORD.search(row) or _NUMBERED_TITLE.fullmatch(line.strip()):
        return None
    row = _BRACKETS.sub("", row.replace("[ ]", "."))
    if "|" in row or "." in row:
        row = row.strip().removeprefix("|").removesuffix("|").removesuffix(",")
    # Between walls, commas or tabs, a blank is a free square.
    parts = [part.strip() for part in re.split("[|,;\t]", row)]
    cells = "".join("".join(part.split()) or "." for part in parts)
    is_row = re.search(r"[Q#*]|[-.](?![0-9])", "".join(parts) or "." * (len(parts) - 1))
    names_files = re.match(r"(?i)\W*+a\W++b\b", line)  # On a wide board, one of them is q.
    return cells if is_row and not names_files else None


def _separated(lines: list[Row]) -> list[list[Row]]:
    """The rows of each grid. A border or a blank line ends one, unless it stands inside it."""
    dash_is_border = any("." in cells for _, cells in lines)
    grids: list[list[Row]] = []
    after_gap = True
    for offset, cells in lines:
        is_gap = not (cells.strip("-") if dash_is_border else cells)
        if not is_gap:
            if after_gap and not (grids and len(grids[-1]) < len(grids[-1][0][1]) == len(cells)):
                grids.append([])
            grids[-1].append((offset, cells))
        after_gap = is_gap
    return grids


def _grid(document: Document, rows: list[Row]) -> Problem:
    if len(rows) > 2 and re.fullmatch(r"#+\n(?:#.*#\n)+#+", "\n".join(row[1] for row in rows)):
        rows = [(offset, cells[1:-1]) for offset, cells in rows[1:-1]]  # The #s are a box.
    width = len(rows[0][1])
    for offset, cells in rows:
        if strange := re.search("[^-Q.#]", cells):
            fault = f"{quoted(strange[0])} is not a square"
            if strange[0] == "*":
                fault = "* marks a blocked square on some sites, and a free one on others"
            raise document.error(offset, f"{fault}; {HOW_TO_DRAW}")
        if len(cells) != width:
            fault = f"this row has {len(cells):,} squares, but the first has {width:,}"
            raise document.error(offset, fault)
    if len(rows) != width:
        fault = f"the grid is {width:,} squares wide, but {len(rows):,} high"
        raise document.error(rows[min(width, len(rows) - 1)][0], fault)

    def squares(sign: str) -> list[Square]:
        return [
            (row, found.start())
            for row, (_, cells) in enumerate(rows)
            for found in re.finditer(sign, cells)
        ]

    return Problem(width, queens=squares("Q"), blocked=squares("#"))
