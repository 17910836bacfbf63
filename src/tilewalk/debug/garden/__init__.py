"""Day 21 for `explain` and `check`. `problem.py` puts it together."""
