"""Finds series: stretches of numbers whose separators repeat.

With a period of one they are a list of columns. With a longer one they are groups, each of which
is a queen's square or a 0/1 variable. No rule here knows the language that printed them.
"""

import re
from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from queenkit.formats.reading.context import Context
from queenkit.formats.reading.found import (
    SMALLEST_BOARD,
    Cause,
    Damage,
    Find,
    is_permutation,
    mostly_fit,
)
from queenkit.formats.reading.typos import not_a_number, typo_beside

_NUMBER = re.compile(
    r"(#b[01]{1,30}\b|#x[0-9a-f]{1,8}\b"
    r"|(?:(?<![\w)\]}.-])-)?[0-9]++(?:\.[0-9]++(?!\.[0-9])(?<![0-9]\.[0-9]\.[0-9]))?+"
    r"(?:[eE][-+][0-9]++)?+)"
)
_TYPE_NAME = re.compile(r"(?:int|float)(?:8|16|32|64)\b")
_LONGEST_PERIOD, _LONGEST_GAP = 6, 60
_LARGEST_NUMBER = 4 * 10**18
_FRACTION = -_LARGEST_NUMBER - 1
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_WRAPPED = re.compile(
    r"(?m)(?<![0-9])[0-9]++(?: ++[0-9]++){2,}+(?: *+\n *+[0-9]++(?: ++[0-9]++)*+(?= *+$))*+"
)
_COLUMN_FIRST = re.compile(r"(?is)\bcol(?:umn)?(?![a-z]).*\brow|\bx\d*\b.{1,12}\by\d*\b")


def wrapped_lists_in(text: str, context: Context) -> Iterator[Find]:
    """Lines of numbers that together have each column once."""
    for match in _WRAPPED.finditer(text) if not context.lists_only else ():
        columns = list(map(_value, match[0].split())) if "\n" in match[0] else []
        if len(columns) >= 16 and is_permutation(columns):
            yield Find(*match.span(), "list", columns, style=" ", is_plausible=True, opening="0 0")


def series_in(text: str, context: Context) -> Iterator[Find]:
    for find in _Numbers(text, context).finds():
        # Lone numbers on a few lines are left to the account.
        if find.is_plausible or find.rows is not None or "\n" not in find.style or find.size == 1:
            yield find


def _value(token: str) -> int:
    if token.isdigit() and len(token) < 40:
        return int(token)
    if token[0] == "#":
        return int("0" + token[1:], 0)
    number = float(token)
    return int(number) if number.is_integer() else _FRACTION


@lru_cache(maxsize=1024)
def _gap(text: str, is_inside: bool) -> tuple[str, bool]:
    """A separator without its spacing, and whether the number after it is inside brackets."""
    if len(text) > 8 * _LONGEST_GAP or "\0" in text:
        return "\0", False
    # Inside brackets and after a comma, a line break only wraps the line.
    text = re.sub(r",[ \t]*+\n(?![ \t]*\n)" if text.strip() or not is_inside else r"\n", ",", text)
    if text.count("\t") == 2 and not text.strip("\t"):
        return "\t\t", is_inside
    gap = re.sub(r"[^\S\n]+", "", re.sub(r"(?<=,) *and\b", "", text)) or " "
    opens = re.search(r"[\[({][\s\"']*$", text) is not None
    stays = is_inside and re.fullmatch(r"[\s,.;\"']*", text) is not None
    return ("\0" if len(gap) > _LONGEST_GAP else gap), opens or stays


