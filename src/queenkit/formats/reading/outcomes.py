"""What a solver says of its own result. A file without boards has nothing else to go by.

There are too many ways to say "no solution" to list, so such a file is taken to mean that unless
something in it speaks against it.
"""

import re
from enum import Enum, auto

from queenkit.formats.reading.context import Context
from queenkit.formats.reading.terms import may_hold_a_board

# What may stand before a solver's one-word verdict, as in "s UNKNOWN" or "Model status: Optimal".
_STATUS = r"^\W*+(?:s\ |[\w ]{0,20}(?:status|result)\W++)?"
# "SATISFIABLE", "92 solutions" (but not "n = 3 solutions: 0"), "Solutions: 92", "Solution 1:".
_FOUND = re.compile(
    rf"""{_STATUS}(?:sat|satisfiable|feasible|(?:integer\ )?optimal|optimum\ found)\W*+$
    | (?<![\w.=-])(?<!=\ )[1-9][0-9,]*+\ solutions?\b(?!\s*+[:=]\s*+0)
    | \bsolutions?(?:\ found)?"?\s*+[:=]\s*+[1-9][0-9,]*+\W*+$
    | ^\W*+(?:solution\ found(?:\W++true)?|found\ a\ solution|solution\ \#?[0-9]++)\W*+$
    | ^yes\b""",
    re.IGNORECASE | re.VERBOSE,
)
# "UNKNOWN", a limit that was reached, or a crash.
_GAVE_UP = re.compile(
    rf"""{_STATUS}(?:unknown|indeterminate|time\ ?out|not\ solved|model_invalid)\W*+$
    | "status":\ ?"(?:unknown|time|error) | "timed_?out":\ ?true
    | \b(?:timed\ out|timeout\ after|g[ai]v(?:e|ing)\ up|interrupted|stopped\ on\ time|stuck)\b
    | \b(?:limit|steps|iterations)\ (?:exceeded|reached)\b
    | \bfound\ (?:after\ [0-9,]++\ (?:iter|step|tr|restart|gen)|within\ (?:[0-9]|the\ time))
    | ^traceback\b | \bsegmentation\ fault\b | \bcore\ dumped\b | ^killed\b""",
    re.IGNORECASE | re.VERBOSE,
)
# "UNSAT" (but not the statistic "Unsat: 0.00s"), "no solution", "solutions: 0".
_NONE = re.compile(
    r"""\b(?:unsat(?:isfiable)?|infeasible|impossible|unsolvable)\b(?!"?:)
    | (?<![\w.,])(?:no|0|zero)\ (?:\w++\ ){0,2}solutions?\b
    | \b(?:solution|answer|board)s?\b.{0,40}[:=]\s*+(?:0\b(?![ ,.]++[0-9])|none|null|\[\])
    | \bsolution\ (?:does\ not\ exist|not\ found)""",
    re.IGNORECASE | re.VERBOSE,
)
# After "unsat", z3 prints (error "model is not available"), which is no failure.
_ERROR = re.compile(r"\W*+\w*(?:error|exception)\b(?!.*not available|\W+null)", re.IGNORECASE)


class Outcome(Enum):
    """In the order in which they override each other."""

    FOUND = auto()
    UNFINISHED = auto()
    NONE = auto()
    UNREAD = auto()
    """Something may be a board, in a form that the reader does not know."""
    SILENT = auto()


def outcome_of(context: Context) -> Outcome:
    """That of a file which has been read to its end. A solver speaks first or last."""
    said = {_said(line[:200].strip()) for line in (*context.opening, *context.closing)}
    return next((outcome for outcome in Outcome if outcome in said), Outcome.SILENT)


def _said(line: str) -> Outcome:
    if _FOUND.search(line):
        return Outcome.FOUND
    if _GAVE_UP.search(line):
        return Outcome.UNFINISHED
    if _NONE.search(line):
        return Outcome.NONE
    if _ERROR.match(line):
        return Outcome.UNFINISHED
    return Outcome.UNREAD if may_hold_a_board(line) else Outcome.SILENT
