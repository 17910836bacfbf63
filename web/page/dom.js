// Small pieces that every tab builds its results from.

/** @type {(selector: string, root?: ParentNode) => any} */
export const find = (selector, root = document) => root.querySelector(selector);

/** @type {(selector: string, root?: ParentNode) => any[]} */
export const findAll = (selector, root = document) => [...root.querySelectorAll(selector)];

/** @type {(tag: string, properties?: object, ...children: (Node | string)[]) => any} */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {(text: string, onclick: () => unknown) => HTMLButtonElement} */
export const button = (text, onclick) => element("button", { type: "button", onclick }, text);

const SAID_MS = 1500;

/**
 * Where the browser forbids copying, the text's element is selected for the user to copy.
 * @type {(name: string, source: HTMLElement) => HTMLButtonElement}
 */
export function copyButton(name, source) {
  const made = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
      made.textContent = "Copied";
      setTimeout(() => made.replaceChildren("Copy"), SAID_MS);
    } catch {
      getSelection()?.selectAllChildren(source);
    }
  });
  return Object.assign(made, { className: "copy", ariaLabel: `Copy ${name}` });
}

/** @type {(root: ParentNode) => void} Puts a button beside each text that is marked for copying. */
export function addCopyButtons(root) {
  for (const text of findAll("[data-copy]", root)) {
    const wrapper = element("div", { className: "copyable" });
    text.replaceWith(wrapper);
    wrapper.append(text, copyButton(text.dataset.copy, text));
  }
}

/** @type {(milliseconds: number, action: () => void) => () => void} Acts once typing has paused. */
export function debounced(milliseconds, action) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
