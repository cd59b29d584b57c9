"""Panels as text: in colour and Unicode for a terminal, or else in plain ASCII."""

import os
import shutil
import sys
from collections.abc import Sequence
from itertools import zip_longest
from textwrap import wrap
from typing import Any, NamedTuple

# click is loaded already, and importing rich would slow down every `queens solve 8`.
from click import style, unstyle

from queenkit.drawing.palette import DARK_HEAT
from queenkit.drawing.panel import LARGEST_WITH_SQUARES, Panel, captions
from queenkit.squares import Square, file_name

_GAP = "   "
_PLOT_COLUMNS = 64
_BRAILLE_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
# Among a terminal's 256 colours.
_LIGHT, _DARK, _BLACK, _WHITE, _GREY, _RED, _BLUE, _PALE_BLUE = 230, 180, 16, 231, 242, 160, 19, 153
_HEAT = (230, 229, 222, 215, 209, 203, 167, 125, 89)

# What may be on a square: its plain text, and its sign, ink and ground in colour.
_MARKS: dict[str, tuple[str, str, int, int | None]] = {
    "wrong": ("!Q!", "♛", _WHITE, _RED),
    "given": ("[Q]", "♛", _BLUE, _PALE_BLUE),
    "queen": (" Q ", "♛", _BLACK, None),
    "missing": (" ? ", "?", _BLUE, _PALE_BLUE),
    "closed": (" # ", "x", _WHITE, _GREY),
    "row": (" - ", "─", _RED, None),
    "column": (" | ", "│", _RED, None),
    "diagonal": (" \\ ", "╲", _RED, None),
    "antidiagonal": (" / ", "╱", _RED, None),  # noqa: RUF001
    "crossing": (" + ", "+", _RED, None),
    "empty": (" . ", " ", _RED, None),
}


class Screen(NamedTuple):
    columns: int = 200
    colour: bool = False


def screen_of(file: Any) -> Screen:
    if not (hasattr(file, "isatty") and file.isatty()):
        return Screen()
    unicode = (getattr(file, "encoding", None) or "").lower().startswith("utf")
    colour = unicode and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    if colour and sys.platform == "win32":
        from rich.console import detect_legacy_windows

        colour = not detect_legacy_windows()  # The old console would show the escape codes.
    return Screen(shutil.get_terminal_size().columns, colour)


def cell_width(size: int, screen: Screen) -> int | None:
    """The columns of text that a square takes, or None if the squares do not fit."""
    fitting = (width for width in (3, 2) if size * width + 3 <= screen.columns)
    return next(fitting, None) if size <= LARGEST_WITH_SQUARES else None


def to_text(panels: Sequence[Panel], screen: Screen) -> str:
    blocks = [_lines(panel, screen) for panel in panels]
    widths = [len(unstyle(block[0])) for block in blocks]
    for block, width, caption in zip(blocks, widths, captions(panels), strict=True):
        if len(panels) == 1:
            block += wrap(caption, screen.columns)
        else:  # It is centred, since a number at the left edge would look like a rank.
            block += (line.center(width) for line in wrap(caption, width))
    room = screen.columns if screen != Screen() else 100
    across, lines = max(1, (room + len(_GAP)) // (max(widths) + len(_GAP))), []
    for first in range(0, len(blocks), across):
        for parts in zip_longest(*blocks[first : first + across]):
            padded = (part or " " * widths[place] for place, part in enumerate(parts, first))
            lines.append(_GAP.join(padded).rstrip())
        lines.append("")
    return "\n".join(lines[:-1])


def _lines(panel: Panel, screen: Screen) -> list[str]:
    """They are equally wide, whatever escape codes they hold."""
    if panel.heat:
        cells = _heat_map(panel, panel.heat, screen)
    elif width := cell_width(panel.size, screen):
        cells = _squares(panel, width, screen.colour)
    else:
        return _dot_plot(panel, screen)
    size, margin, width = panel.size, len(str(panel.size)), len(unstyle(cells[0][0]))
    is_crowded = len(file_name(size - 1)) >= width
    files = [("" if is_crowded and i % 2 else file_name(i)) for i in range(size)]
    ranks = [f"{size - row:>{margin}} {''.join(line)}" for row, line in enumerate(cells)]
    return [*ranks, " " * (margin + 1) + "".join(f"{name:^{width}}" for name in files)]


def _squares(panel: Panel, width: int, colour: bool) -> list[list[str]]:
    size, problem, (attacks, culprits) = panel.size, panel.problem, panel.faults()
    marks: dict[Square, str] = {}  # A later one hides an earlier one.
    for attack in attacks:
        (row, column), (down, right, length) = attack.start, attack.path()
        for square in ((row + k * down, (column + k * right) % size) for k in range(1, length)):
            marks[square] = attack.line if marks.get(square) in (None, attack.line) else "crossing"
    marks |= {
        (r, c): "closed" for r in range(size) for c in range(size) if not problem.allows(r, c)
    }
    marks |= dict.fromkeys(problem.queens, "missing")
    marks |= {queen: "given" if queen in problem.queens else "queen" for queen in panel.queens()}
    marks |= dict.fromkeys(culprits, "wrong")

    def cell(row: int, column: int) -> str:
        plain, sign, ink, ground = _MARKS[marks.get((row, column), "empty")]
        ground = ground or (_DARK if (row + column + size) % 2 else _LIGHT)
        return style(f"{sign:^{width}}", ink, ground) if colour else plain[3 - width :]

    return [[cell(row, column) for column in range(size)] for row in range(size)]


def _heat_map(panel: Panel, counts: Sequence[Sequence[int]], screen: Screen) -> list[list[str]]:
    digits = len(str(max(map(max, counts))))
    has_numbers = not screen.colour or panel.size * (digits + 2) + 3 <= screen.columns

    def cell(count: int) -> str:
        text, warmth = f" {count:>{digits}} " if has_numbers else "  ", panel.warmth(count)
        ink, ground = _WHITE if warmth > DARK_HEAT else _BLACK, round(warmth * (len(_HEAT) - 1))
        return style(text, ink, _HEAT[ground]) if screen.colour else text

    return [list(map(cell, row)) for row in counts]


def _dot_plot(panel: Panel, screen: Screen) -> list[str]:
    """A character holds two dots by four in Braille, and one in ASCII."""
    height = max(2, min(_PLOT_COLUMNS, screen.columns - 2)) // 2
    width, most = 2 * height, height * (48 if screen.colour else 12)
    dots = [[0] * width for _ in range(height)]
    for row, column in panel.queens(most):
        y, x = row * 4 * height // panel.size, column * 2 * width // panel.size
        dots[y // 4][x // 2] |= _BRAILLE_BITS[y % 4][x % 2]
    text = [[(chr(0x2800 + d) if screen.colour else "*") if d else " " for d in r] for r in dots]
    for row, column in panel.faults()[1]:
        mark = style("!", _WHITE, _RED) if screen.colour else "!"
        text[row * height // panel.size][column * width // panel.size] = mark
    top, side, bottom = ("┌─┐", "│", "└─┘") if screen.colour else ("+-+", "|", "+-+")
    top, bottom = (edge[0] + edge[1] * width + edge[2] for edge in (top, bottom))
    note = (line.ljust(width + 2) for line in wrap(panel.sample_note(most), width + 2))
    return [top, *(side + "".join(row) + side for row in text), bottom, *note]
