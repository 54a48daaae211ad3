import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { buildVsix, startVscode } from "./support/code-server.mjs";
import { eventually } from "./support/eventually.cjs";
import { EDITORS, NEW_BENCHMARK, Project, RENAMED, RENAMED_BY_TYPESCRIPT, REORDERED } from "./support/project.mjs";
import { addRunnable, AWKWARD, slowDown, TABLE, VERDICT } from "./support/runnable.mjs";
import {
  goToWarning,
  notifications,
  quickOpen,
  runCommand,
  seeLine,
  showHover,
  showQuickFix,
  suggestions,
  watchForErrors,
} from "./support/workbench.mjs";

const TRUSTED = ["--disable-workspace-trust"];

/** A server for `benchname.server.path`. Each start adds its process id to `starts`, and fails if `broken` exists. */
function writeOtherServer(project) {
  const script = `#!/bin/sh
if [ "$1" = server ]; then
  echo $$ >>"$HOME/starts"
  [ ! -e "$HOME/broken" ] || exit 1
fi
exec "$HOME/bin/benchname" "$@"
`;
  writeFileSync(join(project.root, "other-server"), script, { mode: 0o755 });
}

function extensionLog(project) {
  const logs = join(project.home, "vscode/logs");
  const files = readdirSync(logs, { recursive: true }).filter((file) => file.endsWith("/benchname.log"));
  return files.map((file) => readFileSync(join(logs, file), "utf8")).join("");
}

