"""The plans bitmask and halves, which fill rows one after another with bit masks.

A partial board is the `cols` that it has taken, and the squares of its next row that it attacks
along diagonals running to the `lefts` and to the `rights`. Column i is bit i - 1. The
statements say this in comments of their own, since people read them to learn.
"""

from dataclasses import dataclass

from queenkit.engines.masks import row_masks
from queenkit.problem import Problem, is_empty
from queenkit.sql._dialects import Dialect
from queenkit.sql._plans.text import all_of, counting_up, cte, indented, lines, select, with_ctes

MAX_SIZE = 62  # A mask that has been shifted left must still fit a signed 64-bit integer.

_TOPS = "-- Every way to fill the top half, with the columns that it leaves to the bottom half."
_BOTTOMS = "-- Every way to fill the bottom half, with what it attacks in the row above it."
_FLIPPED = "-- A bottom half is a top half upside down, so the same partial boards serve."
_WEIGHTS = lines(
    "-- Mirroring and flipping a solution gives four. Only the one whose top half has the least",
    "-- set of columns is kept, and its weight stands for the others.",
)
_PAIRS = "-- Two halves make a solution if they take different columns and share no diagonal."


def write_bitmask(problem: Problem, dialect: Dialect, count: bool) -> str:
    """The textbook search as one recursive CTE, whose text does not grow with the board."""
    search = _Search("boards", problem, dialect, with_board=not count)
    result = "COUNT(*) AS solutions" if count else "LTRIM(board) AS board"
    main = f"SELECT {result} FROM boards WHERE placed = {problem.size}"
    ctes = [*search.choices(), search.cte(problem.size, dialect.depth_first)]
    return with_ctes(ctes, lines("-- A board with a queen in every row is a solution.", main))


def write_halves(problem: Problem, dialect: Dialect, count: bool) -> str:
    """Meet in the middle: top halves equi-joined to the bottom halves on the other columns.

    A half's last row, which has most of the boards, is filled by a plain join. That is cheaper than
    recursion.
    """
    if problem.size == 1:  # One row has no halves.
        return write_bitmask(problem, dialect, count)
    top_rows, bottom_rows = (problem.size + 1) // 2, problem.size // 2
    if count and is_empty(problem):
        search = _Search("boards", problem, dialect, with_mirror=True)
        ctes = [*search.choices(), search.cte(top_rows - 1)]
        tops, flipped = _symmetric_halves(search, top_rows, bottom_rows)
        bottoms = cte("bottoms", lines(_FLIPPED, flipped), stored_by=dialect)
        result = "COALESCE(SUM(weight), 0) AS solutions"
    else:
        down = _Search("from_top", problem, dialect, with_board=not count)
        up = _Search("from_bottom", problem, dialect, upwards=True, with_board=not count)
        ctes = [*down.choices(), down.cte(top_rows - 1), up.cte(bottom_rows - 1)]
        tops = down.half(top_rows, down.top_values())
        bottoms = cte("bottoms", lines(_BOTTOMS, up.half(bottom_rows, up.values())))
        board = dialect.concat("tops.board", "bottoms.board")
        result = "COUNT(*) AS solutions" if count else f"LTRIM({board}) AS board"
    # Sorted, tops that meet the same bottoms come together, and find them still in the cache.
    ctes += [cte("tops", lines(_TOPS, tops, "ORDER BY other_cols"), stored_by=dialect), bottoms]
    # A diagonal that runs left going down runs right going up.
    apart = ["(tops.lefts & bottoms.rights) = 0", "(tops.rights & bottoms.lefts) = 0"]
    fit = all_of("ON", ["tops.other_cols = bottoms.cols", *apart])
    pairs = f"FROM bottoms {dialect.ordered_join} tops {fit}"
    return with_ctes(ctes, lines(_PAIRS, f"SELECT {result}", pairs))


def _symmetric_halves(search: "_Search", top_rows: int, bottom_rows: int) -> tuple[str, str]:
    """On an empty board, a bottom half is a top half upside down, so one search makes both.

    Mirroring and flipping a solution gives four, whose top halves take four sets of columns (less
    the middle row's). Only tops on the least set are kept. They count for 4, or 2 if two sets tie.
    """
    top, bottom, full = search.top_values(), search.values(), search.full
    del top["mirror"]
    own, mirrored = f"({bottom['cols']})", f"({bottom.pop('mirror')})"
    flipped, turned = f"{full} - {own}", f"{full} - {mirrored}"
    if top_rows == bottom_rows:
        # The other columns of the least set are the greatest, so most bottoms can go as well.
        greatest = [f"{own} >= {other}" for other in (flipped, mirrored, turned)]
    else:
        own, mirrored, greatest = "cols", "mirror", []
    top["weight"] = f"CASE WHEN {own} IN ({mirrored}, {turned})\n  THEN 2 ELSE 4 END"
    least = [f"{own} <= {other}" for other in (flipped, mirrored, turned)]
    early = f"cols <= {full >> 1}"  # It follows from `least`, but drops a board before its moves.
    tops = lines(_WEIGHTS, search.half(top_rows, top, early, *least))
    return tops, search.half(bottom_rows, bottom, *greatest)


