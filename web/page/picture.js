// The picture of a map or a net, with the row of buttons that shares it.
import { attach as attachTurntable } from "../../src/tilewalk/output/render/turntable.js";
import { attach } from "../../src/tilewalk/output/render/viewer.js";
import { addCopyButtons, button, element, find } from "./dom.js";

/**
 * @typedef {import("../../src/tilewalk/output/render/viewer.js").Viewer} Viewer
 * @typedef {{html: string, data: any}} Drawing
 * @typedef {object} Actions
 * @property {(format: string, angles: number[] | null) => void} save  With those of a turned net.
 * @property {string[]} [more]  Formats to save in, other than those of pictures.
 * @property {() => Promise<string>} link
 * @property {(tile: [number, number]) => boolean} [chosen]  Whether it uses a click on a tile.
 */

export class Picture {
  /** @type {Viewer | undefined} */
  #viewer;
  /** @type {any} */
  #data;
  /** @type {(() => number[]) | undefined} */
  #angles;
  #figure;
  #chosen;
  #downloads;
  #isPressed = false;
  #version = 0; // Of what the picture is to show.
  #link = element("div", { className: "link" });

  /**
   * @param {HTMLElement} card
   * @param {Actions} actions
   */
  constructor(card, { save, link, chosen, more = [] }) {
    this.#figure = find(".figure", card);
    this.#chosen = chosen;
    for (const name of ["pointerdown", "pointerup", "pointercancel"])
      addEventListener(name, (event) => {
        this.#isPressed = name === "pointerdown" && event.composedPath().includes(this.#figure);
      });
    this.#downloads = ["SVG", "PNG", "HTML", ...more].map((name) =>
      button(name, () => save(name.toLowerCase(), this.#angles?.() ?? null)),
    );
    const share = button("Copy a link", async () => {
      const address = element("pre", { className: "plain", tabIndex: 0 }, await link());
      address.dataset.copy = "the link";
      this.#link.replaceChildren(address);
      addCopyButtons(this.#link);
      find("button", this.#link).click();
    });
    const label = element("span", { className: "hint" }, "Download");
    const saving = element("div", { className: "row" }, label, ...this.#downloads);
    find(".sharing", card).append(share, saving, this.#link);
  }

  /** The first and last row, and column, that are drawn, in tiles from the map's first. */
  get frame() {
    if (this.#data?.kind !== "garden") return null;
    const { rows, cols, scale, origin } = this.#data;
    return [rows, cols].map((cells, axis) => [-origin[axis], cells * scale - 1 - origin[axis]]);
  }

  /** Whether a cell is a single tile, so that a click can edit it. */
  get showsTiles() {
    return this.#data?.scale === 1 && this.#data.kind !== "still";
  }

  /** @param {boolean} [isEdit]  Then the picture stays until the next one takes its place. */
  outdate(isEdit = false) {
    this.#version++;
    if (!isEdit) this.#figure.replaceChildren();
    if (!isEdit) this.#viewer = this.#data = undefined;
    this.#figure.classList.add("stale");
    this.#link.replaceChildren();
    for (const each of this.#downloads) each.disabled = true;
  }

  /** Takes away a picture that nothing has replaced. */
  dropIfStale() {
    if (this.#figure.classList.contains("stale")) this.outdate();
  }

  /** @type {(drawing: Drawing, keepsView?: boolean) => Promise<void>} */
  async show({ html, data }, keepsView = false) {
    const version = this.#version;
    // A click would be lost if the picture changed between the press and the release.
    while (keepsView && this.#isPressed) await new Promise(requestAnimationFrame);
    if (version !== this.#version) return;
    const wasFocused = this.#figure.contains(document.activeElement);
    const place = keepsView && data.scale === this.#data?.scale ? this.#viewer?.place : undefined;
    const made = element("div", { innerHTML: html });
    const figure = find(".viewer", made);
    this.#figure.replaceChildren(made);
    this.#figure.classList.remove("stale");
    this.#data = data;
    for (const each of this.#downloads) each.disabled = data.kind === "tiles";
    this.#angles = data.kind === "solid" ? attachTurntable(figure, data) : undefined;
    if (this.#angles) return;
    const attaching = attach(figure, data, { place, chosen: this.#chosen });
    if (wasFocused) find(".plate svg", figure).focus({ preventScroll: true });
    const viewer = await attaching;
    if (this.#data === data) this.#viewer = viewer;
  }

  /** @param {[number, number]} tile */
  goTo(tile) {
    this.#viewer?.goTo(tile);
  }
}
