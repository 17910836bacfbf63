// Turns the bodies of a figure from solid.py under the pointer, drawing them as that file does.

/**
 * @typedef {{centre: number[], radius: number, points: number[][], balls: [string, number][],
 *   sticks: [number, number, string, number][], faces: number[][]}} Body
 * @typedef {{spin: number, tilt: number, light: number[], faces: string[],
 *   fades: Record<string, string[]>, rim: string, halo: string}} Style
 * @typedef {{cols: number, bodies: Body[], style: Style}} Solids
 */

/** @type {Record<string, number[]>} */
const TURNS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_TURN = 0.12; // Radians.
const DRAG_TURN = 5; // Radians, for a drag across the whole picture.

/** @type {(colours: string[], share: number) => string} */
const shade = (colours, share) =>
  colours[Math.min(colours.length - 1, Math.max(0, Math.floor(share * colours.length)))];

/**
 * A body as SVG, measured in cells, with its farthest parts first.
 * @param {Body} body
 * @param {Style} style
 */
function drawn({ centre, radius: scale, points: given, balls, sticks, faces }, style) {
  const { sin, cos } = Math;
  const { spin, tilt } = style;
  const points = given.map(([x, y, z]) => {
    const [right, away] = [x * cos(spin) - y * sin(spin), x * sin(spin) + y * cos(spin)];
    return [right, z * cos(tilt) + away * sin(tilt), z * sin(tilt) - away * cos(tilt)];
  });
  const flat = points.map(([x, y]) => [centre[0] + x * scale, centre[1] - y * scale]);
  /** @type {[number, string][]} */
  const layers = [];
  /** @type {(colour: string, depth: number) => string} */
  const faded = (colour, depth) => shade(style.fades[colour] ?? [colour], (1 - depth) / 2);
  for (const face of faces) {
    const [u, w] = [1, 2].map((n) => points[face[n]].map((x, k) => x - points[face[0]][k]));
    const normal = [0, 1, 2].map(
      (k) => u[(k + 1) % 3] * w[(k + 2) % 3] - u[(k + 2) % 3] * w[(k + 1) % 3],
    );
    if (normal[2] <= 0) continue;
    const lit = normal.reduce((sum, x, k) => sum + x * style.light[k], 0) / Math.hypot(...normal);
    const paint = `fill="${shade(style.faces, lit)}" stroke="${style.rim}" stroke-width=".12"`;
    layers.push([0, `<path class="face" ${paint} d="M${face.map((n) => flat[n]).join(" ")}z"/>`]);
  }
  for (const [a, b, colour, width] of sticks) {
    const depths = [points[a][2], points[b][2]];
    const stroke = faded(colour, (depths[0] + depths[1]) / 2);
    const paint = `stroke="${stroke}" stroke-width="${width * scale}"`;
    layers.push([Math.min(...depths), `<path ${paint} d="M${flat[a]} ${flat[b]}"/>`]);
  }
  balls.forEach(([colour, size], n) => {
    const [[x, y], depth] = [flat[n], points[n][2]];
    const r = size * scale * (1 + depth / 4);
    const paint = `fill="${faded(colour, depth)}" stroke="${style.halo}" stroke-width="${r / 5}"`;
    layers.push([depth, `<circle class="ball" cx="${x}" cy="${y}" r="${1.1 * r}" ${paint}/>`]);
  });
  return layers
    .sort((one, other) => one[0] - other[0])
    .map((layer) => layer[1])
    .join("");
}

/**
 * @param {HTMLElement} figure
 * @param {Solids} data
 * @returns {() => number[]} Gives the spin and tilt that it has been turned to.
 */
export function attach(figure, data) {
  const svg = /** @type {SVGSVGElement} */ (figure.querySelector(".plate svg"));
  const help = "Drag to turn it, or use the arrow keys; 0 restores the first view.";
  Object.assign(svg, { role: "application", tabIndex: 0, ariaLabel: `The picture. ${help}` });
  figure.classList.add("turning");
  svg.parentElement?.insertAdjacentHTML("afterend", `<p class="hint">${help}</p>`);
  const zoom = svg.viewBox.baseVal.width / data.cols;
  const style = { ...data.style };
  const show = () => {
    const bodies = data.bodies.map((body) => drawn(body, style)).join("");
    svg.innerHTML = `<g transform="scale(${zoom})" stroke-linejoin="round">${bodies}</g>`;
  };
  /** @type {(right: number, down: number) => void} */
  const turn = (right, down) => {
    style.spin += right;
    style.tilt = Math.min(Math.PI / 2, Math.max(-Math.PI / 2, style.tilt + down));
    show();
  };

  /** @type {PointerEvent | null} */
  let last = null;
  svg.onpointerdown = (event) => {
    last = event;
    svg.setPointerCapture(event.pointerId);
  };
  svg.onpointermove = (event) => {
    if (event.pointerId !== last?.pointerId) return;
    const pace = DRAG_TURN / svg.clientWidth;
    turn((event.clientX - last.clientX) * pace, (event.clientY - last.clientY) * pace);
    last = event;
  };
  svg.onlostpointercapture = () => {
    last = null;
  };
  svg.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "0") Object.assign(style, data.style);
    else if (!TURNS[event.key]) return;
    const [right, down] = TURNS[event.key] ?? [0, 0];
    turn(right * KEY_TURN, down * KEY_TURN);
    event.preventDefault();
  };
  show();
  return () => [style.spin, style.tilt];
}
