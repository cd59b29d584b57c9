"""Files of records, such as evaluation logs: JSON, JSON Lines and CSV, one record at a time.

A record is a line of JSON Lines, an element of a JSON array, a row of a table, or a JSON object
that stands by itself. Only one is in memory at once.
"""

import csv
import json
import re
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from queenkit.errors import InputError, LimitError
from queenkit.formats.sources import EmptyError, Source, open_input

BROKEN = object()
"""It stands for a line that is not JSON, or a row with more cells than the header."""

MAX_RECORD = 10**9  # Characters.

Records = Iterator[tuple[int, Any]]
"""Each record with the line on which it starts."""

_HEAD = 1 << 20
_HEAD_LINES = 100
_NO_RECORD = re.compile(r"\s*(?:$|```|//|#)")
_NO_ROW = re.compile(r"\s*+(?:```)?")
_DOCUMENT = re.compile(r"""[\s\[]*\{\s*["']|\s*\[\s*(?:"|null|\[)""")
_MOST_TITLES = 10
_TEXT_AFTER = re.compile(r"\]\s*+[A-Za-z][^\]\"]*+$")
_BOARD_AND_PROSE = re.compile(r"[][0-9,\s]*\]\s*+[A-Za-z][^{]*+$")
_KEY = re.compile(r'"(\w++)" ?:')
_GAP = re.compile(r"(?:[\s,]+|```\w*)*+")
_COLUMN_NAME = re.compile(r"(?![A-Za-z][0-9]+$|[QqXxOo]+$)(?:[^\W\d][^\n]{0,79})?")


@contextmanager
def open_records(
    source: Source, names: Container[str], check: Callable[[], None]
) -> Iterator["RecordFile"]:
    """A copy of the source's text, so that even a pipe can be gone through several times."""
    with SpooledTemporaryFile(_HEAD, "w+", encoding="utf-8", newline="\n") as copy:
        with open_input(source, lambda *_: check()) as opened, suppress(EmptyError):
            if opened.is_npy:
                raise InputError(f"{opened.name} is a NumPy file, not text")
            for chunk in opened.text():
                copy.write(chunk)
        yield RecordFile(copy, opened.name, names, check)


