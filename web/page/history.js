// Undo and redo for a map. Typing, pasting, clicks on the picture, files and links share one history.

/** @typedef {Record<string, any>} Snapshot */

const [MOST, MOST_KEPT] = [1000, 50];
const BURST_MS = 1000; // Typing with no longer pause than this is undone as one.

export class History {
  #typedAt = -Infinity;

  /** @param {{undos?: Snapshot[], redos?: Snapshot[]}} kept */
  constructor({ undos = [], redos = [] }) {
    this.undos = undos;
    this.redos = redos;
  }

  /** @type {(before: Snapshot, isTyping: boolean) => void} */
  record(before, isTyping) {
    if (!isTyping || performance.now() - this.#typedAt > BURST_MS) this.undos.push(before);
    this.undos.splice(0, this.undos.length - MOST);
    this.#typedAt = isTyping ? performance.now() : -Infinity;
    this.redos = [];
  }

  /** @type {(way: "undo" | "redo", now: Snapshot) => Snapshot | undefined} */
  travel(way, now) {
    const [from, to] = way === "undo" ? [this.undos, this.redos] : [this.redos, this.undos];
    this.#typedAt = -Infinity;
    if (from.length) to.push(now);
    return from.pop();
  }

  get toKeep() {
    return { undos: this.undos.slice(-MOST_KEPT), redos: this.redos.slice(-MOST_KEPT) };
  }
}
