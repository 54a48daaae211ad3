// Runs in the extension host, in a window with two folders: what changes on disk, and closed files.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } = require("node:fs");
const { basename, dirname, join, relative } = require("node:path");
const vscode = require("vscode");

const { eventually } = require("../support/eventually.cjs");
const { ask, open, position, runAll, seeDiagnostics, servers, set } = require("./editor.cjs");

const { executeCommand } = vscode.commands;
const DUPLICATE = "Warning duplicate-name";
const KNOWN = "var pkg = require( './../package.json' ).name;\nbench( format( '%s::known:dtype=a,len=1', pkg ), f );";
const ORDER = "Warning inconsistent-parameter-order";

const path = (file) => join(process.env.STDLIB, file);
const uri = (file) => vscode.Uri.file(path(file));
const closed = (file) => ({ uri: uri(file) });
const folder = (index) => vscode.workspace.workspaceFolders[index].uri;

function replace(file, before, after) {
  writeFileSync(path(file), readFileSync(path(file), "utf8").replace(before, after));
}

function git(...args) {
  execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.invalid", ...args], { cwd: folder(0).fsPath });
}

/** Waits until Ctrl+T finds `known` in just these files. */
function seeSymbolsIn(...files) {
  return eventually(async () => {
    const symbols = (await ask("WorkspaceSymbolProvider", "known")).filter(({ name }) => name.includes("::known"));
    assert.deepEqual(symbols.map(({ location }) => relative(process.env.STDLIB, location.uri.fsPath)).sort(), files);
  });
}

const scenarios = {
  async "shows the findings of a package whose package.json alone is open, or says that it is not checked"() {
    const file = closed("scale/benchmark/benchmark.js");
    // A document that an extension opens stays open for minutes after its tab is closed.
    await executeCommand("vscode.open", uri("scale/package.json"));
    await seeDiagnostics(file, ORDER);
    await set("benchname.rules", { "duplicate-nme": "off" });
    await seeDiagnostics(file, "Warning undefined");
    assert.match(vscode.languages.getDiagnostics(file.uri)[0].message, /not checked.*`duplicate-nme`/);
    await set("benchname.rules", undefined);
    await seeDiagnostics(file, ORDER);
    await executeCommand("workbench.action.closeAllEditors");
    await seeDiagnostics(file);
  },

  async "checks a whole folder with no file open, if that folder's settings say so"() {
    const own = vscode.workspace.getConfiguration("benchname", folder(1));
    const file = { uri: vscode.Uri.joinPath(folder(1), "bench.js") };
    writeFileSync(file.uri.fsPath, "bench( 'a:shape=[1,2]', f );");
    await own.update("strict", true, vscode.ConfigurationTarget.WorkspaceFolder);
    await own.update("diagnosticScope", "workspace", vscode.ConfigurationTarget.WorkspaceFolder);
    await seeDiagnostics(file, "Error bracketed-list");
    await seeDiagnostics(closed("sin/benchmark/benchmark.c"));

    await set("benchname.diagnosticScope", "workspace");
    await seeDiagnostics(closed("sin/benchmark/benchmark.c"), "Error duplicate-parameter");
    await set("benchname.diagnosticScope", undefined);
    await seeDiagnostics(closed("sin/benchmark/benchmark.c"));
    rmSync(file.uri.fsPath);
    await seeDiagnostics(file);
  },

  async "shows a mistake in the C file that nobody opened, until it is mended"() {
    const file = "scale/benchmark/c/benchmark.c";
    replace(file, ":dtype", "::dtype");
    await seeDiagnostics(await open("scale/benchmark/benchmark.js"), ORDER);
    await seeDiagnostics(closed(file), "Error parameter-in-facets");
    replace(file, "::dtype", ":dtype");
    await seeDiagnostics(closed(file));
  },

  async "follows package.json, and a new benchname.toml above the folder"() {
    const document = await open("scale/benchmark/benchmark.js");
    replace("scale/package.json", "/scale", "/sin");
    await eventually(() => assert.ok(vscode.languages.getDiagnostics(document.uri).some(({ code }) => code === "stale-package-name")));
    replace("scale/package.json", "/sin", "/scale");
    await seeDiagnostics(document, ORDER);
    const settings = join(dirname(folder(0).fsPath), "benchname.toml");
    writeFileSync(settings, "rules.inconsistent-parameter-order = 'off'");
    await seeDiagnostics(document);
    rmSync(settings);
    await seeDiagnostics(document, ORDER);
  },

  async "forgets a file that a switch of branches removes, though its tab stays open"() {
    writeFileSync(path("scale/benchmark/known.js"), KNOWN);
    git("add", "--all");
    git("commit", "--message", "Without a copy");
    git("checkout", "-b", "copy");
    writeFileSync(path("scale/benchmark/copy.js"), KNOWN);
    git("add", "--all");
    git("commit", "--message", "With a copy");
    const copy = await open("scale/benchmark/copy.js");
    const document = await open("scale/benchmark/known.js");
    await seeDiagnostics(document, DUPLICATE);

    git("checkout", "-");
    await seeDiagnostics(document);
    assert.ok(!copy.isClosed && !existsSync(copy.uri.fsPath));
    const edit = await ask("DocumentRenameProvider", document.uri, position(document, "dtype"), "xtype");
    assert.deepEqual(edit.entries().map(([file]) => basename(file.path)).sort(), ["benchmark.c", "benchmark.f", "benchmark.js", "known.js"]);
    await executeCommand("workbench.action.closeAllEditors");
  },

  async "follows a package that is moved, loses a file and is deleted"() {
    writeFileSync(path("scale/benchmark/twin.js"), KNOWN);
    await open("scale/benchmark/known.js");
    await seeSymbolsIn("scale/benchmark/known.js", "scale/benchmark/twin.js");
    mkdirSync(path("blas"));
    const move = new vscode.WorkspaceEdit();
    move.renameFile(uri("scale"), uri("blas/scale"));
    assert.ok(await vscode.workspace.applyEdit(move));
    replace("blas/scale/package.json", "/scale", "/blas/scale");
    const document = await open("blas/scale/benchmark/known.js");
    await seeDiagnostics(document, DUPLICATE);
    await seeDiagnostics(closed("scale/benchmark/twin.js"));

    await vscode.workspace.fs.delete(uri("blas/scale/benchmark/twin.js"));
    await seeDiagnostics(document);
    await seeDiagnostics(closed("blas/scale/benchmark/twin.js"));
    await seeSymbolsIn("blas/scale/benchmark/known.js");
    await vscode.workspace.fs.delete(uri("blas"), { recursive: true });
    await seeSymbolsIn();
  },

  async "saves and renames in other JavaScript while the server hangs"() {
    writeFileSync(path("other.js"), "function twice( x ) {\n\treturn 2 * x;\n}\n");
    await set("editor.codeActionsOnSave", { "source.fixAll": "explicit" });
    const document = await open("other.js");
    await eventually(async () => assert.ok(await ask("DocumentRenameProvider", document.uri, position(document, "twice"), "a")));
    // The provider that was registered last is asked first.
    await executeCommand("benchname.restart");
    await eventually(() => assert.equal(servers().length, 1));
    process.kill(Number(servers()[0]), "SIGSTOP");

    await executeCommand("vscode.prepareRename", document.uri, position(document, "twice"));
    await vscode.workspace.applyEdit(await ask("DocumentRenameProvider", document.uri, position(document, "twice"), "double"));
    await executeCommand("workbench.action.files.save");
    await eventually(() => assert.match(readFileSync(path("other.js"), "utf8"), /function double/));
  },
};

exports.run = () => runAll(scenarios);
