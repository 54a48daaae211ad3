// A committed benchmark for the lenses to run. It prints a fixed rate, so that its table is known.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const SOURCE = `RATE = 800
print("TAP version 13")
print("# python::fixed:len=10")
print(f"  ---\\n  iterations: {RATE}\\n  elapsed: 1\\n  rate: {RATE}\\n  ...\\nok\\n1..1")
`;

/** A folder name that a shell would take apart. */
export const AWKWARD = "it's a $café";

export const TABLE = /median ops\/s +python\s+len=10 +800/;

/** The table against HEAD, once `RATE` is 200. */
export const VERDICT = /len=10 +800 ±0\.0% +200 ±0\.0% -75\.0% slower/;

/** Returns the benchmark's path. Its name is on line 3. */
export function addRunnable(project) {
  const file = join(project.stdlib, "fixed/benchmark/it's $a.py");
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, SOURCE);
  writeFileSync(join(project.stdlib, "fixed/package.json"), '{ "name": "@stdlib/fixed" }');
  project.run("git", ["add", "--all"]);
  project.run("git", ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "--quiet", "--message", "Start"]);
  return file;
}
