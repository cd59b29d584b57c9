"""Checks many boards at once, without a verdict for each."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, count

from queenkit._native import checker as native
from queenkit.board import Board
from queenkit.checker.boards import bitsets, check
from queenkit.checker.verdict import Fault
from queenkit.machine import isa_code
from queenkit.problem import Problem, is_empty
from queenkit.stream import Block

_LARGEST_WITH_SQUARE_TABLE = 256
_LARGEST_COUNTED_IN_BULK = 1 << 16  # The kernel takes 48 bytes for each row.
_ATTACKS: tuple[Fault, ...] = ("off board", "column", "diagonal", "antidiagonal")


def check_block(block: Block, problem: Problem | None = None, toroidal: bool = False) -> bytearray:
    """A byte for each board, which is 1 if the board is a solution and 0 if not."""
    size, valid = block.size, bytearray(block.boards)
    if not valid or (problem and problem.size != size):
        return valid
    constrained = problem and not is_empty(problem)
    if constrained and size > _LARGEST_WITH_SQUARE_TABLE:
        return bytearray(check(board, problem, toroidal).valid for board in block.singles())
    toroidal = toroidal or bool(problem and problem.toroidal)
    native.check_boards(isa_code(), bitsets(size), size, block.columns, toroidal, valid)
    if constrained:
        native.require_allowed(size, block.columns, _allowed_squares(problem), valid)
    return valid


def check_each(boards: Sequence[object], problems: Sequence[Problem]) -> bytearray:
    """A 1 for each small Board that solves the problem in its place. Any other needs `check`."""
    valid, groups = bytearray(len(boards)), defaultdict(list)
    for place, (board, problem) in enumerate(zip(boards, problems, strict=True)):
        if isinstance(board, Board) and len(board) == problem.size <= _LARGEST_WITH_SQUARE_TABLE:
            columns = board.tolist()
            closed = problem.blocked or problem.excluded_diagonals or problem.excluded_antidiagonals
            if (
                problem.queens.issubset(enumerate(columns))
                and 0 <= min(columns) <= max(columns) < problem.size
                and (not closed or all(map(problem.allows, count(), columns)))
            ):
                groups[problem.size, problem.toroidal].append((place, columns))
    for (size, toroidal), group in groups.items():
        flat = array("i", chain.from_iterable(columns for _, columns in group))
        results = check_block(Block(size, memoryview(flat)), None, toroidal)
        for (place, _), result in zip(group, results, strict=True):
            valid[place] = result
    return valid


def count_faults(
    block: Block, valid: bytearray, problem: Problem | None, toroidal: bool
) -> Counter[Fault]:
    """How many boards have each kind of first fault. `valid` is the result of `check_block`."""
    size, invalid = block.size, valid.count(0)
    if problem and problem.size != size:
        return Counter({"size": invalid})
    toroidal = toroidal or bool(problem and problem.toroidal)
    if size > _LARGEST_COUNTED_IN_BULK:
        wrong = (block.board(place) for place, is_valid in enumerate(valid) if not is_valid)
        return Counter(filter(None, (check(board, problem, toroidal).fault for board in wrong)))
    counts = native.count_faults(size, block.columns, toroidal, valid)
    faults = Counter(dict(zip(_ATTACKS, counts, strict=True)))
    if problem and faults.total() < invalid:
        # Each rule in turn is blamed for the boards that it adds to the wrong ones.
        given = Problem(size, queens=problem.queens)
        blocked = Problem(size, queens=problem.queens, blocked=problem.blocked)
        faults["given"] = check_block(block, given, toroidal).count(0) - faults.total()
        faults["blocked"] = check_block(block, blocked, toroidal).count(0) - faults.total()
        faults["excluded"] = invalid - faults.total()
    return +faults


@lru_cache(maxsize=3)  # A problem, and the two simpler ones that `count_faults` derives from it.
def _allowed_squares(problem: Problem) -> bytes:
    lines = range(problem.size)
    return bytes(
        problem.allows(row, column) and given <= {column}
        for row in lines
        for given in [{c for r, c in problem.queens if r == row}]
        for column in lines
    )
