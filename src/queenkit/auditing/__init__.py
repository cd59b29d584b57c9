"""Checking boards: which are wrong, repeated or missing, and which answer their puzzles.

`verify` checks one board. `audit` gives a list of boards to an `auditor`, a table of counts to
`count_tables`, and a sheet of answers to `grading`. Each of the three returns a `result.Audit`.
"""
