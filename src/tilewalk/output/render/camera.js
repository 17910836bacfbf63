// What part of a figure is in view: zooming, panning and pinching.

/**
 * @typedef {import("./viewer.js").Point} Point
 * @typedef {import("./viewer.js").Data} Data
 * @typedef {object} Place  What a figure shows. All of it is measured in cells.
 * @property {Point} frame  The rows and columns in view when the zoom is 1.
 * @property {Point} origin  Where the map's first tile is.
 * @property {number} zoom
 * @property {number} x  The centre of the view.
 * @property {number} y
 * @property {Point | null} pin
 */

/** @type {(root: ParentNode, selector: string) => any} */
export const find = (root, selector) => root.querySelector(selector);
/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const LEAST_PIXELS = 12; // The size of a count's digits, if its copy has room.
const FEWEST_CELLS = 6; // Across the picture, at the greatest zoom.

/**
 * The marks that keep their size on the screen as the zoom grows, so that they hide no more tiles.
 * Each shrinks towards (x, y), and to no less than the `smallest` share of itself. A count has a
 * font's `size`.
 * @param {SVGSVGElement} svg
 * @param {number} unit  A cell's side.
 * @returns {{parts: any[], x: number, y: number, smallest: number, size?: number}[]}
 */
function steadyMarks(svg, unit) {
  /** @type {(part: any, name: string) => number} */
  const number = (part, name) => Number(part.getAttribute(name));
  const counts = [...svg.querySelectorAll(".count")].map((label) => {
    const plate = label.previousElementSibling;
    const [x, y, size] = [number(plate, "x"), number(plate, "y"), number(label, "font-size")];
    return { parts: [plate, label], x, y, smallest: 0, size };
  });
  const starts = [...svg.querySelectorAll(".start:has(+ .start)")].map((ring) => {
    const [x, y, radius] = ["cx", "cy", "r"].map((name) => number(ring.firstChild, name));
    const inner = ring.nextElementSibling;
    const parts = [ring, inner, inner?.nextElementSibling];
    return { parts, x, y, smallest: (0.4 * unit) / radius }; // S shrinks to its own tile.
  });
  const boxes = [...svg.querySelectorAll("path.box")].map((box) => {
    const { x, y, width } = /** @type {SVGPathElement} */ (box).getBBox();
    return { parts: [box], x: x + width / 2, y: y + width / 2, smallest: unit / (width || unit) };
  });
  return [...counts, ...starts, ...boxes];
}

/**
 * Zooming and panning.
 * @param {HTMLElement} figure
 * @param {Data} data
 * @param {Place} place
 */
export function camera(figure, { rows, cols, kind, scale, shape }, place) {
  const svg = find(figure, ".plate svg");
  const unit = svg.viewBox.baseVal.width / cols;
  const [high, wide] = place.frame;
  const least = Math.min(1, high / rows, wide / cols);
  const marks = kind === "still" ? [] : steadyMarks(svg, unit);
  const plates = marks.filter(({ size }) => size).map(({ parts }) => parts[0]);
  const widest = Math.max(...plates.map((plate) => Number(plate.getAttribute("width"))));
  const room = shape ? (0.95 * shape[1] * unit) / scale / widest : 1; // For a count to grow by.
  svg.style.aspectRatio = `${wide} / ${high}`;

  /** @type {(centre: number, seen: number, all: number) => number} */
  const within = (centre, seen, all) =>
    clamp(centre, Math.min(seen / 2, all - seen / 2), Math.max(seen / 2, all - seen / 2));
  const show = () => {
    place.zoom = clamp(place.zoom, least, Math.max(1, Math.max(high, wide) / FEWEST_CELLS));
    const [width, height] = [wide / place.zoom, high / place.zoom];
    place.x = within(place.x, width, cols);
    place.y = within(place.y, height, rows);
    const box = [place.x - width / 2, place.y - height / 2, width, height];
    svg.setAttribute("viewBox", box.map((n) => n * unit).join(" "));
    figure.classList.toggle("zoomed", place.zoom > 1);
    const pixels = Math.min(svg.clientWidth / width, svg.clientHeight / height) / unit;
    for (const { parts, x, y, smallest, size } of marks) {
      const legible = size && pixels ? Math.min(room, LEAST_PIXELS / size / pixels) : 0;
      const by = Math.max(smallest, legible, 1 / place.zoom);
      for (const part of parts)
        part.setAttribute("transform", `matrix(${by} 0 0 ${by} ${x * (1 - by)} ${y * (1 - by)})`);
    }
  };
  new ResizeObserver(show).observe(svg);
  return {
    show,
    /** @type {(event: {clientX: number, clientY: number}) => DOMPoint} */
    under: (event) =>
      new DOMPoint(event.clientX, event.clientY).matrixTransform(
        find(svg, ".cells").getScreenCTM().inverse(),
      ),
    /** @type {(factor: number, about?: {x: number, y: number}) => void} */
    zoom(factor, about = place.pin ? { x: place.pin[1] + 0.5, y: place.pin[0] + 0.5 } : place) {
      const [before, { x, y }] = [{ ...place }, about];
      place.zoom *= factor;
      show();
      place.x = x + ((before.x - x) * before.zoom) / place.zoom;
      place.y = y + ((before.y - y) * before.zoom) / place.zoom;
      show();
    },
    /** @param {Point} cell */
    reveal([row, col]) {
      const [across, down] = [wide, high].map((side) => Math.max(0, side / place.zoom / 2 - 1));
      place.x = clamp(place.x, col + 0.5 - across, col + 0.5 + across);
      place.y = clamp(place.y, row + 0.5 - down, row + 0.5 + down);
      show();
    },
  };
}

/** @type {(place: Place, origin: Point) => Place} The same tiles, in a picture that has grown. */
export function carriedOver(place, origin) {
  const [down, across] = [origin[0] - place.origin[0], origin[1] - place.origin[1]];
  /** @type {Point | null} */
  const pin = place.pin && [place.pin[0] + down, place.pin[1] + across];
  return { ...place, origin, x: place.x + across, y: place.y + down, pin };
}

/**
 * Calls `act` as two fingers move, with how far they have spread, and where their middle was and is.
 * @param {SVGSVGElement} svg
 * @param {(factor: number, from: Spot, to: Spot) => void} act
 * @typedef {{clientX: number, clientY: number}} Spot
 */
export function onPinch(svg, act) {
  /** @type {(Spot & {gap: number}) | null} */
  let last = null;
  /** @param {TouchEvent} event */
  const follow = (event) => {
    const [[a, b], before] = [event.touches, last];
    last = b && {
      clientX: (a.clientX + b.clientX) / 2,
      clientY: (a.clientY + b.clientY) / 2,
      gap: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1,
    };
    if (last && event.cancelable) event.preventDefault();
    if (last && before) act(last.gap / before.gap, before, last);
  };
  for (const name of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"]))
    svg.addEventListener(name, follow, { passive: false });
}
