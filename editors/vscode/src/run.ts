// The command behind the lenses: saves, and runs `benchname run` as a task.

import * as vscode from "vscode";

import { findProgram } from "./program";

export const RUN_COMMAND = "benchname.run";
export const CANCEL_COMMAND = "benchname.cancelRun";
const TASK_TYPE = "benchname";
const RETRY_MS = 1000;

/** The argument of a lens. */
export interface Run {
  cwd: string;
  args: string[];
}

export class Runner {
  /** Clicks are handled one at a time, so that each sees the run that the one before it started. */
  private queue: Promise<unknown> = Promise.resolve();
  private count = 0;
  private current: { execution: vscode.TaskExecution; ended: Promise<void> } | undefined;

  constructor(
    private readonly extension: vscode.Extension<unknown>,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** Starts a run, in the place of one that is under way. */
  run(run: Run): Promise<void> {
    const started = this.queue.then(() => this.start(run));
    this.queue = started.catch(() => undefined);
    return started;
  }

  async cancel(): Promise<void> {
    if (!this.current) return;
    const { execution, ended } = this.current;
    execution.terminate();
    // VS Code ignores that while the task is still starting.
    const retries = setInterval(() => {
      execution.terminate();
    }, RETRY_MS);
    await ended;
    clearInterval(retries);
  }

  private async start({ cwd, args }: Run): Promise<void> {
    // There are no lenses then, but a key or another extension can start any command.
    if (!vscode.workspace.isTrusted) throw new Error("Benchmarks run the project's code, so the workspace must be trusted.");
    const program = await findProgram(this.extension, this.log);
    // The change to measure is often in another file than the benchmark.
    if (!(await vscode.workspace.saveAll(false))) throw new Error("The benchmark was not run, because a file could not be saved.");
    // Two runs would share the processor, and the add-on's build folder.
    await this.cancel();

    // VS Code asks what to do about a task that has the definition of one that it still counts as active.
    const definition = { type: TASK_TYPE, run: ++this.count };
    const scope = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(cwd)) ?? vscode.TaskScope.Workspace;
    const process = new vscode.ProcessExecution(program, args, { cwd });
    const task = new vscode.Task(definition, scope, `${args.join(" ")} (Ctrl+C cancels)`, TASK_TYPE, process, []);
    task.presentationOptions = { clear: true, reveal: vscode.TaskRevealKind.Always };
    const ended = endOf(definition.run);
    this.current = { execution: await vscode.tasks.executeTask(task), ended };
    const item = showCancelItem();
    void ended.then(() => {
      item.dispose();
      if (this.current?.ended === ended) this.current = undefined;
    });
  }
}

function endOf(run: number): Promise<void> {
  return new Promise((resolve) => {
    const listener = vscode.tasks.onDidEndTask(({ execution: { task } }) => {
      if (task.definition.type !== TASK_TYPE || task.definition.run !== run) return;
      listener.dispose();
      resolve();
    });
  });
}

function showCancelItem(): vscode.StatusBarItem {
  const item = vscode.window.createStatusBarItem("run", vscode.StatusBarAlignment.Left);
  item.name = "benchname run";
  item.text = "$(sync~spin) Running benchmarks: click to cancel";
  item.tooltip = "Ctrl+C in the terminal cancels too. Another click on a lens starts again.";
  item.command = CANCEL_COMMAND;
  item.show();
  return item;
}
