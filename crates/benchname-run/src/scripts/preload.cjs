// Loaded with `node --require` before a benchmark file. It acts while modules load and benchmarks
// are registered, so it adds nothing to the timed code.
"use strict";

const fs = require("fs");
const path = require("path");

const { asks, addon, workingTree, shared } = JSON.parse(process.env.BENCHNAME_PRELOAD);
const HARNESS = /\/@stdlib\/bench(-harness|\/harness)?\/lib\/index\.js$/;

// A process that the benchmark forks cannot reach benchname, so it must not load this file.
process.execArgv.splice(0, 2);

const isBelow = (folder, file) => file.startsWith(folder + path.sep);

/** Asks benchname, which knows the filters. The harness has none. */
function isWanted(name) {
  const answer = Buffer.alloc(1);
  retry(() => fs.writeSync(1, `benchname?${name.replace(/[\r\n]/g, " ")}\n`));
  retry(() => fs.readSync(0, answer));
  return answer.toString() !== "n";
}

/** Node.js makes a pipe non-blocking once a stream uses it. */
function retry(operation) {
  for (;;) {
    try {
      return operation();
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
    }
  }
}

/** A harness like `original`, which registers only the benchmarks that are wanted. */
function filtered(original) {
  function bench(...args) {
    if (typeof args[0] !== "string" || isWanted(args[0])) original(...args);
    return bench;
  }
  const properties = Object.getOwnPropertyDescriptors(original);
  for (const own of Object.getOwnPropertyNames(bench)) delete properties[own];
  if (properties.createHarness) {
    properties.createHarness = { value: (...args) => filtered(original.createHarness(...args)) };
  }
  return Object.defineProperties(bench, properties);
}

const { ".js": loadScript, ".node": loadAddon } = require.extensions;

require.extensions[".js"] = (module, file) => {
  // A link in node_modules can lead back into the working tree, whose code would then be on both sides.
  if (workingTree && isBelow(workingTree, file) && !shared.some((folder) => isBelow(folder, file))) {
    throw new Error(`the revision would load ${file} from the working tree`);
  }
  loadScript(module, file);
  if (asks && HARNESS.test(file.replaceAll(path.sep, "/"))) module.exports = filtered(module.exports);
};

// stdlib's `lib/index.js` prefers an add-on if one happens to be there, however old. Only the one
// that was just built for this file may load, so that JavaScript is measured as JavaScript.
require.extensions[".node"] = (module, file) => {
  if (file !== addon && file.endsWith(path.join(path.sep, "src", "addon.node"))) {
    throw new Error(`${file} is loaded only for its own package's benchmarks with the facet \`native\``);
  }
  loadAddon(module, file);
};
