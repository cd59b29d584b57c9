"""Where output goes. A path gets the whole file or keeps what it had."""

import io
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from typing import IO, Any, BinaryIO, TypeGuard, cast

from queenkit.errors import InputError, ResourceError, argument, one_of, quoted

Destination = str | os.PathLike[str] | IO[Any] | None


def open_output(file: Destination) -> AbstractContextManager[BinaryIO]:
    """A binary file for a path, an open file of either kind, or None or "-" for standard output.

    A path is written beside its place and moved there at the end. A device or a FIFO is written
    directly. A text file takes UTF-8, in writes that hold whole characters.
    """
    if (path := path_of(file)) is not None:
        from queenkit.formats.atomic import open_path

        return open_path(path)
    return _borrow(_open_file(file))


def check_destination(file: Destination, *inputs: object) -> None:
    """Refuse what `open_output` would, and open nothing. Call it before long work.

    `inputs` are what the same call reads. The output may not replace any that is a path, an open
    file, or a reading with such a `_source`.
    """
    if (path := path_of(file)) is None:
        _open_file(file)
        return
    from queenkit.formats.atomic import check_path

    check_path(path, filter(None, map(_name_of, inputs)))


def _name_of(given: object) -> str | None:
    source = getattr(given, "_source", given)
    name = getattr(source, "name", None) if hasattr(source, "read") else source
    return os.fsdecode(name) if isinstance(name, str | os.PathLike) else None


def _open_file(file: Any) -> IO[Any]:
    file = sys.stdout if file is None or isinstance(file, str) else file
    if file is None:
        raise ResourceError("standard output is closed")
    if not hasattr(file, "write"):
        raise InputError(f"the output must be a path or an open file, not {quoted(file)}")
    # A user's own file class may inherit a `writable` that says False, so it is not asked.
    standard = type(file).__module__ in ("io", "_io")
    if standard and (file.closed or not file.writable()):
        raise InputError("the output file is not open for writing")
    return cast(IO[Any], file)


def is_file(source: object) -> TypeGuard[str | os.PathLike[str] | IO[Any]]:
    """Whether it is a path or a file to read, rather than boards that are already in Python."""
    return isinstance(source, str | os.PathLike) or hasattr(source, "read")


def path_of(file: Destination) -> str | None:
    return os.fsdecode(file) if isinstance(file, str | os.PathLike) and file != "-" else None


def extension_of(file: Destination) -> str:
    """In lower case and without its dot; empty if the destination is not a path."""
    _, dot, extension = os.path.split(path_of(file) or "")[1].rpartition(".")
    return extension.lower() if dot else ""


def output_format(file: Destination, format: str | None, by_extension: Mapping[str, str]) -> str:
    """The format named, or else the one that the extension implies. It checks the destination."""
    check_destination(file)
    if format is not None:
        return one_of("the format", format, dict.fromkeys(by_extension.values()))
    if (extension := extension_of(file)) not in by_extension:
        known = ", ".join(f".{each}" for each in by_extension if each)
        raise InputError(
            f"the extension {quoted('.' + extension)} is none of {known}; use one, or give "
            f"{argument('format')}"
        )
    return by_extension[extension]


class _TextAsBinary(io.RawIOBase):
    def __init__(self, file: IO[str]) -> None:
        self._file = file

    def write(self, data: Any) -> int:
        self._file.write(str(data, "utf-8"))
        return len(data)


def takes_bytes(file: BinaryIO) -> bool:
    """Whether what `open_output` gave can hold more than text."""
    return not isinstance(file, _TextAsBinary)


@contextmanager
def _borrow(file: IO[Any]) -> Iterator[BinaryIO]:
    binary: Any = file
    if isinstance(file, io.TextIOBase) or hasattr(file, "encoding"):
        file.flush()
        direct = file is sys.stdout and hasattr(file, "buffer")
        binary = sys.stdout.buffer if direct else _TextAsBinary(file)
    if isinstance(binary, io.FileIO):  # Without a buffer, a file may take only part of a write.
        with open(binary.fileno(), "wb", closefd=False) as buffered:
            yield buffered
    else:
        yield binary
        file.flush()
