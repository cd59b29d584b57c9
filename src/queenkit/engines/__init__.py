"""The ways to answer a problem.

`solving` and `listing` hold the public functions. Each asks `choose` for an engine, which is a
module or a folder here that fits one of the protocols there. An engine yields the steps of its
search, and `schedule` runs them in turn with a search for one of the `proofs`.
"""
