"""Chooses a reply's answer by where it stands, and never by whether it is right."""

import re
from itertools import islice

from queenkit.auditing.grading import passages, phrases
from queenkit.auditing.grading.attempts import Attempt, attempts_in, could_be_a_check
from queenkit.auditing.grading.marks import Answer
from queenkit.board import Board
from queenkit.problem import Problem

_LABEL_REACH = 4  # In passages. A heading may be followed by a few sentences before its board.
_END_OF_THINKING = re.compile(r"</(?i:think|thinking|reasoning)>")
_START_OF_THINKING = re.compile(r"<(?i:think|thinking|reasoning)>")
_SENTENCE_BREAK = re.compile(r"(?<![\s.Q])[.!?]\s|\n")
_CLAUSE_BREAK = re.compile(
    r'(?<![\s.Q])[.;] (?=[A-Z][a-z ])|, ?(?="\w+":)|\b(?:not|but|instead|rather)\b'
)
_BARE_NUMBERS = re.compile(r"[01\s]*+[2-9][0-9\s]*+")

_NO_SOLUTION = Answer(claims_none=True)
_MARKED_NOTHING = Answer(lack="what the reply marks as its answer is not a board")


def answer_of(reply: str, problem: Problem) -> Answer:
    thinking = max((tag.end() for tag in _END_OF_THINKING.finditer(reply)), default=0)
    spoken, *unclosed = _START_OF_THINKING.split(reply[thinking:], maxsplit=1)
    if unclosed:
        return _marked(spoken, problem) or Answer(lack="the reply ends while it is still thinking")
    answer = _marked(spoken, problem) or _by_position(spoken, problem)
    if answer is None and thinking and not phrases.gives_up(spoken):
        answer = _marked(reply, problem) or _by_position(reply, problem)
    if answer is None and not phrases.has_words(reply):
        answer = _only(attempts_in(reply, problem))  # A bare board is an answer, however short.
    return answer or Answer(lack="the reply holds no whole board")


def _marked(reply: str, problem: Problem) -> Answer | None:
    """What the last tag holds, or else the last box or "final answer"."""
    for marker, content in phrases.markers(reply):
        is_closed = marker.end is not None
        if answer := (_enclosed if is_closed else _labelled)(content, problem):
            return answer
        if not marker.opening or phrases.points_elsewhere(content):
            continue
        if is_closed or phrases.withholds(content):
            return _MARKED_NOTHING  # No other attempt was the reply's choice, even if it is right.
        if b":" in marker.opening:
            # What follows the label cannot be read, but it still replaces the attempts before it.
            return _by_position(content, problem) or _MARKED_NOTHING
    return None


def _enclosed(content: str, problem: Problem) -> Answer | None:
    answer = _only(attempts_in(content, problem))
    if answer is None or answer.board is None:
        return _NO_SOLUTION if phrases.is_claim(content) else answer
    count = len(content.split()) if _BARE_NUMBERS.fullmatch(content) else 0
    if count > answer.board.size == problem.size and count % problem.size:
        return Answer(lack=f"the answer has {count:,} numbers")
    return answer


def _labelled(content: str, problem: Problem, reach: int = _LABEL_REACH) -> Answer | None:
    """What comes first after a label. The puzzle may be restated on the way to it."""
    restated = None
    for passage in islice(passages.from_the_start(content), reach):
        attempts = attempts_in(passage, problem)
        if not any(attempt.is_whole for attempt in attempts) and phrases.is_claim(passage):
            return _NO_SOLUTION
        if not attempts and phrases.withholds(passage):
            break
        if any(not attempt.is_puzzle for attempt in attempts):
            # In "A or B" both are offered as the answer, but in "A. I first tried B" only A is.
            clauses = _CLAUSE_BREAK.split(passage, maxsplit=3) if len(attempts) > 1 else []
            offers = (attempts_in(clause, problem) for clause in clauses)
            new = (offer for offer in offers if any(not each.is_puzzle for each in offer))
            return _only(next(new, attempts))
        restated = restated or _only(attempts)
    return restated


def _only(attempts: list[Attempt]) -> Answer | None:
    """The board of a marked answer. It may come in several forms, but they must agree."""
    attempts = [attempt for attempt in attempts if not attempt.is_puzzle] or attempts
    boards = []
    for answer, _, _ in attempts:
        if answer.board is None:
            return answer
        boards.append(frozenset(answer.board.squares()))
    # A part of the first board is a remark on it, such as a list of the queens that were added.
    if others := {board for board in boards if not board <= boards[0]}:
        return Answer(lack=f"the answer lists {len(others) + 1:,} different boards")
    return attempts[0].answer if attempts else None


def _by_position(reply: str, problem: Problem) -> Answer | None:
    """The last whole board, unless a claim of no solution or a plain "Answer:" comes after it."""
    closing = reply[max(len(reply.rstrip()) - phrases.REACH, 0) :]
    lower = phrases.folded(closing)
    if claim := phrases.after_last_claim(lower):
        return _last_whole(closing[claim:], problem) or _NO_SOLUTION
    if (surrender := lower.rfind(b"i give up")) >= 0:
        return _last_whole(closing[surrender:], problem) or Answer(lack="the reply gives up")
    if stated := phrases.after_last_solution_label(lower):
        # Read apart from its sentence, even 1, 2, ..., n is an attempt and not a remark.
        if answer := _last_whole(rest := closing[stated:], problem):
            return answer
        # A solution in a form that cannot be read still replaces the attempts before it.
        if rest.startswith(":") and len(re.findall("[0-9]+", rest)) >= problem.size:
            return _MARKED_NOTHING
    if label := phrases.after_last_answer_label(reply):
        rest = reply[label:]
        if answer := _last_whole(rest, problem) or _labelled(rest, problem, reach=1):
            return answer
    if answer := _last_whole(reply[:label], problem):
        return answer
    return _NO_SOLUTION if phrases.is_claim(phrases.first_line(reply)) else None


def _last_whole(text: str, problem: Problem) -> Answer | None:
    def whole_answers(passage: str) -> list[Answer]:
        return [attempt.answer for attempt in attempts_in(passage, problem) if attempt.is_whole]

    for passage, is_complete in passages.from_the_end(text, problem.size):
        answers = whole_answers(passage)
        if not answers or not (is_complete or _stands_alone(answers[-1])):
            continue
        # Only words tell "A, not B" from "not A but B", and they must not settle a doubt.
        sentences = _SENTENCE_BREAK.split(passage) if len(set(answers)) > 1 else []
        offered = next(filter(None, map(whole_answers, reversed(sentences))), [])
        if len(set(offered)) > 1 and offered[-1] == answers[-1]:
            return Answer(lack="the last sentence with a board has several different ones")
        return answers[-1]
    return None


def _stands_alone(answer: Answer) -> bool:
    """Whether a line is surely a board, and not a matrix's last row or a part of a check."""
    columns = answer.board.tolist() if isinstance(answer.board, Board) else []
    return len(set(columns)) > 3 and not could_be_a_check(columns)
