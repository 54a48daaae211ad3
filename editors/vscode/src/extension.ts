// Ties the server to what happens in the editor.

import * as vscode from "vscode";

import { mayHoldBenchmark, WATCHED } from "./documents";
import { fixAll } from "./fix-all";
import { CANCEL_COMMAND, type Run, RUN_COMMAND, Runner } from "./run";
import { locateSchema } from "./schema";
import { symbolProvider } from "./search";
import { Server } from "./server";
import { checksWorkspace, needsRestart, openSetting, SECTION, SERVER_PATH } from "./settings";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  locateSchema(context.extension);
  const log = vscode.window.createOutputChannel("benchname", { log: true });
  // VS Code watches the workspace anyway. Events only save the server the wait for its next poll.
  const watchers = WATCHED.map((glob) => vscode.workspace.createFileSystemWatcher(glob));
  const own = (server = new Server(context.extension, log, watchers));
  const runner = new Runner(context.extension, log);

  const consider = (document: vscode.TextDocument) => {
    if (!own.isWanted && mayHoldBenchmark(document)) own.ensureStarted();
  };
  const considerWorkspace = () => {
    if (checksWorkspace()) own.ensureStarted();
  };
  const restartIfWanted = () => {
    if (own.isWanted) void own.restart();
  };

  context.subscriptions.push(
    log,
    ...watchers,
    vscode.commands.registerCommand("benchname.restart", () => own.restart()),
    vscode.commands.registerCommand("benchname.showLog", () => {
      log.show();
    }),
    vscode.commands.registerCommand("benchname.openServerPath", () => openSetting(SERVER_PATH)),
    vscode.commands.registerCommand("benchname.fixAll", () => fixAll(own)),
    vscode.commands.registerCommand(RUN_COMMAND, (argument: Run) => runner.run(argument)),
    vscode.commands.registerCommand(CANCEL_COMMAND, () => runner.cancel()),
    vscode.languages.registerWorkspaceSymbolProvider(symbolProvider(own)),
    vscode.workspace.onDidOpenTextDocument(consider),
    vscode.workspace.onDidChangeTextDocument((event) => {
      consider(event.document);
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(restartIfWanted),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (needsRestart(event)) restartIfWanted();
      else if (event.affectsConfiguration(SECTION)) void own.announceSettings();
      considerWorkspace();
    }),
    vscode.workspace.onDidChangeWorkspaceFolders(considerWorkspace),
  );
  vscode.workspace.textDocuments.forEach(consider);
  considerWorkspace();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
