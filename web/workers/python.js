// Starts Python in a worker, from the site's own files.

const SITE = self.name;

/** @param {string} name */
const fetched = async (name) => {
  const response = await fetch(new URL(name, SITE));
  if (!response.ok) throw new Error(`${name} could not be loaded`);
  return response.arrayBuffer();
};

/** @type {(python: any, files: ArrayBuffer[]) => void} */
function unpack(python, files) {
  for (const file of files)
    python.unpackArchive(file, "zip", {
      extractDir: python.runPython("import site; site.getsitepackages()[0]"),
    });
  python.runPython("import importlib; importlib.invalidate_caches()");
}

/** @type {(archives: string[]) => Promise<any>} Each is a zip file of modules. */
export async function startPython(archives) {
  const folder = new URL("pyodide/", SITE).href;
  const loading = import(`${folder}pyodide.mjs`).then((module) =>
    module.loadPyodide({ indexURL: folder }),
  );
  const [python, ...files] = await Promise.all([loading, ...archives.map(fetched)]);
  unpack(python, files);
  return python;
}

/** @type {(python: any, archive: string) => Promise<void>} */
export const addModules = async (python, archive) => unpack(python, [await fetched(archive)]);
