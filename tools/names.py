"""Compute the table of names from archives of nets. `make names ARCHIVES=...` runs this."""

import sys
from pathlib import Path

import rcsr

from tilewalk import Net
from tilewalk.core.progress import Meter
from tilewalk.crystals.net_data import graph_of
from tilewalk.periodic.canonical.form import canonical_form
from tilewalk.periodic.names import profile

HEAD = """\
# The key, the profile and the names of each known net. `make names` computes this table.
# The symbols are those of the Reticular Chemistry Structure Resource, by M. O'Keeffe, M. A. Peskov,
# S. J. Ramsden and O. M. Yaghi. The codes are those of the Database of Zeolite Structures, by
# Ch. Baerlocher and L. B. McCusker. The graphs were read from L. Zoubritzky's CrystalNetsArchive,
# and from RCSR's own data file.
"""


def table(archives: list[str]) -> str:
    """A net's names are in the order of the archives. A .txt file only adds nets that are new."""
    names: dict[tuple[str, str], list[str]] = {}
    for archive in archives:
        known, is_data = {name for own in names.values() for name in own}, archive.endswith(".txt")
        for net in rcsr.nets_in(archive, known) if is_data else Net.read_all(archive):
            part, *others = graph_of(net).components()
            if others or not (key := canonical_form(part, Meter()).key):
                print(f"{net.name} is left out, as it has no one key.", file=sys.stderr)
            elif not (is_data and (key, profile(part)) in names):
                names.setdefault((key, profile(part)), []).extend(
                    net.name.replace(",", " ").split()
                )
    return HEAD + "".join("\t".join([*key, *names[key]]) + "\n" for key in sorted(names))


if __name__ == "__main__":
    if not sys.argv[2:]:
        sys.exit('Name the archives, as in: make names ARCHIVES="rcsr.arc zeolites.arc 3dall.txt"')
    Path(sys.argv[1]).write_text(table(sys.argv[2:]), "ascii")
