// An error message about the server, and an item in the status bar for as long as the failure lasts.

import * as vscode from "vscode";

/** A button that runs a command. */
export interface Remedy {
  title: string;
  command: string;
}

const SHOW_LOG: Remedy = { title: "Show Log", command: "benchname.showLog" };

interface Failure {
  text: string;
  item: vscode.StatusBarItem;
  /** Whether the user has answered or closed its message. */
  isAnswered: boolean;
}

export class Notice {
  private failure: Failure | undefined;

  /** Takes the place of the failure that is shown. Ends when the user has answered. */
  async show(text: string, remedy: Remedy): Promise<void> {
    if (this.failure?.text === text && !this.failure.isAnswered) return;
    const hidden = this.hide();
    const failure: Failure = { text, item: showItem(text, remedy), isAnswered: false };
    this.failure = failure;
    await hidden;
    if (this.failure !== failure) return;
    // A path from the settings must not become a link.
    const choice = await vscode.window.showErrorMessage(text.replaceAll("](", "] ("), remedy, SHOW_LOG);
    failure.isAnswered = true;
    if (choice) await vscode.commands.executeCommand(choice.command);
  }

  async hide(): Promise<void> {
    const failure = this.failure;
    this.failure = undefined;
    failure?.item.dispose();
    // An extension cannot take one message back. This moves them all to the list behind the bell.
    if (failure && !failure.isAnswered) await vscode.commands.executeCommand("notifications.hideToasts");
  }
}

function showItem(text: string, remedy: Remedy): vscode.StatusBarItem {
  const item = vscode.window.createStatusBarItem("failure", vscode.StatusBarAlignment.Left);
  item.name = "benchname";
  item.text = "$(error) benchname";
  item.tooltip = text;
  item.command = remedy;
  item.backgroundColor = new vscode.ThemeColor("statusBarItem.errorBackground");
  item.show();
  return item;
}
