"""Draw the boards in FILE, or a solution of PROBLEM.

A wrong board shows its attacks, several boards make a gallery, and a board past size 64 becomes
a dot plot. Without FILE, or with -, it reads standard input. The exit status is 1 if a problem
has no solution.

An .html file is a page that needs nothing but a browser: a board to play on, a booklet of
puzzles to play or print, or with --steps a method to watch.

\b
Examples:
  queens draw 8 --place b4,d5 -o nauck.svg
  echo 1 2 3 4 | queens draw
  queens list 8 --unique | queens draw -o classes.png
  queens draw 1e6 --seed 1 -o cloud.png
  queens draw 10 --heatmap
  queens draw 8 -o board.html
  queens draw puzzles.jsonl --title "Week 3" -o booklet.html
  queens draw puzzles.jsonl --homework -o homework.html
  queens draw 8 --steps backtracking -o search.gif
  queens draw answers.txt --problem puzzles.jsonl -o marked.png
"""

from typing import Any

import click

from queenkit import InputError, Problem, draw, read
from queenkit.auditing.grading.sheets import SheetFile
from queenkit.cli import clock, exits, flags, problems, progress, reading
from queenkit.drawing.picture import PICTURE_FORMATS, choose_format
from queenkit.drawing.steps import STEP_METHODS
from queenkit.formats.files import extension_of
from queenkit.formats.instances import look_for_problems
from queenkit.formats.reading import NoBoardError, context_for
from queenkit.formats.sources import Source


@click.argument("source", metavar="[FILE|PROBLEM]", default="-", type=flags.PATH)
@flags.switch("--unsolved", "Draw the problem itself, not a solution.")
@flags.switch("--heatmap", "Show how many solutions or boards use each square.")
@flags.switch("--estimate", "Sample the heat map, where listing would be slow.")
@flags.choice("--steps", STEP_METHODS, "Show this method at work, in a page, a GIF or text.")
@flags.ordinal("--variant", "Only the K-th pattern, from 1.")
@flags.value("--title", "TEXT", "The heading of a page.")
@flags.switch("--homework", "A page with no answers or hints, and a sheet to hand in.")
@problems.option
@flags.number("--limit", "K", "Take only the first K boards.")
@flags.choice(
    "--format",
    PICTURE_FORMATS,
    "The kind of picture.  [default: by the extension of -o, else text]",
)
@flags.number("--width", "PIXELS", "Of an SVG, a PNG or a GIF.")
@flags.output
@problems.rule_options
@reading.options
@flags.seed
@flags.long_work
def command(source: str, problem: str | None, rules: problems.Rules, **options: Any) -> int:
    output, format, width = map(options.pop, ("output", "format", "width"))
    for_page = {name: options[name] for name in ("title", "homework")}
    format = choose_format(output, format, width, options["steps"], **for_page)
    settled = {name: options.pop(name) for name in ("input_format", "input_base", "size", "field")}
    is_boards = any(value is not None for value in (problem, *settled.values()))
    if is_boards and flags.looks_numeric(source):
        raise InputError("--problem, --size and --input-* are for a file of boards, not a problem")
    is_typed = reading.announce_typing(source)
    found, file = ([], source) if is_boards else _problems_in(source, rules, format, options)
    against = None if found else rules.to_check_against(problem, settled["size"])

    if format == "gif":  # Its frames are the slow part, and never go to a terminal.
        options |= {"file": output or "-", "format": format, "width": width}
    elif format == "html":
        options["format"] = format
    options |= {"problem": against, "toroidal": rules.toroidal, "timeout": clock.time_left()}
    with reading.notes(), progress.line("Drawing", hidden=is_typed) as shown:
        subject: Any
        if found:
            subject = found if len(found) > 1 else found[0]
        elif against and not options["heatmap"]:
            subject = SheetFile(file, context_for(**settled))
        else:
            try:
                subject = read(file, progress=shown, **settled)
            except NoBoardError as error:
                advice = "If it is meant as a problem, --unsolved says why it was not read as one."
                raise error if is_boards else NoBoardError(f"{error}\n{advice}") from None
        picture = draw(subject, progress=shown, **options)
    if format != "gif":
        picture.save(output, format=format, width=width)
    if any(panel.impossible for panel in picture._panels):
        return exits.no_solution("the picture shows the problem as it stands")
    return exits.DONE


def _problems_in(
    source: str, rules: problems.Rules, format: str, options: dict[str, Any]
) -> tuple[list[Problem], Source]:
    """If there are none, the source holds boards. It can be read again from what is returned."""
    needs_problem = any(options[name] for name in ("unsolved", "estimate", "steps", "homework"))
    if flags.looks_numeric(source) or needs_problem or rules.picks_one:
        return rules.problems(source), source
    with problems.being_read(source):
        found, file = look_for_problems(source)
    is_puzzle_set = len(found) > 1 and extension_of(source) == "jsonl"
    if found and not is_puzzle_set:
        exits.note("Read as a problem; --size or --input-format makes it an answer.")
    if len(found) > 1 and format != "html" and not options["heatmap"]:
        exits.note("The puzzles are drawn with their solutions; --unsolved leaves those out.")
    return list(map(rules.added_to, found)), file
