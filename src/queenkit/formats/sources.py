"""Opening what a user hands over, as text. Everything that reads a user's file starts here."""

import codecs
import gzip
import io
import json
import os
import stat
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO, Any

from queenkit.errors import InputError, LimitError, printable, quoted
from queenkit.machine import byte_size
from queenkit.work import Progress

Source = str | os.PathLike[str] | IO[Any]
"""A path, "-" for standard input, or an open file, be it text or binary."""

CHUNK_SIZE = 1 << 18

_HEAD_BYTES = 16
_NPY = b"\x93NUMPY"
_SPREADSHEET = "a spreadsheet, a document or an archive; save it as CSV, JSON or text"
_OTHER_FILES = {
    b"PK\x03\x04": _SPREADSHEET,
    b"\xd0\xcf\x11\xe0": _SPREADSHEET,
    _NPY: "a NumPy file, not text",
    b"\x89PNG": "a picture, not text",
    b"\xff\xd8\xff": "a picture, not text",
    b"%PDF-": "a PDF document, not text",
}


class EmptyError(InputError):
    """A source holds nothing. To some callers that is an answer: there are no boards."""


class Input:
    """An open source, unpacked if it is a gzip file. It can be read once, as `binary` or `text`."""

    def __init__(self, file: IO[Any], name: str, progress: Progress | None) -> None:
        self.name = name
        self.length = _length(file)
        self.binary = self._stored = Bytes(file, name, self.report_progress)
        self._progress = progress
        if self.binary.peek().startswith(b"\x1f\x8b"):
            self.binary = Bytes(gzip.GzipFile(fileobj=self._stored), name, self.report_progress)
        self.is_npy = self.binary.peek().startswith(_NPY)

    def report_progress(self) -> None:
        if self._progress:
            self._progress(self._stored.position, self.length)

    def text(self) -> Iterator[str]:
        """The text in chunks, in which every line ends with a line feed."""
        head = self.binary.peek()
        for signature, kind in _OTHER_FILES.items():
            if head.startswith(signature):
                raise InputError(f"{self.name} is {kind}")
        encoding = json.detect_encoding(head)
        if not (start := head[:4096].decode(encoding, "replace")):
            raise EmptyError(f"{self.name} is empty")
        if "\0" in start:
            raise InputError(f"{self.name} is not a text file")
        # A TextIOWrapper would wait for a pipe to fill its chunk. It would also see a blank line in
        # the two returns and a line feed with which Python's csv module ends a row on Windows.
        decoder = codecs.getincrementaldecoder(encoding)("replace")
        decode = io.IncrementalNewlineDecoder(decoder, translate=False).decode
        translate = io.IncrementalNewlineDecoder(None, translate=True).decode
        for data in chain(iter(self.binary.read1, b""), [b""]):
            text = decode(data, not data)
            if "\r" in text:  # A search for two characters is many times slower than for one.
                text = text.replace("\r\n", "\n")
            if chunk := translate(text, not data):
                yield chunk


class Bytes(io.BufferedIOBase):
    """Any open file as bytes that can be peeked at. It never closes the file."""

    def __init__(self, file: Any, name: str, on_read: Callable[[], None]) -> None:
        self.position = 0
        # read1 returns what a pipe has, rather than waiting for a whole chunk.
        self._read = getattr(file, "read1", file.read)
        self.name, self._on_read = name, on_read
        self._held, self._has_ended = b"", False

    def peek(self, least: int = _HEAD_BYTES) -> bytes:
        """At least so many of the next bytes, unless the file ends before."""
        parts, length = [self._held], len(self._held)
        while length < least and not self._has_ended:
            parts.append(self._more())
            length += len(parts[-1])
        self._held = b"".join(filter(None, parts))
        return self._held

    def read1(self, size: int = -1) -> bytes:
        return self.read(min(len(self.peek(1)), CHUNK_SIZE))

    def read(self, size: int | None = -1) -> bytes:
        assert size is not None
        data = self.peek(size)
        self._held = data[size:]
        return data[:size]

    def _more(self) -> bytes:
        try:
            chunk = self._read(CHUNK_SIZE)
        except UnicodeError:
            raise InputError(
                f"{self.name} is not in the encoding it was opened with; pass its path instead"
            ) from None
        except EOFError:
            raise InputError(f"{self.name} is a gzip file that was cut short") from None
        except (gzip.BadGzipFile, zlib.error):
            raise InputError(f"{self.name} is a damaged gzip file") from None
        data = chunk.encode(errors="replace") if isinstance(chunk, str) else chunk
        self.position += len(data)
        self._has_ended = not data
        self._on_read()
        return data


@contextmanager
def open_input(source: Source, progress: Progress | None = None) -> Iterator[Input]:
    """Open a source. A file that the caller opened is left open."""
    if isinstance(source, str) and source == "-":
        if sys.stdin is None:
            raise InputError("standard input is closed")
        yield Input(getattr(sys.stdin, "buffer", sys.stdin), "standard input", progress)
    elif isinstance(source, str | os.PathLike):
        with _open_path(path := os.fsdecode(source)) as file:
            yield Input(file, printable(path), progress)
    elif hasattr(source, "read"):
        name = getattr(source, "name", None)
        yield Input(source, printable(name) if isinstance(name, str) else "the input", progress)
    else:
        raise InputError(f"expected a path or an open file, not {quoted(source)}")


def read_text(source: Source, limit: int) -> tuple[str, str]:
    """The name of a source, for messages, and its whole text of at most `limit` bytes."""
    with open_input(source) as opened:
        chunks, length = [], 0
        for chunk in opened.text():
            chunks.append(chunk)
            length += len(chunk)
            if max(length, opened.length or 0) > limit:
                raise LimitError(f"{opened.name} is larger than the limit of {byte_size(limit)}")
    text = "".join(chunks)
    if not text.strip():
        raise EmptyError(f"{opened.name} is empty")
    return opened.name, text


def _open_path(path: str) -> IO[bytes]:
    try:
        return open(path, "rb")  # noqa: PTH123  # Path("") would name the current directory.
    except FileNotFoundError:
        raise InputError(f"there is no file named {quoted(path, 200)}") from None
    except IsADirectoryError:
        raise InputError(f"{printable(path)} is a directory, not a file") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {quoted(path, 200)}: {reason}") from None


def _length(file: IO[Any]) -> int | None:
    try:
        status = os.fstat(file.fileno())
    except (AttributeError, OSError, ValueError):
        return None
    return status.st_size if stat.S_ISREG(status.st_mode) else None
