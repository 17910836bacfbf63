"""A net's canonical form and key, which do not depend on its cell, origin or numbering.

This follows Delgado-Friedrichs and O'Keeffe, Acta Cryst. A59 (2003) 351, and extends to unstable
nets. docs/naming.md has the method. Users store keys, so a change here that alters any key needs a
new `form.VERSION`, and the old keys must still be given.

| Term | Meaning |
|---|---|
| position | A vertex's fractional coordinates in the barycentric placement |
| edge vector | The difference between the positions of an edge's ends |
| colour | A number that two vertices share if all walks from them have the same edge vectors |
| collision | Two or more vertices with one position and one colour. A net with one is *unstable* |
"""
