"""The growth of a periodic graph: how many vertices lie at each distance from one of them.

`plane` finds and proves the law of a graph in two dimensions, which `gates` describes, and `series`
counts by it. `space` does so in any dimension, and `quotient` counts by that. `formula` writes
either law down. docs/growth-law.md and docs/growth-in-space.md explain the methods.
"""
