"""What is not known is refused or left open, and never guessed."""

import random
from itertools import combinations, product

import pytest
from cifs import cif
from disguises import disguised, supercell
from helpers import json_lines, tilewalk

from tilewalk import LimitError, MapError, Net, census, identify, same_net
from tilewalk.core.progress import Meter
from tilewalk.periodic.canonical import positions
from tilewalk.periodic.cell import in_own_lattice
from tilewalk.periodic.embedding import Embedding
from tilewalk.periodic.graph import PeriodicGraph
from tilewalk.periodic.growth.automorphisms import Automorphisms

SQUARE = [(0, 0, 1, 0), (0, 0, 0, 1)]


def test_one_net_is_not_called_two_because_only_one_cell_of_it_gets_a_key(monkeypatch):
    monkeypatch.setattr(positions, "_MAX_BITS", 500)
    small, large = Net.from_edges(SQUARE), Net.from_edges(supercell(SQUARE, (3, 3)))
    assert [bool(identify(net)[0].key) for net in (small, large)] == [True, False]
    with pytest.raises(LimitError, match="no map was found"):
        same_net(small, large)


def test_an_archived_net_of_several_kinds_lends_its_name_to_none_of_them():
    alone, other = [("a", "a", 1, 0), ("a", "a", 0, 1)], [("b", "b", 1, 0)]
    archive = [Net.from_edges(alone + other, name="mixed"), Net.from_edges(alone, name="plain")]
    assert identify(Net.from_edges(SQUARE), archive=archive)[0].names == ("sql", "plain")


def test_a_partly_occupied_second_net_leaves_the_interpenetration_in_doubt():
    sites = "Zn1 Zn 0 0 0", "O1 O .5 0 0", "Zn2 Zn .5 .5 .5 .4", "O2 O 0 .5 .5 .4"
    with pytest.raises(MapError, match="gives pcu, and .* gives 2-fold pcu"):
        Net.parse(cif(4, "P m -3 m", *sites), nodes="Zn", bond_tolerance=0.3)


def test_the_search_prunes_only_by_automorphisms_that_fix_its_choices():
    """Colours do not tell apart the complements of Shrikhande's graph and of the rook's."""
    shrikhande = {(0, 1), (1, 0), (1, 1), (0, 3), (3, 0), (3, 3)}
    rook = {(0, 1), (0, 2), (0, 3), (1, 0), (2, 0), (3, 0)}
    edges = []
    for n, steps in enumerate([shrikhande, shrikhande, rook]):
        vertices = [*product([n], range(4), range(4))]
        edges += [("hub", a, 0, 0) for a in vertices]
        for a, b in combinations(vertices, 2):
            if ((a[1] - b[1]) % 4, (a[2] - b[2]) % 4) not in steps:
                edges.append((a, b, 0, 0))
    net, rng = Net.from_edges(edges), random.Random(0)
    keys = {identify(disguised(net, rng, 1))[0].key for _ in range(12)}
    assert len(keys) == 1 and None not in keys


def test_a_map_that_fits_a_spanning_tree_is_not_yet_an_automorphism():
    """A hexagon hangs from one vertex of a chain, and two triangles from the next."""
    edges = [("p", "q", (0,)), ("q", "p", (1,))]
    for hub, size in ("p", 6), ("q", 3):
        for n in range(6):
            following = n // size * size + (n + 1) % size
            edges += [(hub, (hub, n), (0,)), ((hub, n), (hub, following), (0,))]
    vertices = dict.fromkeys(edge[0] for edge in edges)
    (component,) = PeriodicGraph.from_edges(vertices, edges, 1).components()
    cell = in_own_lattice(component)
    found = Automorphisms(cell, Embedding(cell, Meter()), Meter())
    found.add_translations()
    assert found.orbits[component.number["p"]] != found.orbits[component.number["q"]]


def test_names_past_a_limit_are_null_and_not_none_at_all(monkeypatch):
    def too_long(*_):
        raise LimitError("too long")

    monkeypatch.setattr("tilewalk.periodic.names.NameIndex.names", too_long)
    (site,) = json_lines(tilewalk("net", "--json", stdin="1 1 1 0\n1 1 0 1\n"))
    assert site["names"] is None and site["formula"]


def test_a_site_in_two_different_nets_has_no_one_key():
    """A prism and K(3,3) are different molecules, with the one sequence 1, 3, 2."""
    prism = [(f"p{n}", f"p{(n + k) % 6}", 0, 0) for n in range(6) for k in (2, 3)]
    bipartite = [(f"k{n}", f"k{(n + k) % 6}", 0, 0) for n in range(6) for k in (1, 3)]
    (found,) = census(Net.from_edges(prism + bipartite))
    assert len(found.parts) == 2 and [site.key for site in found.sites] == [None]


def test_a_certificate_is_not_called_another_nets_while_a_net_of_the_file_is_unread(tmp_path):
    def verify(*edge_lists):
        blocks = (f"PERIODIC_GRAPH\nEDGES\n{edges}\nEND\n" for edges in edge_lists)
        (tmp_path / "nets.cgd").write_text("".join(blocks))
        return tilewalk("verify", "nets.cgd", "proof.json", cwd=tmp_path)

    square, oblique, unreadable = "1 1 1 0\n1 1 0 1", "1 1 1 0\n1 1 1 1", "1 1 x 0"
    tilewalk("net", "--certificate", "proof.json", stdin=square, cwd=tmp_path)
    assert verify(square, unreadable).returncode == 0
    other, open_ = verify(oblique), verify(oblique, unreadable)
    assert (other.returncode, open_.returncode) == (1, 2) and "line 8" in open_.stderr
