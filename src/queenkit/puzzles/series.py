"""Which answer the next puzzle is made around, and when the puzzles have run out.

An answer's family is the answer with its rotations and reflections. Someone who has seen one member
knows the others, so a shard has whole families, and a run uses every family before it repeats one.
Puzzles are made around random answers of unused families for as long as those are easy to find. On
a large board that is for ever. On a small one the answers are then listed, and take turns.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from hashlib import blake2b
from heapq import heapify, heappop, heappush
from itertools import islice
from math import comb
from random import Random

from queenkit.engines.listing import Listing
from queenkit.engines.solving import find_solution
from queenkit.errors import InputError, UnfinishedError, checked_shard
from queenkit.problem import Problem, free_rows
from queenkit.puzzle import Puzzle
from queenkit.puzzles.maker import Answer, Maker, index
from queenkit.squares import Square
from queenkit.stream import BoardStream
from queenkit.symmetry import Symmetry
from queenkit.words import counted, listed
from queenkit.work import Monitor

_MOST_SHARDS = 1000  # One answer in so many random ones then belongs to the shard.
_LARGEST_DEALT_SIZE = 12
_DRAWS = 30  # If so many random answers in a row are of used families, few families are left.
_MOST_LISTED = 15_000  # Enough for size 12.
_MOST_FREE_ROWS = 20  # On a larger board, even a few solutions may take long to list.
_LISTED_PER_FAMILY = 50  # A family has at most 8 members; the rest allows for uneven draws.
_MOST_CENSUS_SETS = 6_000_000  # Enough for an empty board of size 11.
_SETS_PER_ATTEMPT = 200  # A census tries about so many sets of queens in the time of one attempt.
_PATIENCE_ROWS = 8000  # Give up after this many rows' worth of fruitless attempts in a row.
_LEAST_PATIENCE = 100  # For a difficulty, or for one answer: most attempts may miss it.
_MOST_BARREN_ANSWERS = 30  # Give up after this many listed answers in a row without a new puzzle.


def family_of(answer: Answer) -> bytes:
    """A name for the family. Users' shards follow from it, so it must never change."""
    size = len(answer)
    transposed = tuple(sorted(range(size), key=answer.__getitem__))
    boards = [answer, transposed, answer[::-1], transposed[::-1]]
    mirrored = [tuple([size - 1 - column for column in board]) for board in boards]
    return blake2b(",".join(map(str, min(boards + mirrored))).encode(), digest_size=16).digest()


class Answers:
    """The solutions of `base` in one shard, which all the difficulties of a run share."""

    def __init__(self, base: Problem, shard: object, threads: int, monitor: Monitor) -> None:
        self._base, self._threads, self._monitor = base, threads, monitor
        self._shard, self.shards = checked_shard(shard, _MOST_SHARDS)
        self.uses: Counter[Answer] = Counter()
        self.family_uses: Counter[bytes] = Counter()
        self._are_few = free_rows(base) <= _MOST_FREE_ROWS
        # Few families are dealt out in turn, since chance could leave a shard without any.
        self._places: dict[bytes, int] = {}
        if self.shards > 1 and base.size <= _LARGEST_DEALT_SIZE:
            boards = BoardStream(Listing(Problem(base.size), 1, Monitor()))
            families = sorted({family_of(tuple(board)) for board in boards})
            self._places = {family: place for place, family in enumerate(families)}
            if 0 < len(families) < self.shards:
                raise InputError(
                    f"size {base.size} has only {counted(len(families), 'answer')}, apart from "
                    f"rotations and reflections: too few for {self.shards:,} shards"
                )

    def is_in_shard(self, family: bytes) -> bool:
        """This depends on nothing in the problem but its size."""
        return self._places.get(family, int.from_bytes(family)) % self.shards == self._shard

    def fresh(self, random: Random) -> Answer | None:
        """A random answer of a family that is not used yet. None if those have become rare."""
        for _ in range(_DRAWS * self.shards):
            self._monitor.check()
            seed = int(random.random() * 2**53)
            answer = tuple(find_solution(self._base, self._threads, self._monitor, seed=seed) or ())
            if (family := family_of(answer)) in self.family_uses:
                self._are_few = True
            elif self.is_in_shard(family):
                return answer
        self._are_few = True
        return None

    @cached_property
    def of_all_shards(self) -> list[Answer] | None:
        """None if listing them would take far longer than the run has so far."""
        if not self._are_few:
            return None
        most = max(_MOST_LISTED, _LISTED_PER_FAMILY * self.shards * len(self.family_uses))
        with BoardStream(Listing(self._base, self._threads, self._monitor)) as boards:
            answers = sorted(map(tuple, islice(boards, most + 1)))
        return answers if len(answers) <= most else None


