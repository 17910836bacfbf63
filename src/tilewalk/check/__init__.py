"""Testing other solvers: running them, comparing answers, and shrinking failures."""
