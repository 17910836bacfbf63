// Runs a pasted JavaScript solver once, with as much of Node as solvers use to read and print.

const MOST_OUTPUT = 2_000_000;
const result = { ending: "exit", code: 0, stdout: "", stderr: "", took_input: false };
const post = postMessage.bind(self);
let [map, timers] = ["", 0];

/** @type {(more?: object) => never} The page stops this worker on the first result. */
function finish(more) {
  post({ ...result, ...more });
  throw new Error("finished");
}

/** @type {(event: Event, error: unknown) => void} */
function fail(event, error) {
  event.preventDefault();
  const lacks = `${error}`.match(/\b(Buffer|Deno|Bun|setImmediate) is not defined/)?.[0];
  const limit = /call stack|too much recursion/i.test(`${error}`) ? "the stack ran out" : lacks;
  post({ ...result, code: 1, stderr: `${result.stderr}${error}\n`, limit });
}

/** @type {(name: string, members: object) => any} What is missing is our limit, not its fault. */
const partial = (name, members) =>
  new Proxy(members, {
    get: (target, key, self) => {
      if (key in target || typeof key !== "string" || key === "then")
        return Reflect.get(target, key);
      return key === "default" ? self : finish({ limit: `there is no ${name}.${key} here` });
    },
  });

function read() {
  result.took_input = true;
  return map;
}

/** @type {(option: any) => unknown} Without an encoding, Node gives bytes. */
function contents(option) {
  const text = read();
  if (typeof option === "string" || option?.encoding) return text;
  return Object.assign(new TextEncoder().encode(text), { toString: () => text });
}

/** @type {(event: string, pieces: () => string[]) => object} Emits each piece, and then ends. */
function stream(event, pieces) {
  const self = partial("stream", {
    /** @type {(name: string, listener: (piece?: string) => void) => object} */
    on(name, listener) {
      if (name === event)
        queueMicrotask(() => {
          for (const piece of pieces()) listener(piece);
        });
      if (name === "end" || name === "close") later(listener);
      return self;
    },
    /** @type {(name: string, listener: () => void) => object} */
    once: (name, listener) =>
      name === event ? finish({ limit: "there is no stream.once here" }) : self.on(name, listener),
    async *[Symbol.asyncIterator]() {
      yield* pieces();
    },
    fd: 0,
    isTTY: false,
    ...Object.fromEntries(["close", "resume", "setEncoding"].map((name) => [name, () => self])),
  });
  return self;
}

const wait = setTimeout.bind(self);
/** @type {(call: () => void, ms?: number) => void} */
function later(call, ms) {
  timers++;
  wait(() => {
    timers--;
    call();
  }, ms);
}

/** @type {(name: "stdout" | "stderr") => (text: unknown) => void} */
const writer = (name) => (text) => {
  result[name] += text;
  if (result[name].length > MOST_OUTPUT) finish({ ending: "flood" });
};
/** @type {(value: unknown) => string} */
const shown = (value) =>
  typeof value === "object" && !(value instanceof Error)
    ? JSON.stringify(
        value,
        (_, part) => (typeof part === "bigint" ? `${part}` : part),
        1,
      ).replaceAll('"', "")
    : String(value);
/** @type {(name: "stdout" | "stderr") => (...values: unknown[]) => void} */
const printer =
  (name) =>
  (first = "", ...rest) => {
    const head = shown(first).replace(/%[sdifoO]/g, (mark) =>
      rest.length ? shown(rest.shift()) : mark,
    );
    writer(name)(`${[head, ...rest.map(shown)].join(" ")}\n`);
  };

/** @type {(...parts: string[]) => string} */
const join = (...parts) => parts.join("/");
const promises = partial("fs.promises", {
  readFile: async (/** @type {unknown} */ _, /** @type {unknown} */ option) => contents(option),
});
/** @type {Record<string, object>} */
const modules = {
  fs: {
    promises,
    existsSync: () => true,
    readFileSync: (/** @type {unknown} */ _, /** @type {unknown} */ option) => contents(option),
    readFile: (/** @type {any[]} */ ...args) => later(() => args.at(-1)(null, contents(args[1]))),
    createReadStream: () => stream("data", () => [read()]),
  },
  "fs/promises": promises,
  path: { join, resolve: join, dirname: () => "." },
  url: { fileURLToPath: String },
  os: { EOL: "\n" },
  perf_hooks: { performance },
  readline: { createInterface: () => stream("line", () => read().replace(/\n$/, "").split("\n")) },
  process: {
    argv: ["node", "solver.js", "input.txt"],
    env: {},
    cwd: () => ".",
    exit: (code = 0) => finish({ code }),
    stdin: stream("data", () => [read()]),
    stdout: { write: writer("stdout") },
    stderr: { write: writer("stderr") },
  },
};

/** @param {string} name */
function load(name) {
  const members = modules[name.replace(/^node:/, "")];
  return members
    ? partial(name, members)
    : finish({ limit: `the module ${name} is not available here` });
}

/** @param {string} source */
function asScript(source) {
  return source
    .replace(/^#!.*/, "")
    .replace(/^\s*import\s+([^"';]+?)\s+from\s*(["'][^"']+["'])/gm, (_, names, from) =>
      names
        .replace(/\*\s*as\s+/, "")
        .split(/,(?![^{]*\})/)
        .map(
          (/** @type {string} */ part) =>
            `const ${part.replace(/\s+as\s+/g, ": ")} = require(${from});`,
        )
        .join(""),
    )
    .replace(/^\s*import\s*(["'][^"']+["'])/gm, "require($1)")
    .replace(/^export\s*\{[^}]*\}|^export\s+(default\s+)?/gm, "")
    .replaceAll("import.meta", '({url: "file:///solver.js", dirname: ".", main: true})');
}

addEventListener("error", (event) => fail(event, event.error));
addEventListener("unhandledrejection", (event) => fail(event, event.reason));

self.onmessage = async ({ data }) => {
  map = data.map;
  const module = { exports: {} };
  const [log, error] = [printer("stdout"), printer("stderr")];
  Object.assign(console, { log, info: log, debug: log, error, warn: error });
  Object.assign(self, {
    module,
    exports: module.exports,
    __dirname: ".",
    __filename: "solver.js",
    setTimeout: later,
  });
  Object.assign(self, {
    require: Object.assign(load, { main: module }),
    process: load("process"),
    global: self,
  });
  post({ started: true });
  await new /** @type {any} */ ((async () => {}).constructor)(asScript(data.source))();
  do await new Promise((resolve) => wait(resolve));
  while (timers);
  post(result);
};
