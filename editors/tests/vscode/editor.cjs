// Short ways to ask VS Code things from inside its extension host.
"use strict";

const assert = require("node:assert/strict");
const { appendFileSync, readdirSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { inspect } = require("node:util");
const vscode = require("vscode");

const { eventually } = require("../support/eventually.cjs");

exports.open = async (file) => {
  const editor = await vscode.window.showTextDocument(vscode.Uri.file(join(process.env.STDLIB, file)), { preview: false });
  return editor.document;
};

exports.position = (document, text) => {
  assert.ok(document.getText().includes(text), `the document lacks ${text}`);
  return document.positionAt(document.getText().indexOf(text) + 1);
};

/** What all the providers of a feature together answer. */
exports.ask = (feature, ...args) => vscode.commands.executeCommand(`vscode.execute${feature}`, ...args);

/** Waits until benchname's diagnostics are `expected`, each as its severity and its rule. */
exports.seeDiagnostics = (document, ...expected) =>
  eventually(() => {
    const ours = vscode.languages.getDiagnostics(document.uri).filter((it) => it.source === "benchname");
    assert.deepEqual(ours.map((it) => `${vscode.DiagnosticSeverity[it.severity]} ${it.code}`), expected);
  });

exports.set = (key, value) => vscode.workspace.getConfiguration().update(key, value, vscode.ConfigurationTarget.Workspace);

/** The benchname processes that this extension host has started. */
exports.servers = () => {
  const children = readdirSync("/proc/self/task").flatMap((task) => readFileSync(`/proc/self/task/${task}/children`, "utf8").split(" "));
  return children.filter((pid) => pid && readFileSync(`/proc/${pid}/cmdline`, "utf8").endsWith("/benchname\0server\0"));
};

/** Runs the scenarios in order, and writes their outcome to the file `report`. */
exports.runAll = async (scenarios) => {
  const report = (line) => appendFileSync(join(process.env.HOME, "report"), `${line}\n`);
  for (const [title, scenario] of Object.entries(scenarios)) {
    try {
      await scenario();
      report(`ok: ${title}`);
    } catch (error) {
      report(`not ok: ${title}\n${inspect(error)}`);
      throw error;
    }
  }
};
