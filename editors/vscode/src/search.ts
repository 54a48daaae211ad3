// Answers Ctrl+T, also in a window where no benchmark has started the server yet.

import * as vscode from "vscode";

import { hasBenchmarkFiles } from "./documents";
import type { Server } from "./server";

export function symbolProvider(server: Server): vscode.WorkspaceSymbolProvider {
  let hasBenchmarks: Promise<boolean> | undefined;
  return {
    async provideWorkspaceSymbols(query, token) {
      const isWorthStarting = !server.isWanted && (await (hasBenchmarks ??= hasBenchmarkFiles()));
      if (isWorthStarting) server.ensureStarted();
      const client = await server.running();
      if (!client || token.isCancellationRequested) return [];
      const { searchSymbols } = await import("./client.js");
      return searchSymbols(client, query, token);
    },
  };
}
