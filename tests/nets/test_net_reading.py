"""A net is read whole, or refused with its line."""

import json
import subprocess
from hashlib import md5
from random import Random

import pytest
from helpers import COMMAND, HONEYCOMB, block, json_lines, random_edges, tilewalk

from tilewalk import LimitError, MapError, Net, coordination
from tilewalk.crystals.formats.any_text import looks_like_net

KEY = "2 1 2 0 0 1 2 0 1 1 2 1 0"


def archived(key):
    checksum = md5(f"{key}\n1.0\nh".encode()).hexdigest()
    return f"key      {key}\nversion  1.0\nid       h\nchecksum {checksum}\nref\ndesc\nend\n"


@pytest.mark.parametrize(
    "text",
    [
        block("h", HONEYCOMB),
        "\x1b[32m# copied from a terminal\x1b[0m\n" + block("h", HONEYCOMB),
        block("h", HONEYCOMB).lower().replace("\n", "  # a comment\r\n"),
        '# a net\nPeriodic_Graph\nID "h"\nbond 01 +2 0 0\n1 2 0 1\n\nEDGE 2 1 -1 0\nCS 1 3 6\nEnd',
        "TILING\nNAME c\nEND\n" + block("d", [(1, 1, "1 0 0", 0)]) + block("h", HONEYCOMB),
        'key 2 1 2 0 0 1 2 0 1 1 2 1 0\nversion 1.0\nid h\nref\ndesc a "b\nend\n\n'
        "key 1 1 1 1\nid d\nend",
        "1 2 0 0\n1 2 0 1\n1 2 1 0\n2 1 0 0",
        "\ufefffrom,to,x,y\r1,2,0,0\r1;2;0;1\r2\t1\t−1\t0",
        f"{HONEYCOMB}",
        f"edges = {[(a, b, (x, y)) for a, b, x, y in HONEYCOMB]}",
        "```\n1 2 0 0\n2 1 0 \u20131\n2 1 \u22121 0\n```",
        '"from","to","x","y"\n"1","2","0","0"\n"1","2","1","0"\n"1","2","0","1"',
        "| a | b | x | y |\n|---|---|---|---|\n"
        + "| 1 | 2 | 0 | 0 |\n| 1 | 2 | 0 | 1 |\n| 1 | 2 | 1 | 0 |",
        f"My nets\n\n{block('h', HONEYCOMB)}\nThanks!",
        "source,target,shift_a,shift_b\n1,2,0.0,0.0\n1,2,0.0,1.0\n2,1,-1.0,-0.0",
        "1,2.0,0E+00,0\n1,2.0,0,1\n2,1.0,-1,0",
        "\n".join(" ".join(f"{x:.18e}" for x in edge) for edge in HONEYCOMB),
        archived(KEY),
        f"key {KEY} # no id\nend",
        f"key {KEY}\nid h\nkey 1 1 1 1\nid d",
        "\ufeff\x1b[1m1 2 0 0\x1b[0m\n#1 2 5 5\n\ufeff1 2 0 1\n1 2 1 0",
        "Net # of 2 or 3\n1 2 0 0\n1 2 0 1\n1 2 1 0",
        "PERIODIC_GRAPH\n1 2 0 0\n1 2 0 1\n1 2 1 0\nCS 1 3\n6 9 12 15 18 21\nEND",
        "PERIODIC_GRAPH\nNODE 1 3 0 0\n2 3 .5 1\nCS\n1 3 6\nEDGES 1 2 0 0\n1 2 0 1\n1 2 1 0\nEND",
        f"Made by CrystalNets.jl V3\n\nkey\t1 1 1 1\nid\td\n\nkey\t{KEY}\nid\thcb\n",
        json.dumps([[str(a), str(b), x, y] for a, b, x, y in HONEYCOMB]).encode("utf-16"),
    ],
    ids=lambda text: repr(text[:12]),
)
def test_nets_as_people_keep_them(text):
    assert Net.parse(text) == Net.from_edges(HONEYCOMB)
    assert looks_like_net(text if isinstance(text, bytes) else text.encode())


