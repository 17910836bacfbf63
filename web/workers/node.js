// As much of Node as solvers use to read, to print and to time themselves.
import { format, formatWithOptions, inspect } from "node-inspect-extracted";
// @ts-expect-error: it has no types.
import posix from "path-browserify";
import { assert, strict } from "./assert.js";
import { finish, partial, read, request, writer } from "./run.js";
import { later, TIMERS } from "./timers.js";

const [FOLDER, FILE] = ["/solver", "/solver/solver.js"];

/** @type {(path: unknown, option: any) => unknown} Without an encoding, Node gives bytes. */
function contents(path, option) {
  const text = read(path);
  if (typeof option === "string" || option?.encoding) return text;
  return Object.assign(new TextEncoder().encode(text), { toString: () => text });
}

/** @type {(event: string, path: unknown, cut?: (text: string) => string[]) => object} Emits the map, and ends. */
function stream(event, path, cut = Array.of) {
  const self = partial("stream", {
    /** @type {(name: string, listener: (piece?: string) => void) => object} */
    on(name, listener) {
      if (name === event)
        queueMicrotask(() => {
          for (const piece of cut(read(path))) listener(piece);
        });
      if (name === "end" || name === "close") later(listener);
      return self;
    },
    /** @type {(name: string, listener: () => void) => object} */
    once: (name, listener) =>
      name === event ? finish({ limit: "there is no stream.once here" }) : self.on(name, listener),
    async *[Symbol.asyncIterator]() {
      yield* cut(read(path));
    },
    path,
    fd: 0,
    isTTY: false,
    ...Object.fromEntries(["close", "resume", "setEncoding"].map((name) => [name, () => self])),
  });
  return self;
}

/** @type {(name: "stdout" | "stderr") => (...values: unknown[]) => void} */
const printer =
  (name) =>
  (...values) =>
    writer(name)(`${format(...values)}\n`);

/** @type {(since?: number[]) => number[]} Seconds and nanoseconds. */
function hrtime([seconds, nanoseconds] = [0, 0]) {
  const all = Math.round(1e6 * performance.now()) - 1e9 * seconds - nanoseconds;
  return [Math.floor(all / 1e9), all % 1e9];
}
hrtime.bigint = () => BigInt(Math.round(1e6 * performance.now()));

/** @type {(url: string | URL) => string} */
const fileURLToPath = (url) => decodeURIComponent(new URL(url).pathname);
/** @type {(path: string) => URL} */
const pathToFileURL = (path) => new URL(`file://${encodeURI(posix.resolve(path))}`);
const argv = ["/bin/node", FILE];
const ignore = () => {};
const promises = partial("fs.promises", {
  readFile: async (/** @type {unknown} */ path, /** @type {unknown} */ option) =>
    contents(path, option),
  writeFile: async () => {},
});
/** @type {Record<string, object>} */
const modules = {
  assert,
  "assert/strict": strict,
  console,
  fs: {
    promises,
    existsSync: () => true,
    realpathSync: posix.resolve,
    readFileSync: contents,
    readFile: (/** @type {any[]} */ ...args) =>
      later(() => args.at(-1)(null, contents(args[0], args[1]))),
    createReadStream: (/** @type {unknown} */ path) => stream("data", path),
    writeFileSync: ignore,
    appendFileSync: ignore,
  },
  "fs/promises": promises,
  path: posix,
  module: { createRequire: () => load },
  timers: TIMERS,
  url: { fileURLToPath, pathToFileURL, URL },
  os: { EOL: "\n" },
  perf_hooks: { performance },
  util: { format, formatWithOptions, inspect },
  readline: {
    createInterface: (/** @type {any} */ from) =>
      stream("line", ("input" in from ? from.input : from).path, (text) =>
        text.replace(/\n$/, "").split("\n"),
      ),
  },
  process: {
    argv,
    env: {},
    platform: "linux",
    cwd: () => FOLDER,
    exit: (code = 0) => finish({ code }),
    hrtime,
    nextTick: queueMicrotask.bind(self),
    uptime: () => performance.now() / 1000,
    stdin: stream("data", 0),
    stdout: { write: writer("stdout") },
    stderr: { write: writer("stderr") },
  },
};

/** @param {string} name */
function load(name) {
  const members = modules[name.replace(/^node:/, "")];
  return members ? partial(name, members) : finish({ code: 1, missing: name });
}

/** Gives this worker Node's globals. `require` also has what script.js puts in place of `import`. */
export function install() {
  const module = { exports: {}, filename: FILE };
  const meta = { url: `${pathToFileURL(FILE)}`, dirname: FOLDER, filename: FILE, main: true };
  const [log, error] = [printer("stdout"), printer("stderr")];
  argv.push(...request.arguments);
  /** @type {(value: unknown, options?: object) => void} */
  const dir = (value, options) => log(inspect(value, options));
  Object.assign(console, { log, info: log, debug: log, dir, table: log, error, warn: error });
  Object.assign(self, {
    module,
    exports: module.exports,
    __dirname: FOLDER,
    __filename: FILE,
    ...TIMERS,
    require: Object.assign(load, {
      main: module,
      meta,
      later: async (/** @type {string} */ name) => load(name),
    }),
    process: load("process"),
    global: self,
  });
}
