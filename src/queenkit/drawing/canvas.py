"""What a picture is painted on. `svg.py` and `png.py` each have such a canvas."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Protocol

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]

# A queen is a crown of five points over a plinth, in a square of side 1.
PEARLS = ((0.15, 0.3), (0.315, 0.205), (0.5, 0.17), (0.685, 0.205), (0.85, 0.3))
PEARL_DIAMETER = 0.115
_NOTCHES = ((0.335, 0.5), (0.435, 0.46), (0.565, 0.46), (0.665, 0.5), (0.725, 0.715))
CROWN = ((0.275, 0.715), *(point for pair in zip(PEARLS, _NOTCHES, strict=True) for point in pair))
PLINTH = ((0.275, 0.75), (0.725, 0.75), (0.77, 0.82), (0.77, 0.865), (0.23, 0.865), (0.23, 0.82))


class Canvas(Protocol):
    """Points are in pixels from the top left. A `corner` is a top left one.

    A colour is "#rrggbb", and that of a box or a queen may add "aa", its opacity. Lines have round
    ends, and text stands on its baseline. A chequer is the dark squares, a1 among them.
    """

    def box(self, corner: Point, width: float, height: float, colour: str) -> None: ...
    def chequer(self, corner: Point, cell: float, size: int, colour: str) -> None: ...
    def line(self, start: Point, end: Point, width: float, colour: str) -> None: ...
    def dots(self, centres: Sequence[Point], diameter: float, colour: str) -> None: ...
    def queen(self, corner: Point, cell: float, colour: str) -> None: ...
    def text(self, at: Point, text: str, height: float, colour: str, anchor: Anchor) -> None: ...


class Scene(NamedTuple):
    """A picture that can paint itself on a white canvas of this size."""

    width: int
    height: int
    title: str
    paint: Callable[[Canvas], None]
