// The schema of benchname.toml, for the TOML extensions that read `tomlValidation`.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as vscode from "vscode";

import { contributions } from "./manifest";

/**
 * Even Better TOML and Tombi take only absolute URLs, and where the extension is installed is not
 * known until it runs. They read the same manifest object once their own servers have started.
 */
export function locateSchema(extension: vscode.Extension<unknown>): void {
  for (const entry of contributions(extension).tomlValidation) {
    if (entry.url.startsWith("./")) entry.url = pathToFileURL(join(extension.extensionPath, entry.url)).href;
  }
}
