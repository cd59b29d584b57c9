"""Runs the finders over a text, and chooses which of their finds are boards.

The choice goes by shape and size alone. No label excuses a board, and whether it is a solution
plays no part.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from queenkit.errors import argument
from queenkit.formats.reading.context import Context
from queenkit.formats.reading.found import (
    SMALLEST_BOARD,
    Cause,
    Damage,
    Find,
    blanked,
    counts_up,
    is_permutation,
    mostly_fit,
    usual,
)
from queenkit.formats.reading.pictures import pictures_in, sparse_pictures_in
from queenkit.formats.reading.series import series_in, wrapped_lists_in
from queenkit.formats.reading.squares import fens_in, models_in, squares_in
from queenkit.formats.reading.text import has_words, outline, words_of
from queenkit.formats.reading.typos import broken_lists_in

_DIGITS = re.compile(r"""(?m)(?:^|(?<=[\s:="'(\[,|]))(?<![0-9],)[0-9]{4,9}(?=[ \t"'.)\]|]*+$)""")
_ONE_QUEEN = re.compile(
    r"\s*+(?P<board>[\[(\s]*+(?P<queen>1|(?<=[\[(])0|a1|Q),?(?:\s*+[\])])*+)\s*+"
)
_PLAIN_LIST = re.compile(r"\[[0-9]{1,3}+(?:, ?[0-9]{1,3}+){3,60}+\]\n?")
_SHORT_LINE = re.compile(r"(?=.*[2-9])[0-9, ]{0,200}+\n?")
_LISTS = ("list", "digits")
_HEADER_OR_NOT = Damage(
    0,
    f"may be a header or a board; {argument('input_format', 'table')} or "
    f"{argument('input_format', 'csv')} says which",
    Cause.AMBIGUOUS,
)


def finds_in(text: str, first_line: int, context: Context) -> list[Find]:
    """All that may be a board, in order. Each finder sees only what those before it have left."""
    finds, free = sorted(_search(text, context), key=lambda find: find.start), 0
    for find in with_lines(finds, text, first_line):
        find.label = text[max(find.start - 200, free, 0) : find.start].rpartition("\n")[2]
        free = find.end if find.is_plausible else free
    return finds


def with_lines(finds: list[Find], text: str, line: int) -> list[Find]:
    counted = 0
    for find in finds:
        line, counted = line + text.count("\n", counted, find.start), find.start
        find.line, find.last_line = line, line + text.count("\n", find.start, find.end)
    return finds


def _search(text: str, context: Context) -> Iterator[Find]:
    if _PLAIN_LIST.fullmatch(text):  # The commonest value needs no search.
        columns = list(map(int, text.strip("[]\n").split(",")))
        find = Find(0, len(text.strip()), "list", columns, style="[,", opening="[0, 0")
        if find.is_whole:
            find.is_plausible = True
            yield find
            return
    are_lone_queens = context.size == 1 and not text.strip("Q\n") and "QQ" not in text
    if are_lone_queens or _ONE_QUEEN.fullmatch(text):
        for lone in _ONE_QUEEN.finditer(text):
            kind = {"a1": "chess", "Q": "grid"}.get(lone["queen"], "list")
            place = [int(lone["queen"].endswith("1"))]
            find = Find(*lone.span("board"), kind, place, None if kind == "list" else place)
            find.is_whole = True
            yield find
        return
    finders = [models_in, fens_in, squares_in, sparse_pictures_in, pictures_in]
    are_plain_lists = context.lists_only and not re.search(r"[^0-9\s,()\[\]]", text)
    if are_plain_lists or _SHORT_LINE.fullmatch(text):
        finders = []
    for finder in (*finders, broken_lists_in, wrapped_lists_in, series_in):
        yield from (found := list(finder(text, context)))
        text = blanked(text, (find for find in found if find.is_plausible or find.kind == "grid"))
    for match in _DIGITS.finditer(text):
        yield Find(*match.span(), "digits", [int(digit) for digit in match[0]])


class Chooser:
    """Learns the sizes and styles of a file's boards from those that are beyond doubt."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._sizes = {context.size} if context.size else set()
        self._styles: set[tuple[str, str]] = set()
        self._labels: set[tuple[str, tuple[str, ...]]] = set()
        self._led_length: int | None = None
        """Lists of this length start with their size or their place in the file."""

    def boards_among(self, finds: list[Find]) -> set[Find]:
        """The finds that are boards, be they right, wrong or damaged, and any header of theirs."""
        self._drop_first_numbers(finds)
        sure = [find for find in finds if find.is_whole and find.is_plausible]
        if not (sure or self._styles):
            sure = _likeliest(finds)
        self._labels.update((find.field, outline(find.label)) for find in sure[:100])
        self._sizes.update(find.size for find in sure)
        self._styles.update((find.kind, find.style) for find in sure)
        known = set(sure)
        return {f for f in finds if f in known or f.kind == "header" or self._is_board(f)}

    def is_wanted(self, find: Find) -> bool:
        match self._context.input_format:
            case "json" | "jsonl" if find.kind == "list":
                is_its_kind = find.style[:1] in "[({"
            case "line" | "tuple":
                is_its_kind = find.kind in _LISTS
            case "pairs" | "chess" | "fen" | "grid" | "sat" as kind:
                is_its_kind = find.kind == kind
            case _:
                is_its_kind = find.kind != "header"
        return is_its_kind and self._context.wants(find.field)

    def _is_board(self, find: Find) -> bool:
        """Whether its company makes it one. If that leaves a doubt, it is a damaged one."""
        size, is_tall = max(self._sizes, default=0), find.last_line > find.line
        is_alike, fits = (find.kind, find.style) in self._styles, mostly_fit(find.columns, size)
        is_sized = find.size in self._sizes and not find.damage
        if find.kind == "digits":
            return is_sized and (is_alike or max(find.columns) <= find.size)
        if find.kind == "grid" and not find.is_plausible:
            return is_sized and bool(self._styles)
        if find.kind == "pairs" and is_alike:
            return is_sized or (fits and mostly_fit(find.rows or (), size))
        if find.kind == "pairs":
            # A solver lists its constraints as it does its variables, each with the value 1.
            is_board = is_sized and find.is_plausible and not (is_tall and {*find.columns} == {1})
            is_doubtful = is_board and is_tall  # It may be a search's progress.
        else:
            is_board = find.is_plausible or is_sized or (is_alike and fits and find.style != ":")
            is_labelled = (find.field, outline(find.label)) in self._labels
            is_doubtful = is_sized and not fits and not is_labelled
        if is_doubtful and self._labels and not self._context.mixes_bases:
            advice = f"{argument('field')} or {argument('input_format')} leaves it out"
            fault = f"starts what may be a wrong board; if it is none, {advice}"
            find.damage = Damage(0, fault, Cause.AMBIGUOUS)
        return is_board

    def _drop_first_numbers(self, finds: list[Find]) -> None:
        lists = [find for find in finds if find.kind == "list" and find.size > SMALLEST_BOARD]
        if self._led_length is None and lists:
            length = usual(find.size for find in lists)
            alike = [find for find in lists if find.size == length][:64]
            self._led_length = length if self._are_led(alike, length - 1) else 0
            # Where the rows are numbered, a line above them that counts the columns is a header.
            for find in finds[: finds.index(alike[0])][-1:]:
                if find.size + 1 == self._led_length and counts_up(find.columns):
                    find.kind = "header"
        for find in lists:
            if find.size == self._led_length:
                find.columns = find.columns[1:]
                find.is_whole, find.is_plausible = is_permutation(find.columns), True

    def _are_led(self, lists: Sequence[Find], size: int) -> bool:
        context, firsts = self._context, [find.columns[0] for find in lists]
        are_sizes, are_places = set(firsts) == {size}, len(lists) > 1 and counts_up(firsts)
        if context.lists_only or context.size == size + 1 or not (are_sizes or are_places):
            return False
        if all(find.is_whole for find in lists) and not (are_sizes and "\n" in lists[0].style):
            return False
        whole = sum(is_permutation(find.columns[1:]) for find in lists)
        if len(lists) == whole == 1 and context.size is None:
            doubt = f"was read without its first number, {size}"
            advice = f"use {argument('size', size + 1)} to keep it"
            context.note("size first", lists[0].line, f"{doubt}; {advice}")
        return 2 * whole > len(lists) or context.size == size


def _likeliest(finds: list[Find]) -> list[Find]:
    """Where none is beyond doubt: wrong boards, or else strings of digits, or else small boards."""
    if plausible := [find for find in finds if find.is_plausible]:
        return plausible
    bare = {find for find in finds if not find.label.strip()}
    digits = [
        find
        for find in finds
        if find.kind == "digits"
        if find.is_whole
        or (find in bare and min(find.columns) > 0 and max(find.columns) <= find.size)
    ]
    size = usual(find.size for find in digits)  # Any number in the text may look like one.
    return [find for find in digits if find.size == size or find in bare] or [
        find
        for find in finds
        if find.is_whole
        or (find in bare and find.kind in ("list", "chess") and mostly_fit(find.columns, find.size))
    ]


def with_headers_settled(boards: list[Find], text: str, context: Context) -> list[Find]:
    """A first list 0, 1, 2, ... may be a wrong board, or name the rows of the list after it."""
    for board in boards:
        if board.kind == "list" and "][," in board.style and counts_up(board.columns):
            board.kind = "header"  # Each number stands in brackets of its own.
    if not boards or context.lists_only or context.input_format == "csv":
        return boards
    _settle_header_of_a_column(boards[0], context)
    if len(boards) < 2:
        return boards
    first, second = boards[:2]
    is_alike = first.kind == second.kind == "list" and first.size == second.size
    if not (is_alike and first.columns[0] == 0 and counts_up(first.columns)):
        return boards
    if first.label.endswith("(array(") and text[first.end : second.start] == "), array(":
        return [replace(second, start=first.start, kind="pairs", rows=first.columns), *boards[2:]]
    if first.style == "," and context.input_format == "table":
        first.kind = "header"
    elif first.style == "," and not first.label:
        first.damage = _HEADER_OR_NOT
    return boards


def _settle_header_of_a_column(first: Find, context: Context) -> None:
    """pandas writes 0 above a column that has no name."""
    if first.style != "\n" or first.columns[0] or not is_permutation(rest := first.columns[1:]):
        return
    if context.input_format == "table":
        first.columns, first.is_whole = rest, True
    elif context.size == len(rest) or not (first.is_whole or context.size):
        first.damage = _HEADER_OR_NOT


def name_fields(text: str, first_line: int, boards: Sequence[Find]) -> None:
    """In text, a board's field is the words of its label, or else those of the heading above it."""
    lines, heading, previous, done = text.split("\n"), "", "", 0
    for board in boards:
        for line in filter(has_words, lines[done : board.line - first_line]):
            is_heading = len(line) < 80 and re.search(r"(?::|[0-9])\W*$|^#", line)
            heading = words_of(line) if is_heading else ""
        is_first_in_line = done <= board.line - first_line
        board.field = words_of(board.label) or (heading if is_first_in_line else previous)
        done, previous = board.last_line - first_line + 1, board.field
