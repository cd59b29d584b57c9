"""Long counts: plans cut a count into numbered units, which can be stored and shared out.

`count` takes a plan from `plans`, and counts its units in the batches of `schedule`, on threads or
on a `cluster`. A `checkpoint` keeps their subtotals, and `result` checks the total. `merge` joins
checkpoints, and rechecks their units. `estimate` samples instead of counting.
"""
