"""What a notebook shows for each kind of value. `queenkit.notebook` calls these.

A notebook strips style sheets from output that it does not trust, so the HTML is plain. It sets no
colours, and so suits a light or a dark theme.
"""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from html import escape
from itertools import islice

from queenkit.auditing.result import Audit
from queenkit.board import Board
from queenkit.checker import Verdict
from queenkit.drawing.layout import scene_of
from queenkit.drawing.panel import Panel, answer_panel
from queenkit.drawing.svg import to_svg
from queenkit.errors import QueensError
from queenkit.formats.arguments import as_problem
from queenkit.placement import Placement
from queenkit.problem import Problem
from queenkit.puzzle import Puzzle
from queenkit.stream import BoardStream, boards_ahead
from queenkit.words import counted

_BOARDS_SHOWN = 12
_SECONDS_TO_WAIT = 1
_MOST_QUEENS_CHECKED = 10**6
_CELL_STYLE = "text-align: left; padding-right: 1.5em"


def as_svg(value: Board | Placement | Problem | Puzzle) -> str:
    panel = Panel(as_problem(value)) if isinstance(value, Problem | Puzzle) else answer_panel(value)
    return to_svg(scene_of([panel]))


def as_html(value: Verdict | Audit | BoardStream) -> str:
    if isinstance(value, Verdict):
        return _verdict(value)
    return _audit(value) if isinstance(value, Audit) else _stream(value)


def _verdict(verdict: Verdict) -> str:
    facts = {"Size": verdict.size, "Attacking pairs": verdict.attacking_pairs}
    heading = "&check; A solution" if verdict else "&cross; Not a solution"
    table = _table(facts | {"First fault": verdict.fault})
    return f"<p><strong>{heading}</strong>: {escape(verdict.message)}.</p>{table}"


def _audit(audit: Audit) -> str:
    """The counts as a table, over the report that `str` gives."""
    counts: dict[str, int | None]
    if audit.puzzles:
        counts = {"Puzzles": audit.puzzles, "Right": audit.valid, "Not right": audit.invalid}
    elif audit._of_counts:
        counts = {"Counts": audit.boards, "Right": audit.valid, "Wrong": audit.invalid}
    else:
        counts = {"Boards": audit.boards, "Valid": audit.valid, "Invalid": audit.invalid}
        counts["Repeated"] = audit.repeated
    counts |= {"Classes": audit.classes, "Solutions": audit.solutions, "Missing": audit.missing}
    report = escape("\n".join([str(audit), *audit.notes]))
    html = f"<p><strong>{'&check; Passed' if audit else '&cross; Failed'}</strong></p>"
    html += f'{_table(counts)}<pre style="max-height: 16em; overflow: auto">{report}</pre>'
    if audit.first_missing:
        html += f"<p>The first of the missing boards:</p>{_gallery(audit.first_missing)}"
    return html


def _stream(stream: BoardStream) -> str:
    boards: list[Board] = []
    is_all = False
    # The boards that came before an error or the time limit stay in the list.
    with suppress(QueensError), closing(boards_ahead(stream, _SECONDS_TO_WAIT)) as ahead:
        boards += islice(ahead, _BOARDS_SHOWN)
        is_all = next(ahead, None) is None
    if not boards:
        state = "with none left" if is_all else "of which none is ready yet"
        return f"<p>A stream of boards, {state}.</p>"
    amount = counted(len(boards), "board")
    heading = f"A stream of {amount}" if is_all else f"The next {amount} of a stream"
    return f"<p>{heading}. Showing it takes nothing from it.</p>{_gallery(boards)}"


def _gallery(boards: Sequence[Board | Placement]) -> str:
    shown = boards[:_BOARDS_SHOWN]
    scene = scene_of([answer_panel(board, most_checked=_MOST_QUEENS_CHECKED) for board in shown])
    # As an image, since an untrusted notebook would strip an inline SVG too.
    source = f"data:image/svg+xml;base64,{b64encode(to_svg(scene).encode()).decode()}"
    return f'<img src="{source}" alt="{escape(scene.title)}" style="max-width: 100%">'


def _table(facts: Mapping[str, int | str | None]) -> str:
    """A column for each fact that is known."""
    known = {name: fact for name, fact in facts.items() if fact is not None}
    texts = (escape(fact) if isinstance(fact, str) else f"{fact:,}" for fact in known.values())
    head = "".join(f'<th style="{_CELL_STYLE}">{name}</th>' for name in known)
    body = "".join(f'<td style="{_CELL_STYLE}">{text}</td>' for text in texts)
    return f"<table><thead><tr>{head}</tr></thead><tbody><tr>{body}</tr></tbody></table>"
