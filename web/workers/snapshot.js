// Puts a Python interpreter back as it was, so that one run of a solver leaves nothing for the next.
//
// Starting Python takes a second, and copying its memory back takes milliseconds. That undoes all
// that Python code can change, except for files, which Emscripten keeps on the JavaScript side.

/** @type {(folder: any, path: string) => Generator<[string, any]>} Each entry before its folder. */
function* entries(folder, path) {
  for (const [name, node] of Object.entries(folder.contents ?? {})) {
    if (node.usedBytes === undefined) yield* entries(node, `${path}/${name}`);
    yield [`${path}/${name}`, node];
  }
}

/** @type {(node: any) => string} A folder's time changes with its entries, so it does not count. */
const signature = (node) => `${node.id} ${node.mode} ${node.usedBytes && node.mtime}`;

export class Snapshot {
  #module;
  #memory;
  #files;
  #streams;
  #libraries;
  #cwd;

  /** @param {any} python  Pyodide, while no Python code is running. */
  constructor(python) {
    this.#module = python._module;
    const { FS, HEAPU8, LDSO, _sbrk } = this.#module;
    this.#memory = HEAPU8.slice(0, _sbrk(0));
    this.#files = new Map([...entries(FS.root, "")].map(([path, node]) => [path, signature(node)]));
    this.#streams = [...FS.streams];
    this.#libraries = Object.keys(LDSO.loadedLibsByName).length;
    this.#cwd = FS.cwd();
  }

  /** @returns {boolean} False if that is impossible, as after compiled code has been loaded. */
  restore() {
    const { FS, HEAPU8, LDSO } = this.#module;
    const now = [...entries(FS.root, "")];
    const same = now.filter(([path, node]) => this.#files.get(path) === signature(node));
    const isOpen = this.#streams.every((stream, n) => !stream || stream === FS.streams[n]);
    const hasLoaded = Object.keys(LDSO.loadedLibsByName).length !== this.#libraries;
    if (same.length < this.#files.size || !isOpen || hasLoaded) return false;
    for (const stream of FS.streams)
      if (stream && !this.#streams.includes(stream)) FS.close(stream);
    FS.chdir(this.#cwd);
    for (const [path, node] of now) {
      if (this.#files.has(path)) continue;
      node.parent.node_ops[FS.isDir(node.mode) ? "rmdir" : "unlink"](node.parent, node.name);
      FS.destroyNode(node);
    }
    HEAPU8.set(this.#memory);
    return true;
  }
}
