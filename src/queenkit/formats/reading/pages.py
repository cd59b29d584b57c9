"""Reads a text a page at a time, so that a file of any length streams. A small file is one page."""

import re
from collections.abc import Iterator
from itertools import filterfalse, islice

from queenkit.formats.reading.account import Account
from queenkit.formats.reading.boards import Boards
from queenkit.formats.reading.context import EDGE_LINES, Context
from queenkit.formats.reading.fields import Fields
from queenkit.formats.reading.finders import Chooser, finds_in, name_fields, with_headers_settled
from queenkit.formats.reading.found import Damage, Find, Located, blanked
from queenkit.formats.reading.records import Documents, Record, Value
from queenkit.formats.reading.repeats import Repeat, repeat_of
from queenkit.formats.reading.tables import Header, tables_in
from queenkit.formats.reading.text import Text

_FIRST_PAGE, _LONG_PAGE = 1 << 12, 1 << 18
_MAY_HOLD_A_BOARD = re.compile(r"[0-9]\D{0,60}+[0-9]\D{0,60}+[0-9]|[^\w\s].{0,3}[^\w\s]|[Q♛♕]|a1")


class Page:
    """A text, flattened and searched. `rest` is the lines that are neither JSON nor a table."""

    def __init__(
        self, text: str, line: int, header: Header | None, is_last: bool, context: Context
    ) -> None:
        self.line, self.lines, self._context = line, text.split("\n")[:-1], context
        self.rest = list(self.lines)
        documents = Documents(self.rest, line, context)
        if documents.open_line and not is_last:  # A later page will hold all of it.
            del self.rest[documents.open_line - line :]
        tables = tables_in(self.rest, line, header, self._has_board, context)
        self.tables = [] if context.lists_only else list(tables)
        self.records = documents.records + [row for table in self.tables for row in table.rows]
        self.in_records = [find for record in self.records for find in self._search(record)]
        self.in_text = finds_in("\n".join(self.rest) + "\n", line, context)
        self.last_line = line + len(self.rest) - 1
        if not is_last:
            self._cut(self._safe_end(len(text) > _LONG_PAGE))

    def _has_board(self, cell: str) -> bool:
        finds = self._search(Record(0, 0, [Value(cell, "", 0)]))
        return any(find.is_plausible or (find.is_whole and find.size > 3) for find in finds)

    def _search(self, record: Record) -> Iterator[Find]:
        for value in record.values:
            is_lone = value.text in ("[0]", "[1]") and value.field in ("", "answer")
            if is_lone or _MAY_HOLD_A_BOARD.search(value.text):
                value.finds = finds_in(value.text, 0, self._context)
            for find in value.finds:  # The lines of a string are not those of the file.
                find.line, find.last_line, find.field = value.line, record.last_line, value.field
                find.damage = find.damage and find.damage._replace(line=0)
                yield find

    def _safe_end(self, is_long: bool) -> int:
        """The last line up to which more text cannot change the reading, if any."""
        finds = self.in_text + self.in_records
        spans = {(find.line, find.last_line) for find in self.in_text}
        spans |= {(each.line, each.last_line) for each in self.records if each.home is None}
        if is_long and all(end < self.last_line - 500 for _, end in spans):
            return self.last_line - 250
        digits = [find for find in finds if find.kind == "digits"]
        sure = digits if 2 * sum(find.is_whole for find in digits) > len(digits) else []
        # Lists of 0 and 1 may be the first rows of a picture.
        sure += (f for f in finds if f.is_plausible and (f.kind != "list" or max(f.columns) > 1))
        # The last board may be cut short, and the one before it may have taken its first rows.
        ends = sorted({find.last_line for find in sure if find.last_line <= self.last_line})[:-2]
        return max(set(ends).difference(*(range(*span) for span in spans)), default=self.line - 1)

    def _cut(self, end: int) -> None:
        self.last_line = end
        del self.lines[end - self.line + 1 :], self.rest[end - self.line + 1 :]
        self.tables = [table for table in self.tables if table.line <= end <= table.last_line]
        self.records = [record for record in self.records if record.last_line <= end]
        self.in_records = [find for find in self.in_records if find.last_line <= end]
        self.in_text = [find for find in self.in_text if find.last_line <= end]


