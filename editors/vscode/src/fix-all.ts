// The command that makes every safe fix. VS Code's own words for "nothing to do" name an action kind.

import * as vscode from "vscode";

import type { Server } from "./server";

const KIND = "source.fixAll.benchname";

export async function fixAll(server: Server): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document) return;
  // If the server cannot start, the user is told why.
  if (!(await server.running())) await server.restart();
  if (!(await server.running())) return;

  const start = new vscode.Range(0, 0, 0, 0);
  const actions = await vscode.commands.executeCommand<unknown[]>("vscode.executeCodeActionProvider", document.uri, start, KIND);
  if (actions.length > 0) {
    await vscode.commands.executeCommand("editor.action.sourceAction", { kind: KIND, apply: "first" });
    return;
  }
  const hasFindings = vscode.languages.getDiagnostics(document.uri).some(({ source }) => source === "benchname");
  const advice = hasFindings ? " The remaining findings need your choice: use Quick Fix on each." : "";
  void vscode.window.showInformationMessage(`benchname has no safe fix to make in this file.${advice}`);
}