class Series:
    """A maker's different puzzles. Those that `symmetries` map to each other count as the same."""

    def __init__(self, maker: Maker, answers: Answers, symmetries: tuple[Symmetry, ...]) -> None:
        self._maker, self._answers, self._symmetries = maker, answers, symmetries
        self._seen: set[int] = set()
        self._fruitless = 0  # Attempts since the last new puzzle.
        self._census: dict[Square, int] | None = None  # Its index, where a census is affordable.

    def __iter__(self) -> Iterator[Puzzle]:
        """Running out is an error, which says how many there were."""
        maker = self._maker
        patience = _PATIENCE_ROWS // max(maker.base.size, 8)
        if maker.difficulty:
            patience = max(patience, _LEAST_PATIENCE)
        while self._fruitless < patience:
            if not maker.one_solution:
                puzzle = maker.hard_instance()
            elif answer := self._answers.fresh(maker.random):
                puzzle = maker.around(answer)
            else:
                break
            if puzzle := self._if_new(puzzle):
                yield puzzle
        if maker.one_solution and (solutions := self._answers.of_all_shards):
            tries, free = max(patience // len(solutions), _LEAST_PATIENCE), free_rows(maker.base)
            sets = 2**free if maker.clues is None else comb(free, maker.clues)
            most_answers = min(_MOST_CENSUS_SETS // sets, _MOST_LISTED)
            if maker.kind == "completion" and len(solutions) <= most_answers:
                self._census, tries = index(solutions), sets // _SETS_PER_ATTEMPT
            yield from self._in_turn(solutions, tries)
        raise UnfinishedError(self._run_out())

    def _in_turn(self, solutions: list[Answer], tries: int) -> Iterator[Puzzle]:
        """Always a puzzle of the least used answer that still has one."""
        answers, random = self._answers, self._maker.random.random

        def uses(answer: Answer, family: bytes) -> tuple[int, int]:
            return answers.uses[answer], answers.family_uses[family]

        queue = [
            (uses(answer, family), random(), answer, family, self._around(answer, tries))
            for answer in solutions
            if answers.is_in_shard(family := family_of(answer))
        ]
        heapify(queue)
        barren: set[bytes] = set()
        while queue and (self._census or self._fruitless < _MOST_BARREN_ANSWERS * tries):
            queued_uses, _, answer, family, puzzles = heappop(queue)
            if family in barren:
                continue
            # A relative, or a puzzle of another difficulty, may have been used since it queued.
            if queued_uses == uses(answer, family):
                if (puzzle := next(puzzles, None)) is None:
                    # The families that are still unused come first, and most are so because they
                    # have no such puzzle. That says nothing about those that have had one.
                    if self._seen and not self._census and not answers.family_uses[family]:
                        barren.add(family)
                        self._fruitless = 0
                    continue
                yield puzzle
            heappush(queue, (uses(answer, family), random(), answer, family, puzzles))

    def _around(self, answer: Answer, tries: int) -> Iterator[Puzzle]:
        """The new puzzles of one answer: at random until `tries` in a row fail, then by census."""
        failed = 0
        while failed < tries:
            failed += 1
            if puzzle := self._if_new(self._maker.around(answer)):
                failed = 0
                yield puzzle
        if self._census:
            yield from filter(None, map(self._if_new, self._maker.census(answer, self._census)))

    def _if_new(self, puzzle: Puzzle | None) -> Puzzle | None:
        """Note the outcome of an attempt."""
        if puzzle is None or (key := self._key(puzzle.problem)) in self._seen:
            self._fruitless += 1
            return None
        self._seen.add(key)
        self._fruitless = 0
        if answer := tuple(puzzle.answer or ()):
            self._answers.uses[answer] += 1
            self._answers.family_uses[family_of(answer)] += 1
        return puzzle

    def _key(self, problem: Problem) -> int:
        """Of the added clues alone: a symmetry keeps the base's open squares, not its clues."""
        base = self._maker.base
        images = (
            tuple(
                tuple(sorted(symmetry.square(square, problem.size) for square in squares))
                for squares in (problem.queens - base.queens, problem.blocked - base.blocked)
            )
            for symmetry in self._symmetries
        )
        return hash(min(images))

    def _run_out(self) -> str:
        maker, found, is_shard = self._maker, len(self._seen), self._answers.shards > 1
        noun = f"such {maker.difficulty} puzzle" if maker.difficulty else "such puzzle"
        such = counted(found, noun) if found else f"no {noun}"
        if self._census:
            what = f"this {'shard' if is_shard else 'board'} has {'only ' * bool(found)}{such}"
        else:
            what = f"found {such}{', then no new one' * bool(found)} in {self._fruitless:,} tries"
        if found:
            return f"{what}; ask for fewer"
        changes = ["fewer shards"] * is_shard
        if maker.clues is not None:
            more = "more" if maker.one_solution else "fewer"
            clues = "given queens" if maker.kind == "completion" else "blocks"
            changes.append(f"another number of {clues}" if maker.difficulty else f"{more} {clues}")
        if maker.difficulty:
            changes.append("another difficulty")
        if maker.difficulty in ("hard", "expert") or is_shard or not changes:
            changes.append("a larger board")
        return f"{what}; try {listed(changes, 'or')}"
