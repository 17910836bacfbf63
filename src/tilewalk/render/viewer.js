// Brings a figure from page.py to life: zoom, pan, a pinned tile, a maze's ray, a garden's slider.
// A saved page has this file inline, so it imports nothing.

/**
 * @typedef {[number, number]} Point  A row and a column.
 * @typedef {object} Place  What a figure shows. All of it is measured in cells.
 * @property {Point} frame  The rows and columns in view when the zoom is 1.
 * @property {Point} origin  Where the map's first tile is.
 * @property {number} zoom
 * @property {number} x  The centre of the view.
 * @property {number} y
 * @property {Point | null} pin
 * @typedef {{steps: string, within: number, parity: number, caption: string, copies: number[]}} Stop
 * @typedef {{kind: string, rows: number, cols: number, scale: number, origin: Point, start?: Point}} Data
 * @typedef {Data & {crossings: string, crossed: string, place: string, tiles: string}} MazeData
 * @typedef {Data & {fills: Record<string, string[]>, inks: Record<string, number>, rocks: string, nearest: string[],
 *   farthest: number, settled: number | null, shape: Point, stops: Stop[]}} GardenData
 * @typedef {(cell: Point) => string} Describe
 * @typedef {{place: Place, goTo: (cell: Point) => void}} Viewer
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

/**
 * The marks that keep their size on the screen as the zoom grows, so that they hide no more tiles.
 * Each shrinks towards (x, y), and to no less than the `smallest` share of itself.
 * @param {SVGSVGElement} svg
 * @param {number} unit  A cell's side.
 * @returns {{parts: any[], x: number, y: number, smallest: number}[]}
 */
function steadyMarks(svg, unit) {
  /** @type {(part: any, name: string) => number} */
  const number = (part, name) => Number(part.getAttribute(name));
  const counts = [...svg.querySelectorAll(".count")].map((label) => {
    const plate = label.previousElementSibling;
    return { parts: [plate, label], x: number(plate, "x"), y: number(plate, "y"), smallest: 0 };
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
function camera(figure, { rows, cols, kind }, place) {
  const svg = find(figure, ".plate svg");
  const unit = svg.viewBox.baseVal.width / cols;
  const [high, wide] = place.frame;
  const least = Math.min(1, high / rows, wide / cols);
  const marks = kind === "still" ? [] : steadyMarks(svg, unit);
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
    for (const { parts, x, y, smallest } of marks) {
      const by = Math.max(smallest, 1 / place.zoom);
      for (const part of parts)
        part.setAttribute("transform", `matrix(${by} 0 0 ${by} ${x * (1 - by)} ${y * (1 - by)})`);
    }
  };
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
function carriedOver(place, origin) {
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
function onPinch(svg, act) {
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

/**
 * @param {HTMLElement} figure
 * @param {Data} data
 * @param {{place?: Place, chosen?: (tile: Point) => void}} options  Where a figure of the same map
 *   was left, and whom to tell of a click or Enter, in tiles from the map's first.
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
    readout.textContent = cell
      ? describe(cell)
      : `${hasTiles ? "Point at a tile to read it. " : ""}Pinch or Ctrl-scroll to zoom, and drag to pan.`;
    pin.setAttribute("d", place.pin ? `M${place.pin[1]} ${place.pin[0]}h1v1h-1z` : "");
  };
  const pin = overlay(figure, "pin");
  const lens = camera(figure, data, place);
  if (data.kind === "maze") describe = await maze(figure, /** @type {MazeData} */ (data));
  if (data.kind === "garden")
    describe = await garden(figure, /** @type {GardenData} */ (data), tell);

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
  return { place, goTo };
}
