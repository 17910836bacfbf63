"""Tell from a file's name whether it holds nets or crystal structures."""

import os

_NETS = (".cif", ".mcif", ".cgd", ".pgr", ".arc")
# ASE's names for these formats.
_STRUCTURES = {
    ".vasp": "vasp",
    ".poscar": "vasp",
    ".xyz": "extxyz",
    ".extxyz": "extxyz",
    ".res": "res",
    ".pdb": "proteindatabank",
    ".xsf": "xsf",
    ".cssr": "cssr",
}


def without_gz(path: str) -> str:
    return path[:-3] if path.lower().endswith(".gz") else path


def structure_format(path: str) -> str | None:
    """
    >>> [*map(structure_format, ["runs/POSCAR-relaxed", "a.PDB", "POSCAR.cif"])]
    ['vasp', 'proteindatabank', None]
    """
    name = os.path.basename(without_gz(path)).lower()
    suffix = os.path.splitext(name)[1]
    is_vasps = ("poscar" in name or "contcar" in name) and suffix not in _NETS
    return _STRUCTURES.get(suffix, "vasp" if is_vasps else None)


def names_a_net(path: str) -> bool:
    return without_gz(path).lower().endswith(_NETS) or bool(structure_format(path))
