// Brings a figure from page.py to life: zoom, pan, a pinned tile, a maze's ray, a garden's slider.
// A saved page has this file inline, so it imports nothing.

/**
 * @typedef {[number, number]} Point  A row and a column.
 * @typedef {{zoom: number, x: number, y: number, pin: Point | null}} Place  The centre is in cells.
 * @typedef {{steps: string, within: number, parity: number, caption: string, copies: number[]}} Stop
 * @typedef {{kind: string, rows: number, cols: number, scale: number, origin: Point, start?: Point}} Data
 * @typedef {Data & {crossings: string, crossed: string, place: string, tiles: string}} MazeData
 * @typedef {Data & {fills: string[], inks: Record<string, number>, rocks: string, nearest: string[],
 *   farthest: number, settled: number | null, shape: Point, stops: Stop[]}} GardenData
 * @typedef {(cell: Point) => string} Describe
 */

/** @type {(root: ParentNode, selector: string) => any} */
const find = (root, selector) => root.querySelector(selector);
/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
/** @type {Record<string, Point>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const FEWEST_CELLS = 6; // Across the picture, at the greatest zoom.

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
function overlay(figure, name) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("class", name);
  path.setAttribute("transform", find(figure, ".cells").getAttribute("transform"));
  find(figure, ".plate svg").append(path);
  return path;
}

/** @type {(row: number, col: number) => string} */
const named = (row, col) => `Row ${row}, column ${col} (from 0)`;

/** @type {(figure: HTMLElement, data: MazeData) => Promise<Describe>} */
async function maze(figure, data) {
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
async function garden(figure, data, changed) {
  const [rocks, ...nearest] = await Promise.all([data.rocks, ...data.nearest].map(unpack));
  const { inks, stops, scale } = data;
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
    width: data.cols,
    height: data.rows,
  });
  const pixels = new ImageData(data.cols, data.rows);
  const fills = data.fills.map((hex) =>
    [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16)).concat(255),
  );
  const shades = fills.length - inks.REACHED;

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
    for (let at = 0; at < rocks.length; at++) pixels.data.set(fills[inkOf(at, stop)], 4 * at);
    canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    find(figure, ".cells image").setAttribute("href", canvas.toDataURL());
    find(figure, "figcaption b").textContent = stop.caption;
    slider.setAttribute("aria-valuetext", stop.caption);
    figure.querySelectorAll(".count").forEach((label, i) => {
      label.textContent = `${stop.copies[i]}`;
    });
    changed();
  });

  return ([row, col]) => {
    const at = row * data.cols + col;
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

/**
 * Zooming and panning.
 * @param {HTMLElement} figure
 * @param {Data} data
 * @param {Place} place
 */
function camera(figure, { rows, cols, kind }, place) {
  const svg = find(figure, ".plate svg");
  const unit = svg.viewBox.baseVal.width / cols;
  const rings = [...svg.querySelectorAll(".start")];
  const mark =
    kind === "still" || !rings.length ? [] : [...rings, rings[rings.length - 1].nextElementSibling];
  const [cx, cy, radius] = ["cx", "cy", "r"].map((name) =>
    find(svg, ".start circle")?.getAttribute(name),
  );

  const show = () => {
    place.zoom = clamp(place.zoom, 1, Math.max(1, Math.max(rows, cols) / FEWEST_CELLS));
    const [width, height] = [cols / place.zoom, rows / place.zoom];
    place.x = clamp(place.x, width / 2, cols - width / 2);
    place.y = clamp(place.y, height / 2, rows - height / 2);
    const box = [place.x - width / 2, place.y - height / 2, width, height];
    svg.setAttribute("viewBox", box.map((n) => n * unit).join(" "));
    figure.classList.toggle("zoomed", place.zoom > 1);
    const by = Math.max((0.4 * unit) / radius, 1 / place.zoom); // S shrinks to its own tile.
    for (const part of mark)
      part.setAttribute("transform", `matrix(${by} 0 0 ${by} ${cx * (1 - by)} ${cy * (1 - by)})`);
  };
  return {
    show,
    /** @type {(event: MouseEvent) => DOMPoint} */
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
      const [across, down] = [cols, rows].map((side) => Math.max(0, side / place.zoom / 2 - 1));
      place.x = clamp(place.x, col + 0.5 - across, col + 0.5 + across);
      place.y = clamp(place.y, row + 0.5 - down, row + 0.5 + down);
      show();
    },
  };
}

