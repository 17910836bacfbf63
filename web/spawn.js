/**
 * A worker that is started from a blob inherits the page's policy, which allows no other origin.
 * @param {string} file
 */
export function spawn(file) {
  const source = `import ${JSON.stringify(new URL(file, import.meta.url).href)};`;
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url, { type: "module" });
  worker.addEventListener("message", () => URL.revokeObjectURL(url), { once: true });
  return worker;
}
