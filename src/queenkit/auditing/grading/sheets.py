"""Grading a sheet, which has one answer for each puzzle, from a file or from Python."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from queenkit.auditing.grading.marks import Answer, verdict_on
from queenkit.auditing.grading.matching import Entry, Matching, includes
from queenkit.auditing.grading.sheet_answers import AnswerReader
from queenkit.auditing.grading.sheet_files import entries_in
from queenkit.auditing.result import SHOWN, Audit, as_read
from queenkit.board import Board, Rows
from queenkit.checker import Verdict, check_each
from queenkit.formats.files import is_file
from queenkit.formats.reading.context import Context
from queenkit.formats.reading.found import Damage
from queenkit.formats.sources import Bytes, Source, open_input
from queenkit.formats.writing.pieces import as_pieces
from queenkit.placement import Placement
from queenkit.problem import Problem
from queenkit.stream import BoardStream
from queenkit.work import Monitor, Progress

Answers = Iterable[Iterable[int] | Placement | None]


@dataclass(frozen=True)
class SheetFile:
    source: Source
    context: Context


def grade_sheet(
    source: Any,
    context: Context,
    problems: list[Problem],
    show: int | None,
    threads: int | None,
    monitor: Monitor,
) -> Audit:
    sheet = SheetFile(source, context) if is_file(source) else source
    answers = answers_to(problems, sheet, monitor.check_and_report)
    faults: dict[int, tuple[int, Verdict]] = {}
    solved = check_each([answer.board for _, answer in answers], problems)
    for place, ((line, answer), problem) in enumerate(zip(answers, problems, strict=True)):
        if not solved[place] and not (verdict := verdict_on(answer, problem, monitor, threads)):
            faults[place] = line, verdict
    sizes = {problem.size for problem in problems}
    counts = Counter(verdict.fault for _, verdict in faults.values() if verdict.fault)
    audit = Audit(
        sizes.pop() if len(sizes) == 1 else None,
        valid=len(problems) - len(faults),
        invalid=len(faults),
        repeated=0,
        classes=None,
        faults=tuple(faults.values())[: SHOWN if show is None else show],
        repeats=(),
        toroidal=all(problem.toroidal for problem in problems),
        fault_counts=dict(counts.most_common()),
        puzzles=len(problems),
        failed_puzzles=tuple(faults),
    )
    return as_read(audit, source, context)


def answers_to(
    problems: list[Problem], sheet: Any, progress: Progress | None, limit: int | None = None
) -> list[tuple[int, Answer]]:
    """The line and the answer for each problem, or for each of the first `limit`.

    `sheet` is a SheetFile or boards. A puzzle that a numbered sheet leaves out has the line 0.
    """
    needed = min(limit or len(problems), len(problems))
    if isinstance(sheet, SheetFile):
        entries, blank = _read(sheet, problems, progress), "a line such as '?' or 'no solution'"
    else:
        boards, blank = enumerate(islice(_boards(sheet), limit and needed), 1), "None"
        entries = [Entry("", place, Answer(board, board is None)) for place, board in boards]
    answers, unplaced = [(0, Answer())] * len(problems), None
    for entry, place, _ in Matching(lambda: entries, problems, blank, needed):
        if place is None:
            unplaced = entry
        elif earlier := answers[place][0]:
            number = place + 1 if entry.number is None else entry.number
            raise entry.error(f"answers puzzle {number} again, after line {earlier}")
        elif entry.line and isinstance(entry.content, Answer):
            answers[place] = entry.line, entry.content
    if unplaced and all(line for line, _ in answers):
        raise unplaced.error("is no record, and stands among the answers")
    return answers[:needed]


def _read(sheet: SheetFile, problems: list[Problem], progress: Progress | None) -> list[Entry]:
    context, sizes = sheet.context, {problem.size for problem in problems}
    context.size, context.any_size = problems[0].size if len(sizes) == 1 else None, True
    with open_input(sheet.source, progress) as opened:
        context.name, context.check_time = opened.name, opened.report_progress
        if opened.is_npy:
            boards = enumerate(_boards_of_npy(opened.binary, context), 1)
            return [Entry(context.name, place, Answer(board)) for place, board in boards]
        text = "".join(opened.text())
    reader = AnswerReader(context, sizes)
    entries = entries_in(text, reader, len(problems))
    bases = reader.bases - {None}
    context.base = bases.pop() if len(bases) == 1 else None
    # Records that hold the puzzles in order go by place: those may repeat, or have more rules.
    pairs = zip(entries, problems, strict=False)
    if all(entry.problem and includes(problem, entry.problem) for entry, problem in pairs):
        for entry in entries:
            entry.problem = None
    return entries


def _boards_of_npy(binary: Bytes, context: Context) -> Iterator[Board | Placement]:
    from queenkit.formats.reading.npy import read_npy

    for line, piece, *_ in read_npy(binary, context):
        if isinstance(piece, Damage):
            raise context.error(line, piece.fault)
        yield from piece.singles()


def _boards(sheet: Any) -> Iterator[Board | Placement | None]:
    is_packed = isinstance(sheet, BoardStream | Rows | str | bytes | dict) or hasattr(sheet, "ndim")
    for item in sheet if isinstance(sheet, Iterable) and not is_packed else [sheet]:
        if item is None:  # As `solve` says that there is no solution.
            yield None
            continue
        for piece in as_pieces(item if item is sheet else [item])[0]:
            yield from [Board(piece)] if isinstance(piece, Rows) else piece.singles()
