"""All about someone else's solver: `explain` diagnoses an answer, and `check` tests a program.

Both reach a puzzle only through `problem.py`. Each puzzle has a folder that implements it.
"""
