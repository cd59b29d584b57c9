"""Counts, or estimates, how many boards have a queen on each square."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from math import inf

from queenkit.drawing.palette import heat_range
from queenkit.drawing.panel import LARGEST_WITH_SQUARES, Panel
from queenkit.drawing.stills import impossible, whole_boards
from queenkit.engines.listing import Listing
from queenkit.errors import InputError, LimitError, UnfinishedError, argument
from queenkit.formats.writing.pieces import Boards
from queenkit.problem import Problem
from queenkit.stream import Block, BoardStream, Piece, limited
from queenkit.words import counted
from queenkit.work import Monitor

_PRECISION = 0.005  # Of an estimated count. A single square is then right to a few percent.


def of_boards(boards: Boards, problem: Problem | None, limit: int | None) -> Panel:
    given = whole_boards(boards)
    if limit is not None:
        given = islice((one for piece in given for one in piece.singles()), min(limit, sys.maxsize))
    if (first := next(given, None)) is None:
        raise InputError("there is no board to draw")
    return _count(chain([first], given), problem or Problem(first.size), "board")


def of_solutions(problem: Problem, limit: int | None, threads: int, monitor: Monitor) -> Panel:
    _require_size(problem.size)
    found = BoardStream(Listing(problem, threads, monitor))
    try:
        panel = _count(limited(found, limit or sys.maxsize), problem, "solution")
    except UnfinishedError as error:
        raise UnfinishedError(f"{error}; {argument('estimate')} can approximate the map") from None
    has_solutions = any(map(any, panel.heat or ()))
    return replace(panel, of_problem=limit is None) if has_solutions else impossible(problem)


def estimated(problem: Problem, seed: int, threads: int, monitor: Monitor) -> Panel:
    from queenkit.engines.estimating import estimate_frequencies  # These load NumPy.
    from queenkit.engines.sampling.result import written

    _require_size(problem.size)
    estimate, shares = estimate_frequencies(problem, _PRECISION, seed, threads, monitor)
    if estimate.log10 == -inf:
        return impossible(problem)
    if not estimate.finished:
        monitor.check()
    per_mille = [[round(1000 * share) for share in row] for row in shares]
    low, high = heat_range(per_mille, problem.queens)
    caption = (
        f"about {written(estimate, estimate.log10)} solutions; "
        f"of every 1,000, an estimated {low:,} to {high:,} use a square"
    )
    return Panel(problem, heat=per_mille, caption=caption)


def _count(given: Iterator[Piece], problem: Problem, noun: str) -> Panel:
    import numpy  # It is slow to load, and no other picture needs it.

    size, boards = problem.size, 0
    _require_size(size)
    counts = numpy.zeros(size * size, numpy.int64)
    for piece in given:
        if piece.size != size:
            raise InputError(f"a heat map needs one size, and board {boards + 1} is not of {size}")
        if isinstance(piece, Block):  # It may hold millions of boards.
            columns = numpy.asarray(piece.columns).reshape(-1, size)
            squares = columns + numpy.arange(0, size * size, size)
            if columns.size and not 0 <= columns.min() <= columns.max() < size:
                squares = squares[(columns >= 0) & (columns < size)]
            counts += numpy.bincount(squares.ravel(), minlength=size * size)
        else:
            counts[[row * size + column for row, column in Panel(problem, piece).queens()]] += 1
        boards += piece.boards
    heat = counts.reshape(size, size).tolist()
    low, high = heat_range(heat, problem.queens)
    caption = f"{counted(boards, noun)}; {low:,} to {high:,} on a square"
    return Panel(problem, heat=heat, caption=caption)


def _require_size(size: int) -> None:
    if size > LARGEST_WITH_SQUARES:
        raise LimitError(f"a heat map shows boards up to size {LARGEST_WITH_SQUARES}, not {size:,}")
