// Sets the page up, and decides which tab gets a link, a dropped file or a paste.
import { find, findAll } from "./dom.js";
import { startPython } from "./engine.js";
import { sharedIn } from "./links.js";
import { MapTab } from "./map-tab.js";
import { NetTab } from "./net-tab.js";
import { SolverTab } from "./solver-tab.js";
import { keep, kept } from "./store.js";
import { dismiss, notify } from "./tab.js";

const examples = await (await fetch("examples.json")).json();
/** @type {Record<string, import("./tab.js").Tab>} */
const tabs = {
  map: new MapTab(open, examples.maps),
  solver: new SolverTab(open, examples.solver),
  net: new NetTab(open, examples.nets),
};
const names = Object.keys(tabs);
let current = "";

/** @type {(name: string, isOwn?: boolean) => import("./tab.js").Tab} */
function open(name, isOwn = true) {
  if (name === current) return tabs[name];
  tabs[current]?.leave();
  current = name;
  for (const each of names) {
    const isOpen = each === name;
    tabs[each].root.hidden = !isOpen;
    Object.assign(find(`#to-${each}`), { ariaSelected: `${isOpen}`, tabIndex: isOpen ? 0 : -1 });
  }
  dismiss();
  keep({ tab: name }, isOwn);
  scrollTo(0, 0);
  tabs[name].enter();
  return tabs[name];
}

async function followLink() {
  const fragment = location.hash;
  if (!/^#\d+\./.test(fragment)) return;
  history.replaceState(null, "", location.pathname + location.search);
  const shared = await sharedIn(fragment).catch((error) => notify(error.message));
  if (shared) open(shared.tab, false).load(shared, false);
}

for (const [n, button] of findAll("[role=tab]").entries()) {
  button.onclick = () => open(names[n]);
  button.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const move = { ArrowLeft: names.length - 1, ArrowRight: 1 }[event.key];
    if (!move) return;
    open(names[(n + move) % names.length]);
    find(`#to-${current}`).focus();
  };
}

/** @type {(event: Event) => boolean} Whether it happened in a field, which deals with it itself. */
const isInAField = (event) =>
  event
    .composedPath()
    .some(
      (node) => node instanceof Element && node.matches(".editor, textarea, input:not([type])"),
    );

addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain");
  if (text?.trim() && !isInAField(event)) tabs[current].take(text);
});
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !isInAField(event) && event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  tabs[current].travel(key === "y" || event.shiftKey ? "redo" : "undo");
});
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  tabs[current].read(file);
});
addEventListener("hashchange", followLink);

startPython();
open(kept.tab in tabs ? kept.tab : "map", false);
followLink();
