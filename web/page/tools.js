// The tools that say what a click on the picture does.
import { element, find, findAll } from "./dom.js";

/** Each pipe, as a path through a square of side 2. */
const PIPES = [
  ["|", "M1 0v2"],
  ["-", "M0 1h2"],
  ["L", "M1 0v1h1"],
  ["J", "M1 0v1H0"],
  ["7", "M0 1h1v1"],
  ["F", "M2 1H1v1"],
  [".", "M.85 1h.3"],
];

export function addPipeTools() {
  for (const [pipe, path] of PIPES) {
    const name = pipe === "." ? "Lay ground" : `Lay the pipe ${pipe}`;
    const label = element("label", { title: name });
    label.dataset.kind = "pipes";
    label.innerHTML = `<svg viewBox="0 0 2 2" aria-hidden="true"><path d="${path}"/></svg>`;
    label.prepend(element("input", { type: "radio", name: "tool", value: pipe, ariaLabel: name }));
    find("#tools").append(label);
  }
}

/** @returns {string} The tile that it lays, or nothing if it only looks. */
export const chosenTool = () => find("#tools :checked").value;

export function putToolsDown() {
  find("#tools input").checked = true;
}

/** @param {string} kind  Of the map: "pipes", "garden", or nothing if there is no map. */
export function showControlsFor(kind) {
  for (const part of findAll("[data-kind]")) part.hidden = part.dataset.kind !== kind;
  if (find("#tools :checked").parentElement.hidden) putToolsDown();
}
