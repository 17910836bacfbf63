// The tab for a tiling or a crystal's net: its table of sites, formulas, picture and certificate.
import { ClaimBox } from "./claim-box.js";
import { addCopyButtons, debounced, element, find } from "./dom.js";
import { OWN_HISTORY } from "./editor.js";
import { FIELDS, filled } from "./forms.js";
import { linkTo } from "./links.js";
import { kindOfNet } from "./pasting.js";
import { Picture } from "./picture.js";
import { keep, kept, sharedWork } from "./store.js";
import { dismiss, Tab } from "./tab.js";
import { Task } from "./task.js";

/**
 * @typedef {import("./engine.js").Message} Message
 * @typedef {typeof BLANK} Form  `tiling` is a built-in net, whose edges are shown in place of the text.
 *   `name` chooses one of the text's nets, and `site` a row of the table. `nodes` is as for the
 *   command, and `atoms` chooses the picture of a crystal's structure.
 */

const BLANK = FIELDS.net;
const WORDS = ["", "units", "branches", "points", "all"]; // Other nodes are elements.
const TYPING_MS = 300;
const HINT = `A CIF, or Systre's PERIODIC_GRAPH or CRYSTAL blocks.
Or an edge on each line, such as 1 2 0 -1 or 1 2 0 -1 0.`;

export class NetTab extends Tab {
  /** @type {Form} */
  #form;
  #opening;
  #picture;
  #claims = new ClaimBox();
  #saving = new Task(find("#proof").appendChild(element("div", { className: "progress" })));
  #workSoon = debounced(TYPING_MS, () => this.isUnfinished && this.work());

  /**
   * @param {import("./tab.js").Open} open
   * @param {{menu: Record<string, string[][]>, texts: Record<string, string>, names: string[],
   *   first: string, messages: Message[]}} nets  The built-in ones, with the first one's results.
   */
  constructor(open, nets) {
    const form = filled({ ...BLANK, tiling: nets.first }, kept);
    super("net", open, {
      label: "Your net",
      hint: HINT,
      more: OWN_HISTORY,
      text: form.net || textOf(form, nets.texts), // Undo can then bring the user's own back.
    });
    this.#opening = nets;
    this.#form = form;
    this.#picture = new Picture(this.part(".picture"), {
      save: (format, angles) => this.#save("save net", `tilewalk.${format}`, { format, angles }),
      more: ["CIF"],
      link: () => linkTo("net", { ...this.#form, ...(this.#form.tiling && { net: "" }) }),
    });
    const [tiling, vertex] = [find("#tiling"), find("#vertex")];
    for (const [label, options] of Object.entries(nets.menu)) {
      const items = options.map(([value, text]) => new Option(text, value));
      tiling.append(element("optgroup", { label }, ...items));
    }
    tiling.onchange = () => this.#change({ tiling: tiling.value, vertex: "", site: "" });
    vertex.oninput = () => this.#change({ vertex: vertex.value }, true);
    const [nodes, elements] = [find("#nodes"), find("#elements")];
    /** @type {(value: string, isTyping?: boolean) => void} */
    const choose = (value, isTyping) =>
      this.#change({ nodes: value, vertex: "", site: "" }, isTyping);
    nodes.onchange = () => {
      elements.hidden = nodes.value !== "elements";
      if (elements.hidden) choose(nodes.value);
      else elements.focus();
    };
    elements.oninput = () => choose(elements.value, true);
    find("#atoms").onchange = () => this.#change({ atoms: find("#atoms").checked });
    find("#overview").onchange = (/** @type {any} */ { target }) =>
      this.#change({ site: target.value });
    find("#certificate").onclick = () => this.#save("certify", "certificate.json");
    addCopyButtons(find("#proof"));
    this.#fill();
    this.isUnfinished = true;
  }

  /** @type {import("./pasting.js").KindOf} */
  kindOf(pasted, box) {
    return this.#opening.names.includes(pasted.trim()) ? "whole" : kindOfNet(pasted, box);
  }