DIAMOND = [(1, 2, 0, 0, 0), (1, 2, 1, 0, 0), (1, 2, 0, 1, 0), (1, 2, 0, 0, -1)]


@pytest.mark.parametrize(
    "text",
    [
        block("d", DIAMOND),
        "key 3 " + " ".join(str(n) for edge in DIAMOND for n in edge) + "\nid d\nend",
        "\n".join(" ".join(map(str, edge)) for edge in DIAMOND),
        "from,to,dx,dy,dz\r\n" + "\r\n".join(",".join(map(str, edge)) for edge in DIAMOND),
        f"edges = {[(a, b, tuple(shift)) for a, b, *shift in DIAMOND]}",
        json.dumps(DIAMOND),
    ],
    ids=lambda text: repr(text[:12]),
)
def test_nets_in_space_as_people_keep_them(text):
    net = Net.parse(text)
    assert (net.dimension, net) == (3, Net.from_edges(DIAMOND)) and looks_like_net(text.encode())
    assert net == Net.from_edges([(a, b, shift) for a, b, *shift in DIAMOND])
    with pytest.raises(MapError, match="dimension"):
        Net.parse(text, dimension=2)


@pytest.mark.parametrize(
    "heading",
    [
        "source,target,shift_a,shift_b,shift_c",
        "i,j,h,k,l",
        "atom 1,atom 2,cell x,cell y,cell z",
        "x,y,i,j,k",
        "u,v,t1,t2,t3",
        "V1,V2,V3,V4,V5",
        "von,nach,Verschiebung X,Verschiebung Y,Verschiebung Z",
        "Edges of the diamond net",
        "Diamond, in a primitive cell",
    ],
)
def test_headings_that_fit(heading):
    text = "\n".join([heading, *(",".join(map(str, edge)) for edge in DIAMOND)])
    assert Net.parse(text) == Net.from_edges(DIAMOND)


def test_a_heading_settles_whether_the_first_column_is_a_vertex():
    rows = "1 2 0 0 1\n2 3 1 1 1"
    assert Net.parse(f"a b x y z\n{rows}") == Net.from_edges([(1, 2, 0, 0, 1), (2, 3, 1, 1, 1)])


def test_a_file_gives_all_its_nets_unless_some_are_chosen(tmp_path):
    (path := tmp_path / "n.pgr").write_text(block("d", DIAMOND) + block("h", HONEYCOMB))
    assert Net.read_all(path) == [Net.from_edges(DIAMOND), Net.from_edges(HONEYCOMB)]
    (plane,), (solid,) = Net.read_all(path, dimension=2), Net.read_all(path, dimension=3)
    assert (plane.name, plane.notes) == ("h", ("skipped 1 block of dimension 3",))
    assert solid == Net.read(path, name="d") == Net.from_edges(DIAMOND)
    with pytest.raises(MapError, match="holds 2: d, h; choose one with name="):
        Net.read(path)
    for flags, names in (([], "dh"), (["--dimension=3"], "d"), (["--name=d"], "d")):
        lines = json_lines(tilewalk("net", "--json", path, *flags))
        assert "".join(line["net"] for line in lines) == names
    assert len(tilewalk("net", "-q", path).stdout.splitlines()) == 2
    assert tilewalk("net", path, "--name=d", "--dimension=2").returncode == 2
    with pytest.raises(MapError, match="edges 1 and 4 differ in length"):
        Net.from_edges([*HONEYCOMB, *DIAMOND])


