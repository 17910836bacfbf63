"""What `law` and `net` both write: certificates, and formulas as JSON."""

from __future__ import annotations

from tilewalk.cli import inputs
from tilewalk.core.record import fields
from tilewalk.maps.files import write_whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from tilewalk.growth.formula import Formula


def add_certificate(parser: ArgumentParser) -> None:
    parser.add_argument("--certificate", metavar="OUT", help="write a proof that `verify` checks")


def write_certificate(args: Namespace, certificate: dict[str, object]) -> None:
    import json

    inputs.keep_inputs(args, args.certificate, *args.files)
    lines = (
        f'"{key}": {json.dumps(value, separators=(",", ":"))}' for key, value in certificate.items()
    )
    write_whole(args.certificate, ("{\n" + ",\n".join(lines) + "\n}\n").encode())


def formula_fields(formula: Formula) -> dict[str, object]:
    big = {key: str(getattr(formula, key)) for key in ("recurrence_from", "period", "holds_from")}
    return fields(formula) | big
