// Brings a figure from page.py to life, by connecting the keys and the pointer to it.
import { camera, carriedOver, clamp, find, onPinch } from "./camera.js";
import { garden, maze, named, overlay } from "./readouts.js";

/**
 * @typedef {[number, number]} Point  A row and a column.
 * @typedef {{kind: string, rows: number, cols: number, scale: number, origin: Point, start?: Point,
 *   shape?: Point}} Data
 * @typedef {import("./camera.js").Place} Place
 * @typedef {import("./readouts.js").MazeData} MazeData
 * @typedef {import("./readouts.js").GardenData} GardenData
 * @typedef {import("./readouts.js").Describe} Describe
 * @typedef {{place: Place, goTo: (cell: Point) => void}} Viewer
 */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {HTMLElement} figure
 * @param {Data} data
 * @param {{place?: Place, chosen?: (tile: Point) => boolean}} options  Where a figure of the same map
 *   was left, and whom to tell of a click or Enter, in tiles from the map's first. That says
 *   whether it used the click.
 * @returns {Promise<Viewer>} Its place is kept up to date.
 */
export async function attach(figure, data, { place: earlier, chosen } = {}) {
  const svg = find(figure, ".plate svg");
  const { rows, cols, start, scale, origin } = data;
  const place = earlier
    ? carriedOver(earlier, origin)
    : { frame: /** @type {Point} */ ([rows, cols]), origin, zoom: 1, x: 0, y: 0, pin: null };
  const hasTiles = data.kind !== "still";
  find(figure, ".plate").insertAdjacentHTML(
    "afterend",
    `<div class="row"><button data-key="+" aria-label="Zoom in">+</button>
     <button data-key="-" aria-label="Zoom out">−</button><button data-key="0">Fit</button>
     ${start ? '<button data-key="s">Find S</button>' : ""}</div>`,
  );
  const help = hasTiles
    ? "Point at a tile, or click to pin it. Arrow keys move the pin"
    : "Arrow keys pan";
  const readout = Object.assign(document.createElement("p"), {
    className: "readout",
    role: "status",
  });
  find(figure, ".row").after(readout);
  find(svg, "title").remove();
  Object.assign(svg, {
    role: "application",
    tabIndex: 0,
    ariaLabel: `The picture. ${help}; + and − zoom.`,
  });

  /** @type {Describe} */
  let describe = ([row, col]) => `${named(row, col)}.`;
  const tell = (cell = place.pin) => {
    const isPinned = `${cell}` === `${place.pin}`;
    readout.textContent = cell
      ? describe(cell) + (isPinned ? " Pinned: click it again, or press Esc, to let go." : "")
      : `${hasTiles ? "Point at a tile to read it. " : ""}Pinch or Ctrl-scroll to zoom, and drag to pan.`;
    pin.setAttribute("d", place.pin ? `M${place.pin[1]} ${place.pin[0]}h1v1h-1z` : "");
  };
  const pin = overlay(figure, "pin");
  const lens = camera(figure, data, place);

  const home = /** @type {Point} */ (
    (start ?? [0, 0]).map((n, axis) => Math.floor((n + origin[axis]) / scale))
  );
  /** @param {Point} cell */
  const goTo = (cell) => {
    const zoom = Math.max(place.zoom, Math.max(...place.frame) / 24);
    Object.assign(place, { zoom, pin: cell, y: cell[0] + 0.5, x: cell[1] + 0.5 });
    lens.show();
    tell();
  };
  const choose = () =>
    place.pin && scale === 1 && chosen?.([place.pin[0] - origin[0], place.pin[1] - origin[1]]);
  /** @type {(event: MouseEvent) => Point | null} */
  const cellAt = (event) => {
    const { x, y } = lens.under(event);
    return hasTiles && x >= 0 && y >= 0 && x < cols && y < rows
      ? [Math.floor(y), Math.floor(x)]
      : null;
  };
  /** @param {string} key */
  const press = (key) => {
    const move = ARROWS[key];
    if (move && hasTiles) {
      const [row, col] = place.pin ? [place.pin[0] + move[0], place.pin[1] + move[1]] : home;
      place.pin = [clamp(row, 0, rows - 1), clamp(col, 0, cols - 1)];
      lens.reveal(place.pin);
    } else if (move) {
      place.y += (move[0] * rows) / place.zoom / 8;
      place.x += (move[1] * cols) / place.zoom / 8;
    } else if (key === "s" && start) goTo(home);
    else if (["+", "=", "-", "0"].includes(key))
      lens.zoom(key === "0" ? 0 : key === "-" ? 1 / 1.6 : 1.6);
    else if (key === "Escape") place.pin = null;
    else if (key === "Enter" || key === " ") choose();
    else return false;
    lens.show();
    tell();
    return true;
  };

  /** @type {{at: DOMPoint, x: number, y: number, moved: boolean} | null} */
  let drag = null;
  /** @type {Record<string, (event: PointerEvent & WheelEvent & KeyboardEvent) => void>} */
  const handlers = {
    keydown: (event) =>
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      (press(event.key) && event.preventDefault()),
    pointerdown(event) {
      drag = null; // A second finger ends a drag, and begins a pinch.
      if (event.button || !event.isPrimary) return;
      drag = { at: lens.under(event), x: event.clientX, y: event.clientY, moved: false };
      svg.setPointerCapture(event.pointerId);
    },
    pointermove(event) {
      if (!drag) return tell(cellAt(event) ?? place.pin);
      drag.moved ||= Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > 5;
      const now = drag.moved ? lens.under(event) : drag.at;
      place.x += drag.at.x - now.x;
      place.y += drag.at.y - now.y;
      lens.show();
    },
    pointerup(event) {
      if (drag && !drag.moved) {
        const cell = cellAt(event);
        const wasPinned = `${cell}` === `${place.pin}`;
        place.pin = cell;
        if (!choose() && wasPinned) place.pin = null;
        tell(cell);
      }
      drag = null;
    },
    pointerleave: () => tell(),
    pointercancel() {
      drag = null;
    },
    wheel(event) {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      lens.zoom(Math.exp(-clamp(event.deltaY, -40, 40) / 100), lens.under(event));
    },
  };
  for (const [name, handler] of Object.entries(handlers))
    svg.addEventListener(name, handler, { passive: false });
  onPinch(svg, (factor, from, to) => {
    const [was, now] = [from, to].map(lens.under);
    place.x += was.x - now.x;
    place.y += was.y - now.y;
    lens.zoom(factor, was);
  });
  for (const button of figure.querySelectorAll("button"))
    button.onclick = () => press(button.dataset.key ?? "");
  if (place.pin?.some((n, axis) => n < 0 || n >= [rows, cols][axis])) place.pin = null;
  lens.show();
  tell();
  if (data.kind === "maze") describe = await maze(figure, /** @type {MazeData} */ (data));
  if (data.kind === "garden")
    describe = await garden(figure, /** @type {GardenData} */ (data), tell);
  tell();
  return { place, goTo };
}
