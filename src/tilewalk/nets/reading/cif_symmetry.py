"""The symmetry of a CIF. Its operators are trusted over its symbol, which may lack a setting."""

from __future__ import annotations

from tilewalk.core.errors import LimitError, MapError
from tilewalk.nets.geometry import groups
from tilewalk.report.text import Alarm, counted, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    import gemmi

    from tilewalk.nets.geometry.lattice import Lattice
    from tilewalk.nets.reading.cif_block import Block

_MOST_OPERATORS = 1000


def symmetry_of(
    block: Block, lattice: Lattice, angles: Sequence[float]
) -> tuple[list[groups.Operator], str]:
    """The operators, and words that say where they came from."""
    symbol = block.text("_space_group_name_h-m_alt", "_symmetry_space_group_name_h-m")
    hall = block.text("_space_group_name_hall", "_symmetry_space_group_name_hall")
    number = block.text("_space_group_it_number", "_symmetry_int_tables_number")
    settings = groups.space_groups(symbol, angles[0], angles[2])
    if triplets := block.column("_space_group_symop_operation_xyz", "_symmetry_equiv_pos_as_xyz"):
        operators = _listed(triplets)
        source = f"the file's {counted(len(operators), 'operator')}"
        if settings and all(
            {*operators} != {*groups.operators_of(s.operations())} for s in settings
        ):
            source = Alarm(f"{source}, and not those of its symbol {printable(symbol)}")
    elif hall:
        operators, source = _of_hall(hall), f"that of the Hall symbol {printable(hall)}"
    elif len(settings) == 1:
        operators = groups.operators_of(settings[0].operations())
        source = f"that of the symbol {settings[0].xhm()}, as the file lists no operators"
    elif settings:
        raise MapError(
            f"the file lists no operators, and {printable(symbol)} has two choices of origin; "
            "add :1 or :2 to the symbol"
        )
    elif symbol or number not in ("", "1"):
        raise MapError(
            f"the file lists no operators, and '{printable((symbol or number)[:30])}' names no "
            "setting that we know; list them under _space_group_symop_operation_xyz"
        )
    else:
        operators, source = [groups.identity(3)], "none, as the file gives none"
    if not groups.keeps_lengths(operators, lattice):
        raise MapError(f"the cell's lengths and angles do not fit its symmetry, which is {source}")
    return operators, source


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


def _no_operator(triplet: str) -> MapError:
    return MapError(
        f"'{printable(triplet[:40])}' is no symmetry operator; write one as in -y,x,z+1/4"
    )


def _of_hall(symbol: str) -> list[groups.Operator]:
    try:
        return groups.operators_of(groups.load_gemmi().symops_from_hall(symbol))
    except RuntimeError as error:
        raise MapError(f"'{printable(symbol[:30])}' is no Hall symbol") from error
