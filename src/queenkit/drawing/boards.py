"""One board on a canvas: chequered, as a heat map, or as a dot plot."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import ceil, sqrt

from queenkit.drawing import palette
from queenkit.drawing.canvas import Canvas, Point
from queenkit.drawing.panel import Attack, Panel, spread
from queenkit.problem import Problem
from queenkit.squares import Square, file_name

CHARACTER_WIDTH = 0.62  # Of the text's height; generous for any sans-serif font.
CENTRING = 0.36  # The baseline of centred text lies this much of its height below the centre.
_MOST_EXCLUDED_LINES = 256  # All that a chequered board can have.


class BoardPainter:
    """Paints in rows and columns, on the part of a canvas that the problem's board takes."""

    def __init__(self, canvas: Canvas, problem: Problem, corner: Point, side: float) -> None:
        self.canvas, self.problem, self.corner, self.side = canvas, problem, corner, side
        self.size, self.cell = problem.size, side / problem.size

    def ground(self) -> None:
        """The squares, with the marks of the problem."""
        self._backing(1, palette.INK)
        self._backing(0, palette.LIGHT)
        self.canvas.chequer(self.corner, self.cell, self.size, palette.DARK)
        for square in sorted(self.problem.queens):
            self.fill(square, palette.GIVEN_SQUARE)
        self._closed_squares(max(1, self.cell / 12))

    def pieces(self, panel: Panel) -> None:
        """The queens and their faults."""
        queens, given, (attacks, culprits) = panel.queens(), self.problem.queens, panel.faults()
        if panel.board is not None and panel.is_wrong:
            for row in sorted(set(range(self.size)) - {row for row, _ in queens}):
                tint = palette.WRONG + palette.FAINT
                self.canvas.box(self.point(row, 0), self.side, self.cell, tint)
        for attack in attacks:
            self.attack(attack, max(1.5, self.cell / 14), palette.WRONG)
        for square in sorted(given.difference(queens)):
            self.queen(*square, palette.GIVEN + palette.FAINT)
        for row, column in queens:
            if (row, column) in culprits:
                self._dots([(row, column)], self.cell * 0.96, palette.WRONG)
                self.queen(row + 0.09, column + 0.11, palette.PAPER, scale=0.78)
            else:
                self.queen(row, column, palette.GIVEN if (row, column) in given else palette.INK)

    def heat_map(self, panel: Panel, counts: Sequence[Sequence[int]]) -> None:
        self._backing(1, palette.INK)
        digits = len(str(max(map(max, counts))))
        height = self.cell * min(0.36, 0.9 / (digits * CHARACTER_WIDTH))
        for row, column in product(range(self.size), repeat=2):
            warmth = panel.warmth(count := counts[row][column])
            self.fill((row, column), palette.heat_colour(warmth))
            if height >= 7 and (row, column) not in self.problem.blocked:
                ink = palette.PAPER if warmth > palette.DARK_HEAT else palette.INK
                self.write(row, column, str(count), height, ink)
        self._closed_squares(1)
        for square in sorted(self.problem.queens):
            self.fill(square, palette.GIVEN_SQUARE)
            self.queen(*square, palette.GIVEN)

    def dot_plot(self, panel: Panel, most: int) -> None:
        queens, given, (attacks, culprits) = panel.queens(most), self.problem.queens, panel.faults()
        diameter = max(1.8, min(self.side / 80, self.side / 4 / sqrt(len(queens) + 1)))
        self._backing(diameter / 2 + 1, palette.DARK)
        self._backing(diameter / 2, palette.PLOT)
        self._excluded_lines(0.5)
        self._dots(spread(sorted(self.problem.blocked), most), diameter * 0.7, palette.DARK)
        self._dots((queen for queen in queens if queen not in given), diameter, palette.INK)
        self._dots((queen for queen in queens if queen in given), diameter * 1.3, palette.GIVEN)
        for attack in attacks:
            self.attack(attack, 2, palette.WRONG)
        self._dots(sorted(culprits), 10, palette.WRONG)

    def coordinates(self) -> None:
        """Files and ranks. Some are skipped if all would not fit."""
        height = 13 if self.cell > 20 and self.side >= 240 else 10
        left, bottom = self.corner[0] - height / 2, self.corner[1] + self.side + height * 1.3
        for i in range(0, self.size, ceil(height * (1.7 if self.size > 26 else 1) / self.cell)):
            x, y = self.centre(self.size - 1 - i, i)
            self.canvas.text((x, bottom), file_name(i), height, palette.LABEL, "middle")
            self.canvas.text(
                (left, y + height * CENTRING), f"{i + 1}", height, palette.LABEL, "end"
            )

    def point(self, row: float, column: float) -> Point:
        return self.corner[0] + column * self.cell, self.corner[1] + row * self.cell

    def centre(self, row: float, column: float) -> Point:
        return self.point(row + 0.5, column + 0.5)

    def fill(self, square: Square, colour: str) -> None:
        self.canvas.box(self.point(*square), self.cell, self.cell, colour)

    def queen(self, row: float, column: float, colour: str, scale: float = 1) -> None:
        self.canvas.queen(self.point(row, column), self.cell * scale, colour)

    def write(self, row: float, column: float, text: str, height: float, colour: str) -> None:
        x, y = self.centre(row, column)
        self.canvas.text((x, y + height * CENTRING), text, height, colour, "middle")

    def cross(self, row: int, column: int, colour: str) -> None:
        for lean in (0.15, -0.15):
            ends = self.centre(row - 0.15, column - lean), self.centre(row + 0.15, column + lean)
            self.canvas.line(*ends, self.cell / 16, colour)

    def attack(self, attack: Attack, width: float, colour: str) -> None:
        (row, column), (_, right, length) = attack.start, attack.path()
        start, end = self.centre(row, column), self.centre(*attack.end)
        if not 0 <= column + right * length < self.size:  # It wraps around the torus.
            edge = self.size if right > 0 else 0
            crossing = row + 0.5 + abs(edge - column - 0.5)
            self.canvas.line(start, self.point(crossing, edge), width, colour)
            start = self.point(crossing, self.size - edge)
        self.canvas.line(start, end, width, colour)

    def _dots(self, squares: Iterable[Square], diameter: float, colour: str) -> None:
        self.canvas.dots([self.centre(*square) for square in squares], diameter, colour)

    def _backing(self, margin: float, colour: str) -> None:
        (x, y), side = self.corner, self.side + 2 * margin
        self.canvas.box((x - margin, y - margin), side, side, colour)

    def _closed_squares(self, line_width: float) -> None:
        for square in sorted(self.problem.blocked):
            self.fill(square, palette.BLOCKED)
            self.cross(*square, palette.LIGHT)
        self._excluded_lines(line_width)

    def _excluded_lines(self, width: float) -> None:
        # An antidiagonal is the mirror image of a diagonal.
        size, problem = self.size, self.problem
        lines = [(difference, False) for difference in sorted(problem.excluded_diagonals)]
        lines += [(total - size + 1, True) for total in sorted(problem.excluded_antidiagonals)]
        for difference, mirrored in spread(lines, _MOST_EXCLUDED_LINES):
            top, left = max(difference, 0) + 0.15, max(-difference, 0) + 0.15
            ends = (top, left), (size - left, size - top)
            start, end = (self.point(row, size - x if mirrored else x) for row, x in ends)
            self.canvas.line(start, end, width, palette.BLOCKED)
