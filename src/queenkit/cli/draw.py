"""queens draw"""

from typing import Any

import click

from queenkit.auditing.grading.sheets import SheetFile
from queenkit.cli import exits
from queenkit.cli.input import announce_typing, input_options, reading_notes
from queenkit.cli.numbers import WholeNumber, looks_numeric
from queenkit.cli.options import (
    output_option,
    quiet_option,
    seed_option,
    threads_option,
    timeout_option,
)
from queenkit.cli.problem_option import (
    any_given,
    one_or_many_problems,
    problem_option,
    problems_to_check_against,
    with_rules,
)
from queenkit.cli.problems import (
    ProblemCommand,
    constraint_options,
    instance_options,
    reading_instance,
)
from queenkit.cli.progress import progress_line
from queenkit.drawing.draw import draw
from queenkit.drawing.picture import PICTURE_FORMATS, choose_format
from queenkit.drawing.steps import STEP_METHODS
from queenkit.errors import InputError
from queenkit.formats.files import extension_of
from queenkit.formats.instances import look_for_problems
from queenkit.formats.reading import NoBoardError, context_for, read
from queenkit.formats.reading.result import Reading
from queenkit.formats.sources import Source
from queenkit.problem import Problem
from queenkit.work import Progress


@click.command("draw", cls=ProblemCommand)
@click.argument("source", metavar="[FILE|PROBLEM]", default="-", type=click.Path(readable=False))
@click.option("--unsolved", is_flag=True, help="Draw the problem itself, not a solution.")
@click.option("--heatmap", is_flag=True, help="Show how many solutions or boards use each square.")
@click.option("--estimate", is_flag=True, help="Sample the heat map, where listing would be slow.")
@click.option(
    "--steps",
    type=click.Choice(STEP_METHODS, case_sensitive=False),
    help="Show this method at work, in a page, a GIF or text.",
)
@click.option("--variant", type=WholeNumber(), metavar="K", help="Only the K-th pattern, from 1.")
@click.option("--title", metavar="TEXT", help="The heading of a page.")
@click.option(
    "--homework", is_flag=True, help="A page with no answers or hints, and a sheet to hand in."
)
@problem_option
@click.option("--limit", type=WholeNumber(), metavar="K", help="Take only the first K boards.")
@click.option(
    "--format",
    type=click.Choice(PICTURE_FORMATS, case_sensitive=False),
    help="The kind of picture.  [default: by the extension of -o, else text]",
)
@click.option("--width", type=WholeNumber(), metavar="PIXELS", help="Of an SVG, a PNG or a GIF.")
@output_option
@constraint_options
@instance_options
@input_options
@seed_option
@threads_option
@timeout_option
@quiet_option
def command(
    source: str,
    problem: str | None,
    format: str | None,
    width: int | None,
    output: str | None,
    quiet: bool,
    **options: Any,
) -> int:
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
    for_page = {name: options[name] for name in ("title", "homework")}
    format = choose_format(output, format, width, options["steps"], **for_page)
    if options["variant"] is not None:
        options["variant"] -= 1
    rules = {name: options.pop(name) for name in ("place", "block")}
    instance = {name: options.pop(name) for name in ("diagonals", "pick")}
    reading = {name: options.pop(name) for name in ("input_format", "input_base", "size", "field")}
    as_boards = problem is not None or any_given(reading)
    if source == problem == "-":
        raise InputError("standard input can be read only once")
    if as_boards and looks_numeric(source):
        raise InputError("--problem, --size and --input-* are for a file of boards, not a problem")
    is_typed = announce_typing(source, quiet)

    problems: Problem | list[Problem] | None = None
    file: Source = source
    needs_problem = any(options[name] for name in ("unsolved", "estimate", "steps", "homework"))
    if not as_boards and (looks_numeric(source) or needs_problem or any_given(instance)):
        problems = one_or_many_problems(source, rules, instance)
    elif not as_boards:
        with reading_instance(source):
            found, file = look_for_problems(source)
        problems = with_rules(found, rules)
        is_puzzle_set = len(found) > 1 and extension_of(source) == "jsonl"
        if found and not (is_puzzle_set or quiet):
            exits.note("Read as a problem; --size or --input-format makes it an answer.")
        if len(found) > 1 and format != "html" and not (options["heatmap"] or quiet):
            exits.note("The puzzles are drawn with their solutions; --unsolved leaves those out.")
    if not problems:
        options["problem"] = problems_to_check_against(problem, reading["size"], rules, instance)

    with reading_notes(quiet), progress_line("Drawing", quiet or is_typed) as progress:
        subject: Problem | list[Problem] | SheetFile | Reading
        if isinstance(options.get("problem"), list) and not options["heatmap"]:
            subject = SheetFile(file, context_for(**reading))
        else:
            subject = problems or _boards(file, progress, reading, may_be_problem=not as_boards)
        if format == "gif":  # Its frames are the slow part, and never go to a terminal.
            options |= {"file": output or "-", "format": format, "width": width}
        elif format == "html":
            options["format"] = format
        picture = draw(subject, progress=progress, **options)
    if format != "gif":
        picture.save(output, format=format, width=width)
    if any(panel.impossible for panel in picture._panels):
        return exits.no_solution("the picture shows the problem as it stands")
    return exits.DONE


def _boards(
    file: Source, progress: Progress | None, reading: dict[str, Any], *, may_be_problem: bool
) -> Reading:
    try:
        return read(file, progress=progress, **reading)
    except NoBoardError as error:
        if not may_be_problem:
            raise
        advice = "If it is meant as a problem, --unsolved says why it was not read as one."
        raise NoBoardError(f"{error}\n{advice}") from None
