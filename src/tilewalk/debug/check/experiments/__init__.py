"""Find each fault of a solver, by working upwards from the plainest maps, one feature at a time.

`laboratory` chooses the maps and keeps the results as `evidence`. `baseline` says what the solver
does on the plainest of them, and `theories` says which conditions make it depart from that.
`inquiry` turns those that survive `refutation` into `faults`, each with a small map and a `twin`.
`debug.factors` says what factors and conditions are.

- A trial *fails* here if it departs from the baseline, so a known fault does not hide the next.
- A *lineage* is a map together with all those that were made from it by changes.
- A *busy* map is one like a real input, which has many features at once.
"""
