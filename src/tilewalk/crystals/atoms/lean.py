"""The one way in which a threshold on length is kept from deciding a net by a hair.

A structure is read twice. In the *tight* reading, every threshold leans by `BAND` against joining
atoms, and in the *loose* one it leans as far towards that. The net stands only if both give it.
Moving each atom by up to `BAND` changes no distance by more than the two leans differ, so it can
turn a reading into a refusal, but cannot carry a distance from one sure side to the other.

Each rule takes the `lean`, in ångströms. The thresholds for disorder and for overlaps take none:
on one side of each, a file is already refused if the atoms in question matter to its net.
"""

BAND = 0.02
TIGHT, LOOSE = -BAND, BAND
