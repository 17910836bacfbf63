"""Find the underlying net of a MOF or COF, whose vertices are its secondary building units.

"units" is the single-node convention, and "branches" the all-node one. See Bonneau and others,
Cryst. Growth Des. 18 (2018) 3411.

| Term | Meaning |
|---|---|
| skeleton | The bonds that count: none to hydrogen, and none that disorder only seems to make |
| cluster | Metal atoms that are bound close together, with the inorganic atoms between them |
| linker | A connected group of the other atoms |
| piece | A part of a linker: a system of fused rings, or an atom that is in no ring |
| unit | A cluster, a linker or some of its pieces, taken as one |
"""
