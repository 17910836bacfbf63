"""The growth law of a periodic graph in any dimension. docs/growth-in-space.md has the method.

A *cell* is one repeat of the graph, named by its shift. The work has three stages.

1. `tidying` and `symmetry` choose a small, round cell, and `cell` checks that it is the same graph.
2. `polytope`, `facets`, `search` and `guess` guess a claim about every distance. None is trusted.
3. `fan`, `fold` and `proof` check the claim, and `tally` counts by it.
"""
