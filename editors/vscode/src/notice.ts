// A message about a failure, which goes once the failure is over.

import * as vscode from "vscode";

/** A link that runs a command. */
export interface Remedy {
  title: string;
  command: string;
}

/**
 * An extension cannot take an error message back, but it can end a notification of progress. That
 * has links in the place of buttons, and its Cancel button closes it.
 */
export class Notice {
  private open: { progress: vscode.Progress<{ message: string }>; close: () => void } | undefined;

  /** Takes the place of the message that is open. */
  show(text: string, remedy: Remedy): void {
    const links = [remedy, { title: "Show Log", command: "benchname.showLog" }].map(({ title, command }) => `[${title}](command:${command})`);
    // A path from the settings must not become a link.
    const message = `${text.replaceAll("](", "] (")} ${links.join(" · ")}`;
    if (this.open) {
      this.open.progress.report({ message });
      return;
    }
    const options = { location: vscode.ProgressLocation.Notification, cancellable: true };
    void vscode.window.withProgress(options, (progress, token) => {
      // A full bar stands still.
      progress.report({ message, increment: 100 });
      return new Promise<void>((close) => {
        const own = (this.open = { progress, close });
        token.onCancellationRequested(() => {
          if (this.open === own) this.hide();
        });
      });
    });
  }

  hide(): void {
    this.open?.close();
    this.open = undefined;
  }
}