@pytest.mark.parametrize("words", ["-", "pipes", "garden", "law", "explain"])
def test_a_command_for_maps_says_that_it_was_given_a_net(words):
    for text in (block("h", HONEYCOMB), archived(KEY), "Si-1 O-1 0 0\nSi-1 O-1 0 1"):
        run = tilewalk(words, stdin=text)
        assert run.returncode == 2 and "try `tilewalk net`" in run.stderr
    for text in ("1 2 0 0\n1 2 0", "PERIODIC_GRAPH\n1 2 0\nEND", "1 2 3 4\n..S\n.?."):
        assert "`tilewalk net`" not in tilewalk(words, stdin=text).stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no edges"),
        ("1 2 0 0\n1 2 0", "line 2: '1 2 0' is no edge"),
        ("1 2 0 0\n1 2 0 .5", "line 2"),
        ("1 1 0 0", "line 1: this edge joins 1 to itself"),
        (block("h", [*HONEYCOMB, (1, 2, "0 0", 0)]), "line 7"),
        (block("h", [*HONEYCOMB, (2, "node", 1, 0), ("node", 2, 0, 0)]), "line 8: .*in quotes"),
        ("a b 0 O\na b 1 0\na b 0 1", "line 1"),
        ("a b l I\na b 1 0\na b 0 1", "line 1"),
        ("from,to,x,y\nN,E,,0\nE,S,0,0", "line 2"),
        ('"a" "b" 0 0\n"a b 1 0', "line 2: .*only one end"),
        ("a b 0 0\na\u200b b 1 0", "line 2: .*invisible"),
        ("é è 0 0\né è 1 0".encode("latin-1"), "line 1: .*UTF-8"),
        ("PERIODIC_GRAPH\nEDGE 1 2 0 0\nEGDE 1 2 1 0\nEND", "line 3"),
        ("PERIODIC_GRAPH\nEGDE 1 2 0 0\nEGDE 1 2 1 0\nEND", "line 2"),
        ("PERIODIC_GRAPH\nEDGES\n1 1 1 0\nand the other way\n1 1 0 1\nEND", "line 4.*line 5"),
        ("PERIODIC_GRAPH\n1 1 1 0\nCS 1 4 8\n1 1 0 1\nEND", "line 3.*line 4"),
        ("PERIODIC_GRAPH\n1 1 1 0\nEND\n1 1 0 1\nEND", "line 4.*in no PERIODIC_GRAPH"),
        (block("h", HONEYCOMB) + block("g", HONEYCOMB).replace("PH", "HP"), "line 11"),
        (archived(KEY).replace("1 0\n", "1 1\n"), "line 4: this checksum"),
        (f"key {KEY[:-8]}\n{KEY[-8:]}\nid h", "line 2.*one line"),
        (f"key {KEY[:-8]}", "line 1.*cut short"),
        (block("h", HONEYCOMB)[:-4], "no END"),
        (block("h", HONEYCOMB)[:-4] + block("g", HONEYCOMB), "no END before line 7"),
        (block("h", []), "no edges"),
        ("key 2 1 2 0 0 1 2 0\nid h\nend", "line 1"),
        ("TILING\nEND", "only 1 block of the kind TILING"),
        (block("d", [(1, 1, 1, 0, 0, 0)]) * 2, "only 2 blocks of dimension 4$"),
        ("1 2 0 0 0\n1 2 1 0\n1 2 0 1 0", "line 2: .* no edge of a net in space"),
        ("1 2 0 0\n1 2 1 0 0\n1 2 0 1", "line 2: .* no edge of a plane net"),
        ("a,b,0.0,0.5,1.0", "line 1: .* no edge of a net; .* or three for a net in space"),
        ("a,b,0,0,0\na,b,(1),0,0", r"line 2: 'a b \(1\) 0 0' is no edge"),
        ("a,b,0,0\na,b,0,(1)", r"line 2: 'a b 0 \(1\)' is no edge"),
        ("to,x,y,z\nb,0,0,0\nb,1,0,0", "line 1: .* three numbers, but the rows have four"),
        ("0,1,2,0,0\n1,1,2,0,1\n2,1,2,1,0", "line 1: the first column could be the rows' numbers"),
        ("a,b,x,y,z,w\n1,2,0,0,0,1\n1,2,0,1,0,1", "shifts of 4 numbers.* two or three dimensions"),
        ("1 2 0 0 0 1\n1 2 0 1 0 1", "line 1: .* two or three dimensions"),
        ("x,y,from,to\n0,0,1,2\n0,1,1", "line 3 has 3 columns, and the heading has 4"),
        ("x,y,from,to\n0,0,1,2\n0,1,,2", "line 3: the vertex name '' is empty"),
        ("from,to,x,y\nSi1,O,0,0\nSi 1,O,0,1", "line 3"),
        ("weight,to,x,y\n1,2,0,0\n1,2,0,1", "the column weight is no vertex"),
        ("from,to,x,y\n1,2,0,0\n#N/A,2,0,1", "line 3: #N/A is a spreadsheet's error"),
        ("x,y,from,to\n0,0,1,2\n0,1,#REF!,2", "line 3: #REF! is a spreadsheet's error"),
        ("u v dx dy w\n1 2 0 0 1\n1 2 0 1 1", "delete the column"),
        ("source\ttarget\tshift\tweight\n1\t2\t0\t1", "does not say that shift and weight are"),
        ("a,b,weight1,weight2\n1,2,0,1", "does not say"),
        ("| a | b | x | order |\n|-|-|-|-|\n| 1 | 2 | 0 | 1 |", "does not say"),
        ("source target order length\n1 2 1 2", "does not say"),
        ("0,1,2,3\n1,2,0,0\n1,2,0,1", "line 1: this could be the columns' numbers"),
        ("Po 0.0 0.0 0.0\nPo 2.0 0.0 0.0", "line 1: .* no edge"),
        (block("h", HONEYCOMB)[:-4] + "CS 3 6 9 13\nEND", "line 7: .* 3 6 9 13, but no vertex"),
        ("PERIODIC_GRAPH\n1 1 1\nEND", "only 1 block of dimension 1$"),
        ("PERIODIC_GRAPH\n1 1 x 0 1\nEND", "line 2: .* is no edge"),
        ("PERIODIC_GRAPH 1 1 1 0\n1 1 0 1\nEND", "line 1: PERIODIC_GRAPH must stand alone"),
        ("PERIODIC_GRAPH\n1 1 1 0\nCS 1 4\n1 1 0 1 0\nEND", "line 3.*line 4"),
        ("PERIODIC_GRAPH\n1 1 1 0\nNODE 1 4\n1 1 0 1\nEND", "line 3.*line 4"),
        ("PERIODIC_GRAPH\n1 1 1 0\nNAME n\n1 1 0 1 1 1\nEND", "line 3.*line 4"),
        ("PERIODIC_GRAPH\nEDGS 1 1 0\nEDGES 1 1 0 1\nEND", "line 2: .* neither an edge"),
        ("PERIODIC_GRAPH\nDGE 1 1 0\nEDGES 1 1 0 1\nEND", "line 2: .* neither an edge"),
        ("PERIODIC_GRAPH\na b 0 0\na b l I\nEND", "line 3: 'a b l I' is no edge"),
        (block("h", HONEYCOMB) + "EDGES\n1 1 1 0", "line 9: .*'EDGES' opens none"),
        ("a 0\na b 1 0\na b 0 1", "line 1: 'a 0' is no edge.*if it is a title"),
        ("a b l Il\na b 1 0\na b 0 1", "line 1"),
        ("c d e O f\na b 1 0\na b 0 1", "line 1"),
        ("id h\nend", "line 1: .* has no key"),
        ("key x 1 2 0 0\nid h\nend", "line 1: a key starts with"),
        (f"key {KEY[:-2]}\n0\nid h", "line 2.*one line"),
        (archived(KEY).replace("version  1.0\n", ""), "line 3: this checksum"),
        (block("h", HONEYCOMB) + block("g", HONEYCOMB), "holds 2: h, g; choose one with name="),
    ],
)
def test_refusals(text, message):
    with pytest.raises(MapError, match=message):
        Net.parse(text)


