"""What `law` and `net` both write: certificates, b-files, and formulas as JSON."""

from __future__ import annotations

from tilewalk.core.record import fields
from tilewalk.maps.files import write_whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Sequence

    from tilewalk.growth.formula import Formula

_B_FILE_WIDTH = 990  # OEIS takes only ASCII, in lines of under 1,000 characters.


def add_certificate(parser: ArgumentParser) -> None:
    parser.add_argument("--certificate", metavar="OUT", help="write a proof that `verify` checks")


def write_certificate(args: Namespace, certificate: dict[str, object]) -> None:
    import json

    lines = (
        f'"{key}": {json.dumps(value, separators=(",", ":"))}' for key, value in certificate.items()
    )
    write_whole(args.certificate, ("{\n" + ",\n".join(lines) + "\n}\n").encode())


def formula_fields(formula: Formula) -> dict[str, object]:
    big = {key: str(getattr(formula, key)) for key in ("recurrence_from", "period", "holds_from")}
    return fields(formula) | big


def print_b_file(args: Namespace, heading: Sequence[str], terms: Sequence[int]) -> None:
    """OEIS's format: comments, and then an index and a term on each line. Quietly, bare terms."""
    from textwrap import wrap

    for line in () if args.quiet else heading:
        plain = line.encode("ascii", "backslashreplace").decode()
        print(
            *wrap(plain, _B_FILE_WIDTH, initial_indent="# ", subsequent_indent="#   ") or "#",
            sep="\n",
        )
    for distance, count in enumerate(terms):
        print(count if args.quiet else f"{distance} {count}")
