"""From numbers as they are written to boards: counted from 0, and of a size that is in step."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace

from queenkit._native import reading as native
from queenkit.board import Board, board_of
from queenkit.errors import argument
from queenkit.formats.reading.context import Context
from queenkit.formats.reading.found import (
    SMALLEST_BOARD,
    Damage,
    Find,
    Located,
    board_with,
    extent,
    is_permutation,
    permutation_base,
    usual,
)
from queenkit.placement import Placement
from queenkit.stream import Block
from queenkit.words import counted

_NUMBERED_KINDS = ("list", "digits", "pairs", "npy")
_LARGEST_PLACEMENT = 1 << 20


class Boards:
    """The base and the usual size are decided once for a file, from its first boards."""

    def __init__(self, first: Sequence[Find], context: Context) -> None:
        self._context = context
        self._base, self._base_line = int(all(find.kind != "npy" for find in first)), 0
        first = [find for find in first if not find.damage]
        for find in (find for find in first if find.kind in _NUMBERED_KINDS):
            base, is_proof = self._base_of(find)
            if base is not None and (is_proof or not self._base_line):
                self._base, self._base_line = base, find.line
            if is_proof:
                break
        if context.input_base is not None:
            self._base = context.input_base
        self._size = usual(find.size for find in [f for f in first if f.is_whole] or first)
        self._size_line = next((find.line for find in first if find.size == self._size), 0)

    def located(self, find: Find) -> Located:
        damage = find.damage and find.damage._replace(line=find.line + find.damage.line)
        piece = damage or self._piece(find)
        if not isinstance(piece, Damage):
            self._context.kinds.setdefault(find.kind)
        line = damage.line if damage else find.line
        return Located(line, piece, find.kind, 1, find.last_line, find.field)

    def block(self, like: Find, line: int, step: int, columns: memoryview) -> Iterator[Located]:
        """Boards end to end, each written as `like` is. The first starts on `line`."""
        size, is_numbered = like.size, like.kind in _NUMBERED_KINDS
        while columns:
            stop = len(columns)
            if is_numbered and self._context.input_base is None:
                # A board that may speak against the base goes the slow way.
                stop = native.find(columns, 0 if self._base else size) // size * size
            part, columns = columns[: stop or size], columns[stop or size :]
            if not stop:
                yield self.located(replace(like, columns=part, rows=None, line=line))
            else:
                if is_numbered and self._base:
                    native.decrement(part)
                yield Located(line, Block(size, part), like.kind, step, field=like.field)
            line += len(part) // size * step

    def _piece(self, find: Find) -> Board | Placement | Damage:
        base = self._base_for(find) if find.kind in _NUMBERED_KINDS else int(find.kind == "chess")
        if isinstance(base, Damage):
            return base
        size, columns = self._size_of(find), find.columns
        if damage := self._out_of_step(find, size):
            return damage
        rows = range(len(columns)) if find.rows is None else self._rows(find, find.rows, size, base)
        if len(columns) == size and (find.rows is None or permutation_base(rows) == 0):
            if find.rows is not None:
                columns = array("q", [0]) * size
                for row, column in zip(rows, find.columns, strict=True):
                    columns[row] = column
            return _board(columns, base)
        if len(columns) > _LARGEST_PLACEMENT:
            fault = f"has too many queens to explain, and not one in each of {size:,} rows"
            return Damage(find.line, fault)
        return board_with(size, zip(rows, (column - base for column in columns), strict=True))

    def _rows(self, find: Find, rows: Sequence[int], size: int, base: int) -> Sequence[int]:
        """From 0 at the top. Pairs that have every row show what their rows count from."""
        if find.kind == "chess":
            return array("q", (size - rank for rank in rows))
        if find.kind == "pairs" and permutation_base(rows) == 1 - base:
            doubt = f"counts its rows from {1 - base} and its columns from {base}"
            advice = f"use {argument('input_base', 1 - base)} if it should not"
            if self._context.input_base is None:
                self._context.note("base", find.line, f"{doubt}; {advice}")
            base = 1 - base
        return [row - base for row in rows]

    def _size_of(self, find: Find) -> int:
        """Squares do not show the board's edge, unless there is one in each row or each column."""
        given, count = self._context.size, find.size
        if given and not find.edge:  # A list that lost its greatest number is no smaller board.
            is_other = find.rows is None and find.is_whole and abs(count - given) > 1
            return count if is_other else given
        if find.edge or find.rows is None or any(map(is_permutation, (find.rows, find.columns))):
            return count
        if self._size_line != find.line and count <= 2 * self._size:
            return self._size
        reach = max(*find.rows, *find.columns, 0) + (find.kind == "pairs" and not self._base)
        if reach == count or not SMALLEST_BOARD <= reach <= 4 * count + 32:
            return count
        doubt = f"does not show the board's size; it was read as {reach}"
        self._context.note("size", find.line, f"{doubt}, and {argument('size')} changes that")
        self._size = reach
        return reach

    def _out_of_step(self, find: Find, size: int) -> Damage | None:
        """Sizes may change between whole boards, but any other has lost or gained numbers."""
        context, line, other = self._context, find.line, self._size
        if context.size not in (None, size) and not context.any_size:
            fault = f"has a board of size {size:,}, and {argument('size')} is {context.size:,}"
            return Damage(line, fault)
        if context.size or context.mixes_bases or size == other:
            return None
        if find.is_whole and (size >= SMALLEST_BOARD or find.edge):
            doubt = (
                f"has a board of size {size:,}, and line {self._size_line} one of size {other:,}"
            )
            advice = f"{argument('size')} or {argument('problem')} requires one size"
            context.note("sizes", line, f"{doubt}; {advice}")
            self._size, self._size_line = size, line
            return None
        way = "shorter" if size < other else "longer"
        fault = f"is {way} than line {self._size_line}"
        fault = f"has a {way} board" if line == self._size_line else fault
        advice = f"Use {argument('size', other)} to read it as a wrong board."
        return Damage(line, f"{fault}: {counted(size, 'queen')}, not {other:,}\n{advice}")

    def _base_of(self, find: Find) -> tuple[int | None, bool]:
        """The base that a board speaks for, and whether it proves it by having every column."""
        size, columns, rows = self._context.size or find.size, find.columns, find.rows or ()
        for numbers in (columns, rows) if size == find.size else ():
            if (base := permutation_base(numbers)) is not None:
                return base, numbers is columns
        least, greatest = extent(columns or [-1])
        has_zero = least == 0 or (least < 0 and 0 in columns) or 0 in rows
        has_last = greatest >= max(size, find.size)
        return None if has_zero == has_last else int(has_last), False

    def _base_for(self, find: Find) -> int | Damage:
        context, base = self._context, self._base
        context.base = base
        if context.input_base is not None:
            return base
        shown, is_proof = self._base_of(find)
        is_settled, self._base_line = bool(self._base_line), self._base_line or find.line
        if shown == base or (shown is None and is_settled):
            return base
        conflict = f"counts from {shown}, but line {self._base_line} from {base}"
        if is_proof and context.mixes_bases:
            return 1 - base
        if is_proof:
            return Damage(
                find.line, f"{conflict}; say which is right with {argument('input_base')}"
            )
        if shown is not None:
            doubt = f"looks as if it {conflict}"
        elif extent(find.columns or [-1]) == (0, find.size):
            doubt = f"has columns from 0 to {find.size:,}, which is one too many"
        else:
            doubt = "does not show whether it counts from 0 or from 1"
        advice = f"it was read from {base}, and {argument('input_base', 1 - base)} changes that"
        context.note("base", find.line, f"{doubt}; {advice}")
        return base


def _board(columns: Sequence[int], base: int) -> Board:
    if isinstance(columns, array | memoryview) and columns.itemsize == 4:
        if base:  # In place, since a long list may fill the memory.
            native.decrement(memoryview(columns))
        return board_of(columns)
    code = "i" if max(map(abs, columns)) < 2**31 else "q"
    return board_of(array(code, (column - base for column in columns)))
