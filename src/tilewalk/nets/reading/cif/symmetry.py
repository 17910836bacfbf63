"""The symmetry of a CIF. Its operators are trusted over its symbol, which may lack a setting."""

from __future__ import annotations

import re

from tilewalk.core.errors import LimitError, MapError
from tilewalk.nets.geometry import groups
from tilewalk.report.text import Alarm, counted, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    import gemmi

    from tilewalk.nets.geometry.lattice import Lattice
    from tilewalk.nets.reading.cif.block import Block

_MOST_OPERATORS = 1000
_OPERATORS = "_space_group_symop_operation_xyz", "_symmetry_equiv_pos_as_xyz"
_SYMBOLS = (
    "_space_group_name_h-m_alt",
    "_symmetry_space_group_name_h-m",
    "_space_group_name_h-m_full",
)
# Any of these tags states symmetry, unless its value is what it would be in P1.
_STATES_SYMMETRY = (
    "_space_group",
    "_symmetry",
    "_atom_site_symmetry_multiplicity",
    "_atom_site_site_symmetry",
)
_AS_IN_P1 = re.compile(r"(?i)|p1|-?1|1\.1|c1\^1|triclinic|a?p|\+?x,\+?y,\+?z|a,b,c(;0,0,0)?")
_LIST_THEM = "list the operators under _space_group_symop_operation_xyz"


class Symmetry:
    """`source` says where the `operators` came from. `numbered` has the listed ones' text, by id.

    `omitted` has those of the file's symbol, if it lists only some of them.
    """

    def __init__(self, operators: list[groups.Operator], source: str) -> None:
        self.operators, self.source = operators, source
        self.numbered = {"1": "x,y,z"}
        self.omitted: list[groups.Operator] = []


def symmetry_of(block: Block, lattice: Lattice, angles: Sequence[float]) -> Symmetry:
    """A file that states a symmetry which we cannot use is refused, and never read as P1."""
    if block.tags("_space_group_symop_ssg", "_space_group_ssg"):
        raise MapError("this structure is modulated, in a superspace group; give a supercell of it")
    symbol = block.text(*_SYMBOLS)
    origin = block.text("_space_group_it_coordinate_system_code")
    settings = groups.space_groups(symbol, angles[0], angles[2])
    if triplets := block.column(*_OPERATORS):
        symmetry = _of_list(block, triplets, symbol, settings, lattice)
    elif triplets := _magnetic(block):
        operators = _listed(triplets)
        symmetry = Symmetry(operators, f"the file's {counted(len(operators), 'magnetic operator')}")
    elif hall := block.text("_space_group_name_hall", "_symmetry_space_group_name_hall"):
        symmetry = Symmetry(_of_hall(hall), f"that of the Hall symbol {printable(hall)}")
    else:
        if not symbol and (symbol := block.text("_space_group_name_h-m_ref")):
            settings = _of_reference(block, groups.space_groups(symbol, angles[0], angles[2]))
        if settings[1:] and origin in ("1", "2"):
            settings = [settings[int(origin) - 1]]
        symmetry = _of_symbol(block, symbol, settings)
    if not groups.keeps_lengths(symmetry.operators, lattice):
        raise MapError(
            f"the cell's lengths and angles do not fit its symmetry, which is {symmetry.source}"
        )
    return symmetry


def _of_list(
    block: Block,
    triplets: list[str],
    symbol: str,
    settings: list[gemmi.SpaceGroup],
    lattice: Lattice,
) -> Symmetry:
    operators = _listed(triplets)
    symmetry = Symmetry(operators, f"the file's {counted(len(operators), 'operator')}")
    ids = block.column("_space_group_symop_id", "_symmetry_equiv_pos_site_id")
    ids = ids if len(ids) == len(triplets) else [str(n + 1) for n in range(len(triplets))]
    symmetry.numbered = dict(zip(ids, triplets, strict=True))
    named = [groups.operators_of(each.operations()) for each in settings]
    if named and all({*operators} != {*each} for each in named):
        symmetry.source = Alarm(
            f"{symmetry.source}, and not those of its symbol {printable(symbol)}"
        )
        if {*operators} < {*named[-1]} and groups.keeps_lengths(named[-1], lattice):
            symmetry.omitted = named[-1]
    return symmetry


