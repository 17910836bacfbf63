"""The symmetry of a CIF. Its operators are trusted over its symbol, which may lack a setting."""

import re
from collections.abc import Sequence

from tilewalk.core.errors import LimitError, MapError
from tilewalk.crystals.formats.cif.block import Block
from tilewalk.crystals.geometry import groups, source
from tilewalk.crystals.geometry.lattice import Lattice
from tilewalk.crystals.geometry.operators import (
    Operator,
    identity,
    operator_of,
    product,
    triplet_of,
    wrapped,
)
from tilewalk.crystals.geometry.source import Setting
from tilewalk.output.text import Alarm, counted, printable

_MONOCLINIC, _LAST_WITH_AXES = range(3, 16), 74
_ASKEW = 0.1  # Degrees from a right angle.
_MOST_OPERATORS = 1000
_OPERATORS = "_space_group_symop_operation_xyz", "_symmetry_equiv_pos_as_xyz"
_SYMBOLS = (
    "_space_group_name_h-m_alt",
    "_symmetry_space_group_name_h-m",
    "_space_group_name_h-m_full",
)
_CODE = "_space_group_it_coordinate_system_code"
# Any of these tags states symmetry, unless its value is what it would be in P1.
_STATES_SYMMETRY = (
    "_space_group",
    "_symmetry",
    "_atom_site_symmetry_multiplicity",
    "_atom_site_site_symmetry",
)
_AS_IN_P1 = re.compile(r"(?i)|p1|-?1|1\.1|c1\^1|triclinic|a?p|\+?x,\+?y,\+?z|a,b,c(;0,0,0)?")
_LIST_THEM = "list the operators under _space_group_symop_operation_xyz"


def of_symbol(symbol: str, code: str, angles: Sequence[float]) -> list[Setting]:
    """A short monoclinic symbol leaves its unique axis to the code, or else to the cell.

    >>> [each.symbol for each in of_symbol("P 21/n", "", (90, 90, 100))]
    ['P 1 1 21/n']
    """
    named = groups.space_groups(symbol, angles[0], angles[2])
    is_monoclinic = named and named[0].number in _MONOCLINIC
    if is_monoclinic and len(_squeezed(symbol)) < len(_squeezed(named[0].symbol)):
        every = source.SOURCE.settings(named[0].number)
        alike = [each for each in every if _short(each) == _short(named[0])]
        askew = [axis for axis, x in zip("abc", angles, strict=True) if abs(x - 90) > _ASKEW]
        if code:  # The standard short symbol stands for every setting.
            others = every if named[0] == every[0] else []
            return (_with_code(alike, code) or _with_code(others, code))[:1]
        return (_with_code(alike, askew[0])[:1] if len(askew) == 1 else []) or named
    return _with_code(named, code)


def of_number(number: int, code: str, angles: Sequence[float]) -> list[Setting]:
    """Every setting of a group's type that fits the code. An R's axes must fit the cell too."""
    every = source.SOURCE.settings(number)
    if every and every[0].origin == "h":
        every = groups.space_groups(every[0].symbol.partition(":")[0], angles[0], angles[2])
    return _with_code(every, code)


def _with_code(settings: list[Setting], code: str) -> list[Setting]:
    origin, axes = re.findall(r"(?s)^([12hr]?)(.*)", _squeezed(code))[0]

    def has_axes(each: Setting) -> bool:
        if each.number in _MONOCLINIC:  # The choice of cell may be left out of either.
            return axes.startswith(each.axes) or each.axes.startswith(axes)
        if axes in ("", each.axes or "abc") or each.number > _LAST_WITH_AXES:
            return True
        return len({other.axes for other in source.SOURCE.settings(each.number)}) == 1

    return [x for x in settings if (not origin or x.origin in ("", origin)) and has_axes(x)]


def _squeezed(text: str) -> str:
    return re.sub(r"[\s_]", "", text.lower())


def _short(setting: Setting) -> list[str]:
    return [part for part in setting.symbol.split() if part != "1"]


class Symmetry:
    """`source` says where the `operators` came from. `numbered` has the listed ones, by id.

    `omitted` has those of the file's symbol, if it lists only some of them.
    """

    def __init__(self, operators: list[Operator], source: str) -> None:
        self.operators, self.source = operators, source
        self.numbered = {"1": identity(3)}
        self.omitted: list[Operator] = []


def symmetry_of(block: Block, lattice: Lattice, angles: Sequence[float]) -> Symmetry:
    """A file that states a symmetry which we cannot use is refused, and never read as P1."""
    if block.tags("_space_group_symop_ssg", "_space_group_ssg"):
        raise MapError("this structure is modulated, in a superspace group; give a supercell of it")
    symbol = block.text(*_SYMBOLS)
    if triplets := block.column(*_OPERATORS):
        settings = of_symbol(symbol, block.text(_CODE), angles) or of_symbol(symbol, "", angles)
        symmetry = _of_list(block, triplets, symbol, settings, lattice)
    elif magnetic := _magnetic(block):
        operators = checked_group(magnetic)
        symmetry = Symmetry(operators, f"the file's {counted(len(operators), 'magnetic operator')}")
    elif hall := block.text("_space_group_name_hall", "_symmetry_space_group_name_hall"):
        symmetry = Symmetry(_of_hall(hall), f"that of the Hall symbol {printable(hall)}")
    else:
        symmetry = _of_symbol(block, symbol, angles)
    if not groups.keeps_lengths(symmetry.operators, lattice):
        raise MapError(
            f"the cell's lengths and angles do not fit its symmetry, which is {symmetry.source}"
        )
    return symmetry


