"""Take a structure from ASE or pymatgen, by its attributes, so that neither is imported."""

from collections.abc import Mapping, Sequence
from operator import sub
from typing import Any

from tilewalk.core.errors import MapError
from tilewalk.crystals.elements import element_named
from tilewalk.crystals.geometry.lattice import FARTHEST, Lattice, wrapped
from tilewalk.crystals.net_data import Point
from tilewalk.crystals.structure import Atom, Structure, check_atoms
from tilewalk.output.text import printable

# A label, each element's share, and a position.
Site = tuple[str, Mapping[str, float], Sequence[float]]

_VACUUM = 20  # Ångströms, between the copies of a slab.


def structure_of(thing: Any) -> Structure:
    if hasattr(thing, "get_chemical_symbols"):
        cell = Lattice(thing.cell.complete()).sides  # ASE would fail on one that has no volume.
        return _structure(cell, thing.pbc, _ase_sites(thing))
    if hasattr(thing, "structure") and hasattr(thing, "graph"):
        return _with_bonds(thing.structure, thing.graph)
    if hasattr(thing, "lattice") and hasattr(thing, "sites"):
        return _structure(thing.lattice.matrix, thing.lattice.pbc, _pymatgen_sites(thing))
    raise TypeError(
        "from_structure takes ASE's Atoms, or pymatgen's Structure or StructureGraph, not "
        f"{type(thing).__name__}; for a file, see Net.read"
    )


def _ase_sites(atoms: Any) -> list[Site]:
    """If ASE read a CIF, it knows each atom's row there, and maybe its occupancy and label."""
    check_atoms(len(atoms))
    labels, shares = atoms.info.get("_atom_site_label"), atoms.info.get("occupancy", {})
    rows = atoms.arrays.get("spacegroup_kinds", [None] * len(atoms))
    sites: list[Site] = []
    symbols, positions = atoms.get_chemical_symbols(), atoms.get_scaled_positions(wrap=False)
    for symbol, row, position in zip(symbols, rows, positions, strict=True):
        # ASE passes on a CIF's ? and . as text. An occupancy that is not given is 1.
        share = {e: 1 if isinstance(x, str) else x for e, x in shares.get(str(row), {}).items()}
        is_as_read = symbol in share or not shares  # The user may have changed an atom since.
        label = labels[row] if labels and row is not None and row < len(labels) else symbol
        sites.append((str(label), is_as_read and share or {symbol: 1}, position))
    if any(column := atoms.arrays.get("occupancy", ())):  # A PDB file's.
        rows = zip(symbols, column, positions, strict=True)
        return [(symbol, {symbol: float(share)}, position) for symbol, share, position in rows]
    return sites


def _pymatgen_sites(structure: Any) -> list[Site]:
    check_atoms(len(structure))
    sites: list[Site] = []
    for site in structure.sites:
        shares: dict[str, float] = {}
        for species, share in site.species.items():
            shares[species.symbol] = shares.get(species.symbol, 0) + share
        has_label = site.label != site.species_string
        label = site.label if has_label else max(shares, key=shares.__getitem__)
        sites.append((label, shares, site.frac_coords))
    return sites


def _structure(sides: Any, repeats: Sequence[bool], sites: list[Site]) -> Structure:
    if not sites or not any(repeats):
        lack = "does not repeat in any direction" if sites else "has no atoms"
        raise MapError(f"this structure {lack}, so it is no net")
    if not all(abs(x) <= FARTHEST for *_, position in sites for x in position):
        raise MapError(f"an atom's position is no number, or over {FARTHEST:,} cells away")
    lattice, positions = Lattice(sides), [tuple(map(float, position)) for *_, position in sites]
    for axis in (axis for axis in range(3) if not repeats[axis]):
        lattice, positions = _isolated(lattice, positions, axis)
    atoms = []
    for (label, shares, _), position in zip(sites, positions, strict=True):
        symbol = max(shares, key=shares.__getitem__)
        if not (element := element_named(symbol)):
            raise MapError(f"the species '{printable(symbol)}' is no element")
        atoms.append(Atom(label, element, wrapped(position)[0], min(1, sum(shares.values()))))
        atoms[-1].stands_for = "/".join(shares) if len(shares) > 1 else ""
        atoms[-1].elements = frozenset(filter(None, map(element_named, shares)))
    return Structure(lattice, atoms)


def _isolated(lattice: Lattice, positions: list[Point], axis: int) -> tuple[Lattice, list[Point]]:
    """Stretch the cell along one side, so that no atom is near the next cell's."""
    low, high = min(p[axis] for p in positions), max(p[axis] for p in positions)
    factor = high - low + _VACUUM / lattice.heights[axis]
    sides = [[x * (factor if k == axis else 1) for x in s] for k, s in enumerate(lattice.sides)]
    moved = [(*p[:axis], (p[axis] - low) / factor, *p[axis + 1 :]) for p in positions]
    return Lattice(sides), moved


def _with_bonds(given: Any, graph: Any) -> Structure:
    sites = _pymatgen_sites(given)
    structure = _structure(given.lattice.matrix, [True] * 3, sites)
    cells = [wrapped(position)[1] for *_, position in sites]
    structure.bonds = []
    for a, b, data in graph.edges(data=True):
        shift = map(sub, map(int, data["to_jimage"]), map(sub, cells[a], cells[b]))
        structure.bonds.append((a, b, tuple(shift)))
    return structure
