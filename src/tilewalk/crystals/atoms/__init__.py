"""From a crystal's atoms to a net. The proof is of that net, so each choice made here is reported.

| Term | Meaning |
|---|---|
| site | One row of a file's atoms, with a label. Symmetry makes its copies |
| atom | One copy of a site in the cell, with a name of its own |
| partial | An atom that is there at most half of the time |
| excess | A distance, less the two atoms' covalent radii |
| contact | A pair of atoms that are near each other, and may be a bond |
| node | An atom that is kept as a vertex |
| linker | A connected group of other atoms, which may join nodes |
| guest | An atom or molecule that is no part of anything that repeats |

`solid.py` runs the stages: `disorder`, `bonds`, `nodes` and `linkers`. `interpret.py` then reads
the solid `by_atoms` or by `units`, with each `lean`, puts the result to the `checks`, and makes a
net that carries the `account` of what was assumed.
"""
