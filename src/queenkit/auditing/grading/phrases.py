"""The English and the markup by which a reply points at its answer, or says that it has none.

Every pattern is searched for in the reply's lower-case bytes. Those that run over a whole reply
begin with a fixed string, which `re` finds many times faster than a choice of strings.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

REACH = 400  # Further inside a reply, "no solution" is said of a branch of its search.


class Marker(NamedTuple):
    start: int
    opening: bytes
    """Its words or signs. Empty for "is my final answer", which follows its answer."""
    begin: int
    end: int | None
    """Its answer stands from `begin` to here, if it is closed."""


_TAG = re.compile(rb"<((?:final[ _-]?)?(?:answer|solution)|final)(?: [^<>\n]{0,40})?>(?!`? ?tag)")
# A box round one number or one queen is emphasis.
_BOX = re.compile(rb"\\(?:boxed|fbox|framebox) *\{(?! *(?:[1-9][0-9]{0,2}|q|\\text\{q\}) *\})")
_BRACE = re.compile(rb"\\.|[{}]")
_LABEL_END = (
    rb"\b[*_\"' }]{0,4}(?:\([^()\n]{0,80}\))?[*_ ]{0,4}"
    rb"(?:(?:[a-z0-9][^.:!?\n\[(]{0,60})?:(?:\*\*(?=\s))?|[=?\r\n]|- |(?:is|are|would be|will be)\b"
    rb"|(?:\. )?(?=[\[({0-9]))"
)
_FINAL = re.compile(
    rb"final(?<!before the final)(?<!giving the final)[ _]?"
    rb"(?:answer|solution|board|placement|configuration|arrangement|result|(?=:))" + _LABEL_END
)
_FINAL_AFTERWARDS = re.compile(
    rb"final(?:(?<=is my final)|(?<=is the final)|(?<='s my final)) (?:answer|solution)"
    rb"[*_]{0,4}(?:[.!]|\s*\Z)"
)
_KEY = re.compile(rb'answer(?:(?<="answer)" ?:|(?<=\[answer)\])')  # "answer": or [answer]
_PLAIN_LABEL = re.compile(rb"answer" + _LABEL_END)
_SOLUTION_LABEL = re.compile(rb"solution is\b")

_NO_SOLUTION = re.compile(
    rb"\b(?:no|zero|not (?:have|admit) an?y?|n't have an?y?|(?:is not|isn't) an?y?) "
    rb"(?:(?:valid|possible|such|legal|feasible) )*"
    rb"(?:solutions?|completions?|(?:placement|arrangement|configuration)s? (?:exists?|is poss))"
    rb"|\bno_solution|\bno way to (?:complete|solve)|\bsolution does(?: not|n't) exist"
    rb"|\b(?:cannot|can't|can not) be (?:solved|completed|done)"
    rb"|\b(?:unsolvable|unsat|unsatisfiable|infeasible|not solvable)\b"
    rb"|\b(?:impossible|not possible)(?= to (?:complete|solve|place (?:all|the rem|[0-9]))|\W*\Z"
    rb"|[*_}]*[.!:,\n]|[*_}]* (?:because|since))"
)
_NONE = re.compile(rb"(?:\\text\w*|[\W_])*(?:none|null)\W*(?:\n|\Z)")
_QUALIFIER = re.compile(
    rb"\b(?:if|unless|whether|otherwise|other|else|would|may|might|maybe|perhaps|either|yet|so far"
    rb"|time|branch|backtrack\w*|note|sure|only|with a queen|unique|i found|not true"
    rb"|(?:not|n't) (?:un|imp|inf)\w+|n ?= ?[23] (?:or|and)|[23] ?[x?] ?[23] (?:or|and))\b"
)
_SENTENCE_BREAK = re.compile(rb"[.!]\s|\n")
_GIVES_UP = re.compile(
    rb"\b(?:cannot|can.?t|could ?n.?o?t|unable|failed|give up|sorry|unknown|unsure"
    rb"|do ?n.?o?t (?:know|have)|did ?n.?o?t|not (?:sure|found|able)|no answer|n/a)\b"
)
_POINTS_ELSEWHERE = re.compile(rb"\A[\s.]*\Z|\b(?:above|answer here|your answer|as shown)\b")
_MAY_BE_A_QUEEN = re.compile(rb"[0-9?]|q(?!u)")  # "?" stands for any symbol.
_WORD = re.compile(rb"(?<![\\a-z{])[a-pr-z]{2}")


def folded(text: str) -> bytes:
    """With "?" for what is not ASCII, so that offsets stay the same."""
    return text.encode("ascii", "replace").lower()


def markers(reply: str) -> Iterator[tuple[Marker, str]]:
    """The tags, boxes and "final answer" labels, from the last, each with the text it points at."""
    lower, found, limit = folded(reply), [], 0
    for remark in _FINAL_AFTERWARDS.finditer(lower):
        end = remark.start()
        sentence = max(lower.rfind(b". ", limit, end), lower.rfind(b"\n", limit, end), limit)
        found.append(Marker(end, b"", sentence, end))
        limit = end
    for pattern in (_FINAL, _KEY, _TAG, _BOX):
        limit = len(lower)  # Looking no further than the next of a kind keeps the time linear.
        for opening in reversed([*pattern.finditer(lower)]):
            found.append(Marker(opening.start(), opening[0], opening.end(), _end(opening, limit)))
            limit = opening.start()
    # Prose after a closed tag only remarks on it. A tag with no answer in it may be a mere mention.
    tags = {each for each in found if each.opening.endswith((b">", b"]"))}
    meant = (tag.start for tag in tags if tag.end and _is_meant(reply[tag.begin : tag.end]))
    last_tag, limit = max(meant, default=len(reply)), len(reply)
    for marker in sorted(found, key=lambda each: (each.start, not each.opening), reverse=True):
        if marker.start < last_tag or marker in tags:
            yield marker, reply[marker.begin : limit if marker.end is None else marker.end]
            limit = marker.start


def _end(opening: re.Match[bytes], limit: int) -> int | None:
    """Where a box or a tag is closed."""
    lower, depth = opening.string, 1
    for brace in _BRACE.finditer(lower, opening.end(), limit) if opening.re is _BOX else ():
        depth += (brace[0] == b"{") - (brace[0] == b"}")
        if not depth:
            return brace.start()
    if opening.re is not _TAG and opening[0] != b"answer]":
        return None
    closing = b"</" + opening[1] if opening.re is _TAG else b"[/answer]"
    return end if (end := lower.find(closing, opening.end(), limit)) >= 0 else None


def _is_meant(content: str) -> bool:
    return bool(_MAY_BE_A_QUEEN.search(folded(content))) or gives_up(content) or is_claim(content)


def first_line(text: str) -> str:
    return text.lstrip("*_ \t\r\n")[:REACH].partition("\n")[0]


def has_words(text: str) -> bool:
    return _WORD.search(folded(text)) is not None


def gives_up(text: str) -> bool:
    return _GIVES_UP.search(folded(text)) is not None


def points_elsewhere(content: str) -> bool:
    """Whether a marker leaves the choice of the answer to the rest of the reply."""
    return _POINTS_ELSEWHERE.search(folded(first_line(content))) is not None


def withholds(content: str) -> bool:
    """Whether a label with no board stands for the answer all the same, and is no mere mention."""
    line = first_line(content)
    is_junk = re.search(r"[0-9]|\[.*\]", line) is not None and not has_words(line)
    return (is_junk or gives_up(line)) and not points_elsewhere(line)


def after_last_answer_label(reply: str) -> int | None:
    """Where the text after the last plain "Answer:" or "the answer is" begins."""
    lower, end = folded(reply), len(reply)
    for _ in range(8):  # A label with many more mentions after it belongs to the working.
        end = max(lower.rfind(b"answer", 0, end), 0)
        if label := _PLAIN_LABEL.match(lower, end):
            return label.end()
    return None


def after_last_solution_label(lower: bytes) -> int | None:
    label = _SOLUTION_LABEL.match(lower, max(lower.rfind(b"solution"), 0))
    return label.end() if label else None


def after_last_claim(lower: bytes) -> int | None:
    """Where the last outright claim that there is no solution ends."""
    if not any(word in lower for word in (b"no", b"n't", b"zero", b"uns", b"imp", b"inf")):
        return None
    for claim in reversed([*_NO_SOLUTION.finditer(lower)]):
        before = _SENTENCE_BREAK.split(lower[: claim.start()])[-1]
        after = _SENTENCE_BREAK.split(lower[claim.end() :], 1)[0]
        # The reason that follows a claim may well say "if" or "would".
        sentence = before + claim[0] + re.split(rb"because|since|[:;]", after, maxsplit=1)[0]
        if not _QUALIFIER.search(sentence) and not sentence.rstrip().endswith(b"?"):
            return claim.end()
    return None


def is_claim(content: str) -> bool:
    """Whether the text that a marker points at says that there is no solution."""
    lower = folded(content[:REACH])
    return _NONE.match(lower) is not None or after_last_claim(lower) is not None
