import { button, copyButton, element, findAll } from "./dom.js";

/**
 * Gives each map in a report a button that copies it, and one that opens it if it has a form.
 * @type {(report: HTMLElement, open: import("./tab.js").Open) => void}
 */
export function addMapButtons(report, open) {
  for (const map of findAll("pre.map", report)) {
    const row = element("div", { className: "row" }, copyButton("this map", map));
    const { form } = map.dataset;
    if (form) row.append(button("Open this map", () => open("map").load(JSON.parse(form))));
    map.after(row);
  }
}
