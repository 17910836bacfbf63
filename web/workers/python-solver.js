// Runs a pasted Python solver, through playground/sandbox.py.
import { startPython } from "./python.js";

const SIGINT = 2;
/** @type {Promise<any> | undefined} */
let sandbox;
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

/** @param {string} source */
async function start(source) {
  const numpy = /\bnumpy\b/.test(source);
  const python = await startPython(["tilewalk.zip", ...(numpy ? ["numpy.zip"] : [])]);
  if (numpy) python.pyimport("numpy"); // Not on the solver's clock.
  python.setInterruptBuffer(signals);
  return python.pyimport("playground.sandbox");
}

self.onmessage = async ({ data: { source, map, seconds, ...request } }) => {
  try {
    sandbox ??= start(source);
    const { run } = await sandbox;
    postMessage({ started: true });
    deadline = Date.now() + 1000 * seconds;
    postMessage({ result: JSON.parse(run(source, map, JSON.stringify(request))) });
  } catch (error) {
    const limit = /stack|recursion/i.test(`${error}`) ? "the stack ran out" : "Python stopped";
    postMessage({
      result: /KeyboardInterrupt/.test(`${error}`) ? { ending: "timeout" } : { limit },
    });
  }
  deadline = Infinity;
};
