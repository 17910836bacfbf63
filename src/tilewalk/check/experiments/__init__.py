"""Find out when a solver goes wrong, by changing one thing at a time in the maps that it fails on.

`laboratory` chooses the maps and keeps the results as `evidence`. `theories` says which conditions
those results establish, `errors` looks for a pattern in the wrong numbers, and `twin` finds the
nearest map that the solver gets right. `maps.factors` says what factors and conditions are.

- A *symptom* says which trials count as failing, and which as right.
- A *lineage* is a map together with all those that were made from it by changes.
- A *theory* is one or two conditions that account for the failures.
"""
