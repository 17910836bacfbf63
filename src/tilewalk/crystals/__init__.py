"""From a file to a net. The proof is of that net, so each choice made here is reported.

| Term | Meaning |
|---|---|
| site | A labelled atom of the asymmetric unit |
| atom | One image of a site in the unit cell, with a name of its own |
| partial | An atom with an occupancy of at most a half. Any other is *whole* |
| excess | A distance, less the two atoms' covalent radii |
| contact | A pair of atoms that are near each other, and may be a bond |
| node | An atom that is kept as a vertex |
| linker | A connected group of other atoms, which may join nodes |
| guest | An atom or molecule that is no part of anything that repeats |

`formats` gives a `structure`. `solid` draws its bonds and chooses its nodes. `interpret` then reads
the solid `by_atoms` or by `units`, with each `bias`, puts the result to the `checks`, and makes a
net that carries the `account` of what was assumed.
"""
