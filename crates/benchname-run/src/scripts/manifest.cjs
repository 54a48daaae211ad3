// Prints, as JSON, what a build needs from its package's manifest.json. It runs in the package.
// The arguments are the tasks to try, and the first that has sources counts.
"use strict";

const path = require("path");

const root = process.cwd();

function resolver() {
  try {
    return require.resolve("@stdlib/utils/library-manifest", { paths: [root] });
  } catch {
    return require.resolve("@stdlib/utils-library-manifest", { paths: [root] });
  }
}

const conditions = { os: { darwin: "mac", win32: "win" }[process.platform] ?? "linux" };
if (process.env.BLAS) conditions.blas = process.env.BLAS;

let found = {};
for (const task of process.argv.slice(2)) {
  if (!found.src) found = require(resolver())("manifest.json", { ...conditions, task }, { basedir: root });
}
const absolute = (paths = []) => paths.map((file) => path.resolve(root, file));

console.log(
  JSON.stringify({
    include: absolute(found.include),
    src: absolute(found.src),
    libpath: absolute(found.libpath),
    libraries: found.libraries ?? [],
    manifests: Object.keys(require.cache).filter((file) => path.basename(file) === "manifest.json"),
  }),
);
