"""The plan orbits-1, which cuts the count of an empty torus into stretches of its search tree.

docs/checkpoints.md defines the units. Checkpoints rely on that: a change needs a new plan name.
"""

from queenkit.engines.torus import Tree
from queenkit.problem import Problem

# From size 29, a unit takes a few seconds at most, and the slowest about four times the mean.
_UNITS = {23: 1 << 5, 25: 1 << 6, 29: 1 << 10, 31: 1 << 13, 35: 1 << 23, 37: 1 << 28}
_FEWEST_UNITS = 8


class OrbitsPlan:
    """A unit is a few neighbouring subtrees. Its subtotal is the sizes of the classes in them."""

    name = "orbits-1"
    method = "orbits"

    def __init__(self, problem: Problem) -> None:
        self.problem, self.tree = problem, Tree(problem.size)
        self.units = _UNITS.get(problem.size, _FEWEST_UNITS)

    def count_unit(self, unit: int, stop: bytearray) -> int:
        return sum(self.tree.count(piece, stop) for piece in self.tree.pieces(unit, self.units))

    def recount_unit(self, unit: int, stop: bytearray) -> int:
        pieces = self.tree.pieces(unit, self.units)
        return sum(self.tree.count(piece, stop, plainly=True) for piece in pieces)
