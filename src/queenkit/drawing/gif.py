"""A trace as a GIF, by Pillow. Each step is a slide: the board on the left, words on the right."""

from collections.abc import Sequence
from functools import partial
from io import BytesIO
from math import dist, log
from textwrap import wrap

from PIL import Image

from queenkit.drawing import palette
from queenkit.drawing.boards import CENTRING, BoardPainter
from queenkit.drawing.canvas import Canvas
from queenkit.drawing.panel import Panel, Position
from queenkit.drawing.png import Pixels, font
from queenkit.drawing.steps.trace import RUN_LETTERS, Span, Step, Trace
from queenkit.errors import LimitError, argument
from queenkit.placement import Placement
from queenkit.work import Monitor

_MOST_PIXELS = 600_000_000  # Pillow holds every frame until the last, at a byte for each pixel.
_EXCESS = 2  # A frame is painted this much larger and then reduced, which smooths its edges.
_LAST_FRAME_MILLISECONDS = 3000
_COLOURS = 128

WIDTH, HEIGHT = 960, 540
_BOARD_ROOM = 456
_LEFT, _RIGHT, _BOTTOM = 528, 932, 498  # The edges of the words.
_LISTING_TOP, _TREE_TOP = 256, 402
_COUNTER_WIDTH, _BAR_HEIGHT = 128, 13
_SENTENCE_CHARACTERS = 53


