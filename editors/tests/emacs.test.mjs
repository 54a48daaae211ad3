import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { EDITORS, Project, RENAMED, RENAMED_BY_TYPESCRIPT, REORDERED, required } from "./support/project.mjs";
import { addRunnable, AWKWARD, TABLE, VERDICT } from "./support/runnable.mjs";

/** lsp-mode and what it needs, from the Debian packages that editors/test has unpacked. */
function libraries() {
  const unpacked = join(required("BENCHNAME_TOOLS"), "deb");
  return readdirSync(unpacked)
    .filter((name) => /^elpa-[a-z-]+$/.test(name))
    .map((name) => join(unpacked, name, "usr/share/emacs/site-lisp/elpa-src"))
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
}

// Eglot in Emacs 30 drops every server's diagnostics for a path that is not ASCII.
function run(t, name, project = new Project(t, name.includes("eglot") ? "a cafe" : undefined)) {
  const path = [join(EDITORS, "emacs"), ...libraries()].flatMap((folder) => ["-L", folder]);
  project.run("emacs", ["-Q", "--batch", ...path, "-l", join(EDITORS, "tests/emacs/scenarios.el"), "-f", `scenario-${name}`]);
  return project;
}

function scenario(title, name, ...changes) {
  test(`Emacs ${title}`, (t) => run(t, name).assertChanged(...changes));
}

scenario("with Eglot shows the diagnostic and the hover, fixes and renames", "eglot", REORDERED, RENAMED);
scenario("with lsp-mode does the same beside a second server", "lsp-mode", REORDERED, RENAMED, RENAMED_BY_TYPESCRIPT);
scenario("with Flymake shows the diagnostic and fixes it while Eglot runs another server", "flymake-beside-eglot", REORDERED);
scenario("with Flymake follows unsaved text, and shows bad settings", "flymake");

for (const client of ["lsp-mode", "eglot"]) {
  test(`Emacs with ${client} shows the main server's completion as it does without benchname`, (t) => {
    const completion = (company) => readFileSync(join(run(t, `${client}-completion-${company}`).home, "completion"), "utf8");
    assert.equal(completion("beside"), completion("alone"));
  });
}

test("Emacs runs a benchmark with a command, and saves it before an lsp-mode lens compares with HEAD", (t) => {
  const project = new Project(t, AWKWARD);
  project.env.RUNNABLE = addRunnable(project);
  run(t, "run", project);
  assert.match(readFileSync(join(project.home, "command"), "utf8"), TABLE);
  assert.match(readFileSync(join(project.home, "lens"), "utf8"), VERDICT);
});
