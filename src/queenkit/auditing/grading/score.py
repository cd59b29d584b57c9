"""Score a free-text reply to a puzzle, or whole files of them, and sum up their scores."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from queenkit.auditing.grading import fields
from queenkit.auditing.grading.choosing import answer_of
from queenkit.auditing.grading.marks import Score, score_of
from queenkit.auditing.grading.matching import LEFT_OUT, Entry, Matching
from queenkit.auditing.result import failures, outcomes
from queenkit.board import Board
from queenkit.errors import InputError, LimitError, argument, printable, quoted
from queenkit.formats.arguments import ProblemLike, as_problem
from queenkit.formats.reading import boards_in
from queenkit.formats.records import MAX_RECORD, RecordFile
from queenkit.placement import Placement
from queenkit.problem import Problem
from queenkit.words import counted
from queenkit.work import Monitor

BLANK = 'a record such as {"reply": ""}'

_OF_RECORDS = (".csv", ".tsv", ".json", ".jsonl")
_LONGEST_SHOWN = 100


def score(reply: object, problem: ProblemLike, *, timeout: float | None = None) -> Score:
    """Find the answer in a reply and check it. No text raises an error, whatever it holds.

    The reply is a string, or a chat's messages, of which the last is the model's. Its last answer
    tag, `\\boxed` or "final answer" counts, or else the last whole board. The choice never depends
    on which attempt is right. A reply that there is no solution is checked by a search, which
    `timeout` limits.
    """
    if not (isinstance(reply, str) or fields.is_chat(reply)):
        raise InputError(f"the reply must be a string or a chat's messages, not {quoted(reply)}")
    problem, monitor = as_problem(problem), Monitor(timeout)
    return score_of(answer_of(fields.as_text(reply), problem), problem, monitor)


def scores_of(matching: Matching, monitor: Monitor) -> Iterator[tuple[Entry, int | None, Score]]:
    for entry, place, problem in matching:
        reply = entry.content
        answer = answer_of(reply, problem) if isinstance(reply, str) else reply
        yield entry, place, score_of(answer, problem, monitor)


class Replies:
    """One for each record of a log, or else the whole text. They can be gone through many times.

    `field` is where they stand. `with_rules` adds the user's constraints to a record's own puzzle.
    """

    def __init__(
        self, records: RecordFile, wanted: str | None, with_rules: Callable[[Problem], Problem]
    ) -> None:
        self._records, self._with_rules = records, with_rules
        self.field: fields.Field | None = None
        if wanted is not None and not records.kind:
            raise InputError(
                f"{records.name} is not JSON or CSV, so it has no field {quoted(wanted)}\n"
                f"Leave out {argument('field')} to score it as one reply."
            )
        # A board may itself be an array or a table, with a row or a queen in each record.
        if wanted is not None or not all(fields.is_part_of_a_board(each) for _, each in records):
            self.field = fields.chosen_field(fields.texts_in(records), wanted, records.name)

    def __iter__(self) -> Iterator[Entry]:
        records, name = self._records, self._records.name
        if self.field is not None:
            is_one_record = len([*islice(records, 2)]) == 1
            for entry in fields.entries_in(records, name, self.field, is_one_record):
                entry.problem = entry.problem and self._with_rules(entry.problem)
                if is_one_record and entry.path:  # The record's line would not lead to the reply.
                    entry.line = None
                yield entry
            return
        records.file.seek(0)
        if len(text := records.file.read(MAX_RECORD + 1)) > MAX_RECORD:
            raise LimitError(f"{name} is one reply, which may have at most 1 GB")
        if name.lower().endswith(_OF_RECORDS) and len(boards_in(text[:100_000])) > 1:
            raise InputError(
                f"{name} holds several boards, but no records with a header or keys\n"
                "Name the column of the replies 'reply', or check every board with verify."
            )
        yield Entry(name, None, text)


class Report:
    """It keeps only the first `show` that are not right, so a log may be of any length."""

    def __init__(self, puzzles: int, show: int, names_files: bool) -> None:
        self._puzzles, self._show, self._names_files = puzzles, show, names_files
        self._counts = Counter(right=0, wrong=0, unanswered=0)
        self._replies, self._credit = 0, 0.0
        self._failed: list[tuple[int | None, str, str]] = []

    def add(self, entry: Entry, puzzle: int | None, score: Score) -> None:
        self._replies += entry.content is not LEFT_OUT
        self._credit += score.credit
        self._latest = score
        is_unanswered = score.verdict.fault == "unanswered"
        self._counts["right" if score else "unanswered" if is_unanswered else "wrong"] += 1
        if not score and len(self._failed) < self._show:
            place = entry.place(with_file=self._names_files or not (entry.line or entry.path))
            fault = f"{score.verdict}" + f" (credit {score.credit:.3g})" * bool(score.credit)
            self._failed.append((puzzle if self._puzzles > 1 else None, place, fault))

    def totals(self) -> dict[str, Any]:
        counts, total = self._counts, self._counts.total()
        return {"passed": counts["right"] == total, **counts, "credit": self._credit / total}

    def lines(self) -> list[str]:
        if self._counts.total() == 1:
            score = self._latest
            answer = [] if score.board is None else [f"Answer: {_shown(score.board)}"]
            return [printable(str(score)), *answer, f"Credit: {score.credit:.3g}"]
        puzzles = f" to {self._puzzles:,} puzzles" * (self._puzzles > 1)
        return [
            f"{counted(self._replies, 'reply', 'replies')}{puzzles}: {outcomes(**self._counts)}; "
            f"mean credit {self.totals()['credit']:.3g}.",
            *failures(self._failed, self._counts.total() - self._counts["right"]),
        ]


def as_dict(entry: Entry, puzzle: int | None, score: Score) -> dict[str, Any]:
    return {
        "file": entry.file or None,
        "line": entry.line,
        "path": entry.path or None,
        "puzzle": None if puzzle is None else puzzle + 1,
        "right": bool(score),
        "credit": score.credit,
        "board": None if score.board is None else _from_one(score.board),
        "fault": score.verdict.fault,
        "message": score.verdict.message,
    }


def _from_one(board: Board | Placement) -> list[int] | list[tuple[int, int]]:
    if isinstance(board, Board):
        return [column + 1 for column in board]
    return [(row + 1, column + 1) for row, column in board.queens]


def _shown(board: Board | Placement) -> str:
    queens = _from_one(board)
    shown = " ".join(str(queen).replace(" ", "") for queen in queens[:_LONGEST_SHOWN])
    return (shown or "no queens") + " ..." * (len(queens) > _LONGEST_SHOWN)
