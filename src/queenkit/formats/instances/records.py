"""A puzzle as a record: queenkit's own keys, or an item of reasoning-gym's `n_queens` task.

A record is an object in a JSON file, or a mapping such as a row of a data set. Users keep these, so
a change to what one of our keys means needs a new VERSION.
"""

import json
import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from math import isnan
from operator import itemgetter
from typing import Any, TypeVar

from queenkit.board import Board, board_of
from queenkit.errors import InputError, one_of, quoted, whole_number
from queenkit.formats.instances.document import Document
from queenkit.formats.instances.pictures import read_grids
from queenkit.problem import Problem, board_size
from queenkit.puzzle import DIFFICULTIES, Puzzle
from queenkit.squares import Square, as_square, square_name

VERSION = 1
JSON_OPENING = r"(?:\[\s*)?\{"

_SQUARE_LISTS = ("queens", "blocked", "excluded_diagonals", "excluded_antidiagonals")
_KEYS = ("queenkit", "size", *_SQUARE_LISTS, "toroidal", "solvable", "answer", "difficulty", "meta")
_GENERATED_KEYS = {"queenkit", "size", "queens", "solvable", "answer"}
_GENERATED = itemgetter("queenkit", "size", "queens", "solvable", "answer")
_PROBLEM_KEY = re.compile(r"queenkit|size|(?i:queens?|block(?:s|ed)?|excluded?.*|torus|toroid.*)")
_ARRAY_START, _ARRAY_END = re.compile(r"\s*\["), re.compile(r"\]")
_GAP, _END = re.compile(r"\s*,?\s*"), re.compile(r"\s*\Z")

Value = TypeVar("Value")


def problem_to_json(
    problem: Problem,
    answer: Board | None = None,
    solvable: bool | None = None,
    difficulty: str | None = None,
) -> str:
    """One line. An excluded line is named by its top square, so no key needs a numbering."""
    size = problem.size

    def names(squares: Iterable[Square]) -> list[str]:
        return [square_name(square, size) for square in sorted(squares)]

    diagonals = ((max(line, 0), max(-line, 0)) for line in problem.excluded_diagonals)
    antidiagonals = (
        (max(line - size + 1, 0), min(line, size - 1)) for line in problem.excluded_antidiagonals
    )
    lists = map(names, (problem.queens, problem.blocked, diagonals, antidiagonals))
    fields: dict[str, object] = {"queenkit": VERSION, "size": size}
    fields |= {key: squares for key, squares in zip(_SQUARE_LISTS, lists, strict=True) if squares}
    if problem.toroidal:
        fields["toroidal"] = True
    if answer is not None:
        fields |= {"solvable": True, "answer": [column + 1 for column in answer]}
    elif solvable is not None:
        fields["solvable"] = solvable
    if difficulty is not None:
        fields["difficulty"] = difficulty
    return json.dumps(fields)


def read_json(document: Document) -> Iterator[Puzzle]:
    """Objects one after another, or in one array."""
    text, decoder = document.text, json.JSONDecoder(object_pairs_hook=_without_repeats)
    in_array = document.take(_ARRAY_START)
    while document.take(_GAP) and text.startswith("{", start := document.offset):
        record = None
        try:
            fields, document.offset = decoder.raw_decode(text, start)
            puzzle = (record := _Record(fields)).puzzle()
        except InputError as error:
            for part in record.place if record else ():
                start = max(start, text.find(f'"{part}"', start, document.offset))
            raise document.error(start, str(error), type(error)) from None
        except json.JSONDecodeError as error:
            if _END.match(text, error.pos):
                raise document.unexpected(error.pos, "the rest of the object") from None
            fault = f"{error.msg.lower().removesuffix(' at')} at character {error.colno}"
            raise document.error(error.pos, f"bad JSON: {fault}") from None
        except (RecursionError, ValueError):
            raise document.error(start, "bad JSON: nested too deep, or a huge number") from None
        yield puzzle
    if in_array:
        document.expect(_ARRAY_END, "another object or ']'")
    document.expect(_END, "an object, or the end of the file")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"{quoted(key)} is set a second time")
    return fields