def _of_list(
    block: Block,
    triplets: list[str],
    symbol: str,
    settings: list[Setting],
    lattice: Lattice,
) -> Symmetry:
    operators = checked_group(listed := parsed(triplets))
    symmetry = Symmetry(operators, f"the file's {counted(len(operators), 'operator')}")
    ids = block.column("_space_group_symop_id", "_symmetry_equiv_pos_site_id")
    ids = ids if len(ids) == len(triplets) else [str(n + 1) for n in range(len(triplets))]
    symmetry.numbered = dict(zip(ids, listed, strict=True))
    named = [groups.operators_of(each.triplets) for each in settings]
    if named and all({*operators} != {*each} for each in named):
        symmetry.source = Alarm(
            f"{symmetry.source}, and not those of its symbol {printable(symbol)}"
        )
        if {*operators} < {*named[-1]} and groups.keeps_lengths(named[-1], lattice):
            symmetry.omitted = named[-1]
    return symmetry


def _magnetic(block: Block) -> list[Operator]:
    """A magCIF's operators with its centrings. The reversal of time moves no atom."""
    operators, centrings = (
        parsed([",".join(text.split(",")[:3]) for text in block.column(tag)])
        for tag in (
            "_space_group_symop_magn_operation_xyz",
            "_space_group_symop_magn_centering_xyz",
        )
    )
    _check_count(len({*operators}) * len({*centrings}))
    return [
        product(c, each)
        for c in dict.fromkeys(centrings or [identity(3)])
        for each in dict.fromkeys(operators)
    ]


def _of_symbol(block: Block, symbol: str, angles: Sequence[float]) -> Symmetry:
    """A reference symbol or a number names only the group's type, and not its setting."""
    number = block.text("_space_group_it_number", "_symmetry_int_tables_number")
    code, reference = block.text(_CODE), block.text("_space_group_name_h-m_ref")
    moved = block.text("_space_group_transform_pp_abc", "_space_group_transform_qq_xyz")
    settings: list[Setting] = []
    if symbol:
        settings = of_symbol(symbol, code, angles)
    elif _AS_IN_P1.fullmatch(moved.replace(" ", "")):
        if named := groups.space_groups(reference):
            settings = of_number(named[0].number, code, angles)
        elif not reference and re.fullmatch("[0-9]{1,3}", number) and number != "1":
            settings = of_number(int(number), code, angles)
    name = printable((symbol or reference or number)[:30])
    if settings[1:]:
        is_origin = settings[0].axes == settings[-1].axes
        raise MapError(
            f"the file lists no operators, and {name if symbol or reference else f'group {name}'} "
            + (
                "has two choices of origin; add :1 or :2 to the symbol"
                if is_origin and symbol
                else f"has {len(settings)} settings; give its symbol, such as "
                f"'{settings[0].symbol}', as _space_group_name_H-M_alt"
            )
        )
    if settings and number.isdecimal() and number.lstrip("0") not in ("", str(settings[0].number)):
        raise MapError(f"the symbol {name} is not that of group {number[:9]}; {_LIST_THEM}")
    if settings:
        origin = f"that of the symbol {settings[0].symbol}, as the file lists no operators"
        return Symmetry(groups.operators_of(settings[0].triplets), origin)
    if name not in ("", "1"):
        coded = f" with the coordinate system code {printable(code[:9])}" * bool(code)
        raise MapError(
            f"the file lists no operators, and '{name}'{coded} names no setting that we know; "
            + _LIST_THEM
        )
    for tag in block.tags(*_STATES_SYMMETRY, "_parent_space_group"):
        if not all(_AS_IN_P1.fullmatch(text.replace(" ", "")) for text in block.column(tag)):
            raise MapError(
                f"line {block.line(tag)}: {printable(tag)} states a symmetry, but not in a way "
                f"that gives its operators; {_LIST_THEM}"
            )
    return Symmetry([identity(3)], "none, as the file gives none")


def parsed(triplets: list[str]) -> list[Operator]:
    _check_count(len(triplets))
    operators = []
    for triplet in triplets:
        if not (operator := operator_of(triplet)):
            raise MapError(
                f"'{printable(triplet[:40])}' is no symmetry operator; write one as in -y,x,z+1/4"
            )
        operators.append(operator)
    return operators


def _check_count(operators: int) -> None:
    if operators > _MOST_OPERATORS:
        raise LimitError(f"a file may list at most {_MOST_OPERATORS:,} symmetry operators")


def checked_group(listed: list[Operator]) -> list[Operator]:
    """Check that the operators are a group, by generating it from as few as will do."""
    operators = dict.fromkeys([identity(3), *map(wrapped, listed)])
    generators, reached = [], {identity(3)}
    for operator in operators:
        if operator in reached:
            continue
        generators.append(operator)
        queue = [(known, operator) for known in operators if known in reached]
        for pair in queue:
            if (found := product(*pair)) not in operators:
                raise MapError(
                    f"the symmetry operators are no group, as they lack {triplet_of(found)}; the "
                    "list may be cut short or damaged"
                )
            if found not in reached:
                reached.add(found)
                queue += [(found, generator) for generator in generators]
    return [*operators]


def _of_hall(symbol: str) -> list[Operator]:
    if not (triplets := source.SOURCE.hall(symbol)):
        raise MapError(f"'{printable(symbol[:30])}' is no Hall symbol")
    return groups.operators_of(triplets)
