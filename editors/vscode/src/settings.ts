// The user's settings, in the form that the server takes.

import * as vscode from "vscode";

import { contributions } from "./manifest";

export const SECTION = "benchname";
export const SERVER_PATH = `${SECTION}.server.path`;
const SEMANTIC_TOKENS = `${SECTION}.semanticTokens`;

type Settings = Record<string, unknown>;

/** Only what the user has set: a default of ours would override the project's benchname.toml. */
export function explicitSettings(extension: vscode.Extension<unknown>, folder: vscode.Uri | undefined): Settings {
  const configuration = vscode.workspace.getConfiguration(undefined, folder ?? null);
  const settings: Settings = {};
  for (const id of Object.keys(contributions(extension).configuration.properties)) {
    const levels = configuration.inspect(id);
    if ((levels?.workspaceFolderValue ?? levels?.workspaceValue ?? levels?.globalValue) === undefined) continue;
    const [, key = id, inner] = id.split(".");
    const value = configuration.get(id);
    settings[key] = inner === undefined ? value : { ...(settings[key] as Settings | undefined), [inner]: value };
  }
  return settings;
}

/** What is given at the start can't be unset later, so this holds only what must be given then. */
export function initialSettings(): Settings {
  return { editor: "vscode", semanticTokens: vscode.workspace.getConfiguration().get(SEMANTIC_TOKENS) };
}

/** Whether some folder is to get findings even while none of its files is open. */
export function checksWorkspace(): boolean {
  const folders = vscode.workspace.workspaceFolders ?? [];
  return folders.some((folder) => vscode.workspace.getConfiguration(SECTION, folder).get("diagnosticScope") === "workspace");
}

export function needsRestart(event: vscode.ConfigurationChangeEvent): boolean {
  return [SERVER_PATH, SEMANTIC_TOKENS].some((id) => event.affectsConfiguration(id));
}

/** Opens the settings at the level whose value applies. A remote window's User tab lacks machine settings. */
export async function openSetting(id: string): Promise<void> {
  const isInWorkspace = vscode.workspace.getConfiguration().inspect(id)?.workspaceValue !== undefined;
  const level = isInWorkspace ? "Workspace" : vscode.env.remoteName ? "Remote" : "Global";
  await vscode.commands.executeCommand(`workbench.action.open${level}Settings`, { query: id });
}
