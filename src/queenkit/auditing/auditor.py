"""Checking boards as they stream by, and keeping count of the valid, wrong and repeated ones."""

from __future__ import annotations

from array import array
from collections import Counter
from itertools import compress, count, islice

from queenkit._native.auditing import SolutionSet
from queenkit.board import CHUNK_ROWS, Board, chunks
from queenkit.checker import Verdict, check, check_block, count_faults
from queenkit.checker.verdict import Fault
from queenkit.machine import require_memory
from queenkit.placement import Placement
from queenkit.problem import Problem
from queenkit.stream import Block, Piece, as_block
from queenkit.symmetry import SYMMETRIES, symmetries_of
from queenkit.work import Progress


class Auditor:
    """Counts all the faults and repeats, and lists the first `show` of each."""

    def __init__(
        self, problem: Problem | None, toroidal: bool, show: int, progress: Progress
    ) -> None:
        self.valid = self.invalid = self.repeated = 0
        self.faults: list[tuple[int, Verdict]] = []
        self.fault_counts: Counter[Fault] = Counter()
        self.repeats: list[tuple[int, int]] = []
        self.sizes: dict[int, None] = {}
        self._problem, self._toroidal, self._show = problem, toroidal, show
        self._progress = progress
        self._sets: dict[int, SolutionSet] = {}
        self._only_large: tuple[int, Board] | None = None

    @property
    def classes(self) -> int:
        return sum(seen.classes for seen in self._sets.values()) + bool(self._only_large)

    def enter(self, line: int, piece: Piece, step: int = 1) -> None:
        """Each board of a block starts `step` lines below the one before."""
        if isinstance(piece, Block):
            self._enter_block(line, piece, step)
        else:
            self._enter_board(line, piece)

    def _enter_board(self, line: int, piece: Board | Placement) -> None:
        size = len(piece) if isinstance(piece, Board) else piece.size
        self.sizes.setdefault(size)
        progress = self._progress if size > CHUNK_ROWS else None
        verdict = check(piece, self._problem, self._toroidal, progress)
        if not verdict or isinstance(piece, Placement):
            self.invalid += 1
            self.fault_counts.update(filter(None, [verdict.fault]))
            self.faults += [(line, verdict)][: self._show - len(self.faults)]
        elif size <= CHUNK_ROWS:
            self._add(line, as_block(piece), bytearray([1]))
        else:
            self._add_large(line, piece)

    def complete_set(self, size: int) -> SolutionSet:
        """The set for that size, with the large board that may still be waiting added to it."""
        self._fold_waiting()
        return self.solution_set(size)

    def solution_set(self, size: int) -> SolutionSet:
        if size not in self._sets:
            self._sets[size] = empty_set(size, self._problem)
        return self._sets[size]

    def _enter_block(self, line: int, block: Block, step: int) -> None:
        self.sizes.setdefault(block.size)
        valid = check_block(block, self._problem, self._toroidal)
        if invalid := valid.count(0):
            self.invalid += invalid
            self.fault_counts += count_faults(block, valid, self._problem, self._toroidal)
        place = -1
        while len(self.faults) < self._show and (place := valid.find(0, place + 1)) >= 0:
            verdict = check(block.board(place), self._problem, self._toroidal)
            self.faults.append((line + place * step, verdict))
        self._add(line, block, valid, step)

    def _add(self, line: int, block: Block, valid: bytearray, step: int = 1) -> None:
        seen, earlier = self.solution_set(block.size), array("I", [0]) * len(valid)
        # When the set doubles, the old one and the new one are both in memory.
        require_memory(3 * seen.bytes, "remembering so many boards", "audit the file in parts")
        self.valid += valid.count(1)
        if repeated := seen.add(block.columns, valid, line, memoryview(earlier), step):
            self.repeated += repeated
            repeats = compress(zip(count(line, step), earlier), earlier)
            self.repeats += islice(repeats, self._show - len(self.repeats))

    def _add_large(self, line: int, board: Board) -> None:
        """A file's only large board cannot be a repeat, so it waits until there is another."""
        self.valid += 1
        if self.valid == 1:
            self._only_large = line, board
            return
        self._fold_waiting()
        if first := self._fold(line, board):
            self.repeated += 1
            self.repeats += [(line, first)][: self._show - len(self.repeats)]

    def _fold_waiting(self) -> None:
        if self._only_large:
            self._fold(*self._only_large)
            self._only_large = None

    def _fold(self, line: int, board: Board) -> int:
        seen = self.solution_set(len(board))
        for chunk in chunks(board):
            seen.fold(chunk)
        return seen.add_folded(line)


def empty_set(size: int, problem: Problem | None) -> SolutionSet:
    symmetries = SYMMETRIES if problem is None else symmetries_of(problem)
    return SolutionSet(size, sum(1 << symmetry.code for symmetry in symmetries))
