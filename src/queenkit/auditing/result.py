"""What an audit returns, and its report in words and as data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from queenkit.auditing.missing import Missing
from queenkit.board import Board
from queenkit.checker.verdict import Fault, Verdict, solution, with_base_hint
from queenkit.errors import InputError, argument, printable
from queenkit.formats.files import is_file
from queenkit.formats.reading.context import Context
from queenkit.notebook import html_of
from queenkit.pickles import public
from queenkit.stream import BoardStream
from queenkit.words import counted

Coverage = Literal["all", "one per class", "mirror half", "some", "none"]

SHOWN = 100  # The faults and the repeats that an audit lists by default.

_JSON_KEYS = (
    *("size", "toroidal", "boards", "valid", "invalid", "repeated", "classes", "puzzles"),
    *("fault_counts", "faults", "repeats", "solutions", "missing", "first_missing", "base"),
    *("coverage", "wrong_total", "read_as", "notes", "passed_over", "first_passed_over"),
)
_COLUMNS_SHOWN = 100
_LINES_NAMED = 5
_SHORTFALLS: dict[Coverage | None, str] = {
    "one per class": " It holds one board of each symmetry class.",
    "mirror half": " It holds only one mirror half: each missing board is the image of one in it.",
}
_FAULTS = {
    "row": "shared row",
    "column": "shared column",
    "diagonal": "shared diagonal (down to the right)",
    "antidiagonal": "shared antidiagonal (down to the left)",
    "size": "wrong size",
    "off board": "off the board",
    "given": "given queen missing",
    "blocked": "blocked square",
    "excluded": "excluded diagonal",
}


@public
@dataclass(frozen=True)
class Audit:
    """What a list of boards holds. It is truthy if it passes, and `str` gives the report.

    It passes if no board is invalid; after `complete=True`, only if it holds each solution exactly
    once and nothing else. The fields are the keys of the JSON report, but `faults` are (line,
    verdict) and `repeats` are (line, earlier line). Where there are no lines, a board's place in
    the list stands for its line, from 1.

    On a sheet, `failed_puzzles` are the places, from 0, of all that fail, in the order of `faults`.
    One that a numbered sheet leaves out has the line 0.
    """

    size: int | None
    valid: int
    invalid: int
    repeated: int
    classes: int | None
    faults: tuple[tuple[int, Verdict], ...]
    repeats: tuple[tuple[int, int], ...]
    toroidal: bool = False
    read_as: str | None = None
    notes: tuple[str, ...] = ()
    solutions: int | None = None
    missing: int | None = None
    first_missing: tuple[Board, ...] = ()
    coverage: Coverage | None = None
    fault_counts: dict[Fault, int] = field(default_factory=dict, hash=False)
    puzzles: int | None = None
    failed_puzzles: tuple[int, ...] = ()
    base: int = 1
    passed_over: int = field(default=0, compare=False)
    first_passed_over: tuple[int, ...] = field(default=(), compare=False)
    wrong_total: tuple[int, int] | None = None
    _of_counts: bool = field(default=False, repr=False, compare=False)
    _file_base: int | None = field(default=None, repr=False, compare=False)
    _listed: int | None = field(default=None, repr=False, compare=False)
    """How many of the faults and the repeats the text lists. None is all."""
    _absent: Missing | None = field(default=None, repr=False, compare=False)

    @property
    def boards(self) -> int:
        return self.valid + self.invalid

    def __bool__(self) -> bool:
        is_exact = not (self.missing or self.repeated or self.wrong_total)
        return not self.invalid and (self.coverage is None or is_exact)

    def missing_boards(self) -> BoardStream:
        """All the solutions that the list lacks, lazily."""
        if self._absent is None:
            raise InputError("the missing boards are known only after an audit with complete=True")
        return self._absent.boards()

    def to_dict(self) -> dict[str, Any]:
        """The report as the command writes it in JSON. Its squares count from 1."""
        report = {"passed": bool(self)} | {key: getattr(self, key) for key in _JSON_KEYS}
        report["faults"] = [
            {
                "line": line or None,
                "puzzle": self.failed_puzzles[place] + 1 if self.puzzles else None,
                "fault": verdict.fault,
                "squares": [[row + 1, column + 1] for row, column in verdict.squares],
                "attacking_pairs": verdict.attacking_pairs,
                "message": verdict.message,
            }
            for place, (line, verdict) in enumerate(self.faults)
        ]
        report["fault_counts"] = dict(self.fault_counts)
        report["repeats"] = [{"line": line, "first_line": first} for line, first in self.repeats]
        report["first_missing"] = [[c + self.base for c in board] for board in self.first_missing]
        return {key: list(each) if type(each) is tuple else each for key, each in report.items()}

    def __str__(self) -> str:
        return "\n".join([*_findings(self), *_completeness(self), *_reading(self)])

    def _repr_html_(self) -> str:
        return html_of(self)


class DamagedListError(InputError):
    """A file breaks off or is damaged. `before` is the audit of the whole boards before that."""

    def __init__(self, message: str, before: Audit | None = None) -> None:
        self.before = before
        if before is not None:
            message += " " if "\n" in message else "\n"  # An error has at most two lines.
            message += f"Before it, {counted(before.boards, 'whole board')}: {_tally(before)}."
        super().__init__(message)


def as_read(result: Audit, source: object, context: Context) -> Audit:
    """The audit with what is known of how its boards were read."""
    if is_file(source):
        return replace(
            result,
            read_as=context.read_as,
            notes=tuple(context.notes.values()),
            passed_over=context.passed_over,
            first_passed_over=tuple(context.first_passed_over[:SHOWN]),
            _file_base=context.base,
        )
    if isinstance(source, Board | BoardStream):
        return result
    faults = tuple((line, with_base_hint(verdict)) for line, verdict in result.faults)
    return replace(result, faults=faults, _file_base=0)


def outcomes(right: int, wrong: int, unanswered: int) -> str:
    return f"{right:,} right, {wrong:,} wrong, {unanswered:,} unanswered"


def failures(first: Sequence[tuple[int | None, str, str]], total: int) -> list[str]:
    """The answers that are not right: each with its puzzle from 0, its place and its fault."""
    lines = []
    for puzzle, place, fault in first:
        names = ["" if puzzle is None else f"puzzle {puzzle + 1}", place]
        lines.append(printable(f"{', '.join(filter(None, names))}: {fault}"))
    return _some_of(total, "not right", lines)


def _findings(audit: Audit) -> Iterator[str]:
    torus = " on the torus" * audit.toroidal
    of_size = (f"of size {audit.size:,}" if audit.size else "of several sizes") + torus
    has_lines = audit.read_as is not None and "NumPy" not in audit.read_as
    place = "line" if has_lines else "board"
    faults = [f"{place} {line}: {verdict}" for line, verdict in audit.faults[: audit._listed]]
    if audit.puzzles:
        unanswered = audit.fault_counts.get("unanswered", 0)
        marks = outcomes(audit.valid, audit.invalid - unanswered, unanswered)
        yield f"{counted(audit.puzzles, 'puzzle')} {of_size}: {marks}."
        failed = []
        for puzzle, (line, verdict) in zip(audit.failed_puzzles, audit.faults, strict=False):
            # The message on a damaged answer names the line itself.
            is_placed = line and has_lines and verdict.fault != "damaged"
            failed.append((puzzle, f"line {line}" if is_placed else "", verdict.message))
        yield from failures(failed, audit.invalid)
    elif audit._of_counts:
        counts = counted(audit.boards, "count")
        yield f"{counts}{torus}: {audit.valid:,} as published, {audit.invalid:,} wrong."
        yield from _some_of(audit.invalid, "wrong", faults)
    elif audit.boards > 1:
        classes = counted(audit.classes or 0, "symmetry class", "symmetry classes")
        yield f"{audit.boards:,} boards {of_size}: {_tally(audit)}; {classes}."
        yield from _some_of(audit.invalid, "invalid", faults)
        repeats = [f"{place} {line}: repeats {place} {first}" for line, first in audit.repeats]
        yield from _some_of(audit.repeated, "repeated", repeats[: audit._listed])
    elif audit.invalid:
        yield f"Invalid: {audit.faults[0][1]}." if audit.faults else "Invalid."
    elif audit.valid and audit.size:
        yield f"Valid: {solution(audit.size, audit.toroidal)}."
    else:
        yield "No boards."
    if audit.invalid > 1 and not audit._of_counts:
        kinds = (f"{n:,} {_FAULTS.get(kind, kind)}" for kind, n in audit.fault_counts.items())
        yield f"By first fault: {', '.join(kinds)}."


def _completeness(audit: Audit) -> Iterator[str]:
    if (total := audit.solutions) is None:
        return
    everything = "the only solution" if total == 1 else f"all {total:,} solutions"
    if audit.missing:
        share = f"{audit.missing:,} of {counted(total, 'solution')}"
        verb = "is" if audit.missing == 1 else "are"
        yield f"Incomplete: {share} {verb} missing.{_SHORTFALLS.get(audit.coverage, '')}"
        boards = [f"missing: {_columns(board, audit.base)}" for board in audit.first_missing]
        yield from _some_of(audit.missing, "missing", boards)
        if boards and audit._file_base not in (None, audit.base):
            other_base = argument("base", 1 - audit.base)
            yield f"The missing boards count from {audit.base}; {other_base} changes that."
    elif not total:
        yield f"{'Not exact' if audit.boards else 'Complete'}: the problem has no solution."
    elif audit.boards == total:
        yield f"Complete: {everything}, {'each ' * (total > 1)}once."
    else:
        yield f"Not exact: it holds {everything}, and {audit.boards - total:,} more besides."
    if audit.wrong_total:
        line, stated = audit.wrong_total
        yield f"Wrong total: line {line} states {stated:,}, not {total:,}."


def _reading(audit: Audit) -> Iterator[str]:
    if audit.boards and audit.read_as not in (None, "no boards"):
        yield f"Read as {audit.read_as}."
    if lines := audit.passed_over:
        first = ", ".join(map(str, audit.first_passed_over[:_LINES_NAMED]))
        more = ", ..." * (lines > _LINES_NAMED)
        yield f"Passed over {counted(lines, 'line')} (line{'s' * (lines > 1)} {first}{more})."


def _tally(audit: Audit) -> str:
    return f"{audit.valid:,} valid, {audit.invalid:,} invalid, {audit.repeated:,} repeated"


def _columns(board: Board, base: int) -> str:
    shown = " ".join(str(column + base) for column in board[:_COLUMNS_SHOWN])
    return shown + " ..." * (len(board) > _COLUMNS_SHOWN)


def _some_of(total: int, kind: str, lines: list[str]) -> list[str]:
    """The lines, indented, and how many of the total they leave out."""
    rest = [f"and {total - len(lines):,} more {kind}"] if total > len(lines) else []
    return [f"  {line}" for line in lines + rest]
