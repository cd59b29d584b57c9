"""A canvas of pixels, by Pillow. It is painted large and then reduced, which smooths its edges.

Rasterising the SVG with resvg would spare this file, but a frame of a GIF then takes about seven
times as long: resvg returns only a compressed PNG, which must be decoded again, and it cannot paint
onto a finished backdrop. It also brings no font, so a machine that has none would lose all text.
"""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageColor, ImageDraw, ImageFont

from queenkit.drawing.canvas import CROWN, PEARL_DIAMETER, PEARLS, PLINTH, Anchor, Point, Scene

_PAINTED_PIXELS = 24_000_000
_WIDEST_DOUBLED = 1500
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}

font = lru_cache(32)(ImageFont.load_default)  # Of a height in pixels. It comes with Pillow.


def to_png(scene: Scene, width: int | None = None) -> bytes:
    width = width or scene.width * (2 if scene.width <= _WIDEST_DOUBLED else 1)
    height = max(1, round(scene.height * width / scene.width))
    excess = next((k for k in (4, 3, 2) if width * height * k * k <= _PAINTED_PIXELS), 1)
    image = Image.new("RGB", (width * excess, height * excess), "white")
    scene.paint(Pixels(image, image.width / scene.width))
    image.reduce(excess).save(out := BytesIO(), "PNG")
    return out.getvalue()


class Pixels:
    def __init__(self, image: Image.Image, scale: float) -> None:
        self._image, self._pen, self._scale = image, ImageDraw.Draw(image, "RGBA"), scale

    def box(self, corner: Point, width: float, height: float, colour: str) -> None:
        left, top = self._pixel(*corner)
        right, bottom = self._pixel(corner[0] + width, corner[1] + height)
        self._pen.rectangle((left, top, max(left, right - 1), max(top, bottom - 1)), colour)

    def chequer(self, corner: Point, cell: float, size: int, colour: str) -> None:
        for row in range(size):
            for column in range((size - 1 - row) % 2, size, 2):
                self.box((corner[0] + column * cell, corner[1] + row * cell), cell, cell, colour)

    def line(self, start: Point, end: Point, width: float, colour: str) -> None:
        self._pen.line([self._pixel(*start), self._pixel(*end)], colour, self._pixels(width))
        self.dots([start, end], width, colour)

    def dots(self, centres: Sequence[Point], diameter: float, colour: str) -> None:
        radius = max(diameter * self._scale - 1, 0) / 2
        for centre in centres:
            self._pen.circle(self._pixel(*centre), radius, colour)

    def queen(self, corner: Point, cell: float, colour: str) -> None:
        self._image.paste(colour, self._pixel(*corner), _stencil(self._pixels(cell), colour))

    def text(self, at: Point, text: str, height: float, colour: str, anchor: Anchor) -> None:
        self._pen.text(self._pixel(*at), text, colour, font(self._pixels(height)), _ANCHORS[anchor])

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        return round(x * self._scale), round(y * self._scale)

    def _pixels(self, length: float) -> int:
        return max(1, round(length * self._scale))


@lru_cache(16)
def _stencil(side: int, colour: str) -> Image.Image:
    """The shape of a queen, as opaque as the colour is."""
    excess = 4 if side < 256 else 1
    large, opacity = side * excess, (*ImageColor.getrgb(colour), 255)[3]
    pen = ImageDraw.Draw(stencil := Image.new("L", (large, large)))
    for points in (CROWN, PLINTH):
        pen.polygon([(x * large, y * large) for x, y in points], opacity)
    for x, y in PEARLS:
        pen.circle((x * large, y * large), max(PEARL_DIAMETER * large - 1, 0) / 2, opacity)
    return stencil.reduce(excess)
