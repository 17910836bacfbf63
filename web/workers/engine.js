// Takes the jobs of playground/bridge.py a step at a time, for page/engine.js.
import { addModules, startPython } from "./python.js";

const REPORT_MS = 150;
const FOR_NETS = ["prove", "certify", "save net"]; // These jobs need nets.zip.
/** @type {Map<number, any>} */
const jobs = new Map();
let reportedAt = 0;

/** @type {(token: string) => boolean} Only a request that waits can be made in the midst of Python. */
function isRevoked(token) {
  const request = new XMLHttpRequest();
  request.open("GET", token, false);
  try {
    request.send();
    return false;
  } catch {
    return true;
  }
}

/** @type {(token: string) => (stage: string, done: number, total?: number) => boolean} */
const reporter = (token) => (stage, done, total) => {
  if (performance.now() - reportedAt < REPORT_MS) return false;
  reportedAt = performance.now();
  const count = total ? `: ${done} of ${total}` : "";
  postMessage({ progress: stage[0].toUpperCase() + stage.slice(1) + count });
  return isRevoked(token);
};

/** @type {(bridge: any, request: Record<string, any>) => void} */
function advance(bridge, { id, token, name, form, reply, isOver }) {
  if (isOver) {
    jobs.get(id)?.destroy();
    jobs.delete(id);
    return;
  }
  if (name) jobs.set(id, bridge.start(name, form, reporter(token)));
  const step = jobs.get(id)?.next(reply && JSON.stringify(reply));
  postMessage(
    !step ? { lost: true } : step.done ? { done: true } : { message: JSON.parse(step.value) },
  );
}

try {
  const python = await startPython(["numpy.zip", "tilewalk.zip"]);
  const bridge = python.pyimport("playground.bridge");
  python.pyimport("playground.maps"); // So that the first paste does not wait for this.
  let hasNets = false;
  self.onmessage = async ({ data }) => {
    try {
      if (!hasNets && FOR_NETS.includes(data.name)) {
        await addModules(python, "nets.zip");
        python.pyimport("playground.crystals").install();
        hasNets = true;
      }
      advance(bridge, data);
    } catch (error) {
      postMessage({ broken: `${error}`.trim().split("\n").at(-1) });
    }
  };
  postMessage({ ready: true });
} catch (error) {
  postMessage({ broken: `${error}` });
}