@pytest.mark.parametrize(
    "names",
    [("A", "A'"), ("A'", "A''"), ("Si-1", "O-1"), ("C(1)", "C(2)"), ("Cs", "Cl"), ("a", "A")],
)
def test_names_that_differ_are_different_vertices(names):
    edges = [(*names, x, y) for _, _, x, y in HONEYCOMB]
    plain = "".join("{} {} {} {}\n".format(*edge) for edge in edges)
    quoted = [(f'"{a}"', f'"{b}"', x, y) for a, b, x, y in edges]
    for text in (plain, f"a b x y\n{plain}", str(edges), block("h", edges), block("h", quoted)):
        assert Net.parse(text) == Net.from_edges(edges), text
    assert "3 vertices at distance 1" in tilewalk("draw", "--steps=1", stdin=plain).stdout


# Each has the lines before the edges, an edge's form, and the lines after them.
FORMS = [
    ([], "{} {} {} {}", []),
    (["My net", "from,to,x,y"], "{},{},{},{}", []),
    (["```"], "{}\t{}\t{}\t{}", ["```"]),
    (['"a","b","dx","dy"'], '"{}","{}","{}","{}"', []),
    (["edges = ["], "  ('{}', '{}', {}, {}),", ["]"]),
    (["PERIODIC_GRAPH", "NAME n", "EDGES"], "  {} {} {} {}", ["END"]),
    (["Title", "periodic_graph"], "edge {} {} {} {}", ["CELL 1.0 1.0 90.0", "end"]),
]
INTRUDERS = ["and the other way", "EGDES", "END", "NAME x", "NODE 1 3 0 0", "...", "CS 1 3", "7"]


