// The language client, set up to stand beside a language's own.

import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import * as vscode from "vscode";
import {
  CloseAction,
  type ErrorHandler,
  LanguageClient,
  type Middleware,
  RevealOutputChannelOn,
  State,
  type StaticFeature,
  WorkspaceSymbolRequest,
} from "vscode-languageclient/node";

import { withDeadlines } from "./deadlines";
import { BENCHMARKS, SELECTOR } from "./documents";
import { RUN_COMMAND } from "./run";
import { explicitSettings, initialSettings, SECTION } from "./settings";

// A provider of semantic tokens displaces the language's own even where it has none to give.
const TOKENS_IN_BENCHMARKS_ONLY: StaticFeature = {
  preInitialize({ semanticTokensProvider }) {
    if (semanticTokensProvider) Object.assign(semanticTokensProvider, { documentSelector: BENCHMARKS });
  },
  fillClientCapabilities: () => undefined,
  initialize: () => undefined,
  clear: () => undefined,
  getState: () => ({ kind: "static" }),
};

// The server offers lenses only to a client that lists their command. Granting trust restarts it.
const LENSES_IF_TRUSTED: StaticFeature = {
  fillClientCapabilities(capabilities) {
    if (vscode.workspace.isTrusted) capabilities.experimental = { commands: { commands: [RUN_COMMAND] } };
  },
  initialize: () => undefined,
  clear: () => undefined,
  getState: () => ({ kind: "static" }),
};

/** Only logs its errors. The library would show several messages for one failure, and no remedy. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

/** Writes each line of the server's log at its own level. The library takes all of stderr for errors. */
function copyLog(input: Readable, log: vscode.LogOutputChannel): void {
  createInterface({ input }).on("line", (line) => {
    const [, level, text = line] = /^\S+ +(ERROR|WARN|INFO|DEBUG|TRACE) (.*)/.exec(line) ?? [];
    if (level === undefined || level === "ERROR") log.error(text);
    else if (level === "WARN") log.warn(text);
    // The channel hides lower levels, and `benchname.logLevel` has already chosen what to show.
    else log.info(text);
  });
}

export async function searchSymbols(
  client: LanguageClient,
  query: string,
  token: vscode.CancellationToken,
): Promise<vscode.SymbolInformation[] | undefined> {
  const symbols = await client.sendRequest(WorkspaceSymbolRequest.type, { query }, token).catch((error: unknown) => {
    return client.handleFailedRequest(WorkspaceSymbolRequest.type, token, error, null);
  });
  return client.protocol2CodeConverter.asSymbolInformations(symbols, token);
}

export interface ServerEvents {
  /** A server that had started has stopped, for any reason. The client never starts another. */
  onStop: () => void;
  /** The server has stopped answering, or answers again. */
  onHang: (isHung: boolean) => void;
}

export function createClient(
  command: string,
  extension: vscode.Extension<unknown>,
  log: vscode.LogOutputChannel,
  watchers: vscode.FileSystemWatcher[],
  { onStop, onHang }: ServerEvents,
): LanguageClient {
  const middleware: Middleware = {
    sendRequest: withDeadlines(onHang),

    workspace: {
      configuration: ({ items }) => items.map(({ scopeUri }) => explicitSettings(extension, scopeUri ? vscode.Uri.parse(scopeUri) : undefined)),
    },

    // search.ts has the provider, which exists before the server does.
    provideWorkspaceSymbols: () => [],

    // Outside a name the library throws, and VS Code takes that as a veto of the rename, even
    // if the language's own provider, having no such step, would have carried it out.
    prepareRename: async (document, position, token, next) => {
      try {
        return await next(document, position, token);
      } catch {
        return undefined;
      }
    },
  };
  const errorHandler: ErrorHandler = {
    error: (...details) => defaultHandler.error(...details),
    // The library's own restart gives up in silence if the new server fails as it starts.
    closed: () => ({ action: CloseAction.DoNotRestart, message: "The server has stopped." }),
  };
  const client = new QuietClient(
    SECTION,
    "benchname",
    { command, args: ["server"] },
    {
      documentSelector: SELECTOR,
      initializationOptions: initialSettings,
      synchronize: { fileEvents: watchers },
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      stdioOptions: { stdout: copyLog, stderr: copyLog },
      initializationFailedHandler: () => false,
      errorHandler,
      middleware,
    },
  );
  const defaultHandler = client.createDefaultErrorHandler();
  client.onDidChangeState(({ oldState }) => {
    if (oldState === State.Running) onStop();
  });
  client.registerFeature(TOKENS_IN_BENCHMARKS_ONLY);
  client.registerFeature(LENSES_IF_TRUSTED);
  return client;
}
