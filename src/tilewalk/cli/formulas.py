"""What `law` and `net` both print and write."""

from __future__ import annotations

from tilewalk.cli import inputs
from tilewalk.core.record import fields
from tilewalk.core.text import counted
from tilewalk.maps.files import write_whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Sequence

    from tilewalk.growth.formula import Formula
    from tilewalk.growth.law import Ray

_RANKS = ("a finite island", "an endless corridor", "the plane")


def add_certificate(parser: ArgumentParser) -> None:
    parser.add_argument("--certificate", metavar="OUT", help="write a proof that `verify` checks")


def write_certificate(args: Namespace, certificate: dict[str, object]) -> None:
    import json

    inputs.keep_inputs(args, args.certificate, *args.files)
    lines = (
        f'"{key}": {json.dumps(value, separators=(",", ":"))}' for key, value in certificate.items()
    )
    write_whole(args.certificate, ("{\n" + ",\n".join(lines) + "\n}\n").encode())


def shape_rows(rank: int, rays: Sequence[Ray], unit: str) -> list[tuple[str, str]]:
    lines = [f"{ray.copies} {unit} in {counted(ray.steps, 'step')}" for ray in rays] or ["none"]
    return [("rank", f"{rank} ({_RANKS[rank]})"), *_labelled("rays", lines)]


def formula_rows(formula: Formula) -> list[tuple[str, str]]:
    forms, period = formula.closed_forms, formula.period
    if period > 1:
        forms = tuple(f"{form} if n mod {period} = {rest}" for rest, form in enumerate(forms))
    signature = ", ".join(map(str, formula.recurrence)) or "none"
    return [
        ("G.f.", formula.text),
        ("recurrence", f"signature ({signature}), for n >= {formula.recurrence_from}"),
        ("least period", f"{period}, for n >= {formula.holds_from}"),
        *_labelled("a(n)", forms),
    ]


def formula_fields(formula: Formula) -> dict[str, object]:
    big = {key: str(getattr(formula, key)) for key in ("recurrence_from", "period", "holds_from")}
    return fields(formula) | big


def _labelled(label: str, lines: Sequence[str]) -> list[tuple[str, str]]:
    return [("" if n else label, line) for n, line in enumerate(lines)]
