// The command behind the lenses: saves, and runs `benchname run` as a task.

import * as vscode from "vscode";

import { findProgram } from "./program";

export const RUN_COMMAND = "benchname.run";
const TASK_TYPE = "benchname";

/** The argument of a lens. */
export interface Run {
  cwd: string;
  args: string[];
}

export async function run({ cwd, args }: Run, extension: vscode.Extension<unknown>, log: vscode.LogOutputChannel): Promise<void> {
  // There are no lenses then, but a key or another extension can start any command.
  if (!vscode.workspace.isTrusted) throw new Error("Benchmarks run the project's code, so the workspace must be trusted.");
  const program = await findProgram(extension, log);
  // The change to measure is often in another file than the benchmark.
  if (!(await vscode.workspace.saveAll(false))) throw new Error("The benchmark was not run, because a file could not be saved.");
  // Two runs would share the processor, and the add-on's build folder.
  await Promise.all(vscode.tasks.taskExecutions.filter(({ task }) => task.definition.type === TASK_TYPE).map(stop));

  const scope = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(cwd)) ?? vscode.TaskScope.Workspace;
  const execution = new vscode.ProcessExecution(program, args, { cwd });
  const task = new vscode.Task({ type: TASK_TYPE, args }, scope, args.join(" "), TASK_TYPE, execution, []);
  task.presentationOptions = { clear: true, reveal: vscode.TaskRevealKind.Always };
  await vscode.tasks.executeTask(task);
}

function stop(execution: vscode.TaskExecution): Promise<void> {
  return new Promise((resolve) => {
    const listener = vscode.tasks.onDidEndTask((event) => {
      if (event.execution !== execution) return;
      listener.dispose();
      resolve();
    });
    execution.terminate();
  });
}
