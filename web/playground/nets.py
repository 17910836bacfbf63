"""The jobs of the tab for nets."""

import json
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from shlex import quote

import numpy as np

from playground.net_report import details, how_it_was_read, overview, topology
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
from tilewalk.crystals.crystal import crystal_of
from tilewalk.crystals.formats.any_text import is_cif, looks_like_net, nets_in
from tilewalk.crystals.formats.choosing import Entry, Request, by_structure
from tilewalk.crystals.net_data import NetData, notes_of
from tilewalk.crystals.options import CrystalOptions
from tilewalk.nets.catalog.built_in import symbol_of
from tilewalk.nets.drawing.space import SpaceView
from tilewalk.nets.drawing.structure import StructureView
from tilewalk.nets.drawing.view import view_of
from tilewalk.nets.net import as_net
from tilewalk.output.picture import Picture
from tilewalk.output.render import solid
from tilewalk.puzzles.reading import read_input
from tilewalk.series.conjectures.entry import is_an_entry


def prove(form: Message) -> Job:
    """Ask which net is meant, if that is open. Then give its sites, and prove the chosen one."""
    if not _built_in(form) and len(entries := _entries(form["net"], form["nodes"])) > 1:
        question = f"This text holds {len(entries):,} nets. Which one?"
        yield choice("name", question, {name: name for name in entries})
        if form["name"] not in entries:
            return
    study = study_of(form)
    yield {}  # Each step has its own time.
    site = study.site(form["site"])
    yield {}
    yield _report(study, form)
    try:
        if _shows_atoms(study, form):
            yield drawn(StructureView(study.net, study.parts(study.net), None))
        elif site.density is not None:
            yield drawn(view_of(study.shells(site), None))
        yield from _topology(study, form)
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
        "overview_html": overview(result, site, study.failed, study.other_names),
        "details_html": details(site),
        "reading_html": how_it_was_read(study.net),
        "notes": notes_of(study.net),
        "has_atoms": bool(crystal_of(study.net)),
    }


def _topology(study: Study, form: Message) -> Job:
    """The page has no table of space groups, so it gives the command that names one."""
    html, lacks_a_group = "", False
    for net in (study.net, *study.others):
        with suppress(LimitError):  # The overview has said that the name was not found.
            parts = study.parts(net)
            html += topology(net, parts, with_compound=net is study.net)
            lacks_a_group |= any(
                x.rank == 3 and x.transitivity and not x.space_group for x in parts
            )
        yield {
            "topology_html": html,
            "for_group": _command("name", form) if lacks_a_group else None,
        }


def _shows_atoms(study: Study, form: Message) -> bool:
    return bool(form["atoms"] and crystal_of(study.net))


def certify(form: Message) -> Job:
    study = study_of(form)
    vertex = study.site(form["site"]).vertices[0]
    yield {"file": json.dumps(study.analysis.certificate(vertex, STEP.meter())) + "\n"}


def save(form: Message) -> Job:
    """A net in space is seen from the `angles` to which the user has turned it."""
    study = study_of(form)
    if form["format"] == "cif":
        yield {"file": as_net(study.net).cif()}
        return
    axes = solid.turned(np.eye(3), *form["angles"]).T if form["angles"] else None
    if _shows_atoms(study, form):
        atoms = StructureView(study.net, study.parts(study.net), None, axes)
        picture = Picture(atoms, atoms.sections, study.net.name, STEP.meter())
    else:
        shells = study.shells(study.site(form["site"]))
        view = view_of(shells, None) if axes is None else SpaceView(shells, None, axes)
        picture = Picture(view, shells.sections, study.net.name, STEP.meter())
    yield saved(picture, form["format"])


def _built_in(form: Message) -> str | None:
    return symbol_of((form["tiling"] or form["net"])[:100])


@lru_cache(1)
def _entries(text: str, nodes: str) -> dict[str, list[Entry]]:
    """Every net of the text, of either dimension, by a name that no other has.

    After a framework's net come those of its other conventions, unless the `nodes` are chosen.
    """
    check_length(text)
    entries, seen = dict[str, list[Entry]](), Counter[str]()
    file, options = "crystal" * is_cif(text), CrystalOptions(nodes or None)
    request = Request(file, options=options, every=True, keeps_block_names=True)
    for own in by_structure(nets_in(text, request)):
        seen[name := own[0].name] += 1
        entries[name + f" ({seen[name]})" * (seen[name] > 1)] = own
    return entries


def study_of(form: Message) -> Study:
    vertex = form["vertex"].strip() or None
    if symbol := _built_in(form):
        return _kept(symbol, "", "", "", vertex)
    return _kept("", form["net"], form["name"], form["nodes"], vertex)


@lru_cache(1)
def _kept(symbol: str, text: str, name: str, nodes: str, vertex: str | None) -> Study:
    if symbol:
        return Study(Net.named(symbol), vertex, [])
    entries = _entries(text, nodes)
    first, *others = entries[name] if len(entries) > 1 else next(iter(entries.values()))
    if not isinstance(first, NetData):
        raise first.error
    return Study(first, vertex, [entry for entry in others if isinstance(entry, NetData)])


def _command(name: str, form: Message, *more: str) -> Message:
    """The command that does this at home, and the file that it needs."""
    if symbol := _built_in(form):
        return {"command": f"tilewalk {name} {symbol}", "file": ""}
    file = "crystal.cif" if is_cif(form["net"]) else "net.txt"
    flags = [f"--{key}={quote(form[key])}" for key in ("name", "nodes") if form[key]]
    return {"command": " ".join(["tilewalk", name, file, *flags, *more]), "file": file}


def refuse(error: TilewalkError | MemoryError, form: Message) -> Message:
    if _built_in(form):
        return refusal(error, **_command("net", form))
    text = form["net"]
    if is_an_entry(text):
        return {"text": "This is an entry of OEIS. Choose its net, and paste it under that."}
    with suppress(TilewalkError):
        if isinstance(error, MapError) and not looks_like_net(text.encode(errors="replace")):
            noun = read_input(text).noun
            return {"text": f"This is not a net, but it looks like a {noun}.", "tab": "map"}
    elsewhere = _command("net", form, *["--max-seconds 600"] * isinstance(error, LimitError))
    if is_cif(text) and isinstance(error, MapError) and error.for_command != error.for_page:
        return {"text": sentence(error.for_command), **elsewhere}
    return refusal(error, **elsewhere)
