"""A finished picture, and the formats in which it is saved."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

from queenkit.drawing.layout import scene_of
from queenkit.drawing.page import in_frame
from queenkit.drawing.page.play import play_page
from queenkit.drawing.page.watch import watch_page
from queenkit.drawing.panel import Panel
from queenkit.drawing.steps.trace import Trace
from queenkit.drawing.svg import to_svg
from queenkit.drawing.terminal import Screen, screen_of, to_text
from queenkit.errors import InputError, LimitError, argument, whole_number
from queenkit.formats import files
from queenkit.formats.files import Destination
from queenkit.pickles import public
from queenkit.words import counted
from queenkit.work import Monitor

PICTURE_FORMATS = ("text", "svg", "png", "html", "gif")
MAX_WIDTH = 5000

_BY_EXTENSION = {"": "text", "txt": "text", **{f: f for f in PICTURE_FORMATS[1:]}, "htm": "html"}


@public
@dataclass(repr=False, eq=False)
class Picture:
    """What `draw` returns. A notebook shows it, `str` gives it as text, and `save` writes it."""

    _panels: Sequence[Panel]
    _trace: Trace | None = None
    _title: str | None = None
    _page: str | None = None  # The HTML, if a page was asked for.

    def save(
        self, file: Destination = None, *, format: str | None = None, width: int | None = None
    ) -> None:
        """Write it to a path, an open file, or by default standard output.

        `format` is text, svg, png, html or gif; by default a path's extension names it, or else it
        is text. `width` is in pixels.
        """
        self._write(file, choose_format(file, format, width, steps=self._trace), width, Monitor())

    def __str__(self) -> str:
        return self._text(Screen())

    def __repr__(self) -> str:
        if self._trace:
            return f"<Picture of {len(self._trace.steps) - 1:,} steps>"
        return f"<Picture of {counted(len(self._panels), 'board')}>"

    def _repr_svg_(self, width: int | None = None) -> str:
        return to_svg(scene_of(self._panels), width)

    def _repr_html_(self) -> str | None:
        """None makes a notebook show the still picture."""
        return in_frame(self._html(Monitor())) if self._page or self._trace else None

    def _text(self, screen: Screen) -> str:
        steps = self._trace.steps if self._trace else ()
        sentences = [f"{number}. {step.text}" for number, step in enumerate(steps)]
        return "\n".join([*sentences, to_text(self._panels, screen)])

    def _html(self, monitor: Monitor) -> str:
        if self._trace:
            return watch_page(self._trace, self._title)
        return self._page or play_page(self._panels, self._title, monitor)

    def _write(self, file: Destination, format: str, width: int | None, monitor: Monitor) -> None:
        with files.open_output(file) as out:
            if format == "text":
                screen = screen_of(sys.stdout if file in (None, "-") else file)
                out.write(f"{self._text(screen)}\n".encode())
            elif format == "html":
                out.write(self._html(monitor).encode())
            elif format == "svg":
                out.write(self._repr_svg_(width).encode())
            elif not files.takes_bytes(out) or out.isatty():
                raise InputError(
                    f"a {format.upper()} is binary; write it to a path, or to a binary file or pipe"
                )
            else:
                from queenkit.drawing import gif, png  # Pillow is slow to load.

                if self._trace:
                    out.write(gif.to_gif(self._trace, width, monitor))
                else:
                    out.write(png.to_png(scene_of(self._panels), width))


def choose_format(
    file: Destination, format: str | None, width: int | None, steps: object, **for_page: object
) -> str:
    """The format that `save` would use. `for_page` are options that no other format has."""
    if format is None and files.extension_of(file) == "pdf":
        raise InputError("for a PDF, write an .html page and print that from a browser")
    format = files.output_format(file, format, _BY_EXTENSION)
    if steps and format in ("svg", "png"):
        raise InputError(f"steps move, and {format.upper()} is still; write HTML or a GIF")
    if format == "gif" and not steps:
        raise InputError(f"a GIF shows the steps of a method; name one with {argument('steps')}")
    for name, value in for_page.items():
        if value and format != "html":
            raise InputError(f"only a page takes {argument(name)}; write an .html file")
    if width is not None:
        if format in ("text", "html"):
            raise InputError("a width is in pixels, so it is only for SVG, PNG and GIF")
        if whole_number("the width", width, 16) > MAX_WIDTH:
            raise LimitError(f"the width must be at most {MAX_WIDTH:,} pixels")
    return format
