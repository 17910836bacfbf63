"""The growth of a periodic graph: how many vertices lie at each distance from one of them.

`engine.py` runs the stages, and docs/growth-law.md explains the method.

1. `cell_choice` finds a primitive, reduced cell, and `automorphisms` the graph's symmetry.
2. `polytope` finds the growth polytope, and cuts the space round it into a simplicial fan.
3. `proof` guesses a claim about every distance, checks it, and sums it to a rational series.
"""