def damages(random, form, edge):
    """Lines to put for one edge, each with the edges that a careful reader could take them for."""
    at, line = random.randrange(4), form.format(*edge)

    def changed(value):
        return [*edge[:at], value, *edge[at + 1 :]]

    yield [line], [edge]
    yield [], []
    yield [line, line], [edge]
    yield [random.choice(INTRUDERS), line], [edge]
    yield [line, random.choice(INTRUDERS)], [edge]
    yield [form.format(*changed(""))], None
    yield [line.replace("edge", random.choice(["egde", "edg", "dege", "edgee", "wdge"]))], [edge]
    yield [line.replace("-", "\u2013")], [edge]
    cut = random.randrange(len(edge[0]), len(line))  # Half of a name would be another name.
    yield [line[:cut], line[cut:]], [edge]
    for slip in ("O", "l", "1x", "0.5", "- 1", "1 1"):
        valid = at < 2 and (" " not in slip or "'" in form or '"' in form)
        yield [form.format(*changed(slip))], [tuple(changed(slip))] if valid else None


@pytest.mark.parametrize("number", range(len(FORMS)))
def test_a_damaged_net_is_read_truly_or_refused(number):
    (before, form, after), random, read = FORMS[number], Random(number), 0
    for _ in range(150):
        names = random.choice([" 1234", " abcd", ["", "Si1", "O1", "O2", "T"]])
        edges = [(names[a], names[b], x, y) for a, b, x, y in random_edges(random)] + [
            (names[1], names[1], 0, 1),
            (names[1], names[2], 1, -1),
        ]
        at, lines = random.choice([0, len(edges) - 1, 1]), [form.format(*edge) for edge in edges]
        for instead, meant in damages(random, form, edges[at]):
            text = "\n".join([*before, *lines[:at], *instead, *lines[at + 1 :], *after])
            try:
                net = Net.parse(text)
            except MapError as error:
                assert "line " in str(error) and instead != [lines[at]], text
                continue
            assert meant is not None, text
            assert net == Net.from_edges([*edges[:at], *meant, *edges[at + 1 :]]), text
            read += 1
    assert read > 450


def test_any_change_to_an_archived_key_is_refused():
    text = archived(KEY)
    for at in range(9, 9 + len(KEY)):
        for char in {"", "3", "x", "\n"} - {text[at]}:
            with pytest.raises(MapError, match="line"):
                Net.parse(text[:at] + char + text[at + 1 :])


def test_a_bad_block_does_not_stop_the_others(tmp_path):
    bad = block("typo", [(1, 2, 0, "O")]) + block("open", HONEYCOMB)[:-4]
    (path := tmp_path / "n.pgr").write_text(block("a", HONEYCOMB) + bad + block("b", HONEYCOMB))
    run = tilewalk("net", "--json", "-q", path)
    assert [(n["net"], n.get("error", "")[:7]) for n in json_lines(run)] == [
        ("a", ""),
        ("typo", "line 11"),
        ("open", "line 13"),
        ("b", ""),
    ]
    assert run.returncode == 2 and run.stderr.count("line 1") == 3
    assert tilewalk("net", "--name=b", path).returncode == 0
    assert Net.read(path, name="b") == Net.from_edges(HONEYCOMB)
    with pytest.raises(MapError, match="line 11") as caught:
        Net.read_all(path)
    assert [net.name for net in caught.value.nets] == ["a", "b"]


