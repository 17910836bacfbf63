// Connects the page's controls to the engine.
import { download } from "./download.js";
import { edited } from "./editing.js";
import { Engine } from "./engine.js";
import { byId, Panel } from "./panel.js";
import { Runner } from "./runner.js";
import { fragmentOf, keep, kept, sharedIn } from "./store.js";

/** @typedef {import("./store.js").Shared} Shared */

const FIELDS = [
  "map",
  "steps",
  "tiled",
  "guess",
  "solver",
  "language",
  "puzzle",
  "tiling",
  "net",
  "name",
  "vertex",
];
const TYPING_MS = 200;
const MOST_UNDOS = 50;
const examples = await (await fetch("examples.json")).json();

/** @type {(id: string) => string} */
const property = (id) => (id === "tiled" ? "checked" : "value");
/** @returns {any} */
const form = () => Object.fromEntries(FIELDS.map((id) => [id, byId(id)[property(id)]]));
/** @param {Record<string, unknown>} values */
function fill(values) {
  for (const id of FIELDS) if (id in values) byId(id)[property(id)] = values[id];
}

const engine = new Engine((text, busy) => {
  byId("status").textContent = text;
  byId("cancel").disabled = !busy;
});
const panels = { map: new Panel("map", edit), net: new Panel("net") };
/** @type {Shared[]} */
const undos = kept().undos ?? [];
let [tab, clean] = ["map", ""];
/** @type {Runner | undefined} */
let runner;

function save() {
  const fitted = keep({ ...form(), tab, undos }) || keep({ ...form(), tab });
  byId("unsaved").hidden = fitted;
  byId("undo").disabled = !undos.length;
}

/** @param {import("./engine.js").Message} message */
function showMap(message) {
  if (message.kind) {
    clean = message.clean;
    byId("kind").textContent = message.kind === "pipes" ? "A pipe maze" : "A garden";
    for (const part of /** @type {NodeListOf<HTMLElement>} */ (
      document.querySelectorAll("[data-kind]")
    )) {
      part.hidden = part.dataset.kind !== message.kind;
    }
    if (byId("tool").selectedOptions[0].hidden) byId("tool").value = "";
  }
  if (message.error && !clean) byId("kind").textContent = "Not a map";
  return panels.map.show(message);
}

function solve(known = "") {
  clean = known;
  save();
  byId("link").hidden = true;
  panels.map.outdate();
  engine.ask("solve", form(), showMap);
  diagnose();
}

function diagnose() {
  const assessment = byId("assessment");
  assessment.replaceChildren();
  if (!byId("guess").value.trim()) return;
  const asked = JSON.stringify(form(), ["map", "steps", "tiled", "guess"]);
  engine.ask("diagnose", form(), (message) => {
    if (asked !== JSON.stringify(form(), ["map", "steps", "tiled", "guess"])) return;
    if (message.error) assessment.textContent = message.error;
    else assessment.innerHTML = message.assessment_html;
  });
}

/** @type {(shared: Partial<Shared>, known?: string) => void} The map before it can be had back. */
function replaceMap(shared, known) {
  const { map, steps, tiled } = form();
  undos.push({ map, steps, tiled });
  undos.splice(0, undos.length - MOST_UNDOS);
  fill(shared);
  solve(known);
}

/** @param {[number, number]} tile */
function edit(tile) {
  const map = clean && byId("tool").value ? edited(clean, tile, byId("tool").value) : clean;
  if (map !== clean) replaceMap({ map }, map);
}

function net() {
  save();
  panels.net.outdate();
  engine.ask("net", form(), (message) => panels.net.show(message));
}

