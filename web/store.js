// What is kept over a reload, and what a link holds. Both are version 1, which must always open.

/** @typedef {{map: string, steps: string, tiled: boolean}} Shared */

const KEY = "tilewalk.1";
const MOST_BYTES = 4_000_000;

/** @returns {Record<string, any>} */
export function kept() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {}; // Storage is turned off.
  }
}

/** @type {(work: object) => boolean} Whether it fitted. */
export function keep(work) {
  try {
    localStorage.setItem(KEY, JSON.stringify(work));
    return true;
  } catch {
    return false;
  }
}

/** @type {(shared: Shared) => Promise<string>} `#1.` and then deflated JSON, in base64url. */
export async function fragmentOf({ map, steps, tiled }) {
  const stream = new Blob([JSON.stringify({ map, steps, tiled })]).stream();
  const bytes = await new Response(
    stream.pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const text = btoa(
    Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""),
  );
  return `#1.${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @type {(fragment: string) => Promise<Shared>} Throws a message for the user. */
export async function sharedIn(fragment) {
  if (!fragment.startsWith("#1."))
    throw new Error("This link is from a later version of tilewalk.");
  try {
    const text = atob(fragment.slice(3).replaceAll("-", "+").replaceAll("_", "/"));
    let size = 0;
    const capped = new TransformStream({
      transform(chunk, output) {
        size += chunk.length;
        if (size > MOST_BYTES) output.error();
        else output.enqueue(chunk);
      },
    });
    const stream = new Blob([Uint8Array.from(text, (char) => char.charCodeAt(0))]).stream();
    const found = await new Response(
      stream.pipeThrough(new DecompressionStream("deflate")).pipeThrough(capped),
    ).json();
    return {
      map: found.map.normalize(),
      steps: found.steps.normalize(),
      tiled: found.tiled === true,
    };
  } catch {
    throw new Error("This link is damaged, cut short or too large. Ask for the map itself.");
  }
}