class _Numbers:
    def __init__(self, text: str, context: Context) -> None:
        self._text, self._context = text, context
        pieces = _NUMBER.split(_TYPE_NAME.sub(lambda name: "t" * len(name[0]), text))
        offsets = array("q", accumulate(map(len, pieces)))
        self._starts, self._ends = offsets[:-1:2], offsets[1::2]
        self._tokens = pieces[1::2]
        self._values = list(map(_value, self._tokens))
        self._gaps: list[str] = []
        """The separator after each number."""
        is_inside = _gap(pieces[0][-20:], False)[1]
        for place, piece in enumerate(pieces[2:-1:2]):
            if not place % 65536:
                context.check_time()
            gap, stays_inside = _gap(piece, is_inside)
            self._gaps.append(" " if is_inside and piece.isspace() else gap)
            is_inside = stays_inside
        self._gaps.append("\0")

    def finds(self) -> Iterator[Find]:
        at, context = 0, self._context
        shortest = min(context.size or SMALLEST_BOARD, SMALLEST_BOARD)
        while at < len(self._values):
            if not at % 256:
                context.check_time()
            length, period = self._stretch(at, 1), 1
            if length < shortest and not context.lists_only:
                at, length, period = self._groups(at) or (at, length, 1)
            if period > 1:
                yield from self._squares(at, length, period)
            elif length >= context.least:
                # The last number of a short stretch may be the first of a longer one.
                if 1 < length < SMALLEST_BOARD <= self._stretch(at + length - 1, 1):
                    at += length - 1
                    continue
                yield from self._lists(at, at + length)
            else:
                length = 1
            at += length

    def _stretch(self, at: int, period: int) -> int:
        """How many numbers from here on have separators of this period."""
        gaps, end = self._gaps, at + period
        if "\0" in gaps[at:end] or (period == 1 and not self._may_separate_columns(gaps[at])):
            return 1
        while gaps[end] == gaps[end - period]:
            end += 1
        return end - at + 1

    def _may_separate_columns(self, gap: str) -> bool:
        if "\n" in gap and self._context.lists_only:
            return False
        if self._context.least < 3 and gap not in (" ", ","):
            return False
        return not re.search(r"[^\W\d]", gap) or gap.startswith("),")  # As in f(2), f(4).

    def _groups(self, at: int) -> tuple[int, int, int] | None:
        """The start, the length and the period of a stretch of groups."""
        gaps = self._gaps
        for period in range(2, min(_LONGEST_PERIOD, len(gaps) - at - 1) + 1):
            if gaps[at] != gaps[at + period] or len(set(unit := gaps[at : at + period])) == 1:
                continue
            if period > 3 and not re.search(r"[^\W\d]", "".join(unit)):
                continue
            if any(len(set(unit[place : place + 3])) == 1 for place in range(period - 2)):
                continue  # These are lists, each with a number in its label.
            length = self._stretch(at, period)
            is_bracketed = period == 2 and unit[0] == "," and unit[1][0] in ")]"
            if length < period * (2 if is_bracketed else 3 if period == 2 else SMALLEST_BOARD):
                continue
            # A group starts a line if it can. The numbers before it belong to a heading.
            spare = length % period
            if spare and "\n" in unit[spare - 1] and "\n" not in unit[-1]:
                at += spare
            return at, length - spare, period
        return None

    def _lists(self, first: int, end: int) -> Iterator[Find]:
        values = self._values
        if self._text[self._starts[first] - 1 : self._starts[first]] not in _CLOSERS:
            # A measure may stand before or after the columns.
            first += values[first] == _FRACTION and is_permutation(values[first + 1 : end])
            end -= values[end - 1] == _FRACTION and is_permutation(values[first : end - 1])
        cuts = _cuts(values[first:end])
        cuts = cuts if self._context.size in (None, cuts[1]) else [0, end - first]
        for start, stop in pairwise(cuts):
            yield self._list(first + start, first + stop)

    def _list(self, first: int, end: int) -> Find:
        text, numbers = self._text, self._values[first:end]
        start, stop, gap = self._starts[first], self._ends[end - 1], self._gaps[first]
        find = Find(start, stop, "list", self._with_runs(numbers), style=gap)
        find.is_plausible = find.size >= SMALLEST_BOARD and (
            find.is_whole or mostly_fit(find.columns, max(find.size, self._context.size or 0))
        )
        if not find.is_whole and find.columns is numbers:
            find.damage = self._bad_number(first, end)
        opener = re.search(r"([\[({])[\s\"']*$", text[max(start - 20, 0) : start])
        ending = re.compile(r"[\s.,\"']{0,20}+([\])}]?)").match(text, stop)
        assert ending
        if opener and ending[1] == _CLOSERS[opener[1]]:
            find.start, find.end = start - len(opener[0]), ending.end()
            find.style = opener[1] + gap
        elif "\n" not in gap:
            find.damage = find.damage or typo_beside(find, text, opener is not None)
            if find.damage and find.size > 2 and gap in " ," and _FRACTION not in numbers:
                find.is_plausible |= mostly_fit(find.columns, 2 * find.size + 2)
        find.opening = text[find.start : self._ends[min(first + 1, end - 1)]]
        return find

    def _with_runs(self, numbers: list[int]) -> Sequence[int]:
        runs = self._context.runs
        for place in (place for place, number in enumerate(numbers) if runs and number in runs):
            before, after = numbers[:place], numbers[place + 1 :]
            if all(abs(number) < 2**31 for number in before + after):
                run = runs.pop(numbers[place])
                run[:0] = array("i", before)
                run.extend(after)
                return run
        return numbers

    def _bad_number(self, first: int, end: int) -> Damage | None:
        for place in range(first, end):
            if abs(self._values[place]) > _LARGEST_NUMBER:
                line = self._text.count("\n", self._starts[first], self._starts[place])
                if self._values[place] == _FRACTION and "." in self._tokens[place]:
                    return not_a_number(self._tokens[place], line, "whole number")
                return Damage(line, "holds a number that is too large")
        return None

    def _squares(self, first: int, length: int, period: int) -> Iterator[Find]:
        name = re.search(r"[^\W\d]\w*\W*$", self._gaps[first + period - 1])
        before = self._text[max(self._starts[first] - 80, 0) : self._starts[first]]
        if name and (other := re.search(r"\w+\($", before)) and other[0] != name[0]:
            first, length = first + period, length - period  # It is a fact of another kind.
        fields = [self._values[first + place : first + length : period] for place in range(period)]
        unit = self._gaps[first : first + period]
        row, column, chosen = _roles(fields, unit)
        reach = max(self._starts[first] - 100, 0)
        above = self._text[reach : self._starts[first + period - 1]].split("\n")
        is_bare = not re.search(r"[^\W\d]", "".join(unit))
        if _COLUMN_FIRST.search("\n".join(above[-3 if is_bare else -1 :])):
            row, column = column, row
        squares = list(zip(fields[row], fields[column], strict=True))
        cuts = _cuts(fields[row], fields[column]) if chosen is None else _cuts(squares)
        for begin, end in pairwise(cuts):
            kept = [at for at in range(begin, end) if chosen is None or fields[chosen][at]]
            rows, columns = [fields[row][at] for at in kept], [fields[column][at] for at in kept]
            edge = len(set(fields[row][begin:end])) if len(kept) < end - begin else 0
            numbers = first + begin * period, first + end * period
            span, style = self._span(*numbers, period), "".join(unit[:-1])
            find = Find(*span, "pairs", columns, rows, edge, style, self._bad_number(*numbers))
            find.opening = self._text[find.start : self._starts[numbers[0] + 1]]
            find.opening += "0" * (not re.search(r"[^\d\s]", find.opening))
            if style == "," and not any(columns) and not re.search(r"[\])}]", unit[-1]):
                fault = "may be pairs, or a list with decimal commas; write it without decimals"
                find.damage = Damage(0, fault, Cause.AMBIGUOUS)
            # Two names with the same index may alternate, or a table may number r0, r1, ... from 1.
            is_listing = row == 0 and unit[0].isalpha() and rows == [at + 1 for at in columns]
            if period > 3 and (rows == columns or is_listing):
                find.is_whole = False
            else:
                find.is_plausible = _are_queens(rows, columns, find.size, self._context.size)
            yield find

    def _span(self, first: int, end: int, period: int) -> tuple[int, int]:
        """The groups with the text that opens the first and closes the last, as it does each."""
        text, start, stop = self._text, self._starts[first], self._ends[end - 1]
        second = first + period
        between = text[self._ends[second - 1] : self._starts[second]] if second < end else ""
        lead = between.rpartition("\n")[2].lstrip(" ,;)]}")
        tail = between.removesuffix(lead).partition("\n")[0]
        lead = next(lead[i:] for i in range(len(lead) + 1) if text.endswith(lead[i:], 0, start))
        tail = next(tail[:i] for i in range(len(tail), -1, -1) if text.startswith(tail[:i], stop))
        return start - len(lead), stop + len(tail.rstrip(" ,"))