def test_edges_after_an_end_spoil_only_the_net_before_them():
    text = block("a", HONEYCOMB) + block("b", HONEYCOMB) + "EDGES\n1 1 1 0\nEND\n"
    text += block("c", HONEYCOMB) + "Some notes\n1 1 1 0\n"
    lines = json_lines(tilewalk("net", "--json", stdin=text))
    assert [(n["net"], "error" in n) for n in lines] == [
        ("a", False),
        ("b", True),
        ("c", False),
        ("net-4", True),
    ]


def test_a_net_is_chosen_by_its_name_in_any_case(tmp_path):
    nets = {"Ab": [(1, 1, 1, 0)], "ab": [(1, 1, 2, 0)], "Cd": [(1, 1, 3, 0)]}
    text = "".join(block(name, edges) for name, edges in nets.items())
    for asked, name in (("Ab", "Ab"), ("ab", "ab"), ("cD", "Cd")):
        net = Net.parse(text, name=asked)
        assert (net.name, net.notes, net) == (name, (), Net.from_edges(nets[name]))
    for asked, message in (("AB", "holds 2: Ab, ab; choose"), ("x", "named 'x'; .* Ab, ab, Cd$")):
        with pytest.raises(MapError, match=message):
            Net.parse(text, name=asked)
    (path := tmp_path / "mine.txt").write_text("Title\n\na b x y\n1 1 1 0")
    net = Net.read(path)
    assert (net.name, net.notes) == ("mine", ("skipped the text up to line 3 as a heading",))


@pytest.mark.parametrize(
    ("text", "is_net"),
    [
        ("0 1 1 0\n1 0 0 1\n\nS-7\n|.|\nL-J", False),
        ("F 7 7 7\nS J 7 7", False),
        ("a map of 1 by 3 tiles\nS..", False),
        ("MY FILE\nS L 0 0", True),
        ("A net...\nby J.F. in 2020\n-----\nFIG. 1\nN.B.\nS L 0 0", True),
        ("MY FILE\nSI-1 O-1 0 0\nVER. B\nSI-1 O-1 0 1", True),
    ],
)
def test_a_file_is_a_net_if_it_has_as_many_edges_as_rows(text, is_net):
    assert looks_like_net(text.encode()) == is_net


def test_what_was_read_is_shown():
    text = "1 2 0 0\n2 1 0 0\n1 2 0 1\n3 3 1 0\n4 5 0 0"
    assert "5 vertices and 4 edges, in 3 separate parts" in tilewalk("net", stdin=text).stdout
    line = json_lines(tilewalk("net", "--json", stdin=text))[0]
    assert line["read"] == {"vertices": 5, "edges": 4, "parts": 3}


def test_a_b_file_is_ascii_in_short_lines():
    ring = [(f"é{n}", f"é{(n + 1) % 150}", n == 0, 0) for n in range(150)]
    text = tilewalk("net", "--terms=3", stdin="\n".join("{} {} {:d} {}".format(*e) for e in ring))
    lines = text.stdout.splitlines()
    assert text.stdout.isascii() and 900 < max(map(len, lines)) < 1000 and "\\xe9149" in text.stdout
    assert [line for line in lines if line[0] != "#"] == ["0 1", "1 2", "2 2"]


def test_several_sequences_say_how_to_get_a_b_file():
    assert "--vertex from 1, 2" in tilewalk("net", "--terms=3", stdin="1 2 0 0\n2 3 0 0").stderr
    two = block("a", HONEYCOMB) + block("b", HONEYCOMB)
    assert "--name" in tilewalk("net", "--terms=3", stdin=two).stderr