def _magnetic(block: Block) -> list[str]:
    """A magCIF's operators with its centrings. The reversal of time moves no atom."""
    operations, centrings = (
        [_operation(",".join(text.split(",")[:3])) for text in block.column(tag)[:_MOST_OPERATORS]]
        for tag in (
            "_space_group_symop_magn_operation_xyz",
            "_space_group_symop_magn_centering_xyz",
        )
    )
    centrings = centrings or [_operation("x,y,z")]
    return [*dict.fromkeys((c * each).wrap().triplet() for c in centrings for each in operations)]


def _of_reference(block: Block, settings: list[gemmi.SpaceGroup]) -> list[gemmi.SpaceGroup]:
    """A reference symbol names only the group's type, so it serves only if the axes are fixed."""
    moved = block.text("_space_group_transform_pp_abc", "_space_group_transform_qq_xyz")
    table = groups.load_gemmi().spacegroup_table()
    names = {each.hm for each in table if settings and each.number == settings[0].number}
    is_clear = len(names) == 1 or settings and settings[0].number > 74
    return settings if is_clear and _AS_IN_P1.fullmatch(moved.replace(" ", "")) else []


def _of_symbol(block: Block, symbol: str, settings: list[gemmi.SpaceGroup]) -> Symmetry:
    number = block.text("_space_group_it_number", "_symmetry_int_tables_number")
    if settings[1:]:
        raise MapError(
            f"the file lists no operators, and {printable(symbol)} has two choices of origin; "
            "add :1 or :2 to the symbol"
        )
    if settings and number.isdecimal() and number.lstrip("0") not in ("", str(settings[0].number)):
        raise MapError(
            f"the symbol {printable(symbol)} is not that of group {number[:9]}; {_LIST_THEM}"
        )
    if settings:
        source = f"that of the symbol {settings[0].xhm()}, as the file lists no operators"
        return Symmetry(groups.operators_of(settings[0].operations()), source)
    if symbol or number not in ("", "1"):
        raise MapError(
            f"the file lists no operators, and '{printable((symbol or number)[:30])}' names no "
            f"setting that we know; {_LIST_THEM}"
        )
    for tag in block.tags(*_STATES_SYMMETRY, "_parent_space_group"):
        if not all(_AS_IN_P1.fullmatch(text.replace(" ", "")) for text in block.column(tag)):
            raise MapError(
                f"line {block.line(tag)}: {printable(tag)} states a symmetry, but not in a way "
                f"that gives its operators; {_LIST_THEM}"
            )
    return Symmetry([groups.identity(3)], "none, as the file gives none")


def _listed(triplets: list[str]) -> list[groups.Operator]:
    if len(triplets) > _MOST_OPERATORS:
        raise LimitError(f"a CIF may list at most {_MOST_OPERATORS:,} symmetry operators")
    operations = {each.triplet(): each for each in map(_operation, ["x,y,z", *triplets])}
    _check_is_a_group(operations)
    return groups.operators_of(operations.values())


def _check_is_a_group(operations: Mapping[str, gemmi.Op]) -> None:
    """Build the group from as few of them as will do, which is far quicker than every product."""
    generators: list[gemmi.Op] = []
    reached = {"x,y,z"}
    for triplet, operation in operations.items():
        if triplet in reached:
            continue
        generators.append(operation)
        queue = [known for known in operations if known in reached]
        for known in queue:
            for generator in generators:
                product = (operations[known] * generator).wrap().triplet()
                if product not in operations:
                    raise MapError(
                        f"the symmetry operators are no group, as they lack {product}; the list "
                        "may be cut short or damaged"
                    )
                if product not in reached:
                    reached.add(product)
                    queue.append(product)


def _operation(triplet: str) -> gemmi.Op:
    try:
        operation: gemmi.Op = groups.load_gemmi().Op(triplet).wrap()
    except RuntimeError as error:
        raise _no_operator(triplet) from error
    if abs(operation.det_rot()) != operation.DEN**3:
        raise _no_operator(triplet)
    return operation


def operator_of(triplet: str) -> groups.Operator:
    """Exactly as it is written, with no whole cells taken off its shift."""
    return tuple(map(tuple, groups.load_gemmi().Op(triplet).float_seitz()[:3]))


def _no_operator(triplet: str) -> MapError:
    return MapError(
        f"'{printable(triplet[:40])}' is no symmetry operator; write one as in -y,x,z+1/4"
    )


def _of_hall(symbol: str) -> list[groups.Operator]:
    try:
        return groups.operators_of(groups.load_gemmi().symops_from_hall(symbol))
    except RuntimeError as error:
        raise MapError(f"'{printable(symbol[:30])}' is no Hall symbol") from error
