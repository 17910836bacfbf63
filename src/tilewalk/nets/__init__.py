"""Graphs that repeat in two or three directions, and their coordination sequences.

A crystal goes one way: `reading` gives its atoms, `atoms` draws their bonds and makes a `Net`,
`analysis` finds the net's parts, figures and laws, and `report` and `drawing` present them.
"""
