"""The growth of a periodic graph: how many vertices lie at each distance from one of them.

`gates` describes the graph, `plane` finds and proves its law, and `series` and `formula` count by
that law. docs/growth-law.md explains the method.
"""
