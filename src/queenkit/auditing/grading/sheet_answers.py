"""What one stretch of a sheet holds: boards, a damaged answer, or a word that holds a place."""

import re
from array import array
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

from queenkit.auditing.grading.marks import Answer
from queenkit.board import board_of
from queenkit.errors import quoted
from queenkit.formats.reading import boards_in
from queenkit.formats.reading.context import Context
from queenkit.formats.reading.found import Damage, Located, board_with
from queenkit.squares import square_name
from queenkit.stream import Block

# A word can only withhold an answer, or make a claim that a search then checks.
_NO_BOARD = re.compile(
    r"""[\s>*"'(\[]*+(?:[-•]\s++(?=[\w?]))?
    (?:\?++|[-\u2013\u2014]|skip(?:ped)?|blank|pass|n/a|unanswered|unsolved|no\ answer
      |(?:i\ )?don'?t\ know|idk|no\ idea
      |(?P<claim>(?:there\ (?:is|are)\ )?no\ solutions?(?:\ exists?|\ found)?|none|null
        |impossible|unsolvable|infeasible|unsat(?:isfiable)?))
    [\s.!,;|*"')\]]*+""",
    re.IGNORECASE | re.VERBOSE,
)
_LARGEST_PLAIN = 100


@dataclass(slots=True)
class Found:
    line: int
    last_line: int
    answer: Answer
    kind: str = ""
    """The form in which its board is written."""
    is_doubtful: bool = False
    """Whether it is only a line that may be what is left of an answer."""
    label: str = ""
    number: int | None = None


def placeholder(text: str) -> Answer | None:
    held = _NO_BOARD.fullmatch(text) if len(text) < 100 else None
    return Answer(claims_none=bool(held["claim"])) if held else None


def damaged(line: int, fault: str) -> Answer:
    return Answer(lack=f"line {line} {fault.splitlines()[0]}", is_damaged=True)


class AnswerReader:
    """It reads each answer by itself, so that a damaged one leaves its neighbours alone."""

    def __init__(self, context: Context, sizes: Collection[int]) -> None:
        self.context, self.sizes = context, sizes
        self.bases: set[int | None] = set()
        """What the answers so far count from."""

    def plain(self, text: str, line: int) -> Found | None:
        """The fast path, for a line that names each column once, by numbers or by squares."""
        context, words = self.context, text.strip(" [](),").replace(",", " ").split()
        size = len(words)
        if size not in self.sizes or not 3 < size <= _LARGEST_PLAIN or context.input_format:
            return None
        if words[0].isdigit():
            kind, base = "list", int("0" not in words)
            columns = list(map(_columns(size, base).get, words))
            # A list that counts up or down may be the axis of a picture.
            is_axis = (columns[0], columns[1]) in ((0, 1), (size - 1, size - 2))
            if is_axis or context.input_base not in (None, base):
                return None
        else:
            by_row = dict(filter(None, map(_squares(size).get, words)))
            kind, base, columns = "chess", None, list(map(by_row.get, range(size)))
        if len({*columns, None}) <= size:
            return None
        context.kinds.setdefault(kind)
        self.bases.add(base)
        return Found(line, line, Answer(board_of(array("i", columns))), kind)  # type: ignore[arg-type]

    def found_in(self, text: str, first_line: int) -> list[Found]:
        """A list that does not show its base counts as those before it did."""
        for input_base in (self.context.input_base, 0):
            own = replace(self.context, input_base=input_base, field=None, base=None, notes={})
            located = boards_in(text, own.size, own)
            if "base" not in own.notes or self.bases - {None} != {0} or input_base is not None:
                break
        self.bases.add(own.base)
        found, shift = [], first_line - 1
        for each in located or lone_squares(text, own.size):
            line, piece = each.line + shift, each.piece
            if isinstance(piece, Damage):
                answer = damaged(line, piece.fault)
            else:
                answer = Answer(piece.board(0) if isinstance(piece, Block) else piece)
            found.append(Found(line, max(line, each.last_line + shift), answer, each.kind))
        return found

    def only(self, text: str, line: int) -> Answer:
        """The answer in a cell or under a key, which has room for no other."""
        self.context.check_time()
        if plain := self.plain(text, line):
            return plain.answer
        if (held := placeholder(text)) or not text.strip():
            return held or Answer()
        answers = {found.answer for found in self.found_in(text, line)}
        if len(answers) > 1:
            return damaged(line, "holds several boards where one answer should be")
        return answers.pop() if answers else damaged(line, f"is no whole board: {quoted(text)}")


def lone_squares(text: str, size: int | None) -> list[Located]:
    """A line of one or two squares is no board in a file, but as an answer it is a start."""
    words = text.strip()
    if not size or size > _LARGEST_PLAIN or not 0 < len(words) < 20 or "\n" in words:
        return []
    queens = [*map(_squares(size).get, words.replace(",", " ").split())]
    if not queens or None in queens:
        return []
    line = text.count("\n", 0, text.index(words)) + 1
    return [Located(line, board_with(size, filter(None, queens)), "chess")]


@cache
def _columns(size: int, base: int) -> dict[str, int]:
    return {str(column + base): column for column in range(size)}


@cache
def _squares(size: int) -> dict[str, tuple[int, int]]:
    return {square_name(square, size): square for square in product(range(size), range(size))}
