"""The attempts in a passage. Nothing here asks whether a board is a solution."""

import re
from functools import cache
from typing import NamedTuple

from queenkit.auditing.grading.marks import Answer
from queenkit.auditing.grading.markup import plain
from queenkit.auditing.grading.sheet_answers import lone_squares
from queenkit.board import Board
from queenkit.formats.reading import boards_in
from queenkit.formats.reading.found import Cause, Damage, board_with
from queenkit.placement import Placement
from queenkit.problem import Problem

_LETTER = re.compile(r"[^\W\d_]")
_SPEAKS_OF_LINES = re.compile(
    r"\b(?:rows|col(?:umns|s|\b)|diag|anti|sum|diff|permutation|distinct|sorted|each|once|all\b)"
    r"|\b(?:r|i|row)\w* ?[-+\u2212] ?[cjq]",
    re.IGNORECASE,
)


class Attempt(NamedTuple):
    answer: Answer
    """It has no board if the attempt is damaged."""
    is_whole: bool
    """It is meant as a finished board, though it may be damaged or have a queen too few."""
    is_puzzle: bool
    """It adds nothing to the given queens."""


def attempts_in(passage: str, problem: Problem) -> list[Attempt]:
    passage = plain(passage)
    attempts, size, lines = [], problem.size, passage.split("\n")

    @cache  # One line may hold many lists.
    def words_near(line: int) -> tuple[bool, bool]:
        """Whether there are any, and whether they speak of rows, columns or diagonals."""
        words = next(filter(_LETTER.search, reversed(lines[max(line - 4, 0) : line])), "")
        return bool(words), bool(_SPEAKS_OF_LINES.search(words))

    for line, piece, kind, *_ in boards_in(passage, size) or lone_squares(passage, size):
        if isinstance(piece, Damage):
            if piece.cause is Cause.AMBIGUOUS and words_near(line)[1]:
                continue
            is_meant = kind in ("list", "grid", "fen") and piece.cause is not Cause.ELIDED
            lack = f"the answer {piece.fault.splitlines()[0]}"
            attempts.append(Attempt(Answer(lack=lack), is_meant, False))
            continue
        [board] = piece.singles()
        if kind in ("pairs", "chess"):
            board = _completed(board, problem)
        elif isinstance(board, Board) and kind == "digits" and words_near(line)[0]:
            if could_be_a_check(board.tolist()) or len(set(board)) < len(board) - 2:
                continue  # It is a number, such as a date.
        elif isinstance(board, Board) and kind == "list" and could_be_a_check(board.tolist()):
            is_heading = "".join(lines[line : line + 1]).startswith("|-")
            if is_heading or words_near(line)[1]:
                continue
        queens = [*board.squares()]
        is_picture = kind in ("grid", "fen") and board.size == size
        is_puzzle = len(queens) < size and problem.queens.issuperset(queens)
        columns = [column for _, column in queens]
        is_miscounted = kind == "list" and abs(len(queens) - size) == 1
        is_whole = (
            len(queens) == size
            or (is_picture and 2 * len(queens) > size)
            or (is_miscounted and columns != sorted(columns) and max(columns) <= size)
        )
        attempts.append(Attempt(Answer(board), is_whole and not is_puzzle, is_puzzle))
    return attempts


def _completed(board: Board | Placement, problem: Problem) -> Board | Placement:
    """Squares may name only the queens that they add, one for each free row."""
    if isinstance(board, Board) or len(board.queens) + len(problem.queens) != problem.size:
        return board
    completed = board_with(problem.size, problem.queens.union(board.queens))
    return completed if isinstance(completed, Board) else board


def could_be_a_check(columns: list[int]) -> bool:
    """Whether a list names all the columns in order, or leaves the board as diagonals do."""
    size = len(columns)
    return min(columns) < 0 or max(columns) >= size or (size > 1 and columns == [*range(size)])
