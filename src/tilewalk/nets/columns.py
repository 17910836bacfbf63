"""The rows of a census, for CSV."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tilewalk.nets.analysis import CUM10_TERMS
from tilewalk.nets.net import Net
from tilewalk.nets.survey import Survey

if TYPE_CHECKING:
    from tilewalk.nets.identity import Identity

Row = dict[str, object]

PART_COLUMNS = (
    "file net nodes names rank copies td10 point_symbols key error simplified_names notes".split()
)


def site_columns(terms: int | None, steps: int | None) -> list[str]:
    return [
        *"file net names sites multiplicity rank copies".split(),
        *(f"a{n}" for n in range(CUM10_TERMS if terms is None else terms)),
        *(() if steps is None else ("at", "within")),
        *"td10 density exact_density formula proved error notes".split(),
    ]


def site_rows(survey: Survey, terms: int | None, steps: int | None) -> Iterator[Row]:
    for site in survey.sites:
        row: Row = {
            "names": " ".join(site.net_names or ()),
            "sites": " ".join(site.names),
            "multiplicity": site.multiplicity,
            "rank": site.part.rank,
            "copies": site.part.copies,
            "td10": survey.td10 and float(survey.td10),
            "density": site.density and float(site.density),
            "exact_density": site.density and str(site.density),
            "proved": bool(site.law),
        }
        row |= {
            f"a{n}": x for n, x in enumerate(site.terms(CUM10_TERMS if terms is None else terms))
        }
        if site.law:
            row["formula"] = site.law.formula.text
            if steps is not None:
                row |= {
                    "at": site.law.sequence.at(steps),
                    "within": site.law.sequence.within(steps),
                }
        elif survey.error:
            row["error"] = survey.error.for_command
        yield row


def part_rows(net: Net, parts: Sequence[Identity]) -> Iterator[Row]:
    for part in parts:
        yield {
            "nodes": net.nodes,
            "names": " ".join(part.names),
            "rank": part.rank,
            "copies": part.copies,
            "td10": part.td10 and float(part.td10),
            "point_symbols": " ".join(part.point_symbols),
            "key": part.key,
            "simplified_names": " ".join(part.simplified_names),
            "error": part.why_no_key and f"there is no key, as {part.why_no_key}",
        }
