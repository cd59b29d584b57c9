"""Flattens JSON to records: an object's values as text, each with the name of its key."""

import dataclasses
import json
import re
from collections.abc import Collection
from typing import Any, NamedTuple

from queenkit.formats.reading.context import Context
from queenkit.formats.reading.found import Find
from queenkit.formats.reading.text import cleaned, outline

_MAX_DEPTH = 32
_FAILURES = 100  # Each takes time in proportion to the whole text.
_START = re.compile(
    r'(?m)^[ \t]*+(?=(?:\[\s*+){0,32}+(?:\{\s*+)?"|\[[^\n"]{0,80}"|\[[ \t]*+[\n\[])'
)
_NEXT = re.compile(r"[^\s,:]")
_PROBLEM_KEYS = ("queens", "blocked", "diagonals", "antidiagonals", "prompt")
_decode = json.JSONDecoder(strict=False).raw_decode


@dataclasses.dataclass(slots=True)
class Value:
    text: str
    field: str
    line: int
    finds: list[Find] = dataclasses.field(default_factory=list)


class Record(NamedTuple):
    """An object of JSON, or a row of a table."""

    line: int
    last_line: int
    """That of its whole document."""
    values: list[Value]
    """The items of an array count as so many values of its key."""
    keys: Collection[str] = ()
    home: str | None = None
    """The key under which an object stands, which is "" at the top."""


class Documents:
    """The JSON among some lines, which it leaves blank."""

    def __init__(self, lines: list[str], first_line: int, context: Context) -> None:
        self.records: list[Record] = []
        self.open_line = 0
        """Where a document starts that goes on past the last of the lines."""
        self._text = text = "\n".join(lines) + "\n"
        self._context, self._line, self._counted = context, first_line, 0
        position = failures = 0
        while failures < _FAILURES and (match := _START.search(text, position)):
            start = match.end()
            line, position = self._line_at(start), text.index("\n", start) + 1
            try:
                end = _decode(text, start)[1]
                position = text.index("\n", end) + 1
                if text[end:position].strip(" \t,;\n"):
                    continue
                top = Record(line, line + text.count("\n", start, end), [])
                records = [top]
                self._flatten(start, "", top, records, 0)
            except RecursionError:
                fault = f"nests brackets deeper than the limit of {_MAX_DEPTH}"
                raise context.past_limit(line, fault) from None
            except ValueError as error:
                failures += 1
                # A bare array of numbers is not waited for: it is read as text, which streams.
                if getattr(error, "pos", 0) >= len(text) and '"' in text[start:]:
                    self.open_line = self.open_line or line
                continue
            # One board on one line is left as text, where it keeps its heading.
            if len(records) > 1 or len(top.values) > 1 or re.search(r"[\n\\]", text[start:end]):
                self.records += records
                height = top.last_line - line + 1
                lines[line - first_line : line - first_line + height] = [""] * height

    def _flatten(
        self, start: int, name: str, record: Record, records: list[Record], depth: int
    ) -> int:
        """Add what starts here to the record, and its objects to the records. Returns its end."""
        self._context.check_time()
        if depth > _MAX_DEPTH:
            raise RecursionError
        text, line = self._text, self._line_at(start)
        value, end = _decode(text, start)
        if "queenkit" in record.keys and name in _PROBLEM_KEYS:  # Our own format for a puzzle.
            return end
        if _is_one_value(value):
            written = value if isinstance(value, str) else _on_one_line(text[start:end])
            record.values.append(Value(cleaned(written), name, line))
            return end
        if isinstance(value, dict):
            records.append(record := Record(line, record.last_line, [], set(value), name))
        # The members are taken from the text, which shows their lines and any key that comes twice.
        at = start + 1
        while member := _NEXT.search(text, at, end - 1):
            at = member.start()
            if isinstance(value, dict):
                name, at = _decode(text, at)
                at = _NEXT.search(text, at).start()  # type: ignore[union-attr]
            at = self._flatten(at, name, record, records, depth + 1)
        return end

    def _line_at(self, place: int) -> int:
        """Places are asked for in order."""
        self._line += self._text.count("\n", self._counted, place)
        self._counted = place
        return self._line


def _on_one_line(source: str) -> str:
    source = re.sub(r"(?<=[\[{,:])\s*?\n\s*+|(?<=\S)\s++(?=[\]},])", "", source)
    return re.sub(r"(?:\\u[0-9a-fA-F]{4})++", lambda escapes: _decode(f'"{escapes[0]}"')[0], source)


def _is_one_value(value: Any) -> bool:
    """Whether it is at most one board, and not a collection."""
    if isinstance(value, dict):  # Its keys may number the rows, or be variables.
        keys = list(value)[:4]
        shapes = set(map(outline, keys))
        is_numbered = len(keys) == 4 and len(shapes) == 1 and "0" in shapes.pop()
        return is_numbered and all(_is_cell(value[key]) for key in keys)
    if isinstance(value, list):
        return all(map(_is_cell, value[:64])) or any(map(_is_part, value[:4]))
    return True


def _is_cell(item: Any) -> bool:
    return len(item) < 4 if isinstance(item, str) else not isinstance(item, list | dict)


def _is_part(item: Any) -> bool:
    """Whether it is one queen, or one row of a picture."""
    if isinstance(item, dict):
        return 2 <= len(item) <= 3 and all(map(_is_cell, item.values()))
    if isinstance(item, str):
        is_row = len(set(item)) < 6 and not re.search(r"[2-9\n]|[a-np-w]{2}|^[?x ]*$", item)
        return len(item) > 3 and (is_row or bool(re.fullmatch(r"[^\W\d]+\(?\d+(,\d+)?\)?", item)))
    if not isinstance(item, list) or not all(map(_is_cell, item)):
        return False
    return len(item) == 2 or (len(set(item)) == 2 and set(item).isdisjoint(range(2, 99)))
