"""Check the boards in FILE, and say what is wrong with any.

FILE may hold lists of columns, pairs, grids, chess squares, FEN, JSON, CSV, a table or a
solver's output, and is recognised by its content. Without FILE, or with -, it reads standard
input. Several files get a row each. A table of counts is compared with the published ones. The
exit status is 0 if all is well, 1 if a board is invalid or --complete is not met, 2 if a file
cannot be read, and 3 if the time runs out.

\b
Examples:
  echo 2 4 1 3 | queens verify
  queens verify answers.txt --complete -o missing.txt
  queens verify model.txt --problem 8 --place b4,d5
  queens verify students/*.txt --problem puzzles.jsonl --format json
"""

from typing import Any

from queenkit import Audit, InputError, Problem, UnfinishedError, audit
from queenkit.cli import clock, exits, flags, problems, progress, reading, verify_report, writing
from queenkit.formats.writing import choose_format
from queenkit.words import counted


@reading.files
@problems.option
@problems.rule_options
@flags.switch("--complete", "Require every solution, each exactly once.")
@flags.output_as("With --complete, write the missing boards to FILE.")
@flags.choice(
    "--base", [0, 1], "What the missing boards count from.  [default: 1, and 0 in an npy file]"
)
@flags.number(
    "--show",
    "K",
    "List K invalid, K repeated and K missing boards.  [default: 10, 10 and 5; JSON has more]",
    least=0,
)
@flags.choice(
    "--format",
    ["text", "json", "csv"],
    "How to write the report. json and csv give a line for each FILE.",
    default="text",
)
@reading.options
@flags.long_work
def command(
    files: list[str], rules: problems.Rules, output: str | None, format: str, **options: Any
) -> int:
    reading.refuse_board_as_files(files, "verify")
    is_single = len(files) == 1 and format != "csv"
    if not is_single and format != "json" and options["show"] is not None:
        raise InputError("each file gets one row, so --show needs --format json")
    if output is not None and not (options["complete"] and is_single and output != "-"):
        raise InputError(
            "-o names a file for the missing boards: it needs --complete and one FILE\n"
            "For a table of results, use --format csv > FILE."
        )
    missing = writing.Writer(None, options["base"], output)
    if output is not None:
        missing.check()
    wanted = rules.to_check_against(options.pop("problem"), options["size"])
    options |= {"toroidal": rules.toroidal, "timeout": clock.time_left()}  # For each file.

    worst, is_sheet = exits.DONE, len(wanted or ()) > 1
    with verify_report.opened(format, is_single, options["complete"], is_sheet) as report:
        for file in files:
            try:
                result = _audited(file, wanted, format, **options)
            except (InputError, UnfinishedError) as error:
                report(file, error)  # Among several, it gets its row and does not stop the others.
                if is_single:
                    raise
                worst = max(worst, exits.failure(error)[0])
                continue
            if output is not None:
                written = missing.write(result.missing_boards())
            report(file, result)
            worst = max(worst, exits.DONE if result else exits.NO)
    if output is not None:
        kind, base = choose_format(output, None, missing.base)
        from_base = f", counted from {base}" * (kind not in ("chess", "fen", "grid"))
        exits.note(f"Wrote the {counted(written, 'missing board')} to {output}{from_base}.")
    return worst


def _audited(file: str, wanted: list[Problem] | None, format: str, **options: Any) -> Audit:
    is_typed = reading.announce_typing(file)
    with reading.notes(at_once=True), progress.line("Checking", hidden=is_typed) as shown:
        result = audit(file, wanted, progress=shown, **options)
    for text in () if format == "json" else result.notes:
        exits.note(f"Note: {'standard input' if file == '-' else file}: {text}")
    return result
