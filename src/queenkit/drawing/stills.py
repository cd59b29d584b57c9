"""The panels of a still picture: boards, a marked sheet, solved problems, or a heat map."""

import sys
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from math import inf
from typing import Any

from queenkit.auditing.grading.marks import verdict_on
from queenkit.auditing.grading.sheets import SheetFile, answers_to, sheet_for_one
from queenkit.drawing.panel import Item, Panel, answer_panel, require_squares
from queenkit.engines.listing import Listing
from queenkit.engines.obstacles import obstacle
from queenkit.engines.solving import find_solution
from queenkit.errors import InputError, LimitError, UnfinishedError, argument
from queenkit.formats.files import is_file
from queenkit.formats.reading import context_for, locate
from queenkit.formats.reading.result import Reading, ReadingWarning
from queenkit.formats.writing.pieces import Boards, as_pieces
from queenkit.problem import Problem
from queenkit.stream import Block, Piece
from queenkit.words import counted
from queenkit.work import Monitor

_MOST_BOARDS = 1000
_PRECISION = 0.005  # Of an estimated count. A single square is then right to a few percent.


def of_boards(
    boards: Boards, problem: Problem | None, toroidal: bool, limit: int | None
) -> list[Panel]:
    shown = gallery((board for piece in _whole_boards(boards) for board in piece.singles()), limit)
    return [answer_panel(each, problem or Problem(each.size, toroidal=toroidal)) for each in shown]


def sheet_or_boards(answers: Any, problems: int, monitor: Monitor) -> Any:
    """A file is a sheet for several problems, and for one it is mostly boards."""
    if is_file(answers):
        answers = SheetFile(answers, context_for(None, None, None))
    if problems > 1 or not isinstance(answers, SheetFile):
        return answers
    source, context = answers.source, answers.context
    try:
        boards = Reading(locate(source, context, monitor.report), context, source)
    except InputError:
        if sheet := sheet_for_one(context):
            return sheet
        raise
    return sheet_for_one(context) or boards


def of_sheet(
    sheet: Any, against: list[Problem], limit: int | None, threads: int, monitor: Monitor
) -> Iterator[Panel]:
    shown = gallery(against, limit)
    answers = answers_to(against, sheet, monitor.report, limit)
    for note in sheet.context.notes.values() if isinstance(sheet, SheetFile) else ():
        warnings.warn(f"{sheet.context.name}: {note}", ReadingWarning, stacklevel=3)
    for (_, answer), problem in zip(answers, shown, strict=True):
        board, verdict = answer.board, verdict_on(answer, problem, monitor, threads)
        ground = problem if board is None or board.size == problem.size else Problem(board.size)
        yield Panel(ground, board, verdict, caption=verdict.message, of_sheet=True)


def solved(problem: Problem, seed: int | None, threads: int, monitor: Monitor) -> Panel:
    monitor.check()
    board = find_solution(problem, threads, monitor, seed=seed)
    return replace(answer_panel(board, problem), of_problem=True) if board else impossible(problem)


def heat_of_boards(boards: Boards, problem: Problem | None, limit: int | None) -> Panel:
    pieces = _whole_boards(boards)
    if limit is not None:
        pieces = islice((one for each in pieces for one in each.singles()), min(limit, sys.maxsize))
    [first] = gallery(pieces, 1)
    problem = require_squares(problem or Problem(first.size), "a heat map")
    return _heat(chain([first], pieces), problem, "board")


def heat_of_solutions(problem: Problem, limit: int | None, threads: int, monitor: Monitor) -> Panel:
    listing = Listing(require_squares(problem, "a heat map"), threads, monitor)
    try:
        panel = _heat(_whole_boards(listing.stream(limit)), problem, "solution")
    except UnfinishedError as error:
        raise UnfinishedError(f"{error}; {argument('estimate')} can approximate the map") from None
    has_solutions = any(map(any, panel.heat or ()))
    return replace(panel, of_problem=limit is None) if has_solutions else impossible(problem)


def estimated_heat(problem: Problem, seed: int, threads: int, monitor: Monitor) -> Panel:
    from queenkit.engines.estimating import estimate_frequencies  # These load NumPy.
    from queenkit.engines.sampling.result import written

    require_squares(problem, "a heat map")
    estimate, shares = estimate_frequencies(problem, _PRECISION, seed, threads, monitor)
    if estimate.log10 == -inf:
        return impossible(problem)
    if not estimate.finished:
        monitor.check()
    panel = Panel(problem, heat=[[round(1000 * share) for share in row] for row in shares])
    low, high = panel.heat_range
    usage = f"of every 1,000, an estimated {low:,} to {high:,} use a square"
    return replace(panel, caption=f"about {written(estimate, estimate.log10)} solutions; {usage}")


def impossible(problem: Problem) -> Panel:
    caption = f"no solution: {reason}" if (reason := obstacle(problem)) else "no solution"
    return Panel(problem, caption=caption, impossible=True, of_problem=True)


def _heat(pieces: Iterable[Piece], problem: Problem, noun: str) -> Panel:
    import numpy  # It is slow to load, and no other picture needs it.

    size, total = problem.size, 0
    counts = numpy.zeros(size * size, numpy.int64)
    for piece in pieces:
        if piece.size != size:
            raise InputError(f"a heat map needs one size, and board {total + 1} is not of {size}")
        if isinstance(piece, Block):  # It may hold millions of boards.
            columns = numpy.asarray(piece.columns).reshape(-1, size)
            squares = columns + numpy.arange(0, size * size, size)
            if columns.size and not 0 <= columns.min() <= columns.max() < size:
                squares = squares[(columns >= 0) & (columns < size)]
            counts += numpy.bincount(squares.ravel(), minlength=size * size)
        else:
            counts[[row * size + column for row, column in Panel(problem, piece).queens()]] += 1
        total += piece.boards
    panel = Panel(problem, heat=counts.reshape(size, size).tolist())
    low, high = panel.heat_range
    return replace(panel, caption=f"{counted(total, noun)}; {low:,} to {high:,} on a square")


def _whole_boards(boards: Boards) -> Iterator[Piece]:
    for piece in as_pieces(boards)[0]:
        if not isinstance(piece, Piece):
            raise InputError("a slice of a board cannot be drawn; draw the whole board")
        yield piece


def gallery(items: Iterable[Item], limit: int | None) -> list[Item]:
    """The items that a picture shows."""
    taken = list(islice(items, min(limit or _MOST_BOARDS + 1, _MOST_BOARDS + 1)))
    if len(taken) > _MOST_BOARDS:
        advice = f"draw the first few with {argument('limit')}"
        raise LimitError(f"a gallery holds up to {_MOST_BOARDS:,} boards; {advice}")
    if not taken:
        raise InputError("there is no board to draw")
    return taken