@pytest.mark.parametrize("words", ["net --certificate", "law --certificate", "draw -o"])
def test_the_file_on_stdin_is_not_overwritten(words, tmp_path):
    (path := tmp_path / "input.svg").write_text("S.\n.#")
    with path.open() as stdin:
        run = subprocess.run([*COMMAND, *words.split(), path], stdin=stdin, capture_output=True)
    assert (run.returncode, path.read_text()) == (2, "S.\n.#") and b"overwrite" in run.stderr


def test_the_default_limit_counts_work_and_not_waiting(monkeypatch):
    ticks = iter(range(0, 10**9, 60))
    monkeypatch.setattr("tilewalk.core.progress.monotonic", ticks.__next__)
    assert coordination(Net.named("kgm")).terms(3) == [1, 4, 8]
    monkeypatch.setattr("time.thread_time", ticks.__next__)
    with pytest.raises(LimitError, match="time limit of 300 s"):
        coordination(Net.named("kgm"))


@pytest.mark.parametrize(
    ("a", "b", "noted"),
    [("Si", "SI", True), ("Si", "Si.", True), ("T\xe9", "Te\u0301", True), ("A", "a", False)],
)
def test_names_that_look_alike_stay_apart_with_a_note(a, b, noted):
    net = Net.parse(f"{a} {b} 0 0 0\n{a} {b} 1 0 0")
    assert set(net.vertices) == {a, b}
    assert ["look alike" in note for note in net.notes] == [True] * noted
    assert ("look alike" in tilewalk("net", "-q", stdin=f"{a} {b} 0 0").stderr) == noted


@pytest.mark.parametrize(
    "write",
    [
        lambda edges: (
            "a,b,t1,t2\n# 1 2 0 0\n" + "".join("{},{},{},{}\r\n".format(*e) for e in edges)
        ),
        lambda edges: json.dumps([[str(a), str(b), shift] for a, b, *shift in edges]),
        lambda edges: block("small", HONEYCOMB) + block("n", edges),
        lambda edges: "key 2 " + " ".join(str(x) for edge in edges for x in edge) + "\nid n\nend",
    ],
    ids=["csv", "json", "blocks", "key"],
)
def test_too_many_edges_are_refused_before_any_is_read(write, monkeypatch):
    monkeypatch.setattr("tilewalk.crystals.formats.any_text.MOST_EDGES", 50)
    edges = [(n + 100, n + 101, 0, -1) for n in range(51)]
    assert len(Net.parse(write(edges[:50]), name=None if "," in write(edges) else "n").edges) == 50
    with pytest.raises(LimitError, match="more than 50 edges"):
        Net.parse(write(edges))


def test_a_law_is_proved_where_there_is_no_clock_for_a_thread(monkeypatch):
    monkeypatch.delattr("time.thread_time")
    assert coordination(Net.named("square")).terms(3) == [1, 4, 8]


@pytest.mark.parametrize("mark", [",", ";", "\t", ", "])
@pytest.mark.parametrize(
    "heads", ["from to x y z", "source target dx dy dz", "a b shift_1 shift_2 shift_3"]
)
def test_headed_columns_may_be_in_any_order_among_others(heads, mark):
    random = Random(heads + mark)
    for _ in range(30):
        names = random.choice([{1: 1, 2: 2}, {1: "Si 1", 2: "O 1"}])
        edges = [(names[a], names[b], *shift) for a, b, *shift in DIAMOND]
        extra = random.sample(["weight", "length", "label"], random.randrange(3))
        table = [[*heads.split(), *extra], *([*edge, *[1] * len(extra)] for edge in edges)]
        order = random.sample(range(len(table[0])), len(table[0]))
        if order.index(0) > order.index(1) or order[:2] == [0, 1] and not extra:
            order.sort()
        text = "\n".join(mark.join(str(row[k]) for k in order) for row in table)
        net = Net.parse(text)
        assert net == Net.from_edges(edges), text
        assert all(f"'{name}'" in net.notes[0] for name in extra)


def test_a_failed_cell_in_another_column_is_no_comment():
    text = "weight,from,to,x,y\n1,a,b,0,0\n#DIV/0!,a,b,1,0\n,,,,\n1,a,b,0,1\n,,,,"
    assert len(Net.parse(text).edges) == 3
