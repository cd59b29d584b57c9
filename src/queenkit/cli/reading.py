"""The options for reading boards, and the notes that say how they were read."""

import os
import re
import shlex
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from queenkit import InputError, ReadingWarning
from queenkit.cli import exits, flags
from queenkit.errors import quoted
from queenkit.formats.reading import INPUT_FORMATS

files = click.argument(
    "files",
    nargs=-1,
    metavar="[FILE]...",
    type=flags.PATH,
    callback=lambda _context, _argument, files: files or ("-",),
)
options = flags.together(
    flags.choice(
        "--input-format",
        INPUT_FORMATS,
        f"Read FILE only as {', '.join(INPUT_FORMATS)}.  [default: by its content]",
        metavar="KIND",
    ),
    flags.choice(
        "--input-base", [0, 1], "The number of the first column in FILE.  [default: by its boards]"
    ),
    flags.number("--size", "N", "The size of the boards in FILE."),
    flags.value("--field", "NAME", "Read only the boards under this key, column or label."),
)


def announce_typing(file: str) -> bool:
    """Whether the boards will be typed in. If so it says so, or the command would seem to hang."""
    if is_typed := file == "-" and sys.stdin is not None and sys.stdin.isatty():
        exits.note("Type or paste boards, then press Ctrl-D.")
    return is_typed


@contextmanager
def notes(at_once: bool = False) -> Iterator[None]:
    """Inside it, the library's warnings become notes on standard error, by default at the end."""
    held: list[str] = []
    tell = exits.note if at_once else held.append
    with warnings.catch_warnings(action="always", category=ReadingWarning):
        warnings.showwarning = lambda message, *_, **__: tell(f"Note: {message}")
        yield
    for text in held:
        exits.note(text)


def refuse_board_as_files(files: Sequence[str], command: str) -> None:
    """`queens verify 2 4 1 3` names four files that do not exist."""
    text = " ".join(files)
    is_board = re.fullmatch(r"[\[(]?(?:[a-z]?[0-9][0-9]?+[ ,;]*+){4,}+[\])]?", text)
    if is_board and len(text) < 200 and not any(map(os.path.lexists, files)):
        raise InputError(
            f"{quoted(text, 60)} looks like a board, but {command} takes the names of files\n"
            f"Pipe the board in: echo {shlex.quote(text) if re.search('[][();]', text) else text}"
            f" | queens {command}"
        )
