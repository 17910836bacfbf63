// Undo and redo for a map. Typing, pasting, clicks on the picture, files and links share one history.

/** @typedef {Record<string, any>} Snapshot */

const MOST = 1000;
const [MOST_KEPT, MOST_KEPT_CHARACTERS] = [50, 1_000_000]; // Over a reload, in each direction.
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
    return { undos: latest(this.undos), redos: latest(this.redos) };
  }
}

/** @param {Snapshot[]} snapshots */
function latest(snapshots) {
  let size = 0;
  const first = snapshots.findLastIndex(({ map }) => {
    size += map.length;
    return size > MOST_KEPT_CHARACTERS;
  });
  return snapshots.slice(first + 1).slice(-MOST_KEPT);
}
