// Starts and stops the server: at most one runs, however starts and stops overlap.

import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

import { Notice } from "./notice";
import { findProgram } from "./program";

/** The server is started again after a crash, until it has crashed this often within the period. */
const MOST_CRASHES = 5;
const CRASH_PERIOD_MS = 3 * 60_000;

const RESTART = { title: "Restart", command: "benchname.restart" };
const OPEN_SETTINGS = { title: "Open Settings", command: "benchname.openServerPath" };

export class Server {
  /** Whether a start was asked for. It stays set if that failed, so that no keystroke tries again. */
  isWanted = false;
  private client: LanguageClient | undefined;
  private queue = Promise.resolve();
  private readonly notice = new Notice();
  /** The times of the recent crashes since the last `restart`. */
  private crashes: number[] = [];

  constructor(
    private readonly extension: vscode.Extension<unknown>,
    private readonly log: vscode.LogOutputChannel,
    private readonly watchers: vscode.FileSystemWatcher[],
  ) {}

  ensureStarted(): void {
    if (!this.isWanted) void this.restart();
  }

  restart(): Promise<void> {
    this.isWanted = true;
    return this.enqueue(async () => {
      this.crashes = [];
      await this.disposeClient();
      try {
        await this.start();
      } catch (error) {
        void this.notice.show(error instanceof Error ? error.message : String(error), OPEN_SETTINGS);
      }
    });
  }

  stop(): Promise<void> {
    return this.enqueue(() => this.disposeClient());
  }

  /** The client, once the starts and stops under way are done, if its server is running. */
  async running(): Promise<LanguageClient | undefined> {
    await this.queue;
    return this.client?.isRunning() ? this.client : undefined;
  }

  /** Has the server ask for the settings of the window and of each folder. */
  async announceSettings(): Promise<void> {
    await (await this.running())?.sendNotification("workspace/didChangeConfiguration", { settings: null });
  }

  private enqueue(step: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(step).catch((error: unknown) => {
      this.log.warn(String(error));
    });
    return this.queue;
  }

  private async disposeClient(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // This fails for a server that has crashed or hangs, and the library then kills it.
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(String(error));
    });
  }

  /** Throws an error that is fit to show if the server doesn't start. */
  private async start(): Promise<void> {
    const command = await findProgram(this.extension, this.log);
    // Most windows never see a benchmark, and needn't load the library.
    const { createClient } = await import("./client.js");
    const client = createClient(command, this.extension, this.log, this.watchers, {
      onStop: () => {
        // A client that was stopped on purpose is no longer the present one.
        void this.enqueue(async () => {
          if (this.client === client) await this.recover();
        });
      },
      onHang: (isHung) => {
        if (this.client !== client) return;
        if (isHung) void this.notice.show("The benchname server is not responding.", RESTART);
        else void this.notice.hide();
      },
    });
    await client.start().catch((cause: unknown) => {
      throw new Error(`The benchname server at ${command} ended as it started.`, { cause });
    });
    this.client = client;
    await this.notice.hide();
  }

  /** Starts the server again after a crash. A start that fails counts as another crash. */
  private async recover(): Promise<void> {
    await this.disposeClient();
    const now = Date.now();
    this.crashes = this.crashes.filter((time) => now - time < CRASH_PERIOD_MS);
    while (this.crashes.push(Date.now()) < MOST_CRASHES) {
      try {
        await this.start();
        return;
      } catch (error) {
        this.log.error(String(error));
      }
    }
    void this.notice.show("The benchname server keeps crashing, so benchmark names are not being checked.", RESTART);
  }
}
