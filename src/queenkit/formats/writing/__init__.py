"""Boards out: `pieces` takes what a user gives, and a `writer` for `text` or `npy` writes it."""

from queenkit.errors import InputError, one_of, quoted, zero_or_one
from queenkit.formats.files import Destination, check_destination, extension_of, open_output
from queenkit.formats.writing.pieces import Boards, as_pieces
from queenkit.formats.writing.text import LAYOUTS, Cell, TextWriter
from queenkit.formats.writing.writer import Writer, require_format_holds
from queenkit.work import Progress

__all__ = ["FORMATS", "Boards", "choose_format", "require_format_holds", "write"]

FORMATS = (*LAYOUTS, "npy")

# Other programs trust these extensions, and would fail on plain lines behind one.
_MISLEADING = {
    **dict.fromkeys(
        ["svg", "png", "jpg", "jpeg", "gif", "pdf"], "draw makes .svg and .png pictures"
    ),
    **dict.fromkeys(["gz", "bz2", "xz", "zst", "zip"], "pipe the output to a compressor"),
    **dict.fromkeys(["tsv", "xls", "xlsx", "ods"], "use .csv"),
    **dict.fromkeys(["npz", "parquet", "pkl"], "use .npy"),
}


def write(
    boards: Boards,
    file: Destination = None,
    *,
    format: str | None = None,
    base: int | None = None,
    progress: Progress | None = None,
) -> int:
    """Write one board, a slice of one, or any number of boards, and return how many there were.

    `file` is a path, which is written whole or not at all, or an open file; by default it is
    standard output. `format` is line, tuple, json, jsonl, csv, chess, fen, grid or npy; by default
    the path's extension names it, or else it is line. `base` is the number of the first column:
    1 in text and 0 in npy unless it is given. `progress` is told the rows written of one board, or
    the boards written of many.
    """
    check_destination(file, boards)
    format, base = choose_format(file, format, base)
    pieces, is_single = as_pieces(boards)
    kind: type[Writer] = TextWriter
    if format == "npy":
        from queenkit.formats.writing.npy import NpyWriter

        kind = NpyWriter
    with open_output(file) as out:
        writer = kind(out, format, base, is_single, progress)
        writer.write_all(pieces)
    return writer.boards


def choose_format(file: Destination, format: str | None, base: int | None) -> tuple[str, int]:
    """The format and base that `write` would use. Call it early to refuse before any work."""
    check_destination(file)
    if format is None:
        extension = extension_of(file)
        if advice := _MISLEADING.get(extension):
            raise InputError(f"boards are not written as {quoted('.' + extension)}; {advice}")
        format = extension if extension in FORMATS else "jsonl" if extension == "ndjson" else "line"
    one_of("the format", format, FORMATS)
    if base is None:
        return format, int(format != "npy")
    base = zero_or_one("the base", base)
    if base == 0 and format != "npy" and LAYOUTS[format].cell != Cell.NUMBER:
        raise InputError(f"the {format} format has no column numbers, so it takes no base")
    return format, base
