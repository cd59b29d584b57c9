"""Panels in rows of equal tiles, each with its caption. One board is a gallery of one."""

from collections.abc import Sequence
from math import ceil, sqrt
from textwrap import wrap

from queenkit.drawing import palette
from queenkit.drawing.boards import CHARACTER_WIDTH, BoardPainter
from queenkit.drawing.canvas import Canvas, Scene
from queenkit.drawing.panel import LARGEST_WITH_SQUARES, Panel, captions

_MOST_DOTS = 10_000
_SMALLEST_CELL, _SMALLEST_LABELLED_CELL = 7, 14
_MARGIN, _LABEL_ROOM, _TEXT, _LINE = 14, 18, 13, 20


def scene_of(panels: Sequence[Panel]) -> Scene:
    count, largest = len(panels), max(panel.size for panel in panels)
    across = count if count <= 4 else ceil(sqrt(count))
    most_dots = max(100, min(_MOST_DOTS, 2 * _MOST_DOTS // count))
    if count > 1:
        room = max(120, min(24 * max(largest, 6), 400, 2400 // across))
    elif largest > LARGEST_WITH_SQUARES:
        room = 640
    else:  # The numbers of a heat map need larger squares.
        cell = min(56, 1200 // largest) if panels[0].heat else min(52, 720 // largest)
        room = largest * max(_SMALLEST_LABELLED_CELL, cell, 240 // largest)
    border = _LABEL_ROOM if room // largest >= _SMALLEST_LABELLED_CELL else 0
    characters = int((room + _MARGIN) / (_TEXT * CHARACTER_WIDTH))
    notes = [wrap(caption, characters) for caption in captions(panels)]
    if count == 1 and largest > LARGEST_WITH_SQUARES:
        notes[0] += wrap(panels[0].sample_note(most_dots), characters)
    width = room + border + 2 * _MARGIN
    height = width + _LINE * max(map(len, notes))

    def paint(canvas: Canvas) -> None:
        for place, (panel, lines) in enumerate(zip(panels, notes, strict=True)):
            is_plot = panel.size > min(LARGEST_WITH_SQUARES, room // _SMALLEST_CELL)
            side = room if is_plot else room - room % panel.size  # Whole pixels are sharp.
            x = place % across * width + _MARGIN + border + (room - side) // 2
            y = place // across * height + _MARGIN
            board = BoardPainter(canvas, panel.problem, (x, y), side)
            if panel.heat:
                board.heat_map(panel, panel.heat)
            elif is_plot:
                board.dot_plot(panel, most_dots)
            else:
                board.ground()
                board.pieces(panel)
            if border:
                board.coordinates()
            ink = palette.WRONG if panel.is_wrong else palette.LABEL
            for number, line in enumerate(lines, 1):
                at = x + side / 2, y + side + border + number * _LINE
                canvas.text(at, line, _TEXT, ink, "middle")

    title = f"{count} boards" if count > 1 else panels[0].caption or f"A board of size {largest:,}"
    return Scene(across * width, ceil(count / across) * height, title, paint)