@dataclass(frozen=True)
class _Search:
    """A recursive CTE of partial boards, which fills from the top row or from the bottom row."""

    name: str
    problem: Problem
    dialect: Dialect
    upwards: bool = False
    with_board: bool = False  # Also keep the columns as text.
    with_mirror: bool = False  # Also keep the mirror image of `cols`.

    @property
    def full(self) -> int:
        return (1 << self.problem.size) - 1

    def choices(self) -> list[str]:
        """The CTEs of each column with its bit, and if needed the bit of its mirror image."""
        size, one = self.problem.size, self.dialect.int64.format(1)  # 1 << 32 is 1 on PostgreSQL.
        image = f", {one} << ({size} - i) AS image" * self.with_mirror
        comment = "-- A set of columns is a number, in which column i is bit i - 1."
        body = lines(comment, f"SELECT i, {one} << (i - 1) AS mask{image} FROM numbers")
        return [counting_up("numbers", "i", size), cte("choices", body, stored_by=self.dialect)]

    def cte(self, depth: int, order: str = "") -> str:
        """Every way to fill up to `depth` rows, with the squares still `free` in the next."""
        wide, step = self.dialect.int64.format, self.values()
        start = {name: wide(0) for name in step}
        if self.with_board:
            start["board"] = self.dialect.empty_text.format(3 * self.problem.size)
        first, *later = row_masks(self.problem)[:: -1 if self.upwards else 1][: depth + 1]
        cases = [f"WHEN {n} THEN {mask}" for n, mask in enumerate(later, 1) if mask != self.full]
        by_row = lines("CASE placed + 1", indented(lines(*cases, f"ELSE {self.full}")), "END")
        attacked = "\n  | ".join(f"({step[name]})" for name in ("cols", "lefts", "rights"))
        free = f"{by_row if cases else self.full} & ~(\n  {attacked}\n)"
        edge = "bottom" if self.upwards else "top"
        body = lines(
            f"-- Each row is a board with placed queens, filled from the {edge}. cols is the",
            "-- set of columns taken. lefts and rights are the squares of the next row that",
            "-- are attacked along diagonals, and free is what remains of that row.",
            *["-- mirror is cols as seen in a mirror."] * self.with_mirror,
            select(["0", *start.values(), wide(first)]),
            "UNION ALL",
            "-- Put a queen on each free square. One row on, every diagonal has moved one column.",
            select(["placed + 1", *step.values(), free]),
            self._moves(f"placed < {depth}"),
            order,
        )
        return cte(f"{self.name}({', '.join(['placed', *step, 'free'])})", body)

    def half(self, rows: int, values: dict[str, str], *conditions: str) -> str:
        named = (f"{value} AS {name}" for name, value in values.items())
        return lines(select(named), self._moves(f"placed = {rows - 1}", *conditions))

    def values(self, *, advance: bool = True) -> dict[str, str]:
        """The board after a move. Its diagonals `advance` to the next row, or stay."""
        size = self.problem.size
        lefts, rights = "(lefts | mask)", "(rights | mask)"
        if advance and self.problem.toroidal:
            lefts = f"({lefts} >> 1) | (({lefts} & 1) << {size - 1})"
            rights = f"(({rights} << 1) & {self.full}) | ({rights} >> {size - 1})"
        elif advance:
            lefts, rights = f"{lefts} >> 1", f"({rights} << 1) & {self.full}"
        values = {"cols": "cols | mask", "lefts": lefts, "rights": rights}
        if self.with_mirror:
            values["mirror"] = "mirror | image"
        if self.with_board:
            parts = ("' '", "i", "board") if self.upwards else ("board", "' '", "i")
            values["board"] = self.dialect.concat(*parts)
        return values

    def top_values(self) -> dict[str, str]:
        """A top's diagonals stay in its last row, which is the row that a bottom's advance to."""
        values = self.values(advance=False)
        return {"other_cols": f"{self.full} - ({values.pop('cols')})", **values}

    def _moves(self, *conditions: str) -> str:
        """The FROM and WHERE that pair each partial board with each of its free squares."""
        source = f"FROM {self.name} {self.dialect.ordered_join} choices ON (free & mask) <> 0"
        return lines(source, all_of("WHERE", conditions))
