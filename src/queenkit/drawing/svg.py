"""A canvas that writes SVG."""

from collections.abc import Sequence
from html import escape

from queenkit.drawing.canvas import CROWN, PEARL_DIAMETER, PEARLS, PLINTH, Anchor, Point, Scene
from queenkit.drawing.palette import PAPER

# Pictures on one web page share their ids, so this one is the same shape in all of them.
QUEEN_DEFINITION = '<defs><g id="queenkit-queen">{}{}</g></defs>'.format(
    "".join(f'<polygon points="{" ".join(f"{x},{y}" for x, y in p)}"/>' for p in (CROWN, PLINTH)),
    "".join(f'<circle cx="{x}" cy="{y}" r="{PEARL_DIAMETER / 2}"/>' for x, y in PEARLS),
)


def to_svg(scene: Scene, width: int | None = None) -> str:
    width, canvas = width or scene.width, _Svg()
    canvas.box((0, 0), scene.width, scene.height, PAPER)
    scene.paint(canvas)
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" '
        f'height="{_short(scene.height * width / scene.width)}" '
        f'viewBox="0 0 {scene.width} {scene.height}" font-family="sans-serif" role="img">'
    )
    title = f"<title>{escape(scene.title)}</title>"
    return "\n".join([opening, title, QUEEN_DEFINITION, *canvas.elements, "</svg>\n"])


class _Svg:
    def __init__(self) -> None:
        self.elements: list[str] = []

    def box(self, corner: Point, width: float, height: float, colour: str) -> None:
        outline = f"M{_short(*corner)}h{_short(width)}v{_short(height)}h{_short(-width)}z"
        self.elements.append(f'<path d="{outline}" {_fill(colour)} shape-rendering="crispEdges"/>')

    def chequer(self, corner: Point, cell: float, size: int, colour: str) -> None:
        # Each row is one thick dashed line, which starts on its first dark square.
        x, y = corner
        starts = ((x + (size - 1 - row) % 2 * cell, y + (row + 0.5) * cell) for row in range(size))
        rows = "".join(f"M{_short(*start)}H{_short(x + size * cell)}" for start in starts)
        self._stroke(rows, cell, colour, f'stroke-dasharray="{_short(cell)}"')

    def line(self, start: Point, end: Point, width: float, colour: str) -> None:
        self._stroke(f"M{_short(*start)}L{_short(*end)}", width, colour)

    def dots(self, centres: Sequence[Point], diameter: float, colour: str) -> None:
        if centres:
            self._stroke("".join(f"M{x:.1f} {y:.1f}h0" for x, y in centres), diameter, colour)

    def queen(self, corner: Point, cell: float, colour: str) -> None:
        place = f"translate({_short(*corner)}) scale({_short(cell)})"
        self.elements.append(f'<use href="#queenkit-queen" transform="{place}" {_fill(colour)}/>')

    def text(self, at: Point, text: str, height: float, colour: str, anchor: Anchor) -> None:
        place = f'x="{_short(at[0])}" y="{_short(at[1])}" font-size="{_short(height)}"'
        style = f'fill="{colour}" text-anchor="{anchor}"'
        self.elements.append(f"<text {place} {style}>{escape(text)}</text>")

    def _stroke(
        self, path: str, width: float, colour: str, style: str = 'stroke-linecap="round"'
    ) -> None:
        pen = f'stroke="{colour}" stroke-width="{_short(width)}" {style}'
        self.elements.append(f'<path d="{path}" fill="none" {pen}/>')


def _short(*numbers: float) -> str:
    return " ".join(f"{round(number, 2):g}" for number in numbers)


def _fill(colour: str) -> str:
    """SVG 1.1 has no opacity within a colour."""
    solid, alpha = colour[:7], colour[7:]
    return f'fill="{solid}"' + (f' opacity="{_short(int(alpha, 16) / 255)}"' if alpha else "")
