"""The result of `count` or `merge`, written as a bare number or as JSON."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from queenkit import InputError, Problem, Tally
from queenkit.cli import flags
from queenkit.cli.progress import duration, percent
from queenkit.formats.files import extension_of, open_output
from queenkit.words import counted

Fields = dict[str, object]
Write = Callable[[object, Problem, Fields], None]

options = flags.together(
    flags.choice(
        "--format",
        ["text", "json"],
        "The result alone, or JSON that also says how it was found.  [default: text]",
    ),
    flags.output,
)


@contextmanager
def opened(format: str | None, output: str | None) -> Iterator[Write]:
    """Yield a function that writes a result. A bad `output` fails now, not after the count."""
    if extension_of(output) in ("db", "sqlite", "sqlite3"):  # -o is easily typed for --checkpoint.
        raise InputError(
            f"-o takes only the result, as text; for a checkpoint, use --checkpoint {output}"
        )

    def write(text: object, problem: Problem, fields: Fields) -> None:
        if (format or extension_of(output)) == "json":
            text = json.dumps({"size": problem.size, "toroidal": problem.toroidal, **fields})
        file.write(f"{text}\n".encode())
        file.flush()  # The notes on it come after it.

    with open_output(output) as file:
        yield write


def described(result: Tally) -> tuple[str, Problem, Fields]:
    return _text(result), result.problem, _fields(result)


def _text(result: Tally) -> str:
    if result.shard:
        return f"subtotal {result.subtotal} (shard {_shard_name(result.shard)})"
    if result.count is not None:
        return str(result.count)
    missing = result.units - result.units_done
    if result.missing_shards:
        which = f"in shard{'s' * (len(result.missing_shards) > 1)} {_listed(result.missing_shards)}"
    else:
        which = "such as " + ", ".join(map(str, result.first_missing))
    share = percent(result.units_done, result.units)
    lines = [
        f"unfinished: {result.units_done:,} of {result.units:,} units are done ({share}), with "
        f"the subtotal {result.subtotal}",
        f"missing: {counted(missing, 'unit')}, {which}",
    ]
    if result.core_seconds_left is not None:
        lines.append(f"work left: about {duration(max(result.core_seconds_left, 1))} on one core")
    return "\n".join(lines)


def _fields(result: Tally) -> Fields:
    turns = {"half_turn": result.half_turn, "quarter_turn": result.quarter_turn}
    return {
        "unique": result.unique,
        "count": result.count,
        "published": result.published,
        "subtotal": result.subtotal,
        **(turns if result.unique else {}),
        "units": result.units,
        "units_done": result.units_done,
        "shard": result.shard and _shard_name(result.shard),
        "missing_shards": [_shard_name(shard) for shard in result.missing_shards],
        "core_seconds_left": result.core_seconds_left and round(result.core_seconds_left, 3),
        "rechecked": result.rechecked,
        "method": result.method,
        "instruction_set": result.instruction_set,
        "threads": result.threads,
        "seconds": round(result.seconds, 3),
    }


def _shard_name(shard: tuple[int, int]) -> str:
    return f"{shard[0] + 1}/{shard[1]}"


def _listed(shards: Sequence[tuple[int, int]]) -> str:
    """Three or more in a row are one stretch."""
    runs = ([*run] for _, run in groupby(enumerate(shards), lambda entry: entry[1][0] - entry[0]))
    names = ([_shard_name(shard) for _, shard in run] for run in runs)
    return ", ".join(f"{run[0]} to {run[-1]}" if run[2:] else ", ".join(run) for run in names)
