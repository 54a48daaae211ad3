// Runs in the extension host. The scenarios share a window, and each goes on from the one before.
"use strict";

const assert = require("node:assert/strict");
const { readFileSync, rmSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { inspect } = require("node:util");
const vscode = require("vscode");

const { eventually } = require("../support/eventually.cjs");
const { ask, open, position, runAll, seeDiagnostics, servers, set } = require("./editor.cjs");

const BENCHMARK = "scale/benchmark/benchmark.js";
const ORDER = "inconsistent-parameter-order";

const extension = () => vscode.extensions.getExtension("benchname.benchname");
const { executeCommand } = vscode.commands;

function sees(question, ...pieces) {
  return eventually(async () => {
    const answer = inspect(await question(), { depth: 8, maxArrayLength: null, maxStringLength: null });
    for (const piece of pieces) assert.ok(answer.includes(piece), `${piece} is not in ${answer.slice(0, 3000)}`);
  });
}

async function tokenTypes(document) {
  const { tokenTypes: legend } = await executeCommand("vscode.provideDocumentSemanticTokensLegend", document.uri);
  const { data } = await executeCommand("vscode.provideDocumentSemanticTokens", document.uri);
  return [...data].filter((_, index) => index % 5 === 3).map((type) => legend[type]);
}

const scenarios = {
  async "starts no server for other code, and one when a name is typed"() {
    writeFileSync(join(process.env.STDLIB, "other.js"), "function twice( x ) {\n\treturn 2 * x;\n}\n");
    const document = await open("other.js");
    await eventually(() => assert.ok(extension().isActive));
    // TypeScript takes far longer to answer than our server would take to appear.
    await sees(() => ask("DocumentSymbolProvider", document.uri), "twice");
    await eventually(() => assert.deepEqual(servers(), []));
    await vscode.window.activeTextEditor.edit((edit) => edit.insert(new vscode.Position(3, 0), "bench( 'a::b:n=1,n=2', twice );"));
    await seeDiagnostics(document, "Error duplicate-parameter");
    await executeCommand("workbench.action.revertAndCloseActiveEditor");
  },

  async "checks all seven languages, and a document that has no file"() {
    for (const ending of ["js", "c", "cpp", "f", "py", "jl", "R"]) {
      await seeDiagnostics(await open(`sin/benchmark/benchmark.${ending}`), "Error duplicate-parameter");
    }
    const untitled = await vscode.workspace.openTextDocument({ language: "python", content: 'print("# python::a:n=1,n=2")' });
    await seeDiagnostics(untitled, "Error duplicate-parameter");
  },

  async "shares hover, completion, symbols, highlights, references and hints with TypeScript"() {
    const document = await open(BENCHMARK);
    const at = (feature, text) => ask(feature, document.uri, position(document, text));
    const hover = async (text) => (await at("HoverProvider", text)).flatMap((it) => it.contents.map((part) => part.value));
    const highlights = async (text) => (await at("DocumentHighlights", text)).map((it) => document.getText(it.range)).join(" ");
    await set("javascript.inlayHints.functionLikeReturnTypes.enabled", true);

    await sees(() => hover("measure );"), "Times one multiplication");
    await sees(() => hover("strided"), "@stdlib/scale::strided:len={len},dtype={dt}");
    await sees(() => at("CompletionItemProvider", "measure );"), "'measure'", "'parseFloat'");
    await sees(() => at("CompletionItemProvider", "dtype"), "'ndims'");
    await sees(() => highlights("measure );"), "'measure measure measure'");
    await sees(() => highlights("dtype"), "'dtype dtype'");
    await sees(async () => (await at("ReferenceProvider", "dtype")).map((it) => it.uri.path), "benchmark.c", "benchmark.f");
    await sees(() => ask("DocumentSymbolProvider", document.uri), "'measure'", "::strided");
    await sees(() => ask("WorkspaceSymbolProvider", "julia"), "julia::sin");
    const whole = new vscode.Range(0, 0, document.lineCount - 1, 0);
    await sees(() => ask("InlayHintProvider", document.uri, whole), "void", "::strided");
    await sees(() => tokenTypes(document), "'function'");
  },

  async "colours names when asked to, and leaves other files to TypeScript"() {
    await set("benchname.semanticTokens", true);
    const document = await open("scale/benchmark/c/benchmark.c");
    await sees(() => tokenTypes(document), "'namespace'", "'parameter'");
    const other = await open("other.js");
    await sees(() => tokenTypes(other), "'function'");
    await set("benchname.semanticTokens", undefined);
  },

  async "lets only the settings that the user set override benchname.toml"() {
    const document = await open(BENCHMARK);
    const file = join(process.env.STDLIB, "benchname.toml");
    await seeDiagnostics(document, `Warning ${ORDER}`);
    writeFileSync(file, '[parameters]\norder = ["len", "dtype"]\n');
    const line = () => vscode.languages.getDiagnostics(document.uri).find((it) => it.code === ORDER)?.range.start.line;
    await eventually(() => assert.equal(line(), position(document, "%s:dtype").line));
    await set("benchname.rules", { [ORDER]: "error" });
    await seeDiagnostics(document, `Error ${ORDER}`);
    assert.equal(line(), position(document, "%s:dtype").line);
    await set("benchname.parameters.order", ["dtype", "len"]);
    await eventually(() => assert.equal(line(), position(document, "::strided").line));
    await set("benchname.parameters.order", undefined);
    await eventually(() => assert.equal(line(), position(document, "%s:dtype").line));
    await set("benchname.rules", undefined);
    rmSync(file);
    await eventually(() => assert.equal(line(), position(document, "::strided").line));
    await seeDiagnostics(document, `Warning ${ORDER}`);
  },

  "has a setting for each key of benchname.toml, and offers its schema"() {
    const { configuration, tomlValidation } = extension().packageJSON.contributes;
    const { properties } = JSON.parse(readFileSync(new URL(tomlValidation[0].url), "utf8"));
    const keys = Object.keys(configuration.properties).map((id) => id.split(".")[1]);
    assert.deepEqual(new Set(keys), new Set([...Object.keys(properties), "diagnosticScope", "codeLens", "inlayHints", "semanticTokens", "typingDelay", "logLevel", "server", "trace"]));
    assert.ok(configuration.properties["benchname.rules"].properties[ORDER].enum.includes("off"));
  },

  async "makes the safe fixes by a command, and on save"() {
    const document = await open(BENCHMARK);
    await eventually(async () => {
      await executeCommand("benchname.fixAll");
      assert.ok(document.getText().includes("::strided:dtype"));
    });
    await executeCommand("workbench.action.files.revert");
    await seeDiagnostics(document, `Warning ${ORDER}`);
    await set("editor.codeActionsOnSave", { "source.fixAll.benchname": "explicit" });
    await executeCommand("workbench.action.files.save");
    await seeDiagnostics(document);
    assert.ok(!document.isDirty);
  },

  async "renames across files, and leaves other renames to their providers"() {
    const document = await open(BENCHMARK);
    const rename = (text, name) => ask("DocumentRenameProvider", document.uri, position(document, text), name);
    assert.equal((await executeCommand("vscode.prepareRename", document.uri, position(document, "dtype"))).placeholder, "dtype");
    await assert.rejects(async () => rename("dtype", "len"), /Cannot rename `dtype`/);
    const edit = await rename("dtype", "xtype");
    assert.equal(edit.size, 3);
    assert.ok(await vscode.workspace.applyEdit(edit));
    assert.ok(await vscode.workspace.applyEdit(await rename("measure );", "timed")));
    // Save All goes by tabs, and a file that was not open gets its tab some time after the edit.
    for (const [uri] of edit.entries()) {
      const edited = await vscode.workspace.openTextDocument(uri);
      await edited.save();
      await eventually(() => assert.ok(!edited.isDirty));
    }

    // The newest provider is asked first: after a restart, ours comes before one with no `prepareRename`.
    const python = await open("sin/benchmark/benchmark.py");
    const provider = vscode.languages.registerRenameProvider("python", { provideRenameEdits: () => new vscode.WorkspaceEdit() });
    await executeCommand("benchname.restart");
    assert.equal((await executeCommand("vscode.prepareRename", python.uri, position(python, "print"))).placeholder, "print");
    provider.dispose();
  },

  async "runs one server at a time, from the path in the settings"() {
    const starts = () => readFileSync(join(process.env.HOME, "starts"), "utf8").trim().split("\n").length;
    await set("benchname.server.path", "./other-server");
    await eventually(() => assert.equal(starts(), 1));
    await Promise.all([executeCommand("benchname.restart"), executeCommand("benchname.restart")]);
    assert.equal(starts(), 3);
    await eventually(() => assert.equal(servers().length, 1));
    await executeCommand("benchname.showLog");
    await sees(() => vscode.workspace.textDocuments.filter((it) => it.uri.scheme === "output").map((it) => it.getText()), "other-server");
    await set("benchname.server.path", "./nowhere");
    await eventually(() => assert.deepEqual(servers(), []));
  },
};

exports.run = () => runAll(scenarios);
