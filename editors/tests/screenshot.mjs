// Photographs VS Code on examples/scale. Run by editors/screenshot.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { buildVsix, startVscode } from "./support/code-server.mjs";
import { EDITORS, Project } from "./support/project.mjs";
import { goToWarning, showHover, showQuickFix } from "./support/workbench.mjs";

// Two lines of code.
const MARGIN = 38;

const SETTINGS = {
  "breadcrumbs.enabled": false,
  "editor.stickyScroll.enabled": false,
  "javascript.suggestionActions.enabled": false,
  "workbench.activityBar.location": "hidden",
  "workbench.colorTheme": "Default Dark Modern",
};

test("the hover and the quick fix", async (t) => {
  const project = new Project(t, "stdlib");
  cpSync(join(EDITORS, "../examples/scale"), join(project.root, "scale"), { recursive: true });
  // A hover may be a quarter as high as the editor.
  const view = { viewport: { width: 1180, height: 1800 }, deviceScaleFactor: 2 };
  const { page, open } = await startVscode(project, buildVsix(project), { settings: SETTINGS, flags: ["--disable-workspace-trust"], view });
  await open({ openFile: join(project.root, "scale/benchmark/benchmark.js") });
  await goToWarning(page);
  await page.keyboard.press("Control+b");

  const shoot = async (name, popup) => {
    const boxes = await Promise.all([popup, page.locator(".squiggly-warning")].map((it) => it.boundingBox()));
    const y = Math.min(...boxes.map((it) => it.y)) - MARGIN;
    const height = Math.max(...boxes.map((it) => it.y + it.height)) + MARGIN - y;
    await page.screenshot({ path: join(EDITORS, `../docs/images/${name}.png`), clip: { x: 0, y, width: view.viewport.width, height } });
  };
  await showQuickFix(page, "Reorder the parameters");
  await shoot("vscode-quick-fix", page.locator(".action-widget").first());
  const hover = await showHover(page);
  await hover.getByText("Quick Fix...").waitFor();
  await shoot("vscode-hover", hover);
});
