// Runs a pasted solver in a worker of its own, with a time limit.
import { spawn } from "./spawn.js";

const NOTHING = { ending: "exit", code: 0, stdout: "", stderr: "", files: [] };
const GRACE_SECONDS = 1; // A worker that is able to stop its solver also says where it was.

export class Runner {
  /** @type {Promise<Worker> | null} */
  #worker = null;
  #source;
  #isPython;

  /**
   * @param {string} source
   * @param {string} language
   */
  constructor(source, language) {
    this.#source = source;
    this.#isPython = language === "python";
  }

  /** @type {(request: {seconds: number}) => Promise<object>} The fields of launching.py's PageRun. */
  async run(request) {
    this.#worker ??= this.#isPython
      ? spawn("python-solver.js")
      : spawn("javascript-solver.js", "classic");
    const worker = await this.#worker.catch(() => null);
    if (!worker) return { ...NOTHING, limit: "a part of this page could not be loaded" };
    return new Promise((resolve) => {
      let [timer, began, files] = [0, performance.now(), /** @type {string[]} */ ([])];
      /** @type {(result: Record<string, unknown>, isSpent: boolean) => void} */
      const finish = (result, isSpent) => {
        clearTimeout(timer);
        worker.onmessage = null;
        if (isSpent) this.stop();
        const seconds = Math.min(request.seconds, (performance.now() - began) / 1000);
        resolve({ ...NOTHING, files, seconds, ...result });
      };
      worker.onerror = () => finish({ limit: "its worker stopped" }, true);
      worker.onmessage = ({ data }) => {
        // Python is slow to start, so its worker serves many runs, and puts itself back after each.
        if (data.result) finish(data.result, !this.#isPython);
        else if (data.files) files = data.files;
        else if (data.started && !timer) {
          const seconds = request.seconds + GRACE_SECONDS / (this.#isPython ? 1 : 5);
          began = performance.now();
          timer = setTimeout(() => finish({ ending: "timeout" }, true), 1000 * seconds);
        }
      };
      worker.postMessage({ source: this.#source, ...request });
    });
  }

  stop() {
    this.#worker?.then(
      (worker) => worker.terminate(),
      () => {},
    );
    this.#worker = null;
  }
}
