// The language client, set up to stand beside a language's own.

import * as vscode from "vscode";
import { LanguageClient, type Middleware, RevealOutputChannelOn } from "vscode-languageclient/node";

import { SELECTOR } from "./documents";
import { explicitSettings, initialSettings, SECTION } from "./settings";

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
  return new LanguageClient(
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
}
