"""The growth of a periodic graph: how many vertices lie at each distance from one of them.

A *cell* is one repeat of the graph, and is named by its shift from the first. `engine.py` runs the
four stages, each of which has a folder. docs/growth-law.md explains the method.

1. `cell` chooses a small, round cell, and finds the graph's symmetries.
2. `polytope` finds the shape that the graph takes from far away, and cuts it into cones.
3. `proof` guesses a claim about every distance, and checks it.
4. `count` turns a proven claim into a formula, and evaluates the formula.
"""
