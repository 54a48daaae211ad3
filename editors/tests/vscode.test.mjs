import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { buildVsix, startVscode } from "./support/code-server.mjs";
import { eventually } from "./support/eventually.cjs";
import { EDITORS, Project, RENAMED, RENAMED_BY_TYPESCRIPT, REORDERED } from "./support/project.mjs";
import { goToWarning, showHover, showQuickFix } from "./support/workbench.mjs";

/** A server for `benchname.server.path`, which leaves a line in `starts` each time that it starts. */
function writeOtherServer(project) {
  const script = '#!/bin/sh\n[ "$1" != server ] || echo >>"$HOME/starts"\nexec "$HOME/bin/benchname" "$@"\n';
  writeFileSync(join(project.root, "other-server"), script, { mode: 0o755 });
}

// Nothing else ends the wait for an extension host that never starts.
test("VS Code", { timeout: 20 * 60_000 }, async (suite) => {
  const vsix = buildVsix(new Project(suite));

  await suite.test("shows the diagnostic and the hover and applies the fix, and runs another server only when trusted", async (t) => {
    const project = new Project(t);
    writeOtherServer(project);
    const { page, open } = await startVscode(project, vsix, { settings: { "benchname.server.path": "./other-server" } });
    await open({ openFile: project.benchmark });

    await goToWarning(page);
    const hover = await (await showHover(page)).innerText();
    assert.match(hover, /most of the package's names have the order/);
    assert.match(hover, /Facet: strided/);
    await showQuickFix(page, "Reorder the parameters");
    await page.keyboard.press("Enter");
    await page.locator(".squiggly-warning").waitFor({ state: "detached" });
    await page.keyboard.press("Control+s");
    await eventually(() => project.assertChanged(REORDERED));

    const starts = join(project.home, "starts");
    assert.ok(!existsSync(starts), "an untrusted workspace ran its own program");
    await page.locator(".statusbar-item", { hasText: "Restricted Mode" }).click();
    await page.getByRole("button", { name: /^Trust\b/ }).first().click();
    await eventually(() => readFileSync(starts));
  });

  await suite.test("has every feature beside TypeScript's, and follows its settings", async (t) => {
    const project = new Project(t);
    writeOtherServer(project);
    const { page, open } = await startVscode(project, vsix, { flags: ["--disable-workspace-trust"] });
    const report = join(project.home, "report");
    const driver = join(EDITORS, "tests/vscode");
    const exited = new Promise((resolve) => void page.exposeFunction("codeAutomationExit", resolve));
    await page.exposeFunction("codeAutomationLog", () => {});
    await open({ extensionDevelopmentPath: driver, extensionTestsPath: join(driver, "scenarios.cjs") });

    const status = await exited;
    const outcome = readFileSync(report, "utf8");
    assert.equal(status, 0, outcome);
    for (const line of outcome.trim().split("\n")) t.diagnostic(line);
    project.assertChanged(REORDERED, RENAMED, RENAMED_BY_TYPESCRIPT);
    // The last scenario ends with a server path that leads nowhere.
    await page.getByText(/Cannot run the benchname server at .*nowhere\. Correct the setting benchname\.server\.path/).first().waitFor();
  });
});