  get showsAnExample() {
    return Boolean(this.#form.tiling);
  }

  /** @param {import("./editor.js").How} how */
  edited(how) {
    const isAnother = how === "whole" || this.#form.tiling;
    this.#change(
      { ...(isAnother && { ...BLANK, atoms: this.#form.atoms }), net: this.editor.text },
      how === "typing",
    );
  }

  /** @type {(form: Form, isOwn?: boolean) => void} A built-in net leaves the user's text alone. */
  load(form, isOwn = true) {
    const { net, ...rest } = filled(BLANK, form);
    this.#change({ ...rest, ...(!rest.tiling && { net }) }, false, isOwn);
  }

  /** @type {(fields: Partial<Form>, isTyping?: boolean, isOwn?: boolean) => void} */
  #change(fields, isTyping = false, isOwn = true) {
    const isSameNet = ["site", "atoms"].includes(`${Object.keys(fields)}`);
    this.#form = { ...this.#form, ...fields };
    keep(this.#form, false);
    if (isOwn) keep(this.#own(fields));
    dismiss();
    this.#fill();
    if (isTyping) {
      this.#outdate(isSameNet);
      this.#workSoon();
    } else this.work(isSameNet);
  }

  /**
   * A link's net takes the place of the user's own only if they edit it. A choice of vertex or
   * site is for one net, and is not saved onto another.
   * @type {(changed: Partial<Form>) => Partial<Form>}
   */
  #own(changed) {
    if ("net" in changed) return this.#form;
    const stored = filled({ ...BLANK, tiling: this.#opening.first }, sharedWork());
    const isSame = (stored.tiling || stored.net) === (this.#form.tiling || this.#form.net);
    return isSame || "tiling" in changed ? changed : {};
  }

  #fill() {
    const { tiling, net, vertex, nodes, atoms } = this.#form;
    this.editor.text = textOf(this.#form, this.#opening.texts);
    find("#tiling").value = tiling;
    find("#tiling").options[0].text = tiling && net.trim() ? "My own net" : "Built-in nets";
    find("#vertex").value = vertex;
    const [menu, elements] = [find("#nodes"), find("#elements")];
    const isWord = WORDS.includes(nodes) && document.activeElement !== elements;
    menu.value = isWord ? nodes : "elements";
    Object.assign(elements, { hidden: isWord, value: isWord ? "" : nodes });
    find("#for-crystals").hidden = Boolean(tiling) || !(nodes || /_atom_site/i.test(net));
    find("#atoms").checked = atoms;
    this.showDepths();
  }

  /** @param {boolean} isSameNet  Then the table of sites stays. */
  #outdate(isSameNet) {
    this.task.stop();
    this.#saving.stop();
    this.#claims.outdate();
    this.#picture.outdate(isSameNet);
    this.editor.mark();
    this.isUnfinished = true;
    const parts = isSameNet ? [] : ["#overview", "#reading", "#topology", ".notes", ".choices"];
    if (!isSameNet) find("#with-atoms").hidden = true;
    for (const part of [...parts, "#details", ".error"]) this.part(part).replaceChildren();
  }

  async work(isSameNet = false) {
    const form = this.#form;
    /** @param {Message} message */
    const show = (message) => this.#show(message, isSameNet);
    this.#outdate(isSameNet);
    if (form.tiling === this.#opening.first && !form.vertex)
      await Promise.all(this.#opening.messages.map(show));
    else if (!form.tiling && !form.net.trim())
      find("#overview").append(element("p", {}, "Paste a net or a CIF, or choose a built-in one."));
    else if (!(await this.task.start("prove", form, show))) return;
    if (form !== this.#form) return;
    this.#finish();
    this.#claims.judge();
  }

  #finish() {
    this.#picture.dropIfStale();
    this.isUnfinished = false;
  }

  /** @type {(message: Message, isSameNet: boolean) => Promise<void> | undefined} */
  #show(message, isSameNet) {
    const { choice, overview_html, details_html, reading_html, notes, picture, error } = message;
    if (choice && !isSameNet)
      this.showChoice(choice, this.#form.name, (name) =>
        this.#change({ name, vertex: "", site: "" }),
      );
    if (overview_html) {
      const hadFocus = find("#overview").contains(document.activeElement);
      find("#overview").innerHTML = overview_html;
      if (hadFocus) find("#overview :checked").focus({ preventScroll: true });
      find("#reading").innerHTML = reading_html;
      find("#details").innerHTML = details_html;
      addCopyButtons(find("#details"));
      this.showNotes(notes);
      this.#claims.open(this.#form);
      find("#with-atoms").hidden = !message.has_atoms;
    }
    if (message.topology_html) this.#showTopology(message);
    if (error) this.showError(error);
    if (error?.isCancelled) this.#finish();
    return picture && this.#picture.show(picture);
  }

  /** @param {Message} message */
  #showTopology({ topology_html, for_group }) {
    const card = find("#topology");
    card.innerHTML = topology_html;
    addCopyButtons(card);
    if (for_group)
      card.append(element("h3", {}, "To name its space group"), this.elsewhere(for_group));
  }

  /** @type {(job: string, name: string, more?: object) => void} */
  #save(job, name, more) {
    this.save(this.#saving, job, { ...this.#form, ...more }, name);
  }
}

/** @type {(form: Form, texts: Record<string, string>) => string} What the box shows. */
const textOf = ({ tiling, net }, texts) => (tiling ? (texts[tiling] ?? tiling) : net);
