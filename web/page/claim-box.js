// The box that takes a formula or an OEIS entry, and shows the verdicts for the net that is open.
import { addCopyButtons, debounced, element, find } from "./dom.js";
import { keep, kept } from "./store.js";
import { Task } from "./task.js";

const TYPING_MS = 500;

export class ClaimBox {
  /** @type {object | null} The form of the net, once its sites are shown. */
  #net = null;
  #task = new Task(find("#judging"));

  constructor() {
    const [claim, sums] = [find("#claim"), find("#partial-sums")];
    const judgeSoon = debounced(TYPING_MS, () => this.judge());
    claim.value = typeof kept.claim === "string" ? kept.claim : "";
    sums.checked = kept.partialSums === true;
    claim.oninput = sums.onchange = () => {
      keep({ claim: claim.value, partialSums: sums.checked });
      this.#clear();
      judgeSoon();
    };
  }

  /** @param {object} net */
  open(net) {
    this.#net = net;
  }

  /** The net has changed, so its verdicts no longer stand. */
  outdate() {
    this.#net = null;
    this.#clear();
  }

  #clear() {
    this.#task.stop();
    find("#verdicts").replaceChildren();
  }

  judge() {
    const [claim, verdicts] = [find("#claim").value, find("#verdicts")];
    if (!this.#net || !claim.trim()) return;
    const form = { ...this.#net, claim, partial_sums: find("#partial-sums").checked };
    this.#task.start("judge", form, ({ verdicts_html, error }) => {
      if (error) verdicts.replaceChildren(element("p", { className: "problem" }, error.text));
      if (!verdicts_html) return;
      verdicts.innerHTML = verdicts_html;
      addCopyButtons(verdicts);
    });
  }
}
