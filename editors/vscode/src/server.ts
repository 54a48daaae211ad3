// Starts and stops the server: at most one runs, however starts and stops overlap.

import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

import { findProgram } from "./program";
import { explicitSettings, openSetting, SECTION, SERVER_PATH } from "./settings";

export class Server {
  /** Whether a start was asked for. It stays set if that failed, so that no keystroke tries again. */
  isWanted = false;
  private client: LanguageClient | undefined;
  private queue = Promise.resolve();
  /** Whether a message about a failed start is open. The settings editor saves a path many times as it is typed. */
  private isShowingFailure = false;

  constructor(
    private readonly extension: vscode.Extension<unknown>,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  ensureStarted(): void {
    if (!this.isWanted) void this.restart();
  }

  /** A failure is shown unless the message about the last one is still open. */
  restart(): Promise<void> {
    this.isWanted = true;
    void this.stop();
    return this.enqueue(() => this.start());
  }

  /** Like `restart`, but a failure is always shown. */
  restartOnRequest(): Promise<void> {
    this.isShowingFailure = false;
    return this.restart();
  }

  stop(): Promise<void> {
    return this.enqueue(async () => {
      const client = this.client;
      this.client = undefined;
      // This fails for a server that has crashed or hangs, and the library then kills it.
      await client?.dispose();
    });
  }

  /** The client, once the starts and stops under way are done, if its server is running. */
  async running(): Promise<LanguageClient | undefined> {
    await this.queue;
    return this.client?.isRunning() ? this.client : undefined;
  }

  sendSettings(): Promise<void> {
    return this.enqueue(async () => {
      if (!this.client?.isRunning()) return;
      const settings = { [SECTION]: explicitSettings(this.extension) };
      await this.client.sendNotification("workspace/didChangeConfiguration", { settings });
    });
  }

  private enqueue(step: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(step).catch((error: unknown) => {
      this.log.warn(String(error));
    });
    return this.queue;
  }

  private async start(): Promise<void> {
    try {
      const command = await findProgram(this.extension, this.log);
      // Most windows never see a benchmark, and needn't load the library.
      const { createClient } = await import("./client.js");
      this.client = createClient(command, this.extension, this.log, () => {
        void this.showError("The benchname server keeps crashing, so benchmark names are not being checked.", "Restart");
      });
      await this.client.start().catch((cause: unknown) => {
        throw new Error(`The benchname server at ${command} ended as it started.`, { cause });
      });
      this.isShowingFailure = false;
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      if (!this.isShowingFailure) void this.showError(message, "Open Settings");
      this.isShowingFailure = true;
    }
  }

  private async showError(message: string, remedy: "Restart" | "Open Settings"): Promise<void> {
    const choice = await vscode.window.showErrorMessage(message, remedy, "Show Log");
    this.isShowingFailure = false;
    if (choice === "Restart") await this.restartOnRequest();
    if (choice === "Open Settings") await openSetting(SERVER_PATH);
    if (choice === "Show Log") this.log.show();
  }
}
