"""One self-contained HTML file, to play on or to watch.

Python works everything out: `play.py` and `watch.py` turn it into JSON, and `document` puts that
into one file with the HTML, styles and scripts of `assets/`. The scripts only show it.
"""

import json
import re
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from itertools import product
from string import Template
from typing import Any

from queenkit.drawing.svg import QUEEN_DEFINITION
from queenkit.problem import Problem
from queenkit.squares import Square, file_name

Json = dict[str, Any]

_IMPORT = re.compile(r'^import [^;]* from "\./(\w+\.js)";\n', re.MULTILINE)


def document(kind: str, title: str, about: str, data: Json) -> str:
    """`kind` is "play" or "watch", and names the page's own HTML, style sheet and script."""
    styles = "\n".join(_asset(f"{name}.css") for name in ("page", "board", kind))
    scripts = "\n".join(_modules(f"{kind}.js").values())
    return Template(_asset("page.html")).substitute(
        # A command line that is not UTF-8 arrives with surrogates in it, which no file can hold.
        title=escape(title.encode(errors="replace").decode()),
        about=escape(about),
        styles=f"<style>\n{styles}</style>",
        queen=QUEEN_DEFINITION,
        content=_asset(f"{kind}.html"),
        scripts=f'<script type="application/json" id="data">{as_json(data)}</script>\n'
        f'<script type="module">\n{scripts}</script>',
    )


def in_frame(page: str) -> str:
    """The page for a notebook. The frame keeps its styles, scripts and keys to itself."""
    return (
        '<iframe title="A board of queens" sandbox="allow-scripts allow-modals allow-downloads" '
        f'width="100%" height="700" style="border: 0" srcdoc="{escape(page)}"></iframe>'
    )


def as_json(data: object) -> str:
    # With no "<" in it, nothing in the data can end its script element.
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def numbers(squares: Iterable[Square], problem: Problem) -> list[int]:
    """The scripts know a square by its place in reading order, from 0."""
    return [row * problem.size + column for row, column in squares]


def problem_data(problem: Problem) -> Json:
    lines = range(problem.size)
    return {
        "size": problem.size,
        "toroidal": problem.toroidal,
        "given": numbers(sorted(problem.queens), problem),
        "blocked": numbers(
            (at for at in product(lines, lines) if not problem.allows(*at)), problem
        ),
        "rows": [problem.size - row for row in lines],
        "columns": [file_name(column) for column in lines],
    }


def _asset(name: str) -> str:
    return (files(__name__) / "assets" / name).read_text(encoding="utf-8")


def _modules(name: str) -> dict[str, str]:
    """A script after all that it imports. They end up in one module, so the imports are dropped."""
    source = _asset(name)
    earlier = (each for imported in _IMPORT.findall(source) for each in _modules(imported).items())
    return dict(earlier) | {name: _IMPORT.sub("", source)}
