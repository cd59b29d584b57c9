"""Accounts for the text around the boards, since any of it may be the remains of one.

What labels, heads, opens or encloses the boards does so for nothing else. Among bare boards, a line
without words is a rule, a measure, dots, the size or the count. Any other line is prose.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from queenkit.errors import argument, quoted
from queenkit.formats.reading.context import Context
from queenkit.formats.reading.found import Damage, Find, blanked
from queenkit.formats.reading.outcomes import note_total
from queenkit.formats.reading.text import PLACEHOLDER, has_words, is_rule, outline, words_of
from queenkit.formats.reading.typos import typo_in

_NO_VALUE = rf"""(?:{PLACEHOLDER}|[\[({{]\ *+(?:\.\.\.)?\ *+[\])}}]|""|'')"""
# In the lines of this module, NUL stands for a board, and \1 for one that the user has left out.
_OTHER = rf"{_NO_VALUE}|\[[^\[\]\0]{{0,400}}+\]"
_BESIDE_A_BOARD = re.compile(
    rf"""\0[\])}}"']*+\ *+[,;|]\ *+({_OTHER}|-?[0-9]++(?=\ *\]))       # the next in an array
    | ({_OTHER}|(?<=\[)-?[0-9]++)\ *+[,;|]\ *+[\[({{"']*+\0            # the one before
    | \0\ ++(\[[-0-9,\ ]*+\])                                          # a short list after it
    | \0[\ ,]++(?:[^\W\d]*+[\[(]?[0-9]*+[,:=\]\[\ ]++)?({PLACEHOLDER}) # one more queen, spoilt
    | \0\}}?,\ \{{?'\w++':\ ({_NO_VALUE}|\[[-0-9,\ ]*+\])\}}            # the next in a dictionary
    | [0-9][\ ,]++({PLACEHOLDER})[\ ,]++[0-9]                          # a spoilt list elsewhere
    | [0-9][\ ,]++[0-9]++[\ ,]++([^\W\d])[\ ,]++[0-9]                  # one with a late letter
    | [0-9][\ ,]++([^\W\d])[\ ,]++[0-9]++[\ ,]++[0-9]                  # or an early one
    | [0-9Q.]["\])}}]?,\ *+(\.\.\.)                                    # or one that is cut short
    """,
    re.VERBOSE,
)
_IN_AN_ARRAY = re.compile(
    r"\[[\[(\"']*(?=\0).*?\0[\])}\"']*+,\s*+([^\s,\[({\"'\0][^,\0]{0,20}?)\s*+[,\]]"
)
_NAMED_BOARD = re.compile(r"[^\0]*?[^\W\d]\w*+( ?[:=]|[,;|\t]| (?=\0)) *+\0")
# A fraction, a time, a share or a date.
_MEASURE = re.compile(r"[0-9][.:][0-9]|[0-9] ?%|\b[0-9]{4}[-/][0-9]+[-/][0-9]")
_OPENER = re.compile(r"```\w*|[\[({]+")
_ORNAMENT = re.compile(r"\.\.\.|[\[\]{}()]{1,3}[,;.]?|[>#]")

Outline = tuple[str, ...]


class _Line(NamedTuple):
    """One that is not blank, with the nearest others that are not."""

    number: int
    text: str
    above: tuple[int, str]
    below: tuple[int, str]


class Account:
    """It is given a file page by page, and remembers what has stood around the boards so far."""

    def __init__(self, context: Context) -> None:
        self.boards = 0
        self._context = context
        self._labels: dict[Outline, int] = {}
        self._openings: dict[Outline, int] = {}
        self._endings: dict[Outline, int] = {}
        """Each of these three has the line of the first board that it stood by."""
        self._headings: Counter[Outline] = Counter()
        self._sizes: set[int] = set()
        self._bare_kinds: set[str] = set()
        self._marks: set[str] = set()
        """The characters of which the grids are made."""
        self._dividers: set[str] = set()
        """The rules that stand once between two boards."""
        self._counts: list[_Line] = []
        """Lone numbers that are harmless only if they turn out to count the boards."""
        self._open_brackets: list[int] = []
        self._is_in_field = True
        """Whether the latest heading is that which the user has asked for, if any."""

    def damage_in(
        self, text: str, first_line: int, boards: Sequence[Find], in_records: Sequence[Find] = ()
    ) -> Iterator[Damage]:
        """`in_records` are the boards of JSON and tables, whose lines are blank in the text."""
        lines = _lines(blanked(text, boards), first_line, {board.last_line for board in in_records})
        self._learn(text, lines, boards, in_records)
        starts = {board.line for board in boards if not has_words(board.label)}
        heads = self._learn_headings(lines, starts | {board.last_line for board in in_records})
        is_first, last = not self.boards, max((board.last_line for board in boards), default=0)
        for line in lines:
            self._context.check_time()
            is_prose = has_words(line.text)
            if "\0" in line.text or not is_prose:
                for bracket in re.findall(r"[\[\]]", line.text):
                    if bracket == "[":
                        self._open_brackets.append(line.number)
                    else:
                        del self._open_brackets[-1:]
            if "\0" in line.text:
                is_first = False
                yield from self._beside_boards(line)
                continue
            self._context.pass_over(line.number)
            note_total(line.text, line.number, self._sizes, self._context)
            if is_prose:
                self._is_in_field = self._context.wants(words_of(line.text))
            if "\1" in line.text or not self._sizes or heads.get(line.number):
                continue
            if line.number in heads and is_prose:
                yield from self._like_a_board(line, {})
                continue
            # Above the only board, lines like its heading report the progress of the search.
            if self._headings[outline(line.text)] > is_first:
                fault = f"is a heading with no board under it: {quoted(line.text)}"
                yield Damage(line.number, fault)
            yield from self._like_a_board(line, self._labels)
            yield from self._name_without_board(line)
            is_among_bare = self._bare_kinds and self._is_in_field and not is_prose
            if is_among_bare and not self._is_harmless(line, is_first, line.number > last):
                yield _damage(line, "is neither words nor a board")

    def left_open(self) -> Iterator[Damage]:
        """What only the end of the file shows."""
        for line in self._counts:
            if int(line.text) != self.boards:
                yield Damage(line.number, "holds a single number")
            self._context.note("count", line.number, "was taken for the number of the boards")
        if self._open_brackets and self.boards:
            yield Damage(self._open_brackets[0], "opens a bracket that is never closed")

    def _learn(
        self, text: str, lines: list[_Line], boards: Sequence[Find], in_records: Sequence[Find]
    ) -> None:
        for board in in_records:  # They count as bare, since a line may have broken off.
            self._sizes.add(board.size)
            self._bare_kinds.add(board.kind)
            self._openings.setdefault(("{", '"'), board.line)
        endings = {line.number: line.text.rpartition("\0")[2] for line in lines}
        for board in boards:
            self._sizes.add(board.size)
            # A solver reports one value for each square among others, such as those of its rows.
            is_report = len(boards) == 1 and board.kind == "pairs" and board.edge
            if not is_report and (not has_words(board.label) or board.last_line > board.line):
                self._bare_kinds.add(board.kind)
            if board.kind == "grid":
                self._marks.update(text[board.start : board.end][:2000].replace("\n", " "))
            if re.search(r"[^\W\d]|[0-9][^\w\s]", board.label):
                self._labels.setdefault(_stem(board.label), board.line)
            elif board.opening and not board.damage and self._context.field is None:
                self._openings.setdefault(outline(board.label + board.opening), board.line)
            ending = endings.get(board.last_line, "")
            if has_words(ending) and self._context.field is None:
                self._endings.setdefault(outline(ending), board.line)
        for number, rule, (_, above), (_, below) in lines:
            if "\0" in above and rule != below and boards and number < boards[-1].last_line:
                self._dividers.add(rule)

    def _learn_headings(self, lines: list[_Line], starts: set[int]) -> dict[int, bool]:
        """The lines that head a board. True marks those of a kind that every board has."""
        filled = [
            each for each in lines if not (is_rule(each.text) or _OPENER.fullmatch(each.text))
        ]
        tops = [
            (line.number, outline(line.text), under.number in starts)
            for line, under in pairwise(filled)
            if re.search("[\0\1]", under.text) and re.fullmatch(r"[^\w\0]*+\w[^\0]*+", line.text)
        ]
        serial = None
        for shape, times in Counter(shape for _, shape, is_start in tops if is_start).items():
            if times == len(starts) and (times > 1 or shape in self._headings):
                serial = shape  # It may then do without words.
            if shape == serial or has_words(" ".join(shape)):
                self._headings[shape] += times
        return {number: shape == serial for number, shape, _ in tops if shape in self._headings}

    def _beside_boards(self, line: _Line) -> Iterator[Damage]:
        match = _BESIDE_A_BOARD.search(line.text) or _IN_AN_ARRAY.match(line.text)
        if not match and line.text.startswith('{"'):
            yield Damage(line.number, "starts as JSON does, but is not valid JSON")
        # What has a name of its own is outside the field that the user has asked for.
        if match and not (self._context.field and re.search(r"\w'?:", match[0])):
            yield no_board(line.number, match[match.lastindex or 0])

    def _like_a_board(self, line: _Line, labels: dict[Outline, int]) -> Iterator[Damage]:
        """If the line starts or ends as that of a board does."""
        shape = outline(line.text)
        for length in range(1, min(len(shape), 48) + 1):
            start, rest = shape[:length], shape[length:]
            board = self._openings.get(start) or self._endings.get(shape[-length:])
            # A label that ends in a word may also start a sentence.
            if start in labels and not (start[-1].isalnum() and has_words(" ".join(rest))):
                board = labels[start]
            if board:
                yield _like(line, board, len(self._labels) > 1 and self._context.field is None)

    def _name_without_board(self, line: _Line) -> Iterator[Damage]:
        """Where the boards stand after names, so does whatever follows the name next to them."""
        near = (line.above, line.below)
        named = [(at, match[1]) for at, text in near if (match := _NAMED_BOARD.match(text))]
        if not named or self._context.field is not None:
            return
        board, separator = named[0]
        name, is_named, value = (part.strip(" ") for part in line.text.partition(separator))
        numbers = [int(number) for number in re.findall(r"[0-9]{1,9}", value)]
        is_short = not has_words(value) and not _MEASURE.search(value)
        is_short = is_short and max(numbers, default=0) <= max(self._sizes)
        touching = sum(abs(at - line.number) == 1 for at, _ in named)
        is_missing = is_short and len(numbers) > 1  # One number is a statistic.
        if separator != " ":
            is_heading = not value and separator[-1] in ":="
            is_blank = re.fullmatch(f"{_NO_VALUE}|", value) and not is_heading
            is_among_names = len(self._labels) > 1 and (touching == 2 or (touching and is_short))
            is_name = is_named and len(name) <= 40 and name not in ("n", "N")
            is_missing = bool(is_name and (is_missing or is_blank or is_among_names))
        if is_missing:
            yield _like(line, board, has_choice=True)

    def _is_harmless(self, line: _Line, is_first: bool, is_last: bool) -> bool:
        """For a line without words, which may stand before all the boards or after them."""
        _, text, (_, above), (_, below) = line
        are_grids, size = self._bare_kinds == {"grid"}, max(self._sizes)
        numbers = {int(number) for number in re.findall("[0-9]{1,18}", text)}
        if text in ("0", ",0") and is_first and self._bare_kinds == {"pairs"}:
            return True  # A table may number its only column.
        if re.fullmatch("[0-9]{1,18}", text):
            if int(text) > size and "digits" not in self._bare_kinds and len(text) < size - 1:
                self._context.totals[""] = line.number, int(text)
            elif not (is_first and int(text) in self._sizes):
                self._counts.append(line)
            return is_first or is_last
        if numbers:
            is_foreign = are_grids and not self._marks & {"0", "1"} and max(numbers) > size
            is_size = numbers <= self._sizes and re.fullmatch(r"\d+ ?[x* ] ?\d+", text)
            is_measure = _MEASURE.search(text) and len(re.findall(r"[\s,]+", text)) < 3
            return bool(is_foreign or is_size or (is_measure and "Q" not in text))
        if is_rule(text) and len(text.replace(" ", "")) > 2:  # It may be an empty row or frame.
            if text in (above, below):
                return not (set(text) <= self._marks or text in self._dividers)
            return not (set(text) <= self._marks and re.search("[ +]", text))
        if re.fullmatch(r"[,;\s]+", text):  # A spreadsheet's margin.
            return (is_first or is_last) and not are_grids
        if text == "None":  # Python prints what a function that draws has returned.
            return is_last and are_grids and "\0" in above
        is_emptied = text in "([{" and re.fullmatch(r"[\])}],?|\.\.\.", below)
        is_value = is_emptied or re.search(rf"\w|{_NO_VALUE}|^[-|│~\s]*$", text)
        return not is_value and bool(_ORNAMENT.fullmatch(text) or set(text) - self._marks)


def no_board(line: int, text: str, field: str = "") -> Damage:
    where = f" under {quoted(field)}" if field else ""
    if not text.strip("[](){}\"', "):
        return Damage(line, f"holds an empty board{where}")
    return typo_in(text, line) or Damage(line, f"holds {quoted(text)}{where} where a board stands")


def _like(line: _Line, board: int, has_choice: bool) -> Damage:
    advice = f"\nIf only one label holds the answers, name it with {argument('field')}."
    return _damage(line, f"looks like the board on line {board}, but is none", advice * has_choice)


def _damage(line: _Line, fault: str, advice: str = "") -> Damage:
    typo = typo_in(re.sub(r"^[^:]*[^\W\d][^:]*:", "", line.text[:2000]), line.number)
    return typo or Damage(line.number, f"{fault}: {quoted(line.text)}{advice}")


def _stem(label: str) -> Outline:
    """A label up to its last colon, or else up to the brackets that open the board."""
    return outline(label[: max(map(label.rfind, ":=")) + 1] or label.rstrip("[({\"' \t"))


def _lines(text: str, first_line: int, with_records: set[int]) -> list[_Line]:
    every = enumerate(re.sub("\0+", "\0", text).split("\n"), first_line)
    marked = [(at, "\0" if at in with_records else line.strip(" ")) for at, line in every]
    filled = [(0, ""), *(each for each in marked if each[1].strip()), (0, "")]
    return [_Line(*filled[at], filled[at - 1], filled[at + 1]) for at in range(1, len(filled) - 1)]
