"""Counting a plain board by colour halves, with each colour's counts used again where it shifts.

A colour's count depends only on the pattern of its rows and columns, not on where that lies. Let
the columns turn by one, so that the last wraps round to the front. That changes the pattern of the
colour that owns it, but the other colour only moves, and keeps its counts. So a walk round such a
necklace of columns needs one new table of counts a step, where unrelated shares need two. An odd
board must turn by two, to keep its even and odd lines apart, and saves less.

The mirrors and the transposition pick one of each set of symmetric shares by rank. Here all the
turns of a share have one rank, so that this choice never cuts a walk apart.

This is the best engine for counting a plain board. It lays out walks for `halves/sieve.py`.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, cycle

from queenkit.engines.halves.shares import UNRANKED, interleaved, reversed_set
from queenkit.engines.halves.sieve import Step
from queenkit.engines.halves.tiles import Share, order_weight

# A constraint stays where it is when a colour moves, so no count could be used again.
SUPPORTS: set[str] = set()
MAX_SIZE = 32


def ranked_shares(width: int, members: int, *, or_complement: bool) -> list[Share]:
    """Every set of so many lines, by rank: the least set that it turns or mirrors into."""
    ranks: dict[int, int] = {}
    for least in sorted(map(sum, combinations([1 << i for i in range(width)], members))):
        if least not in ranks:
            ranks |= dict.fromkeys(sorted(_images(least, width, or_complement)), least)
    return [Share(*entry) for entry in ranks.items()]


def unranked(shares: list[Share]) -> list[Share]:
    return [Share(share.members, UNRANKED) for share in shares]


def one_of_each_mirror_pair(shares: list[Share], width: int) -> list[Share]:
    return [
        share._replace(copies=1 + (share.members != mirrored))
        for share in shares
        if share.members <= (mirrored := reversed_set(share.members, width))
    ]


def least_turns(shares: list[Share], width: int) -> list[Share]:
    return [share for share in shares if share.members == min(_turns(share.members, width))]


def neighbours_of_each_mirror_pair(shares: list[Share], width: int) -> list[Share]:
    """One of each mirror pair, such that a pattern faces the same way at all its heights."""
    return [
        Share(members, rank, copies)
        for rank in sorted({share.rank for share in shares})
        for members, copies in _up_to_mirror(_turns(rank, width), reversed_set(rank, width))
    ]


def cycle_from(size: int, even_columns: int, odd_columns: int) -> list[Step]:
    """On an odd board, the two necklaces differ in length by one. So if they turn together until
    both come round at once, each turn of one meets each turn of the other.
    """
    evens, odds = _turns(even_columns, size // 2 + 1), _turns(odd_columns, size // 2)
    turns = list(map(interleaved, evens * len(odds), odds * len(evens)))
    mirrored = reversed_set(turns[0], size)
    return [Step(each, 0, even_columns, copies) for each, copies in _up_to_mirror(turns, mirrored)]


def steps_from(size: int, even_columns: int, odd_columns: int, weight: int) -> list[Step]:
    """Once round the necklace of these columns. On an even board the colour turns with them. On an
    odd one the even columns come round, while the odd ones turn along.
    """
    if size % 2:
        both = zip(_turns(even_columns, size // 2 + 1), cycle(_turns(odd_columns, size // 2)))
        return [Step(interleaved(*columns), 0, even_columns, weight) for columns in both]
    turns = _turns(interleaved(even_columns, odd_columns), size)
    return [Step(columns, i % 2, even_columns, weight) for i, columns in enumerate(turns)]


def walk_weight(size: int, even_columns: int, odd_columns: int) -> int:
    """How many symmetric walks the one from these columns stands for: 0 if another one does."""
    return (_odd_board_weight if size % 2 else _even_board_weight)(size, even_columns, odd_columns)


def _even_board_weight(size: int, even_columns: int, odd_columns: int) -> int:
    """Of the images that have these even columns, the least stands for all.

    A mirror swaps the colours, so the one with more queens stands for both, and on a tie the
    complement is one more image.
    """
    start, evens = interleaved(even_columns, odd_columns), interleaved((1 << size // 2) - 1, 0)
    is_tie = 2 * start.bit_count() == size
    images = _images(start, size, is_tie)
    if start != min(image for image in images if not (image ^ start) & evens):
        return 0
    return len(images) // len(_turns(start, size)) * (1 if is_tie else 2)


def _odd_board_weight(size: int, even_columns: int, odd_columns: int) -> int:
    """A mirror reverses both necklaces. If it keeps the even one, the odd one picks an image."""
    evens, odds = size // 2 + 1, size // 2
    if reversed_set(even_columns, evens) not in _turns(even_columns, evens):
        return 2
    mirrored = reversed_set(odd_columns, odds)
    return order_weight(min(_turns(odd_columns, odds)), min(_turns(mirrored, odds)))


def _up_to_mirror(turns: Sequence[int], mirrored: int) -> list[tuple[int, int]]:
    """Successive turns, each with the number of mirror images that it stands for.

    `mirrored` is the image of the first. If that is turn k, the image of turn i is turn k - i, and
    half of the way round will do.
    """
    if mirrored not in turns:
        return [(members, 2) for members in turns]
    axis, length = turns.index(mirrored), len(turns)
    half = range((axis + 1) // 2, (axis + length) // 2 + 1)
    return [(turns[i % length], 2 if (2 * i - axis) % length else 1) for i in half]


def _images(members: int, width: int, or_complement: bool) -> set[int]:
    images = {*_turns(members, width), *_turns(reversed_set(members, width), width)}
    return images | {image ^ (1 << width) - 1 for image in images if or_complement}


@lru_cache(maxsize=1024)
def _turns(members: int, width: int) -> tuple[int, ...]:
    """The set and its turns, until it comes round."""
    turns, all_lines = [members], (1 << width) - 1
    while (turned := (turns[-1] << 1 | turns[-1] << 1 >> width) & all_lines) != members:
        turns.append(turned)
    return tuple(turns)
