// Runs a pasted Python solver, through playground/sandbox.py.
import { startPython } from "./python.js";
import { Snapshot } from "./snapshot.js";

const SIGINT = 2;
/** @typedef {{python: any, run: any, preload: any, snapshot: Snapshot}} Sandbox */
/** @type {Promise<Sandbox> | undefined} */
let ready;
/** @type {Set<string>} The modules that the solver imports, which would be slow to load in each run. */
const modules = new Set();
let deadline = Infinity;

/** Python looks here for a signal as it runs. Past the deadline it finds one, and says where it was. */
const signals = {
  get 0() {
    if (Date.now() < deadline) return 0;
    deadline = Infinity;
    return SIGINT;
  },
  set 0(_) {},
};

/** @type {(source: string) => Promise<Sandbox>} */
async function start(source) {
  const numpy = /\bnumpy\b/.test(source);
  const python = await startPython(["tilewalk.zip", ...(numpy ? ["numpy.zip"] : [])]);
  const { run, preload } = python.pyimport("playground.sandbox");
  if (numpy) modules.add("numpy"); // Not on the solver's clock.
  preload([...modules].join(" "));
  python.setInterruptBuffer(signals);
  return { python, run, preload, snapshot: new Snapshot(python) };
}

/** @type {(used: Sandbox, source: string, imported: string[]) => Promise<Sandbox>} */
async function renewed(used, source, imported) {
  const fresh = imported.filter((name) => !modules.has(name));
  for (const name of fresh) modules.add(name);
  if (!used.snapshot.restore()) return start(source);
  if (!fresh.length) return used;
  used.preload(fresh.join(" "));
  return { ...used, snapshot: new Snapshot(used.python) };
}

self.onmessage = async ({ data: { source, map, seconds, ...request } }) => {
  try {
    ready ??= start(source);
    const sandbox = await ready;
    ready = undefined; // Unless it is put back, it serves no other run.
    postMessage({ started: true });
    deadline = Date.now() + 1000 * seconds;
    const { imported, ...result } = JSON.parse(sandbox.run(source, map, JSON.stringify(request)));
    deadline = Infinity;
    postMessage({ result });
    ready = renewed(sandbox, source, imported);
  } catch (error) {
    deadline = Infinity;
    const limit = /stack|recursion/i.test(`${error}`) ? "the stack ran out" : "Python stopped";
    postMessage({
      result: /KeyboardInterrupt/.test(`${error}`) ? { ending: "timeout" } : { limit },
    });
  }
};
