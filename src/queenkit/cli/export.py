"""Write a problem for a SAT solver, for MiniZinc, or as JSON.

PROBLEM is a board size or an instance file. Give the solver's output to `queens verify
--problem PROBLEM` to have it checked.

\b
Examples:
  queens export 8 --place b4,d5 -o nauck.cnf
  queens export blocked.param --format minizinc
  queens export diags.param --diagonals 12 -o problem.json
"""

from queenkit import Problem, export
from queenkit.cli import flags, problems, progress, writing
from queenkit.formats.export import FORMATS


@problems.argument
@flags.choice(
    "--format", FORMATS, "[default: by the extension of -o (.cnf, .mzn, .json), else dimacs]"
)
@flags.output
def command(problem: Problem, format: str | None, output: str | None) -> None:
    with progress.line("Exporting", hidden=writing.is_terminal(output)) as shown:
        export(problem, output, format=format, progress=shown)
