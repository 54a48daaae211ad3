// Finds the server's program, and says what to do when it won't run.

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";

import { SERVER_PATH } from "./settings";

const PATIENCE_MS = 30_000;

/** Throws an error that is fit to show if the program doesn't run. */
export async function findProgram(extension: vscode.Extension<unknown>, log: vscode.LogOutputChannel): Promise<string> {
  const chosen = chosenProgram();
  const command = chosen ?? join(extension.extensionPath, process.platform === "win32" ? "benchname.exe" : "benchname");
  try {
    const { stdout } = await promisify(execFile)(command, ["--version"], { timeout: PATIENCE_MS });
    if (!stdout.startsWith("benchname ")) throw new Error(`its version is ${JSON.stringify(stdout)}`);
    log.info(`Starting ${stdout.trim()} from ${command}`);
    return command;
  } catch (cause) {
    log.error(`${command}: ${String(cause)}`);
    const advice = chosen
      ? `Correct the setting ${SERVER_PATH}, or clear it to use the server inside the extension.`
      : `Install the VSIX for ${process.platform}-${process.arch}, or set ${SERVER_PATH} to a benchname program.`;
    throw new Error(`Cannot run the benchname server at ${command}. ${advice}`, { cause });
  }
}

function chosenProgram(): string | undefined {
  // Even the user's own setting may be a relative path, which would lead into the workspace.
  if (!vscode.workspace.isTrusted) return undefined;
  const path = vscode.workspace.getConfiguration().get<string | null>(SERVER_PATH)?.trim();
  if (!path) return undefined;
  if (/^~[/\\]/.test(path)) return join(homedir(), path.slice(1));
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
  return /[/\\]/.test(path) ? resolve(folder, path) : path;
}
