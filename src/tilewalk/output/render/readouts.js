// What a figure says of the tile under the pointer, with a maze's ray and a garden's slider.
import { find } from "./camera.js";

/**
 * @typedef {import("./viewer.js").Point} Point
 * @typedef {import("./viewer.js").Data} Data
 * @typedef {{steps: string, within: number, parity: number, caption: string, copies: number[]}} Stop
 * @typedef {Data & {crossings: string, crossed: string, place: string, tiles: string}} MazeData
 * @typedef {Data & {fills: Record<string, string[]>, inks: Record<string, number>, rocks: string, nearest: string[],
 *   farthest: number, settled: number | null, shape: Point, stops: Stop[]}} GardenData
 * @typedef {(cell: Point) => string} Describe
 */

/** @param {string} text */
async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Int32Array(await new Response(stream).arrayBuffer());
}

/**
 * A path on top of the drawing, measured in cells.
 * @param {HTMLElement} figure
 * @param {string} name
 */
export function overlay(figure, name) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("class", name);
  path.setAttribute("transform", find(figure, ".cells").getAttribute("transform"));
  find(figure, ".plate svg").append(path);
  return path;
}

/** @type {(row: number, col: number) => string} */
export const named = (row, col) => `Row ${row}, column ${col} (from 0)`;

/** @type {(figure: HTMLElement, data: MazeData) => Promise<Describe>} */
export async function maze(figure, data) {
  const packed = [data.crossings, data.crossed, data.place, data.tiles];
  const [crossings, crossed, place, tiles] = await Promise.all(packed.map(unpack));
  const ray = overlay(figure, "ray");
  return ([row, col]) => {
    const at = row * data.cols + col;
    let d = `M0 ${row + 0.78}H${col + 0.8}`;
    for (let c = 0; c <= col && data.scale === 1; c++) {
      if (crossed[at - col + c]) d += `M${c + 0.25} ${row + 0.58}l.5 .4m0 -.4l-.5 .4`;
    }
    ray.setAttribute("d", d);
    const [r, c] = [row * data.scale, col * data.scale];
    const tile = `${`${[r, c]}` === `${data.start}` ? "S, hiding " : ""}${String.fromCharCode(tiles[at])}`;
    const verdict = ["even, so outside", "this tile is on the loop", "odd, so inside"][place[at]];
    return `${named(r, c)}: “${tile}”. Crossings so far: ${crossings[at]}; ${verdict}.`;
  };
}

/** @type {(figure: HTMLElement, data: GardenData, changed: () => void) => Promise<Describe>} */
export async function garden(figure, data, changed) {
  const [rocks, ...nearest] = await Promise.all([data.rocks, ...data.nearest].map(unpack));
  const { rows, cols, inks, stops, scale } = data;
  const html = '<label class="slider">Steps <input type="range"></label>';
  find(figure, ".row").insertAdjacentHTML("beforeend", html);
  const slider = find(figure, ".slider input");
  slider.max = stops.length - 1;
  slider.value = slider.max;
  if (data.settled !== null) {
    find(figure, "figcaption span").append(
      ` From step ${data.settled} on, only odd or even matters.`,
    );
  }
  const canvas = Object.assign(document.createElement("canvas"), {
    width: cols,
    height: rows,
  });
  const pixels = new ImageData(cols, rows);
  const shades = data.fills.light.length - inks.REACHED;

  /** @type {(at: number, stop: Stop) => number} */
  const inkOf = (at, stop) => {
    const distance = nearest[stop.parity]?.[at] ?? Infinity;
    if (distance <= stop.within)
      return inks.REACHED + Math.floor((distance * shades) / (data.farthest + 1));
    if (Math.min(nearest[0][at], nearest[1][at]) <= stop.within) return inks.PASSED;
    return rocks[at] ? inks.ROCK : inks.BLANK;
  };
  slider.addEventListener("input", () => {
    const stop = stops[slider.value];
    const cells = rocks.map((_, at) => inkOf(at, stop));
    for (const [theme, colours] of Object.entries(data.fills)) {
      const fills = colours.map((hex) =>
        [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16)).concat(255),
      );
      for (let at = 0; at < cells.length; at++) pixels.data.set(fills[cells[at]], 4 * at);
      canvas.getContext("2d")?.putImageData(pixels, 0, 0);
      find(figure, `.cells image.${theme}`).setAttribute("href", canvas.toDataURL());
    }
    find(figure, "figcaption b").textContent = stop.caption;
    slider.setAttribute("aria-valuetext", stop.caption);
    figure.querySelectorAll(".count").forEach((label, i) => {
      label.textContent = `${stop.copies[i]}`;
    });
    changed();
  });

  return ([row, col]) => {
    const at = row * cols + col;
    const stop = stops[slider.value];
    const tile = [row * scale - data.origin[0], col * scale - data.origin[1]];
    const [down, across] = tile.map((n, axis) => Math.floor(n / data.shape[axis]));
    let where = named(tile[0] - down * data.shape[0], tile[1] - across * data.shape[1]);
    if (down || across) {
      where += `, in the copy ${Math.abs(down)} ${down < 0 ? "up" : "down"}`;
      where += ` and ${Math.abs(across)} ${across < 0 ? "left" : "right"}`;
    }
    if (scale > 1) where += `, and the rest of its ${scale}x${scale} cell`;
    const distance = Math.min(nearest[0][at], nearest[1][at]);
    if (distance > data.farthest) {
      return `${where}: ${rocks[at] ? "a rock" : `not reached by step ${stops[stops.length - 1].steps}`}.`;
    }
    const ink = inkOf(at, stop);
    const state =
      ink >= inks.REACHED
        ? "counted"
        : ink === inks.PASSED
          ? "passed, not counted,"
          : "not yet reached";
    return `${where}: ${scale > 1 ? "least " : ""}distance ${distance}; ${state} at step ${stop.steps}.`;
  };
}
