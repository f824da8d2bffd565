// The other end of python.js: starts Pyodide from the site's own files, and calls a function.
const folder = new URL("python/", import.meta.url);
const tell = (kind, value) => postMessage([kind, value]);
const plainFetch = fetch.bind(self);
let python;

// Pyodide reports no progress, and waits for ever if its download fails. So it is given this fetch.
function countingFetch(total) {
  let bytes = 0;
  return async (...request) => {
    try {
      const response = await plainFetch(...request);
      if (!response.ok) throw new Error(`${response.status} ${response.url}`);
      const { readable, writable } = new TransformStream({
        transform(chunk, next) {
          tell("progress", [(bytes += chunk.length), total]);
          next.enqueue(chunk);
        },
      }, undefined, { highWaterMark: Infinity });
      response.body.pipeTo(writable).catch(() => tell("failed", "download"));
      const type = response.url.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
      return new Response(readable, { headers: { "Content-Type": type } });
    } catch (error) {
      tell("failed", "download");
      throw error;
    }
  };
}

async function start(packages) {
  const index = await (await plainFetch(new URL("index.json", folder), { cache: "no-cache" })).json();
  const address = (name) => new URL(index[name].url, folder).href;
  self.fetch = countingFetch(["runtime", ...packages].reduce((sum, name) => sum + index[name].size, 0));
  const [pyodide, ...archives] = await Promise.all([
    import(`${address("runtime")}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL: address("runtime") })),
    ...packages.map(async (name) => (await fetch(address(name))).arrayBuffer()),
  ]);
  self.fetch = plainFetch;
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  return pyodide;
}

onmessage = async ({ data: { packages, name, values } }) => {
  let reason = "download";
  try {
    const pyodide = await (python ??= start(packages));
    reason = "crashed";
    const dot = name.lastIndexOf(".");
    const module = pyodide.pyimport(name.slice(0, dot));
    tell("running");
    // A file arrives as a function that reads it, so that Python need not read it twice.
    const reader = (blob) => () => pyodide.toPy(new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob)));
    const given = values.map((value) => (value instanceof Blob ? reader(value) : value));
    const result = module[name.slice(dot + 1)](...given, (text) => tell("text", text));
    tell("result", result.toJs({ dict_converter: Object.fromEntries }));
    result.destroy();
  } catch (error) {
    console.error(error);
    tell("failed", reason);
  }
};
