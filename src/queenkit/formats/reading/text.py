"""A file's text in whole lines, and the shapes of text that every step of the reader speaks of."""

import re
import unicodedata
from array import array
from collections.abc import Iterator

from queenkit._native import reading as native
from queenkit.formats.reading.context import Context
from queenkit.machine import byte_size, require_memory

MAX_PAGE = 256 << 20
"""The most characters that a line, a board or a JSON document may have, plain numbers aside."""
STAND_IN = 10**30
"""From here on, a number may stand for a run of numbers that was cut out of a very long line."""

# These words only ever add a doubt. Without them, a line of them would pass as prose.
PLACEHOLDER = r"(?:\?{1,9}+|\b(?i:none|null|nil|nan|na|n/a|inf|undefined|false)\b|\#[A-Z/0]+[!?])"

_LONG_LINE = 1 << 16
_COLOUR = re.compile(r"\x1b\[[0-9;?]*+[A-Za-z]|[\ufe0e\ufe0f\ufeff\u200b]")
_TOKEN = re.compile(r"[^\W\d_]+|[0-9]+(?:\.[0-9]+)?|\S")
_NO_WORD = re.compile(
    rf"{PLACEHOLDER}|\b[a-z]None\b|\bQ[a-z](?=[0-9])|\w{{0,4}}Q\w{{0,4}}(?=/)|(?<=/)\w{{0,4}}Q\w{{0,4}}"
)
# Two different letters, an ideograph, a letter that names a value, or a header such as "x,y".
_WORD = re.compile(
    r"([^\W\d_])(?!\1)[^\W\d_]|[\u3040-\ud7ff]|(?<!\w)[^\W\d_] ?[=:]|^\W*[a-z],(?:[a-z],)*[yc]\W*$"
)
_RUN_START = re.compile(r"(?<=[0-9][ ,;])[0-9]|(?<=[0-9], )[0-9]")


def outline(text: str) -> tuple[str, ...]:
    """The words and signs with which a text starts, with each number as 0."""
    return tuple("0" if token[0].isdigit() else token for token in _TOKEN.findall(text[:300]))


def has_words(text: str) -> bool:
    return bool(_WORD.search(text) and _WORD.search(_NO_WORD.sub("?", text)))


def words_of(label: str) -> str:
    """The name of a field in text. A call that builds the board is no part of it."""
    label = re.sub(r"\b(?:np\.)?array\w*\(.*", "", label[:300])
    return " ".join(re.findall(r"[^\W\d]\w*(?:-\w+)*", label))


def is_rule(line: str) -> bool:
    """Whether a line only draws a border."""
    return bool(re.fullmatch(r"[-=+|:_~\s\u2500-\u257f]++", line) and line.strip(" \t|│║┃"))


def cleaned(text: str) -> str:
    """Without colours, and with plain digits and spaces. The reader keeps NUL for its own use."""
    if not text.isascii() or "\x1b" in text:
        text = unicodedata.normalize("NFKC", _COLOUR.sub("", text)).replace("\u2212", "-")
    return text.replace("\0", "\ufffd")


class Text:
    """`held` is the whole lines that have been read but not yet taken. The first is `line`."""

    def __init__(self, chunks: Iterator[str], context: Context) -> None:
        self.held, self.line, self.has_ended = "", 1, False
        self._chunks, self._context, self._rest = chunks, context, ""

    def fill(self, length: int) -> None:
        """Hold at least so many characters, unless the file ends before."""
        parts, held = [self.held], len(self.held)
        while held < length and not self.has_ended:
            if held > MAX_PAGE:
                raise self._too_long(self.line, "starts a board or a document that is")
            parts.append(cleaned(self._lines(parts)))
            held += len(parts[-1])
        self.held = "".join(filter(None, parts))

    def start(self, length: int) -> tuple[str, bool]:
        """The first whole lines that have so many characters, and whether they are the last."""
        self.fill(length + 1)
        end = self.held.find("\n", length) + 1 or len(self.held)
        self.fill(end + 1)
        if self._context.runs:  # Their numbers can be taken only once, so nothing is put off.
            return self.held, True
        return self.held[:end], self.has_ended and end == len(self.held)

    def take(self, length: int, lines: int) -> None:
        self.held, self.line = self.held[length:], self.line + lines

    def _lines(self, before: list[str]) -> str:
        parts, length, has_run = [self._rest], len(self._rest), False
        while chunk := next(self._chunks, ""):
            if end := chunk.rfind("\n") + 1:
                self._rest = chunk[end:]
                return "".join([*parts, chunk[:end]])
            parts.append(chunk)
            length += len(chunk)
            if length > MAX_PAGE:
                raise self._too_long(self.line + sum(part.count("\n") for part in before), "is")
            if length > _LONG_LINE and not has_run:
                parts, has_run = [self._without_run("".join(parts))], True
                if end := parts[0].rfind("\n") + 1:
                    self._rest = parts[0][end:]
                    return parts[0][:end]
        self.has_ended, self._rest = True, ""
        return "".join(parts) + "\n" * any(parts)

    def _without_run(self, text: str) -> str:
        """A list of 10^9 columns does not fit in memory as text, so it is scanned as it comes."""
        first = _RUN_START.search(text, 256)
        if not first:
            return text
        run, rest = array("i"), text[first.start() :].encode()
        while True:
            numbers = array("i", [0]) * (len(rest) // 2 + 1)
            count, used = native.scan_run(memoryview(rest), memoryview(numbers))
            has_stopped = len(rest) - used > 4 * native.SCAN_MARGIN
            if not run and (has_stopped or not count):
                return text
            require_memory(4 * count + len(run), "so long a list", "check it on a larger machine")
            run += numbers[:count]
            rest = rest[used:]
            if has_stopped or not (chunk := next(self._chunks, "")):
                break
            rest += chunk.encode()
        stand_in = STAND_IN + self.line + len(self._context.runs)
        self._context.runs[stand_in] = run
        separator = re.split("[0-9]", text[first.start() - 3 : first.start()])[-1]
        return f"{text[: first.start()]}{stand_in}{separator}{rest.decode()}"

    def _too_long(self, line: int, subject: str) -> Exception:
        fault = f"{subject} longer than the limit of {byte_size(MAX_PAGE)}"
        return self._context.past_limit(line, fault)
