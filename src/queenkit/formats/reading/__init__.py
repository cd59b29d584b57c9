"""Boards in, as people and programs write them. docs/checking.md says what is read.

The reader goes by shape. A word may add a doubt, and never removes one, and a doubt is an error.
`pages` takes the `text` through three steps:

    flatten   `records` and `tables` make JSON and tables into values with the name of a field
    find      `pictures`, `squares` and `series` find what may be boards, and `finders` chooses
    account   `fields` and `account` make sure that nothing else is the remains of a board

`boards` then settles the base and the size. `repeats` is the fast path, and `npy` reads NumPy's
files. Where there is no board, `outcomes` tells whether the file claims that none exists.
"""

from collections.abc import Generator, Iterator

from queenkit.errors import InputError, LimitError, argument, one_of, quoted, zero_or_one
from queenkit.formats.reading.boards import Boards
from queenkit.formats.reading.context import Context
from queenkit.formats.reading.finders import Chooser, finds_in
from queenkit.formats.reading.found import Damage, Located, mostly_fit
from queenkit.formats.reading.outcomes import Outcome, outcome_of, said
from queenkit.formats.reading.pages import Reader
from queenkit.formats.reading.result import Reading
from queenkit.formats.reading.text import cleaned
from queenkit.formats.sources import EmptyError, Input, Source, open_input
from queenkit.problem import board_size
from queenkit.work import Progress

INPUT_FORMATS = (
    *("line", "tuple", "json", "jsonl", "csv", "table"),
    *("pairs", "chess", "fen", "grid", "sat", "npy"),
)


class NoBoardError(EmptyError):
    """A source holds something, but no board."""


class DamageError(InputError):
    """Something stands where a board stands, but cannot be read as one."""


def read(
    source: Source,
    *,
    input_format: str | None = None,
    input_base: int | None = None,
    size: int | None = None,
    field: str | None = None,
    progress: Progress | None = None,
) -> Reading:
    """The boards in a file, whose kind is recognised by its content.

    `source` is a path, "-" for standard input, or an open file; for a string, use io.StringIO.
    Boards come lazily and count from 0. A wrong board is read like any other, and a damaged line
    raises InputError when it is reached. Where the file leaves a doubt, a ReadingWarning says what
    was assumed, and `input_format`, `input_base` or `size` settles it. `field` keeps only the
    boards under that key, column or label. The result's `read_as` and `notes` tell how the file
    was read. `progress` is told the bytes read.
    """
    context = context_for(input_format, input_base, size, field)
    return Reading(locate(source, context, progress), context, source)


def context_for(
    input_format: str | None, input_base: int | None, size: int | None, field: str | None = None
) -> Context:
    if input_format is not None:
        one_of("the input format", input_format, INPUT_FORMATS)
    if input_base is not None:
        zero_or_one("the input base", input_base)
    if field is not None and not isinstance(field, str):
        raise InputError(f"the field must be a name, not {quoted(field)}")
    return Context("", input_format, input_base, None if size is None else board_size(size), field)


def locate(
    source: Source, context: Context, progress: Progress | None
) -> Generator[Located, None, None]:
    """The boards with their lines. It raises EmptyError if there is none."""
    is_empty = True
    with open_input(source, progress) as opened:
        context.name, context.check_time = opened.name, opened.report_progress
        for located in _located(opened, context):
            if isinstance(damage := located.piece, Damage):
                raise DamageError(f"{context.name}: line {damage.line} {damage.fault}")
            is_empty = False
            yield located
    if is_empty:
        raise NoBoardError(f"{context.name} holds no board{_why_no_board(context)}")
    if context.input_base is not None and context.base is None:
        context.notes["base"] = (
            f"{argument('input_base')} changed nothing: these boards have no column numbers"
        )


def boards_in(text: str, size: int | None = None, context: Context | None = None) -> list[Located]:
    """Each board or damage in a text, with no account of its other lines. It never raises.

    Boards may differ in size. Without a `context`, each has its own base, and a few squares count.
    """
    is_prose = context is None
    context = context or Context("", size=size, any_size=True, mixes_bases=True)
    try:
        finds = finds_in(cleaned(text) + "\n", 1, context)
    except LimitError:
        return [Located(1, Damage(1, "is past a limit of the reader"))]
    chooser = Chooser(context)
    chosen = chooser.boards_among(finds)
    if is_prose and size:
        chosen.update(f for f in finds if f.rows and mostly_fit([*f.rows, *f.columns], size))
    boards = [find for find in finds if find in chosen and chooser.is_wanted(find)]
    return list(map(Boards(boards, context).located, boards))


def _located(opened: Input, context: Context) -> Iterator[Located]:
    if opened.is_npy and context.input_format in (None, "npy", "line"):
        from queenkit.formats.reading.npy import read_npy

        return read_npy(opened.binary, context) if context.field is None else iter(())
    if opened.is_npy or context.input_format == "npy":
        raise InputError(f"{opened.name} is {'' if opened.is_npy else 'not '}a NumPy file")
    return iter(Reader(opened.text(), context))


def _why_no_board(context: Context) -> str:
    if context.field is not None:
        others = f"; it has boards under {context.named_fields}" * any(context.fields)
        return f" under {quoted(context.field)}{others}"
    outcome = outcome_of(context)
    if outcome is Outcome.NONE:
        return ": the solver says that there is none"
    if outcome is Outcome.UNFINISHED:
        return ": the solver did not finish"
    why = f" in the format {context.input_format}" if context.input_format else ""
    why += " that can be read, though the solver found one" * (outcome is Outcome.FOUND)
    for line, text in enumerate(context.opening, 1):
        if not why and said(text[:200].strip()) is Outcome.UNREAD:
            why = f"; what starts on line {line} is not a whole one"
    return f"{why}\nA board is a list like 2 4 1 3, squares like a2 b4 c1 d3, pairs, a grid or FEN."
