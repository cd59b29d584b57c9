"""Plots the table of docs/estimates.md: python docs/images/simkin.py. A test keeps it current."""

import re
from decimal import Decimal
from math import log
from pathlib import Path

import queenkit as qk
from queenkit.drawing import palette
from queenkit.drawing.canvas import Canvas, Scene
from queenkit.drawing.svg import to_svg

FOLDER = Path(__file__).parent
TITLE = "ln n - (ln Q(n)) / n"
SIMKINS_CONSTANT = 1.944
LEFT, RIGHT = 9, 2300


def point(size: float, value: float) -> tuple[float, float]:
    return 50 + 495 * log(size / LEFT) / log(RIGHT / LEFT), 262 - (value - 1.6) * 600


def points(counts: dict[int, int | str]) -> list[tuple[float, float]]:
    return [point(n, log(n) - float(Decimal(count).ln()) / n) for n, count in counts.items()]


def paint(canvas: Canvas) -> None:
    table = re.findall(r"^\| (\d+) \| (\S+) \|", (FOLDER.parent / "estimates.md").read_text(), re.M)
    canvas.text((50, 22), TITLE, 13, palette.INK, "start")
    for value in (1.6, 1.7, 1.8, 1.9):
        x, y = point(LEFT, value)
        canvas.line((x, y), point(RIGHT, value), 0.5, palette.DARK)
        canvas.text((x - 8, y + 4), str(value), 12, palette.LABEL, "end")
    for size in (10, 20, 50, 100, 200, 500, 1000, 2000):
        canvas.text(point(size, 1.57), str(size), 12, palette.LABEL, "middle")
    canvas.text((297, 302), "board size n", 12, palette.LABEL, "middle")
    canvas.line(point(LEFT, SIMKINS_CONSTANT), point(RIGHT, SIMKINS_CONSTANT), 1, palette.INK)
    name = f"Simkin's constant, {SIMKINS_CONSTANT}"
    canvas.text(point(10, 1.954), name, 12, palette.INK, "start")
    canvas.dots(points({n: qk.published_count(n) for n in range(10, 28)}), 6, palette.LABEL)
    canvas.text(point(18, 1.72), "counted", 12, palette.LABEL, "start")
    canvas.dots(points({int(size): count for size, count in table}), 6, palette.GIVEN)
    canvas.text(point(58, 1.845), "estimated", 12, palette.GIVEN, "start")


def picture() -> str:
    return to_svg(Scene(560, 310, TITLE, paint))


if __name__ == "__main__":
    (FOLDER / "simkin.svg").write_text(picture())
