"""The jobs of the tab for nets."""

import json
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from shlex import quote

import numpy as np

from playground.net_report import details, how_it_was_read, overview
from playground.study import Study
from playground.work import (
    STEP,
    Job,
    Message,
    check_length,
    choice,
    drawn,
    refusal,
    saved,
    sentence,
)
from tilewalk import LimitError, MapError, Net, TilewalkError
from tilewalk.crystals.formats.any_text import is_cif, looks_like_net, nets_in
from tilewalk.crystals.formats.choosing import Entry, Request
from tilewalk.crystals.net_data import NetData, notes_of
from tilewalk.nets.catalog.built_in import symbol_of
from tilewalk.nets.drawing.space import SpaceView
from tilewalk.nets.drawing.view import view_of
from tilewalk.output.picture import Picture
from tilewalk.output.render import solid
from tilewalk.output.scene import View
from tilewalk.puzzles.maps.grids import parse_either


def prove(form: Message) -> Job:
    """Ask which net is meant, if that is open. Then give its sites, and prove the chosen one."""
    if not _built_in(form) and len(entries := _entries(form["net"])) > 1:
        question = f"This text holds {len(entries):,} nets. Which one?"
        yield choice("name", question, {name: name for name in entries})
        if form["name"] not in entries:
            return
    study = _study(form)
    yield {}  # Each step has its own time.
    site = study.site(form["site"])
    yield {}
    yield _report(study, form)
    try:
        if site.density is not None:
            yield drawn(view_of(study.shells(site), None))
        if vertices := study.alike(site):
            for vertex in vertices:
                study.prove(vertex)
                yield {}
            yield _report(study, form)
    except LimitError:
        yield _report(study, form)
        raise


def _report(study: Study, form: Message) -> Message:
    result = study.result()
    site = result.sites[study.index(form["site"])]
    return {
        "overview_html": overview(result, site, study.failed, study.branch_names),
        "details_html": details(site),
        "reading_html": how_it_was_read(study.net),
        "notes": notes_of(study.net),
    }


def certify(form: Message) -> Job:
    study = _study(form)
    vertex = study.site(form["site"]).vertices[0]
    yield {"file": json.dumps(study.analysis.certificate(vertex, STEP.meter())) + "\n"}


def save(form: Message) -> Job:
    """A net in space is seen from the `angles` to which the user has turned it."""
    study = _study(form)
    shells = study.shells(study.site(form["site"]))
    if angles := form["angles"]:
        view: View = SpaceView(shells, None, solid.turned(np.eye(3), *angles).T)
    else:
        view = view_of(shells, None)
    yield saved(Picture(view, shells.sections, study.net.name, STEP.meter()), form["format"])


def _built_in(form: Message) -> str | None:
    return symbol_of((form["tiling"] or form["net"])[:100])


@lru_cache(1)
def _entries(text: str) -> dict[str, list[Entry]]:
    """Every net of the text, of either dimension, by a name that no other has.

    After a framework's net comes that of its branch points, if that is another.
    """
    check_length(text)
    entries, seen = dict[str, list[Entry]](), Counter[str]()
    request = Request(file="crystal" * is_cif(text), every=True, keeps_block_names=True)
    for entry in nets_in(text, request):
        is_second = isinstance(entry, NetData) and entry.nodes == "branches"
        seen[entry.name] += not is_second
        name = entry.name + f" ({seen[entry.name]})" * (seen[entry.name] > 1)
        entries.setdefault(name, []).append(entry)
    return entries


def _nets(form: Message) -> list[NetData]:
    if symbol := _built_in(form):
        return [Net.named(symbol)]
    entries = _entries(form["net"])
    chosen = entries[form["name"]] if len(entries) > 1 else next(iter(entries.values()))
    if not isinstance(chosen[0], NetData):
        raise chosen[0].error
    return [entry for entry in chosen if isinstance(entry, NetData)]


def _study(form: Message) -> Study:
    net, *second = _nets(form)
    return _kept(net.name, net, form["vertex"].strip() or None, *second)


@lru_cache(1)
def _kept(name: str, net: NetData, vertex: str | None, branches: NetData | None = None) -> Study:
    """Two nets with the same edges are equal, so the `name` tells them apart here."""
    return Study(net, vertex, branches)


def refuse(error: TilewalkError | MemoryError, form: Message) -> Message:
    if symbol := _built_in(form):
        return refusal(error, f"tilewalk net {symbol}", "")
    text = form["net"]
    with suppress(TilewalkError):
        if isinstance(error, MapError) and not looks_like_net(text.encode(errors="replace")):
            noun = parse_either(text).alphabet.noun
            return {"text": f"This is not a net, but it looks like a {noun}.", "tab": "map"}
    file = "crystal.cif" if is_cif(text) else "net.txt"
    flags = [f"--name={quote(form['name'])}"] * bool(form["name"])
    flags += ["--max-seconds 600"] * isinstance(error, LimitError)
    command = " ".join(["tilewalk net", file, *flags])
    if is_cif(text) and isinstance(error, MapError) and error.for_command != error.for_page:
        return {"text": sentence(error.for_command), "command": command, "file": file}
    return refusal(error, command, file)
