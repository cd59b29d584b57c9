"""The ways to answer a problem.

`solving`, `listing` and `estimating` each ask `choose` for an engine, which fits one of the
protocols there. An engine yields the steps of its search, and `schedule` runs them in turn with a
search for one of the `proofs`.
"""
