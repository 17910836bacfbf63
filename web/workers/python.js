// Starts Python in a worker, from the site's own files.

const SITE = self.name;

/** @param {string} name */
const fetched = async (name) => {
  const response = await fetch(new URL(name, SITE));
  if (!response.ok) throw new Error(`${name} could not be loaded`);
  return response.arrayBuffer();
};

/** @type {(archives: string[]) => Promise<any>} Each is a zip file of modules. */
export async function startPython(archives) {
  const folder = new URL("pyodide/", SITE).href;
  const loading = import(`${folder}pyodide.mjs`).then((module) =>
    module.loadPyodide({ indexURL: folder }),
  );
  const [python, ...files] = await Promise.all([loading, ...archives.map(fetched)]);
  for (const file of files)
    python.unpackArchive(file, "zip", {
      extractDir: python.runPython("import site; site.getsitepackages()[0]"),
    });
  python.runPython("import importlib; importlib.invalidate_caches()");
  return python;
}
