"""What a program says of its own result: that there is no solution, or how many there are."""

import re
from collections.abc import Collection
from enum import IntEnum, auto

from queenkit.formats.reading.context import Context

# Few files need these patterns, so they are compiled on first use and not at every start.
_FLAGS = re.IGNORECASE | re.VERBOSE
# What may stand before a solver's one-word verdict, as in "s UNKNOWN" or "Model status: Optimal".
_STATUS = r"^\W*+(?:s\ |[\w ]{0,20}(?:status|result)\W++)?"
# "SATISFIABLE", "92 solutions" (but not "n = 3 solutions: 0"), "Solutions: 92", "Solution 1:".
_FOUND = rf"""
    {_STATUS}(?:sat|satisfiable|feasible|(?:integer\ )?optimal|optimum\ found)\W*+$
    | (?<![\w.=-])(?<!=\ )[1-9][0-9,]*+\ solutions?\b(?!\s*+[:=]\s*+0)
    | \bsolutions?(?:\ found)?"?\s*+[:=]\s*+[1-9][0-9,]*+\W*+$
    | ^\W*+(?:solution\ found(?:\W++true)?|found\ a\ solution|solution\ \#?[0-9]++)\W*+$
    | ^yes\b"""
# "UNKNOWN", a limit that was reached, or a crash.
_GAVE_UP = rf"""
    {_STATUS}(?:unknown|indeterminate|time\ ?out|not\ solved|model_invalid)\W*+$
    | "status":\ ?"(?:unknown|time|error) | "timed_?out":\ ?true
    | \b(?:timed\ out|timeout\ after|g[ai]v(?:e|ing)\ up|interrupted|stopped\ on\ time|stuck)\b
    | \b(?:limit|steps|iterations)\ (?:exceeded|reached)\b
    | \bfound\ (?:after\ [0-9,]++\ (?:iter|step|tr|restart|gen)|within\ (?:[0-9]|the\ time))
    | ^traceback\b | \bsegmentation\ fault\b | \bcore\ dumped\b | ^killed\b"""
# "UNSAT" (but not the statistic "Unsat: 0.00s"), "no solution", "solutions: 0".
_NONE = r"""\b(?:unsat(?:isfiable)?|infeasible|impossible|unsolvable)\b(?!"?:)
    | (?<![\w.,])(?:no|0|zero)\ (?:\w++\ ){0,2}solutions?\b
    | \b(?:solution|answer|board)s?\b.{0,40}[:=]\s*+(?:0\b(?![ ,.]++[0-9])|none|null|\[\])
    | \bsolution\ (?:does\ not\ exist|not\ found)"""
# An empty list, 0, or a table's count of no rows.
_NOTHING = r"^(?:[\[({]\s*+[\])}]|0|none|null|\(0\ rows\)|empty\ set.*)[.;]?$"
# After "unsat", z3 prints (error "model is not available"), which is no failure.
_ERROR = r"^\W*+\w*(?:error|exception)\b(?!.*not\ available|\W+null)"
_BOARD_LIKE = r"""(?-i:^(?!.*[a-z]{2})
    (?:(?!.*(?:[0-9][.:][0-9]|[^\W\d])).*[1-9] | .*\bQ\b.*[._] | .*[._].*\bQ\b))"""
_TOTAL = r"""(?<![\w.=\#-])(?<!=\ )(?<!first\ )([0-9][0-9,]{0,24}+)\ (?:[a-z]++\ )?solutions\b
      (?!\s*+[:=]\s*+[0-9])
    | (?:\bsolutions\b.{0,40}?|\bsolution.count|^\W*+(?:total|count)(?:\ found)?)
      (?:\s*+[:=]|\ is|\ are|(?<=[a-z]))\s*+([0-9][0-9,]{0,24}+)\W*+$"""
_SIZE = r"\b(?:n|size)\ ?[=:]?\ ?([0-9]{1,9})|\b([0-9]{1,9})\ ?(?:x\ ?[0-9]|-?queens)"


class Outcome(IntEnum):
    """In the order in which they override each other."""

    FOUND = auto()
    UNFINISHED = auto()
    UNREAD = auto()
    """Something may be a board, in a form that the reader does not know."""
    NONE = auto()
    SILENT = auto()


def outcome_of(context: Context) -> Outcome:
    """That of a file without boards, once it is read. A solver speaks first or last."""
    lines = [line[:200].strip() for line in (*context.opening, *context.closing)]
    if "".join(lines) in ("", "[]", "()"):
        return Outcome.NONE
    return min(map(said, lines))


def said(line: str) -> Outcome:
    wordings = [
        (_FOUND, Outcome.FOUND),
        (_GAVE_UP, Outcome.UNFINISHED),
        (f"{_NONE}|{_NOTHING}", Outcome.NONE),
        (_ERROR, Outcome.UNFINISHED),
        (_BOARD_LIKE, Outcome.UNREAD),
    ]
    return next(
        (each for words, each in wordings if re.search(words, line, _FLAGS)), Outcome.SILENT
    )


def note_total(line: str, number: int, sizes: Collection[int], context: Context) -> None:
    """Keep any number of solutions that the line states. Of a running count, the last holds."""
    if len(line) > 200 or not re.search("(?i)solution|total|count", line):
        return
    stated, size = re.search(_TOTAL, line, _FLAGS), re.search(_SIZE, line, _FLAGS)
    if stated and (not size or not sizes or int(size[1] or size[2]) in sizes):
        wording = " ".join(re.findall("[a-z]+", line.lower()))
        if wording in context.totals or len(context.totals) < 100:
            context.totals[wording] = number, int((stated[1] or stated[2]).replace(",", ""))
