"""Solve step by step, as a person would, or give a hint.

PROBLEM is a board size or an instance file, with at most 64 queens left to place. A rank is a
row and a file is a column: c4 lies in file c and rank 4. The exit status is 1 if the queens
lead to no solution.

\b
Examples:
  queens explain 8 --place b4,d5,h6
  queens explain 8 --place b4,d5,h6 --played a1 --hint
  queens explain puzzles.jsonl --pick 3 --format json
"""

import json
import sys
from dataclasses import asdict

from queenkit import Explanation, explain
from queenkit.cli import clock, exits, flags, problems, progress, writing
from queenkit.drawing.terminal import Screen, screen_of
from queenkit.drawing.worked_example import illustrated
from queenkit.formats.files import output_format
from queenkit.problem import extended
from queenkit.squares import square_name


@problems.argument_and_rules
@flags.switch("--hint", "Only the next step, or the queen that cannot stay.")
@flags.squares("--played", "Your own queens so far, in the order you placed them.")
@flags.choice(
    "--format",
    ["text", "json"],
    "Sentences, or one JSON object.  [default: by the extension of -o, else text]",
)
@flags.output
@flags.timeout
def command(
    problem: str,
    rules: problems.Rules,
    hint: bool,
    played: list[str],
    format: str | None,
    output: str | None,
) -> int:
    format = output_format(output, format, {"": "text", "txt": "text", "json": "json"})
    if hint and not played:  # Then it is the queens typed here that may be wrong, not the file's.
        rules, played = rules._replace(place=[]), rules.place
    [puzzle] = rules.problems(problem, only_one=True)
    with progress.line("Explaining"):
        explanation = explain(puzzle, hint=hint, played=played, timeout=clock.time_left())

    if format == "json":
        text = _as_json(explanation, puzzle.size)
    elif hint:
        text = _as_hint(explanation)
    else:
        screen = screen_of(sys.stdout) if writing.is_terminal(output) else Screen()
        text = illustrated(explanation, extended(puzzle, queens=played), screen)
    writing.write_text(f"{text}\n", output)
    crossed_out = [square_name(at, puzzle.size) for step in explanation.steps for at in step.remove]
    if hint and crossed_out and explanation.solvable and format == "text":
        # Without this, asking again would bring the same hint.
        exits.note(f"For the hint after this one, add --block {','.join(crossed_out)}.")
    return exits.DONE if explanation.solvable else exits.NO


def _as_json(explanation: Explanation, size: int) -> str:
    fields = asdict(explanation)
    for step in fields["steps"]:
        for key in ("place", "remove", "reason"):
            step[key] = [square_name(square, size) for square in step[key]]
    keys = ("difficulty", "solvable", "steps", "conclusion")
    return json.dumps({key: fields[key] for key in keys})


def _as_hint(hint: Explanation) -> str:
    lines = [step.text for step in hint.steps]
    # A step toward a dead end would mislead without the conclusion; a mistake speaks for itself.
    if not (hint.steps and (hint.solvable or hint.steps[0].rule == "mistake")):
        lines.append(hint.conclusion)
    return "\n".join(lines)