class Reader:
    def __init__(self, chunks: Iterator[str], context: Context) -> None:
        self._text, self._context = Text(chunks, context), context
        self._chooser = Chooser(context)
        self._account, self._fields = Account(context), Fields(context)
        self._boards: Boards | None = None
        self._shown: tuple[object, set[str]] = None, set()
        """The latest board, and the forms in which it has been shown."""

    def __iter__(self) -> Iterator[Located]:
        text, context, length, header = self._text, self._context, _FIRST_PAGE, None
        while text.held or not text.has_ended:
            start, is_last = text.start(length)
            page = Page(start, text.line, header, is_last, context)
            if not page.lines and not is_last:
                length = 4 * max(length, len(start))
                continue
            room = EDGE_LINES - len(context.opening)
            context.opening += (line[:2000] for line in page.lines[:room])
            context.closing += (line[:200] for line in page.lines[room:][-EDGE_LINES:])
            context.is_short = is_last and page.last_line == len(context.opening)
            boards, damage = self._boards_on(page)
            yield from self._each_once([b for b in boards if not damage or b.line <= damage.line])
            if damage:
                yield Located(damage.line, damage)
            text.take(sum(map(len, page.lines)) + len(page.lines), len(page.lines))
            if boards and boards[-1].last_line == page.last_line and not is_last:
                yield from self._repeated(repeat_of(page.lines, page.line, boards))
            header = page.tables[-1].header if page.tables else None  # Its table may go on.
            was_fast = text.line > page.last_line + 1
            length = _FIRST_PAGE if was_fast else min(2 * length, _LONG_PAGE)
        yield from (Located(damage.line, damage) for damage in self._account.left_open())

    def _boards_on(self, page: Page) -> tuple[list[Find], Damage | None]:
        """Those that the user wants, and the first thing around them that may be one too."""
        rest = "\n".join(page.rest)
        chosen = self._chooser.boards_among(page.in_text + page.in_records)
        found = [find for find in page.in_text if find in chosen]
        found = found if self._boards else with_headers_settled(found, rest, self._context)
        name_fields(rest, page.line, found)
        in_records = self._wanted([find for find in page.in_records if find in chosen])
        in_text = self._wanted(found)
        rest = blanked(rest, filterfalse(self._chooser.is_wanted, found), "\1")
        faults = [
            *islice(self._fields.damage_in(page.records, chosen, set(in_records)), 1),
            *islice(self._account.damage_in(rest, page.line, in_text, in_records), 1),
        ]
        boards = sorted(in_text + in_records, key=lambda board: board.line)
        if boards and not self._boards:
            self._boards = Boards(boards, self._context)
        return boards, min(faults, key=lambda damage: damage.line, default=None)

    def _wanted(self, boards: list[Find]) -> list[Find]:
        for board in boards:
            if board.kind != "header":
                self._context.meet_field(board.field)
        return list(filter(self._chooser.is_wanted, boards))

    def _each_once(self, boards: list[Find]) -> Iterator[Located]:
        """A board that is shown twice running, in two forms, counts once."""
        for located in map(self._boards.located, boards) if self._boards else ():
            latest, forms = self._shown
            if forms and located.kind not in forms and located.piece == latest:
                forms.add(located.kind)
            else:
                self._shown = located.piece, {located.kind}
                self._account.boards += 1
                yield located

    def _repeated(self, repeat: Repeat | None) -> Iterator[Located]:
        text, context = self._text, self._context
        while repeat and self._boards and context.size in (None, repeat.like.size):
            like, scan, step, above = repeat
            context.check_time()
            text.fill(_FIRST_PAGE)
            columns, used = scan(text.held)
            if not (count := len(columns) // like.size):
                return
            # A total in these lines is a running count, and they are not looked at again.
            totals, top = context.totals.items(), text.line - step
            context.totals = {wording: total for wording, total in totals if total[0] < top}
            yield from self._boards.block(like, text.line + len(above), step, columns)
            skipped = [text.line + offset for offset, line in enumerate(above) if line.strip()]
            named = min(count, EDGE_LINES)
            for line in (line + step * record for record in range(named) for line in skipped):
                context.pass_over(line)
            context.passed_over += (count - named) * len(skipped)
            self._account.boards += count
            self._shown = None, set()
            text.take(used, count * step)
