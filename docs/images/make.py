"""Draws the pictures in this folder: python docs/images/make.py. A test keeps them current."""

from pathlib import Path

import queenkit as qk
from queenkit.drawing import palette
from queenkit.drawing.canvas import Canvas, Scene
from queenkit.drawing.svg import to_svg
from queenkit.pattern import variant_count

FIGURE_3_TITLE = "Solutions that the pattern gives"


def figure_3(canvas: Canvas) -> None:
    """The number of pattern solutions for each size."""

    def point(size: float, count: float) -> tuple[float, float]:
        return 44 + (size - 3) * 8.5, 226 - count * 6.4

    for count in range(0, 31, 10):
        x, y = point(3, count)
        canvas.line((x, y), point(62, count), 0.5, palette.DARK)
        canvas.text((x - 8, y + 4), str(count), 12, palette.LABEL, "end")
    for size in range(4, 62, 6):
        canvas.text(point(size, -2.8), str(size), 12, palette.LABEL, "middle")
    points = [point(size, variant_count(size)) for size in range(4, 62)]
    for x, y in points:
        canvas.line((x, point(0, 0)[1]), (x, y), 1.5, palette.GIVEN)
    canvas.dots(points, 5, palette.GIVEN)
    canvas.text((44, 20), FIGURE_3_TITLE, 13, palette.INK, "start")
    canvas.text((295, 262), "board size n", 12, palette.LABEL, "middle")


def pictures() -> dict[str, str]:
    nauck = qk.Problem(8, queens=["b4", "d5"])
    drawn = {
        "solution": qk.draw(next(qk.solutions(nauck)), problem=nauck),
        "attacks": qk.draw([0, 4, 7, 5, 2, 6, 3, 1]),
        "classes": qk.draw(qk.solutions(8, unique=True)),
        "heatmap": qk.draw(8, heatmap=True),
    }
    texts = {f"{name}.svg": picture._repr_svg_() for name, picture in drawn.items()}
    return texts | {"pattern-counts.svg": to_svg(Scene(560, 270, FIGURE_3_TITLE, figure_3))}


def animation() -> qk.Picture:
    """Size 11 has both of the paper's ideas: runs, and the shift."""
    return qk.draw(11, steps="pattern")


if __name__ == "__main__":
    for name, text in pictures().items():
        Path(__file__).with_name(name).write_text(text)
    animation().save(Path(__file__).with_name("pattern.gif"), width=720)
