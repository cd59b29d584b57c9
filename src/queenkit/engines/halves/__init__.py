"""Counting by colour halves.

A diagonal has squares of one colour, so the queens on black squares and those on white squares
compete only for rows and columns. Once it is settled which rows and columns are black's, the two
halves are independent: their counts multiply, and no solution is ever built.

A colour is in turn two quarters, one in the even rows and one in the odd rows, each a small queens
problem of its own. Listing quarters and joining them is the idea of deepgreen and Evgeny Kluev.

This is the best engine for counting a constrained flat board that has many solutions, and `shifts`
builds on it for a plain one. `shares.py` lists the ways to settle black's rows and columns.
`tiles.py` and `sieve.py` each count the solutions of some of them. Their kernels have no loop in
common, so each rechecks the other. tests/counting/simple_halves.py is the method in a few lines.

Peter Webb and Sergii Cherepanov each counted Q(28) by this split, on GPUs, in 2026.
"""

# On a torus a diagonal changes colour as it wraps, so the halves are not independent there.
SUPPORTS = {"queens", "blocked", "excluded_diagonals", "excluded_antidiagonals"}
MAX_SIZE = 32
