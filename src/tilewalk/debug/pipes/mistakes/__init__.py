"""The ways in which solvers of day 10 go wrong, and the numbers that each way gives."""
