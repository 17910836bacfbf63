/** @type {Map<string, string>} */
const blobs = new Map();

/**
 * A worker that is started from a blob inherits the page's policy, which allows no other origin.
 * A blob has no address of its own, so the worker's name tells it the site's.
 * @type {(file: string, type?: WorkerType) => Promise<Worker>}
 */
export async function spawn(file, type = "module") {
  if (!blobs.has(file)) {
    const response = await fetch(file);
    if (!response.ok) throw new Error(`${file} could not be loaded`);
    blobs.set(
      file,
      URL.createObjectURL(new Blob([await response.text()], { type: "text/javascript" })),
    );
  }
  return new Worker(blobs.get(file) ?? "", {
    type,
    name: new URL(".", location.href).href,
  });
}
