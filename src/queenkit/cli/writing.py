"""The options for writing boards, and what a terminal gets when no format is named."""

import sys
from typing import NamedTuple

import click

from queenkit import Board, BoardStream, InputError, Placement, Problem, Rows, write
from queenkit.cli import clock, exits, flags, progress
from queenkit.formats.files import open_output
from queenkit.formats.writing import FORMATS, Boards, choose_format, require_format_holds
from queenkit.formats.writing.pieces import as_pieces
from queenkit.stream import Block

_LARGEST_DRAWN = 32
_LONGEST_LINE = 1000
_SHOWN_AT_EACH_END = 5


class Writer(NamedTuple):
    format: str | None
    base: int | None
    output: str | None

    def check(self, size: int = 1, rows: int | None = None) -> None:
        """Before long work, refuse what cannot take so many `rows` of boards of this size."""
        format, _ = choose_format(self.output, self.format, self.base)
        require_format_holds(format, size, rows or size)
        if self.format == "npy" and is_terminal(self.output):
            raise InputError("the npy format is binary; write it to a file with -o, or to a pipe")

    def write(self, boards: Boards, problem: Problem | None = None) -> int:
        """Returns how many boards there were. A picture of one has the marks of `problem`."""
        self.check()
        if self.format is None and is_terminal(self.output):
            return _show(boards, self.base, problem)
        with progress.line("Writing", hidden=is_terminal(self.output)) as shown:
            return write(
                boards, self.output, format=self.format, base=self.base, progress=clock.timed(shown)
            )


options = flags.together(
    flags.choice(
        "--format", FORMATS, "How to write boards.  [default: by the extension of -o, else line]"
    ),
    flags.choice("--base", [0, 1], "The number of the first column.  [default: 1, and 0 for npy]"),
    flags.output,
    flags.gathered("writer", Writer),
)


def is_terminal(output: str | None) -> bool:
    return output in (None, "-") and sys.stdout is not None and sys.stdout.isatty()


def write_text(text: str, output: str | None) -> None:
    with open_output(output) as file:
        file.write(text.encode())


def _show(boards: Boards, base: int | None, problem: Problem | None) -> int:
    """A picture of one small board, and otherwise lines: of a long one, only the ends."""
    pieces, is_single = as_pieces(boards)
    count, is_shortened = 0, False
    for piece in pieces:
        if isinstance(piece, Block) and piece.size <= _LONGEST_LINE:
            count += write(BoardStream([piece]), base=base)
            continue
        for board in piece.singles():
            count += 1
            is_drawn = is_single and isinstance(board, Board | Placement) and _draw(board, problem)
            if isinstance(board, Rows) and len(board) > _LONGEST_LINE:
                click.echo(_ends(board, base))
                is_shortened = True
            elif isinstance(board, Rows):
                write(board, base=base)
            elif not is_drawn:
                write(board, format="chess" if board.queens else "fen")
    if is_shortened:
        exits.note(
            "Shortened for the terminal. For all of it, use -o FILE, a pipe or --format line."
        )
    return count


def _draw(board: Board | Placement, problem: Problem | None) -> bool:
    """Returns whether the board is small enough to be drawn."""
    from queenkit.drawing.panel import answer_panel
    from queenkit.drawing.terminal import cell_width, screen_of, to_text

    screen = screen_of(sys.stdout)
    if is_small := board.size <= _LARGEST_DRAWN and cell_width(board.size, screen) is not None:
        click.echo(to_text([answer_panel(board, problem)], screen) + "\n")
    return is_small


def _ends(rows: Rows, base: int | None) -> str:
    head, tail = (
        " ".join(str(column + (base != 0)) for column in end)
        for end in (rows[:_SHOWN_AT_EACH_END], rows[-_SHOWN_AT_EACH_END:])
    )
    return f"{head} ... ({len(rows) - 2 * _SHOWN_AT_EACH_END:,} more) ... {tail}"
