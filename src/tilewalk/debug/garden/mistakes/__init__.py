"""The ways in which solvers of day 21 go wrong, and the numbers that each way gives."""
