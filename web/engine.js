// The page's side of the engine's worker: a queue in which a newer job replaces an older of its name.
import { spawn } from "./spawn.js";

/**
 * @typedef {Record<string, any>} Message
 * @typedef {{name: string, form: object, show: (message: Message) => unknown, began?: number}} Job
 */

const PATIENCE_MS = 4000; // An outdated job that has run this long is stopped, at the cost of a restart.

export class Engine {
  /** @type {Map<string, Job>} */
  #waiting = new Map();
  /** @type {Job | null} */
  #job = null;
  /** @type {Worker | null} */
  #worker = null;
  #ready = false;
  #status;

  /** @param {(text: string, busy: boolean) => void} status */
  constructor(status) {
    this.#status = status;
  }

  /** @type {(name: string, form: object, show: Job["show"]) => void} */
  ask(name, form, show) {
    this.#waiting.set(name, { name, form: { ...form }, show });
    const job = this.#job;
    if (job?.name === name) {
      job.show = () => {};
      const left = PATIENCE_MS - (performance.now() - (job.began ?? 0));
      setTimeout(() => this.#job === job && this.#restart(), name === "check" ? 0 : left);
    }
    this.#next();
  }

  cancel() {
    const jobs = [this.#job, ...this.#waiting.values()];
    this.#waiting.clear();
    for (const job of jobs) job?.show({ error: "Cancelled." });
    if (this.#job) this.#restart();
  }

  #restart() {
    this.#worker?.terminate();
    this.#worker = this.#job = null;
    this.#next();
  }

  #next() {
    if (!this.#worker) {
      const worker = spawn("engine-worker.js");
      [this.#worker, this.#ready] = [worker, false];
      worker.onmessage = ({ data }) => worker === this.#worker && this.#heard(data, worker);
      worker.onerror = () =>
        this.#heard({ broken: "Python could not start in this browser." }, worker);
    }
    if (!this.#ready) return this.#status("Starting Python…", false);
    if (this.#job) return;
    const [job] = this.#waiting.values();
    this.#status(job ? "Working…" : "Ready.", Boolean(job));
    if (!job) return;
    this.#waiting.delete(job.name);
    this.#job = Object.assign(job, { began: performance.now() });
    this.#worker.postMessage({ name: job.name, form: job.form });
  }

  /** @type {(message: Message, worker: Worker) => Promise<void>} */
  async #heard(message, worker) {
    if (message.broken) {
      this.#job?.show({ error: message.broken });
      if (this.#ready) return this.#restart();
      this.#worker = null;
      this.#status(message.broken, false);
    } else if (message.ready || message.done) {
      [this.#ready, this.#job] = [true, null];
      this.#next();
    } else if (message.progress) this.#status(message.progress, true);
    else {
      const result = await this.#job?.show(message);
      if ("run" in message) worker.postMessage({ result });
    }
  }
}
