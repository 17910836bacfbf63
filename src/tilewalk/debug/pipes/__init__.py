"""Day 10 for `explain` and `check`. `problem.py` puts it together."""
