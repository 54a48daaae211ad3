// The parts of package.json that are read at run time.

import type * as vscode from "vscode";

interface Contributions {
  configuration: { properties: Record<string, unknown> };
  tomlValidation: { url: string }[];
}

export function contributions(extension: vscode.Extension<unknown>): Contributions {
  return (extension.packageJSON as { contributes: Contributions }).contributes;
}
