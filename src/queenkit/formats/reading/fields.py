"""Accounts for the values of JSON and of tables: a field that holds one board holds only boards."""

import re
from collections import Counter
from collections.abc import Iterator
from copy import copy
from itertools import chain, compress

from queenkit.errors import argument, quoted
from queenkit.formats.reading.account import Account, no_board
from queenkit.formats.reading.context import Context
from queenkit.formats.reading.finders import with_lines
from queenkit.formats.reading.found import Damage, Find
from queenkit.formats.reading.outcomes import note_total
from queenkit.formats.reading.records import Record, Value

# These words only add a doubt: the boards may be an answer key, and a text beside them the answer.
_KEY = re.compile(r"(?i)expect|target|gold|key|reference|truth|correct")
_HANDED_IN = re.compile(
    r"(?i)submi[ts]|respons|repl[yi]|predict|complet[ie]on|attempt|guess|.[_ ]answer|actual|output"
    r"|^(?:mine|got)$|^my[_ ]"
)
_NUMBER = re.compile(r"(?i)[0-9.e+-]+|true|false")
_BLANK = re.compile(r"null|\[[-0-9, ]{0,11}\]|")


class Fields:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._fields: set[str] = set()
        """Those that hold boards."""
        self._places: set[str | None] = set()
        """Those, and the fields that hold objects with boards."""
        self._keys: set[str] = set()
        """All the keys of the records that have boards."""

    def damage_in(
        self, records: list[Record], found: set[Find], wanted: set[Find]
    ) -> Iterator[Damage]:
        """Of the boards that were `found`, the user may want only some."""
        context, sizes = self._context, {board.size for board in wanted}
        held = [{v.field for v in each.values if wanted.intersection(v.finds)} for each in records]
        for record, fields in compress(zip(records, held, strict=True), held):
            self._fields |= fields
            self._places |= fields | ({record.home} - {None})
            self._keys.update(record.keys)
        times = Counter(value.field for record in records for value in record.values)
        for record, fields in zip(records, held, strict=True):
            is_in_place = record.home in self._places and self._places.isdisjoint(record.keys)
            if is_in_place and (context.field is None or self._keys.intersection(record.keys)):
                missing = quoted(name) if (name := min(self._fields)) else "a board"
                yield Damage(record.line, f"holds an object without {missing}")
            for value in record.values:
                context.check_time()
                if found.intersection(value.finds):
                    yield from self._around(value, [f for f in value.finds if f in wanted])
                elif value.field in self._places:
                    yield no_board(value.line, value.text, value.field)
                elif not _NUMBER.fullmatch(value.text):
                    yield from self._beside(value, record, fields, sizes)
                elif times[value.field] == 1 and value.text.isdigit():  # A total comes once.
                    note_total(f"{value.field}: {value.text}", value.line, sizes, context)

    def _around(self, value: Value, boards: list[Find]) -> Iterator[Damage]:
        """A value that holds more than its board is accounted for as a file is."""
        if boards and boards[0].end - boards[0].start < len(value.text):
            account = Account(Context("", check_time=self._context.check_time))
            account.boards = len(boards)
            boards = with_lines(list(map(copy, boards)), value.text, 1)
            for damage in chain(account.damage_in(value.text, 1, boards), account.left_open()):
                yield damage._replace(line=value.line)

    def _beside(
        self, value: Value, record: Record, fields: set[str], sizes: set[int]
    ) -> Iterator[Damage]:
        """Beside the `fields` with boards, one without any may still be meant as the answer."""
        if not fields or self._context.field is not None:
            return
        others = len(record.keys) - len(fields)
        is_among_boards = others < len(fields) or (others == 1 and _BLANK.fullmatch(value.text))
        is_handed_in = _HANDED_IN.search(value.field) and not any(map(_HANDED_IN.search, fields))
        is_beside_key = is_handed_in or all(map(_KEY.search, self._fields))
        is_as_long = re.match(r"\[ ?null", value.text) and value.text.count(",") + 1 in sizes
        if is_beside_key or is_as_long or (is_among_boards and record.home is not None):
            fault = no_board(value.line, value.text, value.field).fault
            advice = f"If only one field holds the answers, name it with {argument('field')}."
            yield Damage(value.line, f"{fault}\n{advice}")
