// Node's fs and readline. Every file holds the map, until the solver writes or removes it.
import { Buffer } from "buffer";
// @ts-expect-error: it has no types.
import EventEmitter from "events";
import { finish, partial, post, request, result, writer } from "./run.js";
import { later } from "./timers.js";

/** @type {Map<string, Buffer | null>} By name, what the solver wrote. Null if it removed the file. */
const own = new Map();

/** @type {(path: unknown) => string} */
const nameOf = (path) =>
  path === 0 || path === "/dev/stdin" ? "-" : (`${path}`.split(/[/\\]/).at(-1) ?? "");

/** @type {(list: "files" | "sought" | "written", name: string) => void} */
function note(list, name) {
  if (result[list].includes(name)) return;
  result[list].push(name);
  if (list === "files") post({ files: result.files }); // The page is told now, in case of a hang.
}

/** @param {unknown} path */
function exists(path) {
  const name = nameOf(path);
  if (own.has(name) || request.absent.includes(name)) return Boolean(own.get(name));
  note("sought", name);
  return true;
}

/** @type {(path: unknown, option?: any) => any} Without an encoding, Node gives bytes. */
function read(path, option) {
  if (!exists(path)) {
    const error = new Error(`ENOENT: no such file or directory, open '${path}'`);
    throw Object.assign(error, { code: "ENOENT" });
  }
  const bytes = own.get(nameOf(path));
  if (!bytes) note("files", nameOf(path));
  if (typeof option === "string" || option?.encoding) return `${bytes ?? request.map}`;
  return Buffer.from(bytes ?? Buffer.from(request.map));
}

/** @type {(path: unknown, data: any, option?: any) => void} */
function write(path, data, option) {
  if (path === 1 || path === "/dev/stdout") return writer("stdout")(data);
  const before = option?.flag?.includes("a") && own.get(nameOf(path));
  own.set(nameOf(path), Buffer.concat([before || Buffer.alloc(0), Buffer.from(data)]));
  note("written", nameOf(path));
}

/** @type {Record<string, (...values: any[]) => unknown>} Each has three forms in Node. */
const OPERATIONS = {
  readFile: read,
  writeFile: write,
  appendFile: (path, data) => write(path, data, { flag: "a" }),
  mkdir: () => {},
  unlink: (path) => void own.set(nameOf(path), null),
  rm: (path) => void own.set(nameOf(path), null),
  rename(from, to) {
    write(to, read(from));
    own.set(nameOf(from), null);
  },
};

/** @type {(form: (operation: (...values: any[]) => unknown) => unknown, suffix?: string) => object} */
const each = (form, suffix = "") =>
  Object.fromEntries(Object.entries(OPERATIONS).map(([name, f]) => [name + suffix, form(f)]));

/** @type {(operation: (...values: any[]) => unknown) => (...values: any[]) => Promise<unknown>} */
const promising =
  (operation) =>
  async (...values) =>
    operation(...values);

/** @type {(operation: (...values: any[]) => unknown) => (...values: any[]) => void} */
const callingBack =
  (operation) =>
  (...values) => {
    const done = values.pop();
    later(() => promising(operation)(...values).then((value) => done(null, value), done));
  };

/** @type {(name: string, event: string, pieces: () => unknown[], more: object) => any} */
function emitting(name, event, pieces, more) {
  const emitter = new EventEmitter();
  let [isFlowing, isClosed] = [false, false];
  const close = () => {
    if (isClosed) return;
    isClosed = true;
    emitter.emit("close");
  };
  const flow = () => {
    if (isFlowing) return self;
    isFlowing = true;
    later(() => {
      for (const piece of pieces()) if (!isClosed) emitter.emit(event, piece);
      emitter.emit("end");
      close();
    });
    return self;
  };
  emitter.on("newListener", (/** @type {string} */ wanted) => {
    if (wanted === "readable") finish({ code: 1, limit: "there is no readable event here" });
    if ([event, "end", "close"].includes(wanted)) flow();
  });
  const members = {
    close,
    resume: flow,
    async *[Symbol.asyncIterator]() {
      yield* pieces();
    },
  };
  const self = partial(name, Object.assign(emitter, members, more));
  return self;
}

/** @type {(path: unknown, option?: any) => object} */
export function stream(path, option) {
  let encoding = option;
  /** @param {string} name */
  const setEncoding = (name) => {
    encoding = name;
    return self;
  };
  const more = { path, fd: 0, isTTY: false, setEncoding };
  const self = emitting("stream", "data", () => [read(path, encoding)], more);
  return self;
}

/** @type {(from: any) => object} It takes a stream, or options with one as `input`. */
export function lines(from) {
  const { path } = "input" in from ? from.input : from;
  const pieces = () =>
    read(path, "utf8")
      .replace(/\r?\n$/, "")
      .split(/\r?\n/);
  return emitting("readline", "line", pieces, {});
}

export const fs = {
  ...each((operation) => operation, "Sync"),
  ...each(callingBack),
  promises: partial("fs.promises", each(promising)),
  existsSync: exists,
  createReadStream: stream,
};
