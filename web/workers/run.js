// The state of one run of a pasted JavaScript solver, and the ways in which it can end.

const [MOST_OUTPUT, KEPT] = [32 << 20, 1 << 20]; // Characters, as for the command.
let printed = 0;
export const post = postMessage.bind(self);

export const result = {
  ending: "exit",
  code: 0,
  stdout: "",
  stderr: "",
  files: /** @type {string[]} */ ([]),
  sought: /** @type {string[]} */ ([]),
  written: /** @type {string[]} */ ([]),
};
/** What the page sent, and its code's `address`. Assertions on `skipped` lines are taken as true. */
export const request = {
  map: "",
  arguments: [""],
  absent: [""],
  skipped: [0],
  seconds: 0,
  address: "",
};

/** @type {(more?: object) => never} The page stops this worker on the first result. */
export function finish(more) {
  const error = new Error("finished");
  post({ result: { ...result, line: lineOf(error), ...more } });
  throw error;
}

/** @type {(error: any) => number | undefined} The innermost line of the solver's own code. */
export const lineOf = (error) =>
  (request.address && parseInt(`${error?.stack}`.split(`${request.address}:`)[1], 10)) || undefined;

/** @type {(error: unknown, line?: number) => void} */
export function fail(error, line = lineOf(error)) {
  const lacks = `${error}`.match(/\b(Deno|Bun|document|window) is not defined/)?.[0];
  const limit = /call stack|too much recursion/i.test(`${error}`) ? "the stack ran out" : lacks;
  const stderr = `${result.stderr}${error}\n`;
  post({ result: { ...result, code: 1, stderr, limit, line, error: `${error}` } });
}

/** @type {(name: string, members: object) => any} What is missing is our limit, not its fault. */
export const partial = (name, members) =>
  new Proxy(members, {
    get: (target, key, self) => {
      if (key in target || typeof key !== "string" || key === "then")
        return Reflect.get(target, key);
      return key === "default"
        ? self
        : finish({ code: 1, limit: `there is no ${name}.${key} here` });
    },
  });

/** @type {(name: "stdout" | "stderr") => (text: unknown) => void} */
export const writer = (name) => (text) => {
  printed += `${text}`.length;
  result[name] += text;
  if (result[name].length > 2 * KEPT) result[name] = result[name].slice(-KEPT);
  if (printed > MOST_OUTPUT) finish({ ending: "flood" });
};
