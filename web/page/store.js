// The work that is kept over a reload: version 1, which must always open.
//
// Each window has its own copy, so that another window cannot change it. What the user changes
// also goes to the copy that they share, from which a new window starts.

/** @typedef {Record<string, any>} Work */

const KEY = "tilewalk.1";

/** @type {(storage: "localStorage" | "sessionStorage") => Work | null} */
function read(storage) {
  try {
    return JSON.parse(window[storage].getItem(KEY) ?? "null");
  } catch {
    return null; // Storage is turned off.
  }
}

/** @type {(storage: "localStorage" | "sessionStorage", fields: Work) => boolean} */
function write(storage, fields) {
  const work = { ...read(storage), ...fields };
  for (const form of [work, { ...work, undos: [], redos: [] }]) {
    try {
      window[storage].setItem(KEY, JSON.stringify(form));
      return true;
    } catch {} // It is full, or turned off.
  }
  return false;
}

export const kept = read("sessionStorage") ?? read("localStorage") ?? {};
write("sessionStorage", kept);

/** @type {(fields: Work, isOwn?: boolean) => void} What a link brought is not the user's own. */
export function keep(fields, isOwn = true) {
  if (isOwn) write("localStorage", fields);
  const warning = /** @type {HTMLElement} */ (document.getElementById("unsaved"));
  warning.hidden = write("sessionStorage", fields);
}

/** @returns {Work} What a new window would start from. */
export const sharedWork = () => read("localStorage") ?? {};
