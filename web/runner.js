// Runs a pasted solver in a worker of its own, with a time limit.
import { spawn } from "./spawn.js";

const NOTHING = { ending: "exit", code: 0, stdout: "", stderr: "" };

export class Runner {
  /** @type {Worker | null} */
  #worker = null;
  #source;
  #python;

  /**
   * @param {string} source
   * @param {string} language
   */
  constructor(source, language) {
    this.#source = source;
    this.#python = language === "python";
  }

  /** @type {(map: string, seconds: number) => Promise<object>} The fields of a `Run`, or a `limit`. */
  run(map, seconds) {
    this.#worker ??= spawn(this.#python ? "python-worker.js" : "javascript-worker.js");
    const worker = this.#worker;
    return new Promise((resolve) => {
      let [timer, began] = [0, performance.now()];
      /** @param {Record<string, unknown>} result */
      const finish = (result) => {
        clearTimeout(timer);
        if (!this.#python || result.ending === "timeout" || result.limit) this.stop(); // Python is slow to start.
        resolve({ ...NOTHING, seconds: (performance.now() - began) / 1000, ...result });
      };
      worker.onerror = () => finish({ limit: "its worker stopped" });
      worker.onmessage = ({ data }) => {
        if (!data.started) return finish(data);
        began = performance.now();
        timer = setTimeout(() => finish({ ending: "timeout" }), 1000 * seconds);
      };
      worker.postMessage({ source: this.#source, map });
    });
  }

  stop() {
    this.#worker?.terminate();
    this.#worker = null;
  }
}
