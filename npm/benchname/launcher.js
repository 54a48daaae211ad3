#!/usr/bin/env node
// Runs the native program from this platform's package, and ends as it ends.
"use strict";

const { spawn } = require("node:child_process");

const PACKAGE = `benchname-${process.platform}-${process.arch}`;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

function fail(message) {
  console.error(`benchname: ${message}`);
  // As in the program itself, 1 means that a name is wrong, and 2 that the job could not be done.
  process.exit(2);
}

function findProgram() {
  try {
    return require.resolve(`${PACKAGE}/benchname${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    return fail(`the package ${PACKAGE} is missing. Install its tarball together with that of benchname, or build benchname with cargo.`);
  }
}

const program = findProgram();
const child = spawn(program, process.argv.slice(2), { stdio: "inherit" });

// An editor that stops its server signals this process only. On Windows the console sends Ctrl-C to the program too,
// and `kill` would end it in the middle of a write.
for (const signal of SIGNALS) process.on(signal, () => process.platform === "win32" || child.kill(signal));

child.on("error", (error) => fail(`cannot run ${program}: ${error.message}`));
child.on("exit", (code, signal) => {
  process.exitCode = code ?? 2;
  if (signal) {
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
});