class RecordFile:
    """A seekable text file, which is read anew for each pass. `kind` is None for other text.

    `names` are column names and keys, in lower case, that mark a file as one of records even where
    its shape alone would not. `check` is called often, and may raise to end the work.
    """

    def __init__(
        self, file: IO[str], name: str, names: Container[str], check: Callable[[], None]
    ) -> None:
        self.file, self.name, self._check = file, name, check
        self._decoder = json.JSONDecoder(strict=False, object_hook=self._checked)
        self._delimiter, self._titles = ",", 0
        file.seek(0)
        self.kind = self._kind(file.read(_HEAD).split("\n"), names)

    def __iter__(self) -> Records:
        self.file.seek(0)
        for _ in range(self._titles):
            self.file.readline()
        readers = {"JSON": self._values, "JSON Lines": self._lines, "CSV": self._rows}
        return readers[self.kind]() if self.kind else iter(())

    def _kind(self, head: list[str], names: Container[str]) -> str | None:
        """It also counts the lines of text above the records."""
        places = [place for place, line in enumerate(head) if not _NO_RECORD.match(line)]
        if not places:
            return None
        self._titles = places[0]
        if kind := self._json_kind([head[place] for place in places[:_HEAD_LINES]]):
            return kind
        # Records may also follow a title, or stand among a program's other output.
        if any(key.lower() in names for key in _KEY.findall("\n".join(head))):
            for place in places:
                self._titles, (first, *more) = place, head[place : place + 3]
                if first.startswith(("{", "[")) and _DOCUMENT.match("".join([first, *more])):
                    return "JSON Lines" if isinstance(self._parsed(first), dict) else "JSON"
        for place in places[:-1][:_MOST_TITLES]:
            self._titles = place
            if self._is_header(head[place], names, is_first=place == places[0]):
                return "CSV"
        return None

    def _json_kind(self, lines: list[str]) -> str | None:
        """Lists of numbers among lines of text are a program's log, and not records."""
        values = [self._parsed(line) for line in lines]
        opening = lines[0].lstrip()[0]
        goes_on = values[0] is BROKEN and _DOCUMENT.match("".join(lines[:3]))
        if opening == "[" and (goes_on or (len(lines) == 1 and values[0] is not BROKEN)):
            is_prose = _TEXT_AFTER.search(lines[-1]) or _BOARD_AND_PROSE.match("".join(lines))
            return None if is_prose else "JSON"
        if all(line.startswith("{") for line in lines) and values.count(BROKEN) < len(lines):
            return "JSON Lines"
        if opening == "{" and goes_on:
            return "JSON"
        whole = sum(isinstance(value, dict | list | str | None) for value in values)
        has_text = any(isinstance(value, dict | str) for value in values)
        return (
            "JSON Lines" if whole == len(lines) or (has_text and 2 * whole > len(lines)) else None
        )

    def _is_header(self, line: str, names: Container[str], is_first: bool) -> bool:
        self._delimiter = max(",;\t", key=line.count)
        cells = next(csv.reader([line[:10_000]], delimiter=self._delimiter))
        is_named_so = self.name.lower().endswith((".csv", ".tsv"))
        if (len(cells) > 1 or is_named_so) and any(cell.strip().lower() in names for cell in cells):
            return True
        # In a sentence, a space follows the comma.
        are_words = len(cells) > 2 and all(cell.strip().isidentifier() for cell in cells)
        cells = [cell.strip() if is_named_so or are_words else cell for cell in cells]
        are_names = len([*filter(None, cells)]) > 1 and all(map(_COLUMN_NAME.fullmatch, cells))
        return are_names and (is_first or is_named_so)

    def _checked(self, value: dict[str, Any]) -> dict[str, Any]:
        self._check()
        return value

    def _parsed(self, line: str) -> Any:
        try:
            return self._decoder.decode(line)
        except (ValueError, RecursionError):
            return BROKEN

    def _lines(self) -> Records:
        for number, line in enumerate(self.file, self._titles + 1):
            self._check()
            if not _NO_RECORD.match(line):
                yield number, self._parsed(line.rstrip().removesuffix(","))

    def _values(self) -> Records:
        """The elements of an array, or else values that follow each other, as jq prints them."""
        text, line = self.file.read(_HEAD).lstrip(), self._titles + 1
        in_array = text.startswith("[")
        at = int(in_array)
        while True:
            self._check()
            start = gap.end() if (gap := _GAP.match(text, at)) else at
            line, at, fault = line + text.count("\n", at, start), start, None
            if in_array and text.startswith("]", at):
                at, in_array = at + 1, False
                continue
            try:
                value, end = self._decoder.raw_decode(text, at)
            except (ValueError, RecursionError) as error:
                end, fault = len(text), error
            # What has been read may end within the value. Doubling it keeps the work linear.
            if end == len(text) and (more := self.file.read(max(_HEAD, len(text) - at))):
                if len(text) - at > MAX_RECORD:
                    raise LimitError(f"{self.name}, line {line}: a record may have at most 1 GB")
                text, at = text[at:] + more, 0
            elif at == len(text) and not in_array:
                return
            elif fault:
                line += text.count("\n", at, getattr(fault, "pos", at))
                cause = getattr(fault, "msg", "it is nested too deep, or has a huge number")
                cause = "it is cut short" if at == len(text) else cause.removesuffix(" at")
                raise InputError(f"{self.name}, line {line}: bad JSON: {cause}")
            else:
                yield line, value
                line, at = line + text.count("\n", at, end), end

    def _rows(self) -> Records:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD))
        rows = csv.reader(self.file, delimiter=self._delimiter, strict=True)
        header: list[str] = []
        line = self._titles + 1
        try:
            for row in rows:
                self._check()
                if not header:
                    header = [cell.strip() for cell in row]
                    if len(set(named := [*filter(None, header)])) < len(named):
                        raise InputError(f"{self.name}, line {line}: two columns have one name")
                elif not _NO_ROW.fullmatch("".join(row)):
                    cells = zip(header, map(_cell, row), strict=False)
                    yield line, BROKEN if any(row[len(header) :]) else dict(cells)
                line = self._titles + rows.line_num + 1
        except csv.Error as error:
            raise InputError(f"{self.name}, line {line}: bad CSV: {error}") from None


def _cell(text: str) -> Any:
    """A data frame writes its numbers and its lists as JSON would, but for the quotes."""
    try:
        value = json.loads(text.replace("'", '"')) if text[:1] in "[0123456789" else text
    except (ValueError, RecursionError):
        return text or None
    return value
