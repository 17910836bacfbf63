// Node's timers, which decide when a solver's run is over.
import { finish, lineOf, post, request, result } from "./run.js";

const [wait, repeat, clear] = [setTimeout, setInterval, clearTimeout].map((f) => f.bind(self));
/** @type {Set<Timer>} Those that keep the run going. */
const pending = new Set();

class Timer {
  /**
   * @param {() => void} call
   * @param {number | undefined} ms
   * @param {boolean} repeats
   */
  constructor(call, ms, repeats) {
    this.repeats = repeats;
    this.line = repeats ? lineOf(new Error()) : undefined;
    const fire = () => {
      if (!repeats) pending.delete(this);
      call();
    };
    this.id = /** @type {any} */ (repeats ? repeat : wait)(fire, ms);
    pending.add(this);
  }

  ref = () => finish({ code: 1, limit: "there is no timer.ref here" });
  refresh = () => finish({ code: 1, limit: "there is no timer.refresh here" });

  unref() {
    pending.delete(this);
    return this;
  }
}

/** @type {(repeats: boolean) => (call: (...values: any[]) => void, ms?: number, ...values: unknown[]) => Timer} */
const setter =
  (repeats) =>
  (call, ms, ...values) =>
    new Timer(() => call(...values), ms, repeats);

/** @param {Timer} [timer] */
const cancel = (timer) => timer instanceof Timer && /** @type {any} */ (clear)(timer.unref().id);

export const later = setter(false);
export const TIMERS = {
  setTimeout: later,
  setInterval: setter(true),
  setImmediate: (/** @type {() => void} */ call, /** @type {any[]} */ ...values) =>
    later(call, 0, ...values),
  clearTimeout: cancel,
  clearInterval: cancel,
  clearImmediate: cancel,
};

/** @type {(script: () => unknown) => Promise<void>} The run is over when no timer is left. */
export async function runToTheEnd(script) {
  const deadline = performance.now() + 1000 * request.seconds;
  post({ started: true });
  await script();
  do {
    await new Promise((resolve) => /** @type {any} */ (wait)(resolve));
    if (performance.now() > deadline && pending.size) {
      const timers = [...pending];
      const { line } = timers[0];
      const error = "This timer keeps it running.";
      const cause = timers.every((timer) => timer.repeats) && { interval: true, line, error };
      return post({ result: { ...result, ending: "timeout", ...cause } });
    }
  } while (pending.size);
  post({ result });
}
