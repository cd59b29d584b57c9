"""Puzzles: one solver explains them, grades them and drives their generator.

`solver` holds the rules, and `explanation` runs them step by step and puts each into words.
`explain` looks first for a player's queen that cannot stay. `generate` checks what is asked for,
`series` picks each next answer, and `maker` makes a puzzle around it.
"""
