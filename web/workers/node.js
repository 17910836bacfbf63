// As much of Node as solvers use to read, to print and to time themselves.
import { Buffer } from "buffer";
// @ts-expect-error: it has no types.
import EventEmitter from "events";
import { format, formatWithOptions, inspect } from "node-inspect-extracted";
// @ts-expect-error: it has no types.
import posix from "path-browserify";
import { assert, strict } from "./assert.js";
import { fs, lines, stream } from "./files.js";
import { finish, partial, request, writer } from "./run.js";
import { TIMERS } from "./timers.js";

const [FOLDER, FILE] = ["/solver", "/solver/solver.js"];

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
/** @type {(name: "stdout" | "stderr", fd: number) => object} */
const output = (name, fd) => partial(`process.${name}`, { write: writer(name), fd, isTTY: false });
/** @type {Record<string, object>} */
const modules = {
  assert,
  "assert/strict": strict,
  buffer: { Buffer },
  console,
  events: EventEmitter,
  fs: { ...fs, realpathSync: posix.resolve },
  "fs/promises": fs.promises,
  path: posix,
  module: { createRequire: () => load },
  timers: TIMERS,
  url: { fileURLToPath, pathToFileURL, URL },
  os: { EOL: "\n" },
  perf_hooks: { performance },
  util: { format, formatWithOptions, inspect },
  readline: { createInterface: lines },
  "readline/promises": { createInterface: lines },
  process: {
    argv,
    env: {},
    platform: "linux",
    cwd: () => FOLDER,
    exit: (code = 0) => finish({ code }),
    hrtime,
    nextTick: (/** @type {any} */ call, /** @type {unknown[]} */ ...values) =>
      queueMicrotask(() => call(...values)),
    uptime: () => performance.now() / 1000,
    stdin: stream(0),
    stdout: output("stdout", 1),
    stderr: output("stderr", 2),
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
    require: partial(
      "require",
      Object.assign(load, {
        main: module,
        meta: partial("import.meta", meta),
        later: async (/** @type {string} */ name) => load(name),
      }),
    ),
    Buffer,
    process: load("process"),
    global: self,
  });
}
