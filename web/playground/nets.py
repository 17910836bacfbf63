"""The jobs of the tab for nets."""

import json
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from shlex import quote

from playground.net_report import details, overview
from playground.work import (
    MEMORY,
    SECONDS,
    STEP,
    Job,
    Message,
    check_length,
    choice,
    drawn,
    refusal,
    saved,
)
from tilewalk import LimitError, MapError, Net, TilewalkError
from tilewalk.advice.pictures import Picture
from tilewalk.maps.grids import parse_either
from tilewalk.nets.analysis.parts import Parts
from tilewalk.nets.analysis.survey import Site, Survey
from tilewalk.nets.catalog.built_in import symbol_of
from tilewalk.nets.drawing.shells import Shells
from tilewalk.nets.drawing.view import view_of
from tilewalk.nets.reading.any_text import is_cif, looks_like_net, nets_in
from tilewalk.nets.reading.choosing import Entry, Request


def prove(form: Message) -> Job:
    """Ask which net is meant, if that is open. Then give its sites, and one of them in full."""
    if not _built_in(form) and len(entries := _entries(form["net"])) > 1:
        question = f"This text holds {len(entries):,} nets. Which one?"
        yield choice("name", question, {name: name for name in entries})
        if form["name"] not in entries:
            return
    survey, site = _surveyed(form)
    yield {
        "overview_html": overview(survey, site),
        "details_html": details(site),
        "notes": survey.net.notes,
    }
    if site.law:
        yield drawn(view_of(Shells(survey.net, site.law.sequence), None))
    if survey.error:
        raise survey.error


def certify(form: Message) -> Job:
    survey, site = _surveyed(form)
    parts, vertex = Parts(survey.net, STEP.report, MEMORY, SECONDS), site.names[0]
    yield {"file": json.dumps(parts.certificate(vertex, parts.meter())) + "\n"}


def save(form: Message) -> Job:
    survey, site = _surveyed(form)
    assert site.law, "only a site that has a picture can be saved"
    shells = Shells(survey.net, site.law.sequence)
    picture = Picture(view_of(shells, None), shells.sections, survey.net.name, STEP.meter())
    yield saved(picture, form["format"])


def _built_in(form: Message) -> str | None:
    return symbol_of((form["tiling"] or form["net"])[:100])


@lru_cache(1)
def _entries(text: str) -> dict[str, Entry]:
    """Every net of the text, of either dimension, by a name that no other has."""
    check_length(text)
    entries, seen = {}, Counter[str]()
    for entry in nets_in(text, Request()):
        seen[entry.name] += 1
        entries[entry.name + f" ({seen[entry.name]})" * (seen[entry.name] > 1)] = entry
    return entries


def _net(form: Message) -> Net:
    if symbol := _built_in(form):
        return Net.named(symbol)
    entries = _entries(form["net"])
    entry = entries[form["name"]] if len(entries) > 1 else next(iter(entries.values()))
    if not isinstance(entry, Net):
        raise entry.error
    return entry


def _surveyed(form: Message) -> tuple[Survey, Site]:
    """With the site that is chosen in the table, or else the first."""
    survey = _survey(net := _net(form), net.name, form["vertex"].strip() or None)
    return survey, next((s for s in survey.sites if form["site"] in s.names), survey.sites[0])


@lru_cache(1)
def _survey(net: Net, name: str, vertex: str | None) -> Survey:
    """Two nets with the same edges are equal, so the `name` tells them apart here."""
    return Survey(Parts(net, STEP.report, MEMORY, SECONDS), vertex)


def refuse(error: TilewalkError | MemoryError, form: Message) -> Message:
    if symbol := _built_in(form):
        return refusal(error, f"tilewalk net {symbol}", "")
    text = form["net"]
    if isinstance(error, MapError) and not looks_like_net(text.encode(errors="replace")):
        with suppress(TilewalkError):
            noun = parse_either(text).alphabet.noun
            return {"text": f"This is not a net, but it looks like a {noun}.", "tab": "map"}
    file = "crystal.cif" if is_cif(text) else "net.txt"
    flags = [f"--name={quote(form['name'])}"] * bool(form["name"])
    flags += ["--max-seconds 600"] * isinstance(error, LimitError)
    return refusal(error, " ".join(["tilewalk net", file, *flags]), file)
