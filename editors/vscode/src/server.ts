// The life of the server: at most one runs, however starts and stops overlap.

import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

import { findProgram } from "./program";
import { explicitSettings, SECTION, SERVER_PATH } from "./settings";

export class Server {
  /** Whether a start was asked for. It stays set if that failed, so that the user is told once. */
  isWanted = false;
  private client: LanguageClient | undefined;
  private queue = Promise.resolve();

  constructor(
    private readonly extension: vscode.Extension<unknown>,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  restart(): Promise<void> {
    this.isWanted = true;
    void this.stop();
    return this.enqueue(async () => {
      const command = await findProgram(this.extension, this.log);
      // Most windows never see a benchmark, and needn't load the library.
      const { createClient } = await import("./client.js");
      this.client = createClient(command, this.extension, this.log);
      await this.client.start();
    });
  }

  stop(): Promise<void> {
    return this.enqueue(async () => {
      const client = this.client;
      this.client = undefined;
      // A server that has crashed or hangs can't stop in good order, and the library kills it.
      await client?.dispose().catch((error: unknown) => {
        this.log.warn(`While stopping: ${String(error)}`);
      });
    });
  }

  sendSettings(): Promise<void> {
    return this.enqueue(async () => {
      if (!this.client?.isRunning()) return;
      const settings = { [SECTION]: explicitSettings(this.extension) };
      await this.client.sendNotification("workspace/didChangeConfiguration", { settings });
    });
  }

  private enqueue(step: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(step).catch((error: unknown) => void this.complain(error));
    return this.queue;
  }

  private async complain(error: unknown): Promise<void> {
    const message = error instanceof Error ? error.message : String(error);
    const choice = await vscode.window.showErrorMessage(message, "Open Settings", "Show Log");
    if (choice === "Open Settings") await vscode.commands.executeCommand("workbench.action.openSettings", SERVER_PATH);
    if (choice === "Show Log") this.log.show();
  }
}
