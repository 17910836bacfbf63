"""The growth law of a graph that repeats in two directions: guess every distance, then prove it.

`rows`, `cycles` and `rays` find the fastest directions. `patterns`, `outcomes`, `field` and `guess`
make a `claim` from them. The counts trust none of these. `proof` accepts or rejects the claim, with
the geometry in `cones`, and `tally` counts by a proven one.
"""
