// Ties the server to what happens in the editor.

import * as vscode from "vscode";

import { mayHoldBenchmark } from "./documents";
import { fixAll } from "./fix-all";
import { type Run, run, RUN_COMMAND } from "./run";
import { locateSchema } from "./schema";
import { symbolProvider } from "./search";
import { Server } from "./server";
import { checksWorkspace, needsRestart, openSetting, SECTION, SERVER_PATH } from "./settings";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  locateSchema(context.extension);
  const log = vscode.window.createOutputChannel("benchname", { log: true });
  const own = (server = new Server(context.extension, log));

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
    vscode.commands.registerCommand("benchname.restart", () => own.restart()),
    vscode.commands.registerCommand("benchname.showLog", () => {
      log.show();
    }),
    vscode.commands.registerCommand("benchname.openServerPath", () => openSetting(SERVER_PATH)),
    vscode.commands.registerCommand("benchname.fixAll", () => fixAll(own)),
    vscode.commands.registerCommand(RUN_COMMAND, (argument: Run) => run(argument, context.extension, log)),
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