def to_gif(trace: Trace, width: int | None, monitor: Monitor) -> bytes:
    width = width or WIDTH
    height, count = round(HEIGHT * width / WIDTH), len(trace.steps)
    if width * height * count > _MOST_PIXELS:
        raise LimitError(
            f"{count:,} frames of {width:,} by {height:,} pixels are too many for one GIF; "
            f"give a smaller {argument('width')}"
        )
    backdrop = Image.new("RGB", (width * _EXCESS, height * _EXCESS), palette.PAPER)
    Slide(Pixels(backdrop, backdrop.width / WIDTH), trace).backdrop()

    def painted(position: int) -> Image.Image:
        image = backdrop.copy()
        Slide(Pixels(image, image.width / WIDTH), trace).step(position)
        return image.reduce(_EXCESS)

    def frame(position: int) -> Image.Image:
        monitor.check_and_report(position + 1, count)
        return painted(position).quantize(palette=colours, dither=Image.Dither.NONE)

    colours = _shared_colours([painted(position) for position in (1, count // 2, count - 1)])
    durations = [round(1000 * trace.seconds_per_step)] * (count - 1) + [_LAST_FRAME_MILLISECONDS]
    out, later = BytesIO(), map(frame, range(1, count))
    frame(0).save(out, "GIF", save_all=True, append_images=later, duration=durations, loop=0)
    return out.getvalue()


def _shared_colours(samples: list[Image.Image]) -> Image.Image:
    """One palette for all frames, so that nothing flickers and only the changes are stored."""
    width, height = samples[0].size
    rare = [palette.WRONG, palette.FOCUS, *palette.RUNS]  # The samples may lack these.
    collage = Image.new("RGB", (width, height * (len(samples) + 1)))
    for place, colour in enumerate(rare):
        collage.paste(colour, (width * place // len(rare), 0, width, height))
    for place, sample in enumerate(samples, 1):
        collage.paste(sample, (0, height * place))
    shared = collage.quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    # Averaging leaves the paper faintly grey, which would show against a white slide.
    channels = shared.getpalette() or []
    colours = [channels[start : start + 3] for start in range(0, len(channels), 3)]
    shared.putpalette([c for rgb in colours for c in ([255] * 3 if min(rgb) > 247 else rgb)])
    return shared


class Slide:
    def __init__(self, canvas: Canvas, trace: Trace) -> None:
        self.canvas, self.trace = canvas, trace
        spare = _BOARD_ROOM % trace.problem.size  # Whole pixels keep the squares sharp.
        corner = 44 + spare // 2, 36 + spare // 2
        self.board = BoardPainter(canvas, trace.problem, corner, _BOARD_ROOM - spare)
        self.line_height = 15 if trace.bars or trace.tree else 26
        self.bars_top = _BOTTOM - _BAR_HEIGHT * len(trace.bars)
        room = (self.bars_top - 26 if trace.bars else _BOTTOM) - _LISTING_TOP
        self.lines_shown = min(len(trace.listing), room // self.line_height)

    def backdrop(self) -> None:
        """What is the same on every slide."""
        trace, listing_height = self.trace, self.lines_shown * self.line_height
        self.board.ground()
        self.board.coordinates()
        self._text(_LEFT, 58, trace.heading, 23, palette.INK)
        for place, name in enumerate(trace.counter_names):
            self._text(_LEFT + _COUNTER_WIDTH * place, 180, name, 13)
        self._text(_LEFT, _LISTING_TOP - 10, trace.listing_title, 13)
        self.canvas.box((_LEFT, _LISTING_TOP), _RIGHT - _LEFT, listing_height, palette.PLOT)
        if any(step.rejected for step in trace.steps):
            tried = " A faint queen was tried already." if trace.tree else ""
            self._text(44, HEIGHT - 14, f"A cross is attacked by the queen on its line.{tried}", 12)

    def step(self, position: int) -> None:
        """What one step adds to the backdrop."""
        step, last = self.trace.steps[position], len(self.trace.steps) - 1
        self._board(step)
        for number, line in enumerate(wrap(step.text, _SENTENCE_CHARACTERS)):
            self._text(_LEFT, 92 + 21 * number, line, 16, palette.INK)
        for place, count in enumerate(step.counters):
            height = 24 if count < 10**8 else 16
            self._text(_LEFT + _COUNTER_WIDTH * place, 208, f"{count:,}", height, palette.GIVEN)
        first = min(step.lines[0] if step.lines else 0, len(self.trace.listing) - self.lines_shown)
        for place, spans in enumerate(self.trace.listing[first : first + self.lines_shown]):
            self._line(spans, _LISTING_TOP + place * self.line_height, first + place in step.lines)
        if self.trace.bars:
            self._bars(step.bars)
        if self.trace.tree:
            self._tree(step)
        progress = f"step {position:,} of {last:,}"
        self.canvas.text((_RIGHT, HEIGHT - 18), progress, 13, palette.LABEL, "end")
        self.canvas.box((0, HEIGHT - 5), WIDTH * position / last, 5, palette.GIVEN)

    def _text(self, x: float, y: float, text: str, height: float, ink: str = palette.LABEL) -> None:
        self.canvas.text((x, y), text, height, ink, "start")

    def _board(self, step: Step) -> None:
        board, problem = self.board, self.trace.problem
        if step.focus:
            board.fill(step.focus, palette.FOCUS)
        earlier = Position(problem, set(step.queens) - {step.focus})
        for square in (square for square in step.rejected if problem.allows(*square)):
            if attackers := earlier.attackers(square):
                nearest = min(attackers, key=partial(dist, square))
                attack = Position(problem, [square, nearest]).attacks()[0]
                board.attack(attack, board.cell / 36, palette.GIVEN)
                board.cross(*square, palette.INK)
            else:
                board.queen(*square, palette.INK + palette.FAINT)
        for square, score in step.scores:
            board.fill(square, palette.PAPER + palette.VEILING)
            board.write(*square, str(score), board.cell * 0.45, palette.INK)
        if step.runs:  # Each queen stands on the colour of its run, and has its letter.
            for (row, column), run in zip(step.queens, step.runs, strict=True):
                board.fill((row, column), palette.RUNS[run])
                board.queen(row + 0.03, column + 0.19, palette.INK, scale=0.78)
                board.write(
                    row + 0.32, column - 0.34, RUN_LETTERS[run], board.cell * 0.3, palette.INK
                )
        else:
            board.pieces(Panel(problem, Placement(problem.size, tuple(step.queens))))
        if step.focus:
            row, column = step.focus
            ends = [board.point(row + r, column + c) for r, c in ((0, 0), (0, 1), (1, 1), (1, 0))]
            for side in range(4):
                self.canvas.line(ends[side - 1], ends[side], 2, palette.INK)

    def _line(self, spans: Sequence[Span], top: float, is_lit: bool) -> None:
        """A line of the listing, in text that shrinks to fit."""
        line, room, x = self.line_height, _RIGHT - _LEFT, _LEFT + 10.0
        if is_lit:
            self.canvas.box((_LEFT, top), room, line, palette.LIT_LINE)
            self.canvas.box((_LEFT, top), 3, line, palette.INK)
        # Spaces are narrow in this font, so an indent is doubled.
        texts = [
            text.replace("  ", "    ") if run is None else f" {RUN_LETTERS[run]}: {text} "
            for text, run in spans
        ]
        widths = [font(100).getlength(text) / 100 for text in texts]  # For a height of 1.
        height = min(12 if line < 20 else 15, (room - 16) / sum(widths))
        for text, width, (_, run) in zip(texts, widths, spans, strict=True):
            if run is not None:
                self.canvas.box((x, top + 3), width * height, line - 6, palette.RUNS[run])
            self._text(x, top + line / 2 + height * CENTRING, text, height, palette.INK)
            x += width * height

    def _bars(self, known: int) -> None:
        title = "Rows that survive, of all rows (logarithmic scale)"
        self._text(_LEFT, self.bars_top - 6, title, 12)
        scale = 197 / log(self.trace.bars[-1].whole + 1)
        for place, (label, part, whole) in enumerate(self.trace.bars):
            y = self.bars_top + place * _BAR_HEIGHT
            self._text(_LEFT, y + 10, label, 11)
            if place < known:
                self.canvas.box((_LEFT + 48, y + 2), scale * log(whole + 1), 9, palette.LIGHT)
                self.canvas.box((_LEFT + 48, y + 2), scale * log(part + 1), 9, palette.GIVEN)
                self.canvas.text((_RIGHT, y + 10), f"{part:,} of {whole:,}", 11, palette.INK, "end")

    def _tree(self, step: Step) -> None:
        """The nodes that have grown. Those of the queens on the board stand out."""
        nodes = self.trace.tree
        depths = [square[0] + 1 if square else 0 for _, square, _ in nodes]
        gap = (_BOTTOM - _TREE_TOP) / max(1, *depths)
        points = [
            (_LEFT + node.place * (_RIGHT - _LEFT), _TREE_TOP + depth * gap)
            for node, depth in zip(nodes, depths, strict=True)
        ]
        self._text(_LEFT, _TREE_TOP - 8, "The search tree", 12)
        for node in range(1, step.newest + 1):
            self.canvas.line(points[nodes[node].parent or 0], points[node], 1, palette.DARK)
        self.canvas.dots(points[: step.newest + 1], min(4, gap / 2), palette.LABEL)
        path = [step.node]
        while (parent := nodes[path[-1]].parent) is not None:
            self.canvas.line(points[parent], points[path[-1]], 2, palette.GIVEN)
            path.append(parent)
        self.canvas.dots([points[node] for node in path], min(7, gap), palette.GIVEN)
