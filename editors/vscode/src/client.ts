// The language client, set up to stand beside a language's own.

import * as vscode from "vscode";
import { LanguageClient, type Middleware, RevealOutputChannelOn, type StaticFeature } from "vscode-languageclient/node";

import { BENCHMARKS, SELECTOR } from "./documents";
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

export function createClient(
  command: string,
  extension: vscode.Extension<unknown>,
  log: vscode.LogOutputChannel,
): LanguageClient {
  const middleware: Middleware = {
    workspace: { configuration: ({ items }) => items.map(() => explicitSettings(extension)) },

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
  const client = new LanguageClient(
    SECTION,
    "benchname",
    { command, args: ["server"] },
    {
      documentSelector: SELECTOR,
      initializationOptions: initialSettings,
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      middleware,
    },
  );
  client.registerFeature(TOKENS_IN_BENCHMARKS_ONLY);
  return client;
}
