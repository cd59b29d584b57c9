"""Standard output and standard error, where they are not a terminal.

A reader such as `head` may leave at any time. What it would have read is dropped, so that a check
still ends with its verdict.
"""

import errno
import io
import sys
from typing import Any, TextIO

_CLOSED = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class _Outlet(io.FileIO):
    stops_writer = False

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in _CLOSED:
                raise
            if self.stops_writer and self.fileno() == 1:
                raise BrokenPipeError from None
            return memoryview(data).nbytes


def stop_when_unread() -> None:
    """For results that may never end: a write that nobody reads raises BrokenPipeError."""
    _Outlet.stops_writer = True


def take_over() -> None:
    """A pipe then gets the same bytes as a file of -o on every system: UTF-8 and line feeds."""
    sys.stdout, sys.stderr = _reopened(sys.stdout), _reopened(sys.stderr)


def _reopened(stream: TextIO | None) -> TextIO | None:
    if stream is None or stream.isatty():
        return stream
    binary = io.BufferedWriter(_Outlet(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(binary, "utf-8", "backslashreplace", "\n", line_buffering=True)
