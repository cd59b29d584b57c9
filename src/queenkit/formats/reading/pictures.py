"""Finds pictures: rows of one width that are made of a few marks."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from math import gcd, isqrt

from queenkit.formats.reading.context import Context
from queenkit.formats.reading.found import SMALLEST_BOARD, Damage, Find, usual
from queenkit.formats.reading.rows import Row, are_in_order, is_axis, rows_in
from queenkit.formats.reading.text import is_rule
from queenkit.formats.reading.typos import not_a_number

Cells = Sequence[Sequence[str]]

_QUEEN = re.compile("[Q♛♕👑👸q]")  # These mean a queen whatever else the picture holds.
# A quick test for most lines that are no rows: numbers that cannot be cells, or words alone.
_NO_ROW = re.compile(
    r"^[01]*[2-9][0-9]*$|[0-9][ ,]+[2-9][0-9]*[ ,]+[0-9]"
    r"|^(?!.*[Ff]alse)[A-Za-z :]*[a-np-w]{2}[A-Za-z :]*$"
)
_JOINS_ROWS = re.compile(r"""["']?[\s,;/|]*+["']?|\],?\s*+\n\s*+\[""")
_BLANK_SQUARES = re.compile(r"(?m)^(?:[ 0-9|]{0,4}+ {0,400}+[Q♛♕*#X] {0,400}+[|0-9 ]{0,4}+\n){4,}+")


def pictures_in(text: str, context: Context) -> Iterator[Find]:
    for block in _blocks(text, context):
        for stack in _stacks(block, text):
            for find in _boards(stack, text):
                is_square = find.edge >= SMALLEST_BOARD and not find.damage
                if find.is_plausible or is_square:
                    yield _framed(find, text)


def sparse_pictures_in(text: str, context: Context) -> Iterator[Find]:
    """Pictures whose empty squares are blank, so that only its place shows a queen's column."""
    for match in _BLANK_SQUARES.finditer(text):
        places = [len(re.split("[Q♛♕*#X]", line)[0]) for line in match[0].splitlines()]
        left, size = min(places), len(places)
        if step := gcd(*(place - left for place in places)):
            columns = [(place - left) // step for place in places]
            damage = _not_square(max(columns) + 1, size)
            find = Find(match.start(), match.end() - 1, "grid", columns, range(size), size)
            yield _framed(replace(find, damage=damage, is_plausible=True), text)


def _blocks(text: str, context: Context) -> Iterator[list[Row]]:
    """Rows with nothing but blank lines and rules between them."""
    block: list[Row] = []
    offset = 0
    for line in text.split("\n"):
        context.check_time()
        is_text = not line.strip() or "\0" in line or (len(line) < 200 and _NO_ROW.search(line))
        rows = () if is_text else rows_in(line, context.least)
        if rows and not is_axis(line):
            is_border = is_rule(line) and (" " not in line.strip() or "--" in line)
            block += (Row(offset + at, offset + end, row) for at, end, row in rows if not is_border)
        elif line.strip() and block and not is_rule(line) and line.strip(" ,") not in ("[", "]"):
            yield block
            block = []
        offset += len(line) + 1
    if block:
        yield block


def _stacks(block: list[Row], text: str) -> Iterator[list[Row]]:
    """The rows of a block that belong together. Rules and blank lines may part rows or boards."""
    mixed = {mark for row in block if len(marks := set(row.cells)) > 1 for mark in marks}
    if mixed:  # A row of one mark that no other row has is a rule.
        block = [row for row in block if row.cells[0] in mixed or row.cells[0].isalnum()]
    groups = [[block[0]]]
    for above, row in pairwise(block):
        between = text[above.end : row.start]
        lines = between.count("\n")
        if lines == 1 or (not lines and _JOINS_ROWS.fullmatch(between)):
            groups[-1].append(row)
        else:
            groups.append([row])
    stack = groups[0]
    height = len(stack)
    for group in groups[1:]:
        between = text[stack[-1].end : group[0].start]
        is_ruled = "\n" in between and not re.search(r"\n\s*\n", between)
        is_short = len(stack) < len(stack[0].cells) - 2
        is_spaced = height == len(group) == 1 and "\n" in between
        if (is_spaced and (is_ruled or not re.search(r"\n.*\S.*\n", between))) or (
            is_ruled and is_short
        ):
            stack += group
        else:
            yield stack
            stack = group
        height = len(group)
    yield stack


def _boards(rows: list[Row], text: str) -> Iterator[Find]:
    """Boards may stand one in each row, side by side, or one under another."""
    cells = _without_margins([row.cells for row in rows])
    outer = {*cells[0], *cells[-1], *(row[side] for row in cells if row for side in (0, -1))}
    is_framed = len(outer) == 1 and all(outer.isdisjoint(row[1:-1]) for row in cells[1:-1])
    if len(rows) > 5 and is_framed:
        cells, rows = [row[1:-1] for row in cells[1:-1]], [rows[0], *rows[2:-2], rows[-1]]
    height, width = len(rows), usual(map(len, cells))
    if not width:
        return
    marks, side = Counter(chain.from_iterable(cells)), isqrt(width)
    queens = _queens(marks, height)
    is_flat = side * side == width != height and side >= SMALLEST_BOARD
    if is_flat and 2 * sum(cell in queens for cell in cells[0]) > side:
        for row, flat in zip(rows, cells, strict=True):
            square = [flat[start : start + side] for start in range(0, len(flat), side)]
            yield _board([row], square, side, _queens(marks, height * side), text)
        return
    is_wide = SMALLEST_BOARD <= height <= width / 2 and all(len(row) == width for row in cells)
    has_gaps = is_wide and (width + 1) % (height + 1) == 0 and not any(row[height] for row in cells)
    if (
        is_wide
        and sum(marks[mark] for mark in queens) > height
        and (has_gaps or not width % height)
    ):
        for left in range(0, width, height + has_gaps):
            yield _board(rows, [row[left : left + height] for row in cells], height, queens, text)
        return
    step = width if height >= 2 * width else height
    for top in range(0, height, step):
        yield _board(rows[top : top + step], cells[top : top + step], width, queens, text)


def _without_margins(cells: Cells) -> Cells:
    """Less the outer columns that number the rows, give the queens' columns or only frame them."""
    for side, rest in ((0, slice(1, None)), (-1, slice(-1))) * 2:
        if not all(cells):
            break
        outer = [row[side].rstrip(":.") if row[side][:1].isalnum() else row[side] for row in cells]
        mark, spare = outer[0], len(cells[0]) - len(cells)
        is_wall = spare in (1, 2) and not mark.isalnum() and all(mark not in r[1:-1] for r in cells)
        is_frame = len(set(outer)) == 1 and (is_wall if mark else spare)
        are_columns = all(map(str.isdigit, outer)) and len(set(outer)) == len(outer) > 3
        are_labels = not _QUEEN.match(mark) and any(are_in_order(outer[:3], way) for way in (1, -1))
        if is_frame or are_columns or are_labels:
            cells = [row[rest] for row in cells]
    return cells


def _queens(marks: Counter[str], expected: int) -> set[str]:
    """The marks of a queen: the known ones, or else that of which there are about enough."""
    if known := set(filter(_QUEEN.search, marks)):
        return known
    if "1" in marks or len(marks) == 1:
        return {"1"}
    return {min(marks, key=lambda mark: (mark in ".-_0", abs(marks[mark] - expected)))}


def _board(rows: list[Row], cells: Cells, width: int, queens: set[str], text: str) -> Find:
    marks, height, start = set(chain.from_iterable(cells)), len(cells), rows[0].start
    squares = [
        (r, c) for r, row in enumerate(cells) for c, mark in enumerate(row) if mark in queens
    ]
    strange = {m for m in marks - queens if "?" in m or (m.isalnum() and m.strip("XxOo0EeBbWw"))}
    strange |= marks & {"-1"} if "0" in marks else set()
    damage = _not_square(width, height)
    for place, row in enumerate(cells):
        if len(row) != width or not strange.isdisjoint(row):
            line = text.count("\n", start, rows[min(place, len(rows) - 1)].start)
            way = "shorter" if len(row) < width else "longer"
            damage = Damage(line, f"is {way} than the others" if rows[1:] else f"has a {way} row")
            if len(row) == width:
                damage = not_a_number(min(strange.intersection(row)), line, "square")
            break
    if any(map(_QUEEN.search, marks)):
        is_plausible = not damage or height > 1 or width >= SMALLEST_BOARD
    else:
        is_drawn = len(marks) > 1 and height / 2 <= len(squares) <= 2 * height
        is_large = min(height, width) >= 3 and max(height, width) >= SMALLEST_BOARD
        is_plausible = is_drawn and is_large and abs(height - width) <= width / 2
    ys, xs = [y for y, _ in squares], [x for _, x in squares]
    style, parts = "".join(sorted(marks)), [text[row.start : row.end] for row in rows]
    return Find(start, rows[-1].end, "grid", xs, ys, width, style, damage, is_plausible, parts)


def _not_square(width: int, height: int) -> Damage | None:
    fault = f"starts a board that is {width:,} squares wide, but {height:,} high"
    return None if width == height else Damage(0, fault)


def _framed(find: Find, text: str) -> Find:
    """The picture with its axes, and with the borders that are like those between its rows."""
    inside = set(text[find.start : find.end].split("\n", 5)[1:-1])
    reach = 20 * find.edge + 200
    above = text[max(find.start - reach, 0) : find.start].split("\n")[::-1]
    below = text[find.end : find.end + reach].split("\n")
    inside.update(line for line in above[1:2] if "+" in line)
    end = find.end
    if not below[0].strip(" ]|"):
        find.end += _frame_length(below, inside, find.edge, may_be_apart=False)
    if not above[0].strip(" [|#>"):
        has_axis = any(map(is_axis, text[end : find.end].split("\n")))
        find.start -= _frame_length(above, inside, find.edge, may_be_apart=not has_axis)
    return find


def _frame_length(lines: list[str], inside: set[str], size: int, may_be_apart: bool) -> int:
    """The first of the lines is what is left of the picture's own."""
    length = frame = 0
    for place, line in enumerate(lines[1:4]):
        length += len(line) + 1
        names = re.findall(r"[0-9]+|[A-Za-z]", line.replace("(index)", ""))
        if len(names) in (size, 2 * size) and is_axis(line):
            return length + len(lines[0])
        if line in inside and is_rule(line) and not place:
            frame = length + len(lines[0])
        elif not (is_rule(line) or (may_be_apart and not line.strip())):
            break
    return frame
