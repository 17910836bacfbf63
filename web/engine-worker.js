// Runs the jobs of playground/bridge.py, one at a time.
import { startPython } from "./python.js";

const REPORT_MS = 100;
const ready = startPython(["numpy.zip", "tilewalk.zip"]).then((python) =>
  python.pyimport("playground.bridge"),
);
ready.then(
  () => postMessage({ ready: true }),
  (error) => postMessage({ broken: `Python could not start: ${error.message}` }),
);

/** @type {(result: object) => void} */
let answer = () => {};
let reported = 0;

/** @type {(stage: string, done: number, total?: number) => void} */
function progress(stage, done, total) {
  if (performance.now() - reported < REPORT_MS) return;
  reported = performance.now();
  postMessage({
    progress: total ? `${stage}: ${done} of ${total}` : `${stage}${done ? `: ${done}` : ""}`,
  });
}

/** @type {(name: string, form: object) => Promise<void>} */
async function work(name, form) {
  const job = (await ready).start(name, JSON.stringify(form), progress);
  for (let step = job.next(); !step.done; ) {
    const message = JSON.parse(step.value);
    const reply =
      "run" in message
        ? new Promise((resolve) => {
            answer = resolve;
          })
        : undefined;
    postMessage(message);
    step = job.next(reply && JSON.stringify(await reply));
  }
  job.destroy();
  postMessage({ done: true });
}

self.onmessage = ({ data }) => {
  if (data.result) answer(data.result);
  else
    work(data.name, data.form).catch((error) =>
      postMessage({ broken: `tilewalk failed here: ${error.message}` }),
    );
};
