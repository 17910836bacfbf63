// The page's side of the worker that runs tilewalk. Jobs take turns, a message at a time.
import { spawn } from "./spawn.js";

/**
 * @typedef {Record<string, any>} Message  What playground/bridge.py yields.
 * @typedef {{message?: Message, done?: true, lost?: true}} Step  A job is lost if Python restarted.
 * @typedef {object} Job
 * @property {string} name
 * @property {object} form
 * @property {(message: Message) => unknown} show  What this gives is sent back to the job.
 * @property {(text: string) => void} progress
 * @property {AbortSignal} signal
 */

const PATIENCE_MS = 4000; // A cancelled job that is still at work after this costs a restart.

/** @type {Promise<Worker> | null} */
let starting = null;
let [isReady, jobs] = [false, 0];
/** @type {Promise<unknown>} */
let lastTurn = Promise.resolve();

/** @returns {Promise<Worker>} */
export function startPython() {
  starting ??= spawn("engine.js").then(
    (worker) =>
      new Promise((resolve, reject) => {
        worker.onerror = () => reject(new Error("its worker stopped"));
        worker.onmessage = ({ data }) =>
          data.ready ? resolve(worker) : reject(new Error(data.broken));
      }),
  );
  starting.then(
    () => {
      isReady = true;
    },
    () => {
      starting = null;
    },
  );
  return starting;
}

/** @type {(text: string) => Step} */
const failure = (text) => ({ message: { error: { text } }, done: true });

/** @type {(request: object, job: Job) => Promise<Step>} */
async function step(request, { progress, signal }) {
  if (signal.aborted) return { done: true };
  if (!isReady) progress("Starting Python");
  const worker = await startPython().catch((error) => error);
  if (worker instanceof Error) return failure(`Python could not start: ${worker.message}.`);
  if (signal.aborted) return { done: true };
  return new Promise((resolve) => {
    let timer = 0;
    /** @param {Step} result */
    const finish = (result) => {
      clearTimeout(timer);
      signal.onabort = null;
      resolve(result);
    };
    /** @param {Step} result */
    const restart = (result) => {
      worker.terminate();
      [starting, isReady] = [null, false];
      startPython();
      finish(result);
    };
    signal.onabort = () => {
      timer = setTimeout(() => restart({ done: true }), PATIENCE_MS);
    };
    worker.onmessage = (/** @type {MessageEvent} */ { data }) => {
      if (data.broken) restart(failure(`tilewalk failed here: ${data.broken}`));
      else if (data.progress) progress(data.progress);
      else finish(data);
    };
    worker.postMessage(request);
  });
}

/**
 * A busy worker reads no messages, but it can ask whether a blob's address still exists. So a job
 * is cancelled by revoking its `token`.
 * @param {Job} job
 */
export async function run(job) {
  const [id, token] = [++jobs, URL.createObjectURL(new Blob())];
  const first = { id, token, name: job.name, form: JSON.stringify(job.form) };
  job.signal.addEventListener("abort", () => URL.revokeObjectURL(token));
  job.progress(isReady ? "Working" : "Starting Python");
  /** @type {object} */
  let request = first;
  for (let isDone = false; !isDone; ) {
    const turn = lastTurn.then(() => step(request, job));
    lastTurn = turn;
    const { message, done, lost } = await turn;
    if (job.signal.aborted) break;
    request = lost ? first : { id, reply: message && (await job.show(message)) };
    isDone = Boolean(done);
  }
  URL.revokeObjectURL(token);
  if (isReady) starting?.then((worker) => worker.postMessage({ id, isOver: true }));
}