def _roles(fields: list[list[int]], unit: list[str]) -> tuple[int, int, int | None]:
    """Which number of a group is the row, which the column, and which says if a queen is there."""
    varied = [place for place, field in enumerate(fields) if len(set(field)) > 1]
    for row in range(len(fields) - 2):
        chosen = set(fields[row + 2])
        is_variable = 1 in chosen or "=" in unit[row + 1] or not is_permutation(fields[row])
        if chosen <= {0, 1} and is_variable and min(len(set(f)) for f in fields[row : row + 2]) > 2:
            return row, row + 1, row + 2
    if len(varied) < 2:
        return 0, 1, None
    # A third number counts the queens or the boards, or is a measure.
    fitting = {at for at in varied if mostly_fit(fields[at], len(fields[at]))}
    pairs = [pair for pair in pairwise(varied) if fitting.issuperset(pair)]
    return (*(pairs or [(varied[0], varied[1])])[-1], None)


def _cuts(*sides: Sequence[object]) -> list[int]:
    """Where boards that stand end to end start: each has all the rows, or all the columns."""
    for keys in sides:
        size = len(set(keys))
        starts = range(0, len(keys) + 1, size)
        whole = sum(len(set(keys[start : start + size])) == size for start in starts)
        if size >= SMALLEST_BOARD and whole > 1 and 3 * whole * size > 2 * len(keys):
            return sorted({*starts, len(keys)})
    return [0, len(sides[0])]


def _are_queens(rows: list[int], columns: list[int], size: int, given_size: int | None) -> bool:
    reach = max(size, given_size or size + 2)
    are_counts = columns[:4] == [1, 0, 0, 2] and rows[:4] == [1, 2, 3, 4]  # Solutions by size.
    fits = all(0 <= number <= reach for number in (*rows, *columns))
    has_a_side = min(columns, default=0) >= -1 and any(
        is_permutation(one) and mostly_fit(other, reach)
        for one, other in ((rows, columns), (columns, rows))
    )
    return size >= SMALLEST_BOARD and (fits or has_a_side) and not are_counts
