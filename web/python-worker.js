// Runs a pasted Python solver, through playground/sandbox.py.
import { startPython } from "./python.js";

/** @type {Promise<any> | undefined} */
let sandbox;

/** @param {string} source */
async function start(source) {
  const numpy = /\bnumpy\b/.test(source);
  const python = await startPython(["tilewalk.zip", ...(numpy ? ["numpy.zip"] : [])]);
  if (numpy) python.pyimport("numpy"); // Not on the solver's clock.
  return python.pyimport("playground.sandbox");
}

self.onmessage = async ({ data: { source, map } }) => {
  try {
    sandbox ??= start(source);
    const { run } = await sandbox;
    postMessage({ started: true });
    postMessage(JSON.parse(run(source, map)));
  } catch (error) {
    postMessage({
      limit: /stack|recursion/i.test(`${error}`) ? "the stack ran out" : "Python stopped",
    });
  }
};
