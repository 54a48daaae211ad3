// VS Code, as code-server in Chromium, with the VSIX installed as a user installs it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { chromium } from "playwright-core";

import { eventually, PATIENCE_MS } from "./eventually.cjs";
import { EDITORS, required } from "./project.mjs";

const SETTINGS = {
  // Lenses move the lines when they arrive, which may be between finding a line and clicking it.
  "editor.codeLens": false,
  "chat.disableAIFeatures": true,
  "editor.acceptSuggestionOnCommitCharacter": false,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "typescript.disableAutomaticTypeAcquisition": true,
  "typescript.tsserver.useSyntaxServer": "never",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export function buildVsix(project) {
  project.run(process.execPath, [join(EDITORS, "vscode/build.mjs"), "--out", project.scratch]);
  return join(project.scratch, `benchname-${process.platform}-${process.arch}.vsix`);
}

/** Gives a blank page, and a function that opens the project in it with a `payload` of paths. */
export async function startVscode(project, vsix, { settings = {}, flags = [], view = {} }) {
  const data = join(project.home, "vscode");
  // The window is a remote one, and takes a path on the machine only from that machine's settings.
  const { "benchname.server.path": path, ...others } = settings;
  const levels = { User: { ...SETTINGS, ...others }, Machine: { "benchname.server.path": path } };
  for (const [level, values] of Object.entries(levels)) {
    mkdirSync(join(data, level), { recursive: true });
    writeFileSync(join(data, level, "settings.json"), JSON.stringify(values));
  }

  // conda's own launcher splits its arguments at blanks.
  const node = join(required("CODE_SERVER"), "bin/node");
  const entry = join(required("CODE_SERVER"), "share/code-server/out/node/entry.js");
  const common = [entry, "--user-data-dir", data, "--extensions-dir", join(data, "extensions")];
  // Without the test's folder on PATH, only the server inside the VSIX can answer.
  const env = { EXTENSIONS_GALLERY: "{}", PATH: process.env.PATH };
  project.run(node, [...common, "--install-extension", vsix], env);

  const local = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry", "--disable-update-check"];
  const server = spawn(node, [...common, ...local, ...flags], { env: { ...project.env, ...env }, detached: true });
  const exited = once(server, "exit");
  project.defer(() => {
    process.kill(-server.pid, "SIGKILL");
    return exited;
  });
  let output = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (output += text));
  const host = await eventually(() => /listening on http:\/\/([\d.:]+)/.exec(output)?.[1] ?? assert.fail(output));

  const browser = await chromium.launch({
    executablePath: project.run("sh", ["-c", "command -v chromium"]).trim(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-gpu", "--disable-quic"],
  });
  project.defer(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...view });
  page.setDefaultTimeout(PATIENCE_MS);

  const open = (paths, place = { folder: project.root }) => {
    const payload = Object.entries(paths).map(([key, path]) => [key, `vscode-remote://${host}${encodeURI(path)}`]);
    const query = Object.entries({ ...place, payload: JSON.stringify(payload) }).map(([key, value]) => `${key}=${encodeURIComponent(value)}`);
    return page.goto(`http://${host}/?${query.join("&")}`);
  };
  return { page, open };
}