/** Runs a file of scenarios in the extension host. */
async function runScenarios(t, project, vsix, file, place) {
  const { page, open } = await startVscode(project, vsix, { flags: TRUSTED });
  const driver = join(EDITORS, "tests/vscode");
  const exited = new Promise((resolve) => void page.exposeFunction("codeAutomationExit", resolve));
  await page.exposeFunction("codeAutomationLog", () => {});
  await open({ extensionDevelopmentPath: driver, extensionTestsPath: join(driver, file) }, place);

  const status = await exited;
  const outcome = readFileSync(join(project.home, "report"), "utf8");
  assert.equal(status, 0, outcome);
  for (const line of outcome.trim().split("\n")) t.diagnostic(line);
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

  await suite.test("runs a benchmark from its lens once trusted, and saves it before comparing with HEAD", async (t) => {
    const project = new Project(t, AWKWARD);
    const settings = { "editor.codeLens": true, "files.autoSave": "off", "terminal.integrated.gpuAcceleration": "off" };
    const file = addRunnable(project);
    const { page, open } = await startVscode(project, vsix, { settings });
    await open({ openFile: file });
    const lens = (title) => page.locator(".codelens-decoration a", { hasText: title });
    const seeInTerminal = (pattern) =>
      eventually(async () => assert.match((await page.locator(".xterm-rows:visible").innerText()).replaceAll("\u00a0", " "), pattern));

    await eventually(() => assert.match(extensionLog(project), /a\.py: checked with/));
    assert.equal(await lens("Run").count(), 0);
    await page.locator(".statusbar-item", { hasText: "Restricted Mode" }).click();
    await page.getByRole("button", { name: /^Trust\b/ }).first().click();
    await lens("Run").waitFor();
    await page.locator(".monaco-modal-editor-block").getByRole("button", { name: /^Close/ }).first().click();
    await lens("Run").click();
    await seeInTerminal(TABLE);

    await page.locator(".view-line", { hasText: "800" }).click();
    for (const key of ["End", "Backspace", "Backspace", "Backspace", "2", "0", "0"]) await page.keyboard.press(key);
    await seeLine(page, "RATE = 200");
    await lens("Compare with HEAD").click();
    await seeInTerminal(VERDICT);

    const runs = slowDown(project);
    for (const count of [1, 2]) {
      await lens("Run").click();
      await runs.isRunning(count);
    }
    assert.equal(await page.locator(".monaco-dialog-box, .quick-input-widget:visible, .notification-toast").count(), 0);
    await page.locator(".statusbar-item", { hasText: "click to cancel" }).click();
    await runs.hasEnded();
    await page.locator(".statusbar-item", { hasText: "click to cancel" }).waitFor({ state: "detached" });

    // A run that is still starting gives way too.
    await lens("Run").dblclick();
    await lens("Compare with HEAD").click();
    await page.locator(".single-terminal-tab, .terminal-tabs-entry", { hasText: "--against HEAD" }).first().waitFor();
  });

  await suite.test("shows nothing while a name is typed with Auto Save and a pause after every key", async (t) => {
    const project = new Project(t);
    const settings = {
      "benchname.typingDelay": 1,
      "editor.inlayHints.enabled": "off",
      "files.autoSave": "afterDelay",
      "files.autoSaveDelay": 50,
      "javascript.validate.enable": false,
    };
    const { page, open } = await startVscode(project, vsix, { settings, flags: TRUSTED });
    await open({ openFile: project.benchmark });
    const typeWithPauses = async (keys) => {
      for (const key of keys) {
        await page.keyboard.type(key);
        await eventually(async () => assert.equal(await page.locator(".tab.dirty").count(), 0));
        await sleep(100);
      }
    };

    await goToWarning(page);
    const hasShownError = await watchForErrors(page);
    await page.keyboard.press("Control+Enter");
    await typeWithPauses(NEW_BENCHMARK);
    await eventually(() => assert.ok(readFileSync(project.benchmark, "utf8").includes(NEW_BENCHMARK)));
    await page.keyboard.press("Escape");
    for (let count = "', pkg, len, i ), f );".length; count > 0; count--) await page.keyboard.press("ArrowLeft");
    await typeWithPauses(",start");
    await eventually(() => assert.match(readFileSync(project.benchmark, "utf8"), /,start'/));
    assert.equal(await hasShownError(), false);

    // VS Code drops a save that comes while the automatic one is still under way.
    await eventually(async () => {
      await page.keyboard.press("Control+s");
      await page.locator(".squiggly-error").first().waitFor({ timeout: 5000 });
    });
  });

  await suite.test("finds a benchmark in a fresh window, and shows no error while one is typed", async (t) => {
    const project = new Project(t);
    const crowd = Array.from({ length: 200 }, (_, number) => `bench( 'a${number}::strided', f );\n`);
    writeFileSync(join(project.stdlib, "sin/benchmark/crowd.js"), crowd.join(""));
    // These have the letters of the second word here and there, and must not push the match out of view.
    const loose = Array.from({ length: 40 }, (_, number) => `bench( '@stdlib/strided/base/sort${number}::copy:layout=column-major', f );\n`);
    writeFileSync(join(project.stdlib, "sin/benchmark/loose.js"), loose.join(""));
    const settings = {
      // A day, so that no slow machine makes a pause.
      "benchname.typingDelay": 86_400_000,
      "editor.inlayHints.enabled": "off",
      "javascript.validate.enable": false,
    };
    const { page, open } = await startVscode(project, vsix, { settings, flags: TRUSTED });
    await open({});
    await (await quickOpen(page, "#strided scale", "scale::strided")).click();

    await goToWarning(page);
    const hasShownError = await watchForErrors(page);
    await page.keyboard.press("Control+Enter");
    await page.keyboard.type(NEW_BENCHMARK, { delay: 50 });
    await seeLine(page, NEW_BENCHMARK);

    // A name from completion alone. The answers also show that the server has seen every key.
    await page.keyboard.press("Control+Enter");
    // The bracket is typed, since VS Code doesn't close one on a line that it has yet to colour.
    await page.keyboard.type("bench(, f );");
    for (let count = ", f );".length; count > 0; count--) await page.keyboard.press("ArrowLeft");
    await page.keyboard.type(" ");
    // It follows the nearest name, less `stride`, whose variable doesn't exist.
    await suggestions(page).filter({ hasText: "format( '%s:ndarray:len=%d', pkg, len )" }).click();
    await page.keyboard.type("n");
    await seeLine(page, "bench( format( '%s:ndarray:len=%d', pkg, n ), f );");
    await page.keyboard.press("Escape");
    for (let count = "', pkg, n".length; count > 0; count--) await page.keyboard.press("ArrowLeft");
    await page.keyboard.type(",nd");
    await suggestions(page).filter({ hasText: "ndims" }).click();
    await seeLine(page, ":len=%d,ndims=%d', pkg, n, ndims )");
    await page.keyboard.type("d");
    await seeLine(page, ":len=%d,ndims=%d', pkg, n, d )");
    for (const key of ["Escape", "Escape"]) await page.keyboard.press(key);
    for (let count = "', pkg, n, d".length; count > 0; count--) await page.keyboard.press("ArrowLeft");
    await page.keyboard.type(",len=");
    await suggestions(page).filter({ hasText: "%d" }).waitFor();
    assert.equal(await hasShownError(), false);

    await page.keyboard.press("Control+s");
    await eventually(async () => assert.equal(await hasShownError(), true));
  });

  await suite.test("offers a remedy for each failure, and leaves TypeScript's completion as it is", async (t) => {
    const project = new Project(t);
    writeOtherServer(project);
    const { page, open } = await startVscode(project, vsix, { settings: { "benchname.server.path": "./nowhere" }, flags: TRUSTED });
    await open({ openFile: project.benchmark });
    const seeTypescriptMenu = async () => {
      await page.locator(".view-line", { hasText: "module.exports" }).click();
      await page.keyboard.press("Control+Enter");
      await page.keyboard.type("x = 1, Math.");
      await eventually(async () => {
        await page.keyboard.press("Backspace");
        await page.keyboard.type(".");
        await suggestions(page).first().waitFor({ timeout: 5000 });
        assert.deepEqual((await suggestions(page).allInnerTexts()).slice(0, 4), ["E", "LN10", "LN2", "LOG10E"]);
      });
      await runCommand(page, "File: Revert File");
    };

    const badPath = notifications(page, /Cannot run the benchname server at .*\. Correct the setting benchname\.server\.path/);
    await badPath.locator(".codicon-error").waitFor();
    await seeTypescriptMenu();
    assert.equal(await notifications(page, "benchname").count(), 1);
    await badPath.getByText("Open Settings").click();
    const field = page.locator('.setting-item-contents[data-key="benchname.server.path"] input');
    // The settings editor saves a path several times while it is typed.
    for (const path of ["./o", "./other"]) {
      await field.fill(path);
      await eventually(() => assert.ok(extensionLog(project).includes(`${join(project.root, path)}:`)));
    }
    await notifications(page, `${join(project.root, "other")}.`).waitFor();
    await eventually(async () => assert.equal(await notifications(page, "benchname").count(), 1));
    await field.fill("./other-server");
    const starts = () => readFileSync(join(project.home, "starts"), "utf8").trim().split("\n");
    await eventually(starts);
    await badPath.waitFor({ state: "detached" });
    await eventually(async () => {
      await page.keyboard.press("Escape");
      assert.equal(await page.locator(".settings-editor:visible").count(), 0);
    });
    await goToWarning(page);
    await eventually(() => assert.match(extensionLog(project), /\[info\] .*benchmark\.js: checked with the package/));
    await seeTypescriptMenu();

    const kill = () => process.kill(Number(starts().at(-1)), "SIGKILL");
    const startsLogged = () => extensionLog(project).match(/has started in/g).length;
    const before = startsLogged();
    kill();
    await eventually(() => assert.equal(startsLogged(), before + 1));
    await goToWarning(page);
    assert.equal(await notifications(page, "benchname").count(), 0);

    process.kill(Number(starts().at(-1)), "SIGSTOP");
    await page.keyboard.press("ArrowRight");
    const hang = notifications(page, "The benchname server is not responding.");
    await hang.getByText("Restart").click();
    await hang.waitFor({ state: "detached" });
    await eventually(() => assert.equal(startsLogged(), before + 2));
    await goToWarning(page);

    // From now on it also ends as it starts.
    writeFileSync(join(project.home, "broken"), "");
    kill();
    const lastCrash = notifications(page, "keeps crashing");
    await lastCrash.locator(".codicon-error").waitFor();
    const failure = page.locator(".statusbar-item.error-kind", { hasText: "benchname" });
    await failure.waitFor();
    assert.equal(await notifications(page, "benchname").count(), 1);
    await page.locator(".squiggly-warning").waitFor({ state: "detached" });
    rmSync(join(project.home, "broken"));
    await lastCrash.getByText("Restart").click();
    await failure.waitFor({ state: "detached" });
    await goToWarning(page);

    await runCommand(page, "benchname: Make Every Safe Fix in This File");
    await seeLine(page, "::strided:dtype");
    await runCommand(page, "benchname: Make Every Safe Fix in This File");
    await notifications(page, "benchname has no safe fix to make in this file.").waitFor();
  });

  await suite.test("has every feature beside TypeScript's, and follows its settings", async (t) => {
    const project = new Project(t);
    writeOtherServer(project);
    await runScenarios(t, project, vsix, "scenarios.cjs");
    project.assertChanged(REORDERED, RENAMED, RENAMED_BY_TYPESCRIPT);
  });

  await suite.test("follows the disk, shows findings in closed files, and outlasts a hung server", async (t) => {
    const project = new Project(t);
    const [second, workspace] = ["second", "two.code-workspace"].map((name) => join(project.scratch, name));
    mkdirSync(second);
    writeFileSync(workspace, JSON.stringify({ folders: [{ path: project.root }, { path: second }] }));
    await runScenarios(t, project, vsix, "changes.cjs", { workspace });
  });
});
