"""The growth law of any plane periodic graph: guess every distance, then prove the guess.

`patch` is what a graph must offer, and `cones` the geometry. `rays`, `cycles`, `field` and `guess`
make a `claim`; `proof` accepts or rejects it; `tally` and `series` count. See docs/growth-law.md.
"""
