// What a link holds: `#`, its version, a dot, and then deflated JSON in base64url.
//
// Version 1 holds a map. Version 2 holds a map or a net, and says which. Version 3 adds a crystal's
// choice of vertices, and of picture. All must always open.
import { FIELDS, filled } from "./forms.js";
import { inflated } from "./inflate.js";

/** @typedef {{tab: "map" | "net"} & Record<string, any>} Shared */

/** @type {(tab: Shared["tab"], form: Record<string, unknown>) => Shared} Nothing else is passed on. */
const fieldsOf = (tab, form) => ({ tab, ...filled(FIELDS[tab], form) });

/** @type {(tab: Shared["tab"], form: Record<string, unknown>) => Promise<string>} */
export async function linkTo(tab, form) {
  const stream = new Blob([JSON.stringify(fieldsOf(tab, form))]).stream();
  const bytes = await new Response(
    stream.pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const text = btoa(
    Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""),
  );
  const safe = text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.origin}${location.pathname}#3.${safe}`;
}

/** @type {(fragment: string) => Promise<Shared>} Throws a message for the user. */
export async function sharedIn(fragment) {
  if (!/^#[123]\./.test(fragment))
    throw new Error("This link is from a later version of tilewalk.");
  try {
    const text = atob(fragment.slice(3).replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = new Blob([Uint8Array.from(text, (char) => char.charCodeAt(0))]);
    const found = await inflated(bytes, "deflate").json();
    const tab = found.tab === "net" ? "net" : "map";
    if (typeof found[tab] !== "string") throw new TypeError("It holds no map and no net.");
    return fieldsOf(tab, found);
  } catch {
    throw new Error(
      "This link is damaged, cut short or too large. Ask for its map or net as text.",
    );
  }
}
