"""Put the playground's static files in a folder, after `make` has fetched its packages."""

import json
import re
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from manual import write_manual
from playground import bridge
from tables import tables

from tilewalk import Net, generate_garden, generate_maze
from tilewalk.debug.families import generate
from tilewalk.debug.polygon.families import CORNERS, MOVES
from tilewalk.nets.catalog.built_in import CRYSTALS, NAMES, TILINGS
from tilewalk.output.render.page import stylesheet

WEB = Path(__file__).parent
PACKAGE = WEB.parent / "src" / "tilewalk"
PYODIDE = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip".split()
SCRIPTS = {
    "esm": "page/app workers/engine workers/python-solver",
    "iife": "workers/javascript-solver",
}
STYLES = "layout controls results editor".split()
BUNDLED = "@codemirror/* @lezer/* @marijn/* crelt style-mod w3c-keyname".split()
BUNDLED += "acorn base64-js buffer events ieee754 node-inspect-extracted path-browserify".split()
PACKED = (".py", ".html", ".css", ".js", ".tsv")
# These are loaded only for the tab for nets.
FOR_NETS = re.compile(
    r"tilewalk/crystals/(?!formats/(?!cif/)|geometry/|net_data|options|__init__)"
    r"|tilewalk/periodic/canonical/|.*\.tsv|playground/crystals"
)
SCANNER = "StarFile.py YappsStarParser_1_1.py yapps3_compiled_rt.py".split()  # Of PyCifRW.
UNUSED_IN_NUMPY = (".pyi", ".pxd", ".h", ".c", ".a")


def results(job: str, form: dict[str, object]) -> list[object]:
    return [*map(json.loads, bridge.start(job, json.dumps(form), lambda *_: None))]


def edges_of(symbol: str) -> str:
    lines = (" ".join(map(str, edge)) for edge in Net.named(symbol).edges)
    return "\n".join([f"# {NAMES[symbol][0]}: each edge is two vertices and a shift", *lines])


def examples() -> dict[str, object]:
    """With their results, so that the page can show them before Python has started."""
    maps, usual = {}, {"frame": None, "no_spoilers": False}
    for name, grid, steps in (
        ("maze", generate_maze(family="squeeze", size=(12, 22), seed=2), ""),
        ("garden", generate_garden(family="scatter", size=(9, 11), seed=2), "20"),
        ("fit", (WEB.parent / "tests/data/garden-fit-fails.txt").read_text(), "157"),
        ("moves", generate(MOVES, "puzzle", 20, 2), ""),
        ("corners", generate(CORNERS, "bays", 16, 2), ""),
    ):
        form = {"map": str(grid), "steps": steps, "tiled": bool(steps), "pick": "", "pipe": ""}
        maps[name] = {"form": form, "messages": results("solve", form | usual)}
    menu = {
        label: [(NAMES[symbol][0], f"{NAMES[symbol][0]} ({symbol})") for symbol in table]
        for label, table in (("Tilings", TILINGS), ("Crystals", CRYSTALS))
    }
    net: dict[str, object] = {"tiling": "kagome", "net": "", "name": "", "vertex": "", "site": ""}
    net |= {"nodes": "", "atoms": False}
    return {
        "maps": maps,
        "solver": (WEB / "example_solver.py").read_text(),
        "nets": {
            "menu": menu,
            "texts": {names[0]: edges_of(symbol) for symbol, names in NAMES.items()},
            "names": [name for symbol, names in NAMES.items() for name in (symbol, *names)],
            "first": net["tiling"],
            "messages": results("prove", net),
        },
    }


def bundle(site: Path) -> None:
    """Each worker is one file, since it is started from a blob and can import nothing."""
    flags = ["--bundle", "--minify", "--entry-names=[name]", "--log-level=warning"]
    esbuild = WEB / "node_modules/.bin/esbuild"
    for kind, names in SCRIPTS.items():
        scripts = [WEB / f"{name}.js" for name in names.split()]
        subprocess.run(
            [esbuild, *scripts, *flags, f"--format={kind}", f"--outdir={site}"], check=True
        )
    notices = sorted(path for name in BUNDLED for path in WEB.glob(f"node_modules/{name}/LICENSE*"))
    texts = [f"{path.parent.name}\n\n{path.read_text('utf-8')}" for path in notices]
    texts.append(f"PyCifRW\n\n{distribution('pycifrw').read_text('licenses/LICENSE')}")
    texts.append("The tables of space groups and elements are from gemmi, under the MPL 2.0.\n")
    (site / "licences.txt").write_text("\n".join(texts), "utf-8")
    styles = [(WEB / f"page/{name}.css").read_text("utf-8") for name in STYLES]
    (site / "style.css").write_text(stylesheet() + "".join(styles), "utf-8")


def pack(site: Path, numpy_wheel: Path) -> None:
    files = {path: path.relative_to(WEB) for path in WEB.glob("playground/*.py")}
    files |= {p: p.relative_to(PACKAGE.parent) for p in PACKAGE.rglob("*") if p.suffix in PACKED}
    with (
        ZipFile(site / "tilewalk.zip", "w", ZIP_DEFLATED) as always,
        ZipFile(site / "nets.zip", "w", ZIP_DEFLATED) as nets,
    ):
        for path, inside in sorted(files.items()):
            (nets if FOR_NETS.match(inside.as_posix()) else always).write(path, inside)
        nets.writestr("playground/tables.json", json.dumps(tables()))
        for name in (f"CifFile/{name}" for name in SCANNER):
            nets.write(str(distribution("pycifrw").locate_file(name)), name)
        # Its own __init__ imports the rest of it, and two more packages.
        lead = "from .yapps3_compiled_rt import YappsSyntaxError as CifSyntaxError\n"
        nets.writestr("CifFile/__init__.py", lead)
    with ZipFile(numpy_wheel) as wheel, ZipFile(site / "numpy.zip", "w", ZIP_DEFLATED) as archive:
        for name in wheel.namelist():
            if "/tests/" not in name and not name.endswith(UNUSED_IN_NUMPY):
                archive.writestr(name, wheel.read(name))


def build(site: Path, numpy_wheel: Path) -> None:
    (site / "pyodide").mkdir(parents=True, exist_ok=True)
    for name in PYODIDE:
        shutil.copy(WEB / "node_modules" / "pyodide" / name, site / "pyodide")
    shutil.copy(WEB / "page/index.html", site)
    shutil.copy(PACKAGE / "verify.py", site)
    bundle(site)
    pack(site, numpy_wheel)
    write_manual(WEB.parent, site / "manual")
    (site / "examples.json").write_text(json.dumps(examples()))


if __name__ == "__main__":
    build(*map(Path, sys.argv[1:]))
