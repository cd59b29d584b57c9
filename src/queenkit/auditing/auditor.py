"""Checking boards as they stream by, and comparing them with all the solutions that there are."""

from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress, islice

from queenkit._native.auditing import SolutionSet
from queenkit.auditing.missing import Missing, empty_set
from queenkit.auditing.result import SHOWN, Audit, Coverage
from queenkit.board import CHUNK_ROWS, Board
from queenkit.checker import Verdict, check, check_block, count_faults
from queenkit.checker.verdict import Fault
from queenkit.errors import LimitError, MismatchError, argument
from queenkit.machine import require_memory
from queenkit.problem import Problem
from queenkit.stream import Block, BoardStream, Piece, as_block, limited
from queenkit.symmetry import SYMMETRIES, symmetries_of
from queenkit.work import Monitor

_SHOWN_IN_TEXT, _MISSING_SHOWN = 10, 5


class Auditor:
    """Counts all the faults and repeats, and lists the first `show` of each."""

    def __init__(
        self, problem: Problem | None, toroidal: bool, show: int | None, monitor: Monitor
    ) -> None:
        self.problem, self.toroidal, self.monitor = problem, toroidal, monitor
        self.show, self.kept = show, SHOWN if show is None else show
        self.valid = self.invalid = self._repeated = 0
        self._faults: list[tuple[int, Verdict]] = []
        self._fault_counts: Counter[Fault] = Counter()
        self._repeats: list[tuple[int, int]] = []
        self._sizes: set[int] = set()
        self._sets: dict[int, SolutionSet] = {}
        self._waiting: list[tuple[int, Board]] = []

    def enter(self, line: int, piece: Piece, step: int = 1) -> None:
        """Each board of a block starts `step` lines below the one before."""
        self._sizes.add(piece.size)
        if isinstance(piece, Block):
            self._enter_block(line, piece, step)
            return
        is_large = piece.size > CHUNK_ROWS
        progress = self.monitor.check_and_report if is_large else None
        verdict = check(piece, self.problem, self.toroidal, progress)
        if verdict.fault:
            self.invalid += 1
            self._fault_counts[verdict.fault] += 1
            self._faults += [(line, verdict)][: self.kept - len(self._faults)]
            return
        board = piece if isinstance(piece, Board) else Board(c for _, c in sorted(piece.queens))
        self.valid += 1
        if not is_large:
            self._remember(line, as_block(board), bytearray([1]))
            return
        # A file's only large board cannot be a repeat, so it waits until there is another.
        self._waiting.append((line, board))
        if self.valid > 1:
            self._remember_waiting()

    def result(self) -> Audit:
        sizes = list(self._sizes) or ([self.problem.size] if self.problem else [])
        return Audit(
            sizes[0] if len(sizes) == 1 else None,
            self.valid,
            self.invalid,
            self._repeated,
            sum(seen.classes for seen in self._sets.values()) + len(self._waiting),
            tuple(self._faults),
            tuple(self._repeats),
            self.toroidal or bool(self.problem and self.problem.toroidal),
            fault_counts=dict(self._fault_counts.most_common()),
            _listed=_SHOWN_IN_TEXT if self.show is None else self.show,
        )

    def complete_result(self, problem: Problem, threads: int | None) -> Audit:
        """The result, with the problem's solutions counted and the first missing ones found."""
        self._remember_waiting()
        seen, distinct = self._set_of(problem.size), self.valid - self._repeated
        total = self._count(problem, threads, unique=False)
        if distinct > total:
            raise MismatchError(
                f"the boards hold {distinct:,} solutions, but {total:,} were counted"
            )
        could_be_classes = distinct == seen.classes and len(SYMMETRIES) * distinct >= total
        coverage: Coverage
        if distinct in (total, 0):
            coverage = "all" if distinct == total else "none"
        elif could_be_classes and distinct == self._count(problem, threads, unique=True):
            coverage = "one per class"
        else:
            coverage = "mirror half" if _is_mirror_half(seen, problem, distinct, total) else "some"
        missing = Missing(problem, total - distinct, threads, seen)
        shown = _MISSING_SHOWN if self.show is None else self.show
        first = BoardStream(limited(missing.boards(self.monitor.time_left()), shown))
        return replace(
            self.result(),
            solutions=total,
            missing=missing.count,
            first_missing=tuple(first),
            coverage=coverage,
            _absent=missing,
        )

    def _count(self, problem: Problem, threads: int | None, unique: bool) -> int:
        from queenkit.counting.count import count  # Most audits count nothing, and start sooner.

        timeout, progress = self.monitor.time_left(), self.monitor.report
        try:
            return count(
                problem, unique=unique, threads=threads, timeout=timeout, progress=progress
            )
        except LimitError as error:
            complete = argument("complete", True)
            raise LimitError(f"{complete} must count the solutions, but {error}") from None

    def _enter_block(self, line: int, block: Block, step: int) -> None:
        valid = check_block(block, self.problem, self.toroidal)
        self.valid += valid.count(1)
        if invalid := valid.count(0):
            self.invalid += invalid
            self._fault_counts += count_faults(block, valid, self.problem, self.toroidal)
        place = -1
        while len(self._faults) < self.kept and (place := valid.find(0, place + 1)) >= 0:
            verdict = check(block.board(place), self.problem, self.toroidal)
            self._faults.append((line + place * step, verdict))
        self._remember(line, block, valid, step)

    def _remember(self, line: int, block: Block, valid: bytearray, step: int = 1) -> None:
        seen, earlier = self._set_of(block.size), array("I", [0]) * len(valid)
        # When the set doubles, the old one and the new one are both in memory.
        require_memory(3 * seen.bytes, "remembering so many boards", "audit the file in parts")
        if repeated := seen.add(block.columns, valid, line, memoryview(earlier), step):
            lines = range(line, line + len(valid) * step, step)
            self._add_repeats(repeated, compress(zip(lines, earlier, strict=True), earlier))

    def _remember_waiting(self) -> None:
        for line, board in self._waiting:
            seen = self._set_of(board.size)
            for chunk in board.chunks():
                seen.fold(chunk)
            if earlier := seen.add_folded(line):
                self._add_repeats(1, [(line, earlier)])
        self._waiting.clear()

    def _add_repeats(self, number: int, repeats: Iterable[tuple[int, int]]) -> None:
        self._repeated += number
        self._repeats += islice(repeats, min(number, self.kept - len(self._repeats)))

    def _set_of(self, size: int) -> SolutionSet:
        if size not in self._sets:
            self._sets[size] = empty_set(size, self.problem)
        return self._sets[size]


def _is_mirror_half(seen: SolutionSet, problem: Problem, distinct: int, total: int) -> bool:
    """Whether exactly one of each two mirror images is there, left to right or top to bottom.

    On an odd board, a search of half the first row may keep both of those that start in its middle.
    """
    mirrors, pairs, middle_pairs = SYMMETRIES[1:3], seen.mirrored[:2], seen.mirrored[2:]
    return any(
        mirror in symmetries_of(problem) and not both and 2 * (distinct - in_middle) == total
        for mirror, both, in_middle in zip(mirrors, pairs, middle_pairs, strict=True)
    )
