"""Write the boards in FILE in another format.

FILE may hold lists of columns, pairs, grids, chess squares, FEN, JSON, CSV, a table or a
solver's output, and is recognised by its content. Without FILE, or with -, it reads standard
input. Wrong boards are converted too.

\b
Examples:
  queens convert answers.txt -o answers.json
  echo a2 b4 c1 d3 | queens convert --format grid
"""

from typing import Any

import click

from queenkit import read
from queenkit.cli import flags, progress, reading, writing
from queenkit.formats.reading.result import one_or_many


@click.argument("file", default="-", type=flags.PATH)
@writing.options
@reading.options
def command(file: str, writer: writing.Writer, **options: Any) -> None:
    reading.refuse_board_as_files([file], "convert")
    writer.check()
    with reading.notes():
        with progress.line("Reading", hidden=reading.announce_typing(file)) as shown:
            boards = one_or_many(read(file, progress=shown, **options))
        writer.write(boards)
