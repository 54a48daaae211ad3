// A committed benchmark for the lenses to run. It prints a fixed rate, so that its table is known.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { eventually } from "./eventually.cjs";

const SOURCE = `RATE = 800
print("TAP version 13")
print("# python::fixed:len=10")
print(f"  ---\\n  iterations: {RATE}\\n  elapsed: 1\\n  rate: {RATE}\\n  ...\\nok\\n1..1")
`;

/** A folder name that a shell would take apart. */
export const AWKWARD = "it's a $café";

export const TABLE = /median ops\/s +python\s+len=10 +800/;

/** The table against HEAD, once `RATE` is 200. */
export const VERDICT = /len=10 +800 +200 -75\.0% .*slower/;

/** With this, it adds its process id to `~/runs`, and runs for as long as `~/slow` exists. */
const SLOW = `import os, time
with open(os.path.expanduser("~/runs"), "a") as runs: print(os.getpid(), file=runs)
while os.path.exists(os.path.expanduser("~/slow")): time.sleep(0.1)
`;

/** Makes the next runs last until they are cancelled. */
export function slowDown(project) {
  writeFileSync(join(project.home, "slow"), "");
  writeFileSync(join(project.home, "runs"), "");
  const runs = () => readFileSync(join(project.home, "runs"), "utf8").split("\n").filter(Boolean);
  project.defer(() => rmSync(join(project.home, "slow")));
  const running = () => runs().filter((id) => existsSync(`/proc/${id}/cwd`));
  return {
    /** Waits until `count` have started, and only the last is running. */
    isRunning: (count) => eventually(() => assert.deepEqual([runs().length, running()], [count, runs().slice(-1)])),
    hasEnded: () => eventually(() => assert.deepEqual(running(), [])),
  };
}

/** Adds it to a repository that is laid out as stdlib's monorepo, and returns its path. Its name is on line 3. */
export function addRunnable(project) {
  const file = join(project.stdlib, "fixed/benchmark/python/scipy/it's $a.py");
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, SOURCE + SLOW);
  writeFileSync(join(project.root, "package.json"), '{ "name": "@stdlib/stdlib" }');
  writeFileSync(join(project.stdlib, "fixed/package.json"), '{ "name": "@stdlib/fixed" }');
  project.run("git", ["add", "--all"]);
  project.run("git", ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "--quiet", "--message", "Start"]);
  return file;
}
