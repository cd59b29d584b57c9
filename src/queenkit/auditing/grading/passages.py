"""Cuts a reply into passages, from either end, so that a long reply need not be read whole.

A passage is a line of prose and the lines under it, down to the next line of prose. A board may
take many lines, but no prose stands between them, so no cut goes through a board.
"""

import re
from collections.abc import Iterator

# LaTeX commands and the words that stand inside a board, as in "Row 1: column 3", are not prose.
_PROSE_WORD = re.compile(
    r"(?<![\\\w{])(?=[^\W\d_]{2})"
    r"(?!(?:rows?|col|columns?|rank|file|queens?|and|or|at|in|on|true|false|null|none|[qxo]+)\b)",
    re.IGNORECASE,
)
_FIRST_WORD = re.compile(r"[\W_]*([^\W\d_]*)")
_SENTENCE_END = re.compile(r"[^\d\s.Qq][.!?] (?=[A-Z][a-z ])")
_LONG_LINE = 200  # A longer line is taken a few sentences at a time.

# A queen is written with a digit, a symbol or one of a few letters. Prose with none is skipped.
_MARK, _MARK_LETTER, _OTHER_LETTER = 1, 2, 3
_CLASSES = {
    **dict.fromkeys(b"abcdefghijklmnprstuvwyz", _OTHER_LETTER),
    **dict.fromkeys(b"QqXxO", _MARK_LETTER),
    **dict.fromkeys(b"0123456789*#@?\\", _MARK),
}
_CLASS_OF_BYTE = bytes(_CLASSES.get(byte, 0) for byte in range(256))
_IS_MARK = bytes(kind in (_MARK, _MARK_LETTER) for kind in range(256))


def from_the_start(text: str) -> Iterator[str]:
    top, start, above = 0, 0, None
    while start < len(text):
        end = text.find("\n", start) + 1 or len(text)
        if end - start > _LONG_LINE and (sentence := _SENTENCE_END.search(text, start, end)):
            end = sentence.end()
        if not (line := text[start:end]).isspace():
            if above is not None and _opens_passage(line, above):
                yield text[top:start]
                top = start
            above = line
        start = end
    yield text[top:]


def from_the_end(text: str, size: int) -> Iterator[tuple[str, bool]]:
    """The passages that have room for a board, each with whether it is complete.

    Most answers take one line, so the last line of a passage is first offered alone.
    """
    marks = _marks(text)
    end = len(text)
    while (last_mark := marks.rfind(1, 0, end)) >= 0:
        end = _next_prose_line(text, last_mark, end)
        lines = _lines_backwards(text, end)
        start, line = next(lines)
        last_line = start
        for offset, above in lines:
            if _opens_passage(line, above):
                break
            if start == last_line and marks.count(1, start, end) >= size:
                yield line, False
            start, line = offset, above
        if 2 * marks.count(1, start, end) > size:
            yield text[start:end], True
        end = start


def _marks(text: str) -> bytes:
    """1 for each character that may be a queen. The q of "queen" and the x of "next" are not."""
    classes = text.encode("ascii", "replace").translate(_CLASS_OF_BYTE)
    return classes.replace(bytes([_MARK_LETTER, _OTHER_LETTER]), b"\0\0").translate(_IS_MARK)


def _opens_passage(line: str, above: str) -> bool:
    """Lines that begin alike may be one board: "The queen of row 1 ...", "The queen of row 2"."""
    return _first_word(line) != _first_word(above) and _PROSE_WORD.search(line) is not None


def _first_word(line: str) -> str:
    """Empty if the line begins with a number."""
    return match[1] if (match := _FIRST_WORD.match(line)) else ""


def _next_prose_line(text: str, offset: int, end: int) -> int:
    line_end = text.find("\n", offset, end)
    word = _PROSE_WORD.search(text, line_end, end) if line_end >= 0 else None
    return text.rfind("\n", 0, word.start()) if word else end


def _lines_backwards(text: str, end: int) -> Iterator[tuple[int, str]]:
    """The offset and the text of each line that is not blank."""
    while end > 0:
        start = text.rfind("\n", 0, end - 1) + 1
        reach = _LONG_LINE
        while end - start > reach:
            if sentence := _SENTENCE_END.search(text, end - reach, end):
                start = sentence.end()
            reach *= 2
        if not (line := text[start:end]).isspace():
            yield start, line
        end = start
