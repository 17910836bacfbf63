"""Keep a threshold on distance from deciding a net by a hair.

A structure is read twice. The *tight* reading moves every threshold by `BAND` against joining
atoms, and the *loose* one as far towards that. The net stands only if both give it. Moving each
atom by up to `BAND` changes no distance by more than the two readings differ. So it can turn a
result into a refusal, but never into another result.

Each rule takes that `bias`, in ångströms. The thresholds for disorder and for overlaps take none:
on one side of each, a file is already refused if the atoms in question matter to its net.
"""

BAND = 0.02
TIGHT, LOOSE = -BAND, BAND
