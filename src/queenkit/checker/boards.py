"""Checks one board.

A Board takes five bits of memory for each row, and two bytes if it is wrong and the attacks must be
found. A Placement takes memory in proportion to its queens, whatever its size.
"""

import mmap
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from math import comb

from queenkit._native import checker as native
from queenkit.board import Board
from queenkit.checker import verdict
from queenkit.checker.verdict import Line, Verdict
from queenkit.errors import MismatchError
from queenkit.machine import isa_code, require_memory
from queenkit.placement import Placement
from queenkit.problem import Problem, packed_queens
from queenkit.squares import Square
from queenkit.work import Progress

# How far a line moves to the right from one row to the next.
STEPS: dict[Line, int] = {"column": 0, "diagonal": 1, "antidiagonal": -1}

_HUGE_PAGE = 1 << 21
_GIVEN_CHUNK_ROWS = 1 << 22  # Many, because the kernel reads all the given queens for each chunk.


def check(
    board: Board | Placement,
    problem: Problem | None = None,
    toroidal: bool = False,
    progress: Progress | None = None,
) -> Verdict:
    size, isa = board.size, isa_code()
    if problem and problem.size != size:
        return Verdict(
            size, f"the board has size {size:,} and the problem {problem.size:,}", "size"
        )
    toroidal = toroidal or bool(problem and problem.toroidal)
    if isinstance(board, Placement):
        if (wrong := _misplaced(board, toroidal)) is not None:
            return wrong
        board = Board(column for _, column in sorted(board.queens))
    bits, row = bitsets(size), 0
    for chunk in board.chunks():
        native.mark_lines(isa, bits, size, chunk, row)
        row += len(chunk)
        if progress:
            progress(row, size)
    if not native.all_distinct(isa, bits, size, toroidal):
        del bits
        return _first_attack(board, toroidal)
    broken = _broken_rule(board, problem, bits) if problem else None
    return verdict.solution(size, toroidal) if broken is None else broken


def bitsets(size: int) -> memoryview:
    """Empty bitsets for the columns, the diagonals and the antidiagonals."""
    length = 5 * 8 * native.column_words(size)
    require_memory(length, f"checking {size:,} queens", "check a smaller board")
    if length < _HUGE_PAGE:
        return memoryview(bytearray(length)).cast("Q")
    # Fresh pages are zero already, and huge ones spare a random board most of its TLB misses.
    pages = mmap.mmap(-1, length, access=mmap.ACCESS_COPY)
    with suppress(AttributeError, OSError):
        pages.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(pages).cast("Q")


def lines_through(square: Square, size: int, toroidal: bool) -> list[tuple[Line, int]]:
    """The four lines of a square, each named by its kind and a number."""
    row, column = square
    starts = ((line, column - step * row) for line, step in STEPS.items())
    return [("row", row), *((line, start % size if toroidal else start) for line, start in starts)]


def _misplaced(placement: Placement, toroidal: bool) -> Verdict | None:
    """None if each row has one queen, and none attacks another."""
    size = placement.size
    queens = sorted(queen for queen in placement.queens if min(queen) >= 0 and max(queen) < size)
    on_line: dict[tuple[Line, int], list[Square]] = {}
    first_attack = None
    for queen in queens:
        for line in lines_through(queen, size, toroidal):
            if line in on_line and not first_attack:
                first_attack = line[0], on_line[line][0], queen
            on_line.setdefault(line, []).append(queen)
    # A pair counts once, even if it shares several lines. Queens on the same square share four,
    # and queens at opposite points of an even torus share two.
    on_square = Counter(queens)
    pairs = sum(comb(len(sharing), 2) for sharing in on_line.values())
    pairs -= 3 * sum(comb(sharing, 2) for sharing in on_square.values())
    if toroidal and size % 2 == 0:
        pairs -= sum(on_square[r + size // 2, (c + size // 2) % size] for r, c in queens)
    if strays := set(placement.queens).difference(queens):
        return verdict.off_board(size, min(strays), pairs)
    if first_attack:
        return verdict.attack(size, *first_attack, pairs)
    if len(queens) < size:
        empty = next(row for row in count() if ("row", row) not in on_line)
        return verdict.empty_row(size, empty, len(queens))
    return None


def _first_attack(board: Board, toroidal: bool) -> Verdict:
    """The verdict on a board whose queens are not all on lines of their own."""
    size, pairs = len(board), 0
    require_memory(2 * size, f"finding the fault among {size:,} queens", "they are not a solution")
    if toroidal and size % 2 == 0:  # Queens at opposite points share two lines, but count once.
        halves = zip(board[: size // 2].chunks(), board[size // 2 :].chunks(), strict=True)
        pairs -= sum(native.count_opposite(upper, lower, size) for upper, lower in halves)
    attacked: dict[int, Line] = {}
    for line, step in STEPS.items():
        family = native.Family(size, step, toroidal)
        for chunk in board.chunks():
            family.add(chunk)
        pairs += family.pairs
        if family.first_attacked is not None:
            attacked.setdefault(family.first_attacked, line)
        stray = family.first_off_board
        del family
    if stray is not None:
        return verdict.off_board(size, (stray, board[stray]), pairs)
    if not attacked:
        raise MismatchError("the board changed while it was being checked")
    row, line = min(attacked.items())
    start = board[row] - STEPS[line] * row
    starts = [start - size, start, start + size] if toroidal else [start]
    attacker = _queen_on_line(board, STEPS[line], starts)
    return verdict.attack(size, line, attacker, (row, board[row]), pairs)


def _broken_rule(board: Board, problem: Problem, bits: memoryview) -> Verdict | None:
    size, given = len(board), packed_queens(problem)
    if given and not all(
        native.keeps_queens(chunk, number * _GIVEN_CHUNK_ROWS, given)
        for number, chunk in enumerate(board.chunks(_GIVEN_CHUNK_ROWS))
    ):
        missing = ((row, column) for row, column in problem.queens if board[row] != column)
        return verdict.broken_rule(size, "given", min(missing))
    if used := [(row, column) for row, column in problem.blocked if board[row] == column]:
        return verdict.broken_rule(size, "blocked", min(used))

    def occupied(family_start: int, line: int) -> bool:
        return bool(bits[family_start * native.column_words(size) + line // 64] >> line % 64 & 1)

    for difference in sorted(problem.excluded_diagonals):
        if occupied(1, difference + size - 1):
            return verdict.broken_rule(size, "excluded", _queen_on_line(board, 1, [-difference]))
    for total in sorted(problem.excluded_antidiagonals):
        if occupied(3, total):
            return verdict.broken_rule(size, "excluded", _queen_on_line(board, -1, [total]))
    return None


def _queen_on_line(board: Board, step: int, starts: Sequence[int]) -> Square:
    """The uppermost queen whose column is start + step * row for one of the starts."""
    row = 0
    for chunk in board.chunks():
        found = min(native.find_on_line(chunk, len(board), s + step * row, step) for s in starts)
        row += found
        if found < len(chunk):
            return row, board[row]
    raise MismatchError("the board changed while it was being checked")