/**
 * @param {HTMLElement} figure
 * @param {Data} data
 * @param {{place?: Place, chosen?: (tile: Point) => void}} options  Where an earlier figure was
 *   left, and whom to tell of a click or Enter, in tiles from the map's first.
 * @returns {Promise<Place>} Kept up to date.
 */
export async function attach(figure, data, { place: earlier, chosen } = {}) {
  const place = earlier ?? { zoom: 1, x: 0, y: 0, pin: null };
  const svg = find(figure, ".plate svg");
  const { start, scale, origin } = data;
  find(figure, ".plate").insertAdjacentHTML(
    "beforebegin",
    `<div class="row"><button data-key="+" aria-label="Zoom in">+</button>
     <button data-key="-" aria-label="Zoom out">−</button><button data-key="0">Fit</button>
     ${start ? '<button data-key="s">Find S</button>' : ""}</div>`,
  );
  const help = start
    ? "Point at a tile, or click to pin it. Arrow keys move the pin"
    : "Arrow keys pan";
  const readout = Object.assign(document.createElement("p"), {
    className: "readout",
    role: "status",
  });
  find(figure, ".plate").after(readout);
  find(svg, "title").remove();
  Object.assign(svg, { role: "application", tabIndex: 0, ariaLabel: `The picture. ${help}.` });

  /** @type {Describe} */
  let describe = ([row, col]) => `${named(row, col)}.`;
  const tell = (cell = place.pin) => {
    readout.textContent = cell
      ? describe(cell)
      : `${help}; + and − zoom, as does Ctrl with the wheel; drag to pan.`;
    pin.setAttribute("d", place.pin ? `M${place.pin[1]} ${place.pin[0]}h1v1h-1z` : "");
  };
  const pin = overlay(figure, "pin");
  const lens = camera(figure, data, place);
  if (data.kind === "maze") describe = await maze(figure, /** @type {MazeData} */ (data));
  if (data.kind === "garden")
    describe = await garden(figure, /** @type {GardenData} */ (data), tell);

  const home =
    start && /** @type {Point} */ (start.map((n, axis) => Math.floor((n + origin[axis]) / scale)));
  const choose = () =>
    place.pin && scale === 1 && chosen?.([place.pin[0] - origin[0], place.pin[1] - origin[1]]);
  /** @type {(event: MouseEvent) => Point | null} */
  const cellAt = (event) => {
    const { x, y } = lens.under(event);
    return start && x >= 0 && y >= 0 && x < data.cols && y < data.rows
      ? [Math.floor(y), Math.floor(x)]
      : null;
  };
  /** @param {string} key */
  const press = (key) => {
    const move = ARROWS[key];
    if (move && home) {
      const [row, col] = place.pin ? [place.pin[0] + move[0], place.pin[1] + move[1]] : home;
      place.pin = [clamp(row, 0, data.rows - 1), clamp(col, 0, data.cols - 1)];
      lens.reveal(place.pin);
    } else if (move) {
      place.y += (move[0] * data.rows) / place.zoom / 8;
      place.x += (move[1] * data.cols) / place.zoom / 8;
    } else if (key === "s" && home) {
      const zoom = Math.max(place.zoom, Math.max(data.rows, data.cols) / 24);
      Object.assign(place, { zoom, pin: home, y: home[0] + 0.5, x: home[1] + 0.5 });
    } else if (["+", "=", "-", "0"].includes(key))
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
      if (event.button) return;
      drag = { at: lens.under(event), x: event.clientX, y: event.clientY, moved: false };
      svg.setPointerCapture(event.pointerId);
    },
    pointermove(event) {
      if (!drag) return tell(place.pin ?? cellAt(event));
      drag.moved ||= Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > 5;
      const now = drag.moved ? lens.under(event) : drag.at;
      place.x += drag.at.x - now.x;
      place.y += drag.at.y - now.y;
      lens.show();
    },
    pointerup(event) {
      if (drag && !drag.moved) {
        const cell = cellAt(event);
        place.pin = !chosen && `${cell}` === `${place.pin}` ? null : cell;
        tell(cell);
        choose();
      }
      drag = null;
    },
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
  for (const button of figure.querySelectorAll("button"))
    button.onclick = () => press(button.dataset.key ?? "");
  if (place.pin && (place.pin[0] >= data.rows || place.pin[1] >= data.cols)) place.pin = null;
  lens.show();
  tell();
  return place;
}