def holds_problem(row: Mapping[Any, Any]) -> bool:
    """Whether a mapping, such as a line of an evaluation log, says which problem it is about."""
    return _is_ours(row) or _is_gym_item(row)


def problem_of_record(row: Mapping[Any, Any]) -> Problem:
    """The problem of a row, which may have other columns, such as a prompt and a reply.

    They are passed over only if the row is plainly one of ours and they are not named like a
    constraint. Otherwise a misspelt key would silently make the problem easier.
    """
    if _is_ours(row) and not _is_gym_item(row):
        row = {key: row[key] for key in row if _PROBLEM_KEY.fullmatch(str(key))}
    return _Record(row).problem()


def _is_ours(row: Mapping[Any, Any]) -> bool:
    return "size" in row and any(key in row for key in ("queenkit", *_SQUARE_LISTS))


def _is_gym_item(row: Mapping[Any, Any]) -> bool:
    return _plain(row.get("size")) is None and ("question" in row or "metadata" in row)


class _Record:
    """Reads the fields. After an error, `place` is the key at fault, and maybe its entry."""

    def __init__(self, fields: Mapping[Any, Any]) -> None:
        self._fields = fields
        self.place: tuple[object, ...] = ()

    def problem(self) -> Problem:
        if _is_gym_item(self._fields):
            return _gym_problem(self._fields)
        # The version comes first: a later one may have keys that this one does not know.
        self._get("queenkit", _check_version)
        for key in self._fields:
            if key not in _KEYS:
                self.place = (key,)
                raise InputError(f"unknown key {quoted(key)}; the keys are {', '.join(_KEYS)}")
        if (size := self._get("size", board_size)) is None:
            raise InputError('the record needs a board size, like "size": 8')
        queens, blocked, diagonals, antidiagonals = (
            self._get(key, self._squares, key, size) or () for key in _SQUARE_LISTS
        )
        return Problem(
            size,
            queens=queens,
            blocked=blocked,
            excluded_diagonals=[row - column for row, column in diagonals],
            excluded_antidiagonals=[row + column for row, column in antidiagonals],
            toroidal=bool(self._get("toroidal", _flag, "toroidal")),
        )

    def puzzle(self) -> Puzzle:
        if self._fields.keys() - {"difficulty"} == _GENERATED_KEYS and (usual := self._generated()):
            return usual
        problem = self.problem()
        if _is_gym_item(self._fields):
            answer = self._get("answer", _gym_answer, problem.size)
            return Puzzle(problem, answer, None if answer is None else True)
        difficulty = self._get("difficulty", _difficulty)
        solvable = self._get("solvable", _flag, "solvable")
        answer = self._get("answer", _board, problem.size)
        if answer is not None and solvable is False:
            raise InputError("there is an answer, but solvable is false")
        return Puzzle(problem, answer, solvable if answer is None else True, difficulty)

    def _generated(self) -> Puzzle | None:
        """The fast path, for a puzzle as `generate` writes it. The slow one explains any fault."""
        version, size, queens, solvable, answer = _GENERATED(self._fields)
        difficulty = self._fields.get("difficulty")
        are_names = type(queens) is list and {*map(type, queens)} == {str}
        is_known = (
            type(version) is int
            and version == VERSION
            and (difficulty is None or difficulty in DIFFICULTIES)
        )
        if not (are_names and is_known and solvable is True):
            return None
        try:
            return Puzzle(Problem(size, queens=queens), _board(answer, size), True, difficulty)
        except InputError:
            return None

    def _get(self, key: str, convert: Callable[..., Value], *more: object) -> Value | None:
        """The converted value, or None where it is missing or null."""
        if (value := self._fields.get(key)) is None or (value := _plain(value)) is None:
            return None
        self.place = (key,)
        return convert(value, *more)

    def _squares(self, entries: object, key: str, size: int) -> list[Square]:
        if not isinstance(entries, list | tuple):
            raise InputError(f'{key} must be a list of squares, like ["b4", "d5"]')
        squares = []
        for entry in entries:
            try:
                squares.append(_square(entry, size))
            except InputError as error:
                self.place = key, entry
                raise InputError(f"{key}: {error}") from None
        return squares


