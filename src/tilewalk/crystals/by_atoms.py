"""Read a solid as a net whose vertices are atoms: all, the T atoms, or those of some elements."""

from tilewalk.core.errors import MapError
from tilewalk.crystals import account
from tilewalk.crystals.bonds.bonding import loose_metal
from tilewalk.crystals.checks import defects, refusals
from tilewalk.crystals.elements import is_metal
from tilewalk.crystals.linkers import Linked, centre_of
from tilewalk.crystals.reading import Outline, Reading
from tilewalk.crystals.structure import some
from tilewalk.periodic.graph import Lift


class AtomReading(Reading):
    def graph(self, nodes: str) -> Linked:
        return self.solid.linked

    def with_partial(self, nodes: str) -> Linked | None:
        solid = self.solid
        return solid.linked_with_partial if len(solid.whole) < len(solid.atoms) else None

    def check_spacing(self) -> None:
        solid, nodes = self.solid, self.solid.choice.nodes
        vertices = nodes & solid.linked.net.keys() if solid.linked.rank else nodes
        metals = {name for name in solid.used if is_metal(solid.atoms[name].element)}
        refusals.check_overlaps(
            solid.bonding.contacts,
            vertices | metals & solid.held if metals - vertices else vertices,
        )
        if solid.bonding.is_metallic and not solid.has_chosen_vertices:
            if sign := loose_metal(solid.atoms.values(), solid.bonding.contacts):
                raise refusals.missing(solid, sign)

    def outline(self, nodes: str) -> Outline:
        solid = self.solid
        linked, atoms, choice = solid.linked, solid.atoms, solid.choice
        if not solid.has_chosen_vertices:
            if sign := self._sign_of_missing_atoms():
                raise refusals.missing(solid, sign)
            refusals.check_carbon(solid, solid.whole, linked.net)
        self._check_is_a_net()
        if not solid.has_chosen_vertices and not linked.rank:
            raise refusals.only_molecules(solid)
        positions = {name: atoms[name].position for name in linked.net}
        labels = {name: atoms[name].label for name in linked.net}
        vertices: dict[str, list[Lift[str]]] = {name: [(name, (0, 0, 0))] for name in linked.net}
        for group in linked.vertices:
            if group.size > 1:
                first = group.vertices[0]
                vertices[first] = [*zip(group.vertices, group.cells, strict=True)]
                positions[first] = centre_of(group, [atoms[each] for each in group.vertices])
                labels[first] += "-linker"
        used = {*linked.net, *(name for x in linked.edges + linked.vertices for name in x.vertices)}
        return Outline(
            nodes=",".join(solid.rules.elements) or ("T" if choice.is_framework else "all"),
            net=linked.net,
            components=linked.components,
            labels=labels,
            positions=positions,
            vertices=vertices,
            between={name: "atoms on the edges" for x in linked.edges for name in x.vertices},
            links=solid.graph.subgraph(used),
            used=used,
            considered=solid.used,
            atoms=account.of_atoms(choice, linked, atoms),
            guests=account.of_guests(choice, used, atoms),
        )

    def _sign_of_missing_atoms(self) -> str | None:
        solid = self.solid
        structure, atoms = solid.structure, solid.atoms
        bonding, graph = solid.bonding, solid.graph
        if bonding.is_metallic:
            return None
        may_lack_some = solid.choice.is_framework or structure.last != "O"
        sign = defects.lacking_corners(atoms, graph, bonding.contacts, may_lack_some)
        sign = sign or defects.lacking_centres(
            structure.lattice, atoms, graph, not solid.linked.rank
        )
        if sign or not structure.last or solid.choice.is_framework:
            return sign
        sign = defects.unbalanced([*atoms.values(), *solid.unused]) or defects.lone(graph, atoms)
        # In a file with no symmetry, a guest may be what is left of a whole layer.
        is_p1 = len({atom.label for atom in atoms.values()}) == len(atoms)
        judged = {*solid.linked.net} | (atoms.keys() if is_p1 else set())
        lacking = defects.lacking(atoms, graph, bonding.bonds)
        if any(atoms[name].element == "C" for name in solid.linked.net):
            heavy = {a: own for a, own in lacking.items() if a.name in judged and a.element != "H"}
            sign = sign or defects.unsatisfied(heavy)
        return sign

    def _check_is_a_net(self) -> None:
        solid = self.solid
        if solid.linked.endless:
            labels = some(solid.atoms[name].label for name in solid.linked.endless[0].vertices)
            raise MapError(
                f"the atoms {labels} are bonded to each other without end, so they are no edge or "
                "vertex; add one of their elements to the nodes"
            )
        if not solid.linked.net:
            (cell,) = account.of_composition(solid.structure.atoms)
            advice = "To take longer contacts for bonds, such as hydrogen bonds, give"
            raise refusals.with_option(
                f"no two vertices are joined, of {cell}", advice, "bond_tolerance"
            )
