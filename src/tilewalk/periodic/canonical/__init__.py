"""A net's key: one list of edges for each net, whatever its cell, origin and numbering.

docs/naming.md has the method. Users store keys, so a change here that alters any key needs a new
`form.VERSION`, and the old keys must still be given.

| Term | Meaning |
|---|---|
| place | Where a vertex lies if each is at the mean of its neighbours |
| move | The vector of an edge, between two places |
| colour | A number that two vertices share if all walks from them have the same moves |
| tie | Two or more vertices with one place and one colour |
| knot | Ties that are joined in such a way that a choice in one limits the choice in the next |
| strand | The vertices of a knot that are chosen together: one, or a sheet of a double layer |
"""
