import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { loadPath } from "./support/emacs.mjs";
import { EDITORS, Project, RENAMED, RENAMED_BY_TYPESCRIPT, REORDERED } from "./support/project.mjs";
import { addRunnable, AWKWARD, slowDown, TABLE, VERDICT } from "./support/runnable.mjs";
import { startInTerminal } from "./support/terminal.mjs";

// Eglot in Emacs 30 drops every server's diagnostics for a path that is not ASCII.
function run(t, name, project = new Project(t, name.includes("eglot") ? "a cafe" : undefined)) {
  project.run("emacs", ["-Q", "--batch", ...loadPath(), "-l", join(EDITORS, "tests/emacs/scenarios.el"), "-f", `scenario-${name}`]);
  return project;
}

function scenario(title, name, ...changes) {
  test(`Emacs ${title}`, (t) => run(t, name).assertChanged(...changes));
}

scenario("with Eglot shows the diagnostic and the hover, fixes and renames", "eglot", REORDERED, RENAMED);
scenario("with lsp-mode does the same beside a second server", "lsp-mode", REORDERED, RENAMED, RENAMED_BY_TYPESCRIPT);
scenario("with Flymake shows the diagnostic and fixes it while Eglot runs another server", "flymake-beside-eglot", REORDERED);
scenario("with Eglot watches no files, and lists the findings of a package from its package.json", "eglot-manifest");
scenario("with Eglot marks nothing on a word that is being typed", "eglot-typing");
scenario("with Flymake marks nothing on the line that is being typed", "flymake-typing");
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

test("Emacs starts a run again with no question", async (t) => {
  const project = new Project(t);
  project.env.RUNNABLE = addRunnable(project);
  const runs = slowDown(project);
  run(t, "run-again", project);
  await runs.hasEnded();
});

test("Emacs is set up by the lines on its page, and gets no second init file", async (t) => {
  const project = new Project(t);
  const page = readFileSync(join(EDITORS, "../docs/editors/emacs.md"), "utf8");
  const lines = /```elisp\n([^`]*)```/.exec(page)[1].replace("/path/to/checkout/editors/", EDITORS);
  mkdirSync(join(project.home, ".config/emacs"), { recursive: true });
  writeFileSync(join(project.home, ".config/emacs/init.el"), `(setq inhibit-startup-screen t)\n${lines}(benchname-setup-flymake)\n`);
  const emacs = startInTerminal(project, "emacs", "--no-window-system", project.benchmark);
  await emacs.sees(/Flymake\[0 1/);
  assert.ok(![".emacs", ".emacs.d"].some((name) => existsSync(join(project.home, name))));
});
