// Prints, as JSON, what a C benchmark needs from its package's manifest.json. It runs in the
// package. Paths are relative to the benchmark's folder, which is the argument.
"use strict";

const path = require("path");

const root = process.cwd();
const folder = process.argv[2];

function resolver() {
  try {
    return require.resolve("@stdlib/utils/library-manifest", { paths: [root] });
  } catch {
    return require.resolve("@stdlib/utils-library-manifest", { paths: [root] });
  }
}

const os = { darwin: "mac", win32: "win" }[process.platform] ?? "linux";
const found = require(resolver())("manifest.json", { os, task: "benchmark" }, { basedir: root });
const relative = (paths = []) =>
  paths.map((file) => path.relative(folder, path.resolve(root, file)).replaceAll(path.sep, "/") || ".");

console.log(
  JSON.stringify({
    include: relative(found.include),
    src: relative(found.src),
    libpath: relative(found.libpath),
    libraries: found.libraries ?? [],
  }),
);
