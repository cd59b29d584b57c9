"""What a solver says of its own result. A file without boards has nothing else to go by."""

import re
from enum import Enum, auto

from queenkit.formats.reading.context import Context

_STATUS = re.compile(
    r"""\W*+(?:s\ |[\w ]{0,20}(?:status|result)\W++)?
    (?:(?P<found>sat|satisfiable|feasible|(?:integer\ )?optimal|optimum\ found)
      |unknown|indeterminate|interrupted|error|time\ ?out|time\ limit\ reached)\W*+""",
    re.IGNORECASE | re.VERBOSE,
)
_THERE_IS_NONE = re.compile(
    r"""\b(?:unsat(?:isfiable)?|infeasible|impossible|unsolvable|not\ (?:possible|solvable))\W*+$
    | (?<![\w.,:])(?:no|0|zero)\ (?:\w++\ )?(?:solution|answer|board|row)s?\b
    | \b(?:(?:solutions?|count)\b.{0,40}[:=]|total\W)\s*+(?:0|none|\[\])[\s.!,}]*+$
    | \bsolution\ (?:does\ not|doesn't)\ exist | \bempty\ set\b
    | ^\W*+(?:0|-1|no|none|null|nil|false)\W*+$""",
    re.IGNORECASE | re.VERBOSE,
)
_GAVE_UP = re.compile(r"\b(?:time ?out|limit|timed out|gave up|so far|yet|within)\b", re.IGNORECASE)
# What stands around an empty list.
_FRAME = re.compile(
    r"""\W*+ | \s*+\#.*+ | [^:]*+:\s*+                     # brackets, a comment, a heading
    | \W*+(?:[a-z]\w*+(?:[ "]*+[,;|\t][ "]*+|\W*+$)){2,}+  # a table's header
    | (?:csv|json|text|sep=.)\s*+                          # a fence's language, Excel's hint""",
    re.IGNORECASE | re.VERBOSE,
)


class Outcome(Enum):
    EMPTY = auto()
    """Nothing is said, and nothing could hide a board."""
    NONE = auto()
    FOUND = auto()
    UNFINISHED = auto()
    UNCLEAR = auto()


def outcome_of(context: Context) -> Outcome:
    """That of a file which has been read to its end. A solver speaks first or last."""
    said = {_said(line[:200].strip()) for line in (*context.opening, *context.closing)}
    for outcome in (Outcome.FOUND, Outcome.UNFINISHED, Outcome.NONE):
        if outcome in said:
            return outcome
    is_empty = not context.closing and all(map(_FRAME.fullmatch, context.opening))
    return Outcome.EMPTY if is_empty else Outcome.UNCLEAR


def _said(line: str) -> Outcome:
    if status := _STATUS.fullmatch(line):
        return Outcome.FOUND if status["found"] else Outcome.UNFINISHED
    if _THERE_IS_NONE.search(line):
        return Outcome.UNFINISHED if _GAVE_UP.search(line) else Outcome.NONE
    return Outcome.UNCLEAR