def _plain(value: Any) -> Any:
    """Data frames turn a list into an array, 8 into 8.0 and a missing value into NaN."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, float):
        return None if isnan(value) else int(value) if value.is_integer() else value
    return value


def _square(entry: object, size: int) -> Square:
    if isinstance(entry, str):
        return as_square(entry, size)
    # A tuple is refused, because elsewhere in Python it is a square counted from 0.
    if not isinstance(pair := _plain(entry), list) or len(pair) != 2:
        raise InputError(f'{quoted(entry)} is not a square like "b4", or [ROW, COLUMN] from 1')
    return _from_one("a row", pair[0], size), _from_one("a column", pair[1], size)


def _board(columns: object, size: int) -> Board:
    if not isinstance(columns, list) or len(columns) != size:
        raise InputError(f"answer must list {size} columns, one a row")
    if {*map(type, columns)} != {int} or min(columns) < 1 or max(columns) > size:
        columns = [_from_one("a column of answer", column, size) + 1 for column in columns]
    return board_of(array("i", [column - 1 for column in columns]))


def _from_one(name: str, value: object, size: int) -> int:
    number = value if type(value) is int else whole_number(name, _plain(value))
    if not 1 <= number <= size:
        raise InputError(f"{name} runs from 1 to {size}: {quoted(number)} is off the board")
    return number - 1


def _flag(value: object, key: str) -> bool:
    if value not in (True, False):
        raise InputError(f"{key} must be true or false, not {quoted(value)}")
    return bool(value)


def _difficulty(name: Any) -> str:
    return one_of(
        "difficulty", name.strip().lower() if isinstance(name, str) else name, DIFFICULTIES
    )


def _check_version(version: object) -> None:
    if whole_number("the version, queenkit,", version, 1) > VERSION:
        raise InputError(
            f"this is version {quoted(version)} of the form, and only {VERSION} is known here; "
            "upgrade queenkit"
        )


def _gym_problem(item: Mapping[Any, Any]) -> Problem:
    """The grid is in `metadata.puzzle` as rows of cells, and at the end of `question` as text."""
    stored = _plain(item.get("metadata"))
    try:
        # Tables of mixed tasks store it as JSON text, because its keys differ from task to task.
        metadata = dict((json.loads(stored) if isinstance(stored, str) else stored) or ())
    except (TypeError, ValueError, RecursionError):
        raise InputError(f"metadata must be an object, not {quoted(stored)}") from None
    if (task := metadata.get("source_dataset") or "n_queens") != "n_queens":
        raise InputError(f"this reasoning-gym record is of {quoted(task)}, not of 'n_queens'")
    if metadata.get("puzzle") is None:
        return _last_grid("question", item.get("question"))
    return _last_grid("metadata.puzzle", _plain(metadata["puzzle"]))


def _gym_answer(answer: object, size: int) -> Board | None:
    """One solution's grid, or in early versions a list of them all."""
    if not (grids := answer if isinstance(answer, list) else [answer]):
        return None
    queens = sorted(_last_grid("answer", grids[0]).queens)
    if [row for row, _ in queens] != list(range(size)):
        raise InputError(f"answer must have one queen in each of {size} rows")
    return Board(column for _, column in queens)


def _last_grid(key: str, value: object) -> Problem:
    """The last, because an early form of the question shows a worked example first."""
    if isinstance(value, list):
        rows = (row if isinstance(row, list) else [row] for row in map(_plain, value))
        value = "\n".join(" ".join(map(str, row)) for row in rows)
    grids = list(read_grids(Document(key, value))) if isinstance(value, str) else []
    if not grids:
        raise InputError(f"{key} must hold a grid of Q and _, as in reasoning-gym's n_queens")
    return grids[-1]
