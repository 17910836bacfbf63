"""The growth law of a graph that repeats in two directions: guess every distance, then prove it.

`rays`, `cycles`, `field`, `patterns` and `guess` make a `claim`, and need not be trusted. `proof`
accepts or rejects the claim, with the geometry in `cones`. `tally` counts by a proven one.
"""
