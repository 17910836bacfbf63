"""A key for a crystal's compound: its framework's atoms and bonds, less hydrogen and solvent.

Users store these keys, so a change here that alters any needs a new `VERSION`. docs/naming.md says
what counts.
"""

from hashlib import sha256

from tilewalk.core.errors import NoKey
from tilewalk.core.progress import Meter
from tilewalk.crystals.elements import ALKALI, is_metal
from tilewalk.crystals.nodes import oxide_framework
from tilewalk.crystals.units.skeleton import Atoms, anchor_of, can_join, without_spare_ions
from tilewalk.periodic.canonical.labelled import digest
from tilewalk.periodic.graph import Component, PeriodicGraph

VERSION = "f1"
_LARGEST_SOLVENT = 8  # Atoms. Diethylformamide has 7.


class Compound:
    """All the nets of one crystal share this, so that its key is worked out once."""

    def __init__(
        self,
        atoms: Atoms,
        readings: list[PeriodicGraph[str]],
        has_linkers: bool,
        why_no_key: str = "",
    ) -> None:
        """`readings` has the bonds of the tight reading, and of the loose one if those differ."""
        self._atoms, self._readings, self.why_no_key = atoms, readings, why_no_key
        self._has_linkers = has_linkers
        self._key: str | None = None

    def key(self, meter: Meter) -> str | None:
        """If there is none, `why_no_key` has a clause that says why."""
        if not (self._key or self.why_no_key):
            try:
                self._key = self._agreed_key(meter)
            except NoKey as error:
                self.why_no_key = str(error)
        return self._key

    def _agreed_key(self, meter: Meter) -> str:
        keys, frameworks = set(), list[PeriodicGraph[str]]()
        for bonds in self._readings:
            if (framework := _framework(bonds, self._atoms, self._has_linkers)) not in frameworks:
                frameworks.append(framework)
                keys.add(_key(framework, bonds, self._atoms, meter))
        if len(keys) > 1:
            raise NoKey("one of its bonds is in doubt")
        return keys.pop()


def _key(graph: PeriodicGraph[str], bonds: PeriodicGraph[str], atoms: Atoms, meter: Meter) -> str:
    """It does not count how many copies of each framework there are, which depends on the cell."""
    frameworks = [component for component in graph.components() if component.rank]
    if any(_is_disordered(each, bonds, atoms) for each in frameworks):
        raise NoKey("part of its framework is disordered")
    labels = {name: "/".join(sorted(atoms[name].elements)) for name in graph}
    digests = {digest(each, labels, meter) or "" for each in frameworks}
    if not digests or "" in digests:
        raise NoKey("its atoms have no canonical order" if digests else "it has only molecules")
    return f"{VERSION}-{sha256(' '.join(sorted(digests)).encode()).hexdigest()[:32]}"


def _is_disordered(framework: Component[str], bonds: PeriodicGraph[str], atoms: Atoms) -> bool:
    """A partial atom at a metal is taken for solvent, and a partial alkali metal for a guest."""
    return any(
        atoms[b].is_partial
        and atoms[b].element not in ("H", *ALKALI)
        and can_join(atoms[a], atoms[b])
        for a in framework.vertices
        if not is_metal(atoms[a].element)
        for b, _ in bonds[a]
    )


def _framework(bonds: PeriodicGraph[str], atoms: Atoms, has_linkers: bool) -> PeriodicGraph[str]:
    """The free guests are still in it, as components of rank 0."""
    whole = {name for name in bonds if not atoms[name].is_partial}
    heavy = bonds.subgraph({name for name in whole if atoms[name].element != "H"})
    if not has_linkers:
        if oxide := oxide_framework(atoms, bonds.subgraph(whole)):
            shared = (a for a in heavy if a in oxide.others)
            ends = {a: [b for b, _ in heavy[a] if b in oxide.nodes] for a in shared}
            return heavy.subgraph(oxide.nodes | {a for a in ends if ends[a]}).sorted()
        return heavy.sorted()
    joined = {a: [x for x in own if can_join(atoms[a], atoms[x[0]])] for a, own in heavy.items()}
    return _without_solvent(without_spare_ions(PeriodicGraph(joined), atoms), atoms)


def _without_solvent(graph: PeriodicGraph[str], atoms: Atoms) -> PeriodicGraph[str]:
    """Solvent is a small group that hangs from one metal atom, by one O or N atom.

    A metal is first bonded to each carboxylate or the like as a whole, by that group's central
    atom, since whether a second oxygen atom binds it too is often a matter of opinion.
    """
    metals = {name for name in graph if is_metal(atoms[name].element)}
    new, anchors = graph.subgraph(graph.keys() - metals), set()
    ligands = [*new.components()]
    for metal in metals:
        new.setdefault(metal, [])
        for donor in graph[metal]:
            if anchor := anchor_of(donor, graph, atoms):
                anchors.add(anchor[0])
            new.add_edge(metal, *anchor or donor)
    solvent = set()
    for ligand in (each for each in ligands if not each.rank and each.size <= _LARGEST_SOLVENT):
        donors = [a for a in ligand.vertices for b, _ in new[a] if b in metals]
        if len(donors) == 1 and atoms[donors[0]].element in ("O", "N") and donors[0] not in anchors:
            solvent.update(ligand.vertices)
    return new.subgraph(new.keys() - solvent).sorted(a for a in graph if a not in solvent)