function check() {
  runner?.stop();
  const own = new Runner(byId("solver").value, byId("language").value);
  runner = own;
  byId("report").textContent = "Running…";
  byId("open-failure").hidden = true;
  engine.ask("check", form(), (message) => {
    if ("run" in message) return own.run(message.run, message.seconds);
    own.stop();
    if (message.error) byId("report").textContent = message.error;
    else byId("report").innerHTML = message.report_html;
    byId("open-failure").hidden = !message.map;
    byId("open-failure").onclick = () => {
      open("map");
      replaceMap({ map: message.map, steps: "", tiled: false });
    };
  });
}

/** @param {string} name */
function open(name) {
  tab = name;
  for (const each of ["map", "solver", "net"]) {
    byId(`${each}-tab`).hidden = each !== name;
    byId(`to-${each}`).ariaPressed = `${each === name}`;
  }
  if (name === "net" && !panels.net.part("figure").hasChildNodes()) net();
  save();
}

async function followLink() {
  const fragment = location.hash;
  if (!/^#\d+\./.test(fragment)) return;
  history.replaceState(null, "", location.pathname + location.search);
  try {
    replaceMap(await sharedIn(fragment));
    open("map");
  } catch (error) {
    byId("status").after(
      Object.assign(document.createElement("p"), {
        role: "alert",
        textContent: /** @type {Error} */ (error).message,
      }),
    );
  }
}

/** @type {(id: string, file: File | undefined) => void} */
function readInto(id, file) {
  if (!file) return;
  const reader = new FileReader();
  reader.onload = () => {
    if (id === "map") return replaceMap({ map: `${reader.result}` });
    byId(id).select();
    document.execCommand("insertText", false, `${reader.result}`); // So that Ctrl-Z takes it back.
    if (id === "solver")
      byId("language").value = /\.[cm]?js$/.test(file.name) ? "javascript" : "python";
    save();
  };
  reader.readAsText(file);
}

/** @type {(ids: string[], action: () => void) => void} A paste acts at once, and typing after a pause. */
function onInput(ids, action) {
  let timer = 0;
  for (const id of ids) {
    byId(id).addEventListener("input", (/** @type {InputEvent} */ event) => {
      save();
      clearTimeout(timer);
      timer = setTimeout(
        action,
        event.data?.length === 1 || event.inputType?.startsWith("delete") ? TYPING_MS : 0,
      );
    });
  }
}

onInput(["map", "steps", "tiled"], () => solve());
onInput(["guess"], diagnose);
byId("net").oninput = () => fill({ tiling: "" });
onInput(["net", "name", "vertex"], net);
onInput(["solver", "language", "puzzle"], () => {});
byId("run").onclick = check;
byId("cancel").onclick = () => engine.cancel();
byId("undo").onclick = () => {
  fill(undos.pop() ?? {});
  solve();
};
byId("share").onclick = async () => {
  const value = location.origin + location.pathname + (await fragmentOf(form()));
  Object.assign(byId("link"), { value, hidden: false }).select();
};
byId("file").onchange = () => {
  readInto("map", byId("file").files[0]);
  byId("file").value = "";
};
byId("tiling").append(...examples.tilings.map((/** @type {string} */ name) => new Option(name)));
byId("tiling").onchange = () => {
  fill({ vertex: "" });
  net();
};
for (const button of document.querySelectorAll("button")) {
  const { example, format, opens } = button.dataset;
  if (example) button.onclick = () => replaceMap(examples.maps[example]);
  if (opens) button.onclick = () => open(opens);
  if (format) {
    button.onclick = () =>
      engine.ask("download", { ...form(), of: tab, format }, (message) =>
        message.file
          ? download(message.file, format)
          : panels[tab === "net" ? "net" : "map"].show(message),
      );
  }
}
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  if (event.dataTransfer?.files.length) event.preventDefault();
  readInto(tab, event.dataTransfer?.files[0]);
});
addEventListener("hashchange", followLink);

const work = kept();
fill({ ...examples.maps.maze, solver: examples.solver, tiling: "kagome", ...work });
solve();
if (byId("map").value === examples.maps.maze.map)
  for (const message of examples.opening) showMap(message);
open(work.tab ?? "map");
followLink();
